import pytest

from annotation.formats.errors import FormatError
from annotation.formats.records import RelevanceRecord, TopicRecord, TrecTopicRecord


def test_duc_topics(read):
    content = """<tps2005><TOPIC><num> d301i </num><title> Fish &
    chips </title><narr>\nIs a < b?\n</narr><granularity> Specific </granularity>
    <docs>\nFT1\nFT2\n</docs><length> 100 </length></TOPIC></tps2005>"""
    assert read("any", content) == [
        TopicRecord(
            identifier="d301i",
            title="Fish & chips",
            narrative="Is a < b?",
            granularity="specific",
            documents=("FT1", "FT2"),
            word_limit=100,
        )
    ]


@pytest.mark.parametrize(
    ("inside", "message"),
    [
        ("<title>x</title>", "has no <num>"),
        ("<num>1</num><num>2</num>", "more than one <num>"),
        ("<num>1</num><narr>x", "<NARR> is never closed"),
        ("<num>1</num><title></title><granularity>fine</granularity>", "'fine' is neither"),
        ("<num>1</num><title></title><length>0</length>", "word limit '0' is not a whole number from 1"),
        (f"<num>{'x' * 201}</num><title></title>", "longer than 200"),
        ("<num>1</num><query>x</query>", "neither <title> nor <narr>"),
    ],
)
def test_malformed_topics(read, inside, message):
    with pytest.raises(FormatError, match=f"topics.sgml, line 2: .*{message}"):
        read("topics.sgml", f"\n<topic>{inside}</topic>")


def test_trec_topics(read):
    content = "<top>\n<num> Number: 051\n<dom> Domain: Sea\n<title> Ferries\n<desc> Description:\nWho\nsails?\n"
    content += "<narr> Narrative:\nAny ferry.\n<con> Concepts\n</top>"
    assert read("topics.51-100", content) == [
        TrecTopicRecord(number="51", title="Ferries", description="Who sails?", narrative="Any ferry.")
    ]


def test_qrels_are_known_by_their_rows(read):
    assert read("judged.txt", "051 0 FT1 1\n\n52\tQ0\tFT2\t-1\n") == [
        RelevanceRecord(topic="51", document="FT1", relevance=1),
        RelevanceRecord(topic="52", document="FT2", relevance=-1),
    ]


@pytest.mark.parametrize(("row", "message"), [("1 0 FT2", "four columns"), ("1 0 FT2 yes", "not a number")])
def test_malformed_qrels(read, row, message):
    with pytest.raises(FormatError, match=f"qrels, line 2: .*{message}"):
        read("qrels", f"1 0 FT1 1\n{row}")
