"""A campaign of DUC 2005's shape in which systems differ, for timing and for looking at the findings.

Its texts are drawn from real prose, and its grades and SCU marks are simulated.
"""

import random
from pathlib import Path

from annotation.formats.delimited import write_csv
from annotation.formats.records import TopicRecord
from annotation.formats.topics import write_topics
from annotation.text.words import cut_to_words
from benchmarks.rouge_workloads import PEERS, WORDS, Prose

WRITERS = "ABCDEFGHIJ"
QUESTIONS = ("content", "grammaticality", "non-redundancy", "referential-clarity", "focus", "coherence")
MARKED_PEERS, SCUS, CENTRAL_SENTENCES = 25, 60, 30


def graded_campaign(folder: Path, prose: Prose, topics: int) -> Path:
    """Two topics in five have nine references and a pyramid, and the others have four references."""
    draw = random.Random(0)
    skill = {str(code): draw.triangular(0, 0.65, 0.5) for code in range(1, PEERS + 1)} | dict.fromkeys(WRITERS, 0.8)
    fluency = {code: 4.7 if code in WRITERS else draw.gauss(3.2, 0.5) for code in skill}
    files, statements, grades, scus, presence = {}, [], [], [], []
    for number in range(301, 301 + topics):
        topic, sentences, ease = f"D{number}", prose.stretch(), draw.uniform(0.6, 1.2)
        is_large, kind = number % 5 < 2, draw.choice(["general", "specific"])
        statements.append(TopicRecord(identifier=topic, title=cut_to_words(sentences[0], 5), granularity=kind))
        weights = [min(9, int(draw.paretovariate(1.2))) for _ in range(SCUS * is_large)]
        scus += [(topic, uid, weight, f"Unit {uid}") for uid, weight in enumerate(weights, 1)]
        for code in [*draw.sample(WRITERS, 9 if is_large else 4), *list(skill)[:PEERS]]:
            quality = skill[code] * ease + draw.gauss(0, 0.12)
            drawn = (sentences[: CENTRAL_SENTENCES if draw.random() < quality else None] for _ in range(WORDS // 4))
            name = f"{'models' if code in WRITERS else 'peers'}/{topic}.M.{WORDS}.A.{code}"
            files[name] = cut_to_words("\n".join(dict.fromkeys(map(draw.choice, drawn))), WORDS)
            for question in QUESTIONS:
                grade = draw.gauss(0.5 + 5 * quality if question == "content" else fluency[code], 0.8)
                grades.append((topic, code, WRITERS[number % 10], question, min(5, max(1, round(grade)))))
            if code.isdigit() and int(code) <= MARKED_PEERS:
                found = [int(draw.random() < quality * weight / 8) for weight in weights]
                presence += [(topic, code, uid, is_found) for uid, is_found in enumerate(found, 1)]
    files["topics.sgml"] = write_topics(statements)
    files["judgments.csv"] = write_csv(("topic", "summarizer", "assessor", "question", "score"), grades)
    files["pyramids/scus.csv"] = write_csv(("topic", "scu", "weight", "label"), scus)
    files["pyramids/presence.csv"] = write_csv(("topic", "summarizer", "scu", "present"), presence)
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder
