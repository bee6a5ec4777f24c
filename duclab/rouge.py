"""The public ROUGE API. It needs no database and imports no Django. See docs/rouge.md."""

from annotation.errors import InputError
from evaluation.rouge import BatchResult, PairResult, Rouge, Score, Signature, Topic, TopicsResult

__all__ = ["BatchResult", "InputError", "PairResult", "Rouge", "Score", "Signature", "Topic", "TopicsResult"]
