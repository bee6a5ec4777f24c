"""Random jobs, each run by the Perl script and by `duclab rouge`. Set DUCLAB_FUZZ_JOBS for a longer run."""

import os
import random

import pytest

from evaluation.rouge.command import run
from evaluation.rouge.elements import MODES
from evaluation.rouge.wordlists import irregular_forms, stop_words

JOBS = int(os.environ.get("DUCLAB_FUZZ_JOBS", 60))
SUFFIXES = """s ss sses ies eed ed ing y yy at bl iz ll tt e ational ation ator tional enci anci izer ization bli biliti
    alli alism aliti entli eli ousli ousness iveness iviti fulness logi icate iciti ical alize ative ful ness al ance
    ence er ic able ible ant ement ment ent sion tion ou ism ate iti ous ive ize ly 1 90"""
ODD_WORDS = ["U.S.", "don't", "café", "$5.00", "well-known", "-", "--a", "a_b", "&amp;", "<unk>", "ДОМ", "0", "nil"]
GAPS = [" "] * 12 + ["  ", "\t", ", ", "-", "\r", "\x0b", "\x0c", "\x1c", "\x85", "\xa0", "\0"]
ODD_TEXTS = ["", "\n", "word", "0", "0\n", "...\n?!\n", " \n\t\n", "\r\n", "  a b\n c\n", "\ufeffThe cat", "Привет"]
# With these, small jobs take the paths of large ones.
TINY_BLOCKS = {
    "alignment.BATCH_CELLS": 2000,
    "bootstrap.BLOCK_DRAWS": 50,
    "bootstrap.BLOCK_SUMS": 500,
    "grams.BLOCK_TOKENS": 100,
    "grams.MOST_SKIP_BIGRAMS": 100,
    "pairing.MOST_PAIRS_IN_GROUP": 3,
    "report.MOST_SAMPLE_SUMS": 500,
    "subsequences.BLOCK_SENTENCE_PAIRS": 20,
    "subsequences.BLOCK_TOKENS": 200,
    "tokens.BLOCK_BYTES": 400,
    "vocabulary.FEW_TOKENS": 5,
    "vocabulary.SLOT_BITS": 3,
}
IRREGULAR, STOP_WORDS = [[word.decode() for word in sorted(words)] for words in (irregular_forms(), stop_words())]


def invented_word(rng):
    stem = "".join(rng.choices("aeiouyybcdlrstwxz", k=rng.randint(0, 6)))
    return stem + "".join(rng.choices(SUFFIXES.split(), k=rng.randint(1, 3)))


def vocabulary(rng):
    makers = [
        lambda: rng.choice("abcde"),
        lambda: invented_word(rng),
        lambda: invented_word(rng).upper(),
        lambda: rng.choice(IRREGULAR),
        lambda: rng.choice(STOP_WORDS),
        lambda: rng.choice(ODD_WORDS),
    ]
    words = [rng.choice(makers)() for _ in range(rng.choice([2, 4, 8, 30]))]
    return words + [word + rng.choice(["s", "ing", "ed"]) for word in words[::2]]


def sentence(rng, words):
    pieces = [word + rng.choice(GAPS) for word in rng.choices(words, k=rng.randint(0, rng.choice([3, 10, 25])))]
    return rng.choice(["", "", "", " "]) + "".join(pieces)[: rng.choice([-1, None])]


def marked_up(rng, file_format, number, text):
    forms = {
        "SPL": ["{text}"],
        "SEE": ['<a name="{n}">[{n}]</a> <a href="#{n}" id={n}>{text}</a>'] * 4
        + [
            '<a size="12" name="{n}">[{n}]</a>\t <a href="#{n}" id={n}>{text}',
            '<a name="{n}">[{n}]</a><a href="#{n}" id={n}>{text}</a>',
            "<title>{text}</title>",
        ],
        "ISI": ['<S SNTNO="{n}">{text}</S>'] * 4
        + ['<S SNTNO="{n},a">{text}</S> more', ' <S SNTNO="{n}">{text}</S>', '<S SNTNO="A">{text}</S>', "{text}"],
    }
    return rng.choice(forms[file_format]).format(n=number, text=text)


def element(rng, words):
    def field():
        return rng.choice(
            ["nil", "NIL", *words[:4], rng.choice(["", " "]) + "  ".join(words[:2]), f"{words[-1]} ", "is was"]
        )

    return f"{field()}|{field()}|{rng.choice(['nil', 'mod', 'Subj', 'mod '])}"


def summary(rng, words, file_format, needs_token):
    count = rng.randint(0, 6)
    if file_format == "SIMPLE":
        return "".join(element(rng, words) + rng.choice(["\n", "\n", "\r\n", "|\n"]) for _ in range(2 * count))
    if needs_token:
        # The script dies under -w on a model without tokens.
        first = {"SPL": "77", "SEE": '<a name="1">[1]</a> <a href="#1" id=1>77</a>', "ISI": '<S SNTNO="1">77</S>'}
        return f"{first[file_format]}\n{summary(rng, words, file_format, False)}"
    if rng.random() < 0.12:
        return rng.choice(ODD_TEXTS)
    lines = [marked_up(rng, file_format, number, sentence(rng, words)) for number in range(count)]
    return "".join(line + rng.choice(["\n"] * 6 + ["\r\n", "\n\n"]) for line in lines)[: rng.choice([-1, None])]


