"""Where a passage expresses an SCU."""

from itertools import combinations_with_replacement

from annotation.text.matching.clauses import clauses
from annotation.text.matching.overlap import Overlap
from annotation.text.matching.reading import terms_of
from annotation.text.matching.records import Span

WORD_COST = 0.015  # of a wording; a clause must hold more of it than this for each of its own terms


def best_span(overlap: Overlap, passage: int, scu: int) -> Span:
    """The run of clauses in the likeliest sentence that holds most of the wording in the fewest words."""
    text, language = overlap.holdings.texts[passage], overlap.wordings.language
    sentence, wording = overlap.best(passage, scu)
    start, end, _ = overlap.holdings.sentences[sentence]
    spans = clauses(text, start, end, language)
    if len(spans) == 1:
        return spans[0]
    terms = [terms_of(text[start:end], language) for start, end in spans]
    columns, shares = overlap.shares_of(wording)
    held = overlap.wordings.vocabulary.found_in(terms)[:, columns]

    def worth(run: tuple[int, ...]) -> float:
        chosen = slice(run[0], run[1] + 1)
        return float(held[chosen].max(axis=0) @ shares) - WORD_COST * sum(map(len, terms[chosen]))

    first, last = max(combinations_with_replacement(range(len(spans)), 2), key=worth)
    return spans[first][0], spans[last][1]
