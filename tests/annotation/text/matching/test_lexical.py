import subprocess
import sys
import textwrap
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotation.text.matching import Scu, load_matcher
from annotation.text.matching.lexical import BATCH, LexicalMatcher

SCUS = [
    Scu("The storm closed the harbour."),
    Scu("The storm destroyed 1,200 houses."),
    Scu("The mayor asked the army for help."),
]
PEER = "🌊 On Monday a storm closed the old harbour, while the mayor of the town asked the army to help.\r\nIt rained."


@pytest.fixture(scope="module")
def matcher():
    return load_matcher("lexical", "en")


def suggested(matcher, passage, scus=SCUS):
    return {each.scu: passage[each.start : each.end] for each in matcher.match([passage], scus).suggestions(0)}


def chance(matcher, passage, scu):
    return matcher.match([passage], [scu, *SCUS[1:]]).probabilities[0][0]


def test_suggests_each_expressed_scu_with_its_clause(matcher):
    assert suggested(matcher, PEER) == {
        0: "On Monday a storm closed the old harbour",
        2: "while the mayor of the town asked the army to help",
    }


def test_a_long_clause_is_narrowed_to_the_words_of_the_scu(matcher):
    passage = "Everyone here has heard that the storm closed the harbour to all ships for a week."
    assert suggested(matcher, passage) == {0: "storm closed the harbour"}


def test_words_that_scus_share_count_for_less(matcher):
    scus = [Scu(f"Professor Whitcombe {deed}") for deed in ("retired", "married", "painted", "travelled", "lectured")]
    assert suggested(matcher, "Professor Whitcombe married.", scus).keys() == {1}


def test_a_number_must_be_the_same(matcher):
    assert suggested(matcher, "It destroyed 1200 houses.").keys() == {1}
    assert suggested(matcher, "It destroyed 12000 houses.") == {}


def test_words_count_less_the_farther_apart_they_stand(matcher):
    pieces = ["A storm came", "the shops closed", "the harbour lay calm"]
    joints = [" and ", ". ", ". Nothing happened. Nobody came. All was still. "]
    joined, near, far = (chance(matcher, joint.join(pieces), SCUS[0]) for joint in joints)
    assert joined > near > far


@pytest.mark.parametrize("passage", ["", " \n", "...", "Bananas ripen quickly."])
def test_an_empty_or_unrelated_peer_scores_nothing(matcher, passage):
    assert matcher.match([passage], SCUS).probabilities == [[0, 0, 0]]


def test_no_passages_or_no_scus(matcher):
    assert matcher.match([], SCUS).probabilities == []
    assert matcher.match([PEER], []).probabilities == [[]]
    assert matcher.match([PEER], [Scu("")]).probabilities == [[0]]


def test_tokenizing_and_wrapping_change_nothing(matcher):
    plain = "The storm (the worst yet) closed Port Anne's harbour. The mayor asked the Army for help."
    tokenized = "the storm -lrb- the worst yet -rrb- closed port anne 's harbour . the mayor asked the army for help ."
    first, *others = matcher.match([plain, tokenized, textwrap.fill(plain, 18)], SCUS).probabilities
    assert others == [first, first]


def test_no_passage_affects_another(matcher):
    scus = [Scu(SCUS[0].label, accepted=["Gales shut the port."], rejected=["A storm came."]), *SCUS[1:]]
    alone = matcher.match([PEER], scus)
    together = matcher.match([f"The storm closed {n} harbours." for n in range(BATCH + 1)] + [PEER], scus)
    assert together.suggestions(BATCH + 1) == alone.suggestions(0) != []


