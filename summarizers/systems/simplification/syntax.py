"""As much of a sentence's shape as word lists can tell."""

from collections.abc import Sequence
from functools import lru_cache

from summarizers.systems.simplification import lexicon

Words = Sequence[str]  # words and punctuation marks, in lower case
LONGEST_SUBJECT = 9
CONTRACTIONS = ("'s", "'re", "'ve", "'ll", "'d", "'m")
NO_VERB_AFTER = lexicon.DETERMINERS - {"this", "both"} | lexicon.PREPOSITIONS
NO_SUBJECT_START = (lexicon.FUNCTION_WORDS | lexicon.OPENERS | {"not", "me", "him", "them", "us"}) - lexicon.DETERMINERS
DANGLING = (
    lexicon.FUNCTION_WORDS
    | lexicon.CLAUSE_TAKERS
    | lexicon.words("""
    i he she we they not just even only then long soon shortly right ever well much such almost especially partly
    days weeks months years hours minutes moments seconds day moment time""")
)


def is_word(word: str) -> bool:
    return word[-1].isalnum() or word[0].isalnum()


@lru_cache(1 << 14)
def may_be_finite(word: str) -> bool:
    if word in lexicon.AUXILIARIES or word in lexicon.PAST_TENSES or word in lexicon.PRESENT_TENSES:
        return True
    if word.endswith(CONTRACTIONS):
        return word.partition("'")[0] in lexicon.SUBJECT_PRONOUNS
    is_regular = word.endswith("ed") and word.isalpha() and len(word) > 3 and not word.endswith("eed")
    return is_regular and word not in lexicon.NOT_PAST_TENSES


def is_participle(word: str) -> bool:
    is_gerund = word.endswith("ing") and word.isalpha() and len(word) > 4 and word not in lexicon.NOT_PARTICIPLES
    return is_gerund or word in lexicon.PARTICIPLES


def is_adverb(word: str) -> bool:
    return word.endswith(lexicon.ADVERB_ENDINGS) and word.isalpha() and word not in lexicon.NOT_ADVERBS


def has_verb(words: Words) -> bool:
    return any(map(may_be_finite, words))


def main_verb(words: Words) -> int | None:
    """Where the verb stands, if the words open with a subject and its finite verb."""
    if len(words) < 2 or not is_word(words[0]) or words[0] in NO_SUBJECT_START or is_participle(words[0]):
        return None
    if is_adverb(words[0]):
        return None
    if may_be_finite(words[0]):
        return 0 if "'" in words[0][1:] and words[0] not in lexicon.AUXILIARIES else None
    if words[0] in lexicon.SUBJECT_PRONOUNS - {"there"} and is_word(words[1]) and words[1] not in lexicon.CONJUNCTIONS:
        return 1
    for place, word in enumerate(words[1 : LONGEST_SUBJECT + 1], 1):
        if word in lexicon.EMBEDDERS or word in lexicon.SUBJECT_PRONOUNS or not is_word(word):
            return None
        if may_be_finite(word) and word != "'s" and words[place - 1] not in NO_VERB_AFTER:
            is_passive = word not in lexicon.AUXILIARIES and "by" in words[place + 1 : place + 2]
            return None if is_passive else place
    return None


def is_clause(words: Words) -> bool:
    return main_verb(words) is not None


def can_end(words: Words) -> bool:
    """Whether a sentence may stop after these words: they hold a clause and leave nothing open."""
    if not words or words[-1] in DANGLING or not is_word(words[-1]):
        return False
    parts = split_at_commas(words)
    if len(parts[-1]) == 1 and is_participle(words[-1]):
        return False
    starts = [part[1:] if part and part[0] in lexicon.OPENERS else part for part in parts]
    has_clause = any(map(is_clause, starts)) or (len(parts) > 2 and has_verb(parts[-1][:1]))
    return has_clause and not leaves_clause_open(words)


def leaves_clause_open(words: Words) -> bool:
    """As in "he said that when it rains" or "it was a man who"."""
    for place in range(len(words) - 1, 0, -1):
        if words[place] in ("if", "what", "whatever", "whether") or (
            words[place] in lexicon.EMBEDDERS - {"that"}
            and words[place - 1] in lexicon.CLAUSE_TAKERS | lexicon.CONJUNCTIONS | {"that"}
        ):
            return True
    last = max((place for place, word in enumerate(words) if word in lexicon.RELATIVES or word == "that"), default=0)
    return last > 0 and not has_verb(words[last:])


def split_at_commas(words: Words) -> list[list[str]]:
    parts: list[list[str]] = [[]]
    for word in words:
        if word == ",":
            parts.append([])
        else:
            parts[-1].append(word)
    return parts
