from sentencex import segment


def split_sentences(text: str, language: str) -> list[str]:
    """The sentences of a text. A line break always ends one, since NIST's files hold a sentence a line."""
    pieces = (piece.strip() for line in text.split("\n") if line.strip() for piece in segment(language, line))
    return [piece for piece in pieces if piece]
