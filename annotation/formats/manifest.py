"""`manifest.json`, which tells an export's own data from the files derived from it."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from annotation.formats import fields, jsonlines
from annotation.formats.errors import FormatError, Origin
from annotation.version import __version__

FORMAT = 1


@dataclass(frozen=True, slots=True)
class Manifest:
    root: str  # the folder that holds it, with its closing slash, or empty
    imported: frozenset[str]
    derived: frozenset[str]

    def marks_derived(self, name: str) -> bool:
        if not name.startswith(self.root) or (path := name.removeprefix(self.root)) in self.imported:
            return False
        parts = path.split("/")
        return any("/".join(parts[:count]) in self.derived for count in range(1, len(parts) + 1))


def read_manifest(name: str, text: str) -> Manifest | None:
    """None for the manifest of some other program."""
    if '"duclab"' not in text:
        return None
    origin = Origin(name)
    content = jsonlines.as_object(jsonlines.parse(text, origin), origin)
    if "duclab" not in content:
        return None
    if type(version := content.get("format")) is not int:
        raise FormatError(origin, "the field 'format' must be a whole number")
    if version > FORMAT:
        writer = fields.shown(content["duclab"])
        raise FormatError(origin, f"this export has a newer format, from duclab {writer}; upgrade duclab to read it")
    root = name[: name.rfind("/") + 1]
    return Manifest(root, _paths(content, "import", origin), _paths(content, "derived", origin))


def _paths(content: jsonlines.JsonObject, key: str, origin: Origin) -> frozenset[str]:
    paths = content.get(key, [])
    if not isinstance(paths, list) or not all(isinstance(path, str) for path in paths):
        raise FormatError(origin, f"the field '{key}' must be a list of paths")
    return frozenset(path.rstrip("/") for path in paths)


def write_manifest(imported: Iterable[str], derived: Iterable[str], signatures: Mapping[str, object]) -> str:
    """Paths are relative to the export's root; a derived one may be a folder."""
    content = {
        "format": FORMAT,
        "duclab": __version__,
        "import": sorted(imported),
        "derived": sorted(derived),
        "signatures": dict(sorted(signatures.items())),
    }
    return json.dumps(content, indent=2, ensure_ascii=False) + "\n"
