"""Small model-written campaigns for the summarizers' tests."""

import random

from summarizers.systems.interface import Cluster, Source

FERRY = [
    "PORT AVERLY (AP) -- The island ferry stopped in March after its engine failed. The council paid for a new engine.",
    "Islanders crossed by fishing boat for six weeks. Shops on the island ran short of flour and milk.",
    "The ferry returned on Monday with lower fares. A brass band played on the quay.",
]
WORDS = "harbour engine council ferry island mayor storm bridge ticket cargo pilot market school doctor farmer"


def cluster(*documents, language="en", limit=250, narrative=""):
    sources = [Source(f"DOC-{nth}", None, paragraphs) for nth, paragraphs in enumerate(documents, 1)]
    return Cluster(sources, language, limit, "D1", narrative=narrative)


def made_up(seed, sentences=12):
    """Paragraphs that no other seed shares a phrase with."""
    chance = random.Random(seed)
    words = [*WORDS.split(), *(f"{word}{seed}" for word in WORDS.split())]
    return [f"The {' and the '.join(chance.sample(words, chance.randint(3, 6)))} met." for _ in range(sentences)]


def write_folder(folder, seeds):
    """A campaign folder with a topic for each seed."""
    (folder / "models").mkdir(parents=True)
    topics = (f"<topic><num>d{seed}b</num><title>The ferry</title></topic>" for seed in seeds)
    (folder / "topics.sgml").write_text("\n".join(topics))
    (folder / "campaign.toml").write_text("word_limit = 40")
    for seed in seeds:
        (folder / f"docs/d{seed}b").mkdir(parents=True)
        (folder / f"docs/d{seed}b/story.txt").write_text("\n\n".join(made_up(seed)))
        (folder / f"models/D{seed}.M.40.B.A").write_text(" ".join(made_up(seed)[2:4]))
    return folder
