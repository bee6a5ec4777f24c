from django.shortcuts import get_object_or_404

from annotation.campaigns.activities import require_open
from annotation.campaigns.models import Activity, Member, Role
from annotation.errors import InputError
from annotation.pyramids.models import Pyramid
from annotation.pyramids.queries import with_references
from annotation.summaries.blindness import admit_to_summaries
from annotation.topics.assignments import assigned_topic
from annotation.topics.models import Task, Topic

ANNOTATORS = (Role.ASSESSOR, Role.PARTICIPANT)
BUILDING = (Task.PYRAMID, Task.REVIEW)


def topic_to_work_on(member: Member, topic_id: int, *tasks: Task) -> Topic:
    topic = assigned_topic(member, topic_id, *tasks)
    require_open(member.campaign, Activity.Kind.PYRAMIDS)
    admit_to_summaries(member, topic)
    return topic


def topic_to_look_at(member: Member, topic_id: int, *tasks: Task) -> Topic:
    if member.is_organizer:
        return get_object_or_404(member.campaign.topics.approved(), pk=topic_id)
    return topic_to_work_on(member, topic_id, *tasks)


def pyramid_of(topic: Topic) -> Pyramid:
    pyramid = with_references(Pyramid.objects.filter(topic=topic)).first()
    if pyramid is None:
        raise InputError(f"The pyramid of {topic.identifier} has not been begun.")
    return pyramid


def frozen_pyramid_of(topic: Topic) -> Pyramid:
    pyramid = with_references(Pyramid.objects.filter(topic=topic, stage=Pyramid.Stage.FROZEN)).first()
    if pyramid is None:
        raise InputError(f"The pyramid of {topic.identifier} is not frozen. This page opens once it is.")
    return pyramid
