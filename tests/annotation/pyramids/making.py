"""A small topic whose scores can be worked out on paper, and ways to act on it as the pages do."""

import uuid

from django.urls import reverse

from annotation.formats.records import (
    ContributorRecord,
    MarkRecord,
    PeerMarksRecord,
    PyramidRecord,
    PyramidText,
    ScuRecord,
)
from annotation.pyramids.content import scus_of
from annotation.pyramids.importing import store_peer_marks, store_pyramid
from annotation.pyramids.models import MarkingPlan, Pyramid
from tests.factories import AssignmentFactory, ReferenceFactory, TopicFactory

REFERENCES = [
    "The ferry stopped. Its engine failed. Fares rose.",
    "The ferry stopped. Its engine failed. The council paid.",
    "The ferry stopped. Tourists stayed away.",
]
# Weights 3, 2, 1, 1, 1. An average reference has 8/3 SCUs, so 3, and three SCUs weigh 6 at most.
PHRASES = ["The ferry stopped", "Its engine failed", "Fares rose", "The council paid", "Tourists stayed away"]
PEER = "The boat no longer sails. Tickets cost more. The mayor likes to sing songs."


def span(text, phrase):
    return text.index(phrase), text.index(phrase) + len(phrase)


def topic_with_references(campaign, texts=REFERENCES):
    topic = TopicFactory(campaign=campaign)
    for text in texts:
        ReferenceFactory(topic=topic, text=text)
    return topic


def pyramid_record(topic):
    scus = []
    for uid, phrase in enumerate(PHRASES, 1):
        contributors = tuple(
            ContributorRecord(reference=index, parts=(span(text, phrase),))
            for index, text in enumerate(REFERENCES)
            if phrase in text
        )
        scus.append(ScuRecord(uid=uid, label=phrase, weight=len(contributors), contributors=contributors))
    references = tuple(PyramidText(summarizer="", text=text) for text in REFERENCES)
    return PyramidRecord(topic=topic.identifier, scus=tuple(scus), references=references)


def references_of(topic):
    return list(topic.summaries.filter(is_reference=True).order_by("pk"))


def topic_with_pyramid(campaign, stage="frozen"):
    """As if it had been built here. Its SCUs have the ids "1" to "5", and their contributors "1-0" and so on."""
    topic = topic_with_references(campaign)
    store_pyramid(topic, pyramid_record(topic), references_of(topic))
    Pyramid.objects.filter(topic=topic).update(stage=stage, is_imported=False)
    return topic


def peer_record(peer, *marks, has_spans=True):
    """Each mark is an SCU's number, or None, and a phrase of the peer."""
    records = tuple(MarkRecord(scu=scu, parts=(span(peer.text, phrase),) * has_spans) for scu, phrase in marks)
    text = peer.text if has_spans else None
    return PeerMarksRecord(topic=peer.topic.identifier, summarizer=peer.summarizer.code, marks=records, text=text)


def annotate(peer, *marks, by=None, has_spans=True):
    return store_peer_marks([(peer_record(peer, *marks, has_spans=has_spans), peer, by)])


def give(member, topic, *tasks):
    for task in tasks:
        AssignmentFactory(topic=topic, member=member, task=task)


def url(name, topic, *more):
    return reverse(name, args=[topic.campaign.slug, topic.pk, *more])


def stored(topic):
    return Pyramid.objects.get(topic=topic)


def weights(topic):
    return {scu.label: scu.weight for scu in scus_of(stored(topic))}


def edit(after, before=None, **more):
    before = {key: (before or {}).get(key) for key in after}
    return {"step": "edit", "id": uuid.uuid4().hex, "says": "An edit", "before": before, "after": after, **more}


def undo(done):
    return {**done, "step": "undo", "before": done["after"], "after": done["before"]}


def change(client, topic, after, **more):
    """Edits the pyramid as it stands now."""
    return client.save(url("pyramid-edit", topic), edit(after, stored(topic).items, **more))


def drag(page, selector, phrase, *, inset=0):
    """Selects a phrase with the mouse, leaving out `inset` UTF-16 units at each end."""
    start, end = page.locator(selector).evaluate(
        """(element, [phrase, inset]) => {
          const [node, at] = [element.firstChild, element.textContent.indexOf(phrase)];
          const range = new Range();
          range.setStart(node, at + inset);
          range.setEnd(node, at + phrase.length - inset);
          const boxes = [...range.getClientRects()];
          const [first, last] = [boxes[0], boxes.at(-1)];
          return [[first.left + 1, first.top + first.height / 2], [last.right - 1, last.top + last.height / 2]];
        }""",
        [phrase, inset],
    )
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=2)
    page.mouse.up()


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def highlighted(page, layer):
    return page.evaluate("(name) => [...CSS.highlights.get(name)].map(String)", f"pyramid-{layer}")


def suggest(campaign, **settings):
    MarkingPlan.objects.update_or_create(campaign=campaign, defaults={"suggests": True, **settings})
