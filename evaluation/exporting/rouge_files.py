"""The folder `rouge/`, in which the Perl script gives the campaign's scores."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from annotation.campaigns.models import Campaign
from annotation.topics.models import Topic
from evaluation import rouge, rouge_scores
from evaluation.rouge.nist import nist_files


def rouge_files(campaign: Campaign, texts: Mapping[Topic, rouge.Topic]) -> Iterator[tuple[str, bytes]]:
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
