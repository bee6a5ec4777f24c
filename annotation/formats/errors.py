from dataclasses import dataclass

from annotation.errors import InputError


@dataclass(frozen=True, slots=True)
class Origin:
    """Where something was read."""

    file: str
    line: int | None = None

    def __str__(self) -> str:
        return self.file if self.line is None else f"{self.file}, line {self.line}"


class FormatError(InputError):
    """Bad input, with the file, the place and the cause."""

    def __init__(self, origin: Origin, cause: str) -> None:
        super().__init__(f"{origin}: {cause}")
        self.origin = origin
        self.cause = cause
