"""ROUGE-1.5.5's stemmer: WordNet's irregular forms, then a variant of Porter's algorithm.

A whole vocabulary is stemmed at once. Its words are joined by line feeds and reversed, so each rule is one
substitution that starts at a line feed and reads the suffix, then the stem, backwards.
"""

import re
from collections.abc import Callable, Sequence

from evaluation.rouge.wordlists import irregular_forms

LONGEST_UNSTEMMED = 3

# A y that acts as a consonant is written Y while the rules run.
CONSONANT_Y = re.compile(rb"y(?<=[aeiou\n]y)")
V, C = "[aeiouy]", "[^aeiouy\n]"
# Conditions on the reversed stem. Porter's m counts the changes from vowel to consonant.
HAS_VOWEL = f"(?={C}*+{V})"
M_ABOVE_0 = f"(?={V}*+{C}++{V})"
M_ABOVE_1 = f"(?={V}*+{C}++{V}++{C}++{V})"
SHORT = f"[^aeiouywxY\n]{V}{C}++\n"
ED_OR_ING = f"(?:de(?!e)|gni){HAS_VOWEL}"

# fmt: off
STEP_2 = {
    "ational": "ate", "ation": "ate", "ator": "ate", "tional": "tion", "enci": "ence", "anci": "ance", "izer": "ize",
    "ization": "ize", "bli": "ble", "biliti": "ble", "alli": "al", "alism": "al", "aliti": "al", "entli": "ent",
    "eli": "e", "ousli": "ous", "ousness": "ous", "iveness": "ive", "iviti": "ive", "fulness": "ful", "logi": "log",
}
STEP_3 = {"icate": "ic", "iciti": "ic", "ical": "ic", "alize": "al", "ative": "", "ful": "", "ness": ""}
STEP_4 = (
    "al", "ance", "ence", "er", "ic", "able", "ible", "ant", "ement", "ou", "ism", "ate", "iti", "ous", "ive", "ize",
)
# fmt: on

Rule = tuple[re.Pattern[bytes], bytes | Callable[[re.Match[bytes]], bytes]]


def rule(pattern: str, ending: str = "") -> Rule:
    return re.compile(f"\n(?:{pattern})".encode()), f"\n{ending}".encode()


def longest_of(suffixes: Sequence[str]) -> str:
    """Matches the longest of the suffixes, and tries no other if the condition after it fails."""
    return "(?>{})".format("|".join(suffix[::-1] for suffix in sorted(suffixes, key=len, reverse=True)))


def table_rule(table: dict[str, str]) -> Rule:
    endings = {f"{old}\n"[::-1].encode(): f"{new}\n"[::-1].encode() for old, new in table.items()}
    return rule(longest_of(list(table)) + M_ABOVE_0)[0], lambda found: endings[found[0]]


RULES = (
    rule("s(?:e(?=ss|i)|(?!s))"),  # 1a
    rule(f"{ED_OR_ING}(?=ta|lb|zi|{SHORT})", "e"),  # 1b, where an e comes back
    rule(f"d(?=ee{M_ABOVE_0})|{ED_OR_ING}(?:([^aeiouyYlsz])(?=\\1))?"),  # the rest of 1b
    rule(f"[yY]{HAS_VOWEL}", "i"),  # 1c
    table_rule(STEP_2),
    table_rule(STEP_3),
    rule(longest_of(STEP_4) + M_ABOVE_1),  # 4, in three passes where Porter has one
    rule(f"tnem{M_ABOVE_1}"),
    rule(f"(?:tne|noi(?=[st])){M_ABOVE_1}"),
    rule(f"e(?!{SHORT}){M_ABOVE_0}"),  # 5
    rule(f"l(?=l){M_ABOVE_1}"),
)


def stem_words(words: Sequence[bytes], longest_unstemmed: int = LONGEST_UNSTEMMED) -> list[bytes]:
    """The stem of each lower-case word."""
    text = CONSONANT_Y.sub(b"Y", b"\n".join([b"", *words, b""])).replace(b"yy", b"yY")[::-1]
    for pattern, ending in RULES:
        text = pattern.sub(ending, text)
    stems = text[::-1].lower().split(b"\n")[1:-1]
    irregular = irregular_forms().get
    return [
        irregular(word, stem) if len(word) > longest_unstemmed else word
        for word, stem in zip(words, stems, strict=True)
    ]
