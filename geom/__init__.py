"""Exactly what a vector path fills."""

from geom.arrangement import Arrangement
from geom.errors import GeomError, InputError, LimitError
from geom.path import Path
from geom.queries import Location
from geom.region import Region, union_all
from geom.sources import Crossing, Source
from geom.views import Edge, Face, Vertex

__all__ = [
    "Arrangement",
    "Crossing",
    "Edge",
    "Face",
    "GeomError",
    "InputError",
    "LimitError",
    "Location",
    "Path",
    "Region",
    "Source",
    "Vertex",
    "union_all",
]
