"""Inputs for Skia's two Python bindings, skia-python and skia-pathops."""

import pathops
import skia

from benchmarks.commands import Commands, replay

SKIA_METHODS = {"M": "moveTo", "L": "lineTo", "Q": "quadTo", "C": "cubicTo", "Z": "close"}
SKIA_OPERATIONS = {"union": skia.kUnion_PathOp, "difference": skia.kDifference_PathOp}
PATHOPS_OPERATIONS = {"union": pathops.PathOp.UNION, "difference": pathops.PathOp.DIFFERENCE}


def skia_path(commands: Commands) -> skia.Path:
    path = skia.Path()
    for letter, *numbers in commands:
        getattr(path, SKIA_METHODS[letter])(*numbers)
    return path


def skia_circles(circles: list[list[float]]) -> skia.Path:
    path = skia.Path()
    for x, y, radius in circles:
        path.addCircle(x, y, radius)
    return path


def pathops_path(commands: Commands) -> pathops.Path:
    path = pathops.Path()
    replay(commands, path.getPen())
    return path


def skia_simplify(path: skia.Path) -> skia.Path | None:
    """Skia gives up on a few shapes; the time that it took to do so still counts."""
    try:
        return skia.Simplify(path)
    except RuntimeError:
        return None


def pathops_simplify(path: pathops.Path) -> pathops.Path | None:
    try:
        return pathops.simplify(path)
    except pathops.PathOpsError:
        return None


def skia_op(operation: str, pair: tuple[skia.Path, skia.Path]) -> skia.Path | None:
    try:
        return skia.Op(*pair, SKIA_OPERATIONS[operation])
    except RuntimeError:
        return None


def pathops_op(operation: str, pair: tuple[pathops.Path, pathops.Path]) -> pathops.Path | None:
    try:
        return pathops.op(*pair, PATHOPS_OPERATIONS[operation])
    except pathops.PathOpsError:
        return None
