"""Many paths, with paint."""

from geom.drawing.drawing import Drawing
from geom.drawing.shape import Layer, Shape
from geom.drawing.skipped import Skipped

__all__ = ["Drawing", "Layer", "Shape", "Skipped"]
