from annotation.campaigns.models import Campaign
from annotation.formats.records import JudgmentRecord
from annotation.judging.models import Judgment


def judgment_records(campaign: Campaign) -> list[JudgmentRecord]:
    """By topic, summarizer, assessor and question. Sorted here, since databases differ in how they order text."""
    codes = {member.pk: member.public_code for member in campaign.members.all()}
    rows = Judgment.objects.of(campaign).values_list(
        "summary__topic__identifier", "summary__summarizer__code", "member", "question__key", "score"
    )
    records = [
        JudgmentRecord(topic=topic, summarizer=summarizer, assessor=codes[member], question=question, score=score)
        for topic, summarizer, member, question, score in rows
    ]
    return sorted(records, key=place_of)


def place_of(record: JudgmentRecord) -> tuple[str, bool, int, str, str, str]:
    """Runs come before humans, and 9 before 10."""
    code = record.summarizer
    return record.topic, not code.isdigit(), len(code), code, record.assessor, record.question
