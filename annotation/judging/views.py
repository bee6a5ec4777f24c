from typing import Any

from django.db.models import QuerySet
from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_safe

from annotation.campaigns.access import MemberRequest, member_view
from annotation.campaigns.activities import require_open
from annotation.campaigns.models import Member, Role
from annotation.errors import InputError
from annotation.history.saving import Write, background_save, conflict
from annotation.judging.actions import Grade, give_grade, questions_asked
from annotation.judging.forms import GradeForm
from annotation.judging.models import SHOWS_TOPIC, Judgment
from annotation.prepared import prepared
from annotation.summaries.blindness import admit_to_summaries, being_written_for, in_blind_order
from annotation.summaries.models import Summary
from annotation.topics.assignments import assigned_topic
from annotation.topics.models import Task, Topic


@prepared
def current_summaries(topic: int) -> QuerySet[Summary]:
    return Summary.objects.current().filter(topic=topic).only("topic", "token", "text")


@prepared
def summaries_named(topic: int, token: str) -> QuerySet[Summary]:
    return Summary.objects.filter(topic=topic, token=token).only("topic")


@prepared
def judgments_by(member: int, topic: int) -> QuerySet[Judgment]:
    return Judgment.objects.filter(member=member, summary__in=Summary.objects.filter(topic=topic))


def topic_to_judge(member: Member, topic_id: int, task: Task, *, is_opening: bool = False) -> Topic:
    topic = assigned_topic(member, topic_id, task)
    require_open(member.campaign, task.activity)
    if is_opening and being_written_for(topic.pk, timezone.now()):
        raise InputError("Judging waits for this topic's references. If you write one, submit your own reference.")
    admit_to_summaries(member, topic)
    return topic


@require_safe
@member_view(Role.ASSESSOR)
def judge(request: MemberRequest, topic: int, task: Task) -> HttpResponse:
    """Sends all of a topic's summaries at once, so that moving on never waits for the network."""
    judged = topic_to_judge(request.member, topic, task, is_opening=True)
    questions = questions_asked(request.campaign.pk, SHOWS_TOPIC[task])
    if not questions:
        raise InputError("This campaign asks no questions in this task. An organizer can add them under Settings.")
    summaries = in_blind_order(current_summaries(judged.pk), request.member, task)
    if not summaries:
        raise InputError("This topic has no summaries yet. Come back when references or runs have arrived.")
    for summary in summaries:
        summary.topic = judged
    own = judgments_by(request.member.pk, judged.pk)
    grades = {(judgment.summary_id, judgment.question_id): state_of(judgment) for judgment in own}
    sheet = {
        "url": reverse(f"{task}-grade", args=[request.campaign.slug, judged.pk]),
        "questions": [
            {"id": each.pk, "text": each.text, "scale": each.scale, "low": each.low, "high": each.high}
            | {"labels": each.labels}
            for each in questions
        ],
        "summaries": [
            {"token": each.token, "text": each.blind_text, "grades": [grades.get((each.pk, q.pk)) for q in questions]}
            for each in summaries
        ],
    }
    context = {"sheet": sheet, "questions": questions, "has_piles": any(each.relative for each in questions)}
    return render(
        request, f"annotation/judging/{task}.html", context | ({"topic": judged} if SHOWS_TOPIC[task] else {})
    )


def state_of(judgment: Judgment) -> dict[str, Any]:
    return {"score": judgment.score, "version": judgment.version, "seconds": judgment.seconds or 0}


@member_view(Role.ASSESSOR)
@background_save
def grade(request: MemberRequest, write: Write, topic: int, task: Task) -> HttpResponse:
    judged = topic_to_judge(request.member, topic, task)
    sent = write.cleaned(GradeForm)
    if not (named := summaries_named(judged.pk, sent.pop("summary"))):
        raise Http404
    unseen = give_grade(named[0], request.member, task, Grade(**sent, base=write.base, version=write.id))
    if unseen is None:
        return JsonResponse({})
    mine = "took the grade back" if sent["score"] is None else f"gave {sent['score']}"
    message = f"You {mine} for “{unseen.question.text}”, but another tab had saved {unseen.score:g}, which stands."
    return conflict(message, stored=state_of(unseen))
