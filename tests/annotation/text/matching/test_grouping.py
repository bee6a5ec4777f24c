import pytest

from annotation.text.matching import Scu, load_matcher
from annotation.text.matching.clauses import clauses

REFERENCES = [
    "A storm closed the harbour, and the mayor asked the army for help. Schools stayed open.",
    "The mayor asked for the army's help. The harbour was closed by the storm.",
    "On Monday the storm closed the harbour. The storm closed the harbour again in spring. Fishermen lost their nets.",
]


@pytest.mark.parametrize(
    "marked",
    [
        "The storm closed the harbour, |but the schools stayed open.",
        "The storm closed the harbour |and flooded the lower town.",
        "It struck the fishing boats and the nets on the quay.",
        "However, in the course of the night, the storm closed the harbour.",
        "On Monday, the storm closed the harbour.",
        "They lost all their boats, nets, ropes, and sails.",
        "The storm cost the town 1,200 of its oldest houses.",
        "The harbour was closed because of the great storm.",
    ],
)
def test_clauses(marked):
    text = marked.replace("|", "")
    expected = [piece.strip(" ,.") for piece in marked.split("|")]
    assert [text[start:end] for start, end in clauses(text, 0, len(text), "en")] == expected


def test_a_draft_groups_clauses_and_counts_a_reference_once():
    drafts = load_matcher("lexical", "en").draft(REFERENCES)
    texts = [[REFERENCES[unit.reference][unit.start : unit.end] for unit in each.units] for each in drafts]
    assert texts[0][:2] == ["A storm closed the harbour", "The harbour was closed by the storm"]
    assert texts[1] == ["and the mayor asked the army for help", "The mayor asked for the army's help"]
    assert list(map(len, texts)) == [3, 2, 1, 1, 1]
    assert all(each.label in own for each, own in zip(drafts, texts, strict=True))


def test_one_shared_word_makes_no_group():
    drafts = load_matcher("lexical", "en").draft(["He takes command.", "A new Commander.", "They won.", "They won!"])
    assert [[unit.reference for unit in each.units] for each in drafts] == [[2, 3], [0], [1]]


def test_duplicates_are_told_from_scus_of_one_pattern():
    labels = [f"{name} is a physical property" for name in ("Density", "Colour", "Hardness", "Solubility")]
    scus = [*map(Scu, labels), Scu("One physical property is density")]
    assert [each[:2] for each in load_matcher("lexical", "en").duplicates(scus)] == [(0, 4)]
