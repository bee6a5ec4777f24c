"""ROUGE as version 1.5.5 of the Perl script computes it. See docs/rouge.md."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from evaluation.rouge.api import BatchResult, PairResult, Rouge, Score, Signature, Topic, TopicsResult

__all__ = ["BatchResult", "PairResult", "Rouge", "Score", "Signature", "Topic", "TopicsResult"]


def __getattr__(name: str) -> object:
    # Loaded on first use, so that the command can configure numpy before anything imports it.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module("evaluation.rouge.api"), name)
