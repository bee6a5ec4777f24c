from collections.abc import Sequence

from django.db import connection, transaction

from annotation.campaigns.models import Campaign, Member
from annotation.formats.errors import FormatError
from annotation.formats.records import JudgmentRecord
from annotation.judging.models import IMPORTED, Judgment, Question
from annotation.judging.nist import DUC_2005, DUC_2006, OVERALL
from annotation.judging.questions import add_questions
from annotation.summaries.actions import note_marked
from annotation.summaries.models import Summary

INSERT = (
    f"INSERT INTO {Judgment._meta.db_table} (summary_id, member_id, question_id, score, version) "
    "VALUES (%s, %s, %s, %s, %s)"
)


@transaction.atomic
def store_judgments(campaign: Campaign, rows: Sequence[tuple[JudgmentRecord, Summary, Member]]) -> int:
    """Stores those that are new, and returns how many they were."""
    questions = questions_with_nist_keys(campaign, {record.question.lower() for record, _, _ in rows})
    note_marked(summary for _, summary, _ in rows)
    # No join: PostgreSQL has no statistics yet on what this import has added, and might pair every row with every row.
    stored = Judgment.objects.filter(member__in={member.pk for _, _, member in rows})
    scores = {row[:3]: row[3] for row in stored.values_list("summary", "member", "question", "score")}
    added: dict[tuple[int, int, int], JudgmentRecord] = {}
    for record, summary, member in rows:
        cell = (summary.pk, member.pk, question_of(record, questions).pk)
        if cell not in scores:
            scores[cell], added[cell] = record.score, record
        elif scores[cell] != record.score:
            raise contradiction(record, scores[cell], added.get(cell))
    # Other writers wait meanwhile, and building a model for each row would take most of the time.
    with connection.cursor() as cursor:
        cursor.executemany(INSERT, [(*cell, record.score, IMPORTED) for cell, record in added.items()])
    return len(added)


def questions_with_nist_keys(campaign: Campaign, keys: set[str]) -> dict[str, Question]:
    """The campaign's questions by key, after adding those of NIST's that the keys call for."""
    campaign.lock()
    missing = keys - {question.key.lower() for question in campaign.questions.all()}
    form = DUC_2006 if OVERALL.key in keys else DUC_2005
    add_questions(campaign, [record for record in form if record.key in missing])
    return {question.key.lower(): question for question in campaign.questions.all()}


def question_of(record: JudgmentRecord, questions: dict[str, Question]) -> Question:
    question = questions.get(record.question.lower())
    if question is None:
        known = f" It has {', '.join(each.key for each in questions.values())}." if questions else ""
        raise FormatError(
            record.origin,
            f"the campaign has no question “{record.question}”.{known} Add it in campaign.toml or under Settings.",
        )
    if not question.allows(record.score):
        raise FormatError(
            record.origin,
            f"the score {record.score:g} is off the scale of “{question.key}”, {question.low} to {question.high}.",
        )
    return question


def contradiction(record: JudgmentRecord, score: float, earlier: JudgmentRecord | None) -> FormatError:
    source = f"{earlier.origin} gives" if earlier else "the campaign already has"
    return FormatError(
        record.origin,
        f"assessor {record.assessor} gives summary {record.summarizer} of {record.topic} the score {record.score:g} "
        f"for “{record.question}”, but {source} {score:g}.",
    )
