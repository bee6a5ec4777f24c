"""Finds texts that say the same: the clauses of a draft SCU, and duplicate SCUs."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from annotation.text.matching.clauses import clauses
from annotation.text.matching.overlap import Wordings
from annotation.text.matching.reading import sentences_of, terms_of
from annotation.text.matching.records import DraftScu, Duplicate, Scu, Unit
from annotation.text.matching.vocabulary import Floats, Vocabulary, incidence, unit_rows
from annotation.text.matching.weights import TermWeights
from annotation.text.words import normalize_whitespace

SAME_SCU = 0.3  # the least mean cosine between the clauses of two groups that are joined
TELLING_LENGTH = 4  # of a stem
DUPLICATE = 0.6


def draft(references: Sequence[str], language: str, weights: TermWeights) -> list[DraftScu]:
    units = [
        Unit(place, *span)
        for place, text in enumerate(references)
        for sentence in sentences_of(text, language)
        if sentence.terms
        for span in clauses(text, sentence.start, sentence.end, language)
    ]
    if not units:
        return []
    texts = [normalize_whitespace(references[unit.reference][unit.start : unit.end]) for unit in units]
    cosines = clause_cosines([terms_of(text, language) for text in texts], weights)
    drafts = []
    for group in grouped(cosines, [unit.reference for unit in units]):
        central = group[cosines[np.ix_(group, group)].sum(axis=1).round(9).argmax()]
        drafts.append(DraftScu(texts[central], tuple(units[each] for each in group)))
    return sorted(drafts, key=lambda each: -len(each.units))


def clause_cosines(terms: list[tuple[str, ...]], weights: TermWeights) -> Floats:
    vocabulary = Vocabulary(terms)
    # Rarity counts gently here: the clauses of one SCU share their terms, and must not lose by it.
    rarity = np.log1p(len(terms) / vocabulary.sharing)
    importance = np.sqrt(vocabulary.importance(weights._replace(sharing=0))) * rarity
    rows = unit_rows(incidence(terms, vocabulary.terms) * importance)
    telling = incidence(terms, vocabulary.terms) * (vocabulary.lengths >= TELLING_LENGTH)
    shared = (telling @ telling.T).toarray()
    # One word in common is chance, unless the clauses have no other. A wrong group costs more than a missed one.
    needed = np.minimum(2, np.maximum.outer(shared.diagonal(), shared.diagonal()))
    return np.asarray((rows @ rows.T).toarray() * (shared >= needed))


def grouped(cosines: Floats, references: list[int]) -> list[list[int]]:
    """Average linkage, in which a group never takes two clauses of one reference."""
    groups = {place: [place] for place in range(len(references))}
    links = np.where(np.equal.outer(references, references), -np.inf, cosines)
    best = links.max(axis=1)
    while best.max() >= SAME_SCU:
        row = int(best.argmax())
        column = int(links[row].argmax())
        if links[row, column] < best[row]:  # joining only lowers a row's best link, so stale ones are mended late
            best[row] = links[row, column]
            continue
        first, second = sorted((row, column))
        sizes = len(groups[first]), len(groups[second])
        links[first] = links[:, first] = (sizes[0] * links[first] + sizes[1] * links[second]) / sum(sizes)
        links[second] = links[:, second] = -np.inf
        best[first] = links[first].max()
        groups[first] = sorted(chain(groups[first], groups.pop(second)))
    return list(groups.values())


def duplicates(scus: Sequence[Scu], language: str, weights: TermWeights) -> list[Duplicate]:
    if len(scus) < 2:
        return []
    wordings = Wordings([Scu(scu.label, scu.contributors) for scu in scus], language)
    rows = unit_rows(wordings.terms * np.sqrt(wordings.vocabulary.importance(weights)))
    starts = wordings.starts[:-1]
    products = np.add.reduceat(np.add.reduceat((rows @ rows.T).toarray(), starts), starts, axis=1)
    lengths = np.sqrt(products.diagonal()) + 1e-12
    cosines = np.triu(products / np.outer(lengths, lengths), 1)
    found = [Duplicate(int(a), int(b), round(float(cosines[a, b]), 3)) for a, b in np.argwhere(cosines >= DUPLICATE)]
    return sorted(found, key=lambda each: -each.similarity)
