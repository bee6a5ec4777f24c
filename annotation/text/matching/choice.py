"""Matchers by name: `lexical`, `nli` or `nli:MODEL`."""

from importlib.util import find_spec

from annotation.errors import InputError
from annotation.text.matching.records import Matcher
from annotation.text.matching.weights import shipped_weights

DEFAULT_MATCHER = "lexical"
DEFAULT_MODEL = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
NLI_PACKAGES = ("huggingface_hub", "onnx", "onnxruntime", "safetensors", "tokenizers")


def check_matcher(name: str, language: str) -> None:
    """Refuses a name that cannot work here, without loading or downloading anything."""
    if name == "lexical":
        return
    kind, colon, model = name.partition(":")
    if kind != "nli" or (colon and not model):
        raise InputError(f"Unknown matcher {name!r}. Choose lexical, nli or nli:MODEL.")
    if not model and language != "en":
        raise InputError("The default nli model reads only English. Choose lexical, or a model for this language.")
    if not all(map(find_spec, NLI_PACKAGES)):
        raise InputError("The nli matcher needs the models extra. In duclab's folder, run: pip install '.[models]'")


def load_matcher(name: str, language: str) -> Matcher:
    check_matcher(name, language)
    if name == "lexical":
        from annotation.text.matching.lexical import LexicalMatcher

        return LexicalMatcher(language, shipped_weights())
    from annotation.text.matching.entailment.model import load_model
    from annotation.text.matching.nli import NliMatcher

    return NliMatcher(name, load_model(name.partition(":")[2] or DEFAULT_MODEL), language, shipped_weights())
