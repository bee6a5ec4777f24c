"""How far each topic's pyramid and each of its peers has come."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from annotation.campaigns.models import Member
from annotation.formats.names import code_order
from annotation.pyramids.models import Pyramid
from annotation.pyramids.organizing.actions import PYRAMID_TASKS
from annotation.pyramids.queries import peers_to_mark, standing_annotations
from annotation.topics.models import Assignment, Topic


@dataclass
class PeerProgress:
    token: str
    code: str
    finished: list[str] = field(default_factory=list)  # by whom
    begun: list[str] = field(default_factory=list)
    rechecking: list[str] = field(default_factory=list)  # those who finished before the newest SCUs
    is_adjudicated: bool = False
    has_lapsed_adjudication: bool = False

    @property
    def can_be_adjudicated(self) -> bool:
        return len(self.finished) + len(self.rechecking) > 1

    @property
    def needs_adjudication(self) -> bool:
        return len(self.finished) > 1 and not self.rechecking and not self.is_adjudicated


@dataclass
class TopicProgress:
    topic: Topic
    pyramid: Pyramid | None = None
    people: dict[str, list[Member]] = field(default_factory=lambda: {task: [] for task in PYRAMID_TASKS})
    peers: list[PeerProgress] = field(default_factory=list)

    @property
    def marked(self) -> int:
        return sum(bool(peer.finished) and not peer.rechecking for peer in self.peers)

    @property
    def to_recheck(self) -> list[PeerProgress]:
        return [peer for peer in self.peers if peer.rechecking]

    @property
    def to_adjudicate(self) -> list[PeerProgress]:
        return [peer for peer in self.peers if peer.needs_adjudication]


def progress_of(topics: Sequence[Topic]) -> list[TopicProgress]:
    rows = {topic.pk: TopicProgress(topic) for topic in topics}
    last_numbers = {}
    for pyramid in Pyramid.objects.filter(topic__in=rows).defer("items"):
        last_numbers[pyramid.pk] = pyramid.last_number
        rows[pyramid.topic_id].pyramid = pyramid
    assignments = Assignment.objects.filter(topic__in=rows, task__in=PYRAMID_TASKS, member__removed_at=None)
    for assignment in assignments.select_related("member"):
        rows[assignment.topic_id].people[assignment.task].append(assignment.member)
    peers = {}
    listed = peers_to_mark(rows).values_list("summarizer__code", "topic", "pk", "token")
    for code, topic, pk, token in sorted(listed, key=lambda row: code_order(row[0])):
        peers[pk] = PeerProgress(token, code)
        rows[topic].peers.append(peers[pk])
    annotations = standing_annotations().filter(pyramid__in=last_numbers).order_by("pk")
    for pk, pyramid_pk, name, is_adjudication, checked_up_to in annotations.values_list(
        "summary", "pyramid", "annotator__name", "is_adjudication", "checked_up_to"
    ):
        if (peer := peers.get(pk)) is None:
            continue
        if is_adjudication:
            peer.is_adjudicated, peer.has_lapsed_adjudication = checked_up_to is not None, checked_up_to is None
        elif checked_up_to is None:
            peer.begun.append(name or "Imported")
        else:
            (peer.rechecking if checked_up_to < last_numbers[pyramid_pk] else peer.finished).append(name or "Imported")
    return list(rows.values())
