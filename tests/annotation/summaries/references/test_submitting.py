import pytest

from annotation.errors import InputError
from annotation.summaries.actions import TextInUseError, note_marked
from annotation.summaries.models import Summary
from annotation.summaries.references.actions import reopen
from annotation.summaries.references.headway import headway
from annotation.topics.assignments import Headway
from annotation.topics.models import Task
from tests.factories import AssignmentFactory, MemberFactory, ReferenceFactory, SummaryFactory


def reference_of(member):
    return Summary.objects.current().filter(summarizer__member=member).first()


def test_submitting_makes_one_reference_under_the_writers_letter(tab, assessor):
    assert [tab.submit("The ferry is back.").status_code for _ in range(2)] == [200, 200]
    summary = Summary.objects.get()
    assert (summary.text, summary.is_reference, summary.summarizer.code) == ("The ferry is back.", True, assessor.code)


def test_an_empty_or_outdated_text_is_not_submitted(tab, url):
    assert tab.submit(" \n").status_code == 422
    tab.write("Newer")
    assert tab.client.save(url("submit"), {"text": "Older"}).status_code == 422
    assert not Summary.objects.exists()


def test_others_show_only_after_submitting_and_without_their_writers(tab, topic, client_of, assessor, url):
    other = ReferenceFactory(topic=topic, text="Gulls followed it.", writer=MemberFactory(campaign=topic.campaign))
    reopen(ReferenceFactory(topic=topic, text="Withdrawn words."), by=None)
    SummaryFactory(topic=topic, text="A system's words.")
    client_of(assessor).post(url("others"))
    assert "Gulls" not in tab.page()
    tab.submit("Mine")
    assert "Gulls" not in tab.page()
    client_of(assessor).post(url("others"))
    page = tab.page()
    assert "Gulls followed it." in page
    assert not [word for word in ("Withdrawn words", "system", other.summarizer.member.name) if word in page]


@pytest.mark.parametrize("task", [Task.RESPONSIVENESS, Task.QUALITY, Task.MARKING])
def test_a_judge_of_the_topic_sees_no_other_reference(tab, topic, assessor, task):
    ReferenceFactory(topic=topic, text="Gulls followed it.")
    AssignmentFactory(topic=topic, member=assessor, task=task)
    tab.submit("Mine")
    assert "Gulls" not in tab.page()
    assert "you also judge or mark" in tab.page()


def test_the_writer_reopens_while_nobody_else_has_submitted(tab, topic, assessor, url):
    reopen(ReferenceFactory(topic=topic), by=None)  # gone before it could be seen
    tab.submit("Mine")
    tab.client.post(url("own-reopen"))
    assert reference_of(assessor) is None
    assert tab.submit("Mine, improved").status_code == 200
    assert reference_of(assessor).text == "Mine, improved"


@pytest.mark.parametrize(
    "event",
    [
        lambda own: ReferenceFactory(topic=own.topic),
        lambda own: reopen(ReferenceFactory(topic=own.topic), by=None),
        lambda own: note_marked([own]),
        lambda own: own.topic.campaign.activities.update(is_switched_on=False),
    ],
    ids=["another is in", "another was in", "marked", "closed"],
)
def test_otherwise_only_an_organizer_reopens(tab, assessor, organizer, url, event):
    tab.submit("Mine")
    own = reference_of(assessor)
    event(own)
    assert url("own-reopen") not in tab.page()
    tab.client.post(url("own-reopen"))
    assert reference_of(assessor) == own
    reopen(own, organizer, voiding=True)
    assert reference_of(assessor) is None


def test_marks_are_voided_only_on_request_and_return_with_the_same_text(tab, assessor, organizer):
    tab.submit("Mine")
    note_marked([own := reference_of(assessor)])
    with pytest.raises(TextInUseError):
        reopen(own, organizer)
    reopen(own, organizer, voiding=True)
    tab.submit("Mine")
    assert (reference_of(assessor), reference_of(assessor).is_marked) == (own, True)


def test_nobody_reopens_a_colleagues_reference_or_a_run(topic, assessor, organizer):
    for summary, by in [(ReferenceFactory(topic=topic), assessor), (SummaryFactory(topic=topic), organizer)]:
        with pytest.raises(InputError):
            reopen(summary, by)
    assert Summary.objects.current().count() == 2


def test_an_imported_reference_shows_as_submitted_and_reopens_as_a_draft(tab, topic, assessor, organizer, draft, kept):
    tab.write("Begun here")
    imported = ReferenceFactory(topic=topic, writer=assessor, text="From a file")
    assert "From a file</textarea>" in tab.page()
    assert "Submitted" in tab.page()
    reopen(imported, organizer)
    assert (draft().text, kept()) == ("From a file", [("submitted", "From a file"), ("replaced", "Begun here")])


def test_headway_takes_two_queries(tab, tab_of, topic, django_assert_num_queries):
    idle, reader, done = (MemberFactory(campaign=topic.campaign) for _ in range(3))
    for member in (idle, reader, done):
        AssignmentFactory(topic=topic, member=member, task=Task.REFERENCE)
    tab.write("Three short words")
    tab_of(reader).write("")
    ReferenceFactory(topic=topic, writer=done)
    assignments = list(topic.assignments.all())
    with django_assert_num_queries(2):
        found = headway(assignments)
    assert [found[each.pk] for each in assignments] == [
        Headway(0, 1, note="Draft, 3 words"),
        Headway(0, 1, note="Not started"),
        Headway(0, 1, note="Reading"),
        Headway(1, 1, note="Submitted"),
    ]
