import pytest

from annotation.text.stems import SNOWBALL_NAMES, has_stemmer, stemmer


@pytest.mark.parametrize(
    ("language", "word", "stem"),
    [("en", "running", "run"), ("de", "häuser", "haus"), ("pt", "governos", "govern"), ("nb", "bilene", "bil")],
)
def test_stem(language, word, stem):
    assert stemmer(language)(word) == stem


@pytest.mark.parametrize("language", SNOWBALL_NAMES)
def test_every_stemmer_loads_and_keeps_numbers(language):
    assert stemmer(language)("2024") == "2024"


def test_words_stay_whole_in_a_language_without_a_stemmer():
    assert not has_stemmer("pl")
    assert stemmer("pl")("kotami") == "kotami"


def test_an_arabic_stem_does_not_depend_on_earlier_words():
    assert [stemmer("ar")(word) for word in ("كتبها", "كتبوا")] == ["كتب", "كتب"]
