"""HTML's 2D context, with exact fills."""

from geom.canvas.context import Canvas

__all__ = ["Canvas"]
