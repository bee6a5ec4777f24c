import hashlib

from annotation.campaigns.models import Campaign
from annotation.pyramids.models import MarkingPlan, PyramidReference
from annotation.pyramids.queries import counting_annotations, frozen_pyramids, unmarked_empty_peers
from annotation.pyramids.suggesting.provenance import matchers_that_helped
from evaluation.inputs import read_once
from evaluation.pyramids.peers import reference_counts, scored_topics

MEASURES = ("modified", "original", "jackknifed")
PEER = ("summary__topic__key", "summary__summarizer__code")


def compute(campaign: Campaign) -> dict[str, dict[tuple[int, int], float]]:
    """For each measure, the scores that exist, by topic and summarizer."""
    scores: dict[str, dict[tuple[int, int], float]] = {f"pyramid-{measure}": {} for measure in MEASURES}
    for topic in scored_topics(campaign):
        for summarizer, summary in topic.summaries.items():
            for measure, value in summary.scores.items():
                scores[f"pyramid-{measure}"][topic.pyramid.row.topic_id, summarizer] = value
    return scores


def settings(campaign: Campaign) -> str:
    """The signature's word on suggestions. Turning the switch does not hide the matchers that helped before."""
    plan = MarkingPlan.of(campaign)
    earlier = [name for name in matchers_that_helped(campaign) if not (plan.suggests and name == plan.matcher)]
    switch = f"suggestions:{plan.matcher}|unassisted:{plan.unassisted_percent}%" if plan.suggests else "suggestions:off"
    return f"|{switch}" + (f"|suggested-earlier:{','.join(earlier)}" if earlier else "")


@read_once
def frozen_inputs(campaign: Campaign) -> tuple[object, ...]:
    """What the frozen pyramids are, apart from any peer. Empty while there is none."""
    pyramids = list(frozen_pyramids(campaign).values_list("topic", "topic__key", "digest"))
    if not pyramids:
        return ()
    counts = reference_counts(campaign)
    references = PyramidReference.objects.filter(pyramid__in=frozen_pyramids(campaign), is_used=True)
    return (
        [(key, digest, counts.get(topic)) for topic, key, digest in pyramids],
        sorted((*row, when is None) for *row, when in references.values_list(*PEER, "place", "summary__withdrawn_at")),
    )


def fingerprint(campaign: Campaign) -> str:
    """Changes whenever a score could. Empty while no pyramid is frozen."""
    if not (pyramids := frozen_inputs(campaign)):
        return ""
    inputs = [
        campaign.marks_non_matching,
        pyramids,
        sorted(counting_annotations(campaign).values_list(*PEER, "summary__digest", "digest", "has_spans")),
        sorted(unmarked_empty_peers(campaign).values_list("topic__key", "summarizer__code")),
    ]
    return hashlib.sha256(repr(inputs).encode()).hexdigest()[:32]
