"""The campaign folder, as one moment of the campaign."""

from django.template.loader import render_to_string

from annotation.campaigns.models import Campaign
from annotation.formats.manifest import write_manifest
from annotation.formats.nist_tables import write_nist_tables
from annotation.formats.settings import write_settings
from annotation.formats.tables import write_judgments
from annotation.history.snapshot import snapshot
from annotation.jobs.progress import Progress, no_progress
from annotation.judging.exporting import judgment_records
from annotation.pyramids.exporting import pyramid_files
from annotation.summaries.exporting import summary_files
from annotation.topics.exporting import topic_files
from annotation.version import __version__
from duclab.transfer.settings import settings_record
from evaluation.exporting import current_scores, rouge_files, scores_csv
from evaluation.rouge.nist import nist_options

Files = dict[str, str | bytes]

DERIVED = ("README.txt", "scores.csv", "rouge/", "tables/", "pyramids/nuggets.jsonl")


def campaign_files(campaign: Campaign, progress: Progress = no_progress) -> Files:
    """Contents by path, the manifest first so that a reader of an archive meets it first."""
    with snapshot():
        progress("Gathering texts and annotations")
        files = work_files(campaign)
        progress("Scoring")
        scores, signatures = current_scores(campaign)
        files["scores.csv"] = scores_csv(campaign, scores)
        files |= {f"rouge/{path}": content for path, content in rouge_files(campaign)}
    options = " ".join(nist_options(campaign.extra_rouge)) if "rouge" in signatures else ""
    context = {"campaign": campaign, "version": __version__, "signatures": signatures, "rouge_options": options}
    files["README.txt"] = render_to_string("duclab/export_readme.txt", context)
    sources = [path for path in files if not path.startswith(DERIVED)]
    return {"manifest.json": write_manifest(sources, DERIVED, signatures), **files}


def work_files(campaign: Campaign) -> Files:
    files: Files = {"campaign.toml": write_settings(settings_record(campaign))}
    files.update(topic_files(campaign))
    files.update(summary_files(campaign))
    if judgments := judgment_records(campaign):
        files["judgments.csv"] = write_judgments(judgments)
        tables = write_nist_tables(judgments, dict(campaign.topics.values_list("identifier", "selector")))
        files |= {f"tables/{name}": content for name, content in tables.items()}
    return files | {f"pyramids/{path}": content for path, content in pyramid_files(campaign).items()}
