"""The release number, kept in the lowest layer so that every signature can name it."""

__version__ = "0.1.0"
