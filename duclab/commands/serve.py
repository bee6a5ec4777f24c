"""Runs the site, with a worker for background jobs."""

import os

from django.conf import settings

from duclab.commands.console import Parser
from duclab.server import DEFAULT_ADDRESS, Address, require_free, serve
from duclab.startup import installation


def main(argv: list[str]) -> int:
    parser = Parser("serve", __doc__)
    parser.add_argument(
        "--bind", metavar="HOST:PORT", type=Address.parse, default=DEFAULT_ADDRESS, help="default: 127.0.0.1:8000"
    )
    address: Address = parser.parse_args(argv).bind
    require_free(address)
    # Without DUCLAB_URL nothing says under which name others reach an open address.
    is_open_unnamed = not address.is_loopback and not os.environ.get("DUCLAB_URL")
    os.environ["DUCLAB_ALLOWED_HOSTS"] = "*" if is_open_unnamed else address.url_host
    with installation():
        from annotation.campaigns.actions import has_first_organizer
        from annotation.campaigns.links import setup_path

        site = settings.PUBLIC_URL or address.url
        greeting = [f"duclab is at {site}/ and keeps its data in {settings.HOME}"]
        if is_open_unnamed:
            greeting.append(
                "Other machines reach it unencrypted. For real use, put it behind HTTPS and set DUCLAB_URL."
            )
        if not has_first_organizer():
            greeting.append(f"Create the first organizer at {site}{setup_path()}")
    serve(address, greeting)
    return 0
