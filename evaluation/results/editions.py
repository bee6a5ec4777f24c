"""The same pages show the work as it stands, to organizers, and each frozen release, to participants too."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from django.http import Http404
from django.urls import reverse

from annotation.campaigns.models import Campaign
from annotation.history.snapshot import kept_until_a_commit, snapshot
from annotation.summaries.models import Summarizer
from annotation.topics.models import Topic
from evaluation import scoring, table
from evaluation.inputs import one_reading, topic_texts
from evaluation.results.details import TopicDetails, current_details
from evaluation.score_sets import stored_scores
from evaluation.signatures import Scores

# The results table has no column for these, but the findings use them.
ROUGE_1 = table.Column("rouge-1-r", "Recall", "ROUGE-1", 5)
ORIGINAL = table.Column("pyramid-original", "Pyramid", "Original", 4)
shown_scores = kept_until_a_commit(scoring.signed_scores)


@dataclass
class Edition:
    url: str
    columns: list[table.Column]
    topics: list[Topic]
    summarizers: list[Summarizer]
    details: Callable[[Topic], TopicDetails]
    references: dict[int, int]  # how many, by topic
    scores: Scores = field(default_factory=dict)
    signatures: dict[str, str] = field(default_factory=dict)  # by family
    stale: dict[str, str] = field(default_factory=dict)  # the signatures that wait to be scored, by family
    stale_automatic: list[str] = field(default_factory=list)
    # ROUGE's precision and F by measure, which few readers ask for.
    further_scores: Callable[[list[str]], Scores] = lambda _: {}

    @property
    def measures(self) -> list[str]:
        return [column.measure for column in self.every_column]

    @property
    def every_column(self) -> list[table.Column]:
        columns = list(dict.fromkeys([ROUGE_1, *self.columns]))
        after_pyramids = 1 + max(place for place, each in enumerate(columns) if each.group in ("Recall", "Pyramid"))
        return [*columns[:after_pyramids], ORIGINAL, *columns[after_pyramids:]]

    @property
    def further_columns(self) -> list[table.Column]:
        return [
            replace(column, measure=column.measure.removesuffix("r") + suffix, group=group)
            for suffix, group in (("p", "Precision"), ("f", "F"))
            for column in self.every_column
            if column.group == "Recall" and self.scores.get(column.measure)
        ]

    @property
    def official_columns(self) -> list[table.Column]:
        return table.automatic_apart(self.columns)[0]

    @property
    def automatic_columns(self) -> list[table.Column]:
        return table.automatic_apart(self.columns)[1]

    def topic(self, key: str) -> Topic:
        for topic in self.topics:
            if topic.key == key:
                return topic
        raise Http404

    def summarizer(self, code: str) -> Summarizer:
        for summarizer in self.summarizers:
            if summarizer.code == code:
                return summarizer
        raise Http404

    def rows(self, sort: str = table.RANKING_MEASURE, topic: Topic | None = None) -> list[table.Row]:
        scores = table.on_topic(self.scores, topic) if topic else self.scores
        return table.ranked_rows(self.summarizers, self.columns, scores, sort)

    def values(self, topic: Topic, summarizer: Summarizer) -> list[tuple[table.Column, float | None]]:
        return [(each, self.scores.get(each.measure, {}).get((topic.pk, summarizer.pk))) for each in self.columns]


def unscored_edition(campaign: Campaign) -> Edition:
    def details(topic: Topic) -> TopicDetails:
        with snapshot():
            return current_details(campaign, topic)[topic.pk]

    summarizers = list(campaign.summarizers.filter(is_withdrawn=False).select_related("member"))
    for summarizer in summarizers:
        summarizer.name = summarizer.name or (summarizer.member.name if summarizer.member else "")
    url = reverse("results", args=[campaign.slug])
    topics, written = list(campaign.topics.official()), {each.key: each.references for each in topic_texts(campaign)}
    references = {topic.pk: written[topic.key] for topic in topics if written.get(topic.key)}
    return Edition(url, table.columns_of(campaign), topics, summarizers, details, references)


def stored_edition(campaign: Campaign, *, computes: bool = False) -> Edition:
    """With the stored scores that are current. Quick, unless it `computes` those that are stale."""
    with one_reading():
        edition = unscored_edition(campaign)
        signed = shown_scores(campaign, edition.measures, computes=computes)
    scores, edition.signatures, edition.stale, edition.stale_automatic = signed

    def further_scores(measures: list[str]) -> Scores:
        stored = stored_scores(campaign, scoring.ROUGE.name, edition.signatures.get(scoring.ROUGE.name, ""), measures)
        return stored or {measure: scores[measure] for measure in measures}  # which were computed just now

    edition.further_scores = further_scores
    edition.columns += [column for column in table.AUTOMATIC if column.measure in scores]
    edition.scores = {measure: scores[measure] for measure in edition.measures if measure in scores}
    return edition


def complete_edition(campaign: Campaign) -> Edition:
    """With every official score, and an entry for each measure."""
    edition = stored_edition(campaign, computes=True)
    edition.scores = {measure: edition.scores.get(measure, {}) for measure in edition.measures}
    return edition
