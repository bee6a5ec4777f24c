"""Django's own commands."""

from django.conf import settings
from django.core.management import execute_from_command_line, get_commands

from annotation.errors import InputError
from duclab.startup import database_as_it_is, installation, load_django

LEAVE_DATABASE_ALONE = {"check", "dbshell", "help", "makemigrations", "showmigrations", "sqlmigrate", "version"}
ONLY_LOOKING = {"--check", "--help", "--plan", "-h"}


def main(argv: list[str]) -> int:
    load_django()
    if argv[0] not in {*get_commands(), *LEAVE_DATABASE_ALONE}:
        raise InputError(f"there is no command {argv[0]!r}: `duclab --help` lists them")
    if argv[0] == "sendtestemail" and not settings.EMAIL_HOST:
        raise InputError("there is no mail server: set DUCLAB_MAIL_URL")
    with installation() if needs_tables(argv) else database_as_it_is():
        execute_from_command_line(["duclab", *argv])
    return 0


def needs_tables(argv: list[str]) -> bool:
    """`migrate` is among them, so that it backs up first. `check --deploy` reads the secret key."""
    return "--deploy" in argv or (argv[0] not in LEAVE_DATABASE_ALONE and ONLY_LOOKING.isdisjoint(argv))
