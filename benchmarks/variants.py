"""Copies of a shape in other numbers, as a user's own arithmetic would leave them.

`VARIANTS["rotated"].path(INTER.named_shapes["a"])` rebuilds a shape that a table names.
"""

import math
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple

import geom
from benchmarks.commands import Commands

Mapper = Callable[[float, float], tuple[Any, Any]]

COS, SIN = math.cos(math.radians(30)), math.sin(math.radians(30))
SCALE = 0.1
EASTING, NORTHING = 500_000, 5_400_000  # metres, as in UTM


def unchanged(x: float, y: float) -> tuple[float, float]:
    return x, y


def rotated(x: float, y: float) -> tuple[float, float]:
    return COS * x - SIN * y, SIN * x + COS * y


def scaled(x: float, y: float) -> tuple[float, float]:
    return x * SCALE, y * SCALE


def in_decimals(x: float, y: float) -> tuple[Decimal, ...]:
    return tuple(Decimal(f"{number:.4f}") for number in scaled(x, y))


def in_thirds(x: float, y: float) -> tuple[Fraction, Fraction]:
    return Fraction(x) / 3, Fraction(y) / 3


def far_away(x: float, y: float) -> tuple[float, float]:
    return x * SCALE + EASTING, y * SCALE + NORTHING


def mapped(commands: Commands, mapper: Mapper, number: Callable[[Any], Any]) -> Commands:
    return [
        (letter, *(number(n) for point in map(mapper, given[::2], given[1::2]) for n in point))
        for letter, *given in commands
    ]


class Variant(NamedTuple):
    ours: Mapper
    peers: Mapper
    matrix: tuple[float, ...] | None = None  # for `Path.transform`, which rounds nothing

    def path(self, commands: Commands) -> geom.Path:
        path = geom.Path.from_commands(mapped(commands, self.ours, lambda number: number))
        return path.transform(*self.matrix) if self.matrix else path

    def in_doubles(self, commands: Commands) -> Commands:
        return mapped(commands, self.peers, float)


VARIANTS = {
    "rotated": Variant(rotated, rotated),
    "rotated exactly": Variant(unchanged, rotated, (COS, SIN, -SIN, COS, 0, 0)),
    "scaled": Variant(scaled, scaled),
    "in decimals": Variant(in_decimals, in_decimals),
    "in Fractions": Variant(in_thirds, in_thirds),
    # So far out, Skia's float32 would keep nothing of the shape.
    "at a map's offset": Variant(far_away, scaled),
}
