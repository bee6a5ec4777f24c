import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from summarizers.systems.simplification import simplify, tidy

SHORTENED = [
    ("The mayor, a former pilot, opened the new bridge.", "The mayor opened the new bridge."),
    ("The mayor—a former pilot—opened the new bridge.", "The mayor opened the new bridge."),
    ("The mayor, who is 60, opened the new bridge.", "The mayor opened the new bridge."),
    ("In June, the mayor, 60, from Kent, opened the bridge.", "In June, the mayor opened the bridge."),
    ("The ferry left the quay, sounding its horn.", "The ferry left the quay."),
    ("The council bought an engine, which cost a fortune.", "The council bought an engine."),
    ("The ferry will sail again, the mayor said.", "The ferry will sail again."),
    ("Police said that the bridge was closed all day.", "The bridge was closed all day."),
    ('"The ferry will sail again," Dr. Lind said.', '"The ferry will sail again."'),
    ('"Good. The ferry will sail again. Who pays?"', '"The ferry will sail again."'),
    ("However, the fares have not changed.", "The fares have not changed."),
    ("After the storm had passed, the ferry left the quay.", "The ferry left the quay."),
    ("The storm passed in the night, and the ferry left the quay.", "The ferry left the quay."),
    ("The council met on Monday in the old school.", "The council met in the old school."),
    ("She quickly opened the huge door of the shed.", "She opened the door of the shed."),
    ("the mayor , a former pilot , did n't open the bridge .", "the mayor didn't open the bridge."),
]
WHOLE = [
    "If the storm passes, the ferry will leave the quay.",
    "The shop sold flour, milk, and fresh bread.",
    "Two pilots, 31, and a farmer, 33, were hurt in the storm.",
    "A mile away, two riders crossed the bridge, stopped at the gate.",
    "The work was slow, involving as it did a new engine.",
    "Her bag on her arm, she took the ferry, crossed the bay, and walked home.",
    "She put the letter on the table.",
    "The council did not close the bridge because it was old.",
    "They allegedly sold the engine to a farmer.",
    "They walked along the Great Wall together.",
    "Nobody said that the bridge was closed all day.",
    "Ann Lind, 27, from Averly, Maine, bought the old ferry.",
    "But who paid for the new engine?",
]
PIECES = [*{piece for sentence, _ in SHORTENED for piece in sentence.split()}, *",;:.()[]\"'—-", "and", "but"]


@pytest.mark.parametrize(("sentence", "form"), SHORTENED)
def test_a_rule_gives_a_shorter_form(sentence, form):
    assert form in simplify(sentence, "en")


@pytest.mark.parametrize("sentence", WHOLE)
def test_what_the_sense_needs_stays(sentence):
    assert simplify(sentence, "en") == []


def test_an_object_keeps_the_complement_that_follows_its_clause():
    forms = simplify("The mayor referred to the pilots, who are on strike, as pirates.", "en")
    assert all(form.endswith("as pirates.") for form in forms)


def test_other_languages_lose_only_brackets():
    sentence = "A balsa (a maior da ilha) voltou hoje, disse o prefeito."
    assert simplify(sentence, "pt") == ["A balsa voltou hoje, disse o prefeito."]


def test_french_keeps_its_spaces():
    assert tidy("Enfin , le bac revient !", "fr") == "Enfin, le bac revient !"


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.sampled_from(["", "The mayor opened the bridge"]), st.lists(st.sampled_from(PIECES), max_size=25))
def test_a_form_only_deletes_words(opening, pieces):
    sentence = " ".join([opening, *pieces, "."]).strip()
    for form in simplify(sentence, "en"):
        letters = iter(sentence.lower())
        assert all(letter in letters for letter in re.sub(r"\W", "", form.lower()))
        assert form.endswith((".", '."'))


@pytest.mark.parametrize(
    ("tokenized", "expected"),
    [
        ("it is hard , '' said reed .", "it is hard, said reed."),
        ("`` it is hard , '' said reed .", "`` it is hard, '' said reed."),
        ("the pilots ' boat sank .", "the pilots ' boat sank."),
    ],
)
def test_a_quotation_mark_without_its_partner_goes(tokenized, expected):
    assert tidy(tokenized, "en") == expected
