"""A committee of small feed-forward networks with logistic outputs, fitted by Adam."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from summarizers.systems.postings import Floats

Singles = NDArray[np.float32]
MEMBERS = 3
HIDDEN = (64, 32)
BATCH = 512
ROWS_AT_ONCE = 4096
EPOCHS = 6
FEWEST_STEPS = 300
RATE = 0.004
DECAY = 0.1


@dataclass(frozen=True)
class Network:
    low: Singles  # inputs are held to the range seen in training, as a network's guesses outside it are wild
    high: Singles
    mean: Singles
    scale: Singles
    layers: list[Singles]  # weights and biases in turn; the first axis is the member

    def inputs(self, features: NDArray[Any]) -> Singles:
        return np.asarray((np.clip(features.astype(np.float32), self.low, self.high) - self.mean) / self.scale)

    def activations(self, inputs: Singles) -> list[Singles]:
        found = [inputs]
        for weights, bias in zip(self.layers[::2], self.layers[1::2], strict=True):
            found.append(found[-1] @ weights + bias)
            if bias is not self.layers[-1]:
                np.maximum(found[-1], 0, out=found[-1])
        return found

    def logits(self, features: NDArray[Any]) -> Floats:
        blocks = np.array_split(features, len(features) // ROWS_AT_ONCE + 1)
        votes = np.concatenate([self.activations(self.inputs(block))[-1].mean(axis=0) for block in blocks])
        return np.asarray(np.clip(votes, -30, 30), float)

    def gradients(self, inputs: Singles, targets: Singles, weights: Singles) -> list[Singles]:
        """Of the weighted cross-entropy, for each of `layers`."""
        *found, logits = self.activations(inputs)
        error = np.asarray((0.5 + 0.5 * np.tanh(logits / 2) - targets) * weights[..., None] / BATCH, np.float32)
        gradients: list[Singles] = []
        for below, layer in zip(reversed(found), reversed(self.layers[::2]), strict=True):
            gradients = [below.mT @ error, error.sum(axis=1, keepdims=True), *gradients]
            if below is not inputs:
                error = (error @ layer.mT) * (below > 0)
        return gradients

    def data(self) -> list[Any]:
        arrays = [self.low, self.high, self.mean, self.scale, *self.layers]
        return [each.astype(float).round(3).tolist() for each in arrays]

    @classmethod
    def from_data(cls, data: list[Any]) -> "Network":
        low, high, mean, scale, *layers = (np.array(each, np.float32) for each in data)
        return cls(low, high, mean, scale, layers)


def fit(features: Singles, targets: Singles, weights: Singles, report: Callable[[int, int], None]) -> Network:
    random = np.random.default_rng(0)
    layers: list[Singles] = []
    for inputs, outputs in pairwise((features.shape[1], *HIDDEN, targets.shape[1])):
        layers += [
            random.normal(0, inputs**-0.5, (MEMBERS, inputs, outputs)).astype(np.float32),
            np.zeros((MEMBERS, 1, outputs), np.float32),
        ]
    layers[-1] += np.log(np.average(targets, axis=0, weights=weights) + 1e-4)
    spread = np.maximum(features.std(axis=0), 0.05)
    network = Network(features.min(axis=0), features.max(axis=0), features.mean(axis=0), spread, layers)
    steps = max(EPOCHS * len(features) // BATCH, FEWEST_STEPS)
    momenta, energies = ([np.zeros_like(layer) for layer in layers] for _ in range(2))
    for step in range(steps):
        if step % 200 == 0:
            report(step, steps)
        rows = random.integers(len(features), size=(MEMBERS, BATCH))
        gradients = network.gradients(network.inputs(features[rows]), targets[rows], weights[rows])
        rate = RATE * min((step + 1) / 50, 1) * (1 - step / steps)
        for layer, gradient, momentum, energy in zip(layers, gradients, momenta, energies, strict=True):
            momentum += 0.1 * (gradient - momentum)
            energy += max(0.01, 1 / (step + 1)) * (gradient**2 - energy)
            layer -= rate * (momentum / (np.sqrt(energy) + 1e-8) + DECAY * (layer.shape[1] > 1) * layer)
    return network
