"""Input past each default limit, under a cap of 2 GB on the address space."""

import gzip
import io
import time
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction

import numpy as np

import geom
from benchmarks import awkward, synthetic
from benchmarks.child import in_child, peak_bytes
from benchmarks.robustness.long_calls import long_arches
from benchmarks.robustness.verdict import Verdict

HEADER = "Time", "Peak"
MOST_SECONDS = 20


class Zeros(io.RawIOBase):
    """A stream without end."""

    def read(self, size: int = -1) -> bytes:
        return bytes(size)


def svg(body: str, declarations: str = "") -> geom.Drawing:
    text = f'<!DOCTYPE svg [{declarations}]><svg xmlns="http://www.w3.org/2000/svg">{body}</svg>'
    return geom.read(io.BytesIO(text.encode()))


def nested_uses(attributes: str = "") -> str:
    """Nine levels of ten."""
    uses = (f'<use href="#a{i}" {attributes}/>' * 10 for i in range(9))
    groups = "".join(f'<g id="a{i}">{each}</g>' for i, each in enumerate(uses, 1))
    return f'<defs><rect id="a0" width="1" height="1"/>{groups}</defs><use href="#a9"/>'


def nested_entities(text: str) -> str:
    """Nine levels of ten."""
    levels = (f'<!ENTITY a{i + 1} "{f"&a{i};" * 10}">' for i in range(9))
    return f'<!ENTITY a0 "{text}">' + "".join(levels)


def _doubling() -> None:
    path = geom.Path().rect(0, 0, 1, 1)
    while True:
        path += path


def _zigzag(corners: int) -> geom.Path:
    steps = np.arange(corners, dtype=float)
    return geom.Path.from_polygons([np.column_stack([steps, steps % 2])])


def _shrinking_canvas() -> None:
    canvas = geom.Canvas()
    while True:
        canvas.scale(0.99, 0.99)


EXCESSES: dict[str, Callable[[], object]] = {
    "11 million segments": lambda: geom.Arrangement(_zigzag(11_000_000)),
    "A path added to itself without end": _doubling,
    "A billion crossings": lambda: geom.Arrangement(
        geom.Path.from_polygons(synthetic.scribble(100_000))
    ),
    "5,000 curves through one point": lambda: geom.Arrangement(awkward.through_one_point(5000)),
    "5,000 nearly coincident curves": lambda: geom.Arrangement(awkward.nearly_coincident(5000)),
    "1,000 such curves of 4,000 bits": lambda: geom.Arrangement(long_arches(4000, 1000)),
    "Cubics of 60,000 bits": lambda: geom.Arrangement(long_arches(60_000)),
    "A million sums of 4,000 digits": lambda: geom.Path.from_svg(
        "M1e-4000 1e-4000" + "l1 1" * 1_000_000
    ),
    "An exponent of a billion": lambda: geom.Path().move_to(Decimal("1e-999999999"), 0),
    "A fraction of a billion bits": lambda: geom.Path().move_to(Fraction(1, 1 << 10**9), 0),
    "A canvas scaled without end": _shrinking_canvas,
    "A map without end": lambda: geom.read(Zeros(), format="geojson"),
    "200 MB of SVG, zipped": lambda: geom.read(io.BytesIO(gzip.compress(bytes(2 * 10**8), 1))),
    "2 million elements": lambda: svg("<g/>" * 2_000_000),
    "A million levels": lambda: svg("<g>" * 1_000_000),
    "A billion copies by `use`": lambda: svg(nested_uses()),
    "The same, each rotated": lambda: svg(nested_uses('transform="rotate(1)"')),
    "A billion copies by entities": lambda: svg("&a9;", nested_entities("<g/>")),
    "10 GB of default attributes": lambda: svg(
        "<g/>" * 100_000, f'<!ATTLIST g class CDATA "{"x" * 100_000}">'
    ),
    "A selector that backtracks": lambda: svg(
        f"<style>x {'g ' * 12}{{fill:red}}</style>" + "<g>" * 100 + "</g>" * 100
    ),
    "A trillion pixels": lambda: geom.Region().coverage(10**6, 10**6),
}


def _attempt(name: str) -> Verdict:
    start, failure = time.process_time(), "it was accepted"
    try:
        EXCESSES[name]()
    except geom.LimitError:
        failure = ""
    except MemoryError:
        failure = "MemoryError"
    return Verdict(
        [f"{time.process_time() - start:.1f} s", f"{peak_bytes() / 1e6:.0f} MB"], failure
    )


def measure(name: str) -> Verdict:
    return in_child(lambda: _attempt(name), MOST_SECONDS)
