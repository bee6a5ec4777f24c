from django.shortcuts import get_object_or_404

from annotation.campaigns.access import MemberRequest
from annotation.topics.models import Topic


def visible_topic(request: MemberRequest, topic_id: int) -> Topic:
    """An organizer sees every topic here, and an assessor only their own."""
    topics = request.campaign.topics.select_related("author", "trec_topic")
    return get_object_or_404(
        topics if request.member.is_organizer else topics.filter(author=request.member), pk=topic_id
    )
