"""What the readers let through must also fit the database, the scoring and the export."""

import io

import pytest
from django.db import transaction

from annotation.errors import InputError
from annotation.formats.sources import SourceFile
from duclab.transfer.exporting import export_campaign
from duclab.transfer.importing import import_files
from tests.folders import FOLDER
from tests.fuzz.damage import damaged_copies
from tests.fuzz.targets import FILES

SOUND = {
    **{name: FOLDER[name] for name in ("topics.sgml", "docs/news.sgml", "summarizers.csv", "judgments.csv")},
    "campaign.toml": 'name = "a"\nlanguage = "en"\n' + FILES["campaign.toml"].replace('"a"', '"clarity"'),
    "trec": FILES["trec"],
    "qrels": "301 0 N-1 1\n",
    "run.jsonl": '{"run_id": "2", "topic": "D301", "summary": "One."}\n',
    "scus.csv": "topic,scu,weight,label\nD302,1,1,a\n",
    "presence.csv": "topic,summarizer,scu,present,annotator\nD302,2,1,1,A\n",
    "D301.M.250.I.1.pan": FILES["D301.M.250.I.1.pan"],
}


def import_and_export(campaign, changed):
    files = {name: text.encode() for name, text in SOUND.items()} | changed
    campaign.refresh_from_db()
    with transaction.atomic():
        import_files(campaign, [SourceFile(name, io.BytesIO(data)) for name, data in files.items()])
        campaign.refresh_from_db()
        exported = export_campaign(campaign).files()
        transaction.set_rollback(True)
    return exported


def test_the_sound_folder_is_imported(campaign):
    assert "d301i,1,pyramid-modified" in import_and_export(campaign, {})["scores.csv"]


@pytest.mark.parametrize("name", SOUND)
def test_a_folder_with_a_damaged_file_is_imported_or_refused(campaign, name):
    for data in damaged_copies(SOUND[name].encode(), 2):
        try:
            import_and_export(campaign, {name: data})
        except InputError:
            assert not campaign.topics.exists()
        except Exception as error:
            raise AssertionError(f"{name} broke on {data!r}") from error
