from annotation.campaigns.models import Campaign
from annotation.formats.records import JudgmentRecord
from annotation.judging.models import Judgment
from annotation.summaries.models import Summary


def judgment_records(campaign: Campaign) -> list[JudgmentRecord]:
    """By topic, summarizer, assessor and question. Sorted here, since databases differ in how they order text."""
    # Names are looked up here: right after an import, PostgreSQL plans a join of all these tables badly.
    codes = {member.pk: member.public_code for member in campaign.members.all()}
    keys = dict(campaign.questions.values_list("pk", "key"))
    summaries = Summary.objects.of(campaign).values_list("pk", "topic__identifier", "summarizer__code")
    names = {pk: (topic, summarizer) for pk, topic, summarizer in summaries}
    rows = Judgment.objects.filter(question__in=keys).values_list("summary", "member", "question", "score")
    records = [
        JudgmentRecord(
            topic=names[summary][0],
            summarizer=names[summary][1],
            assessor=codes[member],
            question=keys[question],
            score=score,
        )
        for summary, member, question, score in rows
        if summary in names
    ]
    return sorted(records, key=place_of)


def place_of(record: JudgmentRecord) -> tuple[str, bool, int, str, str, str]:
    """Runs come before humans, and 9 before 10."""
    code = record.summarizer
    return record.topic, not code.isdigit(), len(code), code, record.assessor, record.question
