"""Tokens in any script: runs of letters, marks and digits, in one normal form and one case."""

import unicodedata

# Scripts that put no space between words, by how Unicode's character names begin. Each character is a token.
UNSPACED_SCRIPTS = ("CJK", "IDEOGRAPHIC", "HIRAGANA", "KATAKANA", "THAI", "LAO", "KHMER", "MYANMAR")
UNSPACED_LANGUAGES = frozenset({"zh", "ja", "th", "lo", "km", "my"})
DOTLESS_I_LANGUAGES = frozenset({"tr", "az"})
LETTER_APOSTROPHE = "\u02bc"  # typed for the same sign as ', as in Ukrainian
ZERO_WIDTH_SPACE = "\u200b"


class Spacing(dict[int, str]):
    """A table for `str.translate` that fills itself as characters are met."""

    def __missing__(self, code_point: int) -> str:
        self[code_point] = spaced = space_character(chr(code_point))
        return spaced


def space_character(character: str) -> str:
    category, name = unicodedata.category(character), unicodedata.name(character, "")
    if (category == "Cf" and character != ZERO_WIDTH_SPACE) or name.startswith("VARIATION SELECTOR"):
        return ""  # soft hyphens, joiners and the like are invisible, so they must not tell words apart
    if category[0] not in "LMN" or character == LETTER_APOSTROPHE:
        return "\n" if character == "\n" else " "
    return f" {character} " if name.startswith(UNSPACED_SCRIPTS) and category != "Nd" else character


SPACING = Spacing()


def space_tokens(text: str, language: str) -> str:
    """The text's tokens, with nothing but spaces and its line feeds between them."""
    text = unicodedata.normalize("NFKC", text)
    if language in DOTLESS_I_LANGUAGES:
        text = text.replace("I", "ı")
    if language == "ro":
        # Both spellings are in use, and the stemmer knows the one with a cedilla.
        text = text.translate(str.maketrans("șȘțȚ", "şŞţŢ"))
    return unicodedata.normalize("NFKC", text.replace("İ", "i").casefold()).translate(SPACING)
