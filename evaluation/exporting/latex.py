"""`results.tex`: the results table as a LaTeX document, in parts that fit a page's width."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from evaluation.exporting import Results
from evaluation.table import Cell, Column, narrowed

MOST_COLUMNS = 5
LONGEST_NAME = 200
ESCAPES = str.maketrans(
    {character: f"\\{character}" for character in "#$%&_{}"}
    | {character: f"{{{character}}}" for character in "[]*"}  # which a command before them would take as an option
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}", "`": r"\textasciigrave{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", '"': r"\textquotedbl{}"}
)
PREAMBLE = r"""\documentclass{article}
\usepackage[margin=2cm]{geometry}
\usepackage{array,booktabs,iftex,longtable}
\ifPDFTeX
  \usepackage[T1]{fontenc}
  % A character that pdfLaTeX lacks is printed as its number, and does not stop it.
  \newcommand\provide[2]{\ifcsname u8:\detokenize{#1}\endcsname\else\DeclareUnicodeCharacter{#2}{[U+#2]}\fi}
"""


def results_latex(results: Results, names: Mapping[str, str]) -> str:
    tables = "\n".join(line for columns in parts(results.columns) for line in table(results, columns, names))
    provided = (f"  \\provide{{{each}}}{{{ord(each):04X}}}\n" for each in sorted(set(tables)) if not each.isascii())
    signatures = (f"% {family}: {signature}\n" for family, signature in results.signatures.items())
    return "".join([*signatures, PREAMBLE, *provided, "\\fi\n\\begin{document}\n\n", tables, "\n\\end{document}\n"])


def escaped(text: str) -> str:
    printable = "".join(each if each.isprintable() else " " for each in unicodedata.normalize("NFC", text))
    # Doubled, these would be joined into a dash or a quotation mark.
    return re.sub(r"([-,'])(?=\1)", r"\1{}", printable[:LONGEST_NAME].translate(ESCAPES))


def parts(columns: Sequence[Column]) -> Iterator[list[Column]]:
    for _, group in groupby(columns, key=lambda column: column.group):
        listed = list(group)
        yield from (listed[start : start + MOST_COLUMNS] for start in range(0, len(listed), MOST_COLUMNS))


def table(results: Results, columns: list[Column], names: Mapping[str, str]) -> Iterator[str]:
    """Systems and then humans, each best first by the table's first column."""
    rows = narrowed(results.rows, columns)
    rows.sort(key=lambda row: (row.summarizer.is_human, row.cells[0].mean is None, -(row.cells[0].mean or 0)))
    is_partial = any(cell.is_partial for row in rows for cell in row.cells)
    note = r" \dag~On fewer topics than other systems." if is_partial else ""
    headings = (r"\shortstack[r]{" + r"\\".join(map(escaped, column.label.split())) + "}" for column in columns)
    name_width = "7cm" if len(columns) <= 3 else "3.5cm"
    yield r"\begin{longtable}{l>{\raggedright\arraybackslash}p{" + name_width + "}" + "r" * len(columns) + "}"
    yield rf"\caption{{{escaped(results.title)}. {escaped(columns[0].group)}, mean over topics.{note}}} \\"
    head = rf"\toprule ID & Name & {' & '.join(headings)} \\ \midrule"
    yield from (head + r" \endfirsthead", head + r" \endhead")
    for place, (_, group) in enumerate(groupby(rows, key=lambda row: row.summarizer.is_human)):
        if place:
            yield r"\midrule"
        for row in group:
            name = re.sub(r"\\_|/", r"\g<0>\\allowbreak{}", escaped(names.get(row.summarizer.code, "")))
            yield " & ".join([escaped(row.summarizer.code), name, *map(figure, row.cells)]) + r" \\"
    yield "\\bottomrule\n\\end{longtable}\n"


def figure(cell: Cell) -> str:
    if cell.mean is None:
        return "--"
    return cell.shown.replace("-", "$-$") + (r"\rlap{\dag}" if cell.is_partial else "")
