"""Weights from a stored campaign, for use on other topics."""

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet

from annotation.campaigns.models import Member, Role
from annotation.history.actions import record
from annotation.jobs.actions import conclude, start_job
from annotation.jobs.models import Job
from annotation.jobs.progress import Progress
from annotation.text.phrases import counted, listed
from summarizers.models import Weights
from summarizers.reading import examples_of
from summarizers.systems.registry import learned_names
from summarizers.systems.weights_file import train_each, write_weights


def start_training(by: Member) -> Job:
    return start_job(by, "Training", train_on_campaign)


def train_on_campaign(job: Job, progress: Progress) -> list[str]:
    campaign, names = job.member.campaign, learned_names()
    examples = [each for each in examples_of(campaign, progress).values() if each.references and each.cluster.documents]
    content = write_weights(train_each(names, examples, progress))
    with_pyramids = sum(bool(example.scus) for example in examples)
    report = [f"Trained {listed(names)} on {counted(len(examples), 'topic')}, {with_pyramids} with a pyramid."]
    with transaction.atomic():
        record(campaign.weights.create(systems=names, topic_count=len(examples), content=content), job.member, "train")
        conclude(job, report)
    return report


def weights_open_to(user: User) -> QuerySet[Weights]:
    """They hold words of the references, so they are only for the organizers of the campaign that they came from."""
    organized = Member.objects.active().filter(user=user, role=Role.ORGANIZER).values("campaign")
    return Weights.objects.filter(campaign__in=organized).select_related("campaign").defer("content").order_by("-pk")
