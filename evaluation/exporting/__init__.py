"""The official result files. This module reads the scores, and the others write them."""

from annotation.campaigns.models import Campaign
from annotation.formats.names import code_order
from evaluation.scoring import signed_scores
from evaluation.table import AUTOMATIC, columns_of, rows_of


class Results:
    """The scores of the official topics, by the names that files use."""

    def __init__(self, campaign: Campaign) -> None:
        scores, self.signatures, *_ = signed_scores(campaign, computes=True)
        self.title = campaign.name
        self.measures = [measure for measure, values in scores.items() if values]
        self.questions = [question.key for question in campaign.questions.all()]
        self.columns = [column for column in (*columns_of(campaign), *AUTOMATIC) if column.measure in self.measures]
        self.rows = rows_of(campaign, self.columns, scores)
        self.humans = set(campaign.summarizers.filter(is_human=True).values_list("code", flat=True))
        identifiers = dict(campaign.topics.official().values_list("pk", "identifier"))
        codes = dict(campaign.summarizers.values_list("pk", "code"))
        cells = [cell for cell in set().union(*scores.values()) if cell[0] in identifiers]
        # Each summary's scores, by its topic's identifier and its summarizer's code.
        self.summaries = {
            (identifiers[cell[0]], codes[cell[1]]): {
                measure: values[cell] for measure, values in scores.items() if cell in values
            }
            for cell in sorted(cells, key=lambda cell: (cell[0], code_order(codes[cell[1]])))
        }
