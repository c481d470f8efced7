"""Where a drawing lies in an image."""

from fractions import Fraction

from geom.drawing.drawing import Drawing, ViewBox
from geom.matrix import IDENTITY, ZERO, Matrix, product


def centred_fit(box: ViewBox, width: Fraction | int, height: Fraction | int) -> Matrix:
    """From a box to an image: as large as fits, in proportion."""
    x, y, across, down = box
    scale = min(width / across, height / down)
    dx, dy = (width - across * scale) / 2 - x * scale, (height - down * scale) / 2 - y * scale
    return scale, ZERO, ZERO, scale, dx, dy


def fitting_matrix(drawing: Drawing, width: int, height: int) -> Matrix:
    """The viewBox, centred; or the page, where that stretches, crops or shifts the viewBox.

    A drawing without a viewBox is in pixels already.
    """
    box, page = drawing.view_box, drawing.size
    if box is None:
        return IDENTITY
    if page is None or drawing.page_matrix in (IDENTITY, centred_fit(box, *page)):
        return centred_fit(box, width, height)
    return product(centred_fit((ZERO, ZERO, *page), width, height), drawing.page_matrix)
