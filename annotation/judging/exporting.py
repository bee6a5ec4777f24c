from annotation.campaigns.models import Campaign
from annotation.formats.names import code_order
from annotation.formats.records import JudgmentRecord
from annotation.judging.models import Judgment


def judgment_records(campaign: Campaign) -> list[JudgmentRecord]:
    """By topic, summarizer, assessor and question. Sorted here, since databases differ in how they order text."""
    codes = {member.pk: member.public_code for member in campaign.members.all()}
    fields = ("summary__topic__identifier", "summary__summarizer__code", "member", "question__key", "score")
    records = [
        JudgmentRecord(topic=topic, summarizer=summarizer, assessor=codes[member], question=key, score=score)
        for topic, summarizer, member, key, score in Judgment.objects.of(campaign).values_list(*fields)
    ]
    return sorted(records, key=lambda each: (each.topic, code_order(each.summarizer), each.assessor, each.question))
