import os
import subprocess
import sys

import pytest

from annotation.errors import InputError
from evaluation.rouge.command import run

CONFIG = """<ROUGE-EVAL><EVAL ID="1"><PEER-ROOT>.</PEER-ROOT><MODEL-ROOT>.</MODEL-ROOT><INPUT-FORMAT TYPE="SPL"/>
<PEERS><P ID="1">peer</P></PEERS><MODELS><M ID="A">model</M></MODELS></EVAL></ROUGE-EVAL>"""


@pytest.fixture
def rouge(tmp_path, monkeypatch):
    """Writes the files, runs the command and returns its lines of output and its warnings."""
    monkeypatch.chdir(tmp_path)

    def call(args, **files):
        for name, content in ({"peer": "a b", "model": "a b c d", "list": "peer model", "xml": CONFIG} | files).items():
            (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        warnings = []
        return run(args.split(), warnings.append).splitlines(), warnings

    return call


def test_the_average_is_the_bootstrap_mean(rouge):
    lines, warnings = rouge("-n 1 -x -d -z SPL list", a="a", b="a b", c="a b c", list="a c\nb c\nc c\n")
    assert lines == [
        "-" * 45,
        "X ROUGE-1 Average_R: 0.66644 (95%-conf.int. 0.33333 - 1.00000)",
        "X ROUGE-1 Average_P: 1.00000 (95%-conf.int. 1.00000 - 1.00000)",
        "X ROUGE-1 Average_F: 0.76647 (95%-conf.int. 0.50000 - 1.00000)",
        "." * 45,
        "X ROUGE-1 Eval 1.X R:0.33333 P:1.00000 F:0.50000",
        "X ROUGE-1 Eval 2.X R:0.66667 P:1.00000 F:0.80000",
        "X ROUGE-1 Eval 3.X R:1.00000 P:1.00000 F:1.00000",
    ]
    assert warnings == []


@pytest.mark.parametrize(
    ("options", "peer", "model", "counts"),
    [
        ("-l 3 -z SPL", " a b c", "a b c", (3, 2, 2)),
        ("-b 5 -z SPL", "a b\nc d\ne f", "a b\nc d\ne f", (6, 3, 3)),
        ("-s -m -z SPL", "the children", "a child", (1, 1, 1)),
        ("-x -w 1.2 -z SPL", "a", "", (0, 1, 0)),
        ("-z SEE", '<a name="1">[1]</a> <a href="#1" id=1>a <unk> b</a>', "", (0, 1, 0)),
        ("-z ISI", '<S SNTNO="1">a b</S>\nc', '<S SNTNO="1">b c</S>', (2, 2, 1)),
        ("-m -3 HM -z SIMPLE", "Dogs|big|mod\n\ncat|nil|nil", "dog|big|obj", (1, 1, 1)),
    ],
)
def test_counts(rouge, options, peer, model, counts):
    lines, _ = rouge(f"-t 2 {options} list", peer=peer, model=model)
    assert lines[1].endswith("M_count: {} P_count: {} H_count: {}".format(*counts))


def test_a_data_folder_supplies_its_own_stop_list(rouge, tmp_path):
    (tmp_path / "data").mkdir()
    lines, _ = rouge("-s -e data -t 2 -a xml", **{"data/smart_common_words.txt": "b\n"})
    assert lines[1] == "1 ROUGE-L M_count: 3 P_count: 1 H_count: 1"


@pytest.mark.parametrize(
    "saved",
    [
        f"\ufeff{CONFIG}".replace("\n", "\r\n"),
        CONFIG.encode("utf-16"),
        f'<?xml version="1.0" encoding="ISO-8859-1"?><!-- é --><a xmlns="b">{CONFIG}</a>'.encode("latin-1"),
        CONFIG.removeprefix("<ROUGE-EVAL>").removesuffix("</ROUGE-EVAL>"),
    ],
)
def test_a_configuration_is_read_however_it_was_saved(rouge, saved):
    assert rouge("-a xml", xml=saved) == rouge("-a xml")


def test_a_list_may_start_with_a_byte_order_mark(rouge):
    assert rouge("-z SPL list", list="\ufeffpeer\tmodel\r\n") == rouge("-z SPL list")


@pytest.mark.parametrize(
    ("args", "files", "warning"),
    [
        ("-a xml", {"peer": "ação"}, "25% of the letters"),
        ("-a xml", {"peer": "café".encode("latin-1")}, "12% of the letters"),
        ("-a xml", {"peer": "words ".encode("utf-16") * 50}, "./peer is in UTF-16"),
        ("-z SEE list", {"model": ""}, "peer has no sentence in SEE format"),
        ("-a xml", {"xml": f"<a>{CONFIG}{CONFIG.replace('1', '2')}</a>"}, "Peer 1 is in only 1 of 2 evaluations"),
        ("-x -a xml", {}, "no measure"),
        ("-v -a xml", {}, "Read ./model as SPL: 7 bytes"),
    ],
)
def test_warnings(rouge, args, files, warning):
    assert warning in rouge(args, **files)[1][0]


def test_english_with_curly_quotes_and_a_foreign_word_gets_no_warning(rouge):
    assert rouge("-a xml", peer="“Words” — and more words. " * 20 + "café")[1] == []


@pytest.mark.parametrize(
    ("args", "files", "message"),
    [
        ("", {}, "one configuration file"),
        ("xml", {}, "peer ID"),
        ("xml 7", {}, "no peer with the ID '7'"),
        ("-q -a xml", {}, "-q not recognized"),
        ("-n two -a xml", {}, "-n needs a number"),
        ("-l 1.5 -a xml", {}, "-l needs a whole number"),
        ("-r 0 -a xml", {}, "-r needs a number from 1"),
        ("-w nan -a xml", {}, "-w needs a number"),
        ("-l 1 -b 1 -a xml", {}, "not both"),
        ("-z TXT list", {}, "one of SPL, SEE"),
        ("-3 HM -n 1 -z SIMPLE list", {}, "cannot go with"),
        ("-3 HM -a xml", {}, "only together"),
        ("-z SIMPLE list", {}, "only together"),
        ("-3 HM -z SIMPLE list", {"model": "a|b|c\na|b"}, "model, line 2: a Basic Element needs three fields"),
        ("-a nothing", {}, "Cannot read nothing: No such file"),
        ("-z SPL list", {"list": "peer gone"}, "Cannot read gone"),
        ("-z SPL list", {"list": "peer model\npeer"}, "list, line 2: name a peer's file"),
        ("-z SPL list", {"list": "peer model".encode("utf-16")}, "list: save it as UTF-8"),
        ("-z SPL list", {"list": "# nothing"}, "holds no evaluation"),
        ("-a list", {}, "list: not XML .*line 1.* -z FORMAT"),
        ("-a xml", {"xml": CONFIG.replace("MODELS", "M")}, "EVAL 1 has no MODELS"),
        ("-a xml", {"xml": CONFIG.replace("SPL", "TXT")}, "needs a TYPE"),
        ("-a xml", {"xml": CONFIG.replace("P ID", "P id")}, "P element has no attribute ID"),
    ],
)
def test_bad_input_is_explained(rouge, args, files, message):
    with pytest.raises(InputError, match=message):
        rouge(args, **files)


def test_the_process_prints_scores_help_and_errors(rouge, pytestconfig):
    def process(*args):
        env = os.environ | {"PYTHONPATH": str(pytestconfig.rootpath)}
        done = subprocess.run([sys.executable, "-m", "duclab", "rouge", *args], env=env, capture_output=True, text=True)
        return done.returncode, done.stdout.splitlines(), done.stderr.splitlines()

    expected, _ = rouge("-a xml")
    assert process("-a", "xml") == (0, expected, [])
    assert process("--help")[1][0] == "usage: duclab rouge [options] CONFIG [PEERID]"
    assert process("-a", "gone") == (1, [], ["duclab rouge: Cannot read gone: No such file or directory."])
