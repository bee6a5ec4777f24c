from collections.abc import Iterator

from sentencex import segment

from annotation.text.words import normalize_whitespace

UNSPACED_ENDINGS = "。！？」』）"


def split_sentences(text: str, language: str) -> list[str]:
    """The sentences of a text. A line break always ends one, since NIST's files hold a sentence a line."""
    # sentencex panics on spaces outside ASCII.
    lines = map(normalize_whitespace, text.split("\n"))
    pieces = (piece.strip() for line in lines for piece in split_line(line, language))
    return [piece for piece in pieces if piece]


def a_sentence_a_line(text: str, language: str) -> str:
    return "".join(f"{sentence}\n" for sentence in split_sentences(text, language))


def split_line(line: str, language: str) -> Iterator[str]:
    """Never inside a word such as `left.Then`, which would change the count of words."""
    start = end = 0
    for sentence in filter(None, map(str.strip, segment(language, line))):
        end = line.index(sentence, end) + len(sentence)
        if line[end : end + 1].isspace() or sentence[-1] in UNSPACED_ENDINGS:
            yield line[start:end]
            start = end
    yield line[start:]
