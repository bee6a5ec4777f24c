import pytest

from annotation.formats import decoding
from annotation.formats.errors import FormatError


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "windows-1252", "utf-16", "utf-32"])
def test_every_usual_encoding_gives_the_same_text(source, encoding):
    data = "It cost £40m\r\n“café”\r".encode(encoding)
    assert decoding.decode(data) == decoding.read_text(source("x", data)) == "It cost £40m\n“café”\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("piece", range(5, 12))
def test_pieces_never_cut_a_character_or_a_line_end(source, monkeypatch, encoding, piece):
    monkeypatch.setattr(decoding, "PIECE", piece)
    text = "a😀é\r\n日本語の文\ufeffです\r\n\r\nend é" * 3
    assert decoding.read_text(source("x", text.encode(encoding))) == text.replace("\r\n", "\n")


def test_an_empty_file_is_empty_text_without_a_warning(caplog):
    assert decoding.decode(b"") == decoding.decode(b"\xef\xbb\xbf") == ""
    assert not caplog.records


def test_binary_is_not_text(source):
    with pytest.raises(FormatError, match="x: this is not a text file"):
        decoding.read_text(source("x", b"text" * decoding.PIECE + b"\0"))


def test_lines_are_numbered_across_pieces(source, monkeypatch):
    monkeypatch.setattr(decoding, "PIECE", 5)
    lines = decoding.read_lines(source("x", "first line\n\n  third\u2028line \nlast"))
    assert [(origin.line, line) for origin, line in lines] == [(1, "first line"), (3, "third\u2028line"), (4, "last")]
