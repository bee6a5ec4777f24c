"""A campaign the size of DUC 2005, in which every fact is a line of real prose and so an SCU with known spans.

Three fifths of the topics have 4 references and the rest 9. Every peer is marked and graded, and a fifth twice.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from annotation.formats.records import (
    ContributorRecord,
    MarkRecord,
    PeerMarksRecord,
    PyramidRecord,
    PyramidText,
    ScuRecord,
    TopicRecord,
)
from annotation.formats.topics import write_topics
from annotation.text.words import cut_to_words
from benchmarks.rouge_workloads import Prose
from benchmarks.simulated_world import FACTS, Said, World

AUTHORS, FACT_WORDS = "ABCDEFGHIJ", 12
SLIPS = 0.15  # of the SCUs that an annotator overlooks


class SimulatedTopic:
    def __init__(self, number: int, prose: Prose, random: np.random.Generator) -> None:
        self.number, self.key = number, f"D{1001 + number}"
        long_enough = sorted(set(prose.stretch()), key=lambda each: (len(each.split()) < FACT_WORDS, each[::-1]))
        self.facts = [cut_to_words(" ".join(each.split()), FACT_WORDS) for each in long_enough[:FACTS]]
        self.granularity = "general" if number % 2 else "specific"
        self.said: Said = World(consensus=1.1 if number % 2 else 1.3).topic(random, 9 if number % 5 < 2 else 4)
        self.authors = sorted(random.choice(list(AUTHORS), len(self.said.references), replace=False))

    def text(self, stated: np.ndarray) -> str:
        return "\n".join(self.facts[fact] for fact in np.flatnonzero(stated))

    def write(self, folder: Path) -> None:
        for author, stated in zip(self.authors, self.said.references, strict=True):
            (folder / f"models/{self.key}.M.250.A.{author}").write_text(self.text(stated))
        for system, stated in enumerate(self.said.systems, 1):
            (folder / f"peers/{self.key}.M.250.A.{system}").write_text(self.text(stated))

    def pyramid(self) -> PyramidRecord:
        texts = list(map(self.text, self.said.references))
        scus = []
        for fact in np.flatnonzero(self.said.references.any(axis=0)).tolist():
            label, places = self.facts[fact], np.flatnonzero(self.said.references[:, fact]).tolist()
            starts = {place: texts[place].index(label) for place in places}
            contributors = tuple(
                ContributorRecord(reference=place, parts=((start, start + len(label)),))
                for place, start in starts.items()
            )
            scus.append(ScuRecord(uid=fact + 1, label=label, weight=len(places), contributors=contributors))
        references = tuple(PyramidText(summarizer=a, text=text) for a, text in zip(self.authors, texts, strict=True))
        return PyramidRecord(topic=self.key, scus=tuple(scus), references=references)

    def readings(self, random: np.random.Generator) -> Iterator[tuple[str, str, list[int]]]:
        """A peer's code, an assessor's letter and the SCUs that they find."""
        for assessor in random.choice(list(AUTHORS), 1 if self.number % 10 not in (0, 3) else 2, replace=False):
            for system, stated in enumerate(self.said.systems, 1):
                found = stated & self.said.references.any(axis=0) & (random.random(FACTS) > SLIPS)
                yield str(system), assessor, (np.flatnonzero(found) + 1).tolist()


def simulated_campaign(slug: str, folder: Path, prose: Prose, count: int) -> Any:
    """Scored, with an organizer."""
    from django.contrib.auth.models import User

    from annotation.campaigns.models import Campaign
    from duclab.transfer.importing import import_paths
    from evaluation.scoring import score_campaign

    random = np.random.default_rng(0)
    topics = [SimulatedTopic(number, prose, random) for number in range(count)]
    for name in ("models", "peers"):
        (folder / name).mkdir(parents=True)
    for topic in topics:
        topic.write(folder)
    statements = [TopicRecord(identifier=f"{t.key}A", title=t.facts[0], granularity=t.granularity) for t in topics]
    (folder / "topics.sgml").write_text(write_topics(statements))
    import_paths(slug, [folder])
    campaign = Campaign.objects.get(slug=slug)
    campaign.members.create(user=User.objects.create(username=slug), role="organizer", name="Organizer")
    for topic in topics:
        assess(campaign, topic, random)
    score_campaign(campaign)
    return campaign


def assess(campaign: Any, topic: SimulatedTopic, random: np.random.Generator) -> None:
    from annotation.judging.models import Judgment
    from annotation.pyramids.importing import store_peer_marks, store_pyramid

    row = campaign.topics.get(key=topic.key)
    summaries = {each.summarizer.code: each for each in row.summaries.select_related("summarizer")}
    members, questions = {each.code: each for each in campaign.members.all()}, list(campaign.questions.all())
    store_pyramid(row, topic.pyramid(), [summaries[author] for author in topic.authors])
    marks, grades = [], []
    for system, assessor, uids in topic.readings(random):
        summary, member, place = summaries[system], members[assessor], AUTHORS.index(assessor)
        found = tuple(MarkRecord(scu=uid) for uid in uids)
        marks.append((PeerMarksRecord(topic=topic.key, summarizer=system, marks=found), summary, member))
        worths = 1 + int(system) / 10 + (place - 4.5) / 10 + random.normal(0, np.linspace(0.5, 1.2, len(questions)))
        grades += [
            Judgment(summary=summary, member=member, question=question, score=score, seconds=random.gamma(4, 3 + place))
            for question, score in zip(questions, worths.round().clip(1, 5), strict=True)
        ]
    store_peer_marks(marks)
    Judgment.objects.bulk_create(grades)
