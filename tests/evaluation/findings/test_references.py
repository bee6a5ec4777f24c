import csv
import random
from statistics import fmean

import pytest
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from annotation.formats.records import PyramidRecord, ScuRecord
from annotation.pyramids.importing import store_pyramid
from annotation.summaries.models import Summary
from evaluation import rouge, rouge_scores
from evaluation.findings.references import study
from evaluation.models import StudyBudget
from evaluation.pyramids import scores as pyramid_scores
from evaluation.scoring import score_campaign
from tests.annotation.pyramids.making import PHRASES, REFERENCES, annotate, pyramid_record, references_of
from tests.browser import assert_accessible
from tests.factories import MemberFactory, ReferenceFactory, RunFactory, SummaryFactory, TopicFactory

BUDGET = {"hours": 120, "topic_hours": 0, "reference_hours": 2}


@pytest.fixture(autouse=True)
def few_resamples(monkeypatch):
    monkeypatch.setattr(study, "RESAMPLES", 100)


def address(campaign):
    return reverse("finding", args=[campaign.slug, "references"])


@pytest.fixture
def read(client_of, organizer):
    """The text of the page or of a plot, or the rows of a table."""
    client, url = client_of(organizer), address(organizer.campaign)

    def reader(table="", plot=""):
        file = f"{table}.csv" if table else plot and f"{plot}.svg"
        response = client.get(url + file, headers={"HX-Request": "true"})
        assert response.status_code == 200
        return list(csv.DictReader(response.text.lstrip("\ufeff").splitlines())) if table else response.text

    return reader


def fill(campaign, topics=10, references=3, has_spans=True):
    """Three runs, whose texts are SCUs picked at random."""
    chance = random.Random(0)
    writers = MemberFactory.create_batch(references, campaign=campaign)
    runs = RunFactory.create_batch(3, campaign=campaign)
    for number in range(topics):
        topic = TopicFactory(campaign=campaign, granularity="general" if number < 4 else "specific")
        for writer, text in zip(writers, REFERENCES, strict=False):
            ReferenceFactory(topic=topic, writer=writer, text=text)
        if has_spans:
            store_pyramid(topic, pyramid_record(topic), references_of(topic))
        else:
            scus = tuple(ScuRecord(uid=uid, label=each, weight=1) for uid, each in enumerate(PHRASES, 1))
            store_pyramid(topic, PyramidRecord(topic=topic.identifier, scus=scus), [])
        for run in runs:
            marks = chance.sample(list(enumerate(PHRASES, 1)), chance.randint(1, 4))
            peer = SummaryFactory(topic=topic, summarizer=run, text=". ".join(phrase for _, phrase in marks))
            annotate(peer, *marks, has_spans=has_spans)
    return runs


def test_with_all_the_data_the_study_gives_the_campaigns_own_scores(campaign, read):
    fill(campaign)
    topics = list(rouge_scores.cut_texts(campaign, in_sentences=False).values())
    recalls = [each["rouge-2"].recall for each in rouge.Rouge().score_topics(topics, jackknife=False).means.values()]
    withdrawn = RunFactory(campaign=campaign, is_withdrawn=True)
    for topic in campaign.topics.all():
        SummaryFactory(topic=topic, summarizer=withdrawn, text=REFERENCES[0])
    modified = pyramid_scores.compute(campaign)["pyramid-modified"].values()
    for table, scores in ("rouge-2-resamples", recalls), ("pyramid-resamples", modified):
        last = read(table)[-1]
        assert (last["References"], last["Topics"]) == ("3", "10")
        assert float(last["Mean score"]) == pytest.approx(fmean(scores), abs=1e-5)
    assert [float(row["SCUs"]) for row in read("scu-growth")] == pytest.approx([8 / 3, 4, 5])
    overlap = {row["References"]: row for row in read("reference-overlap") if row["Units"] == "SCUs"}
    assert list(overlap) == ["All topics", "General topics", "Specific topics", "Author A", "Author B", "Author C"]
    assert (overlap["General topics"]["Topics"], float(overlap["Author C"]["Overlap"])) == ("4", pytest.approx(0.4))


