import gzip
import tarfile
import zipfile
from dataclasses import replace

import pytest

from annotation.formats.errors import FormatError
from annotation.formats.limits import CORPUS, MIB, RUN
from annotation.formats.sources import files_at, unpack


def contents(files):
    found = {}
    for file in files:
        file.stream.seek(0)
        found[file.name] = file.stream.read()
    return found


def test_a_folder_is_read_in_order_with_its_manifest_first_and_no_litter(tmp_path):
    for name in ["b/2.txt", "b/1.txt", "a.txt", "manifest.json", ".git/config", "Thumbs.db"]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("x")
    (tmp_path / "b" / "loop").symlink_to(tmp_path)
    names = [file.name.removeprefix(f"{tmp_path}/") for file in files_at([tmp_path])]
    assert names == ["manifest.json", "a.txt", "b/1.txt", "b/2.txt"]


def test_a_missing_path_is_named(tmp_path):
    with pytest.raises(FormatError, match="nowhere: there is no such file"):
        list(files_at([tmp_path / "nowhere"]))


def test_archives_are_opened_by_content_at_any_level(source, zipped, tarred):
    inner = tarred({"./ft/1.gz": gzip.compress(b"one"), "ft/._1": b"litter"}, "w:gz")
    outer = zipped({"disk.tgz": inner, "a\\b.txt": "two", "__MACOSX/a/._b": "", "a/": "", "a/.DS_Store": "x"})
    assert contents(unpack([source("upload", outer)])) == {"upload/a/b.txt": b"two", "upload/disk.tgz/ft/1": b"one"}


def test_a_member_larger_than_memory_holds_comes_whole(source, zipped, tarred):
    large = bytes(range(1, 256)) * 10_000
    for packed in (zipped({"a": large, "b": "end"}), tarred({"a": large, "b": "end"})):
        assert contents(unpack([source("x", packed)])) == {"x/a": large, "x/b": b"end"}


def test_a_link_inside_a_tar_is_its_target(source, tarred):
    packed = tarred({"models/A": "text"}, links={"peers/A": "../models/A"})
    assert contents(unpack([source("x", packed)])) == {"x/models/A": b"text", "x/peers/A": b"text"}


@pytest.mark.parametrize("path", ["../up", "a/../../up", "/root", "C:\\temp\\up", "..\\up"])
def test_a_path_outside_is_refused_before_any_file_is_given(source, zipped, tarred, path):
    for packed in (zipped({"-a": "", path: ""}), tarred({"-a": "", path: ""}), tarred({"-a": ""}, links={"l": path})):
        with pytest.raises(FormatError, match="leads outside the archive"):
            next(unpack([source("x", packed)]))


def test_deep_nesting_is_refused(source):
    packed = b"text"
    for _ in range(CORPUS.depth):
        packed = gzip.compress(packed)
    assert contents(unpack([source("x", packed)])) == {"x": b"text"}
    with pytest.raises(FormatError, match="nested more than 5 deep"):
        list(unpack([source("x", gzip.compress(packed))]))


def test_a_gzip_bomb_is_refused_within_its_first_part(source):
    bomb = source("x.gz", gzip.compress(bytes(16 * MIB)) * 500)
    with pytest.raises(FormatError, match="more than 200 times its size"):
        list(unpack([bomb]))
    assert bomb.stream.tell() < bomb.size / 10


def test_layers_share_one_budget(source, zipped):
    layer = gzip.compress(bytes(16 * MIB))
    with pytest.raises(FormatError, match="more than 200 times its size"):
        list(unpack([source("x.zip", zipped({f"{number}.gz": layer for number in range(20)}))]))


def test_too_much_and_too_many_are_refused(source, zipped, tarred):
    tight = replace(RUN, size=MIB, files=5)
    for pack in (zipped, tarred):
        with pytest.raises(FormatError, match="more than 1 MiB"):
            next(unpack([source("x", pack({"a": "", "b": bytes(2 * MIB)}))], tight))
        with pytest.raises(FormatError, match="more than 5 files"):
            next(unpack([source("x", pack(dict.fromkeys("abcdef", "")))], tight))
        assert len(list(unpack([source("x", pack(dict.fromkeys("abcde", "")))], tight))) == 5


def test_a_damaged_archive_is_never_read_in_part(source, zipped, tarred):
    files = {"a": "one" * 100, "b": "two" * 1000}
    tar = tarred(files)
    second_header = 2 * tarfile.BLOCKSIZE
    garbled = tar[:second_header] + b"?" * 200 + tar[second_header + 200 :]
    for damaged in (zipped(files)[:-30], tarred(files, "w:gz")[:-30], tar[:2000], garbled):
        with pytest.raises(FormatError, match="damaged"):
            list(unpack([source("x", damaged)]))


def test_zip_methods_without_a_memory_bound_are_refused(source, zipped):
    with pytest.raises(FormatError, match="use zip's default"):
        list(unpack([source("x", zipped({"a": "text"}, zipfile.ZIP_BZIP2))]))


def test_a_huge_tar_header_is_refused(source, tarred):
    with pytest.raises(FormatError, match="header is too large"):
        list(unpack([source("x", tarred({"a" * 20_000: ""}))]))
