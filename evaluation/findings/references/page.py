"""The reference study."""

from functools import partial

from annotation.campaigns.models import Campaign
from evaluation import rouge_scores, scoring
from evaluation.findings.inquiry import Inquiry
from evaluation.findings.keeping import kept
from evaluation.findings.parts import Finding, Inset, Note, Part
from evaluation.findings.references import answer, curves, variation
from evaluation.findings.references.counting import Weights, pyramid_topics, rouge_topics
from evaluation.findings.references.inputs import BudgetForm, budget_of
from evaluation.findings.references.study import Study, study_of
from evaluation.models import StudyBudget
from evaluation.rouge.measures import parse_measure
from evaluation.stats.budget import Budget
from evaluation.stats.errors import TooLittleData

MEANING = (
    "People write different summaries of one topic, so scores depend on whose references were used. This study scores "
    "the systems again on parts of the references and topics, to show what more of either would be worth."
)


def build(inquiry: Inquiry) -> Finding:
    campaign = inquiry.campaign
    labels = {measure: parse_measure(measure).label for measure in rouge_scores.STANDARD_MEASURES}
    measure = inquiry.choose("measure", "ROUGE measure", labels, "rouge-2")
    systems = sorted(each.code for each in inquiry.edition.summarizers if not each.is_human)
    rouge = kept(
        repr(("study", rouge_scores.signature(campaign), measure, systems)),
        partial(rouge_study, campaign, measure, systems),
    )
    pyramid, weights = kept(
        repr(("study", scoring.pyramid_signature(campaign), systems)), partial(pyramid_study, campaign, systems)
    )
    if not rouge.topics and not pyramid.topics:
        raise TooLittleData("The study takes topics with a reference and another summary, or frozen pyramids.")
    studies = [study for study in (rouge, pyramid) if study.topics]
    stored = budget_of(campaign)
    answers, plans = answer.parts(studies, Budget(stored.hours, stored.topic_hours, stored.reference_hours))
    granularities = {topic.key: topic.granularity for topic in inquiry.edition.topics}
    parts = [
        *(Note(caution, is_caution=True) for study in studies for caution in study.cautions),
        *answers,
        *(budget_parts(stored, measure) + plans if plans else []),
        *(part for study in studies for part in curves.parts(study)),
        *variation.differences({labels[measure]: rouge, "SCUs": pyramid}, granularities),
        *variation.growth(weights),
        *(curves.table(study) for study in studies if study.panels),
    ]
    return Finding(MEANING, parts)


def rouge_study(campaign: Campaign, measure: str, systems: list[str]) -> Study:
    return study_of(measure, f"{parse_measure(measure).label} recall", rouge_topics(campaign, measure, systems))


def pyramid_study(campaign: Campaign, systems: list[str]) -> tuple[Study, list[Weights]]:
    topics, weights = pyramid_topics(campaign, systems)
    return study_of("pyramid", "Modified pyramid score", topics), weights


def budget_parts(stored: StudyBudget, measure: str) -> list[Part]:
    hours = {name: f"{getattr(stored, name):.10g}" for name in BudgetForm.base_fields}
    text = (
        "The answer is for {hours} further hours, at {topic_hours} for a topic and {reference_hours} for a reference."
    ).format_map(hours)
    if not stored.pk:
        text += " These hours are placeholders, and no organizer has set the campaign’s own."
    inset = Inset("evaluation/findings/_budget.html", {"form": BudgetForm(initial=hours), "measure": measure})
    return [Note(text, is_caution=not stored.pk), inset]
