"""The ROUGE files of a NIST release: the texts, the jackknifed configuration and what the script prints for it."""

import re
from collections.abc import Collection, Mapping

from annotation.errors import InputError
from evaluation.rouge import job
from evaluation.rouge.config import Eval
from evaluation.rouge.measures import EXTRA_MEASURES
from evaluation.rouge.options import parse_options
from evaluation.rouge.report import Report
from evaluation.rouge.topics import Topic

CONFIG = "rougejk.in"
RANKINGS = {"rouge2.jk.m.avg": "ROUGE-2", "rougeSU4.jk.m.avg": "ROUGE-SU4"}
SAFE_NAME = re.compile(r"[\w.-]+", re.ASCII)


def nist_options(extra_measures: Collection[str] = ()) -> list[str]:
    """NIST's options of 2005, with `-a`, and with what the extra measures need. ROUGE-4 brings ROUGE-3 with it."""
    if unknown := [name for name in extra_measures if name not in EXTRA_MEASURES]:
        raise InputError(f"{unknown[0]!r} cannot be added to NIST's measures. Choose from {', '.join(EXTRA_MEASURES)}.")
    longest = 4 if "rouge-4" in extra_measures else 3 if "rouge-3" in extra_measures else 2
    weighted = "-w 1.2" if "rouge-w" in extra_measures else ""
    no_lcs = "" if "rouge-l" in extra_measures else "-x"
    return f"-n {longest} {weighted} {no_lcs} -m -2 4 -u -c 95 -r 1000 -f A -p 0.5 -t 0 -a -d".split()


def nist_files(topics: Mapping[str, Topic], extra_measures: Collection[str] = ()) -> dict[str, bytes]:
    """Contents by relative path. Each topic's key is the stem of its file names, such as `D301.M.250.I`."""
    options = parse_options([*nist_options(extra_measures), CONFIG])
    files, evals = nist_inputs(topics)
    if not evals:
        return files | dict.fromkeys(["rougejk.m.out", *RANKINGS], b"")
    report = job.Job(options, evals, files.__getitem__).report()
    files["rougejk.m.out"] = report.text(details=True).encode()
    return files | {name: ranking(report, label).encode() for name, label in RANKINGS.items()}


def nist_inputs(topics: Mapping[str, Topic], file_format: str = "SPL") -> tuple[dict[str, bytes], dict[str, Eval]]:
    """The texts and the configuration as files, and the evaluations that the configuration holds."""
    files: dict[str, bytes] = {}
    evals, elements = {}, []
    for stem, topic in topics.items():
        paths = file_paths(stem, topic)
        files |= {paths[code]: as_file(text) for code, text in topic.texts.items()}
        for left_out, models, peers in topic.rounds():
            if not peers:
                continue
            # The script prints IDs that start with the same number in an order that changes from run to run.
            name = ("T" if stem[0].isdigit() else "") + stem + (f"-{left_out}" if left_out else "")
            while name in evals:
                name = f"T{name}"
            evals[name] = Eval(file_format, {code: paths[code] for code in peers}, [paths[code] for code in models])
            elements.append(eval_element(name, file_format, evals[name].peers, {code: paths[code] for code in models}))
    files[CONFIG] = f'<ROUGE_EVAL version="1.5.5">\n{"".join(elements)}</ROUGE_EVAL>\n'.encode()
    return files, evals


def file_paths(stem: str, topic: Topic) -> dict[str, str]:
    if unsafe := [name for name in (stem, *topic.texts) if not SAFE_NAME.fullmatch(name)]:
        raise InputError(f"{unsafe[0]!r} cannot be part of a file name. Use letters, digits, '.', '-' and '_'.")
    return {code: f"{'models' if code in topic.references else 'peers'}/{stem}.{code}" for code in topic.texts}


def as_file(text: str) -> bytes:
    return (text if not text or text.endswith("\n") else f"{text}\n").encode(errors="replace")


def eval_element(name: str, file_format: str, peers: dict[str, str], models: dict[str, str]) -> str:
    # Humans are scored from the models' folder, so both roots are the folder of the configuration.
    return "".join(
        [
            f'<EVAL ID="{name}">\n<PEER-ROOT>.</PEER-ROOT>\n<MODEL-ROOT>.</MODEL-ROOT>\n',
            f'<INPUT-FORMAT TYPE="{file_format}"></INPUT-FORMAT>\n<PEERS>\n',
            *(f'<P ID="{code}">{path}</P>\n' for code, path in peers.items()),
            "</PEERS>\n<MODELS>\n",
            *(f'<M ID="{code}">{path}</M>\n' for code, path in models.items()),
            "</MODELS>\n</EVAL>\n",
        ]
    )


def ranking(report: Report, label: str) -> str:
    """Each peer's average recall with its interval, best first."""
    row = [measure.label for measure in report.measures].index(label)
    recalls = {peer: report.estimates[peer][row, 0].tolist() for peer in report.columns}
    best_first = sorted(recalls, key=lambda peer: -recalls[peer][0])
    return "".join(f"{peer} {report.interval(*recalls[peer])}\n" for peer in best_first)
