"""How the script finds the sentences of a file, and cuts them to a limit. Files are bytes, never decoded."""

import re

FORMATS = ("SPL", "SEE", "ISI", "SIMPLE")
SENTENCE_PATTERNS = {
    "SPL": rb"[^\n]+",
    # A sentence that no tag ends keeps its line feed, which counts against a byte limit.
    "SEE": rb'(?m)^<a (?:size="\d+" )?name="\d+">\[\d+\]</a>[^\S\n]+<a href="#\d+" id=\d+>([^<\n]*\n|[^<\n]+)',
    "ISI": rb'(?m)^<S SNTNO="[0-9a-z,]+">([^<\n]+)</S>',
}


def sentences(content: bytes, file_format: str) -> list[bytes]:
    return re.findall(SENTENCE_PATTERNS[file_format], content)


def split_fields(line: bytes) -> list[bytes]:
    """Splits at whitespace as Perl does, for which leading whitespace makes an empty first field."""
    fields = line.split()
    return [b"", *fields] if fields and line[:1].isspace() else fields


def cut_words(lines: list[bytes], limit: int) -> list[bytes]:
    kept: list[bytes] = []
    for line in lines:
        fields = split_fields(line)
        if len(fields) >= limit:
            return [*kept, b" ".join(fields[:limit])]
        kept.append(line)
        limit -= len(fields)
    return kept


def cut_bytes(lines: list[bytes], limit: int, each: bool = False) -> list[bytes]:
    """With `each`, the limit starts afresh at every sentence, as the script has it for ROUGE-L and -W."""
    kept: list[bytes] = []
    for line in lines:
        if len(line) >= limit:
            return [*kept, line[:limit]]
        kept.append(line)
        limit -= 0 if each else len(line)
    return kept
