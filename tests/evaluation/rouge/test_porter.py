import pytest

from evaluation.rouge.porter import stem_words
from evaluation.rouge.wordlists import irregular_forms, stop_words

STEMS = """
    was:was men:men went:go analyses:analysis analysis:analysi comics:comic_strip better:well ashes:ash 1990s:1990
    caresses:caress ponies:poni agreed:agre feed:feed proceed:proce hoping:hope blogging:blog falling:fall
    conflated:conflat days:dai happy:happi yearly:yearli armament:armam occasion:occas environment:environ
    assembly:assembl mythology:mytholog hopefully:hopefulli relational:relat rational:ration controll:control
"""


@pytest.mark.parametrize(("word", "stem"), [pair.split(":") for pair in STEMS.split()])
def test_stem(word, stem):
    assert stem_words([b"neighbours", word.encode(), b"yes"]) == [b"neighbour", stem.encode(), b"yes"]


def test_the_lists_are_complete():
    assert (len(irregular_forms()), len(stop_words())) == (5930, 596)
