"""The questions that NIST asked at DUC, reworded."""

from annotation.formats.records import QuestionRecord

FIVE_LABELS = ("Very poor", "Poor", "Barely acceptable", "Good", "Very good")


def quality_question(key: str, text: str, guidance: str) -> QuestionRecord:
    return QuestionRecord(key=key, text=text, guidance=guidance, labels=FIVE_LABELS, shows_topic=False)


QUALITY = (
    quality_question(
        "grammaticality",
        "Grammaticality",
        "Nothing trips the reader: no broken sentences, wrong capitals, datelines or leftover markup.",
    ),
    quality_question(
        "non-redundancy",
        "Non-redundancy",
        "Things are said once. Mark down repeated facts, and full names where a pronoun would do.",
    ),
    quality_question(
        "referential-clarity",
        "Referential clarity",
        "You can tell who or what each name and pronoun stands for, and their part in the story.",
    ),
    quality_question(
        "focus",
        "Focus",
        "It keeps to one subject. Mark down sentences that have no bearing on the rest.",
    ),
    quality_question(
        "coherence",
        "Structure and coherence",
        "Each sentence follows from the last, so that they make an account and not a list of loose facts.",
    ),
)

RELATIVE_CONTENT = QuestionRecord(
    key="content",
    text="Responsiveness, compared with the topic's other summaries",
    guidance="Weigh how much of its information helps to answer the topic, at the granularity that was asked for. "
    "Poor language counts only where it keeps you from that information.",
    labels=("Worst", "Worse", "Middle", "Better", "Best"),
    relative=True,
)
CONTENT = QuestionRecord(
    key="content",
    text="Content responsiveness",
    guidance="Weigh how much of its information helps to answer the topic. Leave aside how well it is written.",
    labels=FIVE_LABELS,
)
OVERALL = QuestionRecord(
    key="overall",
    text="Overall responsiveness",
    guidance="Weigh how well it would serve the person who asked: both what it tells them and how easy it is to read.",
    labels=FIVE_LABELS,
)

DUC_2005 = (RELATIVE_CONTENT, *QUALITY)
DUC_2006 = (CONTENT, OVERALL, *QUALITY)
