import re
from collections import defaultdict
from statistics import fmean

import pytest

from annotation.campaigns.models import Campaign
from annotation.errors import InputError
from annotation.jobs.progress import no_progress
from duclab.demo.staging import SHIPPED_CAMPAIGN, SLUG, stage_demo
from duclab.transfer.exporting import export_campaign
from duclab.transfer.folder import write_folder
from evaluation.rouge.nist import nist_options
from tests.folders import FOLDER, imported, scores_in, write_files

pytestmark = pytest.mark.django_db

EVAL_LINE = re.compile(r"(\S+) ROUGE-(\S+) Eval ([^.]+)\.\S+ R:(\S+) P:(\S+) F:(\S+)")


def files_of(campaign):
    return export_campaign(campaign).files()


def exported(campaign, folder):
    write_folder(folder, files := files_of(campaign))
    return files


def test_scores_are_those_worked_out_by_hand(tmp_path):
    scores = scores_in(files_of(imported("trial", tmp_path, FOLDER))["scores.csv"])
    bigram_recall = {key[:2]: value for key, value in scores.items() if key[2] == "rouge-2-r"}
    assert bigram_recall == pytest.approx(
        {
            ("d301i", "2"): (0.66667 + 0.33333) / 2,  # 2 of A's 3 bigrams, and 1 of B's
            ("d301i", "3"): (0 + 0.66667) / 2,
            ("d301i", "A"): 0.33333,
            ("d301i", "B"): 0.33333,
            ("d302i", "2"): 0.5,  # one reference: no jackknife, and no score for its writer
            ("d302i", "3"): 0,
        },
        abs=1e-9,
    )
    assert {key: value for key, value in scores.items() if "rouge" not in key[2]} == {("d301i", "2", "content"): 4.5}


def test_references_and_peers_are_cut_to_the_limit_but_exported_whole(tmp_path):
    files = files_of(imported("trial", tmp_path, FOLDER | {"campaign.toml": "word_limit = 2"}))
    assert scores_in(files["scores.csv"])["d301i", "2", "rouge-2-r"] == 1
    assert (files["models/D301.M.2.I.A"], files["rouge/models/D301.M.2.I.A"]) == ("red ferry sank fast", b"red ferry\n")


def assert_survives_import(source, tmp_path):
    first = exported(imported("first", source), tmp_path / "export")
    assert files_of(imported("second", tmp_path / "export")) == first


def test_the_import_of_an_export_exports_the_same(tmp_path):
    assert_survives_import(write_files(tmp_path / "source", FOLDER), tmp_path)


def test_the_demo_survives_export_and_import(tmp_path):
    stage_demo(None, no_progress)
    first = exported(Campaign.objects.get(slug=SLUG), tmp_path)
    assert files_of(imported("second", tmp_path)) == first


@pytest.mark.parametrize("name", ["nist-style", "ducview", "cstnews", "squality-judged", "realsumm"])
def test_public_data_survives_export_and_import(shared_data, tmp_path, name):
    assert_survives_import(shared_data / name, tmp_path)


def assert_perl_agrees(campaign, folder, perl_rouge):
    """The script prints our output file, and the means of its evaluations are our scores."""
    files = exported(campaign, folder)
    printed = perl_rouge([*nist_options(campaign.extra_rouge), "rougejk.in"], folder / "rouge")
    assert printed == files["rouge/rougejk.m.out"]

    identifiers = dict(campaign.topics.values_list("key", "identifier"))
    evaluations = defaultdict(list)
    for peer, measure, topic, *values in EVAL_LINE.findall(printed.decode()):
        for part, value in zip("rpf", values, strict=True):
            name = f"rouge-{measure.lower().removesuffix('-1.2')}-{part}"
            evaluations[identifiers[topic], peer, name].append(float(value))
    ours = {key: value for key, value in scores_in(files["scores.csv"]).items() if key[2].startswith("rouge")}
    assert ours == pytest.approx({key: fmean(values) for key, values in evaluations.items()}, abs=1e-8)


@pytest.mark.sqlite_only
def test_perl_agrees_on_the_demo_with_every_extra_measure(tmp_path, perl_rouge):
    campaign = imported("trial", SHIPPED_CAMPAIGN)
    campaign.extra_rouge = ["rouge-3", "rouge-4", "rouge-l", "rouge-w"]
    assert_perl_agrees(campaign, tmp_path, perl_rouge)


@pytest.mark.sqlite_only
def test_perl_agrees_on_a_campaign_in_another_alphabet(tmp_path, perl_rouge):
    russian = {
        "campaign.toml": 'language = "ru"',
        "models/D1.M.250.A.A": "Новые корабли вышли в море.",
        "peers/D1.M.250.A.1": "Новый корабль вышел в море.",
    }
    campaign = imported("trial", tmp_path / "source", russian)
    assert_perl_agrees(campaign, tmp_path / "export", perl_rouge)
    assert scores_in(files_of(campaign)["scores.csv"])["D1", "1", "rouge-1-r"] == 0.8


@pytest.mark.parametrize("name", ["squality-judged", "realsumm"])
@pytest.mark.sqlite_only
def test_perl_agrees_on_public_data(shared_data, tmp_path, perl_rouge, name):
    assert_perl_agrees(imported("trial", shared_data / name), tmp_path, perl_rouge)


def test_a_new_export_replaces_an_old_one_and_leaves_other_files(tmp_path):
    campaign, target = imported("trial", tmp_path / "source", FOLDER), tmp_path / "export"
    exported(campaign, target)
    (target / "analysis.R").write_text("plot(scores)")
    campaign.summarizers.get(code="3").delete()
    files = exported(campaign, target)
    assert {path.relative_to(target).as_posix() for path in target.rglob("*") if path.is_file()} == {
        *files,
        "analysis.R",
    }


def test_an_export_never_overwrites_files_that_are_not_its_own(tmp_path):
    campaign = imported("trial", tmp_path, FOLDER)
    with pytest.raises(InputError, match="not from an earlier export"):
        exported(campaign, tmp_path)
    assert (tmp_path / "topics.sgml").read_text() == FOLDER["topics.sgml"]
