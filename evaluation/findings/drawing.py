"""Turns a plot into SVG or PDF, all in one style. Nothing imports matplotlib until it draws."""

import io
import threading
import warnings
from typing import Any

from evaluation.findings.parts import Plot

# Okabe and Ito's colours, which colour-blind readers tell apart.
BLUE, RED, GREEN, ORANGE = COLOURS = "#0072b2", "#d55e00", "#009e73", "#e69f00"
INK, GREY, FAINT = "#222222", "#777777", "#e4e4e4"
CONTENT_TYPES = {"svg": "image/svg+xml", "pdf": "application/pdf"}
UNDATED = {"svg": {"Date": None, "Creator": None}, "pdf": {"CreationDate": None}}
STYLE: dict[Any, Any] = {
    "text.parse_math": False,  # a name may hold dollar signs
    "font.size": 8,
    "font.sans-serif": ["DejaVu Sans", "Verdana"],
    "axes.titlesize": 8.5,
    "axes.titlelocation": "left",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.linewidth": 0.6,
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "axes.prop_cycle": f"cycler(color={list(COLOURS)})",
    "xtick.major.width": 0.6,
    "ytick.major.width": 0.6,
    "grid.color": FAINT,
    "grid.linewidth": 0.5,
    "lines.linewidth": 1.2,
    "lines.markersize": 4,
    "legend.frameon": False,
    "svg.fonttype": "none",  # text stays text, so the reader's fonts supply any script
    "svg.hashsalt": "duclab",
    "pdf.fonttype": 42,  # publishers refuse Type 3 fonts
}
# matplotlib's settings and fonts are shared by all threads.
ONE_AT_A_TIME = threading.Lock()

warnings.filterwarnings("ignore", r"Glyph \d+ .* missing from font")


def picture(plot: Plot, extension: str) -> bytes:
    file = io.BytesIO()
    with ONE_AT_A_TIME:
        import matplotlib
        from matplotlib.figure import Figure

        with matplotlib.rc_context(STYLE):
            figure = Figure(plot.inches, layout="constrained")
            plot.draw(figure)
            figure.savefig(file, format=extension, dpi=300, metadata=UNDATED[extension])
    return file.getvalue()
