"""The parts that an English statement can do without. Each rule takes its words, less the full stop, and gives cuts."""

from collections.abc import Iterator
from itertools import pairwise

from summarizers.systems.simplification import lexicon
from summarizers.systems.simplification.syntax import (
    Words,
    can_end,
    has_verb,
    is_adverb,
    is_clause,
    is_participle,
    is_word,
    main_verb,
    may_be_finite,
    split_at_commas,
)

Cut = tuple[int, int]  # a half-open range of words
DASHES = ("--", "-", "—", "–")
LONGEST_ATTRIBUTION = 8
TAIL_OPENERS = lexicon.SUBORDINATORS | lexicon.RELATIVES | lexicon.words("with without despite like especially")
ADJUNCT_PREPOSITIONS = lexicon.words("in on at with for during despite near without after before across")


def places(words: Words, *wanted: str) -> list[int]:
    return [place for place, word in enumerate(words) if word in wanted]


def asides(words: Words) -> Iterator[Cut]:
    """What stands in brackets or between two dashes."""
    for opening, closing in ("()", "[]"):
        starts, ends = places(words, opening), places(words, closing)
        if len(starts) == len(ends) and (opening == "(" or all(words[start + 1].isdigit() for start in starts)):
            yield from ((start, end + 1) for start, end in zip(starts, ends, strict=True) if start < end)
    dashes = places(words, *DASHES)
    if len(dashes) == 2 and dashes[0] > 0 and has_verb(words[dashes[1] + 1 : dashes[1] + 2]):
        yield dashes[0], dashes[1] + 1


def openings(words: Words) -> Iterator[Cut]:
    """Conjunctions, adverbs and adverbial phrases before the subject."""
    start = 0
    while start < len(words) and (words[start] in lexicon.OPENERS or words[start] == "," or is_adverb(words[start])):
        if words[start] in lexicon.NEEDED_ADVERBS:
            return
        start += 1
    if (
        start
        and is_clause(words[start:])
        and (words[start - 1] == "," or starts_plainly(words[start - 1], words[start]))
    ):
        yield 0, start
    commas = places(words[start:], ",")
    if not commas:
        return
    first, end = words[start], start + commas[0] + 1
    can_go = starts_adverbial(first) and first != "according" and "if" not in words[:end]
    if can_go and is_clause(split_at_commas(words[end:])[0]):
        yield 0, end


def starts_adverbial(word: str) -> bool:
    return word in lexicon.PREPOSITIONS or word in lexicon.SUBORDINATORS or is_participle(word)


def starts_plainly(opener: str, following: str) -> bool:
    """Not "So many came" or "Badly hurt men came"."""
    if following in lexicon.SUBJECT_PRONOUNS or following in lexicon.ARTICLES or following in lexicon.POSSESSIVES:
        return True
    return opener in ("and", "but", "then", "yet")


def insertions(words: Words) -> Iterator[Cut]:
    """Appositives, relative clauses and the like, between the commas that part a subject from its verb."""
    commas = places(words, ",")
    is_fronted = any(starts_adverbial(word) or word in lexicon.OPENERS or is_adverb(word) for word in words[:1])
    for index, start in enumerate(commas):
        subject = split_at_commas(words[:start])[-1]
        # In "Lind, 31, from Kent, came" the part before a later comma is no subject.
        if not subject or has_verb(subject) or (index and not is_fronted):
            return
        for end in commas[index + 1 : index + 3]:
            rest = words[end + 1 :]
            if rest and may_be_finite(rest[0]):
                is_aside = stands_aside(words[start + 1 : end]) and "as" not in rest[1:2]
                if is_aside and main_verb([*subject, *rest]) == len(subject):
                    yield start, end + 1
                return


def stands_aside(words: Words) -> bool:
    """Not the sentence's own subject or verb, nor more of the subject, as in "Lind, 31, and Holm, 33, were"."""
    goes_on_naming = any(part[:1] == ["and"] for part in split_at_commas(words))
    return not (has_verb(words[:1]) or is_clause(words) or goes_on_naming)


