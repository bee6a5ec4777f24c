"""Results, findings and the API."""

from evaluation.findings.pages import PAGES
from tests.access.planting import EVERYONE, TYPED
from tests.access.visiting import get, post


def results(w):
    key, code = w.topic.key, w.named_run.code
    for page, args in {"summarizer": [code], "grid": [key], "summary": [key, code]}.items():
        yield get(f"results-{page}", "O", *args)
        yield get(f"release-{page}", "", 1, *args, once_released="OPR")
    yield get("results", "O", sort="worth", topic="")
    yield get("release", "", 1, sort="worth", topic="", once_released="OPR")
    yield get("released", "", once_released="OPR")
    yield get("release-files", "", 1, once_released="OPR")
    yield get("export", "O")
    yield post("score", "O")
    yield get("automatic-scores", "O")
    yield post("automatic-scores", "O", family="pyramid-auto", matcher="lexical")
    yield get("releases", "O")
    yield post("releases", "O", number=1, note=TYPED, once_released="")
    yield post("sharing", "O", publishes_names="on")


def findings(w):
    """The slow ones answer in full only to htmx, and `test_texts.py` fetches every table and picture."""
    for page in PAGES:
        yield get("finding", "O", page.slug)
        yield get("release-finding", "", 1, page.slug, once_released="" if page.fingerprint else "OPR")
    file = ("leaderboard", "leaderboard-rouge-2-r", "csv")
    yield get("finding-file", "O", *file, measure="rouge-2-r", version="")
    yield get("release-finding-file", "", 1, *file, once_released="OPR")
    yield post("study-budget", "O", hours=9, topic_hours=1, reference_hours=1, measure=TYPED)
    yield get("report", "O")
    yield get("release-report", "", 1, once_released="OPR")


def api(w):
    """N's token stands for their own campaign, so they get answers about that."""
    yield get("api:api-root", "")
    yield get("api:openapi-json", EVERYONE)
    yield get("api:openapi-view", EVERYONE)
    for name in ("status", "topics", "download_test_set"):
        yield get(f"api:{name}", "OPRN")
    yield post("api:submit_run", "PR", file=w.run_of("typed"), priority=1, confirm=True, once_released="")
    yield post("api:score_unofficial_run", "", file=w.run_of("typed"), once_released="PR")
    yield get("api:results", "", version=1, once_released="OPR")
    yield get("api:summaries", "", w.named_run.code, version=1, once_released="OPR")
    yield get("api:released_files", "", version=1, once_released="OPR")
    for name in ("progress", "scores", "export"):
        yield get(f"api:{name}", "ON")
    yield post("api:score", "ON")
    yield get("api:job", "O", w.job)


PARTS = [results, findings, api]
