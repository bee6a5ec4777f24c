"""Each question's grades, as the mean over assessors. They change with every key press, so they are never stored."""

import hashlib
from itertools import groupby
from operator import itemgetter

from django.db.models import Count

from annotation.campaigns.models import Campaign
from annotation.judging.models import Judgment
from annotation.summaries.models import Summary
from annotation.version import __version__
from evaluation.inputs import Joined
from evaluation.signatures import Scores, hash_of


def signed_scores(campaign: Campaign) -> tuple[str, Scores]:
    """Call within a snapshot. The signature is the same for the same means, whatever the rows' ids."""
    import numpy as np

    questions = dict(campaign.questions.values_list("pk", "key"))
    graded = Judgment.objects.filter(question__in=questions, is_set_aside=False)
    if not (
        rows := sorted(graded.values_list("question", "score").annotate(count=Count("*"), summaries=Joined("summary")))
    ):
        return "", {}
    official = Summary.objects.of(campaign).filter(topic__is_practice=False)
    columns = official.aggregate(Joined("id"), Joined("topic"), Joined("summarizer")).values()
    ids, topics, authors = (np.fromstring(column or "", dtype=np.int64, sep=",") for column in columns)
    keys, codes = dict(campaign.topics.values_list("pk", "key")), dict(campaign.summarizers.values_list("pk", "code"))
    cells = list(zip(topics.tolist(), authors.tolist(), strict=True))
    names = np.array([f"{keys[topic]} {codes[author]}\n".encode() for topic, author in cells], dtype=np.bytes_)
    by_id, by_name = np.argsort(ids), np.argsort(names)

    scores: Scores = {}
    digests = []
    for question, by_grade in groupby(rows, key=itemgetter(0)):
        _, grades, repeats, summaries = zip(*by_grade, strict=True)
        key, subjects = questions[question], np.fromstring(",".join(summaries), dtype=np.int64, sep=",")
        counts = np.isin(subjects, ids)
        places = by_id[np.searchsorted(ids, subjects[counts], sorter=by_id)]
        given = np.bincount(places, minlength=len(ids))
        if len(judged := by_name[given[by_name] > 0]):
            totals = np.bincount(places, np.repeat(grades, repeats)[counts], len(ids))
            means = totals[judged] / given[judged]
            scores[key] = dict(zip(map(cells.__getitem__, judged.tolist()), means.tolist(), strict=True))
            content = b"".join([*names[judged].tolist(), means.round(9).astype("<f8").tobytes()])
            digests.append((key, hashlib.sha256(content).hexdigest()))
    return (f"judgments|mean:assessors|duclab:{__version__}|inputs:{hash_of(digests)}" if scores else ""), scores