def interruptions(words: Words) -> Iterator[Cut]:
    """A relative or gerundive clause between commas, after which the sentence goes on with "and" or "but"."""
    for start, end in pairwise(places(words, ",")):
        inner, rest = words[start + 1 : end], words[end + 1 :]
        if inner and rest and rest[0] in ("and", "but") and can_end(words[:start]) and not is_in_list(words[:start]):
            is_gerundive = is_participle(inner[0]) and has_verb(rest[1:2])
            if is_gerundive or (is_clause(rest[1:]) and (is_participle(inner[0]) or inner[0] in lexicon.RELATIVES)):
                yield start, end


def attributions(words: Words) -> Iterator[Cut]:
    """ "Police said that ..." and "..., police said"."""
    verb = main_verb(words)
    if verb is not None and words[verb] in lexicon.ASSERTING_VERBS and lexicon.NEGATIONS.isdisjoint(words[:verb]):
        start = verb + 1 + ("that" in words[verb + 1 : verb + 2])
        # Without "that", what follows "saw" or "knew" may be no clause: "he saw the man killed".
        is_marked = start > verb + 1 or words[verb] in lexicon.REPORTING_VERBS
        if is_marked and is_clause(words[start:]) and words[start] not in lexicon.DAYS and not goes_on(words[start:]):
            yield 0, start
    for comma in places(words, ",")[-1:]:
        tail = words[comma + 1 :]
        if is_attribution(tail) and can_end(words[:comma]):
            yield comma, len(words)


def goes_on(words: Words) -> bool:
    """Whether "and" brings a further verb or "that", which may belong to the speaker."""
    return any(first in ("and", "but") and (then == "that" or may_be_finite(then)) for first, then in pairwise(words))


def is_attribution(words: Words) -> bool:
    if list(words[:2]) == ["according", "to"]:
        return True
    verb = main_verb(words) or 0
    return 1 < len(words) <= LONGEST_ATTRIBUTION and words[verb] in lexicon.REPORTING_VERBS


def tails(words: Words) -> Iterator[Cut]:
    """Relative, gerundive, subordinate and coordinate clauses after a complete statement."""
    for place in range(3, len(words) - 1):
        mark = words[place]
        if mark in (",", ";", *DASHES):
            is_tail = starts_loose_tail(words[:place], words[place + 1 :]) or (mark == ";" and "," not in words[:place])
        else:
            is_tail = words[place - 1] != "," and starts_tight_tail(words[:place], words[place:])
        if is_tail and can_end(words[:place]) and not is_in_list(words[:place]):
            yield place, len(words)


def starts_loose_tail(head: Words, tail: Words) -> bool:
    first = tail[0]
    if "," in head and is_complement(split_at_commas(tail)[0]):
        return False
    if first in lexicon.CONJUNCTIONS or first == "then":
        return "only" not in head and (is_clause(tail[1:]) or has_verb(tail[1:2]))
    if first in ("a", "an"):
        return "," not in tail and "and" not in tail and not is_clause(tail)
    # A verb or "as" after the next comma belongs to what stands before this one.
    resumes = any(has_verb(part[:1]) or is_complement(part) for part in split_at_commas(tail)[1:])
    return (first in TAIL_OPENERS or is_participle(first)) and not resumes and not head[-1].endswith("ing")


def is_complement(words: Words) -> bool:
    """As in "he referred to them, who ..., as pirates"."""
    return "as" in words[:1] and not is_clause(words[1:])


def starts_tight_tail(head: Words, tail: Words) -> bool:
    first = tail[0]
    if first in ("and", "but"):
        is_joined = is_clause(tail[1:]) and (first == "but" or tail[1] in lexicon.SUBJECT_PRONOUNS)
        is_joined = is_joined or (has_verb(tail[1:2]) and not may_be_finite(head[-1]))
    else:
        is_joined = first in lexicon.SUBORDINATORS and (is_clause(tail[1:]) or is_participle(tail[1]))
        is_joined = is_joined and lexicon.NEGATIONS.isdisjoint(head) and not any(w.endswith("n't") for w in head)
        is_joined = is_joined and not may_be_finite(head[-1])
    return is_joined and lexicon.CORRELATIVES.isdisjoint(head[1:])


