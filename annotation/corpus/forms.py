from typing import Any

from django import forms
from django.core.validators import ProhibitNullCharactersValidator

from annotation.campaigns.models import Campaign
from annotation.corpus.catalogue import catalogue_of
from annotation.corpus.query import QUOTED
from annotation.corpus.search import Results, search

MOST_SOURCES_LISTED = 200


class QueryField(forms.CharField):
    def __init__(self) -> None:
        super().__init__(label="Search", required=False, strip=False)
        self.validators.remove(ProhibitNullCharactersValidator())


class SearchForm(forms.Form):
    q = QueryField()
    source = forms.CharField(required=False, strip=False)
    date_from = forms.DateField(label="From", required=False)
    date_to = forms.DateField(label="To", required=False)
    offset = forms.IntegerField(required=False, min_value=0, max_value=10**9)

    def __init__(self, data: Any, *, campaign: Campaign) -> None:
        super().__init__(data or {})
        self.campaign = campaign
        self.catalogue = catalogue_of(campaign)

    @property
    def sources(self) -> list[str]:
        return [source for source in self.catalogue.sources if source][:MOST_SOURCES_LISTED]

    @property
    def has_dates(self) -> bool:
        return bool(self.catalogue.days.any())

    @property
    def advice(self) -> str:
        """What to try when nothing matches."""
        given = self.cleaned_data
        if given.get("date_from") and given.get("date_to") and given["date_from"] > given["date_to"]:
            return "The first date lies after the second."
        if any(given.get(name) for name in ("source", "date_from", "date_to")):
            return "Try another source or wider dates."
        if QUOTED.search(given["q"]):
            return "What stands in quotes must occur in that order: try without them."
        return "Check the spelling, or try other words."

    def results(self) -> Results:
        """A filter that cannot be read is left out; the form shows why."""
        self.is_valid()
        given = {name: value for name, value in self.cleaned_data.items() if value}
        return search(self.campaign, given.pop("q", ""), **given)
