"""A release while people work."""

from functools import partial

import pytest
from django.urls import reverse

from annotation.campaigns.models import Role
from annotation.jobs.actions import run_job
from annotation.judging.models import Judgment
from annotation.judging.questions import DUC_2005, add_questions
from duclab.organizing.releasing import start_release
from duclab.transfer.exporting import Export
from evaluation.releases.reading import released_edition
from tests.factories import AssignmentFactory, MemberFactory, ReferenceFactory, SummaryFactory
from tests.folders import scores_in
from tests.races.interleaving import in_every_order
from tests.races.test_uploads import new_team, run_of, uploading

pytestmark = pytest.mark.django_db(transaction=True)

GAPS_APART = 12  # a release has some hundred statements, most of them in one snapshot


def releasing(organizer):
    job = start_release(organizer, 1, "")

    def work():
        run_job.call(job.pk)
        return organizer.campaign.releases.get()

    return work


def campaign_to_release():
    participant = new_team()
    topic = participant.campaign.topics.first()
    ReferenceFactory(topic=topic)
    return MemberFactory(campaign=topic.campaign, role=Role.ORGANIZER), participant, SummaryFactory(topic=topic)


def test_a_grade_is_kept_and_is_in_all_of_the_release_or_in_none_of_it(client_of):
    def race():
        organizer, _, peer = campaign_to_release()
        campaign, judge = organizer.campaign, MemberFactory(campaign=organizer.campaign)
        add_questions(campaign, DUC_2005)
        AssignmentFactory(topic=peer.topic, member=judge, task="responsiveness")
        question = campaign.questions.get(key="content")
        grade = {"summary": peer.token, "question": question.pk, "scale": question.scale, "score": 4, "seconds": 1}
        address = reverse("responsiveness-grade", args=[campaign.slug, peer.topic_id])
        released, answer = yield releasing(organizer), partial(client_of(judge).save, address, grade)
        edition, files = released_edition(released, organizer), Export.from_bytes(bytes(released.files.content)).files()
        places = {
            bool(edition.scores.get("content")),
            bool(edition.details(edition.topics[0]).summaries[peer.summarizer_id].grades),
            any(measure == "content" for _, _, measure in scores_in(files["scores.csv"])),
            "judgments.csv" in files,
        }
        yield answer.status_code, Judgment.objects.get(member=judge).score, *places

    assert in_every_order(race, GAPS_APART) == {(200, 4, True), (200, 4, False)}


def test_a_run_with_a_receipt_is_in_the_release():
    def race():
        organizer, participant, _ = campaign_to_release()
        released, answer = yield releasing(organizer), uploading(participant, "Ours")
        teams = [each["team_id"] for each in released.edition["summarizers"]]
        yield answer, bool(run_of(participant)), participant.team_id in teams

    assert in_every_order(race, GAPS_APART) - {(422, False, False)} == {(201, True, True)}
