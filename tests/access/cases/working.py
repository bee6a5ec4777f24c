"""What assessors and participants do."""

from annotation.history.actions import revisions_of
from annotation.topics.models import Task
from summarizers.systems.registry import system_named
from tests.access.planting import TYPED, word
from tests.access.visiting import get, post, save
from tests.annotation.pyramids.making import edit


def topics(w):
    search = {"q": f"{word('corpus')} {TYPED}", "source": "", "date_from": "", "offset": 0}
    yield get("corpus", "OAI", **search)
    yield get("document", "OAI", w.spare_document, q=search["q"])
    yield get("topics", "OAI", about="", page=1)
    yield post("start-topic", "AI", q=TYPED)
    yield post("claim-topic", "AI", w.trec_topic)
    for topic in (w.returned, w.submitted):
        yield get("topic", "OA", topic)
    yield get("topic-candidates", "A", w.draft)
    yield get("topic-hits", "A", w.draft, **search)
    yield get("topic-document", "OA", w.draft, document=w.spare_document.pk, q=search["q"])
    yield get("topic-duplicates", "OA", w.draft, hits=w.spare_document.pk)
    yield save("topic-mark", "A", w.draft, document=w.spare_document.pk, mark="cluster")
    yield save("topic-text", "A", w.draft, field="title", text=TYPED, settles=None)
    yield save("topic-place", "A", w.draft, list="search", document=w.document.pk, search=TYPED)
    yield save("submit-topic", "A", w.draft)
    yield get("topic-earlier-texts", "A", w.draft)
    yield post("topic-earlier-texts", "A", w.draft, revision=revisions_of(w.draft).get().pk)
    yield post("give-up-topic", "OA", w.draft)
    yield post("take-up-topic", "A", w.given_up)
    yield post("withdraw-topic", "A", w.submitted)
    yield post("approve-topic", "O", w.submitted, version="")
    yield get("send-back-topic", "O", w.submitted)
    yield post("send-back-topic", "O", w.submitted, comment=TYPED)
    yield get("correct-topic", "O", w.topic)
    yield post("correct-topic", "O", w.topic, version="", title=TYPED, narrative=TYPED, granularity="general")


def references(w):
    yield get("desk", "AIPR")
    for topic in (w.owed, w.written):
        yield get("reference", "A", topic)
    yield get("reference-revisions", "A", w.owed)
    yield save("reference-text", "A", w.owed, text=TYPED)
    yield post("reference-choose", "A", w.owed, rival_id=w.revision.pk, use_rival="on")
    yield save("reference-read", "A", w.owed, document=w.document.pk, is_read=True)
    yield save("reference-highlight", "A", w.owed, document=w.document.pk, start=0, end=5)
    yield save("reference-place", "A", w.owed, document=w.document.pk, scroll=0, caret=0, at=1)
    yield save("reference-submit", "A", w.ready, text=TYPED)
    yield post("reference-own-reopen", "", w.written)
    yield post("reference-others", "A", w.written)
    yield post("reference-others", "", w.owed)


def runs(w):
    run = w.run_of("typed")
    yield get("submission", "PR")
    yield post("submission", "PR", file=run, once_released="")
    yield get("test-set", "OPR")
    yield get("upload", "P", w.upload)
    yield post("upload", "P", w.unconfirmed, once_released="")
    yield get("uploaded-file", "OP", w.upload)
    yield get("runs", "O")
    yield post("runs", "O", team=w.rival.team_id, file=run)
    yield get("replace-run", "O", w.replacement)
    yield post("replace-run", "O", w.replacement, voided="")
    yield get("withdraw-run", "O", w.run)
    yield post("withdraw-run", "O", w.run, voided="")
    yield post("restore-run", "O", w.withdrawn_run)
    yield post("extend-deadline", "O", w.rival.team, until=w.tomorrow, once_released="")
    yield post("choose-practice", "O", topics=w.written.pk)
    yield get("trials", "PR")
    yield post("trials", "", file=run, once_released="PR")
    yield get("trial", "P", w.trial)


def built_in_runs(w):
    options = {f"option-{each.name}": each.default for each in system_named("textrank").options}
    yield get("systems", "O")
    yield get("add-built-in-run", "O", "pythy")
    yield post("add-built-in-run", "O", "textrank", **options)
    for run in (w.lead, w.oracle.run):
        yield get("run-sources", "O", run, topic=w.topic.key)
    yield post("update-run", "O", w.lead)
    yield post("train", "O")
    yield get("weights-file", "O", w.weights)


def judging(w):
    for task, question in [(Task.RESPONSIVENESS, w.question), (Task.QUALITY, w.quality)]:
        grade = {"summary": w.peer.token, "question": question.pk, "scale": question.scale, "score": 1, "seconds": 1}
        yield get(task, "A", w.topic)
        yield get(task, "", w.owed)
        yield save(f"{task}-grade", "A", w.topic, **grade)


def pyramids(w):
    for name in ("pyramid", "review", "pyramid-state"):
        yield get(name, "OA", w.unfinished, known="earlier")
        yield get(name, "O", w.owed, known="earlier")
    yield save("pyramid-edit", "A", w.unfinished, **edit({"new": {"kind": "scu", "label": TYPED}}, says=TYPED))
    yield post("pyramid-stage", "OA", w.unfinished, stage="frozen")
    mark = edit({"new": {"kind": "mark", "scu": "1", "parts": [[0, 5]]}}, says=TYPED)
    yield get("marking", "A", w.topic, once_released="AP")
    yield get("marking", "", w.owed)
    yield get("marking-state", "A", w.topic, w.peer.token, known="earlier", once_released="AP")
    yield save("marking-edit", "A", w.topic, w.peer.token, **mark, once_released="AP")
    yield get("pyramids", "O")
    yield post("pyramids", "O", mode="checklist", skipped=w.run.pk)
    yield get("pyramid-topic", "O", w.topic)
    yield post("pyramid-people", "O", w.topic, marking=w.idle.pk)
    yield post("pyramid-references", "O", w.unfinished, references=w.unfinished.summaries.first().pk)
    yield get("adjudication", "O", w.topic, w.peer.token)
    yield post("adjudication", "O", w.topic, w.peer.token, digest=w.comparison.digest)
    yield post("reopen-adjudication", "O", w.topic, w.peer.token)


def suggestions(w):
    yield get("pyramid-suggestions", "A", w.unfinished)
    yield get("marking-suggestions", "A", w.topic, peer=w.peer.token, once_released="AP")
    for name in ("pyramid-suggestions", "marking-suggestions"):
        yield get(name, "", w.owed)
    for name in ("suggestions", "suggestion-decisions", "suggestion-bias"):
        yield get(name, "O")
    yield post("suggestions", "O", suggests="on", matcher="lexical", unassisted_percent=10)


PARTS = [topics, references, runs, built_in_runs, judging, pyramids, suggestions]
