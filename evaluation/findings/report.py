"""All findings as one HTML file that needs nothing else."""

from base64 import b64encode
from pathlib import Path
from typing import Any

from django.contrib.staticfiles import finders
from django.template.loader import render_to_string
from django.utils.module_loading import import_string

from annotation.campaigns.models import Campaign
from annotation.jobs.progress import Progress, no_progress
from annotation.version import __version__
from evaluation.findings.drawing import picture
from evaluation.findings.inquiry import Inquiry
from evaluation.findings.keeping import built
from evaluation.findings.pages import Page, pages_of
from evaluation.findings.parts import Plot
from evaluation.findings.showing import shown_parts
from evaluation.results.editions import Edition

STYLESHEETS = ("core/tokens", "core/elements", "core/layout", "core/components", "evaluation/findings")


def sections_of(campaign: Campaign, edition: Edition, number: int | None) -> list[tuple[Page, Inquiry]]:
    return [
        (page, Inquiry(campaign, edition, query))
        for page in pages_of(number)
        if page.tab
        for query in (import_string(page.sections)(Inquiry(campaign, edition)) if page.sections else [{}])
    ]


def report_of(campaign: Campaign, edition: Edition, number: int | None = None, progress: Progress = no_progress) -> str:
    """Of the release with that number, or of the work as it stands. Call it within a snapshot."""
    asked = sections_of(campaign, edition, number)
    sections: list[dict[str, Any]] = []
    for page, inquiry in asked:
        progress(page.title, len(sections), len(asked))
        finding = built(page, inquiry)
        sections.append({"page": page, "finding": finding, "parts": shown_parts(finding, embedded, with_links=False)})
    context = {
        "campaign": campaign,
        "edition": edition,
        "number": number,
        "sections": sections,
        "style": "\n".join(Path(str(finders.find(f"{name}.css"))).read_text("utf-8") for name in STYLESHEETS),
        "version": __version__,
        "is_report": True,
    }
    return render_to_string("evaluation/findings/report.html", context)


def embedded(plot: Plot) -> str:
    return f"data:image/svg+xml;base64,{b64encode(picture(plot, 'svg')).decode()}"
