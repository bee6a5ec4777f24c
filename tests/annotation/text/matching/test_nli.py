import json

import pytest

from annotation.errors import InputError
from annotation.text.matching import Scu, check_matcher, load_matcher
from annotation.text.matching.nli import ASKED_SCUS, NliMatcher
from annotation.text.matching.weights import shipped_weights

SCUS = [Scu("The storm closed the harbour."), Scu("The mayor resigned."), Scu("Two sailors died.")]


@pytest.fixture
def models_extra(missing_tool):
    try:
        check_matcher("nli", "en")
    except InputError:
        missing_tool("the models extra is not installed")


class Listener:
    digest = "listener"

    def __init__(self):
        self.pairs = []

    def log_odds(self, pairs):
        self.pairs += pairs
        return [0.0] * len(pairs)


def questions(passage, scus):
    model = Listener()
    NliMatcher("nli", model, "en", shipped_weights()).match([passage], scus)
    return model.pairs


def test_the_model_reads_ordinary_text():
    passage = "the storm -LRB- Ada -RRB- did n't close the town 's harbour ."
    assert questions(passage, SCUS[:1]) == [("the storm (Ada) didn't close the town's harbour.", SCUS[0].label)]


def test_a_long_peer_gives_only_the_sentences_that_matter():
    filler = "Nothing else is known about that day. " * 10
    [(premise, _)] = questions(f"{filler}A gale blew. It closed the harbour. {filler}", SCUS[:1])
    assert premise == "A gale blew. It closed the harbour."


def test_only_the_likeliest_scus_of_a_large_pyramid_are_asked_about():
    asked = questions("The mayor resigned.", [Scu(f"Boat {number} sank.") for number in range(80)] + SCUS)
    assert len(asked) == ASKED_SCUS
    assert asked[0][1] == "The mayor resigned."


def test_the_real_model_sees_paraphrase_and_denial(models_extra):
    passage = "The storm did not close the harbour. The town's mayor stepped down. Two sailors were killed."
    lexical, nli = load_matcher("lexical", "en"), load_matcher("nli", "en")
    assert 0 in [each.scu for each in lexical.match([passage], SCUS).suggestions(0)]
    found = {each.scu: passage[each.start : each.end] for each in nli.match([passage], SCUS).suggestions(0)}
    assert found == {1: "The town's mayor stepped down", 2: "Two sailors were killed"}
    assert nli.match([""], SCUS).probabilities == [[0, 0, 0]]
    assert nli.signature.startswith("nli-")


@pytest.mark.parametrize(
    ("config", "message"),
    [
        (None, "has no config.json"),
        ({}, "damaged"),
        ({"model_type": "bart"}, "is not a BERT"),
        ({"model_type": "deberta-v2", "hidden_act": "gelu"}, "is not a BERT"),
        ({"model_type": "bert", "hidden_act": "gelu", "id2label": {"0": "positive"}}, "no label called entailment"),
        ({"model_type": "bert", "hidden_act": "gelu", "id2label": {"0": "ENTAILMENT"}}, "damaged"),
    ],
)
def test_an_unfit_model_is_refused_with_the_cause(models_extra, tmp_path, config, message):
    (tmp_path / "tokenizer.json").write_text("{")
    if config is not None:
        (tmp_path / "config.json").write_text(json.dumps(config))
    with pytest.raises(InputError, match=message):
        load_matcher(f"nli:{tmp_path}", "en")


def test_a_missing_folder_is_not_a_model(models_extra, tmp_path):
    with pytest.raises(InputError, match="Check the name"):
        load_matcher(f"nli:{tmp_path / 'absent'}", "en")
