"""What the commands that use a database share."""

import sys
import time
from argparse import ArgumentParser
from typing import TYPE_CHECKING, NoReturn

from annotation.errors import InputError

if TYPE_CHECKING:
    from annotation.campaigns.models import Campaign

SECONDS_BETWEEN_REDRAWS = 0.2
SECONDS_BETWEEN_LOGGED_LINES = 10.0


class Parser(ArgumentParser):
    def __init__(self, command: str, description: str | None) -> None:
        super().__init__(prog=f"duclab {command}", description=description)

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}. See `{self.prog} --help`")


class ConsoleProgress:
    """Silent for quick work. After that, one line that is redrawn on a terminal, or a line now and then in a log."""

    def __init__(self) -> None:
        self.is_terminal = sys.stderr.isatty()
        self.pause = SECONDS_BETWEEN_REDRAWS if self.is_terminal else SECONDS_BETWEEN_LOGGED_LINES
        self.next_line_at = time.monotonic() + self.pause

    def __enter__(self) -> "ConsoleProgress":
        return self

    def __exit__(self, *_: object) -> None:
        if self.is_terminal:
            print("\r\033[K", end="", file=sys.stderr, flush=True)

    def __call__(self, message: str, done: int = 0, total: int = 0) -> None:
        if time.monotonic() < self.next_line_at:
            return
        self.next_line_at = time.monotonic() + self.pause
        line = f"{message} ({done / total:.0%})" if total else message
        print(f"\r\033[K{line}" if self.is_terminal else f"{line}\n", end="", file=sys.stderr, flush=True)


def campaign_named(slug: str) -> "Campaign":
    from annotation.campaigns.models import Campaign

    if campaign := Campaign.objects.filter(slug=slug).first():
        return campaign
    known = ", ".join(Campaign.objects.order_by("slug").values_list("slug", flat=True))
    raise InputError(
        f"there is no campaign {slug!r}. {f'There are: {known}' if known else '`duclab import` creates one'}"
    )
