from typing import Protocol


class Progress(Protocol):
    """Long work calls this as often as it likes. A total of 0 means that the end is not known."""

    def __call__(self, message: str, done: int = 0, total: int = 0) -> None: ...


def no_progress(message: str, done: int = 0, total: int = 0) -> None:
    """For callers with nobody watching."""
