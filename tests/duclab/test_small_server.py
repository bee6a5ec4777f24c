HEAVY = {"bs4", "matplotlib", "nltk", "onnxruntime", "openpyxl", "scipy", "spacy"}
LOAD_EVERY_VIEW = "import sys, duclab.urls, duclab.dispatching; print(*sys.modules)"


def test_an_idle_server_loads_no_heavy_library(duclab):
    loaded = set(duclab.run("shell", "--command", LOAD_EVERY_VIEW).stdout.split())
    assert "evaluation.findings.views" in loaded
    assert loaded & HEAVY == set()
