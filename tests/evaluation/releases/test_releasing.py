import io
import zipfile

import pytest
from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from annotation.campaigns.actions import correct_member
from annotation.errors import InputError
from annotation.judging.models import Judgment
from annotation.summaries.models import Summary
from annotation.summaries.runs.actions import receive_upload, withdraw_run
from annotation.topics.assignments import assign
from annotation.topics.models import Task
from annotation.topics.practice import set_practice_topics
from duclab.organizing.releasing import set_sharing
from evaluation.releases.gaps import gaps_in
from evaluation.releases.trials import score_trial
from evaluation.results.editions import complete_edition
from tests.factories import MemberFactory
from tests.folders import scores_in
from tests.releases import OWN_TEXT, RIVAL_NAME, release, run_file, unzipped

REFERENCE_WORDS = "Salty water had leaked"
PAGES = [
    ("release", []),
    ("release-summarizer", ["2"]),
    ("release-grid", ["D101"]),
    ("release-summary", ["D101", "A"]),
    ("release-files", []),
]


@pytest.fixture
def get(client_of, contest, participant):
    def page(name, *arguments, by=participant, number=1):
        return client_of(by).get(reverse(name, args=[contest.slug, number, *arguments]))

    return page


def column(response, measure):
    rows = BeautifulSoup(response.text, "html.parser").select("[data-summarizer]")
    return {row["data-summarizer"]: row.select_one(f"[data-measure={measure}]").text for row in rows}


def all_bytes(files):
    workbooks = [zipfile.ZipFile(io.BytesIO(content)) for name, content in files.items() if name.endswith(".xlsx")]
    return b"".join([*files.values(), *(book.read(name) for book in workbooks for name in book.namelist())])


def test_nothing_is_shown_before_the_release_nor_to_assessors_after_it(
    get, client_of, contest, organizer, assessor, participant
):
    live = [
        reverse(name, args=[contest.slug, *more])
        for name, more in [
            ("results", []),
            ("results-summary", ["D101", "A"]),
            ("results-grid", ["D101"]),
            ("export", []),
        ]
    ]
    assert {get(name, *more).status_code for name, more in PAGES} == {403}
    with pytest.raises(InputError, match="nothing to score against"):
        score_trial(participant, "run.jsonl", run_file("Any text."))

    release(organizer)
    assert {get(name, *more).status_code for name, more in PAGES} == {200}
    assert REFERENCE_WORDS in get("release-summary", "D101", "A").text
    assert {get(name, *more, by=assessor).status_code for name, more in PAGES} == {403}
    assert {client_of(participant).get(url).status_code for url in live} == {403}


def test_a_team_learns_only_its_own_number_until_names_are_published(get, contest, organizer, participant):
    release(organizer)
    own, rival = (contest.summarizers.get(name=name).code for name in (participant.team.name, RIVAL_NAME))

    def seen():
        pages = [
            get("release"),
            get("release-summarizer", rival),
            get("release-summary", "D101", rival),
            get("release-grid", "D101"),
        ]
        files = unzipped(get("release-files").getvalue())
        return (
            any(RIVAL_NAME in page.text for page in pages),
            RIVAL_NAME.encode() in all_bytes(files),
            "docs/D101.sgml" in files,
        )

    assert [
        tag.find_parent("tr")["data-summarizer"]
        for tag in BeautifulSoup(get("release").text, "html.parser").select(".results .tag")
    ] == [own]
    assert seen() == (False, False, True)
    set_sharing(contest, organizer, publishes_names=True, shares_documents=False)
    assert seen() == (True, True, False)


def test_a_rivals_name_does_not_make_its_run_a_baseline(get, contest, organizer):
    contest.summarizers.filter(name=RIVAL_NAME).update(name="Baseline beaters")
    release(organizer)
    set_sharing(contest, organizer, publishes_names=True, shares_documents=True)
    assert "Baseline beaters,system" in get("release-finding-file", "leaderboard", "leaderboard-rouge-2-r", "csv").text


def test_a_release_is_frozen_and_a_correction_lists_its_differences(get, contest, organizer):
    release(organizer)
    first_files = unzipped(get("release-files").getvalue())
    Judgment.objects.filter(summary__summarizer__code="2", question__key="content", summary__topic__key="D101").update(
        score=0
    )
    withdraw_run(contest.summarizers.get(code="5"), organizer)
    second = release(organizer, "One grade was mistyped.")

    before, after = column(get("release"), "content"), column(get("release", number=2), "content")
    assert ("5" in before, "5" in after) == (True, False)
    assert second.differences["means"] == [["2", "content", before["2"], after["2"]]]
    assert "Summarizers left out: 5." in second.differences["notes"]
    assert "One grade was mistyped." in get("release", number=2).text
    assert unzipped(get("release-files").getvalue()) == first_files


