"""The drawing half of a path: building it, and getting back what was drawn."""

from geom.drawn.path import DrawnPath

__all__ = ["DrawnPath"]
