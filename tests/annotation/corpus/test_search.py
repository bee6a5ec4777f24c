import datetime
import html
import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from annotation.corpus import counts
from annotation.corpus.highlights import Highlighter
from annotation.corpus.index import TERMS_PER_PIECE
from annotation.corpus.models import Tally
from annotation.corpus.query import parse_query
from annotation.corpus.search import search
from annotation.corpus.staging import staged_documents
from annotation.corpus.terms import Analyzer, plain_words
from annotation.formats.records import DocumentRecord
from annotation.jobs.progress import no_progress
from annotation.text.languages import LANGUAGES
from tests.factories import CampaignFactory, DocumentFactory


def store(campaign, **texts):
    with staged_documents(campaign, no_progress) as stage:
        for number, text in texts.items():
            stage.add(DocumentRecord(number=number, text=text))
        stage.publish()


def found(campaign, query, **options):
    return [hit.document.number for hit in search(campaign, query, **options)]


def marks(markup):
    return re.findall("<mark>(.*?)</mark>", markup, re.DOTALL)


def test_more_words_and_rarer_words_rank_first(campaign):
    store(campaign, d1="Ferry news.", d2="Ferry fares.", d3="Strike news.", d4="Ferry strike.", d5="The weather.")
    assert found(campaign, "The ferry strike of Tasmania") == ["d4", "d3", "d1", "d2"]


def test_repeats_headlines_and_brevity_raise_a_document(campaign):
    store(campaign, long="Ferry " + "and so on " * 20, once="Ferry, boats, ships", thrice="Ferry, ferry, ferry")
    DocumentFactory(campaign=campaign, number="headed", headline="Ferry", text="Boats, boats, ships")
    assert found(campaign, "ferry") == ["thrice", "headed", "once", "long"]


@pytest.mark.parametrize("query", ['"bank of England"', "“Bank of England”", "«banks of england»"])
def test_a_phrase_must_occur_in_order(campaign, query):
    store(campaign, d1="The Bank of\nEngland's rate.", d2="England: a bank of note.", d3="A bank in England.")
    (hit,) = search(campaign, query)
    assert marks(hit.snippet) == ["Bank of\nEngland&#x27;s"]


def test_quoted_words_are_required_and_the_others_rank(campaign):
    store(campaign, d1="Oil price.", d2="Oil spill.", d3="Milk spill.")
    assert found(campaign, '"oil" spill') == ["d2", "d1"]
    assert found(campaign, '"oil" "spill"') == ["d2"]


def test_a_document_that_dwells_on_a_phrase_comes_first(campaign):
    store(campaign, short="An oil spill.", about="An oil spill. The oil spill grew. Oil spills do.", no="Spill oil")
    assert found(campaign, '"oil spill"') == ["about", "short"]


def test_tallies_change_no_result(campaign, monkeypatch):
    texts = {f"d{n}": "ferry " * (n * 7 % 5) + "strike " * (n % 3) + f"word{n}" for n in range(23)}
    plain = CampaignFactory()
    store(plain, **texts)
    queries = ["ferry", "strike word3 ferry", '"ferry strike"']
    expected = [found(plain, query, limit=30) for query in queries]

    monkeypatch.setattr(counts, "MANY_DOCUMENTS", 5)
    for start, end, tallied in (0, 10, 10), (10, 20, 20), (20, 23, 20):
        store(campaign, **dict(list(texts.items())[start:end]))
        assert dict(Tally.objects.values_list("term", "documents")) == {"ferri": tallied, "strike": tallied}
    assert [found(campaign, query, limit=30) for query in queries] == expected


def test_a_phrase_does_not_run_from_the_headline_into_the_text(campaign):
    DocumentFactory(campaign=campaign, headline="Crude oil", text="Spill feared.")
    assert found(campaign, '"oil spill"') == []


def test_a_phrase_is_found_anywhere_in_a_long_document(campaign):
    store(campaign, d1="the sea " * (2 * TERMS_PER_PIECE - 1) + "near the harbour mouth " + "the sea " * 100)
    (hit,) = search(campaign, '"near the harbour mouth"')
    assert marks(hit.snippet) == ["near the harbour mouth"]
    assert len(hit.snippet) < 300


