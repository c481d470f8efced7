"""Anti-Grain Geometry, as matplotlib drives it, with snapping to pixels turned off."""

from typing import Any

import matplotlib
import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from geom.audit.case import Case, Fill
from geom.audit.engine import Engine

CODES = {"M": Path.MOVETO, "L": Path.LINETO, "Q": Path.CURVE3, "C": Path.CURVE4}
CODES["Z"] = Path.CLOSEPOLY


class Adapter(Engine):
    name = "agg"
    version = f"matplotlib {matplotlib.__version__}"
    curves = "QC"
    rules = ("nonzero",)

    def draw(self, case: Case) -> Any:
        renderer = RendererAgg(case.size, case.size, 72)
        style = renderer.new_gc()
        style.set_linewidth(0)
        style.set_snap(False)
        y_up = Affine2D.from_values(*case.transform).scale(1, -1).translate(0, case.size)
        for fill in case.fills:
            renderer.draw_path(style, _path(fill), y_up, (0, 0, 0, 1))
        return np.array(renderer.buffer_rgba())[..., 3]


def _path(fill: Fill) -> Any:
    numbers: list[float] = []
    codes = []
    for verb, *points in fill.commands:
        numbers += points or (0, 0)  # a CLOSEPOLY has a vertex, which is ignored
        codes += [CODES[verb]] * max(1, len(points) // 2)
    return Path(np.reshape(numbers, (-1, 2)), codes)
