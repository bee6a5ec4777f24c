"""Django's own commands."""

from contextlib import nullcontext

from django.core.management import execute_from_command_line, get_commands

from annotation.errors import InputError
from duclab.startup import installation, load_django

LEAVE_DATABASE_ALONE = {"check", "help", "makemigrations", "migrate", "showmigrations", "sqlmigrate", "version"}


def main(argv: list[str]) -> int:
    load_django()
    if argv[0] not in {*get_commands(), *LEAVE_DATABASE_ALONE}:
        raise InputError(f"there is no command {argv[0]!r}: `duclab --help` lists them")
    with nullcontext() if argv[0] in LEAVE_DATABASE_ALONE else installation():
        execute_from_command_line(["duclab", *argv])
    return 0