def is_in_list(head: Words) -> bool:
    """Whether the words end on a member of a series whose "and" is yet to come."""
    parts = split_at_commas(head)
    last = parts[-1]
    if len(parts) == 1 or is_clause(last) or last[0] in TAIL_OPENERS or is_participle(last[0]) or "and" in last:
        return False
    return has_verb(parts[0]) or any(map(is_clause, parts[1:-1])) or not has_verb(last[:1])


def later_clauses(words: Words) -> Iterator[Cut]:
    """The first of two main clauses, so that the second stands alone."""
    for place in places(words, ",", ";", "and", "but"):
        start = place + 1 + (place + 1 < len(words) and words[place + 1] in ("and", "but", "so"))
        is_joint = words[place] in (";", "but") or start > place + 1
        is_joint = is_joint or (
            words[place] == "and"
            and not lexicon.SUBJECT_PRONOUNS.isdisjoint(words[start : start + 1])
            and can_end(words[:place])
        )
        stays_asserted = lexicon.EMBEDDERS.isdisjoint(words[:place]) and lexicon.CLAUSE_TAKERS.isdisjoint(words[:place])
        if is_joint and stays_asserted and is_clause(words[:place]) and is_clause(words[start:]):
            yield 0, start


def adjuncts(words: Words) -> Iterator[Cut]:
    """Days of the week, and a closing phrase of place, time or manner after a verb's object."""
    for place in range(2, len(words) - 1):
        if words[place] == "on" and words[place + 1] in lexicon.DAYS:
            after = words[place + 2 : place + 3]
            if not after or after[0] in lexicon.PREPOSITIONS or after[0] == "that":
                yield place, place + 2
        elif words[place] in ADJUNCT_PREPOSITIONS and words[place - 2] in lexicon.DETERMINERS - lexicon.POSSESSIVES:
            head, tail = words[:place], words[place:]
            is_free = lexicon.PLACING_VERBS.isdisjoint(head) and lexicon.CORRELATIVES.isdisjoint(head)
            is_free = is_free and lexicon.COPULAS.isdisjoint(head[-4:]) and not may_be_finite(head[-1])
            if is_free and all(map(is_word, tail)) and not has_verb(tail) and can_end(head) and not is_in_list(head):
                yield place, len(words)


def adverbs(words: Words) -> Iterator[Cut]:
    """Adverbs in -ly beside a verb."""
    for place in range(1, len(words)):
        if is_adverb(words[place]) and words[place] not in lexicon.NEEDED_ADVERBS:
            before, after = words[place - 1], words[place + 1] if place + 1 < len(words) else "."
            is_bound = before in lexicon.CORRELATIVES | lexicon.DETERMINERS | lexicon.CONJUNCTIONS | lexicon.NEGATIONS
            is_bound = is_bound or before in ("very", "quite", "rather", "almost", ",") or after in ("and", "enough")
            if not is_bound and (may_be_finite(after) or (may_be_finite(before) and after not in (".", ","))):
                yield place, place + 1


def adjectives(words: Words) -> Iterator[Cut]:
    """Those that only add colour, between "the" or a possessive and a noun."""
    for place in range(1, len(words) - 1):
        before, after = words[place - 1], words[place + 1]
        is_noun = after.isalpha() and after not in lexicon.NO_NOUNS and not may_be_finite(after)
        if words[place] in lexicon.ORNAMENTS and before in ("the", "his", "their", "its", "my", "our") and is_noun:
            yield place, place + 1


ENGLISH_RULES = (
    asides,
    openings,
    insertions,
    interruptions,
    adjectives,
    attributions,
    tails,
    later_clauses,
    adjuncts,
    adverbs,
)
