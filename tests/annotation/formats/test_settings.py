import pytest

from annotation.formats.errors import FormatError
from annotation.formats.records import QuestionRecord, SettingsRecord

QUESTION = '[[questions]]\nkey = "truth"\ntext = "True?"\n'


def test_what_is_left_out_stays_unset(read):
    question = QuestionRecord(key="truth", text="True?", low=0, high=100)
    assert read("campaign.toml", f"word_limit = 100\n{QUESTION}scale = [0, 100]") == [
        SettingsRecord(word_limit=100, questions=(question,))
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('name = "a"\nlanguage = en\n', "line 2: this is not valid TOML"),
        ("wordlimit = 100", "'wordlimit' is unknown"),
        ("a." * 60 + "a = 1", "line 1: a key has more than 50"),
        ("word_limit = true", "word_limit must be a whole number"),
        ("word_limit = -1", "not a whole number from 1"),
        ('name = "\\u0000"', "U\\+0000"),
        (QUESTION + "scale = [5, 1]", "question 1: scale must be"),
        (QUESTION + 'labels = ["bad", "good"]', "2 labels for 5 grades"),
        (QUESTION * 2, "question 2: an earlier question"),
        (QUESTION.replace("truth", "a b"), "only letters, digits"),
        (QUESTION.replace("truth", "a" * 41), "longer than 40"),
    ],
)
def test_malformed_settings(read, content, message):
    with pytest.raises(FormatError, match=message):
        read("campaign.toml", content)
