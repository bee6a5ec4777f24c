"""One run of the script, from its options and evaluations to its report."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from itertools import count

from annotation.errors import InputError
from evaluation.rouge import porter, scoring
from evaluation.rouge.config import Eval
from evaluation.rouge.elements import unit_texts
from evaluation.rouge.inputs import cut_bytes, cut_words, sentences
from evaluation.rouge.options import Options
from evaluation.rouge.pairing import Evaluation
from evaluation.rouge.report import Report
from evaluation.rouge.tokens import Tokenizer


class Job:
    """Reads each file once, through `read`, however many evaluations name it."""

    def __init__(self, options: Options, evals: Mapping[str, Eval], read: Callable[[str], bytes]) -> None:
        self.options = options
        self.evaluations: list[Evaluation] = []
        self.columns: defaultdict[str, dict[str, int]] = defaultdict(dict)
        numbers: defaultdict[tuple[str, str], int] = defaultdict(count().__next__)
        for name, (file_format, peers, models) in evals.items():
            if (file_format == "SIMPLE") != bool(options.elements):
                raise InputError(f"Evaluation {name} is in {file_format} format, but -3 and SIMPLE go only together.")
            model_numbers = tuple(numbers[path, file_format] for path in models if peers)
            for peer, path in peers.items():
                self.columns[peer][name] = len(self.evaluations)
                self.evaluations.append((numbers[path, file_format], model_numbers))
        self.files = [(path, file_format, read(path)) for path, file_format in numbers]

    def report(self, stop_words: frozenset[bytes] = frozenset()) -> Report:
        options = self.options
        if options.elements:
            texts = unit_texts(((path, content) for path, _, content in self.files), options.elements, options.stem)
            tokenizer = Tokenizer()
        else:
            texts = self.cut_texts()
            tokenizer = Tokenizer(porter.stem_words if options.stem else list, stop_words)
        shift = len(texts) - len(self.files)
        counts = scoring.count(options.measures, texts, tokenizer, self.evaluations, options.best, shift)
        return Report(options.measures, counts, self.columns, options.averaging)

    def cut_texts(self) -> list[bytes]:
        """Each file's sentences, one a line. Under a byte limit they follow again, cut as for ROUGE-L and -W."""
        word_limit, byte_limit = self.options.word_limit, self.options.byte_limit
        if not word_limit and not byte_limit:
            return [text if kind == "SPL" else b"\n".join(sentences(text, kind)) for _, kind, text in self.files]
        summaries = [sentences(content, file_format) for _, file_format, content in self.files]
        if word_limit:
            return [b"\n".join(cut_words(lines, word_limit)) for lines in summaries]
        return [b"\n".join(cut_bytes(lines, byte_limit, each)) for each in (False, True) for lines in summaries]
