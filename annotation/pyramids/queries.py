"""Which pyramids, peers and annotations take part in a campaign's evaluation."""

from collections.abc import Iterable

from django.db.models import Exists, F, OuterRef, Prefetch, Q, QuerySet
from django.db.models.functions import Left
from django.db.models.lookups import In

from annotation.campaigns.models import Campaign
from annotation.pyramids.models import MarkingPlan, PeerAnnotation, Pyramid, PyramidReference
from annotation.summaries.models import Summary

SPACES = [each for each in map(chr, range(0x3001)) if each.isspace()]
# SQLite calls Python for each text that the pattern sees, so the first character rules most of them out.
IS_EMPTY = Q(In(Left("text", 1), ["", *SPACES]), text__regex=r"^\s*$")
ADJUDICATION = PeerAnnotation.objects.filter(is_adjudication=True, summary=OuterRef("summary"))
# An adjudication takes the place of the other annotations on its peer, unless it has lapsed.
IS_IN_FORCE = Q(is_adjudication=True) | ~Exists(ADJUDICATION.exclude(checked_up_to=None))


def with_references(pyramids: QuerySet[Pyramid]) -> QuerySet[Pyramid]:
    references = PyramidReference.objects.select_related("summary__summarizer").defer("summary__text")
    return pyramids.select_related("topic__campaign").prefetch_related(Prefetch("references", references))


def frozen_pyramids(campaign: Campaign) -> QuerySet[Pyramid]:
    return Pyramid.objects.filter(topic__campaign=campaign, stage=Pyramid.Stage.FROZEN).order_by("topic__key")


def is_checklist(pyramid: Pyramid) -> bool:
    """Whether a peer that is begun now is marked without spans."""
    return not pyramid.has_spans or MarkingPlan.of(pyramid.topic.campaign).is_checklist


def evaluated_peers(topics: Iterable[int]) -> QuerySet[Summary]:
    """The summaries of the chosen runs, and of the humans who are not in the pyramid."""
    # Adding 0 keeps the planner from going through all that the author wrote on any topic.
    references = PyramidReference.objects.alias(author=F("summary__summarizer_id") + 0)
    in_pyramid = references.filter(is_used=True, pyramid__topic=OuterRef("topic"), author=OuterRef("summarizer_id"))
    is_outside = Q(summarizer__is_human=False) | ~Exists(in_pyramid)  # the first spares most rows the second
    return Summary.objects.current().filter(is_outside, topic__in=topics, summarizer__skipped_in=None)


def peers_to_mark(topics: Iterable[int]) -> QuerySet[Summary]:
    """A pyramid without spans was made from the topic's references, so none of those is a peer."""
    peers = evaluated_peers(topics).exclude(IS_EMPTY)
    return peers.exclude(is_reference=True, topic__pyramid__has_spans=False)


def standing_annotations() -> QuerySet[PeerAnnotation]:
    return PeerAnnotation.objects.filter(summary__withdrawn_at=None, summary__summarizer__skipped_in=None)


def finished_annotations() -> QuerySet[PeerAnnotation]:
    return standing_annotations().exclude(checked_up_to=None)


def counting_annotations(campaign: Campaign) -> QuerySet[PeerAnnotation]:
    """The finished annotations on frozen pyramids."""
    return finished_annotations().filter(IS_IN_FORCE, pyramid__in=frozen_pyramids(campaign))


def unmarked_empty_peers(campaign: Campaign) -> QuerySet[Summary]:
    """The empty summaries that score 0 though nobody marks them.

    Files do not say which runs were chosen. So on an imported pyramid a run with texts but no annotation at all is
    taken as not chosen: its zeros would be all that it was ranked by.
    """
    peers = evaluated_peers(frozen_pyramids(campaign).values_list("topic", flat=True))
    counting = counting_annotations(campaign)
    is_chosen = (
        Q(topic__pyramid__is_imported=False)
        | Q(summarizer__in=counting.values("summary__summarizer"))
        | ~Q(summarizer__in=peers.exclude(IS_EMPTY).values("summarizer"))
    )
    return peers.filter(IS_EMPTY, is_chosen, is_reference=False).exclude(pk__in=counting.values("summary"))
