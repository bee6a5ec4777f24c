import pytest

from annotation.errors import InputError
from annotation.text.languages import LANGUAGES, language_code


@pytest.mark.parametrize("tag", ["pt", "PT", "pt-BR", "pt_BR", "Portuguese", " portuguese "])
def test_spellings_of_one_language(tag):
    assert language_code(tag) == "pt"


def test_every_name_leads_back_to_its_code():
    assert [language_code(name) for name in LANGUAGES.values()] == list(LANGUAGES)


@pytest.mark.parametrize("tag", ["", "xx", "Klingon", "-BR"])
def test_an_unknown_language_is_refused(tag):
    with pytest.raises(InputError, match="two-letter code"):
        language_code(tag)
