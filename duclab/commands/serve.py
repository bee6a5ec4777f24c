"""Runs the site and its background jobs."""

import os
from functools import partial

from duclab.commands.console import Parser
from duclab.server import DEFAULT_ADDRESS, Address, require_free, serve

MOST_PROCESSES = 64


def main(argv: list[str]) -> int:
    parser = Parser("serve", __doc__)
    parser.add_argument(
        "--bind", metavar="HOST:PORT", type=Address.parse, default=DEFAULT_ADDRESS, help="default: 127.0.0.1:8000"
    )
    parser.add_argument("--processes", metavar="N", type=int, default=1, help="that serve pages; default: 1")
    options = parser.parse_args(argv)
    if not 1 <= options.processes <= MOST_PROCESSES:
        parser.error(f"--processes takes a number from 1 to {MOST_PROCESSES}")
    address: Address = options.bind
    require_free(address)
    # Without DUCLAB_URL nothing says under which name others reach an open address.
    is_open_unnamed = not address.is_loopback and not os.environ.get("DUCLAB_URL")
    os.environ["DUCLAB_ALLOWED_HOSTS"] = "*" if is_open_unnamed else address.url_host
    serve(address, partial(prepare, address, is_open_unnamed), options.processes)
    return 0


def prepare(address: Address, is_open_unnamed: bool) -> list[str]:
    from duclab.startup import database_in_use, installation

    with installation():
        from django.conf import settings

        from annotation.campaigns.actions import has_first_organizer
        from annotation.campaigns.links import setup_path

        site = settings.PUBLIC_URL or address.url
        greeting = [f"duclab is at {site}/ and keeps its data in {database_in_use()}"]
        if is_open_unnamed:
            greeting.append(
                "Other machines reach it unencrypted. For real use, put it behind HTTPS and set DUCLAB_URL."
            )
        if not has_first_organizer():
            greeting.append(f"Create the first organizer at {site}{setup_path()}")
        return greeting
