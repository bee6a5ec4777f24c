from itertools import permutations

import pytest

from annotation.errors import InputError
from annotation.formats.errors import Origin
from annotation.formats.folder import read_campaign_files
from annotation.formats.records import RelevanceRecord, TrecTopicRecord
from annotation.formats.sources import files_at
from annotation.topics.candidates import with_relevant_counts
from annotation.topics.models import RelevantDocument
from annotation.topics.trec import store_trec
from tests.factories import CampaignFactory, DocumentFactory


def topics(*numbers, file="topics"):
    return [TrecTopicRecord(number=str(n), title=f"Subject {n}", origin=Origin(file, 1)) for n in numbers]


def qrels(*numbers):
    return [RelevanceRecord(topic=str(n), document=f"for-{n}", relevance=1) for n in numbers]


def pairs(campaign):
    return dict(campaign.trec_topics.values_list("key", "qrels__key"))


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_any_order_counts_the_relevant_documents_that_are_in_the_corpus(campaign, order):
    DocumentFactory(campaign=CampaignFactory(), number="elsewhere")
    DocumentFactory(campaign=campaign, number="unpublished", batch=campaign.batches.create())
    grades = {"a": 1, "b": 2, "c": 0, "d": -1, "elsewhere": 1, "unpublished": 1}
    rows = [RelevanceRecord(topic="51", document=number, relevance=grade) for number, grade in grades.items()]
    steps = [
        lambda: store_trec(campaign, topics("051", "052"), []),
        lambda: store_trec(campaign, [], rows),
        lambda: [DocumentFactory(campaign=campaign, number=number) for number in "abcd"],
    ]
    for step in order:
        steps[step]()
    assert dict(with_relevant_counts(campaign).values_list("key", "relevant_count")) == {"51": 2, "52": 0}


def test_twice_adds_nothing(campaign):
    first = store_trec(campaign, topics(301, 302), qrels(301, 301, 303))
    assert first == (2, 2, ["1 TREC topic has no qrels yet", "The qrels judge 1 topic that is not imported yet"])
    again = store_trec(campaign, topics(301, 302), qrels(301, 303))
    assert again[:2] == (0, 0)
    assert (campaign.trec_topics.count(), RelevantDocument.objects.count()) == (2, 2)


@pytest.mark.parametrize("topics_first", [True, False])
def test_qrels_numbered_by_position_are_paired_by_position(campaign, topics_first):
    imports = [(topics(1, 2, 4, 8) + topics(401, file="more"), []), ([], qrels(1, 2, 3, 4, 401))]
    reports = [store_trec(campaign, *files) for files in (imports if topics_first else imports[::-1])]
    assert pairs(campaign) == {"1": "1", "2": "2", "4": "3", "8": "4", "401": "401"}
    assert "by position" in reports[1].remarks[-1]


@pytest.mark.parametrize(
    ("numbers", "judged"), [((1, 2, 4, 8, 9), (1, 2, 3, 4)), ((1, 2, 4), (1, 2, 3, 4)), ((4, 8), range(1, 7))]
)
def test_part_of_a_collection_numbered_by_position_is_refused(campaign, numbers, judged):
    with pytest.raises(InputError, match="by position"):
        store_trec(campaign, topics(*numbers), qrels(*judged))
    assert not campaign.trec_topics.exists()
    assert not campaign.qrels.exists()


@pytest.mark.parametrize(
    ("numbers", "judged", "expected"),
    [
        ((301, 302), (1, 2), {"301": None, "302": None}),
        ((301, 305, 401), range(301, 351), {"301": "301", "305": "305", "401": None}),
        ((3, 4), (1, 2, 3, 4), {"3": "3", "4": "4"}),
        ((2, 1), (1, 2), {"1": "1", "2": "2"}),
        (("q-a", "q-b"), ("Q-B",), {"Q-A": None, "Q-B": "Q-B"}),
    ],
)
def test_other_qrels_are_paired_by_number(campaign, numbers, judged, expected):
    store_trec(campaign, topics(*numbers), qrels(*judged))
    assert pairs(campaign) == expected


def test_another_text_under_a_known_number_is_refused(campaign):
    store_trec(campaign, topics(301), [])
    with pytest.raises(InputError, match="other, line 7: there is already a TREC topic 301"):
        store_trec(campaign, [TrecTopicRecord(number="301", title="Else", origin=Origin("other", 7))], [])


def test_cranfield(campaign, shared_data):
    files = [shared_data / "cranfield" / name for name in ("cran.qry.xml", "cranqrel.trec.txt")]
    records = list(read_campaign_files(files_at(files)))
    store_trec(campaign, *([r for r in records if isinstance(r, kind)] for kind in (TrecTopicRecord, RelevanceRecord)))
    slabs = campaign.trec_topics.get(title__contains="heat conduction in composite slabs have")
    assert slabs.key == "4"
    assert {int(row.number) for row in slabs.qrels.relevant.all()} == {5, 6, 90, 91, 119, 144, 181, 399}
    assert not campaign.trec_topics.filter(qrels=None).exists()
