"""The matcher against manual pyramids that several people built on the same references."""

import re
from collections.abc import Iterable, Iterator
from itertools import combinations, product
from pathlib import Path
from statistics import correlation, mean

from annotation.formats.ducview import read_pyramid
from annotation.formats.records import ContributorRecord, PyramidRecord
from annotation.text.matching import Matcher, Scu
from benchmarks.timing import print_row

Word = tuple[int, int]  # a reference, and a place among its words
Groups = list[set[Word]]


def read_pyramids(folder: Path) -> dict[str, PyramidRecord]:
    return {path.stem: read_pyramid(path.name, path.read_text())[0] for path in sorted(folder.glob("*.pyr"))}


def text_of(pyramid: PyramidRecord, contributor: ContributorRecord) -> str:
    return " ".join(pyramid.references[contributor.reference].text[start:end] for start, end in contributor.parts)


def words_in(pyramid: PyramidRecord, reference: int, spans: Iterable[tuple[int, int]]) -> set[Word]:
    words = list(enumerate(re.finditer(r"\w+", pyramid.references[reference].text)))
    return {(reference, place) for start, end in spans for place, word in words if start <= word.start() < end}


def without(pyramid: PyramidRecord, reference: int, has_labels: bool) -> Iterator[tuple[Scu, list[ContributorRecord]]]:
    """Each SCU that other references have, as they word it, with its contributors from this one."""
    for scu in pyramid.scus:
        if others := [text_of(pyramid, each) for each in scu.contributors if each.reference != reference]:
            held_out = [each for each in scu.contributors if each.reference == reference]
            yield Scu(scu.label if has_labels else max(others, key=len), others), held_out


def held_out_figures(matcher: Matcher, pyramids: Iterable[PyramidRecord], has_labels: bool) -> dict[str, float]:
    ranks, spans, suggested, present = [], [], 0, 0
    for pyramid in pyramids:
        for reference, peer in enumerate(pyramid.references):
            scus, held_out = zip(*without(pyramid, reference, has_labels), strict=True)
            asked = [
                (scu, text_of(pyramid, each)) for scu, contributors in enumerate(held_out) for each in contributors
            ]
            rows = matcher.match([text for _, text in asked], scus).probabilities
            ranks += [sum(each >= row[scu] for each in row) for (scu, _), row in zip(asked, rows, strict=True)]
            suggestions = matcher.match([peer.text], scus).suggestions(0)
            suggested, present = suggested + len(suggestions), present + sum(map(bool, held_out))
            for scu, _, start, end in suggestions:
                if marked := words_in(pyramid, reference, [part for each in held_out[scu] for part in each.parts]):
                    spans.append(f1(words_in(pyramid, reference, [(start, end)]), marked))
    return {
        "Right SCU first": mean(rank == 1 for rank in ranks),
        "In the top three": mean(rank <= 3 for rank in ranks),
        "Precision": len(spans) / suggested,
        "Recall": len(spans) / present,
        "Span touches the mark": mean(each > 0 for each in spans),
        "Span F1": mean(spans),
    }


def f1(first: set, second: set) -> float:
    return 2 * len(first & second) / (len(first) + len(second))


def manual_groups(pyramid: PyramidRecord) -> Groups:
    return [
        {word for each in scu.contributors for word in words_in(pyramid, each.reference, each.parts)}
        for scu in pyramid.scus
    ]


def draft_groups(matcher: Matcher, pyramid: PyramidRecord) -> Groups:
    return [
        {word for unit in scu.units for word in words_in(pyramid, unit.reference, [(unit.start, unit.end)])}
        for scu in matcher.draft([reference.text for reference in pyramid.references])
    ]


def links(groups: Groups) -> set[tuple[Word, Word]]:
    return {(a, b) for group in groups for a, b in product(group, group) if a[0] < b[0]}


def word_weights(groups: Groups, words: list[Word]) -> list[int]:
    weights = [len({reference for reference, _ in group}) for group in groups]
    return [max((w for w, group in zip(weights, groups, strict=True) if word in group), default=0) for word in words]


def print_drafts(matcher: Matcher, pyramids: dict[str, PyramidRecord]) -> None:
    first = next(iter(pyramids.values()))
    words = [word for n, each in enumerate(first.references) for word in words_in(first, n, [(0, len(each.text))])]
    groups = {"draft": draft_groups(matcher, first)} | {name: manual_groups(each) for name, each in pyramids.items()}
    print_row("Pyramids", "SCUs", "F1 of linked words", "Pearson of word weights")
    for (name, one), (other_name, other) in combinations(groups.items(), 2):
        weights = correlation(word_weights(one, words), word_weights(other, words))
        linked = f1(links(one), links(other))
        print_row(f"{name}, {other_name}", f"{len(one)}, {len(other)}", f"{linked:.2f}", f"{weights:.2f}")


def print_duplicates(matcher: Matcher, pyramids: Iterable[PyramidRecord]) -> None:
    """Splits each SCU of several contributors in two, one at a time, as a builder does who overlooks it."""
    found, false_alarms = [], []
    for pyramid in pyramids:
        scus = [Scu(scu.label, [text_of(pyramid, each) for each in scu.contributors]) for scu in pyramid.scus]
        false_alarms.append(len(matcher.duplicates(scus)))
        for place, scu in enumerate(scus):
            if len(scu.contributors) > 1:
                *kept, last = scu.contributors
                split = [Scu(scu.label, kept), Scu(last, [last]), *scus[:place], *scus[place + 1 :]]
                found.append(any(each[:2] == (0, 1) for each in matcher.duplicates(split)))
    print(f"Duplicates: {mean(found):.0%} of {len(found)} found; pairs named in the unchanged pyramids: {false_alarms}")
