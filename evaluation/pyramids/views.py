"""What lies behind the pyramid scores of a topic."""

from collections import Counter

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_GET

from annotation.campaigns.access import MemberRequest, member_view
from annotation.campaigns.models import Role
from annotation.errors import InputError
from annotation.formats.names import code_order
from annotation.formats.records import ScuRecord
from annotation.pyramids.passages import parts_by_text, wordings
from annotation.topics.models import Topic
from evaluation.measures.pyramid import average_scu_count, ideal_weight
from evaluation.pyramids.peers import Reading, ScoredTopic, scored_topics


def scored(request: MemberRequest, topic_id: int) -> tuple[Topic, ScoredTopic]:
    topic = get_object_or_404(request.campaign.topics.approved(), pk=topic_id)
    for found in scored_topics(request.campaign, only=topic):
        return topic, found
    raise InputError(f"{topic.identifier} has no frozen pyramid, and so no pyramid scores.")


def by_tier(topic: ScoredTopic) -> list[ScuRecord]:
    return sorted(topic.pyramid.record.scus, key=lambda scu: -scu.weight)


@require_GET
@member_view(Role.ORGANIZER)
def grid(request: MemberRequest, topic: int) -> HttpResponse:
    chosen, found = scored(request, topic)
    summarizers = sorted(request.campaign.summarizers.filter(pk__in=found.summaries), key=lambda s: code_order(s.code))
    columns = [(summarizer, found.summaries[summarizer.pk]) for summarizer in summarizers]
    columns.sort(key=lambda column: (not column[1].is_in_pyramid, -column[1].scores.get("modified", 0)))
    tallies = [
        (Counter(uid for each in summary.readings for uid in {mark.scu for mark in each.marks}), len(summary.readings))
        for _, summary in columns
    ]
    rows = [
        (
            scu,
            "".join(
                "●" if tally[scu.uid] == readings else "◐" if tally[scu.uid] else "·" for tally, readings in tallies
            ),
        )
        for scu in by_tier(found)
    ]
    context = {"topic": chosen, "found": found, "columns": columns, "rows": rows}
    return render(request, "evaluation/pyramids/grid.html", context)


@require_GET
@member_view(Role.ORGANIZER)
def score(request: MemberRequest, topic: int, summarizer: int) -> HttpResponse:
    chosen, found = scored(request, topic)
    author = get_object_or_404(request.campaign.summarizers, pk=summarizer)
    summary = found.summaries.get(author.pk)
    if summary is None:
        raise InputError(f"Summary {author.code} of {chosen.identifier} has no finished annotation, and so no score.")
    scus = by_tier(found)
    rows = [scu_row(scu, summary.readings) for scu in [*scus, None]]
    weights = [scu.weight for scu in scus]
    average = average_scu_count(weights, found.references)
    own_text = chosen.summaries.current().filter(summarizer=author).values_list("text", flat=True).first()
    context = {
        "topic": chosen,
        "found": found,
        "author": author,
        "summary": summary,
        "matched": [row for row in rows if row["is_found"]],
        "missed": [row for row in rows[:-1] if not row["is_found"]],
        "weights_found": [
            sum(scu.weight for scu in scus if scu.uid in {mark.scu for mark in each.marks}) for each in summary.readings
        ],
        "average": average,
        "ideal": ideal_weight(weights, average),
        "texts": [own_text if each.text is None else each.text for each in summary.readings],
    }
    return render(request, "evaluation/pyramids/score.html", context)


def scu_row(scu: ScuRecord | None, readings: list[Reading]) -> dict[str, object]:
    """For None, the row of the non-matching units."""
    sides = [[mark for mark in each.marks if mark.scu == (scu.uid if scu else None)] for each in readings]
    return {
        "scu": scu,
        "is_found": any(sides),
        "parts": parts_by_text(sides),
        "missed_by": [
            each.annotator or "one annotator" for side, each in zip(sides, readings, strict=True) if not side
        ],
        "wordings": dict.fromkeys(
            w for side, each in zip(sides, readings, strict=True) for w in wordings(side, each.text)
        ),
    }
