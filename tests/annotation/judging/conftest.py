import pytest
from django.urls import reverse

from annotation.judging.models import Judgment
from annotation.judging.questions import add_questions
from annotation.summaries.blindness import in_blind_order
from annotation.topics.models import Task
from tests.factories import AssignmentFactory, SummaryFactory, TopicFactory


class Work:
    """One assessor's task on a new topic. `summaries` are in the order in which the page shows them."""

    def __init__(self, member, records, task, texts):
        self.member, self.task = member, task
        add_questions(member.campaign, records)
        self.topic = TopicFactory(campaign=member.campaign)
        AssignmentFactory(topic=self.topic, member=member, task=task)
        self.summaries = in_blind_order([SummaryFactory(topic=self.topic, text=text) for text in texts], member, task)
        self.url = reverse(task, args=[member.campaign.slug, self.topic.pk])
        self.grade_url = reverse(f"{task}-grade", args=[member.campaign.slug, self.topic.pk])

    def grade(self, score, *, key="content", place=0, seconds=2.5, **changes):
        """What the page sends."""
        question = self.member.campaign.questions.get(key=key)
        sent = {"summary": self.summaries[place].token, "question": question.pk, "scale": question.scale}
        return sent | {"score": score, "seconds": seconds} | changes

    def stored(self, key="content", field="score"):
        judgments = Judgment.objects.filter(member=self.member, question__key=key)
        values = dict(judgments.values_list("summary", field))
        return [values.get(summary.pk) for summary in self.summaries]


@pytest.fixture
def work_on(assessor):
    def assigned(records, task=Task.RESPONSIVENESS, count=3, texts=None):
        return Work(assessor, records, task, texts or [f"The ferry sailed {n} times." for n in range(count)])

    return assigned
