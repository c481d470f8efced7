"""Exactly what a vector path fills."""

from importlib import import_module
from typing import TYPE_CHECKING

from geom.arrangement import Arrangement
from geom.errors import GeomError, InputError, LimitError, UnsupportedError
from geom.path import Path, simplify
from geom.queries import Location
from geom.region import Region, union_all
from geom.settings import get_limits, set_limits, set_threads
from geom.sources import Crossing, Source
from geom.views import Edge, Face, Vertex

if TYPE_CHECKING:
    from geom import audit as audit
    from geom import picture as picture
    from geom import testing as testing
    from geom import verify as verify
    from geom.canvas import Canvas
    from geom.color import Color
    from geom.comparison import Comparison, compare
    from geom.drawing import Drawing, Shape
    from geom.formats import read
    from geom.formats.font import remove_overlaps
    from geom.maps.repairing import repair

# These load on first use, which keeps `import geom` cheap.
_MODULE_OF = {
    "Canvas": "geom.canvas",
    "Color": "geom.color",
    "Comparison": "geom.comparison",
    "Drawing": "geom.drawing",
    "Shape": "geom.drawing",
    "compare": "geom.comparison",
    "read": "geom.formats",
    "remove_overlaps": "geom.formats.font",
    "repair": "geom.maps.repairing",
}

__all__ = [
    "Arrangement",
    "Canvas",
    "Color",
    "Comparison",
    "Crossing",
    "Drawing",
    "Edge",
    "Face",
    "GeomError",
    "InputError",
    "LimitError",
    "Location",
    "Path",
    "Region",
    "Shape",
    "Source",
    "UnsupportedError",
    "Vertex",
    "compare",
    "get_limits",
    "read",
    "remove_overlaps",
    "repair",
    "set_limits",
    "set_threads",
    "simplify",
    "union_all",
]


def _load(name: str) -> object:
    if name in ("audit", "picture", "testing", "verify"):
        return import_module(f"geom.{name}")
    if name not in _MODULE_OF:
        raise AttributeError(f"module 'geom' has no attribute {name!r}")
    value = globals()[name] = getattr(import_module(_MODULE_OF[name]), name)
    return value


if not TYPE_CHECKING:  # a checker would take any misspelt name for one of these
    __getattr__ = _load


def __dir__() -> list[str]:
    return sorted({*globals(), *_MODULE_OF})
