"""What a finding is made from: an edition, and what its reader chose."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from urllib.parse import urlencode

from annotation.campaigns.models import Campaign
from evaluation.findings.parts import Choice
from evaluation.results.editions import Edition
from evaluation.table import Column


@dataclass
class Inquiry:
    campaign: Campaign
    edition: Edition
    query: Mapping[str, str] = field(default_factory=dict)
    is_urgent: bool = False  # someone waits at a blank page, so slow work may be put off
    choices: list[Choice] = field(default_factory=list)
    columns: list[Column] = field(default_factory=list)  # of the scores that the finding shows

    def choose(self, name: str, label: str, options: dict[str, str], default: str = "") -> str:
        """Offers a menu and returns the value chosen: else the default, else the first."""
        chosen = next(value for value in (self.query.get(name), default, *options) if value in options)
        self.choices.append(Choice(name, label, options, chosen))
        return chosen

    def url(self, page: str, **query: str) -> str:
        return f"{self.edition.url}findings/{page}/?{urlencode(query)}"
