"""What the frame around every page shows."""

from typing import Any, NamedTuple

from django.http import HttpRequest
from django.urls import reverse

from annotation.campaigns.models import Member, Role
from annotation.history.saving import account_mark
from evaluation.releases.trials import offers_trials

SECTIONS = {
    Role.ORGANIZER: [
        ("Overview", "overview"),
        ("People", "people"),
        ("Documents", "corpus"),
        ("Topics", "topics"),
        ("Assignments", "board"),
        ("Runs", "runs"),
        ("Pyramids", "pyramids"),
        ("Results", "results"),
        ("Settings", "settings"),
    ],
    Role.ASSESSOR: [("Desk", "desk"), ("Topics", "topics"), ("Documents", "corpus")],
}


class Section(NamedTuple):
    label: str
    url: str
    is_current: bool


def participant_sections(member: Member) -> list[tuple[str, str]]:
    offered = {
        ("Your run", "submission"): True,
        ("Results", "released"): member.campaign.is_released,
        ("Score a run", "trials"): offers_trials(member.campaign),
        ("Your team", "team"): True,
        ("Desk", "desk"): member.assignments.exists(),
    }
    return [section for section, applies in offered.items() if applies]


def sections(member: Member, path: str) -> list[Section]:
    listed = SECTIONS.get(Role(member.role)) or participant_sections(member)
    urls = [(label, reverse(name, args=[member.campaign.slug])) for label, name in listed]
    return [Section(label, url, path.startswith(url)) for label, url in urls]


def frame(request: HttpRequest) -> dict[str, Any]:
    context: dict[str, Any] = {}
    if hasattr(request, "user") and request.user.is_authenticated:
        context["account_mark"] = account_mark(request.user)
    if member := getattr(request, "member", None):
        context |= {"member": member, "campaign": member.campaign, "sections": lambda: sections(member, request.path)}
    return context