@pytest.mark.parametrize(
    ("language", "labels", "passage"),
    [
        ("pt", ["O avião caiu na floresta", "Ninguém sobreviveu"], "Choveu. Dois aviões caíram na floresta."),
        ("ru", ["Шторм закрыл порт", "Мэр позвал армию"], "Шёл дождь. Порт закрыли из-за шторма."),
        ("zh", ["风暴关闭了港口", "市长请求军队帮助"], "昨天下雨。港口因风暴而关闭。"),
    ],
)
def test_other_languages(language, labels, passage):
    sentences = passage.replace("。", ". ").replace(". ", ".").split(".")
    assert suggested(load_matcher("lexical", language), passage, list(map(Scu, labels))) == {0: sentences[1]}


def test_offsets_are_those_of_the_text_as_it_was_given(matcher):
    passage = unicodedata.normalize("NFD", "Café  life\u00a0went on.\tThe  storm closed the\u00a0harbour.")
    assert suggested(matcher, passage) == {0: "The  storm closed the\u00a0harbour"}


def test_a_contributor_is_another_wording(matcher):
    passage = "Gales shut the port."
    assert chance(matcher, passage, SCUS[0]) < matcher.threshold
    assert chance(matcher, passage, Scu(SCUS[0].label, ["the gales shut its port"])) > matcher.threshold


def test_a_fragment_or_a_heading_is_no_statement(matcher):
    assert chance(matcher, "The weather was fine.", Scu("weather", [SCUS[0].label])) < matcher.threshold
    assert chance(matcher, "The shops closed.", Scu(SCUS[0].label, ["closed"])) < matcher.threshold


def test_an_accepted_mark_is_another_wording(matcher):
    scu = Scu(SCUS[0].label, accepted=["gales shut the port"], rejected=["It rained.", "The mayor spoke."])
    assert suggested(matcher, "People fled. Last night gales shut the port.", [scu]) == {
        0: "Last night gales shut the port"
    }


def test_a_rejected_sentence_is_not_suggested_again(matcher):
    denial = "The storm never closed the harbour."
    scu = Scu(SCUS[0].label, rejected=[f"It rained. {denial}"])
    assert chance(matcher, denial, SCUS[0]) > matcher.threshold > chance(matcher, denial, scu)
    assert chance(matcher, "On Monday a big storm closed our harbour.", scu) > chance(matcher, denial, scu)


def test_whole_peers_teach_without_spans(matcher):
    peers = [f"The storm made the port shut. {more}" for more in ("Boats sank.", "Roads flooded.", "Trees fell.")]
    assert chance(matcher, peers[0], SCUS[0]) < matcher.threshold
    assert chance(matcher, peers[0], Scu(SCUS[0].label, accepted=peers[1:])) > matcher.threshold


def test_the_signature_follows_the_weights(matcher):
    other = matcher.weights._replace(overlap=matcher.weights.overlap._replace(bias=-1))
    assert LexicalMatcher("en", other).signature != matcher.signature == load_matcher("lexical", "pt").signature


texts = st.lists(st.sampled_from([*PEER.split(), *" \n.,;-'\"(\u00a0\u2028。港", "-lrb-"]) | st.text(max_size=3)).map(
    " ".join
)


@given(st.lists(texts, max_size=3), st.lists(st.tuples(texts, *[st.lists(texts, max_size=2)] * 3), max_size=3))
def test_any_text_gives_probabilities_and_spans_within_it(matcher, passages, parts):
    scus = [Scu(*each) for each in parts]
    matches = matcher.match(passages, scus)
    for place, passage in enumerate(passages):
        assert all(0 <= each <= 1 for each in matches.probabilities[place])
        assert all(0 <= each.start < each.end <= len(passage) for each in matches.suggestions(place))
    assert all(each.first < each.second for each in matcher.duplicates(scus))
    for draft in matcher.draft(passages):
        assert len({unit.reference for unit in draft.units}) == len(draft.units)
        assert all(0 <= unit.start < unit.end <= len(passages[unit.reference]) for unit in draft.units)


def test_importing_loads_nothing_heavy():
    code = "import sys, annotation.text.matching; sys.exit(bool({'numpy', 'nltk', 'onnxruntime'} & set(sys.modules)))"
    subprocess.run([sys.executable, "-c", code], check=True)
