from collections.abc import Iterable

from django.contrib.auth.models import User
from django.db import IntegrityError, transaction
from django.utils import timezone

from annotation.campaigns.mail import mail_invitation
from annotation.campaigns.models import Activity, Campaign, Invitation, Member, Role, new_invitation_token
from annotation.campaigns.teams import new_team, team_named
from annotation.errors import InputError
from annotation.formats.names import letters
from annotation.history.actions import record


@transaction.atomic
def create_campaign(campaign: Campaign, organizer: User | None) -> Campaign:
    campaign.save()
    Activity.objects.bulk_create(Activity(campaign=campaign, kind=kind) for kind in Activity.Kind)
    if organizer:
        campaign.members.create(user=organizer, role=Role.ORGANIZER, name=organizer.username)
    return campaign


def free_letter(campaign: Campaign, also_taken: Iterable[str] = ()) -> str:
    taken = {code.upper() for code in [*campaign.members.values_list("code", flat=True), *also_taken]}
    return next(letter for letter in letters() if letter not in taken)


@transaction.atomic
def add_member(
    campaign: Campaign, by: Member | None, *, name: str, role: str, team: str = "", email: str = ""
) -> Member:
    campaign.lock()
    member = Member(campaign=campaign, name=name, role=role, email=email)
    if role == Role.ASSESSOR:
        member.code = free_letter(campaign)
    if role == Role.PARTICIPANT:
        member.team = team_named(campaign, team) if team else new_team(campaign, name[:100])
    member.save()
    invite(member, by)
    return member


@transaction.atomic
def correct_member(member: Member, by: Member, *, name: str, email: str, team: str = "") -> None:
    member.campaign.lock()
    member.refresh_from_db()
    record(member, by, "correct", old_name=member.name, old_email=member.email, old_team=member.team_id)
    # The old link may have gone to the wrong person.
    needs_new_link = email != member.email and Invitation.objects.filter(member=member).exists()
    member.name, member.email = name, email
    if team and member.role == Role.PARTICIPANT:
        member.team = team_named(member.campaign, team)
    member.save(update_fields=["name", "email", "team"])
    if needs_new_link:
        invite(member, by)


def imported_assessors(campaign: Campaign, codes: Iterable[str]) -> dict[str, Member]:
    """The members behind the assessors that imported files name, added without an account where they are new."""
    known = {member.public_code.upper(): member for member in campaign.members.all()}
    named = dict.fromkeys(codes)
    for code in named:
        if code.upper() not in known:
            known[code.upper()] = campaign.members.create(
                role=Role.ASSESSOR, code=code, name=f"Assessor {code}", is_imported=True
            )
    return {code: known[code.upper()] for code in named}


@transaction.atomic
def invite(member: Member, by: Member | None, token: str = "") -> Invitation:
    """A new link for the member, mailed where that is possible. Any earlier one stops working."""
    member.campaign.lock()
    member.refresh_from_db(fields=["user", "removed_at"])
    if member.user_id:
        raise InputError(f"{member.name} has already joined.")
    if member.removed_at:
        raise InputError(f"{member.name} has been removed. Restore them first.")
    Invitation.objects.filter(member=member).delete()
    member.is_imported = False
    member.save(update_fields=["is_imported"])
    record(member, by, "invite")
    invitation = Invitation.objects.create(member=member, token=token or new_invitation_token())
    mail_invitation(invitation)
    return invitation


@transaction.atomic
def accept_invitation(invitation: Invitation, user: User) -> Member:
    """Joins the campaign, creating the account if it is new."""
    member = invitation.member
    member.campaign.lock()
    if user.pk and member.campaign.members.filter(user=user).exists():
        raise InputError(
            f"{user.username} already has a role in this campaign, and an account can have only one. "
            "Sign out, then open the link again to create another account."
        )
    deleted, _ = Invitation.objects.filter(pk=invitation.pk).delete()
    if not deleted:
        raise InputError("This link has just been used. Ask the organizer for a new one.")
    if not user.pk:
        try:
            user.save()
        except IntegrityError:
            raise InputError("That username has just been taken. Choose another.") from None
    member.user = user
    member.save(update_fields=["user"])
    record(member, member, "join")
    return member


@transaction.atomic
def set_removed(member: Member, by: Member, *, removed: bool) -> None:
    """A removed member loses access, and their work stays. Whoever removes stays too, so an organizer is left."""
    members = member.campaign.members
    member.campaign.lock()
    if member == by:
        raise InputError("You cannot remove yourself. Ask another organizer.")
    if not members.active().filter(pk=by.pk).exists():
        raise InputError("Another organizer has just removed you from this campaign.")
    member.removed_at = timezone.now() if removed else None
    member.save(update_fields=["removed_at"])
    record(member, by, "remove" if removed else "restore")
    if removed:
        Invitation.objects.filter(member=member).delete()
    if removed and member.is_organizer and member.user_id:
        # They have seen the other organizers' unused links, and could come back through one.
        Invitation.objects.filter(member__in=members.filter(role=Role.ORGANIZER)).update(expires_at=timezone.now())


def has_first_organizer() -> bool:
    return User.objects.filter(is_superuser=True).exists()


@transaction.atomic
def create_first_organizer(user: User) -> None:
    if has_first_organizer():
        raise InputError("This installation already has its first organizer.")
    user.is_superuser = user.is_staff = True
    user.save()
