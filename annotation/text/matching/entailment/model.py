"""Says how likely one text is to entail another."""

import json
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from hashlib import file_digest
from typing import Any

import numpy as np
from onnxruntime import InferenceSession, SessionOptions, disable_telemetry_events
from safetensors import SafetensorError, safe_open
from tokenizers import Tokenizer, Truncation

from annotation.errors import InputError
from annotation.text.matching.entailment.encoders import ENCODERS, Bert
from annotation.text.matching.entailment.files import model_file

Pair = tuple[str, str]  # a premise and a hypothesis
LONGEST_PAIR = 256  # tokens
REMEMBERED_PAIRS = 200_000
THREADS = min(os.cpu_count() or 1, 8)


class EntailmentModel:
    def __init__(self, name: str) -> None:
        try:
            config = json.loads(model_file(name, "config.json").read_bytes())
            encoder, self.entailment = encoder_for(name, config), entailment_place(name, config)
            self.tokenizer = Tokenizer.from_file(str(model_file(name, "tokenizer.json"))).compile()
            weights = model_file(name, "model.safetensors")
            self.encoder = encoder(config, safe_open(weights, "numpy").get_tensor)
            self.session = single_threaded(self.encoder.network())
        except (KeyError, TypeError, ValueError, SafetensorError) as error:
            raise InputError(f"The files of the model {name!r} are damaged or of another kind: {error}") from error
        with weights.open("rb") as file:
            self.digest = file_digest(file, "sha256").hexdigest()
        self.remembered: dict[Pair, float] = {}

    def log_odds(self, pairs: Sequence[Pair]) -> list[float]:
        if len(self.remembered) > REMEMBERED_PAIRS:
            self.remembered = {}
        known = self.remembered
        new = [pair for pair in dict.fromkeys(pairs) if pair not in known]
        with ThreadPoolExecutor(THREADS) as pool:
            known.update(zip(new, pool.map(self.infer, new), strict=True))
        return [known[pair] for pair in pairs]

    def infer(self, pair: Pair) -> float:
        tokens = self.tokenizer.encode(pair, padding=None, truncation=Truncation(LONGEST_PAIR))
        logits = self.session.run(None, self.encoder.feed(tokens.ids, tokens.type_ids))[0][0]
        return float(logits[self.entailment] - np.logaddexp.reduce(np.delete(logits, self.entailment)))


@lru_cache(1)
def load_model(name: str) -> EntailmentModel:
    return EntailmentModel(name)


def encoder_for(name: str, config: dict[str, Any]) -> type[Bert]:
    encoder = ENCODERS.get(config["model_type"])
    if not encoder or not encoder.fits(config):
        raise InputError(f"The model {name!r} is not a BERT, RoBERTa, XLM-RoBERTa or DeBERTa-v3. Name one that is.")
    return encoder


def entailment_place(name: str, config: dict[str, Any]) -> int:
    for place, label in config.get("id2label", {}).items():
        if label.lower() == "entailment":
            return int(place)
    raise InputError(f"The model {name!r} has no label called entailment. Name one that was trained for NLI.")


def single_threaded(network: bytes) -> InferenceSession:
    """Pairs are short, so a thread for each is faster than all threads on one."""
    disable_telemetry_events()
    options = SessionOptions()
    options.intra_op_num_threads = 1
    return InferenceSession(network, options, providers=["CPUExecutionProvider"])
