"""Small calls of each main kind. Each maker gives a question about objects that have no caches yet.

A question can be asked again, and must then give the same answer.
"""

import contextlib
import io
import math
import pickle
from collections.abc import Callable

import numpy as np

import geom

Question = Callable[[], object]

STAR = "M50 0L21 90L98 35H2L79 90Z"
BLOB = "M0 0C30 70 60 90 100 0Q50 -20 40 80Z"
TANGENT_DISCS = "M5 0A5 5 0 0 0-5 0A5 5 0 0 0 5 0M9 8A3 3 0 0 0 3 8A3 3 0 0 0 9 8M0 0L6 8L7 0Z"
DOCUMENT = f"""<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 99 99">
<path id="a" d="{STAR}"/><use href="#a" x="9" fill="red"/></svg>""".encode()
SPREAD = np.linspace(1, 99, 40)


def _region(data: str) -> geom.Region:
    return geom.Path.from_svg(data).fill("evenodd")


def drawing() -> Question:
    return lambda: len(geom.Path.from_svg(BLOB).line_to(0.5, 3).translate(1, 2))


def arrangement() -> Question:
    path = geom.Path.from_svg(STAR)
    return lambda: len(geom.Arrangement(path).faces)


def outline() -> Question:
    path = geom.Path.from_svg(BLOB)
    return lambda: len(geom.simplify(path))


def boolean() -> Question:
    region = _region(STAR) - _region(BLOB)
    return lambda: region.area


def point() -> Question:
    region = _region(BLOB)
    return lambda: region.contains(30.0, 20.0)


def points() -> Question:
    region = _region(BLOB)
    return lambda: region.classify(SPREAD, SPREAD[:, None] / 2).tobytes()


def coverage() -> Question:
    region = _region(STAR)
    return lambda: region.coverage(4, 4).tobytes()


def refusal() -> Question:
    def ask() -> object:
        with contextlib.suppress(geom.InputError):
            return geom.Path.from_svg(STAR + "L1")
        return "refused"

    return ask


def faces() -> Question:
    plane = geom.Arrangement(geom.Path.from_svg(STAR), geom.Path.from_svg(BLOB))
    return lambda: [plane.locate(*face.point).windings for face in plane.faces]


def pickling() -> Question:
    region = _region(STAR) | _region(BLOB)
    return lambda: pickle.loads(pickle.dumps(region)).area


def exact_tier() -> Question:
    """A sliver between circles has an area that only the exact tier can give."""
    discs = [geom.Path().arc(x, 0, 5, 0, math.tau).fill() for x in (0, 2**-70)]
    sliver, touching = discs[0] - discs[1], _region(TANGENT_DISCS)
    return lambda: (sliver.area, sliver.bounds, touching.classify(3, 4), touching.to_svg())


def document() -> Question:
    picture = geom.read(io.BytesIO(DOCUMENT))
    return lambda: [shape.region.area for shape in picture.flatten()]


_CHEAP = drawing, arrangement, outline, boolean, point, coverage, refusal
_DEAR = points, faces, pickling, exact_tier, document
QUESTIONS = {maker.__name__.replace("_", " "): maker for maker in (*_CHEAP, *_DEAR)}


def is_cheap(name: str) -> bool:
    return QUESTIONS[name] in _CHEAP
