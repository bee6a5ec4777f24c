"""Runs in sumy's own environment: `python sumy_peer.py JOBS.json` prints each job's summary and seconds as JSON.

A job has `system`, `language` (as `english`), `sentences` and `words`. The sentences come split and words are found by
a pattern, because NLTK's tokenizers need a download. Both spare sumy time.
"""

import json
import re
import sys
import time
from pathlib import Path
from typing import Any

from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
from sumy.nlp.stemmers import Stemmer
from sumy.summarizers.lex_rank import LexRankSummarizer
from sumy.summarizers.text_rank import TextRankSummarizer
from sumy.utils import get_stop_words

SYSTEMS = {"lexrank": LexRankSummarizer, "textrank": TextRankSummarizer}


class Words:
    to_words = staticmethod(re.compile(r"[^\W\d_](?:[^\W\d_]|['-])*").findall)


def summarize(job: dict[str, Any]) -> str:
    def fitting(ranked: list[Any]) -> list[Any]:
        chosen, room = [], job["words"]
        for info in ranked:
            if (words := len(str(info.sentence).split())) <= room:
                chosen.append(info)
                room -= words
        return chosen

    summarizer = SYSTEMS[job["system"]](Stemmer(job["language"]))
    summarizer.stop_words = get_stop_words(job["language"])
    document = ObjectDocumentModel([Paragraph([Sentence(text, Words) for text in job["sentences"]])])
    return "\n".join(map(str, summarizer(document, fitting)))


def timed(job: dict[str, Any]) -> dict[str, Any]:
    start = time.process_time()
    return {"summary": summarize(job), "seconds": time.process_time() - start}


if __name__ == "__main__":
    print(json.dumps([timed(job) for job in json.loads(Path(sys.argv[1]).read_text())]))
