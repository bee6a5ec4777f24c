"""The files of DUCView, the program that DUC's pyramids were made with."""

from annotation.formats.ducview.reading import read_peer_marks, read_pyramid
from annotation.formats.ducview.writing import write_peer_marks, write_pyramid

__all__ = ["read_peer_marks", "read_pyramid", "write_peer_marks", "write_pyramid"]
