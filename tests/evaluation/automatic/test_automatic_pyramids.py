import pytest
from django.urls import reverse
from playwright.sync_api import expect

from annotation.pyramids.models import PeerAnnotation
from annotation.summaries.models import Summary
from annotation.text.matching import Matches, Scu, choice
from evaluation import scoring
from evaluation.automatic import pyramids
from evaluation.automatic.scoring import bring_up_to_date, standings
from evaluation.releases.trials import score_trial
from tests.browser import assert_accessible
from tests.factories import SummaryFactory
from tests.releases import OWN_TEXT, release, run_file

ASKED = ["pyramid-auto"]


class Believing:
    def __init__(self, chances):
        self.chances = chances

    def match(self, passages, scus):
        return Matches([self.chances for _ in passages], span=None, threshold=0.5)


@pytest.fixture
def nli_calls(monkeypatch):
    """Puts a matcher that believes everything in the place of nli, and lists what it is asked."""
    calls, load = [], pyramids.load_matcher

    class Credulous:
        signature, draft = "credulous", staticmethod(lambda references: [])

        def match(self, passages, scus):
            calls.append(passages)
            return Believing([1] * len(scus)).match(passages, scus)

    monkeypatch.setattr(choice, "NLI_PACKAGES", ())
    monkeypatch.setattr(
        pyramids, "load_matcher", lambda name, *more: Credulous() if name == "nli" else load(name, *more)
    )
    return calls


def automatic_scores(campaign):
    scores = scoring.score_campaign(campaign, ASKED)[1]
    return scores["pyramid-auto"], scores["pyramid-draft"]


def test_the_score_sums_weights_times_probabilities_over_the_ideal_weight():
    # Two references with 5 SCUs between them average 2.5, which rounds up to 3: the ideal is 2 + 2 + 1.
    yardstick = pyramids.Yardstick([Scu("a"), Scu("b"), Scu("c")], [2, 2, 1], references=2)
    scores = pyramids.expected_scores(Believing([1, 0.25, 0.5]), yardstick, ["Some words.", " "])
    assert scores == [pytest.approx(3 / 5), 0]


def test_every_peer_is_scored_on_its_pyramid_or_else_on_a_draft_under_another_name(contest):
    on_pyramid, on_draft = automatic_scores(contest)
    peers = Summary.objects.of(contest).filter(is_reference=False)
    assert set(on_pyramid) == set(peers.filter(topic__key="D101").values_list("topic", "summarizer"))
    assert set(on_draft) == set(peers.exclude(topic__key="D101").values_list("topic", "summarizer"))


def test_a_reference_as_a_late_run_beats_the_rest_and_moves_no_other_score(contest, monkeypatch):
    before, _ = automatic_scores(contest)
    reference = Summary.objects.filter(topic__key="D101", is_reference=True).first()
    late = SummaryFactory(topic=reference.topic, text=reference.text)
    assert "pyramid-auto" not in scoring.signed_scores(contest).scores

    matched, original = [], pyramids.expected_scores
    monkeypatch.setattr(pyramids, "expected_scores", lambda *args: matched.extend(args[2]) or original(*args))
    after, _ = automatic_scores(contest)
    assert matched == [late.cut_text]
    assert after.pop((late.topic_id, late.summarizer_id)) > max(before.values())
    assert after == before


def test_marks_play_no_part(contest):
    with_marks = automatic_scores(contest)
    assert PeerAnnotation.objects.all().delete()[0]
    assert standings(contest)[0].is_current
    for topic in contest.topics.all():
        topic.analyses.all().delete()
    assert automatic_scores(contest) == with_marks


