from hypothesis import given
from hypothesis import strategies as st

from annotation.text.sentences import split_sentences
from annotation.text.words import cut_to_words

TEXTS = st.text(st.sampled_from('ab.?"U é😀\n\t\r\xa0\u2003\x1c'), max_size=40)


@given(TEXTS, st.integers(1, 8))
def test_a_cut_is_a_prefix_with_the_first_words(text, limit):
    cut = cut_to_words(text, limit)
    assert text.startswith(cut)
    assert cut.split() == text.split()[:limit]


@given(TEXTS)
def test_splitting_into_sentences_keeps_every_word_whole(text):
    assert " ".join(split_sentences(text, "en")).split() == text.split()


def test_a_line_break_ends_a_sentence_and_a_title_does_not():
    assert split_sentences("Dr. Vale left. She sailed\nhome", "en") == ["Dr. Vale left.", "She sailed", "home"]
