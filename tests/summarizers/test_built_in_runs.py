import pytest
from django.urls import reverse
from playwright.sync_api import expect

from annotation.campaigns.models import Role
from annotation.errors import InputError
from annotation.jobs.models import Job
from annotation.summaries.actions import note_marked
from annotation.summaries.models import Summary
from annotation.summaries.runs.actions import restore_run, withdraw_run
from duclab.organizing.actions import change_settings
from duclab.transfer.exporting import export_campaign
from evaluation.results.editions import complete_edition
from summarizers import actions
from summarizers.models import Extract, Recipe, Weights
from summarizers.systems.weights_file import read_part
from tests.browser import assert_accessible
from tests.factories import CampaignFactory, DocumentFactory, MemberFactory, ReferenceFactory, TopicFactory
from tests.summarizers.stories import made_up

HEADLINE = {"option-length": 5, "option-method": "channel"}
GRAPH = {"option-graph": "forward", "option-damping": 0.85}


def add_topic(campaign, seed):
    document = DocumentFactory(campaign=campaign, text="\n\n".join(made_up(seed)))
    return ReferenceFactory(topic=TopicFactory(campaign=campaign, cluster=[document]), text=made_up(seed)[5]).topic


@pytest.fixture
def topics(campaign):
    return [add_topic(campaign, seed) for seed in (1, 2, 3)]


@pytest.fixture
def add(organizer, client_of):
    """Adds a system through its page, and gives the job as it ended."""

    def added(system, data=None):
        response = client_of(organizer).post(reverse("add-built-in-run", args=[organizer.campaign.slug, system]), data)
        assert response.status_code == 302
        return Job.objects.latest("pk")

    return added


@pytest.fixture
def only_headline_learns(monkeypatch):
    monkeypatch.setattr("summarizers.training.learned_names", lambda: ["headline"])


def texts_of(system):
    return list(
        Summary.objects.current().filter(summarizer__system=system).order_by("topic").values_list("text", flat=True)
    )


def test_a_run_is_added_once_with_its_options(campaign, topics, add):
    assert add("textrank", GRAPH).report == ["Peer 2, textrank (graph forward), has summarized 3 topics."]
    assert all(set(text.split("\n")) <= set(made_up(seed)) for seed, text in enumerate(texts_of("textrank"), 1))
    assert add("textrank", GRAPH).report == ["Peer 2, textrank (graph forward), was already up to date."]
    assert add("textrank", GRAPH | {"option-graph": "backward"}).report[0].startswith("Peer 3, textrank, ")


def test_a_withdrawn_run_is_not_added_again(campaign, organizer, topics, add):
    add("cosine")
    withdraw_run(Recipe.objects.get().run, organizer)
    assert "Restore it" in add("cosine").report[0]
    assert texts_of("cosine") == []


def test_a_run_that_fails_halfway_leaves_nothing(campaign, topics, add, monkeypatch):
    monkeypatch.setattr(actions, "conclude", lambda *_: 1 / 0)
    assert add("cosine").state == "failed"
    assert not campaign.summarizers.filter(is_human=False).exists()
    assert not Extract.objects.exists()


def test_a_request_leaves_slow_systems_to_a_job(campaign, topics, add, django_capture_on_commit_callbacks):
    add("cosine")
    add_topic(campaign, 4)
    with django_capture_on_commit_callbacks(execute=True):
        actions.complete_runs(campaign)
        assert (texts_of("lead")[3].split("\n")[0], texts_of("cosine")[3]) == (made_up(4)[0], "")
    assert texts_of("cosine")[3].split("\n")[0] in made_up(4)


def test_a_new_language_or_limit_rewrites_all_but_marked_texts(
    campaign, organizer, topics, add, django_capture_on_commit_callbacks
):
    add("cosine")
    before = texts_of("cosine")
    topics[0].own_word_limit = 250
    topics[0].save()
    note_marked(topics[0].summaries.filter(is_reference=False))
    campaign.word_limit = 20
    with django_capture_on_commit_callbacks(execute=True):
        change_settings(campaign, organizer, ["word_limit"])
    after = texts_of("cosine")
    assert after[0] == before[0]
    assert [0 < len(text.split()) <= 20 for text in after] == [False, True, True]
    assert [extract.text for extract in Extract.objects.order_by("topic")] == after


def test_a_topic_that_changes_during_the_job_is_written_again(
    campaign, topics, add, monkeypatch, django_capture_on_commit_callbacks
):
    real = actions.extracts_for

    def overtaken(*arguments):
        extracts = real(*arguments)
        campaign.topics.filter(pk=topics[1].pk).update(own_word_limit=20)
        return extracts

    monkeypatch.setattr(actions, "extracts_for", overtaken)
    with django_capture_on_commit_callbacks(execute=True):
        add("cosine")
    assert [0 < len(text.split()) <= 20 for text in texts_of("cosine")] == [False, True, False]


