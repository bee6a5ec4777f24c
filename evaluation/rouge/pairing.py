"""Finds the (peer, model) pairs that a job needs, so that each is counted once however many evaluations use it."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from evaluation.rouge.arrays import Ints, offsets, ranges

# A peer and its models, as numbers of texts.
Evaluation = tuple[int, tuple[int, ...]]
Group = tuple[Sequence[int], Sequence[int]]  # models and peers
MOST_PAIRS_IN_GROUP = 2048  # which bounds the memory for matching them


class Pairing(NamedTuple):
    """Groups of texts. In a group, each peer is paired with each model; pairs are numbered peer by peer."""

    members: Ints  # the texts of each group: its models, then its peers
    group_bounds: Ints  # into members
    is_model: Ints  # 1 or 0 for each member
    pair_shares: Ints  # the shares of a peer and a model of one group add up to the number of their pair
    pair_bounds: Ints  # the pairs of each group
    peers: Ints  # the texts of each pair
    models: Ints
    uses: Ints  # the pairs of each evaluation
    use_bounds: Ints


def pair_up(evaluations: Sequence[Evaluation]) -> Pairing:
    return pair_up_one(evaluations[0]) if len(evaluations) == 1 else pair_up_many(evaluations)


@lru_cache
def pair_up_one(evaluation: Evaluation) -> Pairing:
    """A loop over single summaries asks for the same pairing each time."""
    return pair_up_many([evaluation])


def pair_up_many(evaluations: Sequence[Evaluation]) -> Pairing:
    groups = group_peers(evaluations)
    members = np.fromiter(chain.from_iterable(chain.from_iterable(groups)), np.intp)
    sizes = np.fromiter(map(len, chain.from_iterable(groups)), np.intp)
    model_counts, peer_counts = sizes[::2], sizes[1::2]
    bounds, pair_bounds = offsets(sizes), offsets(model_counts * peer_counts)

    model_places, peer_places = ranges(bounds[:-1:2], model_counts), ranges(bounds[1::2], peer_counts)
    widths = model_counts.repeat(peer_counts)
    is_model, shares = np.zeros((2, len(members)), np.intp)
    is_model[model_places] = 1
    shares[model_places] = model_places - bounds[:-1:2].repeat(model_counts)
    shares[peer_places] = offsets(widths)[:-1]
    peers = members[peer_places].repeat(widths)
    models = members[ranges(bounds[:-1:2].repeat(peer_counts), widths)]
    return Pairing(
        members, bounds[::2], is_model, shares, pair_bounds, peers, models, *find(evaluations, peers, models)
    )


def group_peers(evaluations: Sequence[Evaluation]) -> list[Group]:
    """Models, each with the peers that meet just these."""
    met: defaultdict[int, list[int]] = defaultdict(list)
    for peer, models in evaluations:
        met[peer] += models
    groups = defaultdict(list)
    for peer, others in met.items():
        groups[tuple(others) if len(others) == 1 else tuple(sorted(set(others)))].append(peer)
    # A jackknifed human meets every model but its own, and costs less in the systems' group than in a new one.
    for panel in [panel for panel, peers in groups.items() if len(peers) == 1 and len(panel) > 1]:
        if (whole := tuple(sorted((*panel, groups[panel][0])))) in groups:
            groups[whole] += groups.pop(panel)
    parts: list[Group] = []
    for panel, peers in groups.items():
        while len(peers) > (most := MOST_PAIRS_IN_GROUP // len(panel) + 1):
            parts.append((panel, peers[-most:]))
            del peers[-most:]
        parts.append((panel, peers))
    return parts


def find(evaluations: Sequence[Evaluation], peers: Ints, models: Ints) -> tuple[Ints, Ints]:
    """The numbers of each evaluation's pairs, laid end to end, and their bounds."""
    wanted_peers, wanted_models = zip(*evaluations, strict=True)
    counts = np.fromiter(map(len, wanted_models), np.intp)
    wanted = np.array(wanted_peers).repeat(counts) << 32 | np.fromiter(chain.from_iterable(wanted_models), np.intp)
    known = peers << 32 | models
    order = known.argsort()
    return order[known.searchsorted(wanted, sorter=order)], offsets(counts)
