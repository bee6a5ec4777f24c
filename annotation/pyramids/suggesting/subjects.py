"""What the matcher is asked about: a peer's SCUs, a pyramid's draft, and its duplicates."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from annotation.campaigns.models import Member
from annotation.pyramids.marking import peers_for
from annotation.pyramids.models import Item, MarkingPlan, PeerAnnotation, Pyramid
from annotation.pyramids.queries import peers_to_mark, standing_annotations
from annotation.pyramids.suggesting.wordings import WordedPyramid
from annotation.summaries.models import Summary, digest_of
from annotation.text.matching import Matcher
from annotation.text.words import normalize_whitespace
from annotation.version import __version__

LONGEST_LABEL = 1000


@dataclass(frozen=True)
class Subject:
    key: str  # tells the page what it is
    name: str  # of its stored suggestions
    basis: str
    inputs: str
    compute: Callable[[Matcher], list[Item]]


class Subjects:
    """Those of one pyramid, as one member is shown them or, without one, as anyone is who has marked nothing.

    Only the member's own marks on other peers teach the matcher. Everyone marks the same peers, and peers share
    sentences, so anyone else's would carry one assessor's decisions to the next.
    """

    def __init__(self, pyramid: Pyramid, member: Member | None) -> None:
        self.plan, self.pyramid, self.member = MarkingPlan.of(pyramid.topic.campaign), pyramid, member

    @cached_property
    def worded(self) -> WordedPyramid:
        return WordedPyramid.of(self.pyramid)

    @cached_property
    def own(self) -> dict[int, PeerAnnotation]:
        if self.member is None:
            return {}
        own = standing_annotations().filter(pyramid=self.pyramid, annotator=self.member, is_adjudication=False)
        return {each.summary_id: each for each in own.order_by("pk")}

    @cached_property
    def all(self) -> list[Subject]:
        """The draft and the duplicates until the pyramid is frozen, and then the peers."""
        if not self.plan.suggests:
            return []
        return list(map(self.of_peer, self.assisted_peers())) if self.pyramid.is_frozen else self.of_building()

    def named(self, keys: list[str]) -> list[Subject]:
        subjects = {subject.key: subject for subject in self.all}
        return [subjects[key] for key in dict.fromkeys(keys) if key in subjects]

    def assisted_peers(self) -> list[Summary]:
        """By token, since the order of their rows would give away the writers."""

        def is_assisted(peer: Summary) -> bool:
            begun = self.own.get(peer.pk) or PeerAnnotation()
            return bool(begun.assisted_by) or not (begun.is_held_back or self.plan.holds_back(peer))

        topic = self.pyramid.topic
        peers = peers_for(self.member, topic) if self.member else peers_to_mark([topic.pk])
        return list(filter(is_assisted, peers.select_related("topic__campaign").order_by("token")))

    def of_peer(self, peer: Summary) -> Subject:
        text = self.own[peer.pk].text if peer.pk in self.own else peer.blind_text
        earlier = [each for each in self.own.values() if each.summary_id != peer.pk and each.items]

        def compute(matcher: Matcher) -> list[Item]:
            found = matcher.match([text], self.worded.taught_by(earlier)).suggestions(0) if self.worded.ids else []
            return [{"scu": self.worded.ids[s.scu], "parts": [[s.start, s.end]]} for s in found if s.start < s.end]

        name = f"{peer.token} {self.member.pk}" if self.member and (earlier or text != peer.blind_text) else peer.token
        basis = self.digest(text)
        inputs = self.digest(basis, self.pyramid.version, [each.digest for each in earlier])
        return Subject(peer.token, name, basis, inputs, compute)

    def of_building(self) -> list[Subject]:
        basis = self.digest([(each.place, each.summary_id) for each in self.pyramid.used_references])
        return [
            Subject("draft", "draft", basis, basis, self.draft),
            Subject("duplicates", "duplicates", basis, self.digest(basis, self.pyramid.digest), self.duplicates),
        ]

    def draft(self, matcher: Matcher) -> list[Item]:
        references = self.pyramid.used_references
        return [
            {
                "label": normalize_whitespace(scu.label)[:LONGEST_LABEL],
                "passages": [
                    {"reference": references[unit.reference].place, "parts": [[unit.start, unit.end]]}
                    for unit in sorted(scu.units)
                ],
            }
            for scu in matcher.draft([reference.text for reference in references])
        ]

    def duplicates(self, matcher: Matcher) -> list[Item]:
        ids = self.worded.ids
        pairs = matcher.duplicates(self.worded.scus) if len(ids) > 1 else []
        # A pyramid of near-identical SCUs would give a pair for every two.
        return [{"scu": ids[pair.first], "other": ids[pair.second]} for pair in pairs[: len(ids)]]

    def digest(self, *inputs: object) -> str:
        return digest_of(repr((__version__, self.plan.matcher, self.pyramid.topic.campaign.language, inputs)))
