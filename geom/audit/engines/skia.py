"""Skia's raster back end, through skia-python."""

from functools import partial
from typing import Any

import numpy as np
import skia

from geom.audit.case import Case, Fill
from geom.audit.engine import SinglePrecisionEngine

RULES = {"nonzero": skia.PathFillType.kWinding, "evenodd": skia.PathFillType.kEvenOdd}


class Adapter(SinglePrecisionEngine):
    name = "skia"
    version = f"skia-python {skia.__version__}"
    curves = "QCKA"

    def draw(self, case: Case) -> Any:
        pixels = np.zeros((case.size, case.size, 4), np.uint8)
        canvas = skia.Canvas(pixels, skia.kRGBA_8888_ColorType, skia.kPremul_AlphaType)
        canvas.translate(*case.transform[4:])
        for fill in case.fills:
            canvas.drawPath(_path(fill), skia.Paint(AntiAlias=True))
        return pixels[..., 3]


def _path(fill: Fill) -> Any:
    path = skia.Path()
    path.setFillType(RULES[fill.rule])
    methods = {"M": path.moveTo, "L": path.lineTo, "Q": path.quadTo, "C": path.cubicTo}
    methods |= {"K": path.conicTo, "A": partial(_arc, path), "Z": path.close}
    for verb, *numbers in fill.commands:
        methods[verb](*numbers)
    return path


def _arc(path: Any, *arguments: float) -> None:
    rx, ry, degrees, large, sweep, x, y = arguments
    size = skia.Path.kLarge_ArcSize if large else skia.Path.kSmall_ArcSize
    direction = skia.PathDirection.kCW if sweep else skia.PathDirection.kCCW
    path.arcTo(rx, ry, degrees, size, direction, x, y)
