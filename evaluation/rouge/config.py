"""The script's two kinds of configuration: XML, and the list of files that `-z` takes."""

import os
from codecs import BOM_UTF8
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple
from xml.etree.ElementTree import Element, ParseError, fromstring

from annotation.formats.errors import FormatError, Origin
from evaluation.rouge.inputs import FORMATS


class Eval(NamedTuple):
    """Some peers, by ID, against the same models. Files are given by their paths."""

    format: str
    peers: dict[str, str]
    models: list[str]


def read_list(file: str, content: bytes, file_format: str, peer: str) -> dict[str, Eval]:
    if b"\0" in content:
        raise FormatError(Origin(file), "save it as UTF-8 text.")
    evals: dict[str, Eval] = {}
    for number, line in enumerate(content.removeprefix(BOM_UTF8).split(b"\n"), 1):
        paths = [os.fsdecode(path) for path in line.split()]
        if not paths or line.startswith(b"#"):
            continue
        if len(paths) < 2:
            raise FormatError(Origin(file, number), "name a peer's file and then at least one model's file.")
        evals[str(len(evals) + 1)] = Eval(file_format, {peer: paths[0]}, paths[1:])
    return evals


def read_xml(file: str, content: bytes) -> dict[str, Eval]:
    try:
        root = fromstring(content)
    except (ParseError, LookupError, ValueError) as error:  # the last two are about the declared encoding
        raise FormatError(Origin(file), f"not XML ({error}). A list of files needs -z FORMAT.") from None
    parts: defaultdict[str, list[Element]] = defaultdict(list)
    for element in children([root.iter()], "EVAL"):
        parts[identifier(file, element)].append(element)
    return {name: read_eval(file, name, elements) for name, elements in parts.items()}


def read_eval(file: str, name: str, parts: list[Element]) -> Eval:
    """The EVAL elements that share an ID make one evaluation."""

    def every(tag: str, parents: list[Element] = parts) -> list[Element]:
        if not (found := children(parents, tag)):
            raise FormatError(Origin(file), f"EVAL {name} has no {tag}.")
        return found

    def paths(root_tag: str, elements: list[Element]) -> dict[str, str]:
        folder = text_of(every(root_tag)[-1])
        return {identifier(file, element): f"{folder}/{text_of(element)}" for element in elements}

    file_format = every("INPUT-FORMAT")[-1].get("TYPE", "").upper()
    if file_format not in FORMATS:
        raise FormatError(Origin(file), f"the INPUT-FORMAT of EVAL {name} needs a TYPE among {', '.join(FORMATS)}.")
    models = every("M", every("MODELS"))
    model_paths = paths("MODEL-ROOT", models)
    peer_paths = paths("PEER-ROOT", children(every("PEERS"), "P"))
    # A repeated model ID counts its last file once for each mention.
    return Eval(file_format, peer_paths, [model_paths[identifier(file, model)] for model in models])


def children(parents: Iterable[Iterable[Element]], tag: str) -> list[Element]:
    return [child for parent in parents for child in parent if child.tag.rpartition("}")[2].upper() == tag]


def identifier(file: str, element: Element) -> str:
    if (value := element.get("ID")) is None:
        raise FormatError(Origin(file), f"a {element.tag} element has no attribute ID, in capitals.")
    return value


def text_of(element: Element) -> str:
    return (element.text or "").strip()
