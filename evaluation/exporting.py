"""The official files: every score, and NIST's result files."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from annotation.campaigns.models import Campaign
from annotation.formats.delimited import write_csv
from annotation.formats.names import code_order
from evaluation import rouge, rouge_scores
from evaluation.rouge.nist import nist_files
from evaluation.scoring import FAMILIES, stored_scores
from evaluation.signatures import Scores


class Value(float):
    """Always eight decimals and no exponent, since a jackknifed score is a mean of scores that have five."""

    def __str__(self) -> str:
        return f"{self:.8f}"

    __repr__ = __str__


def current_scores(campaign: Campaign) -> tuple[Scores, dict[str, str]]:
    """Every score, computed afresh where the stored ones are stale, and each family's signature."""
    scores: Scores = {}
    signatures = {}
    for family in FAMILIES:
        if signature := family.signature(campaign):
            stored = stored_scores(campaign, family, signature)
            scores |= family.compute(campaign) if stored is None else stored
            signatures[family.name] = signature
    return scores, signatures


def scores_csv(campaign: Campaign, scores: Scores) -> str:
    identifiers = dict(campaign.topics.values_list("pk", "identifier"))
    codes = dict(campaign.summarizers.values_list("pk", "code"))
    cells = sorted(set().union(*scores.values()), key=lambda cell: (cell[0], code_order(codes[cell[1]])))
    rows = (
        (identifiers[cell[0]], codes[cell[1]], measure, Value(values[cell]))
        for cell in cells
        for measure, values in scores.items()
        if cell in values
    )
    return write_csv(("topic", "summarizer", "measure", "value"), rows)


def rouge_files(campaign: Campaign) -> Iterator[tuple[str, bytes]]:
    texts = rouge_scores.cut_texts(campaign, in_sentences=True)
    if not texts:
        return
    topics = {topic.file_name("").removesuffix("."): cut for topic, cut in texts.items()}
    if campaign.language != "en":
        topics, vocabulary = with_numbered_tokens(topics, rouge_scores.scorer(campaign))
        yield "tokens.tsv", "".join(f"{code}\t{token}\n" for token, code in vocabulary.items()).encode()
    yield from nist_files(topics, campaign.extra_rouge).items()


def with_numbered_tokens(
    topics: dict[str, rouge.Topic], scorer: rouge.Rouge
) -> tuple[dict[str, rouge.Topic], dict[str, str]]:
    """The Perl script drops other alphabets and stems as English. Given each token as `t17`, it scores as we do."""
    vocabulary: dict[str, str] = defaultdict(lambda: f"t{len(vocabulary)}")

    def numbered(texts: Mapping[str, str]) -> dict[str, str]:
        return {
            code: "".join(
                " ".join(vocabulary[token] for token in scorer.tokens(line)) + "\n" for line in text.split("\n") if line
            )
            for code, text in texts.items()
        }

    coded = {
        name: rouge.Topic(references=numbered(topic.references), peers=numbered(topic.peers))
        for name, topic in topics.items()
    }
    return coded, vocabulary
