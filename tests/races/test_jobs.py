"""Jobs of different kinds run at the same time."""

from functools import partial

import pytest
from django.core.files.base import ContentFile

from annotation.campaigns.models import Role
from annotation.jobs.actions import run_job, start_job
from annotation.jobs.models import Job
from duclab.transfer.importing import import_uploads
from evaluation.scoring import ROUGE, signed_scores, start_scoring
from summarizers.actions import new_recipe, start_run
from tests.factories import MemberFactory, ReferenceFactory, SummaryFactory, TopicFactory
from tests.races.interleaving import in_every_order
from tests.races.test_uploads import new_team, run_of, uploading

pytestmark = pytest.mark.django_db(transaction=True)


def test_scores_computed_during_an_import_are_never_taken_for_current():
    def race():
        organizer = MemberFactory(role=Role.ORGANIZER)
        campaign, topic = organizer.campaign, TopicFactory(campaign=organizer.campaign, identifier="D1")
        ReferenceFactory(topic=topic)
        peer = SummaryFactory(topic=topic)
        other_text = ContentFile(b"Fares rose.", f"D1.M.250.A.{peer.summarizer.code}")
        jobs = start_scoring(organizer), start_job(organizer, "Import", import_uploads, [other_text])
        yield [partial(run_job.call, job.pk) for job in jobs]
        recall = signed_scores(campaign, computes=True).scores["rouge-1-r"][topic.pk, peer.summarizer_id]
        is_stale = not campaign.score_sets.filter(signature=ROUGE.signature(campaign)).exists()
        yield *Job.objects.filter(member=organizer).values_list("state", flat=True), recall, is_stale

    assert in_every_order(race, every=4) == {("done", "done", 0, False), ("done", "done", 0, True)}


def test_a_summarizers_run_and_an_upload_get_a_number_each():
    def race():
        member = new_team()
        organizer = MemberFactory(campaign=member.campaign, role=Role.ORGANIZER)
        job = start_run(organizer, new_recipe("cosine", {}))
        _, answer = yield partial(run_job.call, job.pk), uploading(member, "Ours")
        job.refresh_from_db()
        yield job.state, answer, run_of(member), member.campaign.summarizers.count()

    assert in_every_order(race, every=3) == {("done", 201, ("Ours", "Ours"), 2)}
