"""A sketch as SVG path data."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from numbers import Integral
from typing import Any

from geom import kernel
from geom.drawn.arguments import Pair
from geom.drawn.commands import Command, row_command
from geom.drawn.conic_arc import conic_arc
from geom.drawn.decimals import decimal_text
from geom.drawn.rows import Row, command_rows, convert_rows
from geom.errors import InputError, LimitError
from geom.rational import MAX_DIGITS, brief


def path_data(sketch: kernel.Sketch, digits: Any, exact: bool) -> str:
    text = partial(decimal_text, digits=_checked_digits(digits, exact), exact=exact)

    def written(start: Pair, row: Row) -> str:
        return _command_text(start, _svg_command(start, row, exact), text)

    return "".join(convert_rows(command_rows(sketch, True), written))


def _checked_digits(digits: Any, exact: bool) -> int | None:
    if digits is None:
        return None
    if exact:
        raise InputError("digits rounds and exact does not, so give only one of them")
    if not isinstance(digits, Integral) or int(digits) < 0:
        raise InputError(f"digits is {brief(digits)}, but must be a whole number from 0 up")
    if int(digits) > MAX_DIGITS:
        raise LimitError(f"digits is more than {MAX_DIGITS}")
    return int(digits)


def _svg_command(start: Pair, row: Row, exact: bool) -> Command:
    verb, _, points, weight, arc = row
    if weight is None or arc:
        return row_command(start, row, exact)
    k = weight if verb == kernel.ARC else weight * weight
    return _conic_command(start, points[0], points[1], k, exact)


def _conic_command(start: Pair, control: Pair, end: Pair, k: Fraction, exact: bool) -> Command:
    if k == 1:
        return "Q", *control, *end
    if k > 1:
        raise InputError("SVG has no hyperbola, which is what a conic of weight above 1 is")
    arc = conic_arc(start, control, end, k)
    if arc is None:
        if not min(start, end) <= control <= max(start, end):
            raise InputError("SVG has no flat conic that runs past its end and turns back")
        return "L", *end
    if exact and not arc.is_exact:
        raise InputError("no decimal radii and rotation give this arc exactly")
    return "A", *arc[:5], *end


def _command_text(start: Pair, command: Command, text: Callable[[Fraction], str]) -> str:
    letter, *numbers = command
    if letter == "L" and numbers[1] == start[1]:
        letter, numbers = "H", numbers[:1]
    elif letter == "L" and numbers[0] == start[0]:
        letter, numbers = "V", numbers[1:]
    return f"{letter}{' '.join(map(text, numbers))}".replace(" -", "-")
