"""Mail goes out from the worker, so that no page waits for a mail server. Its links start with DUCLAB_URL alone."""

import logging
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.core.mail import send_mail
from django.template.loader import render_to_string
from django.urls import reverse
from django_tasks import task

from annotation.campaigns.models import Invitation
from annotation.campaigns.passwords import reset_path

BEFORE_OTHER_JOBS = 10

logger = logging.getLogger(__name__)


def can_mail() -> bool:
    return bool(settings.EMAIL_HOST and settings.PUBLIC_URL)


def deliver(address: str, subject: str, template: str, path: str, **context: Any) -> str:
    """Returns why the mail did not go out, or nothing if the server took it."""
    body = render_to_string(f"annotation/campaigns/{template}", {"link": settings.PUBLIC_URL + path, **context})
    problem = ""
    if not can_mail():
        problem = "DUCLAB_MAIL_URL is not set for the worker"
    else:
        try:
            send_mail(" ".join(subject.split()), body, None, [address])
        except (OSError, ValueError) as error:  # SMTP's and TLS's errors are OSErrors
            problem = str(error) or type(error).__name__
    if problem:
        logger.warning("Mail to %s was not sent: %s", address, problem)
    return problem


def mail_invitation(invitation: Invitation) -> None:
    if invitation.member.email and can_mail():
        Invitation.objects.filter(pk=invitation.pk).update(mail=Invitation.Mail.WAITING)
        send_invitation.enqueue(invitation.pk)


@task(priority=BEFORE_OTHER_JOBS)
def send_invitation(invitation_id: int) -> None:
    waiting = Invitation.objects.filter(pk=invitation_id, mail=Invitation.Mail.WAITING)
    if invitation := waiting.select_related("member__campaign", "member__team").first():
        member, path = invitation.member, reverse("join", args=[invitation.token])
        problem = deliver(member.email, f"Join {member.campaign.name}", "invitation.txt", path, invited=member)
        waiting.update(mail=Invitation.Mail.FAILED if problem else Invitation.Mail.SENT, mail_problem=problem[:300])


@task(priority=BEFORE_OTHER_JOBS)
def send_reset_links(address: str) -> None:
    """Looks the address up only here, so that the page takes equally long whether or not it is known."""
    for user in User.objects.filter(email__iexact=address, is_active=True):
        deliver(user.email, "Choose a new duclab password", "reset.txt", reset_path(user), account=user)
