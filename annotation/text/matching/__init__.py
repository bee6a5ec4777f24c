"""Says how likely a passage is to express an SCU, and where. Importing this loads neither numpy nor a model."""

from annotation.text.matching.choice import DEFAULT_MATCHER, check_matcher, load_matcher
from annotation.text.matching.records import DraftScu, Duplicate, Matcher, Matches, Scu, Suggestion, Unit

__all__ = [
    "DEFAULT_MATCHER",
    "DraftScu",
    "Duplicate",
    "Matcher",
    "Matches",
    "Scu",
    "Suggestion",
    "Unit",
    "check_matcher",
    "load_matcher",
]
