from collections.abc import Iterable

from django.template.defaultfilters import pluralize

from annotation.pyramids.models import PeerAnnotation, PyramidReference
from annotation.summaries.models import Summary


def marks_on(summaries: Iterable[Summary]) -> list[str]:
    """What withdrawing these summaries voids, in short phrases."""
    ids = [summary.pk for summary in summaries]
    phrases = []
    if annotations := PeerAnnotation.objects.filter(summary__in=ids).count():
        phrases.append(f"{annotations} pyramid annotation{pluralize(annotations)}")
    if references := PyramidReference.objects.filter(summary__in=ids, is_used=True).count():
        phrases.append(
            f"{references} jackknifed pyramid score{pluralize(references)} "
            f"({pluralize(references, 'the pyramid keeps its,the pyramids keep their')} own copy of the text)"
        )
    return phrases
