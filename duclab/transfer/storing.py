"""The second half of an import: what was gathered is stored, in the order in which it depends on the rest."""

from collections.abc import Iterator

from annotation.campaigns.actions import imported_assessors
from annotation.campaigns.models import Campaign, Member
from annotation.formats import records
from annotation.formats.names import match_key
from annotation.judging.importing import store_judgments
from annotation.pyramids.importing import store_peer_marks, store_pyramid
from annotation.summaries.importing import SummaryIndex, store_names, store_texts
from annotation.text.phrases import counted
from annotation.topics.importing import TopicIndex, store_clusters, store_topics
from annotation.topics.trec import store_trec
from duclab.transfer import implied
from duclab.transfer.reading import Gathered
from duclab.transfer.report import Report
from duclab.transfer.settings import mark_practice_topics, store_settings
from summarizers.actions import extend_built_in_runs


def store_gathered(campaign: Campaign, gathered: Gathered, by: Member | None) -> Report:
    report = Report()
    gathered.stage.publish()
    report.count(gathered.stage.added, "document")
    settings, statements = gathered.of(records.SettingsRecord), gathered.of(records.TopicRecord)
    summaries, annotations = gathered.of(records.SummaryRecord), gathered.of(records.PeerMarksRecord)
    pyramids = list(pyramids_to_store(campaign, gathered.of(records.PyramidRecord), annotations))
    report.remarks += store_settings(campaign, settings, by)

    topics = TopicIndex(campaign)
    store_topics(topics, statements)
    implied.add_implied_topics(topics, summaries, pyramids, has_topic_file=bool(statements))
    mark_practice_topics(topics, settings)
    report.count(len(topics.added), "topic")
    report.remarks += store_clusters(topics, statements, gathered.folders)

    trec = store_trec(campaign, gathered.of(records.TrecTopicRecord), gathered.of(records.RelevanceRecord))
    report.count(trec.topics, "TREC topic")
    report.count(trec.relevant, "relevant qrels row")
    report.remarks += trec.remarks

    index = SummaryIndex(topics)
    implied.adopt_file_names(index, summaries, limit_is_given=any(each.word_limit for each in settings))
    pyramids = [implied.with_named_authors(index, pyramid, summaries) for pyramid in pyramids]
    store_imported_texts(index, summaries + implied.carried_texts(index, summaries, pyramids, annotations), by, report)
    report.remarks += store_names(index, gathered.of(records.SummarizerRecord))
    extend_built_in_runs(campaign)

    report.count(store_imported_judgments(index, gathered.of(records.JudgmentRecord)), "judgment")
    report.count(sum(store_imported_pyramid(index, pyramid) for pyramid in pyramids), "pyramid")
    report.count(store_imported_marks(index, annotations), "peer annotation")
    return report


def store_imported_texts(
    index: SummaryIndex, summaries: list[records.SummaryRecord], by: Member | None, report: Report
) -> None:
    texts, replaced = store_texts(index, summaries, by)
    report.count(sum(text.is_reference for text in texts), "reference")
    report.count(sum(not text.is_reference for text in texts), "peer summary", "peer summaries")
    if replaced:
        report.remarks.append(f"{counted(replaced, 'text')} took the place of an earlier one by the same summarizer.")


def pyramids_to_store(
    campaign: Campaign, pyramids: list[records.PyramidRecord], annotations: list[records.PeerMarksRecord]
) -> Iterator[records.PyramidRecord]:
    """Every .pan repeats its pyramid. That copy is used only where the topic would otherwise have none."""
    yield from pyramids
    stored = campaign.topics.filter(pyramid__isnull=False).values_list("key", flat=True)
    covered = {match_key(name) for name in [*stored, *(pyramid.topic for pyramid in pyramids)]}
    for annotation in annotations:
        if annotation.pyramid and match_key(annotation.topic) not in covered:
            covered.add(match_key(annotation.topic))
            yield annotation.pyramid


def store_imported_judgments(index: SummaryIndex, judgments: list[records.JudgmentRecord]) -> int:
    members = imported_assessors(index.campaign, (each.assessor for each in judgments))
    rows = [
        (each, index.require(each.topic, each.summarizer, each.origin), members[each.assessor]) for each in judgments
    ]
    return store_judgments(index.campaign, rows)


def store_imported_pyramid(index: SummaryIndex, pyramid: records.PyramidRecord) -> bool:
    references = [index.require(pyramid.topic, each.summarizer, pyramid.origin) for each in pyramid.references]
    return store_pyramid(index.topics.require(pyramid.topic, pyramid.origin), pyramid, references)


def store_imported_marks(index: SummaryIndex, annotations: list[records.PeerMarksRecord]) -> int:
    members = imported_assessors(index.campaign, (each.annotator for each in annotations if each.annotator))
    return store_peer_marks(
        [
            (each, index.require(each.topic, each.summarizer, each.origin), members.get(each.annotator))
            for each in annotations
        ]
    )
