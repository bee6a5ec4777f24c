from collections.abc import Iterable

from annotation.pyramids.models import PeerAnnotation, PyramidReference
from annotation.summaries.models import Summary
from annotation.text.phrases import counted


def marks_on(summaries: Iterable[Summary]) -> list[str]:
    """What withdrawing these summaries voids, in short phrases."""
    ids = [summary.pk for summary in summaries]
    phrases = []
    if annotations := PeerAnnotation.objects.filter(summary__in=ids).count():
        phrases.append(counted(annotations, "pyramid annotation"))
    if references := PyramidReference.objects.filter(summary__in=ids, is_used=True).count():
        phrases.append(f"{counted(references, 'jackknifed pyramid score')} (a pyramid keeps its own copy of the text)")
    return phrases