def test_the_oracle_reaches_no_summary_result_or_export(campaign, organizer, topics, add, client_of):
    assert add("oracle").report == ["The oracle has summarized 3 topics."]
    actions.complete_runs(campaign)
    oracle = campaign.summarizers.get(system="oracle")
    page = client_of(organizer).get(reverse("run-sources", args=[campaign.slug, oracle.pk])).text
    assert made_up(1)[5] in page
    assert "ROUGE-2 recall 1.00000 over 3 topics" in page
    assert not oracle.summaries.exists()
    assert oracle not in complete_edition(campaign).summarizers
    assert not [name for name, content in export_campaign(campaign).files().items() if "oracle" in f"{name}{content}"]
    with pytest.raises(InputError, match="cannot be judged or ranked"):
        restore_run(oracle, organizer)


def test_cross_validation_covers_topics_without_references_too(campaign, topics, add):
    topics[2].summaries.all().delete()
    job = add("headline", HEADLINE | {"weights": "cross-validated"})
    assert job.report == ["Peer 2, headline (length 5, cross-validated), has summarized 3 topics."]
    assert [len(text.split()) for text in texts_of("headline")] == [5, 5, 5]


def test_weights_serve_the_organizers_other_campaigns_on_other_documents(
    campaign, organizer, topics, add, client_of, only_headline_learns
):
    past = MemberFactory(campaign=CampaignFactory(), user=organizer.user, role=Role.ORGANIZER).campaign
    client = client_of(organizer)
    for seed in (8, 2):
        add_topic(past, seed)
        client.post(reverse("train", args=[past.slug]))
    unrelated, overlapping = past.weights.order_by("pk")
    download = client.get(reverse("weights-file", args=[past.slug, overlapping.pk]))
    assert len(read_part(download.getvalue(), "headline", "").trained_on) == 2
    assert (
        f"cannot summarize {topics[1].identifier}" in add("headline", HEADLINE | {"weights": overlapping.pk}).report[0]
    )
    assert texts_of("headline") == []
    assert add("headline", HEADLINE | {"weights": unrelated.pk}).state == "done"

    past.members.filter(user=organizer.user).update(role=Role.ASSESSOR)
    refused = client.post(
        reverse("add-built-in-run", args=[campaign.slug, "headline"]), HEADLINE | {"weights": unrelated.pk}
    )
    assert list(refused.context["form"].errors) == ["weights"]
    assert client.get(reverse("weights-file", args=[campaign.slug, unrelated.pk])).status_code == 404


def test_only_organizers_get_in(campaign, topics, add, assessor, participant, outsider, client_of):
    add("oracle")
    run, weights = Recipe.objects.get().run_id, Weights.objects.create(campaign=campaign, systems=[], topic_count=1)
    pages = [("systems",), ("add-built-in-run", "cosine"), ("run-sources", run), ("weights-file", weights.pk)]
    posts = [("add-built-in-run", "cosine"), ("update-run", run), ("train",)]
    for member, status in [(assessor, 403), (participant, 403), (outsider, 404)]:
        client = client_of(member)
        for send, targets in [(client.get, pages), (client.post, posts)]:
            assert {send(reverse(name, args=[campaign.slug, *rest])).status_code for name, *rest in targets} == {status}
    assert client_of(outsider).get(reverse("run-sources", args=[outsider.campaign.slug, run])).status_code == 404


def test_pages_take_few_queries(campaign, organizer, topics, add, client_of, django_assert_max_num_queries):
    add("cosine")
    client = client_of(organizer)
    for url in (
        reverse("systems", args=[campaign.slug]),
        reverse("run-sources", args=[campaign.slug, Recipe.objects.get().run_id]),
    ):
        with django_assert_max_num_queries(12):
            assert client.get(url).status_code == 200


def test_an_organizer_adds_a_run_and_reads_its_sources(page_of, campaign, organizer, topics):
    page = page_of(organizer)
    page.goto(reverse("runs", args=[campaign.slug]))
    page.get_by_role("link", name="Built-in summarizers").click()
    page.get_by_role("link", name="Add headline").click()
    page.get_by_label("Length").fill("8")
    assert_accessible(page)
    page.get_by_role("button", name="Add the run").click()
    expect(page.get_by_text("Peer 2, headline (length 8), has summarized 3 topics.")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("link", name="Peer 2").click()
    page.wait_for_load_state()
    page.keyboard.press("j")
    expect(page.get_by_role("heading", level=2).first).to_contain_text(topics[1].identifier)
    assert page.locator("mark").first.inner_text() in made_up(2)
    assert_accessible(page)
