"""REALSumm as plain data, and the figures that a matcher earns on it."""

import csv
import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

import numpy as np

from annotation.text.matching import Scu
from annotation.text.matching.reading import terms_of


class Topic(NamedTuple):
    scus: list[Scu]
    reference: str
    peers: list[str]
    present: np.ndarray  # by peer and SCU
    order: np.ndarray  # in which an assessor meets the peers

    def turns(self) -> Iterator[tuple[int, list[Scu]]]:
        """Each peer, and the SCUs with the labels of the peers before it."""
        for turn, peer in enumerate(self.order):
            yield peer, [self.informed(scu, self.order[:turn]) for scu in range(len(self.scus))]

    def informed(self, scu: int, earlier: Sequence[int]) -> Scu:
        accepted = [self.peers[peer] for peer in earlier if self.present[peer, scu]]
        rejected = [self.peers[peer] for peer in earlier if not self.present[peer, scu]]
        return Scu(self.scus[scu].label, accepted=accepted, rejected=rejected)


def read_topics(folder: Path) -> list[Topic]:
    def rows(name: str) -> list[dict[str, str]]:
        return list(csv.DictReader((folder / name).read_text().splitlines()))

    def summary(kind: str, topic: str, code: str) -> str:
        return next((folder / kind).glob(f"{topic[:-1]}.*.{code}")).read_text()

    labels, topics, random = defaultdict(dict), [], np.random.default_rng(0)
    for row in rows("pyramids/scus.csv"):
        labels[row["topic"]][row["scu"]] = row["label"]
    marks = {
        (row["topic"], row["summarizer"], row["scu"]): int(row["present"]) for row in rows("pyramids/presence.csv")
    }
    systems = [row["summarizer"] for row in rows("summarizers.csv")]
    for topic, scus in labels.items():
        present = np.array([[marks[topic, system, scu] for scu in scus] for system in systems])
        peers = [summary("peers", topic, system) for system in systems]
        reference = summary("models", topic, "A")
        topics.append(Topic(list(map(Scu, scus.values())), reference, peers, present, random.permutation(len(peers))))
    return topics


def summary_level(topics: Sequence[Topic], probabilities: Sequence[np.ndarray]) -> float:
    """Pearson with the human score across a topic's systems, averaged over topics."""
    pairs = zip(topics, probabilities, strict=True)
    return float(np.mean([np.corrcoef(each.mean(axis=1), topic.present.mean(axis=1))[0, 1] for topic, each in pairs]))


def system_level(topics: Sequence[Topic], probabilities: Sequence[np.ndarray]) -> float:
    automatic = np.mean([each.mean(axis=1) for each in probabilities], axis=0)
    return float(np.corrcoef(automatic, np.mean([topic.present.mean(axis=1) for topic in topics], axis=0))[0, 1])


def corrections_saved(topics: Sequence[Topic], suggested: Sequence[np.ndarray]) -> float:
    """Wrong and missed suggestions, against the marks that an assessor would make from scratch."""
    corrections = sum((each != topic.present).sum() for topic, each in zip(topics, suggested, strict=True))
    return 1 - corrections / sum(topic.present.sum() for topic in topics)


def disagreement(topics: Sequence[Topic]) -> float:
    """How often the labels of two peers with the same words differ."""
    differences = []
    for topic in topics:
        pairs = combinations(zip((terms_of(peer, "en") for peer in topic.peers), topic.present, strict=True), 2)
        differences += [labels != other_labels for (words, labels), (other, other_labels) in pairs if words == other]
    return np.concatenate(differences).mean()


@contextmanager
def kept_answers(model, file: Path | None) -> Iterator[None]:
    """Saves a model's answers in a file, since asking again takes many minutes."""
    stored = json.loads(file.read_text()) if file and file.exists() else {}
    model.remembered.update({(premise, hypothesis): odds for premise, hypothesis, odds in stored.get(model.digest, [])})
    try:
        yield
    finally:
        if file:
            stored[model.digest] = [[*pair, odds] for pair, odds in model.remembered.items()]
            file.write_text(json.dumps(stored))