@pytest.mark.parametrize(
    ("language", "text", "query", "marked"),
    [
        ("en", "Two ferries were sailing.", "ferry sails", ["ferries", "sailing"]),
        ("en", "He lay dying.", "died", ["dying"]),
        ("en", "The Café in Łódź.", "cafe lodz", ["Café", "Łódź"]),
        ("en", "A cafe\u0301, a resume.", "CAFÉ résumé", ["cafe\u0301", "resume"]),
        ("en", "An anti-war march.", "war", ["war"]),
        ("en", "Made in the U.S. today.", "U.S.", ["U.S"]),
        ("en", "It cost £500.", "500", ["500"]),
        ("en", "To be or not to be.", "not", ["not"]),
        ("en", "The WHO warned of it.", '"WHO" warning', ["WHO", "warned"]),
        ("en", "Privatisation stalls.", "privatisa", ["Privatisation"]),
        ("en", "Tasmania votes.", "tasm", ["Tasmania"]),
        ("pt-BR", "Os aviões caíram nas florestas.", "avioes floresta", ["aviões", "florestas"]),
        ("pt", "As eleições de ontem.", "eleicao", ["eleições"]),
        ("es", "Faltan informaciones.", "información", ["informaciones"]),
        ("fr", "L’élection approche.", "elections", ["élection"]),
        ("de", "Die Häuser der Straße.", "haus strasse", ["Häuser", "Straße"]),
        ("ru", "Выборы в Москве.", "москва", ["Москве"]),
        ("el", "Η Ελλάδα ψηφίζει.", "ελλαδα", ["Ελλάδα"]),
        ("ar", "قرأت الكِتاب أمس", "كتاب", ["الكِتاب"]),
        ("hi", "भारत में चुनाव।", "चुनाव", ["चुनाव"]),
        ("zh", "他在北京大学学习。", "北京大学", ["北京大学"]),
        ("zh", "我有一只猫。", "猫", ["猫"]),
        ("ja", "新型iPhoneを東京で発売", "iphone 東京", ["iPhone", "東京"]),
        ("ko", "서울에서 열린 회의", "서울", ["서울"]),
        ("th", "การเลือกตั้งในกรุงเทพ", "กรุงเทพ", ["กรุงเทพ"]),
    ],
)
def test_words_are_found_in_their_other_forms(db, language, text, query, marked):
    campaign = CampaignFactory(language=language)
    store(campaign, wanted=text, other="Unrelated 京 北")
    assert [marks(hit.snippet) for hit in search(campaign, query)] == [marked]


def test_only_an_unknown_last_word_is_completed(campaign):
    store(campaign, d1="A car.", d2="A cargo in Tasmania.")
    assert found(campaign, "car") == ["d1"]
    assert found(campaign, "tasm car") == ["d1"]


def test_a_change_of_language_loses_no_document(campaign):
    store(campaign, d1="Ferries")
    campaign.language = "fi"
    store(campaign, d2="Ferries")
    assert found(campaign, "ferries") == ["d1", "d2"]


def test_a_number_finds_its_document_alone(campaign):
    store(campaign, **{"LA010189-0001": "See FT911-3 and 3 others.", "FT911-3": "Ferry."})
    assert found(campaign, " ft911-3 ") == ["FT911-3"]


def test_a_number_that_is_also_a_word_puts_its_document_first(campaign):
    store(campaign, **{"1": "It was in 1066.", "1066": "Ferry."})
    assert found(campaign, "1066") == ["1066", "1"]


def test_filters_apply_to_searching_and_browsing(campaign):
    day = datetime.date(1991, 5, 14)
    DocumentFactory(campaign=campaign, number="early", source="FT", date=day)
    DocumentFactory(campaign=campaign, number="late", source="LA", date=day + datetime.timedelta(1))
    DocumentFactory(campaign=campaign, number="undated", source="FT")
    for query in "ferry", "":
        assert found(campaign, query, date_to=day) == ["early"]
        assert found(campaign, query, date_from=day) == ["early", "late"]
        assert found(campaign, query, source="FT") == ["early", "undated"]
        assert found(campaign, query, source="LA", date_to=day) == []
        assert found(campaign, query, source="Times") == []


