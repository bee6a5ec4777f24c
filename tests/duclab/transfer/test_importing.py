import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from annotation.campaigns.models import Campaign
from annotation.corpus.models import Document
from annotation.errors import InputError
from annotation.judging.models import Judgment
from annotation.summaries.models import Summary
from annotation.topics.assignments import assign
from annotation.topics.models import Task
from duclab.transfer.importing import import_paths
from summarizers.actions import complete_runs
from tests.factories import TopicFactory
from tests.folders import DOCUMENTS, FOLDER, TOPICS, imported, write_files

pytestmark = pytest.mark.django_db

JUDGMENTS = "topic,summarizer,assessor,question,score\n"


def row_counts():
    models = [model for model in apps.get_app_config("annotation").get_models() if model.__name__ != "Revision"]
    return {model.__name__: model.objects.count() for model in models}


def texts_of(campaign):
    rows = Summary.objects.of(campaign).values_list("topic__key", "summarizer__code", "is_reference", "text")
    return {row[:3]: row[3] for row in rows}


def test_a_folder_is_stored_and_reported(tmp_path):
    report = import_paths("trial", [write_files(tmp_path, FOLDER | {"notes.pdf": b"%PDF-1.4\0"})])
    campaign = Campaign.objects.get()

    assert report[0] == "Added 2 documents, 2 topics, 3 references, 3 peer summaries and 2 judgments."
    assert "notes.pdf" in report[-1]
    assert [(topic.identifier, topic.key, topic.documents().count()) for topic in campaign.topics.all()] == [
        ("d301i", "D301", 2),
        ("d302i", "D302", 1),
    ]
    assert sorted(campaign.summarizers.values_list("code", "is_human")) == [
        ("2", False),
        ("3", False),
        ("A", True),
        ("B", True),
    ]


def test_a_topic_that_a_run_leaves_out_is_an_empty_summary(tmp_path):
    assert texts_of(imported("trial", tmp_path, FOLDER))["D302", "3", False] == ""


def test_importing_twice_adds_nothing(tmp_path):
    imported("trial", tmp_path, FOLDER)
    before = row_counts()
    assert import_paths("trial", [tmp_path])[0] == "Nothing was added."
    assert row_counts() == before


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        (
            "judgments.csv",
            JUDGMENTS + "D301,2,A,content,4\nD301,9,A,content,4\n",
            "line 3: topic D301 has no summary by 9",
        ),
        ("judgments.csv", JUDGMENTS + "D999,2,A,content,4\n", "line 2: the campaign has no topic D999"),
        ("judgments.csv", JUDGMENTS + "D301,2,A,content,6\n", "line 2: "),
        ("models/D301.M.250.I.A", " \n", "this reference is empty"),
        ("peers/D301.M.250.I.02", "Another text.", "another text by"),
        ("docs/zz.sgml", "<DOC><DOCNO> N-3 </DOCNO><STORY>Elsewhere.</STORY></DOC>", "has a <TEXT>"),
        ("peers/D301.M.250.I.4", "Новый паром вышел в море.".encode("cp1251"), "save it as UTF-8"),
        ("models/D999.M.250.I.A", "A stray reference.", "the campaign has no topic D999"),
        ("more/peers/D301.M.250.I.2", "Another text.", "another text by 2"),
        ("campaign.toml", 'language = "xx-unknown"', "xx-unknown"),
        ("topics.sgml", TOPICS.replace("general", "vague"), "vague"),
        ("docs/zz.sgml", "<DOC><DOCNO> N-3 </DOCNO><TEXT>Never closed.", "line 1"),
    ],
)
def test_a_malformed_file_is_named_and_nothing_is_stored(tmp_path, name, content, expected):
    before = row_counts()
    with pytest.raises(InputError) as refusal:
        imported("trial", tmp_path, FOLDER | {name: content})
    assert name in str(refusal.value)
    assert expected in str(refusal.value)
    assert row_counts() == before


def test_documents_that_come_later_join_their_topics(tmp_path):
    report = import_paths("trial", [write_files(tmp_path / "first", {"topics.sgml": TOPICS})])
    assert "lacks 3 of the documents" in report[1]
    campaign = imported("trial", tmp_path / "second", {"news.sgml": DOCUMENTS})
    assert [document.number for document in campaign.topics.first().documents()] == ["N-1", "N-2"]


