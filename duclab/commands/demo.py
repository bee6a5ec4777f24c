"""Opens a playground on this machine, with one-click sign-in for each role and a database of its own."""

import hashlib
import os
import shutil
from functools import partial
from pathlib import Path

from annotation.errors import InputError
from duclab.commands.console import ConsoleProgress, Parser
from duclab.home import home_path
from duclab.server import DEFAULT_ADDRESS, Address, require_free, serve


def main(argv: list[str]) -> int:
    parser = Parser("demo", __doc__)
    parser.add_argument("folder", metavar="FOLDER", nargs="?", type=Path, help="default: a small fictional campaign")
    parser.add_argument(
        "--bind", metavar="HOST:PORT", type=Address.parse, default=DEFAULT_ADDRESS, help="default: 127.0.0.1:8000"
    )
    parser.add_argument("--reset", action="store_true", help="discard what was done in this demo before")
    options = parser.parse_args(argv)
    address: Address = options.bind
    if not address.is_loopback:
        raise InputError("the demo lets anyone sign in, so it listens on loopback only. Use `duclab serve` for others")
    require_free(address)
    folder: Path | None = options.folder and options.folder.resolve(strict=True)
    home = demo_home(folder)
    if options.reset and home.exists():
        shutil.rmtree(home)
    for name in ("DATABASE_URL", "DUCLAB_URL", "DUCLAB_MAIL_URL", "DUCLAB_SECRET_KEY"):
        os.environ.pop(name, None)
    os.environ.update(DUCLAB_HOME=str(home), DUCLAB_ALLOWED_HOSTS=address.url_host)
    serve(address, partial(prepare, address, folder))
    return 0


def prepare(address: Address, folder: Path | None) -> list[str]:
    from duclab.startup import installation

    with installation("duclab.demo.settings"), ConsoleProgress() as progress:
        from duclab.demo.staging import stage_demo

        return [*stage_demo(folder, progress), f"The demo is at {address.url}/"]


def demo_home(folder: Path | None) -> Path:
    name = f"{folder.name}-{hashlib.sha256(os.fsencode(folder)).hexdigest()[:8]}" if folder else "fictional-news"
    return home_path() / "demos" / name
