import csv
from datetime import timedelta

import krippendorff
import pytest
from django.urls import reverse
from playwright.sync_api import expect

from annotation.campaigns.models import Campaign
from annotation.history.actions import record
from annotation.history.models import Revision
from annotation.judging.models import Judgment
from annotation.pyramids.content import FrozenPyramid
from annotation.pyramids.organizing.adjudication import Comparison, adjudicate
from duclab.transfer.importing import import_paths
from evaluation.findings.assessors.grades import HEADINGS
from evaluation.findings.assessors.work import grades_of
from evaluation.scoring import score_campaign
from evaluation.stats.agreement import grade_alpha
from tests.annotation.pyramids.making import PEER, annotate, stored, topic_with_pyramid
from tests.browser import assert_accessible
from tests.factories import SummaryFactory, TopicFactory

GRADES = [[1, 2, 3, 3, 5, 2], [2, 3, 4, 4, 5, 5]]


def address(campaign):
    return reverse("finding", args=[campaign.slug, "assessors"])


@pytest.fixture
def read(client_of, organizer):
    """The page's text, or the rows of one of its tables."""
    client, url = client_of(organizer), address(organizer.campaign)

    def reader(table=""):
        response = client.get(f"{url}{table}.csv" if table else url, headers={"HX-Request": "true"})
        assert response.status_code == 200
        return list(csv.reader(response.text.lstrip("\ufeff").splitlines()))[1:] if table else response.text

    return reader


@pytest.fixture
def graded(campaign, assessor, other_assessor):
    question = campaign.questions.create(key="content", text="How good?")
    summaries = [SummaryFactory(topic=TopicFactory(campaign=campaign)) for _ in GRADES[0]]
    Judgment.objects.bulk_create(
        Judgment(summary=summary, member=member, question=question, score=score, seconds=10 * score)
        for member, scores in zip((assessor, other_assessor), GRADES, strict=True)
        for summary, score in zip(summaries, scores, strict=True)
    )
    return summaries


@pytest.fixture
def marked(campaign, assessor, other_assessor):
    peer = SummaryFactory(topic=topic_with_pyramid(campaign), text=PEER)
    annotate(peer, (1, "boat"), (1, "sails"), (3, "Tickets"), (None, "mayor"), by=assessor)
    annotate(peer, (1, "boat"), by=other_assessor)
    return peer


def test_grades_give_alpha_harshness_pace_and_disputes(graded, read):
    [row] = read("grade-agreement")
    assert len({each.label for each in HEADINGS}) == len(HEADINGS)  # or a reader by name takes the wrong interval
    assert row[:4] == ["Content", "6", "6", "2"]
    assert float(row[4]) == pytest.approx(krippendorff.alpha(GRADES, level_of_measurement="ordinal"))
    assert [float(row[5]) for row in read("harshness")] == pytest.approx([-7 / 12, 7 / 12], abs=1e-5)
    assert [(row[1], float(row[3])) for row in read("pace")] == [("A", 25), ("B", 40)]
    disputes = read("disputed-grades")
    assert disputes[0] == [graded[5].topic.identifier, graded[5].summarizer.code, "Content", "A: 2, B: 5", "0.75"]
    assert len(disputes) == 5


def test_the_page_follows_who_gave_which_grade(graded, assessor, read):
    before = read("harshness")
    graded[5].judgments.update(score=2)
    graded[5].judgments.filter(member=assessor).update(score=5)
    assert read("harshness") != before


def test_practice_and_set_aside_grades_do_not_count(graded, read):
    graded[0].topic.is_practice = True
    graded[0].topic.save()
    assert read("grade-agreement")[0][1] == "5"
    Judgment.objects.filter(pk=graded[1].judgments.first().pk).update(is_set_aside=True)
    assert "Alpha needs 5 summaries" in read()


def test_marks_are_compared_as_they_were_before_adjudication(marked, organizer, assessor, read):
    pyramid = FrozenPyramid(stored(marked.topic))
    adjudicate(pyramid, marked, Comparison.of(pyramid, marked), {1: 0, 3: 0, None: 0}, organizer)
    [row] = read("mark-agreement")
    assert ([float(each) for each in row[1:4]], row[4:]) == (pytest.approx([1, 2 / 3, 1 / 3]), ["", ""])
    assert read("disputed-peers")[0][2:] == ["A: 2, B: 1", "1", "1"]
    assert read("disputed-scus")[0][1:] == ["Fares rose", "1", "0", "1"]


def test_shared_suggestions_are_pointed_out(marked, read):
    assert "suggestions" not in read()
    marked.peer_annotations.update(assisted_by="lexical")
    assert "In 1 peer, two annotators were shown suggestions" in read()


def test_the_pace_of_marking_runs_from_the_first_edit_to_the_last(marked, assessor, read):
    first, last = (record(marked.peer_annotations.get(annotator=assessor), assessor, "edit") for _ in range(2))
    Revision.objects.filter(pk=last.pk).update(created_at=first.created_at + timedelta(seconds=90))
    [row] = read("pace")
    assert (*row[:3], float(row[3])) == ("Marking SCUs", "A", "1", 90)


def test_too_little_is_explained(graded, read):
    Judgment.objects.update(score=3, seconds=None)
    page = read()
    assert all(each in page for each in ("Every grade is the same in Content", "No times are known", "No peer has"))
    assert "nan" not in page.split()
    Judgment.objects.all().delete()
    assert "No summary has been graded" in read()


def test_only_organizers_see_it(graded, campaign, client_of, assessor, participant, outsider):
    for member, status in (assessor, 403), (participant, 403), (outsider, 404):
        for file in ("", "harshness.csv", "harshness.svg"):
            assert client_of(member).get(address(campaign) + file).status_code == status


def test_squality_agrees_with_the_krippendorff_package(shared_data, db):
    import_paths("judged", [shared_data / "squality-judged"])
    overall = grades_of(Campaign.objects.get(), {"correctness": "", "selection": "", "overall": ""})[-1]
    with (shared_data / "squality-judged/judgments.csv").open() as file:
        rows = [row for row in csv.DictReader(file) if row["question"] == "overall"]
    grades = {(row["assessor"], row["topic"], row["summarizer"]): float(row["score"]) for row in rows}
    items = sorted({key[1:] for key in grades})
    matrix = [[grades.get((who, *item), float("nan")) for item in items] for who in {key[0] for key in grades}]
    expected = krippendorff.alpha(matrix, level_of_measurement="interval")
    assert grade_alpha(overall.paired, is_ordinal=False).estimate == pytest.approx(expected)


def test_in_a_browser(graded, marked, organizer, page_of):
    score_campaign(organizer.campaign)  # or the page would reload when it had
    page = page_of(organizer)
    page.route("**/*.svg?*", lambda route: route.abort())
    page.goto(address(organizer.campaign))
    expect(page.get_by_role("heading", name="Agreement on SCU marks")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("group", name="Peers most in dispute").get_by_role("link").click()
    expect(page.get_by_text("Fares rose")).to_be_visible()
