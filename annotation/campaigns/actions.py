from collections.abc import Iterable

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from annotation.campaigns.models import Activity, Campaign, Invitation, Member, Role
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
    taken = {*campaign.members.values_list("code", flat=True), *also_taken}
    return next(letter for letter in letters() if letter not in taken)


@transaction.atomic
def add_member(campaign: Campaign, by: Member | None, *, name: str, role: str, team: str = "") -> Member:
    campaign.lock()
    member = Member(campaign=campaign, name=name, role=role)
    if role == Role.ASSESSOR:
        member.code = free_letter(campaign)
    if role == Role.PARTICIPANT:
        team = team or name[:100]
        member.team = campaign.teams.filter(name__iexact=team).first() or campaign.teams.create(name=team)
    member.save()
    invite(member, by)
    return member


def imported_assessors(campaign: Campaign, codes: Iterable[str]) -> dict[str, Member]:
    """The members behind the assessors that imported files name, added without an account where they are new."""
    members = {member.public_code: member for member in campaign.members.all()}
    for code in dict.fromkeys(codes):
        if code not in members:
            members[code] = campaign.members.create(
                role=Role.ASSESSOR, code=code, name=f"Assessor {code}", is_imported=True
            )
    return members


@transaction.atomic
def invite(member: Member, by: Member | None) -> Invitation:
    """A new link for the member. Any earlier one stops working."""
    if member.user_id:
        raise InputError(f"{member.name} has already joined.")
    Invitation.objects.filter(member=member).delete()
    member.is_imported = False
    member.save(update_fields=["is_imported"])
    record(member, by, "invite")
    return Invitation.objects.create(member=member)


@transaction.atomic
def accept_invitation(invitation: Invitation, user: User) -> Member:
    """Joins the campaign, creating the account if it is new."""
    member = invitation.member
    if user.pk and member.campaign.members.filter(user=user).exists():
        raise InputError(
            f"{user.username} already has a role in this campaign, and an account can have only one. "
            "Sign out, then open the link again to create another account."
        )
    deleted, _ = Invitation.objects.filter(pk=invitation.pk).delete()
    if not deleted:
        raise InputError("This link has just been used. Ask the organizer for a new one.")
    user.save()
    member.user = user
    member.save(update_fields=["user"])
    record(member, member, "join")
    return member


@transaction.atomic
def set_removed(member: Member, by: Member, *, removed: bool) -> None:
    """A removed member loses access, and their work stays."""
    if member == by:
        raise InputError("You cannot remove yourself. Ask another organizer.")
    member.removed_at = timezone.now() if removed else None
    member.save(update_fields=["removed_at"])
    record(member, by, "remove" if removed else "restore")


def has_first_organizer() -> bool:
    return User.objects.filter(is_superuser=True).exists()


@transaction.atomic
def create_first_organizer(user: User) -> None:
    if has_first_organizer():
        raise InputError("This installation already has its first organizer.")
    user.is_superuser = user.is_staff = True
    user.save()
