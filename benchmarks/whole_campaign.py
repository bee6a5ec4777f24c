"""A finished campaign as a folder, with DUC 2005's proportions of summaries, grades and pyramids."""

import random
import re
from pathlib import Path

from annotation.formats.ducview.writing import write_peer_marks
from annotation.formats.records import (
    ContributorRecord,
    JudgmentRecord,
    MarkRecord,
    PeerMarksRecord,
    PyramidRecord,
    PyramidText,
    ScuRecord,
    Span,
)
from annotation.formats.tables import write_judgments
from benchmarks.campaign import write_campaign
from benchmarks.rouge_workloads import REFERENCES, Prose

PEERS, MARKED_PEERS, SCUS, MARKS = 46, 27, 60, 12
SHARE_WITH_PYRAMID = 0.4
QUESTIONS = ("content", "grammaticality", "non-redundancy", "referential-clarity", "focus", "coherence")


def write_whole_campaign(folder: Path, prose: Prose, topics: int) -> Path:
    write_campaign(folder, prose, topics, peers=PEERS)
    chance, names = random.Random(0), [f"D{number}" for number in range(1001, 1001 + topics)]
    grades = (
        JudgmentRecord(
            topic=name, summarizer=str(code), assessor="ABCD"[place % 4], question=key, score=chance.randint(1, 5)
        )
        for place, name in enumerate(names)
        for code in (*REFERENCES, *range(1, PEERS + 1))
        for key in QUESTIONS
    )
    (folder / "judgments.csv").write_text(write_judgments(grades))
    (folder / "pyramids").mkdir()
    for name in names[: round(topics * SHARE_WITH_PYRAMID)]:
        write_annotations(folder, name, chance)
    return folder


def write_annotations(folder: Path, topic: str, chance: random.Random) -> None:
    headers = [f"{topic}.M.250.A.{code}" for code in REFERENCES]
    texts = [(folder / "models" / header).read_text() for header in headers]
    clauses, scus = [clauses_of(text) for text in texts], []
    for uid in range(1, SCUS + 1):
        places = sorted(chance.sample(range(len(texts)), chance.choice([1, 1, 1, 2, 2, 3, 4])))
        contributors = tuple(ContributorRecord(reference=at, parts=(chance.choice(clauses[at]),)) for at in places)
        label = " ".join(texts[places[0]][slice(*contributors[0].parts[0])].split())
        scus.append(ScuRecord(uid=uid, label=label, weight=len(places), contributors=contributors))
    references = tuple(PyramidText(summarizer=code, text=text) for code, text in zip(REFERENCES, texts, strict=True))
    pyramid = PyramidRecord(topic=topic, scus=tuple(scus), references=references)
    for code in map(str, range(1, MARKED_PEERS + 1)):
        text = (folder / f"peers/{topic}.M.250.A.{code}").read_text()
        marked = zip(chance.sample(scus, MARKS), chance.sample(clauses_of(text), MARKS), strict=True)
        marks = tuple(MarkRecord(scu=scu.uid, parts=(span,)) for scu, span in marked)
        peer = PeerMarksRecord(topic=topic, summarizer=code, marks=marks, text=text, pyramid=pyramid)
        (folder / f"pyramids/{topic}.M.250.A.{code}.pan").write_text(write_peer_marks(peer, headers))


def clauses_of(text: str) -> list[Span]:
    return [found.span() for found in re.finditer(r"\S+( \S+){3,8}", text)]
