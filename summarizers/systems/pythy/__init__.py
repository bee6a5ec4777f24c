"""PYTHY (Toutanova et al. 2007): a learned linear score for sentences and their shorter forms, and a beam search."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from annotation.errors import InputError
from summarizers.systems.interface import Cluster, Learning, Line, Option, Setup, System
from summarizers.systems.postings import Floats
from summarizers.systems.pythy.assembly import assemble
from summarizers.systems.pythy.features import FEATURES, Background, Inventory
from summarizers.systems.pythy.training import LOSSES, train


@dataclass(frozen=True)
class Model:
    weights: dict[str, Floats]  # by the loss that they were fitted on, or `all`
    discount: float
    backgrounds: dict[str, Background]


def load(data: Any) -> Model:
    losses = {"all", *data["weights"]}
    weights = {loss: np.array([float(data["weights"][loss][name]) for name in FEATURES]) for loss in losses}
    if not (0 <= data["discount"] <= 1 and all(np.isfinite(each).all() for each in weights.values())):
        raise ValueError("a weight is out of range")
    backgrounds: dict[str, Background] = {
        language: {entry: float(value) for entry, value in table.items()}
        for language, table in data["backgrounds"].items()
    }
    return Model(weights, data["discount"], backgrounds)


def summarize(cluster: Cluster, setup: Setup) -> list[Line]:
    model, options = setup.model, setup.options
    if options["loss"] not in model.weights:
        raise InputError(
            f"These weights cannot be used with loss={options['loss']}: their training topics gave it nothing to "
            "rank. The scu loss needs topics with pyramids."
        )
    if not cluster.sentences:
        return []
    chosen = assemble(
        Inventory(cluster, model.backgrounds),
        model.weights[options["loss"]],
        discount=model.discount if options["rescore"] else 1,
        shorten=options["simplify"],
        beam=options["beam"],
    )
    return [each.line for each in chosen]


PYTHY = System(
    summarize,
    "Microsoft’s system of DUC 2007: ranks sentences and their shorter forms with learned weights.",
    [
        Option("simplify", True, "Let shortened sentences compete with their originals."),
        Option("rescore", True, "Discount the words and phrases that the summary already has."),
        Option("beam", 3, "How many partial summaries to keep of each length. With 0 the search is greedy.", high=20),
        Option("loss", "all", "Use the weights fitted on the sum of the losses, or on one.", choices=("all", *LOSSES)),
    ],
    Learning(train, load),
)
