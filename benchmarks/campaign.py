"""A campaign folder of DUC's size, with texts drawn from real prose."""

from pathlib import Path

from annotation.formats.documents import write_document
from annotation.formats.records import DocumentRecord, TopicRecord
from annotation.formats.topics import write_topics
from benchmarks.rouge_workloads import PEERS, REFERENCES, Prose

TOPICS, DOCUMENT_WORDS = 50, 600


def write_campaign(folder: Path, prose: Prose, topics: int, *, documents: int = 25, peers: int = PEERS) -> Path:
    for name in ("docs", "models", "peers"):
        (folder / name).mkdir(parents=True)
    statements = []
    for number in range(1001, 1001 + topics):
        sentences = prose.stretch()
        cluster = [
            DocumentRecord(number=f"N{number}-{each}", headline=sentences[each][:80], text=text.replace("\n", "\n\n"))
            for each, text in enumerate(prose.summary(sentences, DOCUMENT_WORDS) for _ in range(documents))
        ]
        (folder / f"docs/{number}.sgml").write_text("".join(map(write_document, cluster)))
        for kind, codes in ("models", REFERENCES), ("peers", range(1, peers + 1)):
            for code in codes:
                (folder / f"{kind}/D{number}.M.250.A.{code}").write_text(prose.summary(sentences))
        numbers = tuple(document.number for document in cluster)
        statements.append(TopicRecord(identifier=f"D{number}A", title=sentences[0][:80], documents=numbers))
    (folder / "topics.sgml").write_text(write_topics(statements))
    return folder