def test_references_alone_bring_their_topic_and_its_limit(tmp_path):
    campaign = imported("trial", tmp_path, {"models/D0736-B.M.100.H.G": "One.", "peers/D0736-B.M.100.H.lead": "Two."})
    topic = campaign.topics.get()
    assert (topic.identifier, topic.word_limit, topic.file_name("G")) == ("D0736-B", 100, "D0736-B.M.100.H.G")
    assert texts_of(campaign) == {("D0736-B", "G", True): "One.", ("D0736-B", "lead", False): "Two."}


def test_a_letter_found_only_among_the_peers_is_no_reference(tmp_path):
    campaign = imported(
        "trial", tmp_path, FOLDER | {"peers/D301.M.250.I.A": "red ferry", "peers/D302.M.250.I.B": "mill"}
    )
    assert texts_of(campaign)["D301", "A", True] == "red ferry sank fast"
    assert texts_of(campaign)["D302", "B", False] == "mill"


def test_an_import_corrects_a_text_only_until_it_is_judged(tmp_path):
    imported("trial", tmp_path / "first", FOLDER)
    campaign = imported("trial", tmp_path / "second", {"peers/D301.M.250.I.3": "corrected"})
    assert texts_of(campaign)["D301", "3", False] == "corrected"
    assert Summary.objects.filter(text="ferry left port").exists()
    with pytest.raises(InputError, match="has been judged or marked"):
        imported("trial", tmp_path / "third", {"peers/D301.M.250.I.2": "corrected"})


def test_an_import_adds_no_baseline_and_cannot_take_its_number(tmp_path, campaign):
    imported(campaign.slug, tmp_path / "first", FOLDER)
    assert not campaign.summarizers.filter(code="1").exists()
    complete_runs(campaign)
    with pytest.raises(InputError, match="number 1 is a built-in run"):
        imported(campaign.slug, tmp_path / "second", {"peers/D301.M.250.I.1": "Mine."})


def test_another_word_limit_is_refused_once_there_are_summaries(tmp_path):
    imported("trial", tmp_path / "first", FOLDER)
    with pytest.raises(InputError, match=r"campaign\.toml: word_limit is 100, but the campaign's is 250"):
        imported("trial", tmp_path / "second", {"campaign.toml": "word_limit = 100"})


def test_the_page_imports_in_a_job_and_shows_its_outcome(client_of, campaign, organizer):
    def upload(name, content):
        file = SimpleUploadedFile(name, content.encode())
        return client_of(organizer).post(reverse("import", args=[campaign.slug]), {"uploads": file}, follow=True).text

    assert "broken.sgml, line 1" in upload("broken.sgml", "<DOC><TEXT>No number.</TEXT></DOC>")
    assert "Added 2 documents." in upload("news.sgml", DOCUMENTS)
    assert Document.objects.of(campaign).count() == 2


def test_a_nist_release_loads_as_it_is(shared_data):
    campaign = imported("nist", shared_data / "nist-style")
    topic = campaign.topics.get()
    assert (topic.identifier, topic.granularity, topic.documents().count()) == ("d901a", "specific", 4)
    assert "£40m" in texts_of(campaign)["D901", "A", True]
    assert sorted(key[1] for key in texts_of(campaign)) == ["1", "10", "2", "A", "B", "C", "D"]
    assert Judgment.objects.of(campaign).count() == 7 * 6


def test_an_import_does_not_submit_for_someone_who_is_writing(tmp_path, campaign, assessor):
    assign(TopicFactory(campaign=campaign, identifier="D1A"), assessor, Task.REFERENCE, None)
    with pytest.raises(InputError, match="is writing this reference on the site"):
        imported(campaign.slug, tmp_path, {"models/D1.M.250.A.A": "An older text."})


def test_a_later_settings_file_can_name_the_language(tmp_path):
    imported("trial", tmp_path / "first", FOLDER)
    report = import_paths("trial", [write_files(tmp_path / "second", {"campaign.toml": 'language = "pt"'})])
    assert (Campaign.objects.get().language, report[1].split()[-1]) == ("pt", "language.")
