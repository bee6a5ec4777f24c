import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotation.text.tokens import space_tokens


@pytest.mark.parametrize(
    ("language", "text", "tokens"),
    [
        ("fr", "L’ŒUVRE, ﬁnie_2", "l œuvre finie 2"),
        ("de", "STRASSE Straße Sil\u00adbe", "strasse strasse silbe"),
        ("hi", "हिन्दी भाषा।", "हिन्दी भाषा"),
        ("tr", "IŞIK İzmir", "ışık izmir"),
        ("ja", "東京でﾃﾞｰﾀ２０２４年", "東 京 で デ ー タ 2024 年"),
        ("ko", "한국어 요약", "한국어 요약"),
        ("th", "ไทย", "ไ ท ย"),
        ("es", "sí ❤\ufe0f no\u200bva", "sí no va"),
    ],
)
def test_tokens(language, text, tokens):
    assert space_tokens(text, language).split() == tokens.split()


@given(st.text())
def test_composed_and_decomposed_texts_have_the_same_tokens(text):
    assert space_tokens(unicodedata.normalize("NFD", text), "pt") == space_tokens(text, "pt")


@pytest.mark.parametrize(
    ("language", "one", "other"), [("ro", "Știința și țara", "Ştiinţa şi ţara"), ("uk", "мʼяч", "м’яч")]
)
def test_the_ways_of_typing_one_sign_give_the_same_tokens(language, one, other):
    assert space_tokens(one, language) == space_tokens(other, language)
