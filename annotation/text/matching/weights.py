"""The fitted numbers in weights.json, which scripts/build-matcher-weights rebuilds."""

import json
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

FILE = Path(__file__).with_name("weights.json")


class TermWeights(NamedTuple):
    """How much a term says."""

    sharing: float  # a power of the number of SCUs that have it
    length: float  # a power of its length
    number: float  # the logarithm of the factor for a number


class OverlapWeights(NamedTuple):
    """Log-odds from the share of a wording that a sentence holds, alone and with the sentences near it."""

    bias: float
    sentence: float
    nearby: float


class EntailmentWeights(NamedTuple):
    """Log-odds from those of the overlap and of the model."""

    bias: float
    overlap: float
    model: float


class PrecedentWeights(NamedTuple):
    """What people's decisions add to the log-odds."""

    bias: float
    trust: float  # times the log-odds so far
    surprise: float  # times how far the decisions on similar passages lay from the overlap's probability
    overlap: float  # times the overlap's log-odds, from which that surprise is measured


class Weights(NamedTuple):
    terms: TermWeights
    overlap: OverlapWeights
    entailment: EntailmentWeights
    lexical_precedents: PrecedentWeights
    nli_precedents: PrecedentWeights

    def to_json(self) -> str:
        rounded = ({name: round(float(value), 3) for name, value in part._asdict().items()} for part in self)
        return json.dumps(dict(zip(self._fields, rounded, strict=True)), indent=2) + "\n"

    def digest(self, *more: str) -> str:
        return sha256("\n".join((self.to_json(), *more)).encode()).hexdigest()[:8]


@cache
def shipped_weights() -> Weights:
    stored = json.loads(FILE.read_text())
    return Weights(**{name: kind(**stored[name]) for name, kind in Weights.__annotations__.items()})