def test_a_release_brings_them_up_to_date_and_an_unofficial_run_scores_as_it_did_officially(
    contest, organizer, participant
):
    automatic_scores(contest)
    SummaryFactory(topic=contest.topics.get(key="D101"))
    assert "|automatic|matcher:lexical|" in release(organizer).edition["signatures"]["pyramid-auto"]
    official = scoring.signed_scores(contest).scores["pyramid-auto"]
    participant.refresh_from_db()
    trial = score_trial(participant, "again.jsonl", run_file(OWN_TEXT))
    cell = contest.topics.get(key="D101").pk, participant.team.runs.get().pk
    assert dict(trial.means)["pyramid-auto"] == pytest.approx(official[cell])
    assert [values[-1] is None for _, _, values in trial.topics] == [False, True, True]


def test_scoring_again_keeps_the_matcher_and_trying_another_keeps_its_work(contest, nli_calls):
    [line], by_nli = scoring.score_campaign(contest, ASKED, matcher="nli")
    assert line.startswith("Automatic pyramids (nli): scored")
    assert scoring.score_campaign(contest, ASKED) == ([line], by_nli)
    assert scoring.score_campaign(contest, ASKED, matcher="lexical")[1] != by_nli
    assert scoring.score_campaign(contest, ASKED, matcher="nli")[1] == by_nli
    assert len(nli_calls) == 1


def test_stale_scores_are_named_and_do_not_stop_a_host_without_their_matcher(
    contest, organizer, client_of, nli_calls, monkeypatch
):
    scoring.score_campaign(contest, ASKED, matcher="nli")
    SummaryFactory(topic=contest.topics.get(key="D101"))
    scoring.score_campaign(contest)
    page = client_of(organizer).get(reverse("results", args=[contest.slug]))
    assert "neither shown nor downloaded: Automatic pyramids." in page.text
    monkeypatch.setattr(choice, "NLI_PACKAGES", ("not_installed",))
    [line] = bring_up_to_date(contest)
    assert line.startswith("Automatic pyramids (nli): left out")
    assert "models extra" in line


def test_a_release_shows_them_apart_and_an_unofficial_run_is_told_of_another_matcher(
    contest, organizer, participant, client_of, nli_calls
):
    scoring.score_campaign(contest, ASKED, matcher="nli")
    release(organizer)
    participant.refresh_from_db()
    client, code = client_of(participant), participant.team.runs.get().code
    summary = client.get(reverse("release-summary", args=[contest.slug, 1, "D101", code]))
    run = client.get(reverse("release-summarizer", args=[contest.slug, 1, code]))
    for page in (summary, run):
        manual, automatic = page.text.split("Automatic scores", 1)
        assert "Auto pyramid" in automatic
        assert "Auto pyramid" not in manual
    trial = score_trial(participant, "again.jsonl", run_file(OWN_TEXT))
    page = client.get(reverse("trial", args=[contest.slug, trial.pk]))
    assert "from nli, so the two do not compare" in page.text
    assert page.context["standings"][-1][2:] == (0, 0)


def test_an_organizer_cannot_make_the_server_fetch_a_model_of_their_choice(contest, organizer, client_of):
    url = reverse("automatic-scores", args=[contest.slug])
    assert (
        "Select a valid choice" in client_of(organizer).post(url, {"family": "pyramid-auto", "matcher": "nli:x/y"}).text
    )
    assert not contest.score_sets.exists()


def test_an_organizer_asks_for_them_and_finds_them_in_a_table_of_their_own(contest, organizer, page_of):
    page = page_of(organizer)
    page.goto(reverse("results", args=[contest.slug]))
    expect(page.locator("[data-measure=rouge-2-r]").first).not_to_have_text("–")
    expect(page.locator("[data-measure=pyramid-auto]")).to_have_count(0)
    page.get_by_role("link", name="Automatic scores").click()
    page.get_by_role("button", name="Score against the pyramids").click()
    expect(page.get_by_text("Up to date", exact=True)).to_be_visible()
    assert_accessible(page)
    page.goto(reverse("results", args=[contest.slug]))
    expect(page.get_by_role("columnheader", name="Automatic", exact=True)).to_be_visible()
    expect(page.locator("[data-measure=pyramid-auto]").first).to_contain_text("0.")
