"""Basic Elements from a spaCy dependency parse. NIST used BE-1.1 on Minipar, so the figures differ from NIST's."""

from collections.abc import Iterable, Iterator, Mapping
from importlib.util import find_spec
from typing import TYPE_CHECKING

from annotation.errors import InputError
from evaluation import rouge

if TYPE_CHECKING:
    from spacy.tokens import Doc

MODES = {"be-hm-r": "HM", "be-hmr-r": "HMR"}
RULES_VERSION = 1
# Relations that tie no content word to its head, in ClearNLP's labels (English) and Universal Dependencies'.
EMPTY_RELATIONS = frozenset(
    {"ROOT", "aux", "auxpass", "case", "cc", "cop", "det", "expl", "mark", "preconj", "predet", "punct"}
)
PREPOSITIONS = frozenset({"agent", "dative", "prep"})
UNUSED_PIPES = ["attribute_ruler", "lemmatizer", "morphologizer", "ner", "senter", "tagger"]
TEXTS_PER_BATCH = 32


def pipeline_name(language: str) -> str:
    return f"{language}_core_{'web' if language in ('en', 'zh') else 'news'}_sm"


def parser_lack(language: str) -> str:
    """How to get the parser, or nothing if it is installed."""
    name = pipeline_name(language)
    download = f"python -m spacy download {name}"
    if not find_spec("spacy"):
        return f"they need the models extra. In duclab's folder, run: pip install '.[models]' && {download}"
    if not find_spec(name):
        return f"spaCy's parser for this language is not installed. If spaCy has one, run: {download}"
    return ""


class Parser:
    def __init__(self, language: str) -> None:
        if lack := parser_lack(language):
            raise InputError(f"Basic Elements cannot be computed: {lack}")
        import spacy

        self.pipeline = spacy.load(pipeline_name(language), exclude=UNUSED_PIPES)
        self.signature = f"parser:spacy-{pipeline_name(language)}-{self.pipeline.meta['version']}|rules:{RULES_VERSION}"

    def simple_texts(self, texts: Iterable[str]) -> list[str]:
        """Each text's elements as the content of a SIMPLE file. Line breaks and spacing do not affect them."""
        documents = self.pipeline.pipe((" ".join(text.split()) for text in texts), batch_size=TEXTS_PER_BATCH)
        return ["".join("|".join(map(as_field, each)) + "\n" for each in elements_of(parse)) for parse in documents]


def elements_of(parse: "Doc") -> Iterator[tuple[str, str, str]]:
    """A preposition becomes the relation between the words that it links, as in `indicted|bombing|for`."""
    for token in parse:
        head, relation = token.head, token.dep_
        has_object = relation in PREPOSITIONS and any(child.dep_ in ("pobj", "pcomp") for child in token.children)
        if has_object or relation.partition(":")[0] in EMPTY_RELATIONS:
            continue
        if relation in ("pobj", "pcomp"):
            head, relation = head.head, head.text
        elif relation.partition(":")[0] in ("nmod", "obl"):
            relation = next((child.text for child in token.children if child.dep_ == "case"), relation)
        if head != token and is_word(head.text) and is_word(token.text):
            yield head.text, token.text, relation


def is_word(text: str) -> bool:
    return any(map(str.isalnum, text))


def as_field(text: str) -> str:
    return text.lower().replace("|", "/")


def units_of(simple_texts: Mapping[str, str], mode: str) -> dict[str, str]:
    """The texts as one token for each unit, which makes ROUGE-1 of them what `-m -3 MODE` computes."""
    from evaluation.rouge.elements import unit_texts

    units = unit_texts(((code, text.encode()) for code, text in simple_texts.items()), mode, stem=True)
    return {code: text.decode() for code, text in zip(simple_texts, units, strict=True)}


def recalls(topic: "rouge.Topic", mode: str) -> dict[str, float]:
    """Jackknifed, by author. The topic's texts are SIMPLE files."""
    units = units_of(topic.texts, mode)
    counted = rouge.Topic({code: units[code] for code in topic.references}, {code: units[code] for code in topic.peers})
    [scores] = rouge.Rouge("rouge-1", stem=False).score_topics([counted], jackknife=True).topics
    return {code: by_measure["rouge-1"].recall for code, by_measure in scores.items()}
