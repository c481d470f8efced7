"""A picture of bounded size for any number of edges: one point query for each pixel."""

from collections.abc import Callable
from typing import Any

import numpy as np

from geom.picture.frame import Frame


def sampled_image(frame: Frame, keys_at: Callable[..., Any], color: Callable[[Any], str]) -> str:
    """An SVG image element. `keys_at(x, y)` takes arrays, and `color` one of its results."""
    from PIL import Image, ImageColor

    from geom.picture.png import png_url

    rows, columns = np.mgrid[: frame.height, : frame.width] + 0.5
    with np.errstate(over="ignore"):  # the margin may be past the largest double
        points = frame.to_plane(columns, rows)
    keys, places = np.unique(keys_at(*points), return_inverse=True)
    palette = np.array([ImageColor.getcolor(color(k), "RGBA") for k in keys.tolist()], np.uint8)
    url = png_url(Image.fromarray(palette[places.reshape(rows.shape)]))
    return f'<image width="{frame.width}" height="{frame.height}" href="{url}"/>'
