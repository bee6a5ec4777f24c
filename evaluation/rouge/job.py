"""One run of the script, from its options and configuration to its report."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from itertools import count

from evaluation.rouge import porter, scoring
from evaluation.rouge.config import Eval
from evaluation.rouge.options import Options
from evaluation.rouge.pairing import Evaluation
from evaluation.rouge.report import Report
from evaluation.rouge.tokens import Tokenizer, tokenize


def run(options: Options, evals: Mapping[str, Eval], read: Callable[[str], bytes]) -> Report:
    files: defaultdict[tuple[str, str], int] = defaultdict(count().__next__)
    evaluations: list[Evaluation] = []
    columns: defaultdict[str, dict[str, int]] = defaultdict(dict)
    for name, (file_format, peers, models) in evals.items():
        model_numbers = [files[path, file_format] for path in models] if peers else []
        for peer, path in peers.items():
            columns[peer][name] = len(evaluations)
            evaluations.append((files[path, file_format], model_numbers))
    texts = tokenize([read(path) for path, _ in files], Tokenizer(porter.stem_words if options.stem else list))
    counts = scoring.count(options.measures, texts, evaluations, options.best)
    return Report(options.measures, counts, columns, options.averaging)
