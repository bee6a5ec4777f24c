import datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from playwright.sync_api import expect

from annotation.corpus.models import Batch
from tests.browser import assert_accessible
from tests.factories import DocumentFactory


@pytest.fixture
def address(campaign):
    return reverse("corpus", args=[campaign.slug])


def document_address(campaign, document):
    return reverse("document", args=[campaign.slug, document.pk])


@pytest.mark.parametrize(
    ("who", "status"), [("organizer", 200), ("assessor", 200), ("participant", 403), ("outsider", 404)]
)
def test_who_may_read_documents(request, campaign, address, client_of, who, status):
    document = DocumentFactory(campaign=campaign)
    client = client_of(request.getfixturevalue(who))
    for url in address, document_address(campaign, document):
        response = client.get(url)
        assert response.status_code == status
        assert ("Fares stay the same" in response.text) == (status == 200)


def test_foreign_and_unpublished_documents_cannot_be_opened(campaign, assessor, client_of):
    for document in (
        DocumentFactory(),
        DocumentFactory(campaign=campaign, batch=Batch.objects.create(campaign=campaign)),
    ):
        assert client_of(assessor).get(document_address(campaign, document)).status_code == 404


def test_an_empty_corpus_says_what_comes_next(address, organizer, assessor, client_of):
    assert "Import documents" in client_of(organizer).get(address).text
    assert "once an organizer has imported them" in client_of(assessor).get(address).text


def test_markup_in_documents_and_queries_stays_text(campaign, address, assessor, client_of):
    bad = '"><blink>ferry'
    document = DocumentFactory(campaign=campaign, number=bad, source=bad, headline=bad, text=bad)
    for url in address, document_address(campaign, document):
        for query in "", bad:
            page = client_of(assessor).get(url, {"q": query}).text
            assert "&lt;blink&gt;" in page
            assert "<blink" not in page


@pytest.mark.parametrize(
    ("given", "shown"),
    [
        ({"date_from": "soon"}, "“From” was left out"),
        ({"offset": "-1"}, "1–1 of 1 document"),
        ({"offset": "900"}, "The results end before this page"),
        ({"q": "ferry\0"}, "1–1 of 1 document"),
        ({"q": "zebras yaks ferry"}, "No document has “<bdi>zebras</bdi>” or “<bdi>yaks</bdi>”."),
        ({"q": "zebra"}, "Check the spelling"),
        ({"q": '"sailed ferry"'}, "try without them"),
        ({"source": "FT"}, "Try another source"),
        ({"date_from": "1992-01-01", "date_to": "1991-01-01"}, "The first date lies after the second"),
    ],
)
def test_a_search_that_goes_wrong_says_why(campaign, address, assessor, client_of, given, shown):
    DocumentFactory(campaign=campaign)
    assert shown in client_of(assessor).get(address, given).text


def test_a_book_is_sent_only_when_asked_for(campaign, address, assessor, client_of):
    book = DocumentFactory(campaign=campaign, text="A long tale. " * 10_000 + "The end.")
    assert "is long: 130,008 characters" in client_of(assessor).get(address).text
    assert "The end." not in client_of(assessor).get(address).text
    assert "The end." in client_of(assessor).get(document_address(campaign, book)).text


def test_queries_do_not_grow_with_the_results(campaign, address, assessor, client_of):
    client, counts = client_of(assessor), []
    for more in 1, 25:
        DocumentFactory.create_batch(more, campaign=campaign)
        with CaptureQueriesContext(connection) as queries:
            client.get(address, {"q": "ferry"})
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_searching_and_reading_by_keyboard(campaign, address, assessor, page_of):
    for n in range(22):
        DocumentFactory(
            campaign=campaign, headline=f"Report {n:02}", text="A ferry left.\n\nA ferry came.", source="FT"
        )
    DocumentFactory(campaign=campaign, headline="Strike", text="No buses.", source="LA", date=datetime.date(1990, 1, 2))
    page = page_of(assessor)
    page.goto(address)
    count, heading = page.locator("#corpus-count"), page.locator("#corpus-reader h2")

    expect(page.get_by_role("searchbox")).to_be_focused()
    page.keyboard.type("ferries")
    expect(page.locator(".corpus-hits a[href*='q=ferries&']")).to_have_count(20)
    expect(count).to_have_text("1–20 of 22 documents")
    page.keyboard.press("Enter")
    page.keyboard.type("jjj")
    expect(heading).to_have_text("Report 03")
    page.keyboard.press("k")
    expect(heading).to_have_text("Report 02")
    page.keyboard.type("mm")
    expect(page.locator("p:has(> .corpus-match)")).to_have_text("A ferry came.")
    assert_accessible(page)

    page.keyboard.press("n")
    expect(heading).to_have_text("Report 20")
    page.keyboard.press("k")
    expect(heading).to_have_text("Report 19")
    page.keyboard.press("j")
    expect(heading).to_have_text("Report 20")
    page.reload()
    expect(count).to_have_text("21–22 of 22 documents")

    page.get_by_label("Source").select_option("LA")
    expect(count).to_have_text("0 documents")
    assert_accessible(page)
    page.get_by_label("Source").blur()
    page.keyboard.type("/bus")
    expect(heading).to_have_text("Strike")


def test_the_empty_page_and_a_document_alone_are_accessible(campaign, address, organizer, page_of):
    page = page_of(organizer)
    page.goto(address)
    assert_accessible(page)
    page.goto(document_address(campaign, DocumentFactory(campaign=campaign)) + "?q=fare")
    expect(page.locator("mark")).to_have_text("Fares")
    assert_accessible(page)