def random_options(rng, file_format):
    choices = [
        ["", "-m"],
        ["", "", "-s"],
        ["", "", f"-l {rng.randint(0, 30)}", f"-b {rng.randint(0, 150)}"],
        ["", "-f A", "-f B", "-f B", "-f b"],
        ["", "", "-t 0", "-t 1", "-t 2", "-t 3"],
        ["", "-p 0", "-p 1", "-p 0.2", "-p .75"],
        ["", "-c 90", "-c 99.5", "-c 100", "-c 0", "-c 50"],
        ["-r 1", "-r 2", "-r 7", "-r 40", "-r 101"],
        ["", "-d", "-d", "-d"],
    ]
    if file_format == "SIMPLE":
        choices.append([f"-3 {mode}" for mode in MODES])
    else:
        choices += [
            ["", "-n 1", "-n 2", "-n 4", "-n 9"],
            ["", "", "-x"],
            ["", "", "-w 1.2", "-w 1.2", "-w 2", "-w 1", "-w 0.7"],
            ["", "-2 0", "-2 4", "-2 -1", "-2 9"],
            ["", "-u", "-U", "-u -U"],
        ]
    return " ".join(map(rng.choice, choices)).split()


def xml_config(rng, file_format, peers, models):
    def listed(tag, names, files, most):
        chosen = rng.choices(names, k=rng.randint(1, most))
        return "".join(f'<{tag} ID="{name}">\n {rng.choice(files)} </{tag}>' for name in chosen)

    names = rng.choices(["1", "2", "10", "33x", "D1-A", "D1-B", "D1", "b", "-z", "_"], k=rng.randint(1, 8))
    evals = "".join(
        f'<EVAL ID="{name}"><PEER-ROOT> . </PEER-ROOT><model-root>./</model-root>'
        f'<INPUT-FORMAT TYPE="{rng.choice([file_format, file_format.lower()])}"/>'
        f'<PEERS><P ID="1">{peers[0]}</P>{listed("P", ["2", "10", "A", "b"], peers + models, 4)}</PEERS>'
        f"<Models>{listed('m', 'ABCDE', models, 4)}</Models></EVAL>\n"
        for name in names
    )
    return f"<any>{evals}</any>"


def list_config(rng, peers, models):
    lines = [[rng.choice(peers), *rng.choices(models, k=rng.randint(1, 4))] for _ in range(rng.randint(1, 12))]
    return "# comment\n\n" + "".join(rng.choice(" \t").join(line) + rng.choice(["\n", " \r\n"]) for line in lines)


def write_job(rng, folder):
    file_format = rng.choice(["SPL", "SPL", "SPL", "SEE", "ISI", "SIMPLE"])
    options, words = random_options(rng, file_format), vocabulary(rng)
    peers, models = [f"p{n}" for n in range(5)], [f"m{n}" for n in range(5)]
    for name in peers + models:
        text = summary(rng, words, file_format, needs_token=name in models and "-w" in options)
        (folder / name).write_bytes(text.encode(rng.choice(["utf-8", "utf-8", "latin-1"]), "replace"))
    if rng.random() < 0.4:
        (folder / "config").write_text(list_config(rng, peers, models))
        return [*options, "-z", file_format, *rng.choice([["config"], ["config", "run"], ["-a", "config"]])]
    (folder / "config").write_text(xml_config(rng, file_format, peers, models))
    return [*options, *rng.choice([["-a", "config"], ["-a", "config"], ["-a", "config", "1"], ["config", "1"]])]


@pytest.fixture
def assert_same(perl_rouge, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def check(args):
        assert run(args, print).splitlines(True) == perl_rouge(args, tmp_path).decode().splitlines(True), args

    return check


@pytest.mark.parametrize("seed", range(JOBS))
def test_random_job(seed, tmp_path, monkeypatch, assert_same):
    if seed % 2:
        for name, size in TINY_BLOCKS.items():
            monkeypatch.setattr(f"evaluation.rouge.{name}", size)
    assert_same(write_job(random.Random(seed), tmp_path))


def test_ten_thousand_words_against_a_short_text(tmp_path, assert_same):
    rng = random.Random(1)
    words = [invented_word(rng) for _ in range(300)]
    (tmp_path / "line").write_text(" ".join(rng.choices(words, k=10_000)))
    (tmp_path / "lines").write_text("\n".join(" ".join(rng.choices(words, k=20)) for _ in range(500)))
    (tmp_path / "short").write_text(" ".join(rng.choices(words, k=30)))
    (tmp_path / "config").write_text("line short\nshort line lines\n")
    assert_same(["-n4", "-w1.2", "-m", "-24", "-U", "-d", "-t1", "-zSPL", "config"])


def test_every_listed_word_and_many_invented_ones(tmp_path, assert_same):
    """Which words meet their own prefixes depends on nearly every stem."""
    rng = random.Random(2)
    words = [*IRREGULAR, *STOP_WORDS, *(invented_word(rng) for _ in range(100 * JOBS))]
    (tmp_path / "words").write_text(" ".join(words))
    (tmp_path / "prefixes").write_text(" ".join(word[:-cut] for word in words for cut in (1, 2, 3, 4)))
    (tmp_path / "config").write_text("words prefixes\n")
    assert_same(["-n2", "-x", "-m", "-s", "-t2", "-zSPL", "config"])


def test_the_stop_list_has_the_scripts_entries(perl_rouge_home):
    assert stop_words() == set((perl_rouge_home / "data" / "smart_common_words.txt").read_bytes().splitlines())


def test_the_exception_table_has_the_scripts_entries(perl_rouge_home):
    files = [perl_rouge_home / f"data/WordNet-2.0-Exceptions/{name}.exc" for name in ("adj", "adv", "noun", "verb")]
    assert irregular_forms() == dict(line.split()[:2] for file in files for line in file.read_bytes().splitlines())
