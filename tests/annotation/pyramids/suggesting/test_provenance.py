import pytest

from annotation.errors import InputError
from annotation.pyramids.models import MarkingPlan, Pyramid
from duclab.transfer.exporting import export_campaign
from duclab.transfer.folder import write_folder
from duclab.transfer.importing import import_paths
from evaluation.pyramids.scores import settings
from tests.annotation.pyramids.making import suggest, topic_with_pyramid
from tests.folders import imported

pytestmark = pytest.mark.django_db


def test_an_export_carries_the_switch_and_the_matchers_that_helped(campaign, tmp_path):
    topic_with_pyramid(campaign)
    Pyramid.objects.update(assisted_by="nli:some/model")
    suggest(campaign, unassisted_percent=20)
    write_folder(tmp_path / "out", export_campaign(campaign).files())
    copy = imported("copy", tmp_path / "out")
    assert settings(copy) == "|suggestions:lexical|unassisted:20%|suggested-earlier:nli:some/model"
    assert '"nli:some/model"' in export_campaign(copy).files()["campaign.toml"]


@pytest.mark.parametrize("matcher", ["nli", "nli:some/model"])
def test_no_file_makes_the_server_fetch_a_model(campaign, tmp_path, matcher):
    (tmp_path / "campaign.toml").write_text(f'suggestions = "{matcher}"\nassisted_by = ["{matcher}"]')
    assert f"has suggestions by {matcher}." in " ".join(import_paths(campaign.slug, [tmp_path / "campaign.toml"]))
    assert MarkingPlan.of(campaign).matcher == "lexical"
    assert settings(campaign) == f"|suggestions:off|suggested-earlier:{matcher}"


def test_a_file_does_not_turn_the_switch_of_a_campaign_under_way(campaign, tmp_path):
    topic_with_pyramid(campaign)
    imported(campaign.slug, tmp_path / "in", {"campaign.toml": 'suggestions = "lexical"'})
    assert settings(campaign) == "|suggestions:off"


@pytest.mark.parametrize("line", ['assisted_by = ["nli:a|cap:1"]', 'suggestions = "on"', "unassisted_percent = 101"])
def test_a_wrong_setting_is_named(campaign, tmp_path, line):
    with pytest.raises(InputError, match=f"campaign.toml.*{line.split()[0]}"):
        imported(campaign.slug, tmp_path / "in", {"campaign.toml": line})
