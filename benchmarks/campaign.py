"""Times import, scoring and export as whole commands, on a DUC-sized campaign and on ten times its topics.

Run it as `python -m benchmarks.campaign FOLDER`, where FOLDER holds English prose.
"""

import argparse
import sys
import tempfile
from functools import partial
from pathlib import Path

from annotation.formats.documents import write_document
from annotation.formats.records import DocumentRecord, TopicRecord
from annotation.formats.topics import write_topics
from benchmarks.rouge_workloads import PEERS, REFERENCES, Prose
from benchmarks.timing import Run, duration, hardware, median_runs, print_row, run_process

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


def time_commands(scratch: Path, prose: Prose, topics: int, repeats: int) -> dict[str, Run]:
    def duclab(*arguments: str | Path) -> Run:
        environment = {"DUCLAB_HOME": str(scratch / "home"), "DATABASE_URL": ""}
        return run_process([sys.executable, "-m", "duclab", *arguments], env=environment)

    source = write_campaign(scratch / "source", prose, topics)
    duclab("migrate")
    imported = duclab("import", "trial", source)
    jobs = [
        partial(duclab, "score", "trial", "--measures", "rouge"),
        partial(duclab, "export", "trial", scratch / "out"),
    ]
    scored, exported = median_runs(jobs, repeats)
    return {"import": imported, "score --measures rouge": scored, "export": exported}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="English prose, as plain text or SGML")
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()
    prose = Prose(arguments.folder)
    with tempfile.TemporaryDirectory() as scratch:
        usual, large = (
            time_commands(Path(scratch, str(n)), prose, n, arguments.repeats) for n in (TOPICS, 10 * TOPICS)
        )
    print(hardware(), end="\n\n")
    print_row("Command", f"{TOPICS} topics", f"{10 * TOPICS} topics", "Growth")
    print_row(*["---"] * 4)
    for name in usual:
        cells = (f"{duration(run.seconds)}, {run.peak_mib:.0f} MiB" for run in (usual[name], large[name]))
        print_row(f"`duclab {name}`", *cells, f"{large[name].seconds / usual[name].seconds:.1f}×")


if __name__ == "__main__":
    main()
