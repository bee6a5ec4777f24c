import pickle
import subprocess
import sys
from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotation.version import __version__
from duclab.rouge import InputError, Rouge, Topic

texts = st.lists(st.sampled_from(["a ", "b ", "c ", "cats ", "cat ", "\n", ". "]), max_size=25).map("".join)


@pytest.mark.parametrize(
    ("measure", "peer", "references", "expected"),
    [
        ("rouge-1", "children went", "child go", (1, 1, 1)),
        ("rouge-1", "professional", "profess", (1, 1, 1)),
        ("rouge-1", "a a b", "a a a c", (0.5, 0.66667, 0.57143)),
        ("rouge-1", ".", "a cat", (0, 0, 0)),
        ("rouge-s4", "a b c", "c b a", (0, 0, 0)),
        ("rouge-su4", "a b c", "c b a", (0.2, 0.2, 0.2)),
        ("rouge-w", "a b c d", "a b c d", (0.75786, 1, 0.86225)),
        ("rouge-1", "a b", ["a b", "a c d e"], (0.5, 0.75, 0.6)),
        ("rouge-l", "c d\na b", "a b c d", (1, 1, 1)),
        ("rouge-l", "c d a b", "a b c d", (0.5, 0.5, 0.5)),
        ("rouge-2", "a\nb", "a b", (1, 1, 1)),
        ("rouge-w", "a b", "", (0, 0, 0)),
        ("rouge-su*", "", "", (0, 0, 0)),
    ],
)
def test_scores_are_the_scripts(measure, peer, references, expected):
    assert Rouge(measure).score(peer, references)[measure] == expected


@pytest.mark.parametrize(
    ("settings", "peer", "references", "expected"),
    [
        ({"best_reference": True}, "a b", ["a c d e", "a b"], (1, 1, 1)),
        ({"stem": False}, "children went", "child go", (0, 0, 0)),
        ({"word_limit": 2}, " a b c", "a b d", (1, 1, 1)),
        ({"remove_stop_words": True}, "the cat", "a cat", (1, 1, 1)),
        ({"alpha": 1}, "a b", "a b c d", (0.5, 1, 1)),
    ],
)
def test_settings(settings, peer, references, expected):
    rouge = Rouge("rouge-1", **settings)
    assert rouge.score(peer, references)["rouge-1"] == expected
    assert str(rouge.signature) != str(Rouge("rouge-1").signature)


@given(texts, texts)
def test_recall_is_the_share_of_grams_matched(peer, reference):
    def grams(text):
        tokens = rouge.tokens(text)
        skips = ((a, b) for (i, a), (j, b) in combinations(enumerate(tokens), 2) if j - i <= 5)
        return Counter(zip(tokens, tokens[1:], tokens[2:], strict=False)), Counter([*skips, *tokens[:-1]])

    rouge = Rouge(["rouge-3", "rouge-su4"])
    expected = [
        round((p & r).total() / (r.total() or 1), 5) for p, r in zip(grams(peer), grams(reference), strict=True)
    ]
    assert [score.recall for score in rouge.score(peer, reference).values()] == expected


@given(st.lists(st.tuples(texts, st.lists(texts, min_size=1, max_size=3)), max_size=6))
def test_a_batch_scores_as_its_pairs_do(pairs):
    rouge = Rouge(["rouge-2", "rouge-su4", "rouge-l", "rouge-w"])
    batch = rouge.score_batch((peer for peer, _ in pairs), (references for _, references in pairs))
    assert batch.scores == [rouge.score(*pair).scores for pair in pairs]


def test_a_batch_has_a_plain_mean():
    result = Rouge("rouge-1").score_batch(["a", "a b c d"], ["a b", "a"])
    assert result.mean == {"rouge-1": (0.75, 0.625, pytest.approx(0.533335))}


def test_a_huge_vocabulary_of_short_texts_does_not_overflow():
    words = [f"w{number}" for number in range(300_000)]
    peers = [" ".join(words), "a b c d", *[""] * 20_000]
    scores = Rouge(["rouge-4", "rouge-s4"], stem=False).score_batch(peers, ["x", "a b c d", *words[:20_000]]).scores
    assert scores[1] == {"rouge-4": (1, 1, 1), "rouge-s4": (1, 1, 1)}
    assert sum(score.recall for row in scores for score in row.values()) == 2


def test_long_words_that_begin_alike_differ():
    peer, reference = (" ".join(f"{'a' * size}{end}" for size in range(5, 25)) + " " for end in "bc")
    assert Rouge("rouge-1", stem=False).score(peer * 100, reference * 100)["rouge-1"].recall == 0


TOPIC = Topic(references={"A": "a b c", "B": "a d", "C": "e"}, peers={"1": "a b", "2": ""})


