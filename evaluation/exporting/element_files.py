"""The folder `be/`: Basic Elements as SIMPLE files, in which the Perl script gives the campaign's scores."""

from annotation.campaigns.models import Campaign
from evaluation import rouge_scores
from evaluation.automatic.elements import as_elements, stored_parses
from evaluation.rouge import job
from evaluation.rouge.nist import CONFIG, nist_inputs
from evaluation.rouge.options import parse_options

ELEMENTS_CONFIG = "simplejk.in"


def element_files(campaign: Campaign) -> dict[str, bytes]:
    """For a campaign whose Basic Element scores are current."""
    texts = rouge_scores.cut_texts(campaign, in_sentences=False)
    parses = stored_parses(topic.pk for topic in texts)
    topics = {topic.file_name("").removesuffix("."): as_elements(cut, parses[topic.pk]) for topic, cut in texts.items()}
    files, evals = nist_inputs(topics, "SIMPLE")
    files[ELEMENTS_CONFIG] = files.pop(CONFIG)
    for mode in ("HM", "HMR"):
        options = parse_options(["-m", "-a", "-d", "-3", mode, ELEMENTS_CONFIG])
        report = job.Job(options, evals, files.__getitem__).report()
        files[f"simplejk.m.{mode.lower()}.out"] = report.text(details=True).encode()
    return files
