"""How far the assessors agree."""

from annotation.campaigns.models import Campaign
from annotation.formats.names import code_order
from evaluation.findings.assessors import grades, habits, marks
from evaluation.findings.assessors.work import grades_of, marks_of, scus_found, seconds_of
from evaluation.findings.inquiry import Inquiry
from evaluation.findings.parts import Finding
from evaluation.stats.errors import TooLittleData

MEANING = (
    "Krippendorff’s alpha is 1 where assessors always give the same answer on the same summary, and 0 where they "
    "agree no more than chance would have them."
)


def build(inquiry: Inquiry) -> Finding:
    campaign = inquiry.campaign
    graded = grades_of(campaign, {column.measure: column.label for column in inquiry.edition.columns})
    marked, seconds = marks_of(campaign), seconds_of(campaign)
    if not (graded or marked or seconds):
        raise TooLittleData(
            "No summary has been graded, and no peer marked twice. Agreement needs two people on the same summaries: "
            "give a topic’s judging or marking to a second assessor."
        )
    names = assessor_names(campaign)
    parts = [
        *grades.agreement(graded),
        *marks.agreement(marked),
        *habits.harshness(graded + scus_found(marked), names),
        habits.pace(seconds, names),
        *grades.disputes(inquiry, graded, names),
        *marks.disputes(inquiry, marked, names),
    ]
    return Finding(MEANING, parts)


def assessor_names(campaign: Campaign) -> dict[int, str]:
    """In order. Findings go into papers, so people go by letter, or by role and number if they have none."""
    members = sorted(campaign.members.all(), key=lambda member: (not member.code, code_order(member.code)))
    return {member.pk: member.code or f"{member.get_role_display()} {member.pk}" for member in members}
