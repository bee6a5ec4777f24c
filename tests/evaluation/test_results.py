import io
import zipfile

import pytest
from bs4 import BeautifulSoup
from django.urls import reverse

from annotation.campaigns.models import Campaign
from annotation.errors import InputError
from annotation.judging.models import Judgment
from duclab.rouge import Rouge
from evaluation import scoring
from tests.folders import FOLDER, imported, scores_in


@pytest.fixture
def loaded(campaign, tmp_path):
    return imported(campaign.slug, tmp_path, FOLDER)


@pytest.fixture
def table(client_of, organizer, loaded):
    def column(measure, **query):
        page = BeautifulSoup(
            client_of(organizer).get(reverse("results", args=[loaded.slug]), query).text, "html.parser"
        )
        rows = page.select("[data-summarizer]")
        return [(row["data-summarizer"], row.select_one(f"[data-measure={measure}]").text) for row in rows]

    return column


def test_systems_rank_by_the_plain_mean_over_topics_and_humans_follow(loaded, table):
    scoring.score_campaign(loaded)
    assert table("rouge-2-r") == [("2", "0.50000"), ("3", "0.16667"), ("A", "0.33333"), ("B", "0.33333")]
    assert table("rouge-2-r", topic="D302") == [("2", "0.50000"), ("3", "0.00000")]


def test_a_missing_judgment_is_not_a_zero(loaded, table):
    scoring.score_campaign(loaded)
    assert table("content")[:2] == [("2", "4.50"), ("3", "–")]


def test_a_stale_score_is_not_shown_until_it_is_computed_again(client_of, organizer, loaded, table):
    scoring.score_campaign(loaded)
    Judgment.objects.update(score=1)
    Campaign.objects.update(word_limit=2)
    assert (table("content"), table("rouge-2-r")) == ([("2", "1.00")], [("2", "–")])
    client_of(organizer).post(reverse("score", args=[loaded.slug]))
    assert table("rouge-2-r")[0] == ("2", "1.00000")


@pytest.mark.parametrize(("setting", "value"), [("word_limit", 3), ("language", "pt"), ("extra_rouge", ["rouge-l"])])
def test_a_setting_that_changes_rouge_changes_its_signature(loaded, setting, value):
    before = scoring.ROUGE.signature(loaded)
    setattr(loaded, setting, value)
    assert scoring.ROUGE.signature(loaded) != before


def test_scoring_says_what_it_left_out(loaded):
    assert scoring.score_campaign(loaded)[0] == [
        "ROUGE: scored 6 summaries.",
        "Pyramids: left out, as no peer has been marked.",
        "Judgments: scored 1 summary.",
    ]


def test_measures_are_named_by_family_or_by_name(loaded):
    assert scoring.families_named(loaded, ["Content", "rouge-su4-r"]) == ["rouge", "judgments"]
    with pytest.raises(InputError, match="no measure 'bleu'"):
        scoring.families_named(loaded, ["bleu"])


def test_the_download_has_current_scores_even_if_nobody_scored(client_of, organizer, loaded):
    scoring.score_campaign(loaded)
    Judgment.objects.update(score=2)
    archive = zipfile.ZipFile(io.BytesIO(client_of(organizer).get(reverse("export", args=[loaded.slug])).getvalue()))
    assert scores_in(archive.read(f"{loaded.slug}/scores.csv").decode())["d301i", "2", "content"] == 2


@pytest.mark.parametrize("page", ["results", "export"])
def test_only_organizers_get_scores(client_of, loaded, assessor, participant, outsider, page):
    statuses = [
        client_of(each).get(reverse(page, args=[loaded.slug])).status_code for each in (assessor, participant, outsider)
    ]
    assert statuses == [403, 403, 404]


def test_another_alphabet_is_not_scored_as_english(campaign, tmp_path):
    imported(
        campaign.slug, tmp_path, dict.fromkeys(["models/D1.M.250.A.A", "peers/D1.M.250.A.1"], "Паром вышел в море.")
    )
    with pytest.raises(InputError, match="Set the language under Settings"):
        scoring.score_campaign(campaign)
    campaign.language = "ru"
    assert list(scoring.score_campaign(campaign)[1]["rouge-2-r"].values()) == [1]


def test_the_documented_python_call_gives_the_campaigns_rouge_l(campaign, tmp_path):
    reference, peer = "The ferry sank. The crew swam home.", "The crew swam home. The ferry sank."
    settings = {"campaign.toml": 'extra_rouge = ["rouge-l"]'}
    loaded = imported(campaign.slug, tmp_path, settings | {"models/D1.M.9.A.A": reference, "peers/D1.M.9.A.1": peer})
    ours = Rouge("rouge-l", word_limit=9, split_sentences=True).score(peer, reference)["rouge-l"].recall
    assert list(scoring.score_campaign(loaded)[1]["rouge-l-r"].values()) == [ours] == [1]
    assert "|limit:9|refs:pooled|alpha:0.5|sents:sentencex|jackknife:yes|" in scoring.ROUGE.signature(loaded)
