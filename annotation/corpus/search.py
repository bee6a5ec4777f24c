import datetime
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from django.utils.safestring import SafeString

from annotation.campaigns.models import Campaign
from annotation.corpus.catalogue import Catalogue, catalogue_of
from annotation.corpus.highlights import Highlighter
from annotation.corpus.models import Document
from annotation.corpus.query import Query, parse_query
from annotation.corpus.ranking import Ranking, best_first, rank
from annotation.formats.limits import LONGEST_IDENTIFIER

PAGE_SIZE = 20


@dataclass(frozen=True)
class Hit:
    document: Document
    highlighter: Highlighter

    @cached_property
    def headline(self) -> SafeString:
        return self.highlighter.marked(self.document.headline)

    @cached_property
    def snippet(self) -> SafeString:
        return self.highlighter.snippet(self.document.text)

    @cached_property
    def paragraphs(self) -> list[SafeString]:
        return [self.highlighter.marked(paragraph) for paragraph in self.document.paragraphs]


@dataclass(frozen=True)
class Results:
    """One page of hits, which iterating gives. `total` counts the matches on all pages."""

    hits: list[Hit] = field(default_factory=list)
    total: int = 0
    offset: int = 0
    limit: int = PAGE_SIZE
    highlighter: Highlighter = field(default_factory=Highlighter)
    unknown: list[str] = field(default_factory=list)  # the query's words that no document has

    def __iter__(self) -> Iterator[Hit]:
        return iter(self.hits)

    def __len__(self) -> int:
        return len(self.hits)

    @property
    def end(self) -> int:
        return self.offset + len(self.hits)

    @property
    def next_offset(self) -> int | None:
        return self.end if self.end < self.total else None

    @property
    def previous_offset(self) -> int | None:
        return max(0, min(self.offset, self.total) - self.limit) if self.offset else None


def search(
    campaign: Campaign,
    query: str,
    *,
    date_from: datetime.date | None = None,
    date_to: datetime.date | None = None,
    source: str = "",
    offset: int = 0,
    limit: int = PAGE_SIZE,
) -> Results:
    catalogue = catalogue_of(campaign)
    if not catalogue:
        return Results()
    parsed, ranking = ranked(campaign, catalogue, query)
    matches = catalogue.within(date_from, date_to, source)
    if query.strip():
        matches &= ranking.scores > 0
    ids = catalogue.ids[best_first(ranking.scores, matches, offset + limit)[offset:]].tolist()
    documents = Document.objects.in_bulk(ids)
    highlighter = Highlighter(catalogue.language, [*parsed.required, *parsed.optional], ranking.prefix)
    hits = [Hit(documents[pk], highlighter) for pk in ids]
    return Results(hits, int(matches.sum()), offset, limit, highlighter, ranking.unknown)


def ranked(campaign: Campaign, catalogue: Catalogue, query: str) -> tuple[Query, Ranking]:
    """A document's number puts it first. The parts of a number such as `FT911-3` are not looked for as words."""
    numbered = np.isin(catalogue.ids, ids_numbered(campaign, query))
    parsed = parse_query("" if numbered.any() and not query.strip().isalnum() else query, catalogue.language)
    ranking = rank(catalogue, parsed)
    if numbered.any():
        ranking.scores[numbered], ranking.unknown = np.inf, []
    return parsed, ranking


def marked_document(campaign: Campaign, document: Document, query: str) -> Hit:
    """For the reading pane: `headline` and `paragraphs` have the query's words marked."""
    catalogue = catalogue_of(campaign)
    parsed = parse_query(query, catalogue.language)
    last = {phrase: words for phrase, words in parsed.optional.items() if parsed.unfinished in words}
    prefix = rank(catalogue, Query({}, last, parsed.unfinished)).prefix
    return Hit(document, Highlighter(catalogue.language, [*parsed.required, *parsed.optional], prefix))


def ids_numbered(campaign: Campaign, query: str) -> list[int]:
    number = query.strip().strip('"')
    if len(number) > LONGEST_IDENTIFIER or not number.isprintable():
        return []
    spellings = {number, number.upper(), number.lower()}
    return list(Document.objects.filter(campaign=campaign, number__in=spellings).values_list("pk", flat=True))
