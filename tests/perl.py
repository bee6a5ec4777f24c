"""Runs the Perl ROUGE-1.5.5, the judge of our scores."""

import os
import subprocess
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def perl_rouge_home(missing_tool):
    home = Path(os.environ.get("DUCLAB_PERL_ROUGE", "")).resolve()
    if not (home / "ROUGE-1.5.5.pl").is_file():
        missing_tool("the Perl script is not here: run scripts/install-perl-rouge DIR and set DUCLAB_PERL_ROUGE=DIR")
    return home


@pytest.fixture(scope="session")
def perl_rouge(perl_rouge_home):
    """Call with the script's arguments and a working folder; returns what it prints."""

    def run(args, cwd):
        command = ["perl", perl_rouge_home / "ROUGE-1.5.5.pl", "-e", perl_rouge_home / "data", *args]
        done = subprocess.run(command, cwd=cwd, capture_output=True)
        assert done.returncode == 0, done.stderr.decode(errors="replace")
        return done.stdout

    return run
