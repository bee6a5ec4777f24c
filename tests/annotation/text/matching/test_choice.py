import pytest

from annotation.errors import InputError
from annotation.text.matching import check_matcher, choice, load_matcher


@pytest.mark.parametrize("name", ["", "bert", "nli:", "lexical:x"])
def test_an_unknown_name_lists_the_choices(name):
    with pytest.raises(InputError, match="Choose lexical, nli or nli:MODEL"):
        load_matcher(name, "en")


def test_the_default_model_is_refused_outside_english():
    with pytest.raises(InputError, match="only English"):
        check_matcher("nli", "pt")


def test_without_the_extra_it_says_how_to_get_it(monkeypatch):
    monkeypatch.setattr(choice, "find_spec", lambda name: None)
    with pytest.raises(InputError, match=r"\.\[models\]"):
        load_matcher("nli", "en")
