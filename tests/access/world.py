"""A campaign with one of everything, in every state that an address needs."""

from datetime import timedelta

from django.utils import timezone

from annotation.campaigns.agreement import accept_agreement, set_agreement
from annotation.campaigns.applications import set_public_page
from annotation.campaigns.models import Invitation, Role, Team
from annotation.campaigns.tokens import create_token
from annotation.formats.records import (
    ContributorRecord,
    MarkRecord,
    PeerMarksRecord,
    PyramidRecord,
    PyramidText,
    ScuRecord,
)
from annotation.history.actions import record
from annotation.jobs.actions import run_job
from annotation.jobs.models import Job
from annotation.judging.models import Judgment
from annotation.pyramids.content import FrozenPyramid
from annotation.pyramids.importing import store_peer_marks, store_pyramid
from annotation.pyramids.models import MarkingPlan, Pyramid
from annotation.pyramids.organizing.adjudication import Comparison, adjudicate
from annotation.pyramids.suggesting.background import suggest
from annotation.summaries.runs.actions import accept_upload, receive_upload
from annotation.topics.models import Task
from duclab.organizing.releasing import start_release
from evaluation.releases.models import Trial
from evaluation.scoring import score_campaign
from summarizers.actions import new_recipe, start_run, store_recipe
from tests.access.planting import GRADE_OF_ANOTHER, file_name, planted, word
from tests.annotation.pyramids.making import give
from tests.factories import (
    CampaignFactory,
    DocumentFactory,
    MemberFactory,
    ReferenceFactory,
    RunFactory,
    SummaryFactory,
    TopicFactory,
)
from tests.releases import run_file

PASSWORD = "a long enough password"


def prose(secret):
    return f"{planted(secret)} The ferry stopped. Fares rose."


