"""What a user's type checker sees. CI runs `mypy --strict` on this against the installed wheel.

It is never run. An `ignore` marks a mistake that must be caught: an unused one is an error.
"""

from decimal import Decimal
from fractions import Fraction
from typing import assert_type

import numpy as np
from numpy.typing import NDArray

import geom

path = geom.Path().move_to(0, "0.1").line_to(Fraction(1, 3), Decimal(2)).close_path()
assert_type(path, geom.Path)
assert_type(path.svg_arc_to(1, 1, 0, True, 0, np.int64(2), 2).rect(0, 0, 1, 1), geom.Path)
region = path.fill("evenodd") - geom.Path.from_svg("M0 0H1V1Z").fill(lambda winding: winding > 1)
assert_type(region, geom.Region)
assert_type(region.to_path(grid=1), geom.Path)
assert_type(region.coverage(2, 2, transform=(1, 0, 0, 1, "1/3", 0)), NDArray[np.float64])

xs = np.linspace(0, 1, 5)
assert_type(path.winding(0, 0.5), int)
assert_type(path.winding(xs, 0), NDArray[np.int64])
assert_type(path.contains(0, 0, "evenodd"), bool)
assert_type(region.contains("1/3", np.float32(1)), bool)
assert_type(region.contains(xs, [Fraction(1, 3)]), NDArray[np.bool_])
assert_type(region.classify(0, 0), geom.Location)
assert_type(region.classify(xs, xs), NDArray[np.int8])

arrangement = geom.Arrangement(path)
assert_type(arrangement.faces[0].winding, int)
assert_type(arrangement.faces[0].area, float)
assert_type(arrangement.edges[0].start.x, float)
assert_type(arrangement.locate(0, 0), geom.Face | geom.Edge | geom.Vertex)

drawing = geom.read("icon.svg")
assert_type(drawing.shapes_at(0, 0), tuple[geom.Shape, ...])
assert_type(drawing.color_at(0, 0), geom.Color)
assert_type(geom.Canvas().is_point_in_path(path, 0, 0), bool)
assert_type(geom.compare(path, "image.png").hints, list[str])
assert_type(geom.picture.region_picture(region), str)

path.line_to(1)  # type: ignore[call-arg]
path.line_to((1, 2), None)  # type: ignore[arg-type]
path.arc(0, 0, [5], 0, 1)  # type: ignore[arg-type]
path.lineTo(1, 2)  # type: ignore[attr-defined]
path.pen().lineTo(1, 2)  # type: ignore[call-arg]
region.contains(None, 0)  # type: ignore[call-overload]
region.to_path(orientation="clockwise")  # type: ignore[arg-type]
_ = region | path  # type: ignore[operator]
_ = geom.Pth  # type: ignore[attr-defined]
geom.Canvas().fill_rect(0, 0, 1, None)  # type: ignore[arg-type]
