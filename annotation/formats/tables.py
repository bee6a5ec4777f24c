"""The campaign folder's CSV tables: summarizers, judgments, and pyramids without spans."""

from collections.abc import Iterable, Iterator

from annotation.formats import fields
from annotation.formats.delimited import Columns, Table, read_rows, write_csv
from annotation.formats.errors import FormatError, Origin
from annotation.formats.limits import MOST_REFERENCES
from annotation.formats.names import match_key
from annotation.formats.records import (
    JudgmentRecord,
    MarkRecord,
    Notice,
    PeerMarksRecord,
    PyramidRecord,
    ScuRecord,
    SummarizerRecord,
)

TOPIC = ("topicid", "qid", "docset")
SUMMARIZER = ("summariser", "system", "peer")
SCU = ("scuid", "uid")
SUMMARIZERS: Columns = {"summarizer": ("summariser",), "name": ()}
JUDGMENTS: Columns = {
    "topic": TOPIC,
    "summarizer": SUMMARIZER,
    "assessor": ("annotator", "judge", "rater"),
    "question": (),
    "score": ("grade", "rating"),
}
SCUS: Columns = {"topic": TOPIC, "scu": SCU, "weight": (), "label": ()}
PRESENCE: Columns = {"topic": TOPIC, "summarizer": SUMMARIZER, "scu": SCU, "present": ()}
TRUTH = dict.fromkeys(("true", "yes", "y"), True) | dict.fromkeys(("false", "no", "n"), False)
# By topic key, summarizer and annotator: the first row, the topic as spelled there, and the answer for each SCU.
_Verdicts = dict[tuple[str, str, str], tuple[Origin, str, dict[int, bool]]]


def read_summarizers(name: str, table: Table) -> Iterator[SummarizerRecord]:
    for origin, row in read_rows(name, table, SUMMARIZERS):
        yield SummarizerRecord(origin=origin, code=fields.summarizer(row["summarizer"], origin), name=row["name"])


def write_summarizers(records: Iterable[SummarizerRecord]) -> str:
    return write_csv(list(SUMMARIZERS), ((record.code, record.name) for record in records))


def read_judgments(name: str, table: Table) -> Iterator[JudgmentRecord | Notice]:
    blank: list[Origin] = []
    for origin, row in read_rows(name, table, JUDGMENTS):
        topic = fields.topic(row["topic"], origin)
        summarizer = fields.summarizer(row["summarizer"], origin)
        assessor = fields.assessor(row["assessor"], origin)
        question = fields.question_key(row["question"], origin)
        if not row["score"]:
            blank.append(origin)
            continue
        score = fields.number(row["score"], "score", origin)
        yield JudgmentRecord(
            origin=origin, topic=topic, summarizer=summarizer, assessor=assessor, question=question, score=score
        )
    if blank:
        yield Notice(origin=blank[0], message=f"rows without a score were left out as not judged: {len(blank):,}")


def write_judgments(records: Iterable[JudgmentRecord]) -> str:
    rows = ((each.topic, each.summarizer, each.assessor, each.question, _plain(each.score)) for each in records)
    return write_csv(list(JUDGMENTS), rows)


def _plain(score: float) -> float:
    return int(score) if score == int(score) else score


def read_scus(name: str, table: Table) -> Iterator[PyramidRecord]:
    pyramids: dict[str, tuple[Origin, str, dict[int, ScuRecord]]] = {}
    for origin, row in read_rows(name, table, SCUS):
        topic = fields.topic(row["topic"], origin)
        uid = fields.integer(row["scu"], "SCU", origin)
        weight = fields.integer(row["weight"], "weight", origin, 0, MOST_REFERENCES)
        scu = ScuRecord(uid=uid, label=row["label"], weight=weight)
        _, _, scus = pyramids.setdefault(match_key(topic), (origin, topic, {}))
        if scus.setdefault(uid, scu) != scu:
            raise FormatError(origin, f"an earlier row gives SCU {uid} of this topic another weight or label")
    for origin, topic, scus in pyramids.values():
        yield PyramidRecord(origin=origin, topic=topic, scus=tuple(scus.values()))


def write_scus(pyramids: Iterable[PyramidRecord]) -> str:
    rows = ((pyramid.topic, scu.uid, scu.weight, scu.label) for pyramid in pyramids for scu in pyramid.scus)
    return write_csv(list(SCUS), rows)


def read_presence(name: str, table: Table) -> Iterator[PeerMarksRecord | Notice]:
    peers: _Verdicts = {}
    for origin, row in read_rows(name, table, PRESENCE, {"annotator": ("assessor",)}):
        topic = fields.topic(row["topic"], origin)
        annotator = row["annotator"] and fields.assessor(row["annotator"], origin)
        key = match_key(topic), fields.summarizer(row["summarizer"], origin), annotator
        uid, present = fields.integer(row["scu"], "SCU", origin), _is_present(row["present"], origin)
        _, _, verdicts = peers.setdefault(key, (origin, topic, {}))
        if verdicts.setdefault(uid, present) != present:
            raise FormatError(origin, f"an earlier row says the opposite of SCU {uid} in this summary")
    for (_, summarizer, annotator), (origin, topic, verdicts) in peers.items():
        marks = tuple(MarkRecord(scu=uid) for uid, present in verdicts.items() if present)
        yield PeerMarksRecord(origin=origin, topic=topic, summarizer=summarizer, annotator=annotator, marks=marks)
    yield from _partial_answers(peers)


def _partial_answers(peers: _Verdicts) -> Iterator[Notice]:
    """A table without a single "no" lists only what was found, so a missing row says nothing there."""
    if all(all(verdicts.values()) for _, _, verdicts in peers.values()):
        return
    most: dict[str, int] = {}
    for (key, _, _), (_, _, verdicts) in peers.items():
        most[key] = max(most.get(key, 0), len(verdicts))
    if partial := [peer for peer, (_, _, verdicts) in peers.items() if len(verdicts) < most[peer[0]]]:
        (key, summarizer, _), (origin, topic, verdicts) = partial[0], peers[partial[0]]
        message = (
            f"peer {summarizer} of topic {topic} has answers for {len(verdicts):,} of {most[key]:,} SCUs, "
            f"and the rest count as absent; peers that look unfinished: {len(partial):,}"
        )
        yield Notice(origin=origin, message=message)


def _is_present(cell: str, origin: Origin) -> bool:
    if cell.lower() in TRUTH:
        return TRUTH[cell.lower()]
    return bool(fields.integer(cell, "value of 'present'", origin, 0, 1))


def write_presence(peers: Iterable[PeerMarksRecord]) -> str:
    """A row for each SCU of each peer's `pyramid`. The column `annotator` is added where any peer names one."""
    peers = list(peers)
    header = [*PRESENCE, "annotator"] if any(peer.annotator for peer in peers) else list(PRESENCE)
    rows = (
        (peer.topic, peer.summarizer, uid, int(present), peer.annotator)[: len(header)]
        for peer in peers
        for uid, present in _verdicts(peer).items()
    )
    return write_csv(header, rows)


def _verdicts(peer: PeerMarksRecord) -> dict[int, bool]:
    if peer.pyramid is None:
        raise ValueError(f"Without the pyramid of {peer.topic}, the SCUs that a peer lacks cannot be listed.")
    present = {mark.scu for mark in peer.marks}
    return {scu.uid: scu.uid in present for scu in peer.pyramid.scus}
