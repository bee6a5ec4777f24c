"""The learned part: the chance that a reference holds a word or a pair once, twice and three times."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from summarizers.systems.cluster import Cluster, Source
from summarizers.systems.concepts.features import Signals, pair_features, word_features
from summarizers.systems.concepts.memory import BLANK, UNKNOWN, Memory
from summarizers.systems.concepts.network import Network
from summarizers.systems.concepts.reading import Reading
from summarizers.systems.postings import Floats

USES = 3
PROBE = Cluster([Source("", None, ["The ferry left the harbour at noon."])], "en", 100)


@dataclass(frozen=True)
class Model:
    words: Network
    pairs: Network
    memories: Mapping[str, Memory]  # by language
    reference_words: float  # the mean length of the references that it learned from
    article_share: float  # of its training topics

    def logits(self, signals: Signals) -> tuple[Floats, Floats]:
        memory = self.memories.get(signals.reading.cluster.language, BLANK)
        words = self.words.logits(word_features(signals, memory))
        return words, self.pairs.logits(pair_features(signals, memory, words[:, 0]))

    def data(self) -> dict[str, Any]:
        return {
            "words": self.words.data(),
            "pairs": self.pairs.data(),
            "memories": {language: [each.entries, each.cues] for language, each in self.memories.items()},
            "reference_words": self.reference_words,
            "article_share": self.article_share,
        }


def load(data: Any) -> Model:
    memories = {language: checked_memory(*tables) for language, tables in data["memories"].items()}
    networks = Network.from_data(data["words"]), Network.from_data(data["pairs"])
    model = Model(
        *networks, memories, max(float(data["reference_words"]), 1), float(np.clip(data["article_share"], 0, 1))
    )
    with np.errstate(all="raise", under="ignore"):
        if any(each.shape[1] != USES or np.isnan(each).any() for each in model.logits(Signals(Reading(PROBE)))):
            raise ValueError("the networks do not fit the features")
    return model


def checked_memory(entries: Any, cues: Any) -> Memory:
    table = np.array(list(entries.values()), float).reshape(len(entries), len(UNKNOWN))
    lifts = {cue: {name: float(lift) for name, lift in lifts.items()} for cue, lifts in cues.items()}
    if not np.isfinite(table).all():
        raise ValueError("an entry is no number")
    return Memory(dict(zip(entries, table.tolist(), strict=True)), lifts)
