"""Arrange every glyph and icon; report errors, and which shapes needed the exact tier.

The exit status is 1 if any shape raised, or if under 99% of a set stayed in compiled code.
"""

import argparse
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import geom
from benchmarks.markdown import table
from benchmarks.real_shapes import COLLECTIONS, Font, Icons
from geom.kernel import SWITCH

LEAST_COMPILED_SHARE = 0.99


@dataclass
class Tally:
    shapes: int = 0
    errors: list[str] = field(default_factory=list)
    left_compiled_code: list[str] = field(default_factory=list)

    @property
    def compiled_share(self) -> float:
        return 1 - (len(self.errors) + len(self.left_compiled_code)) / self.shapes

    @property
    def passes(self) -> bool:
        return not self.errors and self.compiled_share >= LEAST_COMPILED_SHARE


def glyph_path(glyph_set: Any, name: str) -> geom.Path:
    path = geom.Path()
    glyph_set[name].draw(path.pen(glyph_set))
    return path


def path_builders(
    collection: Font | Icons, file: Path
) -> Iterator[tuple[str, Callable[[], geom.Path]]]:
    """Each shape's name, and a way to build it later: building may call the exact tier too."""
    if isinstance(collection, Font):
        glyph_set = collection.glyph_set(file)
        for name in glyph_set:
            yield f"{file.stem}/{name}", partial(glyph_path, glyph_set, name)
    else:
        for index, data in enumerate(collection.path_data(file)):
            yield f"{file.stem}/{index}", partial(geom.Path.from_svg, data)


def arrange_all(collection: Font | Icons) -> Tally:
    tally = Tally()
    for file in collection.files():
        for name, build in path_builders(collection, file):
            tally.shapes += 1
            calls_before = SWITCH.exact_calls
            try:
                geom.Arrangement(build())
            except Exception as error:
                tally.errors.append(f"{name}: {error!r}")
                continue
            if calls := SWITCH.exact_calls - calls_before:
                tally.left_compiled_code.append(f"{name} ({calls})")
    return tally


def report(tallies: dict[str, Tally]) -> str:
    header = ["Set", "Shapes", "Errors", "Needed the exact tier", "Stayed in compiled code"]
    rows = [
        [name, t.shapes, len(t.errors), len(t.left_compiled_code), f"{t.compiled_share:.2%}"]
        for name, t in tallies.items()
    ]
    sections = [table(header, rows)]
    for name, tally in tallies.items():
        if tally.errors:
            sections.append("\n- ".join([f"Errors in {name}:", *tally.errors]))
        if tally.left_compiled_code:
            sections.append(f"Exact calls in {name}: {', '.join(tally.left_compiled_code)}")
    return "\n\n".join(sections)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.corpus", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=COLLECTIONS, default=list(COLLECTIONS))
    tallies = {}
    for name in parser.parse_args().only:
        print(f"arranging {name}", file=sys.stderr)
        tallies[name] = arrange_all(COLLECTIONS[name])
    print(report(tallies))
    return 0 if all(tally.passes for tally in tallies.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
