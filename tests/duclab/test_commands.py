import signal
import stat
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest

from tests.commands import assert_refused, is_listening, wait_until
from tests.folders import FOLDER, scores_in, write_files


def test_import_score_and_export_on_a_new_installation(duclab):
    write_files(duclab.folder / "source", FOLDER)
    write_files(
        duclab.folder / "broken", FOLDER | {"judgments.csv": FOLDER["judgments.csv"] + "D301,2,C,content,good\n"}
    )

    assert_refused(duclab.run("import", "trial", "broken"), "judgments.csv, line 4", "good")
    assert_refused(duclab.run("score", "trial"), "there is no campaign 'trial'")
    assert duclab.run("import", "trial", "source").stdout.startswith("Added 2 documents, 2 topics")
    assert duclab.run("score", "trial", "--measures", "rouge").stdout.splitlines()[3].split()[:2] == ["2", "0.50000"]
    _, official, automatic = duclab.run("score", "trial", "--measures", "judgments,pyramid-auto").stdout.split("\n\n")
    assert official.splitlines()[0].split() == ["summarizer", "content"]
    assert automatic.splitlines()[:2] == ["Automatic scores, with no assessor:", "summarizer  pyramid-draft"]
    assert duclab.run("export", "trial", "out").returncode == 0
    assert scores_in((duclab.folder / "out/scores.csv").read_text())["d301i", "2", "content"] == 4.5
    private = [duclab.home, duclab.home / "duclab.sqlite3"]
    assert [stat.S_IMODE(path.stat().st_mode) for path in private] == [0o700, 0o600]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["scroe"], "there is no command 'scroe'"),
        (["sendtestemail", "you@example.org"], "set DUCLAB_MAIL_URL"),
        (["export", "trial"], "required: DIR"),
        (["serve", "--bind", "8000x"], "127.0.0.1:8000"),
        (["demo", "--bind", "0.0.0.0:8000"], "loopback only"),
        (["demo", "nowhere"], "nowhere: No such file"),
    ],
)
def test_a_mistake_gets_one_line(duclab, arguments, cause):
    assert_refused(duclab.run(*arguments), cause)


def test_the_migrations_match_the_models(duclab):
    assert duclab.run("makemigrations", "--check", "--dry-run").stdout.strip() == "No changes detected"


def test_serve_starts_safe_and_keeps_its_port(duclab):
    address, greeting = duclab.start("serve")
    with urlopen(address) as response:
        page = response.read().decode()
    assert 'type="password"' in page
    assert "Sign in as" not in page
    assert greeting.split("/setup/")[1].split("/")[0] not in page
    with pytest.raises(HTTPError) as refusal:
        urlopen(Request(address, headers={"Host": "elsewhere.example"}))
    assert (refusal.value.code, b"ALLOWED_HOSTS" in refusal.value.read()) == (400, False)
    assert_refused(duclab.run("serve", "--bind", address.removeprefix("http://")), "already in use")
    assert f"keeps its data in {duclab.home / 'duclab.sqlite3'}" in greeting

    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as it is under nohup
        duclab.server.send_signal(signal.SIGHUP)
        assert duclab.server.wait(10) == -signal.SIGHUP
        wait_until(lambda: not is_listening(int(address.rpartition(":")[2])))
