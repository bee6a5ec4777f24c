import io
import re
import zipfile

import pytest

from annotation.formats.errors import FormatError
from annotation.history.snapshot import snapshot
from duclab.transfer.copies import COPIES, Names
from duclab.transfer.exporting import Export, export_campaign
from tests.folders import FOLDER, imported, scores_in

pytestmark = pytest.mark.django_db

NAMED = FOLDER | {
    "summarizers.csv": "summarizer,name\n2,Quillteam\n3,Baseline\nA,Quillwriter\n",
    "judgments.csv": "topic,summarizer,assessor,question,score\n"
    "D301,2,Quill Judge,content,4\nD301,2,assessor1,content,5\nD302,2,B,content,1\n",
    "scus.csv": "topic,scu,weight,label\nD301,1,2,red ferry\nD301,2,1,it sank\nD302,1,1,old mill\n",
    "presence.csv": "topic,summarizer,scu,present,annotator\nD301,2,1,1,Quillmarker\nD302,2,1,1,B\n",
}


def everything_in(files):
    """Paths and contents as one text, with workbooks unpacked."""
    parts = list(files)
    for path, content in files.items():
        if path.endswith(".xlsx"):
            workbook = zipfile.ZipFile(io.BytesIO(content))
            parts += [workbook.read(name).decode() for name in workbook.namelist()]
        else:
            parts.append(content if isinstance(content, str) else content.decode())
    return "\n".join(parts)


def test_without_names_only_a_built_in_run_has_one_and_the_scores_stay(tmp_path):
    campaign = imported("trial", tmp_path / "source", NAMED)
    campaign.summarizers.filter(code="3").update(system="lead")
    export = export_campaign(campaign)
    named, files = export.files(), export.files(names=Names.NONE)
    assert all(name in everything_in(named) for name in ("Quillteam", "Quillwriter", "Quill Judge", "Quillmarker"))
    assert "quill" not in everything_in(files).lower()
    assert set(re.findall(r"quill.{4}", everything_in(export.files(names=Names.OF_RUNS)).lower())) == {"quillteam"}
    assert files["summarizers.csv"] == "summarizer,name\n3,Baseline\n"
    assert export_campaign(imported("copy", tmp_path / "copy", files)).files()["scores.csv"] == named["scores.csv"]


def test_without_documents_the_copy_still_imports(tmp_path):
    export = export_campaign(imported("trial", tmp_path / "source", FOLDER))
    files = export.files(documents=False)
    assert "engine failed" in everything_in(export.files())
    assert "engine failed" not in everything_in(files)
    assert "docs/D301" not in everything_in(files)
    assert export_campaign(imported("copy", tmp_path / "copy", files)).files(documents=False) == files


def test_the_frozen_form_gives_the_same_files(tmp_path, django_assert_num_queries):
    export = export_campaign(imported("trial", tmp_path, NAMED))
    with django_assert_num_queries(0):
        thawed = Export.from_bytes(export.to_bytes())
    for copy in COPIES:
        files = thawed.files(**copy._asdict())
        assert list(files.items()) == list(export.files(**copy._asdict()).items())
        assert next(iter(files)) == "manifest.json"


@pytest.mark.django_db(transaction=True)
def test_an_export_inside_a_snapshot_leaves_it_open(tmp_path):
    campaign = imported("trial", tmp_path, FOLDER)
    with snapshot():
        export_campaign(campaign)
        campaign.summarizers.count()
    # Had the inner one ended the transaction, SQLite would have refused to end it again.
    assert scores_in(export_campaign(campaign).files()["scores.csv"])


def test_an_unknown_practice_topic_is_refused(tmp_path):
    with pytest.raises(FormatError, match=r"campaign\.toml.*no topic D999"):
        imported("trial", tmp_path, FOLDER | {"campaign.toml": 'practice_topics = ["D999"]'})
