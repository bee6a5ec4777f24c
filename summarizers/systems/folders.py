"""A campaign folder as clusters and examples, without a database. It is understood as `duclab import` would."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from annotation.errors import InputError
from annotation.formats.errors import FormatError
from annotation.formats.folder import read_campaign_files
from annotation.formats.names import SummaryName, is_litter, match_key, reading_order, topic_key, topic_selector
from annotation.formats.records import (
    DocumentRecord,
    PeerMarksRecord,
    PyramidRecord,
    SettingsRecord,
    SummaryRecord,
    TopicRecord,
)
from annotation.formats.sources import SourceFile, files_at, unpack
from annotation.text.languages import language_code
from annotation.text.phrases import listed
from annotation.text.words import cut_to_words
from summarizers.systems.interface import Cluster, Example, Source
from summarizers.systems.scus import scus_of

DEFAULT_WORD_LIMIT = 250
SUMMARY_FOLDERS = {"models", "peers", "pyramids", "rouge"}


@dataclass
class Contents:
    """Topics are keyed by `match_key`."""

    settings: SettingsRecord = field(default_factory=SettingsRecord)
    topics: dict[str, TopicRecord] = field(default_factory=dict)
    numbered: dict[str, DocumentRecord] = field(default_factory=dict)
    in_folder: dict[str, list[DocumentRecord]] = field(default_factory=lambda: defaultdict(list))
    references: dict[str, dict[str, SummaryRecord]] = field(default_factory=lambda: defaultdict(dict))
    pyramids: dict[str, PyramidRecord] = field(default_factory=dict)
    marks: dict[str, list[PeerMarksRecord]] = field(default_factory=lambda: defaultdict(list))


def load_clusters(folder: Path | str, word_limit: int | None = None) -> list[Cluster]:
    """The folder's topics. No reference, peer or pyramid is opened."""
    files = (file for file in unpack(files_at(paths_to_read(Path(folder)))) if not is_about_summaries(file))
    contents = read_contents(files, folder)
    return [cluster_of(contents, topic, word_limit) for topic in contents.topics.values()]


def load_examples(folder: Path | str) -> list[Example]:
    contents = read_contents(files_at([folder]), folder)
    examples = []
    for key, topic in contents.topics.items():
        records, pyramid = contents.references[key].values(), contents.pyramids.get(key)
        named_limit = next((record.word_limit for record in records), None)
        cluster = cluster_of(contents, topic, topic.word_limit or contents.settings.word_limit or named_limit)
        texts = [record.text for record in records or (pyramid.references if pyramid else ())]
        references = [cut_to_words(text, cluster.word_limit) for text in texts if text.strip()]
        examples.append(Example(cluster, references, scus_of(pyramid, contents.marks[key]) if pyramid else ()))
    return examples


def file_name(cluster: Cluster, system: str) -> str:
    selector = topic_selector(cluster.topic) or "A"
    return str(SummaryName(topic_key(cluster.topic), "M", cluster.word_limit, selector, system))


def paths_to_read(path: Path, above: frozenset[Path] = frozenset()) -> Iterator[Path]:
    if not path.is_dir():
        yield path
    elif (real := path.resolve()) not in above:
        for entry in sorted(path.iterdir(), key=lambda entry: reading_order(entry.name)):
            if not (is_litter(entry.name) or entry.name.lower() in SUMMARY_FOLDERS or SummaryName.parse(entry.name)):
                yield from paths_to_read(entry, above | {real})


def is_about_summaries(file: SourceFile) -> bool:
    is_in_folder = file.in_archive and file.folders[0].lower() in SUMMARY_FOLDERS
    return is_in_folder or file.suffix in (".pyr", ".pan") or SummaryName.parse(file.base_name) is not None


def read_contents(files: Iterable[SourceFile], folder: Path | str) -> Contents:
    contents = Contents()
    for record in read_campaign_files(files):
        match record:
            case SettingsRecord():
                contents.settings = record
            case TopicRecord():
                if contents.topics.setdefault(match_key(record.identifier), record) != record:
                    raise FormatError(record.origin, f"there is already another topic {record.identifier}")
            case DocumentRecord():
                earlier = contents.numbered.setdefault(record.number, record)
                if earlier.text != record.text and not record.named_after_file:
                    raise FormatError(record.origin, f"there is already a document {record.number} with another text")
                contents.in_folder[match_key(record.folder)].append(record)
            case SummaryRecord(is_reference=True):
                contents.references[match_key(record.topic)][record.summarizer] = record
            case PyramidRecord():
                contents.pyramids[match_key(record.topic)] = record
            case PeerMarksRecord():
                contents.marks[match_key(record.topic)].append(record)
                if record.pyramid:
                    contents.pyramids.setdefault(match_key(record.topic), record.pyramid)
    if not contents.topics:
        raise InputError(f"{folder} has no topics. A campaign folder lists them in topics.sgml.")
    return contents


def cluster_of(contents: Contents, topic: TopicRecord, word_limit: int | None) -> Cluster:
    own = contents.in_folder[match_key(topic.identifier)]
    in_own_folder = {record.number: record for record in own}
    if missing := [number for number in topic.documents if number not in contents.numbered]:
        raise FormatError(topic.origin, f"topic {topic.identifier} lists {listed(missing, 3)}, which the folder lacks")
    named = [in_own_folder.get(number) or contents.numbered[number] for number in topic.documents]
    records = {(record.number, record.text): record for record in [*named, *own]}.values()
    return Cluster(
        [Source(record.number, record.date, record.text.split("\n\n"), record.headline) for record in records],
        language_code(contents.settings.language or "en"),
        word_limit or topic.word_limit or contents.settings.word_limit or DEFAULT_WORD_LIMIT,
        topic.identifier,
        topic.title,
        topic.narrative,
        topic.granularity,
    )
