import re
from statistics import fmean

import pytest
from django.urls import reverse

from duclab.transfer.exporting import export_campaign
from duclab.transfer.folder import write_folder
from evaluation import rouge, scoring
from evaluation.measures import basic_elements
from tests.folders import imported, scores_in

TEXTS = {
    "models/D1.M.250.A.A": "The court indicted two Libyans for the bombing. Extreme poverty fell.",
    "models/D1.M.250.A.B": "Two Libyans were indicted for a bombing in Scotland.",
    "models/D1.M.250.A.C": "Extreme poverty rose, and the | court closed.",
    "peers/D1.M.250.A.1": "A court indicts three Libyans\nfor bombings.",
    "peers/D1.M.250.A.2": "",
}


@pytest.fixture
def parser_installed(missing_tool):
    if lack := basic_elements.parser_lack("en"):
        missing_tool(lack)


def test_hm_ignores_the_relation_and_both_are_jackknifed():
    topic = rouge.Topic(
        references={"A": "poverty|extreme|amod\nfell|poverty|nsubj\n", "B": "poverty|extreme|amod\n"},
        peers={"1": "poverty|extreme|compound\nfalls|poverty|nsubj\n"},
    )
    assert basic_elements.recalls(topic, "HM") == {"1": 1, "A": 1, "B": 0.5}
    assert basic_elements.recalls(topic, "HMR") == {"1": 0.25, "A": 1, "B": 0.5}


def test_without_the_extra_scoring_says_how_to_get_it(campaign, tmp_path, monkeypatch):
    monkeypatch.setattr(basic_elements, "find_spec", lambda name: None)
    [line] = scoring.score_campaign(imported(campaign.slug, tmp_path, TEXTS), ["be"])[0]
    assert line.startswith("Basic Elements: left out")
    assert "pip install '.[models]'" in line


def test_parsed_elements_are_shown_and_exported_and_the_perl_script_scores_them_alike(
    parser_installed, campaign, organizer, client_of, tmp_path, perl_rouge
):
    imported(campaign.slug, tmp_path / "in", TEXTS)
    scoring.score_campaign(campaign, ["be"])
    files = export_campaign(campaign).files()
    write_folder(tmp_path / "out", files)
    elements = files["be/models/D1.M.250.A.A"].decode().splitlines()
    assert {"indicted|libyans|dobj", "indicted|bombing|for", "poverty|extreme|amod"} <= set(elements)
    assert not any(element.split("|")[1] in ("the", "for", ".") for element in elements)

    scores = {cell[1:]: value for cell, value in scores_in(files["scores.csv"]).items()}
    for mode in ("hm", "hmr"):
        printed = perl_rouge(["-m", "-a", "-d", "-3", mode.upper(), "simplejk.in"], tmp_path / "out/be")
        assert printed == files[f"be/simplejk.m.{mode}.out"]
        rounds = re.findall(r"^1 \S+ Eval \S+ R:(\S+)", printed.decode(), re.MULTILINE)
        assert scores["1", f"be-{mode}-r"] == pytest.approx(fmean(map(float, rounds)))
    assert scores["1", "be-hm-r"] > scores["2", "be-hm-r"] == 0

    page = client_of(organizer).get(reverse("results-summary", args=[campaign.slug, "D1", "1"]))
    assert ("indicts", "libyans", "dobj", 2) in page.context["elements"]
    assert "not the one that NIST used" in page.text


def test_a_preposition_is_the_relation_in_universal_dependencies_too(parser_installed):
    from spacy.tokens import Doc
    from spacy.vocab import Vocab

    words, relations = "O avião foi achado em Bukavu .", "det nsubj:pass aux:pass ROOT case obl punct"
    parse = Doc(Vocab(), words.split(), heads=[1, 3, 3, 3, 5, 3, 3], deps=relations.split())
    assert list(basic_elements.elements_of(parse)) == [("achado", "avião", "nsubj:pass"), ("achado", "Bukavu", "em")]
