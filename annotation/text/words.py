"""Words as NIST counts them: whatever whitespace separates."""


def count_words(text: str) -> int:
    return len(text.split())


def cut_to_words(text: str, limit: int) -> str:
    """The text through its last allowed word, with the spacing that it had."""
    pieces = text.split(maxsplit=limit)
    if len(pieces) <= limit:
        return text
    return text[: len(text) - len(pieces[-1])].rstrip()


def normalize_whitespace(text: str) -> str:
    return " ".join(text.split())


def with_lf_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")
