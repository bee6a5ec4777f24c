from collections.abc import Sequence

from annotation.history.snapshot import kept_until_a_commit
from annotation.pyramids.models import Pyramid
from annotation.pyramids.queries import finished_annotations, peers_to_mark
from annotation.summaries.blindness import unwritten
from annotation.summaries.models import Summary
from annotation.text.phrases import counted
from annotation.topics.assignments import Headway
from annotation.topics.models import Assignment, Task


def headway(assignments: Sequence[Assignment]) -> dict[int, Headway]:
    """For each assignment to build, review or mark, by its pk."""
    topics = {assignment.topic_id for assignment in assignments}
    pyramids = {pyramid.topic_id: pyramid for pyramid in Pyramid.objects.filter(topic__in=topics).defer("items")}
    ready = topics_with_all_references(topics)
    marking = marking_headway([each for each in assignments if each.task == Task.MARKING], pyramids)
    building = {
        each.pk: building_headway(pyramids.get(each.topic_id), each.topic_id in ready)
        for each in assignments
        if each.task == Task.PYRAMID
    }
    review = {each.pk: review_headway(pyramids.get(each.topic_id)) for each in assignments if each.task == Task.REVIEW}
    return building | review | marking


def topics_with_all_references(topics: set[int]) -> set[int]:
    references = Summary.objects.current().filter(topic__in=topics, is_reference=True)
    owed = unwritten(Assignment.objects.filter(topic__in=topics, member__removed_at=None))
    return set(references.values_list("topic", flat=True)) - set(owed.values_list("topic", flat=True))


def building_headway(pyramid: Pyramid | None, has_references: bool) -> Headway:
    if pyramid is None:
        return Headway(0, 1, note="Not begun") if has_references else Headway(0, 1, waiting_for="the references")
    note = f"{pyramid.get_stage_display()}, {counted(pyramid.scu_count, 'SCU')}"
    return Headway(int(pyramid.stage != Pyramid.Stage.BUILDING), 1, note=note)


def review_headway(pyramid: Pyramid | None) -> Headway:
    if pyramid is None or pyramid.stage == Pyramid.Stage.BUILDING:
        return Headway(0, 1, waiting_for="the pyramid")
    note = "Frozen" if pyramid.is_frozen else f"{counted(pyramid.scu_count, 'SCU')} to review"
    return Headway(int(pyramid.is_frozen), 1, note=note)


@kept_until_a_commit
def peers_and_checks(topics: set[int]) -> tuple[dict[int, dict[int, int | None]], dict[tuple[int, int], int | None]]:
    """Each peer's author by topic, and the last SCU that each annotator has checked a finished peer for."""
    authors: dict[int, dict[int, int | None]] = {topic: {} for topic in topics}
    for topic, peer, author in peers_to_mark(topics).values_list("topic", "pk", "summarizer__member"):
        authors[topic][peer] = author
    finished = finished_annotations().filter(pyramid__topic__in=topics, is_adjudication=False)
    checked = {(peer, by): up_to for peer, by, up_to in finished.values_list("summary", "annotator", "checked_up_to")}
    return authors, checked


def marking_headway(assignments: Sequence[Assignment], pyramids: dict[int, Pyramid]) -> dict[int, Headway]:
    authors, checked = peers_and_checks({assignment.topic_id for assignment in assignments})

    def of(assignment: Assignment) -> Headway:
        member, pyramid = assignment.member_id, pyramids.get(assignment.topic_id)
        peers = [peer for peer, author in authors[assignment.topic_id].items() if author != member]
        last_number = pyramid.last_number if pyramid else 0
        done = sum(checked.get((peer, member)) == last_number for peer in peers)
        if pyramid is None or not pyramid.is_frozen:
            return Headway(done, len(peers), waiting_for="the frozen pyramid")
        return Headway(done, len(peers), waiting_for="" if peers else "the runs")

    return {assignment.pk: of(assignment) for assignment in assignments}
