"""Matching by the share of an SCU's stems that a sentence holds."""

import math
import re
from collections.abc import Sequence
from itertools import combinations

from annotation.text.matching.records import DraftScu, Duplicate, Matcher, Matches, Scu, Span, Unit
from annotation.text.stems import stemmer
from annotation.text.tokens import space_tokens

CLAUSE = re.compile(r"\w[^.!?;\n]*")


class LexicalMatcher(Matcher):
    name = "lexical"
    signature = "lexical-0"

    def __init__(self, language: str) -> None:
        self.language = language

    def stems(self, text: str) -> set[str]:
        return set(map(stemmer(self.language), space_tokens(text, self.language).split()))

    def match(self, passages: Sequence[str], scus: Sequence[Scu]) -> Matches:
        wordings = [[self.stems(text) for text in (scu.label, *scu.contributors, *scu.accepted)] for scu in scus]
        best = []
        for passage in passages:
            clauses = [(self.stems(each[0]), each.span()) for each in CLAUSE.finditer(passage)]
            best.append([best_clause(clauses, each) for each in wordings])
        chances = [[share and 1 / (1 + math.exp(4 - 6 * share)) for share, _ in row] for row in best]
        return Matches(chances, lambda passage, scu: best[passage][scu][1], self.threshold)

    def draft(self, references: Sequence[str]) -> list[DraftScu]:
        groups: list[DraftScu] = []
        for place, text in enumerate(references):
            for clause in CLAUSE.finditer(text):
                unit = Unit(place, *clause.span())
                for index, group in enumerate(groups):
                    if group.units[-1].reference != place and self.likeness(group.label, clause[0]) >= 0.5:
                        groups[index] = DraftScu(group.label, (*group.units, unit))
                        break
                else:
                    groups.append(DraftScu(clause[0], (unit,)))
        return sorted(groups, key=lambda group: -len(group.units))

    def duplicates(self, scus: Sequence[Scu]) -> list[Duplicate]:
        pairs = combinations(range(len(scus)), 2)
        found = [Duplicate(a, b, self.likeness(scus[a].label, scus[b].label)) for a, b in pairs]
        return sorted((each for each in found if each.similarity >= 0.8), key=lambda each: -each.similarity)

    def likeness(self, first: str, second: str) -> float:
        a, b = self.stems(first), self.stems(second)
        return 2 * len(a & b) / (len(a) + len(b) or 1)


def best_clause(clauses: list[tuple[set[str], Span]], wordings: list[set[str]]) -> tuple[float, Span]:
    shares = ((len(stems & each) / len(each), span) for stems, span in clauses for each in wordings if each)
    return max(shares, default=(0.0, (0, 0)))