def test_a_released_summary_shows_its_grades_and_missed_scus_as_the_live_page_does(get, client_of, contest, organizer):
    release(organizer)
    client_of(organizer).post(reverse("score", args=[contest.slug]))
    live = client_of(organizer).get(reverse("results-summary", args=[contest.slug, "D101", "3"]))
    shown = [
        [
            element.text.split()
            for element in BeautifulSoup(page.text, "html.parser").select("#found li, #missed li, .results-values div")
        ]
        for page in (live, get("release-summary", "D101", "3"))
    ]
    assert shown[0] == shown[1]
    assert len(BeautifulSoup(live.text, "html.parser").select("#missed li")) == 30 - 11


def test_a_second_click_makes_no_second_version(client_of, contest, organizer):
    responses = [client_of(organizer).post(reverse("releases", args=[contest.slug]), {"number": 1}) for _ in range(2)]
    assert contest.releases.count() == 1
    assert "That version has been released" in responses[1].text


def test_nobody_submits_after_seeing_the_references(client_of, contest, organizer, participant):
    release(organizer)
    client_of(organizer).post(reverse("switch-activity", args=[contest.slug, "submissions"]), {"state": "open"})
    with pytest.raises(InputError, match="Run submission has ended"):
        receive_upload(participant.team, participant, "run.jsonl", run_file("Copied."))
    assert not contest.activities.get(kind="submissions").is_open


def test_an_unofficial_run_gets_the_official_numbers_and_changes_nothing(
    get, client_of, contest, organizer, participant
):
    release(organizer)
    official = column(get("release"), "rouge-2-r")[contest.summarizers.get(team=participant.team).code]
    before = Summary.objects.count()
    file = SimpleUploadedFile("again.jsonl", run_file(OWN_TEXT))
    page = client_of(participant).post(reverse("trials", args=[contest.slug]), {"file": file}, follow=True)
    assert float(official) > 0
    assert BeautifulSoup(page.text, "html.parser").select_one(".results-values dd").text.split()[0] == official
    assert Summary.objects.count() == before


def test_a_practice_topic_is_open_at_once_and_has_no_official_score(get, client_of, contest, organizer, participant):
    set_practice_topics(contest, contest.topics.filter(key="D101"), organizer)
    test_set = unzipped(client_of(participant).get(reverse("test-set", args=[contest.slug])).getvalue())
    assert sorted(name for name in test_set if name.startswith("models/")) == [
        f"models/D101.M.100.A.{code}" for code in "ABCD"
    ]
    assert [row[0] for row in score_trial(participant, "run.jsonl", run_file(OWN_TEXT)).topics] == ["D101A"]

    release(organizer)
    assert {key[0] for key in scores_in(unzipped(get("release-files").getvalue())["scores.csv"].decode())} == {
        "D102B",
        "D103C",
    }


def test_the_gaps_say_what_they_do_to_the_scores(contest, organizer, participant):
    participant.team.runs.get().summaries.filter(topic__key="D103").update(text="")
    contest.teams.create(name="Silent team")
    gaps = {gap.missing: gap.effect for gap in gaps_in(contest, complete_edition(contest))}
    own = participant.team.runs.get().code

    assert {"No run from Silent team.", "Run submission is still open."} <= gaps.keys()
    assert gaps[f"Run {own} has no text for 1 topic."].startswith("They score 0: its ROUGE-2 is ")
    [ungraded] = (effect for missing, effect in gaps.items() if missing.startswith("14 of 30 summaries have no grade"))
    assert ungraded.endswith("could have content anywhere from 1.00 to 5.00.")
    assert "5, 6 and 7" in gaps["3 of 6 peers are not marked against their pyramid."]


def test_the_choices_beside_the_button_hold_for_the_release(get, client_of, contest, organizer):
    client_of(organizer).post(reverse("releases", args=[contest.slug]), {"number": 1})
    assert not any(name.startswith("docs/") for name in unzipped(get("release-files").getvalue()))


def test_a_practice_topic_is_never_official_again_once_a_team_has_it(client_of, contest, organizer, participant):
    topic = contest.topics.filter(key="D101")
    for chosen in (topic, [], topic):
        set_practice_topics(contest, chosen, organizer)
    client_of(participant).get(reverse("test-set", args=[contest.slug]))
    with pytest.raises(InputError, match="D101A must stay in the practice set"):
        set_practice_topics(contest, [], organizer)


def test_a_team_that_has_annotated_cannot_submit_again(client_of, contest, organizer, participant):
    topic = contest.topics.get(key="D101")
    assign(topic, participant, Task.MARKING, organizer)
    contest.activities.filter(kind="submissions").update(is_switched_on=False)
    assert client_of(participant).get(reverse("marking", args=[contest.slug, topic.pk])).status_code == 200
    contest.activities.update(is_switched_on=True)
    teammate = MemberFactory(campaign=contest, role=participant.role, team=participant.team)
    correct_member(participant, organizer, name=participant.name, email="", team="Another team")
    for member in (teammate, participant):
        with pytest.raises(InputError, match="has read references"):
            receive_upload(member.team, member, "run.jsonl", run_file("Copied."))
