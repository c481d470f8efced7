"""Every ratio of a run on one logarithmic scale, with its floor and its goal."""

import io
from collections.abc import Sequence

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from benchmarks.results import Result
from benchmarks.rows import ROWS
from benchmarks.tables import Run

Line = str | Result  # a row's title, or one of its results

STYLE = {"font.size": 7.5, "svg.fonttype": "none", "svg.hashsalt": "geom"}
WIDTH_INCHES, LINE_INCHES = 11, 0.135
COLOURS = {"goal met": "#0072b2", "as fast or faster": "#999999", "a loss": "#d55e00"}
MARKS = {"floor": "|", "goal": 4}  # 4 is matplotlib's caret that points left, its tip on the value


def colour(result: Result) -> str:
    if result.is_wrong or not result.meets(1):
        return COLOURS["a loss"]
    return COLOURS["goal met" if result.meets(result.goal) else "as fast or faster"]


def two_columns(run: Run) -> tuple[list[Line], list[Line]]:
    """Split between rows, as evenly as that allows."""
    lines: list[Line] = []
    starts = []
    for row, results in run.items():
        starts.append(len(lines))
        lines += [ROWS[row].title, *(result for result in results if result.ratio)]
    middle = min(starts, key=lambda start: abs(2 * start - len(lines)))
    return lines[:middle], lines[middle:]


def draw(axes: Axes, lines: Sequence[Line], height: int) -> None:
    results = {y: line for y, line in enumerate(lines) if isinstance(line, Result)}
    widths = [result.ratio - 1 for result in results.values()]
    axes.barh(list(results), widths, 0.6, 1, color=list(map(colour, results.values())))
    for target, marker in MARKS.items():
        values = [getattr(result, target) for result in results.values()]
        axes.plot(values, list(results), "k", ls="", marker=marker, ms=5, mew=1.2 * (marker == "|"))
    labels = [line if isinstance(line, str) else f"{line.workload} / {line.peer}" for line in lines]
    axes.set_yticks(range(len(lines)), labels)
    for label, line in zip(axes.get_yticklabels(), lines, strict=True):
        label.set_fontweight("bold" if isinstance(line, str) else "normal")
    axes.set(xscale="log", ylim=(height, -1))
    axes.xaxis.set_major_formatter("{x:g}")
    axes.tick_params(which="both", length=0, labeltop=True)
    axes.grid(axis="x", color="#dddddd", linewidth=0.6)
    axes.set_axisbelow(True)
    axes.spines[:].set_visible(False)


def plot_svg(run: Run) -> bytes:
    columns = two_columns(run)
    height = max(map(len, columns))
    with matplotlib.rc_context(STYLE):
        figure = Figure((WIDTH_INCHES, 1 + LINE_INCHES * height), layout="constrained")
        for axes, lines in zip(figure.subplots(1, 2, sharex=True), columns, strict=True):
            draw(axes, lines, height)
        keys = [Line2D([], [], color=ink, lw=5, label=name) for name, ink in COLOURS.items()]
        keys += [Line2D([], [], color="k", ls="", marker=m, label=n) for n, m in MARKS.items()]
        title = "The peer's cost over geom's: a bar to the right of 1 is a win"
        figure.legend(handles=keys, loc="outside upper center", ncols=5, title=title, frameon=False)
        content = io.BytesIO()
        figure.savefig(content, format="svg", metadata={"Date": None})
    return content.getvalue()
