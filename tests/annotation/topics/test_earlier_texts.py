from django.urls import reverse
from playwright.sync_api import expect

from annotation.topics.earlier_texts import earlier_texts
from tests.browser import assert_accessible
from tests.factories import TopicFactory


def test_deleted_notes_can_be_restored(client_of, page_of, campaign, assessor, other_assessor):
    topic, client, version = TopicFactory(campaign=campaign, author=assessor, state="draft"), client_of(assessor), ""
    for text in ["Fares", "Fares and", "Fares and storms", ""]:
        url = reverse("topic-text", args=[campaign.slug, topic.pk])
        version = client.save(url, {"field": "notes", "text": text}, base=version).version
    topic.refresh_from_db()
    assert [revision.data["text"] for revision in earlier_texts(topic)] == ["Fares and storms"]
    assert (
        client_of(other_assessor).get(reverse("topic-earlier-texts", args=[campaign.slug, topic.pk])).status_code == 404
    )

    page = page_of(assessor)
    page.goto(reverse("topic", args=[campaign.slug, topic.pk]))
    page.get_by_role("link", name="Earlier texts").click()
    page.wait_for_url("**/earlier/")
    assert_accessible(page)
    page.get_by_role("button", name="Restore").click()
    expect(page.locator("#notes")).to_have_value("Fares and storms")
