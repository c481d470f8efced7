"""A picture of bounded size for any number of edges: one point query for each pixel."""

from base64 import b64encode
from collections.abc import Callable
from io import BytesIO
from typing import Any

import numpy as np

from geom.picture.frame import Frame


def sampled_image(frame: Frame, keys_at: Callable[..., Any], colour: Callable[[Any], str]) -> str:
    """An SVG image element. `keys_at(x, y)` takes arrays, and `colour` one of its results."""
    from PIL import Image, ImageColor

    rows, columns = np.mgrid[: frame.height, : frame.width] + 0.5
    with np.errstate(over="ignore"):  # the margin may be past the largest double
        points = frame.to_plane(columns, rows)
    keys, places = np.unique(keys_at(*points), return_inverse=True)
    palette = np.array([ImageColor.getcolor(colour(k), "RGBA") for k in keys.tolist()], np.uint8)
    png = BytesIO()
    Image.fromarray(palette[places.reshape(rows.shape)]).save(png, "PNG")
    return (
        f'<image width="{frame.width}" height="{frame.height}" '
        f'href="data:image/png;base64,{b64encode(png.getvalue()).decode()}"/>'
    )
