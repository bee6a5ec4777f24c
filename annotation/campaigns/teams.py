import unicodedata

from django.db import transaction
from django.db.models import Value
from django.db.models.functions import Concat, Substr

from annotation.campaigns.models import Campaign, Member, Team
from annotation.errors import InputError
from annotation.history.actions import record


def name_key(name: str) -> str:
    """Equal for names that differ only in letter case, spacing or how their accents are encoded."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def teams_by_key(campaign: Campaign) -> dict[str, Team]:
    return {name_key(team.name): team for team in campaign.teams.all()}


def team_named(campaign: Campaign, name: str) -> Team:
    return teams_by_key(campaign).get(name_key(name)) or campaign.teams.create(name=name)


def require_free_name(campaign: Campaign, name: str, holder: Team | None = None) -> None:
    namesake = teams_by_key(campaign).get(name_key(name))
    if namesake and namesake != holder:
        raise InputError(f"There is already a team named {namesake.name}. Give this one another name.")


def new_team(campaign: Campaign, name: str) -> Team:
    require_free_name(campaign, name)
    return campaign.teams.create(name=name)


@transaction.atomic
def rename_team(team: Team, by: Member, name: str) -> None:
    team.campaign.lock()
    require_free_name(team.campaign, name, holder=team)
    record(team, by, "rename", old_name=team.name)
    team.runs.filter(name__startswith=team.name).update(name=Concat(Value(name), Substr("name", len(team.name) + 1)))
    team.name = name
    team.save(update_fields=["name"])
