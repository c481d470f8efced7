"""Where the plane lies on a picture."""

from typing import Any

from geom import kernel

SIDE = 560
LEAST_SIDE = 80
MARGIN = 20

Bounds = tuple[float, float, float, float]


class Frame:
    """Fits bounds into a picture. Its maps take numbers or arrays."""

    def __init__(self, bounds: Bounds | None, y_up: bool, least_width: int = LEAST_SIDE) -> None:
        x0, y0, x1, y1 = bounds or (0, 0, 0, 0)
        # Halved first, since the width of a shape may be past the largest double.
        self._x, self._y = x0 / 2 + x1 / 2, y0 / 2 + y1 / 2
        across, down = x1 / 2 - x0 / 2, y1 / 2 - y0 / 2
        self.is_point = across == down == 0
        self._reach = max(across, down) or 1.0
        self._y_sign = -1 if y_up else 1
        self.width = max(round(across / self._reach * SIDE), least_width) + 2 * MARGIN
        self.height = max(round(down / self._reach * SIDE), LEAST_SIDE) + 2 * MARGIN

    def to_pixels(self, x: Any, y: Any) -> Any:
        """As a complex number."""
        across = (x / 2 - self._x / 2) / self._reach * SIDE
        down = (y / 2 - self._y / 2) / self._reach * SIDE * self._y_sign
        return self.width / 2 + across + 1j * (self.height / 2 + down)

    def to_plane(self, column: Any, row: Any) -> tuple[Any, Any]:
        across = (2 * column - self.width) / SIDE
        down = (2 * row - self.height) / SIDE * self._y_sign
        return self._x + across * self._reach, self._y + down * self._reach


def graph_bounds(graph: kernel.Graph) -> Bounds | None:
    faces = list(range(1, kernel.table_sizes(graph)[2]))
    return kernel.select_faces(graph, faces).bounds() if faces else None