def recalls(scores):
    return {code: by_measure["rouge-1"].recall for code, by_measure in scores.items()}


def test_jackknifing_averages_rounded_scores_and_scores_the_humans():
    result = Rouge("rouge-1").score_topics([TOPIC])
    system = pytest.approx((0.33333 + 0.5 + 0.6) / 3, abs=1e-12)
    assert recalls(result.topics[0]) == {"1": system, "2": 0, "A": 0.33333, "B": 0.25, "C": 0}
    assert result.signature.jackknife


def test_without_jackknifing_only_peers_are_scored():
    assert recalls(Rouge("rouge-1").score_topics([TOPIC], jackknife=False).topics[0]) == {"1": 0.5, "2": 0}


def test_one_reference_is_not_jackknifed_and_means_weigh_topics_alike():
    result = Rouge("rouge-1").score_topics([Topic({"A": "a"}, {"1": "a"}), Topic({"A": "a"}, {}), TOPIC])
    assert [list(topic) for topic in result.topics] == [["1"], [], ["1", "2", "A", "B", "C"]]
    assert recalls(result.means)["1"] == pytest.approx((1 + 1.43333 / 3) / 2)


def test_the_signature_names_every_setting():
    assert str(Rouge(["ROUGE2", "rouge-w"], language="pt-BR", word_limit=100).score("", "").signature) == (
        "rouge-2,rouge-w-1.2|lang:pt|tok:unicode|stem:snowball|stop:kept|limit:100|refs:pooled|alpha:0.5"
        f"|sents:lines|jackknife:no|duclab:{__version__}"
    )


@pytest.mark.parametrize(
    ("language", "text", "tokens"),
    [
        ("en", "The U.S. children's café", "the u s child s caf"),
        ("pt", "Votação, VOTAÇÕES e votac\u0327a\u0303o", "votaçã votaçõ e votaçã"),
        ("ru", "Книги и книгами", "книг и книг"),
        ("zh", "我爱NLP。", "我 爱 nlp"),
        ("pl", "Żółte koty", "żółte koty"),
    ],
)
def test_each_language_has_its_own_tokens(language, text, tokens):
    rouge = pickle.loads(pickle.dumps(Rouge("rouge-2", language=language)))
    assert rouge.tokens(text) == tokens.split()
    assert rouge.score(text * 300, text * 300)["rouge-2"] == (1, 1, 1)


def test_sentences_count_in_other_languages_too():
    assert Rouge("rouge-l", language="ru").score("в г\nа б", "а б в г")["rouge-l"] == (1, 1, 1)


def test_english_rouge_warns_about_another_script():
    with pytest.warns(UserWarning, match="language="):
        assert Rouge().score("Привет мир", "Привет мир")["rouge-1"] == (0, 0, 0)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Rouge("rouge-0"), "Unknown measure 'rouge-0'"),
        (lambda: Rouge([]), "at least one measure"),
        (lambda: Rouge(language="klingon"), "Unknown language"),
        (lambda: Rouge(word_limit=0), "word_limit"),
        (lambda: Rouge(alpha=2), "alpha"),
        (lambda: Rouge(language="pt", remove_stop_words=True), "only in English"),
        (lambda: Rouge().score(None, "a"), "not NoneType"),
        (lambda: Rouge().score("a", []), "at least one reference"),
        (lambda: Rouge().score("a", [["a"]]), "not list"),
        (lambda: Rouge().score("a", {"A": "a"}), "not dict"),
        (lambda: Rouge().score_batch("ab", "ab"), "peers must be a list"),
        (lambda: Rouge().score_batch(["a"], ["a", "b"]), "1 peers but 2"),
        (lambda: Rouge().score_batch([], []).mean, "empty batch"),
        (lambda: Rouge().score_topics(TOPIC), "topics must be a list"),
        (lambda: Rouge().score_topics([{}]), "must be a Topic"),
        (lambda: Topic({}, {"1": "a"}), "at least one reference"),
        (lambda: Topic(["a"], {}), "must map"),
        (lambda: Topic({"A": "a"}, {"A": "a"}), "both a reference and a peer"),
        (lambda: Rouge("rouge-l").score("a " * 30_000, "a " * 30_000), "line of its own"),
    ],
)
def test_bad_arguments_are_explained(call, message):
    with pytest.raises(InputError, match=message):
        call()


def test_english_needs_neither_django_nor_nltk(pytestconfig):
    code = (
        "import sys, duclab.rouge, evaluation.rouge.command; duclab.rouge.Rouge().score('cats', 'cat');"
        "print({'django', 'nltk'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], cwd=pytestconfig.rootpath).strip() == b"set()"
