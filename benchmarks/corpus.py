"""Imports a generated news corpus while assessors save, then times searches in it. Prints Markdown tables.

Run it as `python -m benchmarks.corpus`. It needs WordNet (Debian's wordnet-base) and 4 GB of scratch space.
"""

import argparse
import datetime
import os
import random
import re
import sqlite3
import sys
import tempfile
import time
import uuid
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from typing import Any

import numpy as np
from django.test import Client
from django.urls import reverse

from benchmarks.timing import duration, hardware, print_row, run_process
from duclab.startup import installation

WORDNET = Path("/usr/share/wordnet")
SLUG = "benchmark"
QUERIES_PER_KIND, COMPARED_PER_KIND = 40, 10
SECONDS_BETWEEN_SAVES = 0.25
COMMONEST = (
    "the of to a and in that for is on said was with it by at as he be from has are have an will but his its not "
    "which this were they had been their would or who more about up one than after also year new last"
)
SOURCES = ("FT", "LA")
FIRST_DAY, DAYS = datetime.date(1989, 1, 1), 6 * 365
DOCUMENTS_PER_FILE = 500
WORDS_PER_SENTENCE, WORDS_PER_PARAGRAPH = 21, 63


def vocabulary() -> list[str]:
    """WordNet's words, the most often tagged first, then inflected forms and numbers for the long tail."""
    tagged: Counter[str] = Counter()
    for line in (WORDNET / "cntlist.rev").read_text().splitlines():
        tagged[line.split("%")[0]] += int(line.split()[-1])
    lemmas = {
        part: [line.split()[0] for line in (WORDNET / f"index.{part}").read_text().splitlines() if line[0] != " "]
        for part in ("noun", "verb", "adj", "adv")
    }
    forms = {word: tagged[word] for words in lemmas.values() for word in words}
    forms |= {f"{noun}s": tagged[noun] // 3 for noun in lemmas["noun"]}
    forms |= {verb.removesuffix("e") + end: tagged[verb] // 3 for verb in lemmas["verb"] for end in ("ed", "ing")}
    forms |= {f"{number:,}": 0 for number in range(60_000)}
    words = [word for word in forms if "_" not in word]
    np.random.default_rng(0).shuffle(words)
    return list(dict.fromkeys([*COMMONEST.split(), *sorted(words, key=lambda word: -forms[word])]))


class Writer:
    """Draws words by Zipf's law, steeper in the tail as in news text. A document comes back to its own words."""

    def __init__(self) -> None:
        self.words = np.array(vocabulary(), dtype=object)
        ranks = np.arange(1, len(self.words) + 1)
        weights = 1 / (ranks + 0.7) / (1 + ranks / 12_000)
        self.shares = np.cumsum(weights / weights.sum())
        self.random = np.random.default_rng(1)

    def draw(self, count: int) -> list[str]:
        ranks = np.searchsorted(self.shares[:-1], self.random.random(count))
        repeats = self.random.random(count) < 0.3
        ranks[repeats] = ranks[self.random.integers(0, count // 4 + 1, repeats.sum())]
        return list(self.words[ranks])

    def document(self, number: int, total: int) -> str:
        words = self.draw(int(self.random.lognormal(5.84, 0.7)) + 25)
        for place in range(0, len(words), WORDS_PER_SENTENCE):
            words[place] = words[place].capitalize()
            words[place - 1] += "."
            words[place - 9] += ","
        starts = range(0, len(words), WORDS_PER_PARAGRAPH)
        text = "".join(f"<P>\n{' '.join(words[start : start + WORDS_PER_PARAGRAPH])}\n</P>\n" for start in starts)
        source = SOURCES[number // DOCUMENTS_PER_FILE % len(SOURCES)]
        day = FIRST_DAY + datetime.timedelta(number * DAYS // total)
        name = f"LA{day:%m%d%y}-{number:04}" if source == "LA" else f"FT{day:%y}1-{number}"
        return (
            f"<DOC>\n<DOCNO> {name} </DOCNO>\n<DATE>{day:%y%m%d}</DATE>\n"
            f"<HEADLINE>{' '.join(words[1:9]).capitalize()}</HEADLINE>\n<TEXT>\n{text}</TEXT>\n</DOC>\n"
        )

    def write(self, folder: Path, total: int) -> None:
        folder.mkdir(parents=True)
        for start in range(0, total, DOCUMENTS_PER_FILE):
            numbers = range(start, min(total, start + DOCUMENTS_PER_FILE))
            (folder / f"news{start:07}.sgml").write_text("".join(self.document(number, total) for number in numbers))

    def queries(self) -> dict[str, list[dict[str, str]]]:
        choose, words = random.Random(2).choice, list(self.words)

        def two_dates() -> dict[str, str]:
            year = choose(range(1989, 1995))
            return {"date_from": f"{year}-01-01", "date_to": f"{year}-06-30"}

        def phrase() -> str:
            return f'"{choose(words[50:1000])} {choose(["", "", "of ", "of the "])}{choose(words[50:1000])}"'

        kinds: dict[str, Callable[[], dict[str, str]]] = {
            "A rare word": lambda: {"q": choose(words[5000:50_000])},
            "One of the 100 commonest words": lambda: {"q": choose(words[:100])},
            "Half a word": lambda: {"q": choose([word for word in words[:2000] if len(word) > 7])[:4]},
            "Four words of running text": lambda: {"q": " ".join(self.draw(4))},
            "Twenty words of running text": lambda: {"q": " ".join(self.draw(20))},
            "A phrase with common words": lambda: {"q": phrase()},
            "Three words of running text as a phrase": lambda: {"q": f'"{" ".join(self.draw(3))}"'},
            "A common word, a source and dates": lambda: {
                "q": choose(words[:500]),
                "source": "Los Angeles Times",
                **two_dates(),
            },
            "Dates alone": two_dates,
        }
        return {kind: [make() for _ in range(QUERIES_PER_KIND)] for kind, make in kinds.items()}


class Assessor:
    """Calls the site's own views, without a network between."""

    def __init__(self) -> None:
        from django.contrib.auth.models import User

        from annotation.campaigns.actions import create_campaign
        from annotation.campaigns.models import Campaign

        self.campaign = create_campaign(Campaign(slug=SLUG, name=SLUG), organizer=None)
        self.campaign.activities.update(is_switched_on=True)
        user = User.objects.create(username=SLUG)
        member = self.campaign.members.create(user=user, role="assessor", code="A", name="A")
        self.topic = self.campaign.topics.create(identifier="D1", key="D1", state="approved")
        self.topic.assignments.create(member=member, task="reference")
        self.client = Client(headers={"Host": "localhost"})
        self.client.force_login(user)
        self.version = ""

    def save(self, text: str) -> None:
        base, self.version = self.version, str(uuid.uuid4())
        address = reverse("reference-text", args=[SLUG, self.topic.pk])
        headers = {"Request-Id": self.version, "Base-Version": base}
        require_ok(self.client.post(address, {"text": text}, content_type="application/json", headers=headers))

    def search(self, query: dict[str, str]) -> None:
        forget_searches()
        response = self.client.get(reverse("corpus", args=[SLUG]), query, headers={"HX-Request": "true"})
        require_ok(response)
        if "date_from" in query and "No document matches" in response.text:
            raise SystemExit(f"The filters of {query} let nothing through, so its time would say nothing")


def forget_searches() -> None:
    from annotation.corpus.counts import phrase_counts, term_counts

    term_counts.cache_clear()
    phrase_counts.cache_clear()


def require_ok(response: Any) -> None:
    if response.status_code != 200:
        raise SystemExit(f"{response.request['PATH_INFO']} answered {response.status_code}")


def timed(function: Callable[..., object], *arguments: Any) -> tuple[float, float]:
    """Seconds on the clock, and on this thread's processor."""
    wall, processor = time.perf_counter(), time.thread_time()
    function(*arguments)
    return time.perf_counter() - wall, time.thread_time() - processor


def percentiles(seconds: Any, *shares: int) -> list[str]:
    return [duration(value) for value in np.percentile(seconds, shares)]


def print_head(*cells: str) -> None:
    print()
    print_row(*cells)
    print_row(*["---"] * len(cells))


def measure_import(assessor: Assessor, writer: Writer, folder: Path) -> None:
    def save() -> float:
        time.sleep(SECONDS_BETWEEN_SAVES)
        return timed(assessor.save, " ".join(writer.draw(250)))[0]

    before = [save() for _ in range(21)][1:]
    meanwhile = []
    with ThreadPoolExecutor() as pool:
        running = pool.submit(run_process, [sys.executable, "-m", "duclab", "import", SLUG, folder])
        while not running.done():
            meanwhile.append(save())
    run, size = running.result(), sum(path.stat().st_size for path in folder.iterdir())
    print(f"{run.output.decode().strip()} {size / 1e6:.0f} MB took {duration(run.seconds)}", end=" ")
    print(f"({duration(os.times().children_user + os.times().children_system)} of processor), {run.peak_mib:.0f} MiB.")
    print_head("Saves", "Number", "Median", "95th percentile", "Slowest")
    for name, seconds in ("Before the import", before), ("During the import", meanwhile):
        print_row(name, str(len(seconds)), *percentiles(seconds, 50, 95, 100))


def measure_searches(assessor: Assessor, writer: Writer, plain: sqlite3.Connection) -> None:
    from annotation.corpus.search import search

    def bare_search(query: str) -> None:
        forget_searches()
        search(assessor.campaign, query)

    def plain_search(query: str) -> None:
        match = query if query[0] == '"' else " OR ".join(f'"{word}"' for word in query.split())
        plain.execute("SELECT rowid FROM plain(?) ORDER BY rank LIMIT 20", [match]).fetchall()

    print(f"\nA process's first search took {duration(timed(assessor.search, {'q': 'ferry'})[0])}.")
    print_head("Search", "Median", "95th percentile", "The same, processor only", "Plain FTS5 / duclab")
    everything = []
    for kind, queries in writer.queries().items():
        times = np.array([timed(assessor.search, query) for query in queries])
        everything += list(times)
        is_comparable = list(queries[0]) == ["q"] and kind != "Half a word"
        compared = [query["q"] for query in queries[:COMPARED_PER_KIND]] if is_comparable else []
        ours, theirs = (sum(timed(way, query)[0] for query in compared) for way in (bare_search, plain_search))
        ratio = f"{theirs / ours:.3g}" if compared else ""
        print_row(kind, *percentiles(times[:, 0], 50, 95), *percentiles(times[:, 1], 95), ratio)
    wall, processor = np.transpose(everything)
    print_row("All", *percentiles(wall, 50, 95), *percentiles(processor, 95), "")


def plain_index(path: Path, slug: str) -> sqlite3.Connection:
    """The usual way to search in SQLite: FTS5's own stemmer and its own BM25."""
    from annotation.corpus.models import Document

    plain = sqlite3.connect(path)
    plain.execute("CREATE VIRTUAL TABLE plain USING fts5(headline, text, content='', tokenize='porter unicode61')")
    rows = Document.objects.filter(campaign__slug=slug).order_by("pk").values_list("pk", "headline", "text")
    with plain:
        plain.executemany("INSERT INTO plain (rowid, headline, text) VALUES (?, ?, ?)", rows.iterator())
    return plain


def measure_ranking(folder: Path, scratch: Path) -> None:
    from annotation.campaigns.models import Campaign
    from annotation.corpus.models import Document
    from annotation.corpus.search import search

    run_process([sys.executable, "-m", "duclab", "import", "cranfield", folder.resolve() / "cran.all.1400.xml"])
    campaign, plain = Campaign.objects.get(slug="cranfield"), plain_index(scratch / "cranfield.sqlite3", "cranfield")
    ids = dict(Document.objects.of(campaign).values_list("number", "pk"))
    judgments = map(str.split, (folder / "cranqrel.trec.txt").read_text().splitlines())
    relevant = {(int(topic), ids.get(number, number)) for topic, _, number, grade in judgments if int(grade) > 0}
    totals = Counter(topic for topic, _ in relevant)
    queries = re.findall(r"<title>(.*?)</title>", (folder / "cran.qry.xml").read_text(), re.DOTALL)

    def by_plain_index(query: str) -> list[int]:
        match = " OR ".join(f'"{word}"' for word in re.findall(r"\w+", query))
        return [pk for (pk,) in plain.execute("SELECT rowid FROM plain(?) ORDER BY rank LIMIT 100", [match])]

    def by_duclab(query: str) -> list[int]:
        return [hit.document.pk for hit in search(campaign, query, limit=100)]

    print_head("Cranfield", "Mean average precision at 100", "Precision at 10")
    for name, ranked in ("duclab", by_duclab), ("Plain FTS5", by_plain_index):
        scores = []
        for topic, query in enumerate(queries, 1):
            ranks = np.flatnonzero([(topic, pk) in relevant for pk in ranked(query)]) + 1
            scores.append([(np.arange(1, len(ranks) + 1) / ranks).sum() / totals[topic], (ranks <= 10).sum() / 10])
        print_row(name, *(f"{score:.3f}" for score in np.mean(scores, axis=0)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--documents", type=int, default=350_000)
    parser.add_argument(
        "--database", default="", metavar="URL", help="an empty PostgreSQL database, which is left full"
    )
    parser.add_argument("--cranfield", type=Path, metavar="FOLDER", help="measure ranking on this collection instead")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        os.environ.update(DUCLAB_HOME=str(scratch / "home"), DATABASE_URL=options.database)
        with installation():
            if options.cranfield:
                return measure_ranking(options.cranfield, scratch)
            writer, assessor = Writer(), Assessor()
            writer.write(scratch / "docs", options.documents)
            measure_import(assessor, writer, scratch / "docs")
            with closing(plain_index(scratch / "plain.sqlite3", SLUG)) as plain:
                measure_searches(assessor, writer, plain)
    print(f"\n{hardware()}, SQLite {sqlite3.sqlite_version}, load average {os.getloadavg()[1]:.1f}")
    return None


if __name__ == "__main__":
    main()
