"""The campaign folder, as one moment of the campaign."""

from collections.abc import Mapping

from django.template.loader import render_to_string

from annotation.campaigns.models import Campaign
from annotation.formats.manifest import write_manifest
from annotation.formats.names import MANIFEST, code_order
from annotation.formats.nist_tables import write_nist_tables
from annotation.formats.records import JudgmentRecord
from annotation.formats.settings import write_settings
from annotation.formats.tables import write_judgments, write_presence, write_summarizers
from annotation.history.snapshot import snapshot
from annotation.jobs.progress import Progress, no_progress
from annotation.judging.exporting import judgment_records
from annotation.pyramids.exporting import frozen_work, pan_name, peer_order, pyramid_files
from annotation.summaries.exporting import summary_files
from annotation.summaries.models import Summary
from annotation.topics.exporting import topic_files
from annotation.version import __version__
from duclab.transfer.copies import Copy, Export, Files, Names
from duclab.transfer.naming import Naming, naming_for
from duclab.transfer.settings import settings_record
from evaluation.automatic.scoring import BASIC_ELEMENTS
from evaluation.exporting import Results
from evaluation.exporting.element_files import element_files
from evaluation.exporting.latex import results_latex
from evaluation.exporting.pyramid_tables import pyramid_tables
from evaluation.exporting.rouge_files import rouge_files
from evaluation.exporting.sacrerouge import sacrerouge_files
from evaluation.exporting.spreadsheets import results_workbook, scores_csv
from evaluation.rouge.nist import nist_options
from evaluation.rouge_scores import cut_texts

__all__ = ["Export", "Files", "export_campaign"]

DERIVED = (
    "README.txt",
    "scores.csv",
    "results.xlsx",
    "results.tex",
    "be/",
    "rouge/",
    "sacrerouge/",
    "tables/",
    "pyramids/nuggets.jsonl",
)


def export_campaign(campaign: Campaign, progress: Progress = no_progress) -> Export:
    with snapshot():
        return Export(Moment(campaign, progress).files)


class Moment:
    """Reads everything at once. The files that hold names are written for each copy when it is asked for."""

    def __init__(self, campaign: Campaign, progress: Progress) -> None:
        progress("Gathering texts and annotations")
        self.settings = settings_record(campaign)
        self.common: Files = {"campaign.toml": write_settings(self.settings)}
        self.common.update(topic_files(campaign))
        self.common.update(file for file in summary_files(campaign) if file[0] != "summarizers.csv")
        self.pyramids, self.peers = work = frozen_work(campaign)
        self.pyramid_files = pyramid_files(work)
        self.authors = list(campaign.summarizers.filter(pk__in=Summary.objects.of(campaign).values("summarizer")))
        self.selectors = dict(campaign.topics.official().values_list("identifier", "selector"))
        self.judgments = judgment_records(campaign)
        progress("Scoring")
        self.results = Results(campaign)
        self.common["scores.csv"] = scores_csv(self.results)
        texts = cut_texts(campaign, in_sentences=True)
        self.common |= within("rouge", dict(rouge_files(campaign, texts)))
        self.common |= within("sacrerouge", sacrerouge_files(self.results, texts))
        if BASIC_ELEMENTS.name in self.results.signatures:
            self.common |= within("be", element_files(campaign))
        self.written: list[tuple[Naming, Files]] = []

    def files(self, copy: Copy) -> Files:
        files = {path: text for path, text in self.common.items() if copy.documents or not path.startswith("docs/")}
        files |= self.named_files(copy.names)
        files["README.txt"] = self.readme(copy)
        sources = [path for path in files if not path.startswith(DERIVED)]
        return {MANIFEST: write_manifest(sources, DERIVED, self.results.signatures), **dict(sorted(files.items()))}

    def named_files(self, names: Names) -> Files:
        """Written once for copies that name everyone alike, as where assessors have only letters."""
        assessors = {each.assessor for each in self.judgments} | {peer.annotator for _, peer in self.peers}
        naming = naming_for(names, self.authors, assessors)
        if all(earlier != naming for earlier, _ in self.written):
            self.written.append((naming, self.write_named_files(naming)))
        return next(files for earlier, files in self.written if earlier == naming)

    def write_named_files(self, naming: Naming) -> Files:
        files = within("pyramids", self.renamed_pyramid_files(naming))
        if records := naming.records():
            files["summarizers.csv"] = write_summarizers(records)
        if judgments := sorted(map(naming.judgment, self.judgments), key=judgment_order):
            files["judgments.csv"] = write_judgments(judgments)
        official = [each for each in judgments if each.topic in self.selectors]
        files |= within("tables", write_nist_tables(official, self.selectors))
        peers = [naming.peer(peer) for _, peer in self.peers]
        files |= within("tables", pyramid_tables(self.results, self.pyramids.values(), peers))
        if self.results.summaries:
            files["results.xlsx"] = results_workbook(self.results, naming.summarizers, official)
            files["results.tex"] = results_latex(self.results, naming.summarizers)
        return files

    def renamed_pyramid_files(self, naming: Naming) -> dict[str, str]:
        """An annotator shows in the name of a .pan, and in a column of the checklists."""
        if not naming.aliases:
            return self.pyramid_files
        paths = {pan_name(pyramid, peer): pan_name(pyramid, naming.peer(peer)) for pyramid, peer in self.peers}
        files = {paths.get(path, path): content for path, content in self.pyramid_files.items()}
        if checklists := [naming.peer(peer) for _, peer in self.peers if peer.text is None]:
            files["presence.csv"] = write_presence(sorted(checklists, key=peer_order))
        return files

    def readme(self, copy: Copy) -> str:
        options = nist_options(self.settings.extra_rouge or ()) if "rouge" in self.results.signatures else []
        context = {
            "campaign": self.settings,
            "copy": copy,
            "has_names": copy.names != Names.NONE,
            "version": __version__,
            "signatures": self.results.signatures,
            "rouge_options": " ".join(options),
        }
        return render_to_string("duclab/export_readme.txt", context)


def within(folder: str, files: Mapping[str, str | bytes]) -> Files:
    return {f"{folder}/{path}": content for path, content in files.items()}


def judgment_order(record: JudgmentRecord) -> tuple[object, ...]:
    return record.topic, code_order(record.summarizer), record.assessor, record.question