class World:
    def __init__(self):
        self.campaign = CampaignFactory(name=planted("public"), cluster_min=1, min_relevant=1, has_lead_baseline=False)
        self.add_people()
        self.add_topics()
        self.add_references()
        self.add_runs()
        self.add_judgments()
        self.add_pyramids()
        self.add_suggestions()
        self.add_built_in_runs()
        self.add_paperwork()
        score_campaign(self.campaign)

    def member(self, secret, role=Role.ASSESSOR, **fields):
        if role == Role.PARTICIPANT:
            fields["team"] = Team.objects.create(campaign=self.campaign, name=planted(secret))
        names = {"name": planted(secret), "email": f"{word(secret)}@example.org"}
        return MemberFactory(campaign=self.campaign, role=role, **names, **fields)

    def add_people(self):
        self.organizer, self.assessor = self.member("campaign", Role.ORGANIZER), self.member("assessor")
        self.participant, self.rival = self.member("team", Role.PARTICIPANT), self.member("rival", Role.PARTICIPANT)
        self.idle, self.colleague = self.member("campaign"), self.member("colleague")
        self.removed = self.member("person", Role.ORGANIZER, removed_at=timezone.now())
        self.imported = self.member("person", user=None, code=planted("person"), is_imported=True)
        self.invited = self.member("person", user=None)
        Invitation.objects.create(member=self.invited, token=word("invitation"), mail_problem=planted("person"))
        self.welcome = Invitation.objects.create(member=self.member("public", user=None))
        other = CampaignFactory()
        self.neighbours = [MemberFactory(campaign=other, role=role) for role in Role]
        members = [self.organizer, self.assessor, self.idle, self.participant, self.rival, self.removed]
        self.visitors = dict(zip("OAIPRXN", [*members, self.neighbours[0]], strict=True))
        self.tokens = {each: create_token(each, each.name) for each in [*members, *self.neighbours]}
        for member in self.tokens:
            member.user.set_password(PASSWORD)
            member.user.save()

    def new_topic(self, secret="topic", **fields):
        texts = dict.fromkeys(["title", "narrative"], planted(secret))
        texts |= dict.fromkeys(["notes", "comment"], planted("drafttopic"))
        return TopicFactory(campaign=self.campaign, cluster=[self.document], author=self.assessor, **texts, **fields)

    def add_topics(self):
        self.document, self.spare_document = (
            DocumentFactory(campaign=self.campaign, **dict.fromkeys(["number", "source", "headline", "text"], text))
            for text in (planted("document"), planted("corpus"))
        )
        self.topic = self.new_topic(identifier=planted("topic"))
        self.owed, self.written, self.unfinished = (
            self.new_topic(identifier=f"{planted('topic')}{number}") for number in range(3)
        )
        texts = dict.fromkeys(["title", "description", "narrative"], planted("corpus"))
        qrels = self.campaign.qrels.create(key=planted("corpus"))
        qrels.relevant.create(number=self.spare_document.number)
        self.trec_topic = self.campaign.trec_topics.create(
            key=qrels.key, series=qrels.key, position=1, qrels=qrels, **texts
        )
        self.draft, self.returned, self.submitted, self.given_up = (
            self.new_topic("drafttopic", state=state) for state in ("draft", "returned", "submitted", "given-up")
        )
        self.topic.awaited_documents.create(number=planted("document"))
        self.returned.rival_texts.create(field="title", text=planted("drafttopic"))
        record(self.draft, self.assessor, "write", field="title", text=prose("drafttopic"))

    def add_references(self):
        for topic in (self.topic, self.owed, self.unfinished):
            give(self.assessor, topic, *Task)
        give(self.assessor, self.written, Task.REFERENCE)
        for topic in (self.topic, self.unfinished, self.written):
            for writer in (self.assessor, self.colleague):
                self.reference = ReferenceFactory(topic=topic, writer=writer, text=prose("reference"))
        ReferenceFactory(topic=self.owed, writer=self.colleague, text=prose("unseenreference"))
        self.campaign.summarizers.filter(member=self.colleague).update(name=planted("colleague"))  # as an import may
        for writer, secret in [(self.colleague, "anothersdraft"), (self.assessor, "draft")]:
            draft = self.owed.drafts.create(member=writer, text=planted(secret))
            self.revision = draft.revisions.create(kind="other-tab", text=prose(secret), awaits_choice=True)
        self.ready = self.new_topic()
        give(self.assessor, self.ready, Task.REFERENCE)
        self.ready.drafts.create(member=self.assessor, text=planted("typed").replace("\r", ""))

    def run_of(self, secret):
        """Scores differ by topic and by run, or the findings would have nothing to show."""
        topics = enumerate(self.campaign.topics.approved())
        return b"".join(run_file(prose(secret)[: -1 - n * len(secret) % 25], [topic.key]) for n, topic in topics)

    def add_runs(self):
        set_agreement(self.campaign, self.organizer, planted("campaign"))
        for member, secret, text in [(self.rival, "rival", "rivalrun"), (self.participant, "team", "run")]:
            accept_agreement(member, 1)
            name, content = file_name(secret), self.run_of(text)
            self.upload, entries = receive_upload(member.team, member, name, content)
            accept_upload(self.upload, member, entries)
        self.unconfirmed, _ = receive_upload(member.team, member, name, content)
        self.replacement, _ = receive_upload(member.team, self.organizer, name, content)
        self.run = member.team.runs.get()
        self.named_run = RunFactory(campaign=self.campaign, code=word("runcode"), name=planted("runname"))
        self.peer = SummaryFactory(topic=self.topic, summarizer=self.named_run, text=prose("run"))
        for topic in (self.owed, self.written, self.unfinished):
            SummaryFactory(topic=topic, summarizer=self.named_run)
        self.withdrawn_run = RunFactory(campaign=self.campaign, is_withdrawn=True)
        self.trial = Trial.objects.create(
            team=member.team, name=name, means=[["rouge-2-r", 0.5]], topics=[[planted("topic"), "", [0.5]]]
        )

    def add_judgments(self):
        texts = dict.fromkeys(["text", "guidance"], planted("question"))
        self.question = self.campaign.questions.create(key="worth", high=10_000, **texts)
        self.quality, self.unasked = (
            self.campaign.questions.create(
                key=key, shows_topic=False, high=2, labels=[planted("question")] * 2, **texts
            )
            for key in ("clarity", "unasked")
        )
        Judgment.objects.create(
            summary=self.peer, member=self.colleague, question=self.question, score=GRADE_OF_ANOTHER
        )
        Judgment.objects.create(summary=self.peer, member=self.imported, question=self.quality, score=2)

    def add_pyramids(self):
        for topic, secret in [(self.topic, "scu"), (self.unfinished, "unfinishedscu"), (self.owed, "unseenreference")]:
            references = list(topic.summaries.filter(is_reference=True))
            contributors = tuple(ContributorRecord(reference=n, parts=((0, 60),)) for n in range(len(references)))
            scu = ScuRecord(uid=1, label=planted(secret), weight=len(references), contributors=contributors)
            texts = tuple(PyramidText(summarizer="", text=each.text) for each in references)
            store_pyramid(topic, PyramidRecord(topic=topic.identifier, scus=(scu,), references=texts), references)
        Pyramid.objects.update(is_imported=False)
        pyramid = Pyramid.objects.get(topic=self.unfinished)
        comment = {"kind": "comment", "scu": "1", "text": planted("comment"), "author": planted("assessor")}
        pyramid.stage, pyramid.items = "building", pyramid.items | {"c": comment | {"at": 1, "settled": True}}
        pyramid.save()
        marks = (MarkRecord(scu=1, parts=((0, 60),)),)
        marked = PeerMarksRecord(topic=self.topic.identifier, summarizer="", marks=marks, text=self.peer.text)
        store_peer_marks([(marked, self.peer, annotator) for annotator in (self.colleague, self.imported)])
        frozen = FrozenPyramid(Pyramid.objects.get(topic=self.topic))
        self.comparison = Comparison.of(frozen, self.peer)
        adjudicate(frozen, self.peer, self.comparison, {}, self.organizer)
        give(self.participant, self.topic, Task.MARKING)

    def add_suggestions(self):
        MarkingPlan.objects.create(campaign=self.campaign, suggests=True)
        for topic, key in [(self.topic, self.peer.token), (self.unfinished, "draft"), (self.owed, "draft")]:
            suggest.call(Pyramid.objects.get(topic=topic).pk, None, key, key)
        MarkingPlan.objects.update(matcher_problem=planted("organizing"))

    def add_built_in_runs(self):
        run_job.call(start_run(self.organizer, new_recipe("lead", {})).pk)
        self.lead = self.campaign.summarizers.get(system="lead")
        self.oracle = store_recipe(new_recipe("oracle", {}), self.organizer)
        self.oracle.extracts.create(topic=self.topic, bound=1, lines=[{"text": planted("organizing"), "sources": []}])
        self.weights = self.campaign.weights.create(
            systems=["pythy"], topic_count=1, content=word("organizing").encode()
        )

    def add_paperwork(self):
        description = f"{planted('public')} javascript:zq() https://example.org/{planted('public')}"
        set_public_page(self.campaign, self.organizer, is_shown=True, takes_applications=True, description=description)
        self.own_application, self.application = (
            self.campaign.applications.create(
                token=word(secret), email=f"{word(secret)}@example.org", **dict.fromkeys(["team", "name", "note"], text)
            )
            for secret in ("public", "applicant")
            for text in [planted(secret)]
        )
        text = planted("organizing")
        self.job = Job.objects.create(member=self.organizer, title=text, message=text, report=[text], state="failed")
        self.tomorrow = (timezone.now() + timedelta(days=1)).isoformat()

    def release(self):
        run_job.call(start_release(self.organizer, 1, planted("release")).pk)
        self.campaign.refresh_from_db()