@pytest.mark.parametrize("query", ["", "ferry"])
def test_pages_hold_each_match_once(campaign, query):
    store(campaign, **{f"d{n}": "ferry " * (n % 3 + 1) for n in range(10)})
    pages = [found(campaign, query, offset=offset, limit=4) for offset in (0, 4, 8, 12)]
    assert [number for page in pages for number in page] == found(campaign, query)
    assert list(map(len, pages)) == [4, 4, 2, 0]


def test_other_campaigns_stay_out(campaign):
    DocumentFactory(campaign=campaign, number="first")
    DocumentFactory(number="foreign", text="The ferry, a secret.")
    DocumentFactory(campaign=campaign, number="last")
    assert found(campaign, "ferry") == found(campaign, "") == ["first", "last"]
    assert found(campaign, "secret") == found(campaign, "foreign") == found(CampaignFactory(), "ferry") == []


def test_a_document_added_to_a_published_batch_is_found(campaign):
    first = DocumentFactory(campaign=campaign)
    assert search(campaign, "ferry").total == 1
    DocumentFactory(campaign=campaign, batch=first.batch)
    assert search(campaign, "ferry").total == 2


@pytest.mark.parametrize(
    "query",
    ['"ferry', 'ferry ""', "ferry AND", "NOT ferry", "NEAR(ferry", "-ferry*", "x:ferry & !|", "ferry'); --\\",
     "🚢ferry", "ferry\0", "ferry \ud800", "2_ferry", pytest.param("ferry " * 2000, id="long")],
)  # fmt: skip
def test_operators_are_only_punctuation(campaign, query):
    store(campaign, d1="The ferry.", d2="The bus.")
    assert found(campaign, query) == ["d1"]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(text=st.text(st.characters(exclude_characters='\0"“”„«»「」', codec="utf-8"), min_size=1, max_size=30))
def test_any_text_finds_itself_as_a_phrase(db, text):
    document = DocumentFactory(headline="", text=text)
    search(document.campaign, text)
    is_found = found(document.campaign, f'"{text}"') == [document.number]
    assert is_found == bool(parse_query(f'"{text}"', "en").required)


@given(text=st.text("aeiosyntß'’ -ийеяьцюالكتبةو"), language=st.sampled_from(sorted(LANGUAGES)))
def test_every_stemmer_gives_terms_that_the_index_keeps_whole(text, language):
    terms = Analyzer(language).terms(text)
    assert len(terms) == len(plain_words(text))
    assert all(term.isalnum() and term == term.lower() for term in terms)


@given(text=st.text(), query=st.text())
def test_marking_changes_no_text(text, query):
    marked = Highlighter("en", list(parse_query(f"{query} {text[:9]}", "en").optional)).marked(text)
    bare = re.sub("</?mark>", "", marked)
    assert bare == html.escape(text)


def test_a_snippet_is_the_escaped_passage_with_most_of_the_query(campaign):
    filler = "Nothing happened at all. " * 30
    store(campaign, d1=f"A ferry. {filler}The <b>ferry</b> strike ended. {filler}")
    (hit,) = search(campaign, "ferry strike")
    assert "&lt;b&gt;<mark>ferry</mark>&lt;/b&gt; <mark>strike</mark>" in hit.snippet
    assert hit.snippet[0] == hit.snippet[-1] == "…"


def test_cranfield_is_ranked_as_well_as_bm25_ranks_it(campaign, shared_data):
    folder = shared_data / "cranfield"
    documents = (folder / "cran.all.1400.xml").read_text()
    store(campaign, **dict(re.findall(r"<docno>(\d+).*?<text>(.*?)</text>", documents, re.DOTALL)))
    judgments = map(str.split, (folder / "cranqrel.trec.txt").read_text().splitlines())
    relevant = {(int(topic), number) for topic, _, number, grade in judgments if int(grade) > 0}
    queries = re.findall(r"<title>(.*?)</title>", (folder / "cran.qry.xml").read_text(), re.DOTALL)
    top = {(topic, number) for topic, query in enumerate(queries, 1) for number in found(campaign, query, limit=10)}
    assert len(top & relevant) / len(top) > 0.22
