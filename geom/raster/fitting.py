"""Where a drawing lies in an image."""

from typing import TYPE_CHECKING

from geom.matrix import IDENTITY, ZERO, Matrix, product

if TYPE_CHECKING:
    from geom.drawing import Drawing


def fitting_matrix(drawing: "Drawing", width: int, height: int) -> Matrix:
    """Its page, or else its viewBox, centred and as large as fits. Without one it is in pixels."""
    if drawing.view_box is None:
        return IDENTITY
    x, y, across, down = (ZERO, ZERO, *drawing.size) if drawing.size else drawing.view_box
    scale = min(width / across, height / down)
    dx, dy = (width - across * scale) / 2 - x * scale, (height - down * scale) / 2 - y * scale
    return product((scale, ZERO, ZERO, scale, dx, dy), drawing.page_matrix)
