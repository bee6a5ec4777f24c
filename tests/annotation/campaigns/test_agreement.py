import pytest
from django.urls import reverse

from annotation.campaigns.agreement import (
    Acceptance,
    current_agreement,
    needs_agreement,
    require_agreement,
    set_agreement,
)
from annotation.errors import InputError
from tests.factories import MemberFactory


@pytest.fixture
def accept(client_of, campaign, organizer):
    set_agreement(campaign, organizer, "For research only.")
    return lambda member, number=1: client_of(member).post(reverse("accept-agreement", args=[campaign.slug, number]))


def test_nothing_is_asked_without_a_text(participant):
    assert not needs_agreement(participant)


def test_each_participant_accepts_for_themselves(accept, campaign, participant):
    teammate = MemberFactory(campaign=campaign, role="participant", team=participant.team)
    accept(participant)
    accept(participant)
    require_agreement(participant)
    with pytest.raises(InputError, match="on the site"):
        require_agreement(teammate)
    assert Acceptance.objects.get().agreement.text == "For research only."


def test_only_participants_are_asked(accept, organizer, assessor, outsider):
    assert not needs_agreement(organizer)
    assert not needs_agreement(assessor)
    assert [accept(member).status_code for member in (organizer, assessor, outsider)] == [403, 403, 404]


@pytest.mark.parametrize(("text", "asks"), [("For teaching only.", True), ("For research\nonly. ", False), ("", False)])
def test_only_a_new_wording_asks_again(accept, campaign, organizer, participant, text, asks):
    accept(participant)
    set_agreement(campaign, organizer, text)
    assert needs_agreement(participant) == asks


def test_a_wording_that_was_not_shown_is_not_accepted(accept, campaign, organizer, participant):
    set_agreement(campaign, organizer, "For teaching only.")
    accept(participant, number=1)
    assert needs_agreement(participant)
    assert not Acceptance.objects.exists()


def test_the_text_is_shown_as_text(client_of, campaign, organizer, participant):
    set_agreement(campaign, organizer, "<b>Research</b> only.")
    assert "&lt;b&gt;Research" in client_of(participant).get(reverse("agreement", args=[campaign.slug])).text


@pytest.mark.parametrize(("shown", "in_force"), [("Old.", "For research only."), ("For research only.", "Old.")])
def test_only_an_edit_changes_the_agreement(accept, client_of, campaign, organizer, shown, in_force):
    client_of(organizer).post(
        reverse("joining-settings", args=[campaign.slug]), {"text": "Old.", "initial-text": shown}
    )
    assert current_agreement(campaign).text == in_force
