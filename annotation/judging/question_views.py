from django.contrib import messages
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from annotation.campaigns.access import MemberRequest, member_view, posted
from annotation.campaigns.models import Role
from annotation.errors import InputError
from annotation.judging import question_actions as actions
from annotation.judging.forms import QuestionForm
from annotation.judging.models import SHOWS_TOPIC
from annotation.topics.models import Task


@require_safe
@member_view(Role.ORGANIZER)
def questions(request: MemberRequest) -> HttpResponse:
    asked = list(request.campaign.questions.annotate(judgment_count=Count("judgments")).order_by("pk"))
    tasks = [
        (title, [question for question in asked if question.shows_topic == SHOWS_TOPIC[task]])
        for task, title in [(Task.RESPONSIVENESS, "With the topic in view"), (Task.QUALITY, "Without the topic")]
    ]
    context = {"tasks": tasks, "year": actions.nist_form_of(request.campaign)}
    return render(request, "annotation/judging/questions.html", context)


@require_http_methods(["GET", "POST"])
@member_view(Role.ORGANIZER)
def write_question(request: MemberRequest, question: int | None = None) -> HttpResponse:
    edited = None if question is None else get_object_or_404(request.campaign.questions, pk=question)
    form = QuestionForm(posted(request), edited)
    if form.is_valid():
        try:
            if edited:
                actions.edit_question(edited, request.member, form.record())
            else:
                actions.add_question(request.campaign, request.member, form.record())
        except InputError as error:
            form.add_error(None, str(error))
        else:
            messages.success(request, f"Saved the question “{form.record().key}”.")
            return redirect("questions", request.campaign.slug)
    return render(request, "annotation/judging/question.html", {"form": form, "question": edited})


@require_POST
@member_view(Role.ORGANIZER)
def remove_question(request: MemberRequest, question: int) -> HttpResponse:
    removed = get_object_or_404(request.campaign.questions, pk=question)
    actions.remove_question(removed, request.member)
    messages.success(request, f"Removed the question “{removed.key}”.")
    return redirect("questions", request.campaign.slug)


@require_POST
@member_view(Role.ORGANIZER)
def use_nist_form(request: MemberRequest) -> HttpResponse:
    year = request.POST.get("year", "")
    if year not in actions.NIST_FORMS:
        raise InputError("Choose the form of 2005 or that of 2006.")
    actions.use_nist_form(request.campaign, request.member, year)
    messages.success(request, f"The campaign now asks the questions of DUC {year}.")
    return redirect("questions", request.campaign.slug)
