"""The systems by name. Each is imported when first asked for, so that a server starts without their libraries."""

import re
from contextlib import suppress
from functools import cache
from importlib.metadata import EntryPoint, entry_points

from annotation.errors import InputError
from summarizers.systems.interface import System

GROUP = "duclab.summarizers"
NAME = re.compile(r"[a-z][a-z0-9_-]{2,39}")  # it ends a file's name, where one or two letters mean a human
BUILT_IN = {
    "lead": "summarizers.systems.lead:LEAD",
    "cosine": "summarizers.systems.cosine:COSINE",
    "textrank": "summarizers.systems.graphs:TEXTRANK",
    "hits": "summarizers.systems.graphs:HITS",
    "lexrank": "summarizers.systems.lexrank:LEXRANK",
    "sumfocus": "summarizers.systems.sumfocus:SUMFOCUS",
    "headline": "summarizers.systems.headline.system:HEADLINE",
    "pythy": "summarizers.systems.pythy:PYTHY",
    "duclab": "summarizers.systems.concepts:DUCLAB",
    "oracle": "summarizers.systems.oracle:ORACLE",
}


@cache
def entries() -> dict[str, EntryPoint]:
    own = {name: EntryPoint(name, target, GROUP) for name, target in BUILT_IN.items()}
    others = {entry.name: entry for entry in entry_points(group=GROUP) if NAME.fullmatch(entry.name)}
    return own | {name: others[name] for name in sorted(others) if name not in own}


def usable_systems() -> dict[str, System]:
    """Imports them all. One that cannot be loaded is left out here, and says why when it is asked for by name."""
    systems = {}
    for name in entries():
        with suppress(InputError):
            systems[name] = system_named(name)
    return systems


def learned_names() -> list[str]:
    return [name for name, system in usable_systems().items() if system.learning]


def system_named(name: str) -> System:
    if name not in entries():
        raise InputError(f"There is no system {name!r}. There are: {', '.join(entries())}.")
    entry = entries()[name]
    try:
        system = entry.load()
    except Exception as error:  # another package's import can fail in any way
        raise InputError(f"The system {name} cannot be loaded from {entry.value}: {error}") from error
    if not isinstance(system, System):
        raise InputError(f"The system {name} cannot be used: {entry.value} is not a System.")
    if system.reads_references and name not in BUILT_IN:
        raise InputError(f"The system {name} cannot be used: only the oracle may read the references.")
    return system
