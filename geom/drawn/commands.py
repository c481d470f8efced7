"""Absolute command tuples, in and out."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Any

from geom import kernel
from geom.drawn.arguments import Number, Pair, as_flag, as_items, located
from geom.drawn.conic_arc import conic_arc
from geom.drawn.rows import Row, command_rows, convert_rows
from geom.errors import InputError
from geom.irrational import square_root
from geom.rational import brief, nearest_float

Command = tuple[Any, ...]

LETTERS = {kernel.MOVE: "M", kernel.LINE: "L", kernel.QUAD: "Q", kernel.CUBIC: "C"}


def draw_svg_arc(
    sketch: kernel.Sketch,
    rx: Number,
    ry: Number,
    degrees: Number,
    large: Any,
    sweep: Any,
    x: Number,
    y: Number,
) -> None:
    flags = as_flag(large, "large"), as_flag(sweep, "sweep")
    kernel.add_svg_arc(sketch, rx, ry, degrees, *flags, x, y)


DRAWERS: dict[str, tuple[int, Callable[..., None]]] = {
    "M": (2, kernel.Sketch.move),
    "L": (2, kernel.Sketch.line),
    "Q": (4, kernel.Sketch.quad),
    "C": (6, kernel.Sketch.cubic),
    "K": (5, kernel.Sketch.conic),
    "A": (7, draw_svg_arc),
    "Z": (0, kernel.Sketch.close),
}


def draw_commands(sketch: kernel.Sketch, commands: Any) -> None:
    for index, command in enumerate(as_items(commands, "commands", "a sequence of tuples")):
        try:
            _draw_command(sketch, command)
        except InputError as error:
            raise located(error, f"command {index}") from None


def _draw_command(sketch: kernel.Sketch, command: Any) -> None:
    try:
        letter, *numbers = command
        count, draw = DRAWERS[letter]
    except (TypeError, ValueError, KeyError):
        known = ", ".join(DRAWERS)
        raise InputError(
            f"{brief(command)} is not a tuple that starts with one of {known}"
        ) from None
    if isinstance(command, str) and numbers:
        raise InputError(f"{brief(command)} is text, but must be a tuple")
    if len(numbers) != count:
        raise InputError(f"{letter} takes {count} numbers, but has {len(numbers)}")
    draw(sketch, *numbers)


def list_commands(sketch: kernel.Sketch, exact: bool) -> list[Command]:
    rows = command_rows(sketch, exact)
    if not exact and any(verb == kernel.ARC and not arc for verb, _, _, _, arc in rows):
        return convert_rows(
            command_rows(sketch, True), _rounded_command
        )  # radii need the fractions
    return convert_rows(rows, partial(row_command, exact=exact))


def row_command(start: Pair, row: Row, exact: bool) -> Command:
    """A row as a command. Only an ARC that SVG did not draw may need rounding."""
    verb, _, points, weight, arc = row
    if verb == kernel.CLOSE:
        return ("Z",)
    if arc:
        rx, ry, degrees, large, sweep = arc
        return "A", rx, ry, degrees, int(large), int(sweep), *points[-1]
    if verb == kernel.ARC:
        return _arc_command(start, points[0], points[1], weight, exact)
    if verb == kernel.CONIC:
        return "K", *points[0], *points[1], weight
    return sum(points, (LETTERS[verb],))


def _arc_command(start: Pair, control: Pair, end: Pair, k: Fraction, exact: bool) -> Command:
    arc = conic_arc(start, control, end, k)
    if arc and (arc.is_exact or not exact):
        return "A", *arc[:5], *end
    weight = square_root(k)
    if exact and weight * weight != k:
        raise InputError("no rational radii, rotation or weight give this arc exactly")
    return "K", *control, *end, weight


def _rounded_command(start: Pair, row: Row) -> Command:
    command = row_command(start, row, exact=False)
    return tuple(nearest_float(word) if type(word) is Fraction else word for word in command)


def same_commands(a: kernel.Sketch, b: kernel.Sketch) -> bool:
    left, right = command_rows(a, True), command_rows(b, True)
    if left == right:
        return True
    return len(left) == len(right) and convert_rows(left, _key) == convert_rows(right, _key)


def _key(start: Pair, row: Row) -> Command:
    try:
        return row_command(start, row, exact=True)
    except InputError:  # an arc that no command can state is compared as its conic
        _, _, points, k, _ = row
        return *points, k
