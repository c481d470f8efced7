"""kurbo's paths, which parse and write path data in Rust, and linesweeper, which works on them."""

import linesweeper
from fontTools.pens.svgPathPen import SVGPathPen
from kurbopy import BezPath

from benchmarks.commands import Commands, replay


def kurbo_path(commands: Commands) -> BezPath:
    pen = SVGPathPen(None)
    replay(commands, pen)
    return BezPath.from_svg(pen.getCommands())


def linesweeper_op(operation: str, pair: tuple[BezPath, BezPath]) -> list[BezPath] | None:
    """Where it gives up, the time that it took to do so still counts."""
    try:
        return list(linesweeper.binary_op(*pair, "nonzero", operation))
    except linesweeper.LinesweeperError:
        return None


def linesweeper_simplify(path: BezPath) -> list[BezPath] | None:
    """Its own `simplify` is this, after a copy of the path in Python."""
    return linesweeper_op("union", (path, BezPath()))
