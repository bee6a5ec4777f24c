"""Single values, checked so that the database can hold them."""

import math
import re
import unicodedata

from annotation.formats import limits
from annotation.formats.errors import FormatError, Origin

CODE = re.compile(r"[A-Za-z0-9][\w-]*", re.ASCII)
SLUG = re.compile(r"[a-z0-9][a-z0-9_-]*")
UNSTORABLE = re.compile("[\0\ud800-\udfff]")
NUMBER = re.compile(r"[+-]?(?:[0-9]++(?:[.,][0-9]*+)?|[.,][0-9]++)(?:[eE][+-]?[0-9]{1,3})?")
GARBLED = re.compile(r"[À-ÿ]{4,20}[ ,.]{1,2}[À-ÿ]{4,20}[ ,.]{1,2}[À-ÿ]{4}")  # words of nothing but accented letters
THOUSANDS_OR_DECIMALS = re.compile(r"[+-]?[1-9][0-9]{0,2},[0-9]{3}")


def shown(value: object) -> str:
    """A value as a one-line message quotes it."""
    text = str(value)
    return repr(text if len(text) <= 60 else text[:57] + "...")


def storable(text: str, origin: Origin) -> str:
    if ("\0" in text or not text.isascii()) and (found := UNSTORABLE.search(text)):
        raise FormatError(origin, f"the text holds U+{ord(found[0]):04X}, which is not a character; remove it")
    return text


def filled(text: str, what: str, longest: int, origin: Origin) -> str:
    if not text:
        raise FormatError(origin, f"the {what} is missing")
    if len(text) > longest:
        raise FormatError(origin, f"the {what} {shown(text)} is longer than {longest:,} characters")
    return text


def topic(text: str, origin: Origin) -> str:
    return filled(text, "topic", limits.LONGEST_IDENTIFIER, origin)


def document_number(text: str, origin: Origin) -> str:
    return filled(text, "document number", limits.LONGEST_IDENTIFIER, origin)


def assessor(text: str, origin: Origin) -> str:
    return filled(text, "assessor", limits.LONGEST_ASSESSOR, origin)


def is_code(text: str) -> bool:
    return len(text) <= limits.LONGEST_CODE and CODE.fullmatch(text) is not None


def as_code(name: str) -> str:
    return re.sub(r"[^A-Za-z0-9_-]+", "-", name).strip("-_")[: limits.LONGEST_CODE]


def run_code(name: str) -> str:
    """The code nearest to a run's own name. Empty where so much would be lost that runs could be confused."""
    name = unicodedata.normalize("NFKC", name.strip()[: limits.LONGEST_CODE + 1])
    if len(name) > limits.LONGEST_CODE or not name.isascii():
        return ""
    return name if is_code(name) else as_code(name)


def summarizer(text: str, origin: Origin) -> str:
    # A spreadsheet or a data frame may have taken the code for a number, and an empty cell for NaN.
    code = filled("" if text == "NaN" else text, "summarizer", limits.LONGEST_CODE, origin)
    if number := re.fullmatch(r"([0-9]+)[.,]0+", code):
        return number[1]
    if re.fullmatch(r"[0-9](\.[0-9]+)?[eE]\+0[0-2]", code) and float(code).is_integer():
        return str(int(float(code)))
    if not is_code(code):
        raise FormatError(origin, f"the summarizer {shown(code)} may hold only letters, digits, '-' and '_'")
    return code


def question_key(text: str, origin: Origin) -> str:
    key = filled(text, "question", limits.LONGEST_CODE, origin).lower()
    if not SLUG.fullmatch(key):
        raise FormatError(origin, f"the question key {shown(text)} may hold only letters, digits, '-' and '_'")
    return key


def summary(text: str, origin: Origin) -> str:
    if len(text) > limits.LONGEST_SUMMARY:
        raise FormatError(origin, f"the summary is longer than {limits.LONGEST_SUMMARY:,} characters")
    if GARBLED.search(text):
        raise FormatError(origin, "the text is garbled, as another alphabet is when read as Western; save it as UTF-8")
    return text


def number(text: str, what: str, origin: Origin) -> float:
    """A number with a decimal point or a decimal comma."""
    if not text:
        raise FormatError(origin, f"the {what} is missing")
    if THOUSANDS_OR_DECIMALS.fullmatch(text):
        raise FormatError(origin, f"the comma in the {what} {shown(text)} is ambiguous; use a point for decimals")
    if not NUMBER.fullmatch(text) or not math.isfinite(value := float(text.replace(",", "."))):
        raise FormatError(origin, f"the {what} {shown(text)} is not a number")
    return value


def integer(text: str, what: str, origin: Origin, low: int = 0, high: int = limits.LARGEST_NUMBER) -> int:
    value = number(text, what, origin)
    if not value.is_integer() or not low <= value <= high:
        raise FormatError(origin, f"the {what} {shown(text)} is not a whole number from {low:,} to {high:,}")
    return int(value)


def word_limit(text: str, origin: Origin) -> int:
    return integer(text, "word limit", origin, 1, limits.LARGEST_WORD_LIMIT)
