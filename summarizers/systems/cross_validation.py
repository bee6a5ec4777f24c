"""Summarizes a campaign's topics with weights that were trained on its other topics."""

from collections.abc import Iterator, Mapping, Sequence, Set

from annotation.errors import InputError
from annotation.jobs.progress import Progress
from summarizers.systems.fingerprints import fingerprint, folds_of
from summarizers.systems.interface import Example, Line, Value
from summarizers.systems.running import Runner
from summarizers.systems.weights_file import labelled, train

FOLDS = 5


def cross_validated(
    name: str, options: Mapping[str, Value], examples: Sequence[Example], wanted: Set[int], progress: Progress
) -> Iterator[tuple[int, list[Line]]]:
    """The summary of each wanted example, with its index."""
    folds = folds_of([fingerprint(example.cluster) for example in examples], FOLDS)
    taught = {index for index, example in enumerate(examples) if example.references and example.cluster.documents}
    if sum(not taught.isdisjoint(fold) for fold in folds) < 2:
        raise InputError(
            "Too few topics have references for cross-validation, which needs some on different documents. "
            "Wait for more references, or use other weights."
        )
    needed = [fold for fold in folds if not wanted.isdisjoint(fold)]
    for nth, fold in enumerate(needed, 1):
        report = labelled(progress, f"Fold {nth} of {len(needed)}")
        runner = Runner(name, options, train(name, [examples[index] for index in sorted(taught - set(fold))], report))
        for done, index in enumerate(fold):
            report("Summarizing", done, len(fold))
            if index in wanted:
                yield index, runner.summarize(examples[index].cluster)
