import json
import random
import threading
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection, HTTPException

from django.urls import reverse

from annotation.history.models import HandledRequest, Revision
from annotation.judging.questions import DUC_2005, add_questions
from annotation.summaries.references.models import Draft
from annotation.topics.models import Task
from tests.commands import database_url, wait_until
from tests.factories import AssignmentFactory, MemberFactory, SummaryFactory, TopicFactory

ASSESSORS, KILLS = 20, 50
CSRF = "x" * 32


class Assessor:
    """Grades a summary and types a reference by turns, and sends each write until it is answered, as a browser does."""

    def __init__(self, member, session, server, summary, topic_to_write):
        self.member, self.server, self.chance = member, server, random.Random(member.code)
        self.headers = {"Cookie": f"sessionid={session}; csrftoken={CSRF}", "X-CSRFToken": CSRF}
        self.acknowledged, self.scores, self.text, self.unanswered = [], [], "", None
        self.loses_answers, self.deaf_to = True, 0
        slug, question = member.campaign.slug, member.campaign.questions.get(key="content")
        self.grade = {"summary": summary.token, "question": question.pk, "scale": question.scale, "seconds": 1}
        self.grade_url = reverse("responsiveness-grade", args=[slug, summary.topic_id])
        self.text_url = reverse("reference-text", args=[slug, topic_to_write.pk])
        AssignmentFactory(member=member, topic=summary.topic, task=Task.RESPONSIVENESS)
        AssignmentFactory(member=member, topic=topic_to_write, task=Task.REFERENCE)

    def work(self, finishing, abandoned):
        grade_version = text_version = ""
        while not finishing.is_set():
            self.scores.append(len(self.scores) % 5 + 1)
            grade_version = self.save(self.grade_url, self.grade | {"score": self.scores[-1]}, grade_version, abandoned)
            self.text += f" Sentence {len(self.scores)}."
            text_version = self.save(self.text_url, {"text": self.text}, text_version, abandoned)

    def save(self, url, data, base, abandoned):
        self.unanswered = version = str(uuid.uuid4())
        while not (status := self.post(url, data, {"Request-Id": version, "Base-Version": base})):
            assert not abandoned.wait(0.05)
        assert status == 200
        self.unanswered = None
        self.acknowledged.append(version)
        return version

    def post(self, url, data, headers):
        if (group := self.server.group) == self.deaf_to:
            return None
        connection = HTTPConnection("127.0.0.1", self.server.port, timeout=60)
        try:
            connection.request("POST", url, json.dumps(data), self.headers | headers)
            status = connection.getresponse().status
        except (OSError, HTTPException):
            return None
        finally:
            connection.close()
        # A kill seldom falls between a commit and its answer, so some answers are lost on purpose. Their writes are
        # sent again only to the next server.
        if status == 200 and self.loses_answers and self.chance.random() < 0.1:
            self.deaf_to = group
            return None
        return status


def kill_again_and_again(server, assessors):
    """Returns how many writes were stored while their answer was lost: those are the ones that could count twice."""

    def answers():
        return sum(len(assessor.acknowledged) for assessor in assessors)

    chance, cut_off = random.Random(1), set()
    for _ in range(KILLS):
        enough = answers() + chance.randint(1, 20)
        server.start()
        wait_until(lambda enough=enough: answers() >= enough or all(each.deaf_to == server.group for each in assessors))
        time.sleep(chance.uniform(0, 0.02))
        server.kill()
        waiting = [assessor.unanswered for assessor in assessors]
        cut_off.update(HandledRequest.objects.filter(request_id__in=waiting).values_list("request_id", flat=True))
    for assessor in assessors:
        assessor.loses_answers = False
    return len(cut_off)


def test_every_acknowledged_write_is_stored_once_through_fifty_kills(server, campaign, client_of):
    add_questions(campaign, DUC_2005)
    summary, topic = SummaryFactory(topic__campaign=campaign), TopicFactory(campaign=campaign)
    assessors = [
        Assessor(member, client_of(member).cookies["sessionid"].value, server, summary, topic)
        for member in MemberFactory.create_batch(ASSESSORS, campaign=campaign)
    ]
    server.duclab.environment["DATABASE_URL"] = database_url()
    finishing, abandoned = threading.Event(), threading.Event()

    with ThreadPoolExecutor(ASSESSORS) as pool:
        working = [pool.submit(assessor.work, finishing, abandoned) for assessor in assessors]
        try:
            cut_off = kill_again_and_again(server, assessors)
            finishing.set()
            server.start()
            for work in working:
                work.result(timeout=90)
        finally:
            abandoned.set()
            server.kill()

    print(f"{HandledRequest.objects.count()} writes, {cut_off} of them stored before a kill and answered after it")
    assert cut_off
    for assessor in assessors:
        member, judgment = assessor.member, assessor.member.judgments.get()
        handled = HandledRequest.objects.filter(user=member.user).order_by("pk")
        assert [each.request_id for each in handled] == assessor.acknowledged
        assert [each.data["after"] for each in Revision.objects.filter(author=member).order_by("pk")] == assessor.scores
        assert (judgment.score, judgment.seconds) == (assessor.scores[-1], len(assessor.scores))
        assert Draft.objects.get(member=member).text == assessor.text
