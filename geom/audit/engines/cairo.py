"""Cairo's image surface, through pycairo."""

import cmath
import math
from typing import Any

import cairo
import numpy as np

from geom.audit.case import Case, Fill
from geom.audit.engine import Engine

RULES = {"nonzero": cairo.FILL_RULE_WINDING, "evenodd": cairo.FILL_RULE_EVEN_ODD}


class Adapter(Engine):
    name = "cairo"
    version = f"{cairo.cairo_version_string()} (pycairo {cairo.version})"
    reach = 2**23 - 1  # of its 24.8 fixed point

    def draw(self, case: Case) -> Any:
        surface = cairo.ImageSurface(cairo.FORMAT_A8, case.size, case.size)
        context = cairo.Context(surface)
        context.transform(cairo.Matrix(*case.transform))
        for fill in case.fills:
            _trace(context, fill)
            context.set_fill_rule(RULES[fill.rule])
            context.fill()
        surface.flush()
        return np.array(surface.get_data(), np.uint8).reshape(case.size, -1)[:, : case.size]


def _trace(context: Any, fill: Fill) -> None:
    plain = {
        "M": context.move_to,
        "L": context.line_to,
        "C": context.curve_to,
        "Z": context.close_path,
    }
    for start, (verb, *numbers) in fill.segments():
        if verb == "Q":  # the same curve, as a cubic
            control, end = complex(*numbers[:2]), complex(*numbers[2:])
            a, b = (start + 2 * control) / 3, (end + 2 * control) / 3
            context.curve_to(a.real, a.imag, b.real, b.imag, end.real, end.imag)
        elif verb == "A":
            _arc(context, start, *numbers)
        else:
            plain[verb](*numbers)


def _arc(context: Any, start: complex, *arguments: float) -> None:
    """SVG's arc, as part of the unit circle in a frame of its own."""
    rx, ry, degrees, large, sweep, x, y = arguments
    end = complex(x, y)
    if start == end or not rx or not ry:
        context.line_to(x, y)
        return
    chord = (end - start) / 2 / cmath.rect(1, math.radians(degrees))
    half = complex(chord.real / abs(rx), chord.imag / abs(ry))
    radius = max(1, abs(half))
    centre = half * math.sqrt((radius / abs(half)) ** 2 - 1) * (1j if large != sweep else -1j)
    context.save()
    context.translate((start.real + x) / 2, (start.imag + y) / 2)
    context.rotate(math.radians(degrees))
    context.scale(abs(rx), abs(ry))
    angles = cmath.phase(-half - centre), cmath.phase(half - centre)
    (context.arc if sweep else context.arc_negative)(centre.real, centre.imag, radius, *angles)
    context.restore()
