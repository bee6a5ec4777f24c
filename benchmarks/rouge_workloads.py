"""Summaries for the ROUGE benchmark, drawn from a folder of real prose."""

import random
import re
from pathlib import Path

from annotation.text.sentences import split_sentences
from annotation.text.words import count_words, cut_to_words
from evaluation.rouge.topics import Topic

WORDS, PEERS, REFERENCES = 250, 32, "ABCD"
# The summaries of a topic share sentences, as real ones do, because they come from one stretch of the prose.
STRETCH = 500


class Prose:
    def __init__(self, folder: Path) -> None:
        texts = (path.read_text(errors="replace") for path in sorted(folder.rglob("*")) if path.is_file())
        sentences = (sentence for text in texts for sentence in split_sentences(re.sub("<[^<>]*>", "", text), "en"))
        self.sentences = [sentence for sentence in sentences if count_words(sentence) >= 4]
        if len(self.sentences) < 2 * STRETCH:
            raise SystemExit(f"{folder} must hold at least {2 * STRETCH} sentences of English prose.")
        self.random = random.Random(0)

    def stretch(self) -> list[str]:
        start = self.random.randrange(len(self.sentences) - STRETCH)
        return self.sentences[start : start + STRETCH]

    def summary(self, sentences: list[str], words: int = WORDS) -> str:
        return cut_to_words("\n".join(self.random.sample(sentences, words // 4)), words)

    def topics(self, count: int) -> dict[str, Topic]:
        stretches = {f"D{number:04}.M.{WORDS}.A": self.stretch() for number in range(count)}
        return {
            name: Topic(
                references={code: self.summary(sentences) for code in REFERENCES},
                peers={str(code + 1): self.summary(sentences) for code in range(PEERS)},
            )
            for name, sentences in stretches.items()
        }

    def pairs(self, count: int, words: int = WORDS) -> list[tuple[str, str]]:
        """Peers and references of which no two are the same."""
        stretches = (self.stretch() for _ in range(count))
        return [(self.summary(sentences, words), self.summary(sentences, words)) for sentences in stretches]