def test_the_answer_follows_the_budget_and_the_work(campaign, organizer, client_of, read):
    runs = fill(campaign)
    assert "placeholders" in read()
    client, url = client_of(organizer), reverse("study-budget", args=[campaign.slug])
    client.post(url, BUDGET)
    assert "ROUGE-2 recall: spend on more topics" in read()
    assert "placeholders" not in read()
    plans = [(row["Topics"], row["References"], row["Basis"]) for row in read("budget")[:3]]
    assert plans == [("10", "30", "Measured"), ("30", "90", "Extrapolated"), ("10", "90", "Extrapolated")]
    client.post(url, BUDGET | {"topic_hours": 500})
    assert "more references, as the budget buys no topic" in read()
    client.post(url, BUDGET | {"hours": 1})
    assert "the budget buys neither" in read()
    Summary.objects.filter(pk=runs[0].summaries.first().pk).update(withdrawn_at=timezone.now())
    assert "keeps to the 9 topics that 3 systems share" in read()
    assert "same 10 topics or more" in read()


@pytest.mark.parametrize("wrong", [{"hours": ""}, {"hours": "nan"}, {"reference_hours": 0}, {"topic_hours": "1e99"}])
def test_a_senseless_budget_is_refused(campaign, organizer, client_of, wrong):
    response = client_of(organizer).post(reverse("study-budget", args=[campaign.slug]), BUDGET | wrong, follow=True)
    assert "Hours " in response.text
    assert not StudyBudget.objects.exists()


@pytest.mark.parametrize(("references", "says"), [(1, "No topic has two references"), (3, "only the topics are")])
def test_references_that_cannot_be_told_apart_give_no_verdict(campaign, read, references, says):
    fill(campaign, references=references, has_spans=False)
    assert says in read()
    assert "Modified pyramid score: too little data to compare" in read()
    assert [row["Plan"] for row in read("budget") if "pyramid" in row["Measure"]] == ["As it is", "More topics"]


def test_too_little_is_explained(campaign, read):
    assert "The study takes topics with a reference" in read()
    fill(campaign, topics=2)
    assert "and resampling takes 3" in read()


def test_only_organizers_see_it_or_set_the_budget(campaign, client_of, assessor, participant, outsider):
    fill(campaign, topics=1)
    for member, status in (assessor, 403), (participant, 403), (outsider, 404):
        client = client_of(member)
        assert client.get(address(campaign)).status_code == status
        assert client.get(f"{address(campaign)}scu-growth.csv").status_code == status
        assert client.post(reverse("study-budget", args=[campaign.slug]), BUDGET).status_code == status


def test_the_plots_are_drawn_and_mark_what_is_extrapolated(campaign, read):
    fill(campaign)
    plots = {
        "budget": "More references (extrapolated)",
        "pyramid-by-references": "The 10 topics with 3 or more references",
        "reference-overlap": "Author C",
        "scu-growth": "Distinct SCUs",
    }
    for key, label in plots.items():
        assert label in read(plot=key)


def test_in_a_browser(campaign, organizer, page_of):
    fill(campaign)
    score_campaign(organizer.campaign)  # or the page would reload when it had
    page = page_of(organizer)
    page.route("**/*.svg?*", lambda route: route.abort())
    page.goto(f"{address(campaign)}?measure=rouge-1")
    expect(page.get_by_role("heading", name="Your budget")).to_be_visible()
    assert_accessible(page)
    page.get_by_label("Hours for a topic").fill("1000")
    page.get_by_role("button", name="Answer for this budget").click()
    expect(page.get_by_role("heading", name="ROUGE-1 recall: more references")).to_be_visible()
