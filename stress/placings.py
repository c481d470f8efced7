"""Ways to carry a drawing into other numbers. Exact ones keep its ties; rounded ones just miss."""

import math
from collections.abc import Callable
from fractions import Fraction
from random import Random
from typing import Any

from stress.tiny import Commands
from tests.support.near_ties import mapped, nudged

Placing = Callable[[Commands], Commands]


def similar(step: Any, east: Any = 0, north: Any = 0) -> Placing:
    """Exact if the arguments are Fractions, and rounded if they are floats."""
    kind = type(step)

    def move(x: Any, y: Any) -> tuple[Any, Any]:
        return east + step * kind(x), north + step * kind(y)

    return lambda commands: mapped(commands, move, step)


def as_drawn(rng: Random) -> Placing:
    return lambda commands: commands


def decimals(rng: Random) -> Placing:
    step = Fraction(rng.choice([100, 1, 350, 1270]), 1000)
    return similar(step, Fraction(rng.randint(-20, 20), 10), Fraction(rng.randint(0, 999), 100))


def fractions(rng: Random) -> Placing:
    return similar(Fraction(1, rng.choice([3, 7, 3**20])), Fraction(rng.randint(0, 2), 3))


def rounded(rng: Random) -> Placing:
    return similar(rng.choice([0.1, 0.7, 1 / 3]), rng.choice([0, 0.3]), rng.choice([0, 9.1]))


def turned(rng: Random) -> Placing:
    """Rotated in doubles; and perhaps with each mention of a point some ulps from the last."""
    angle, most = rng.choice([0, 1e-15, 1e-8, math.pi / 4, rng.random()]), rng.choice([0, 0, 2])
    cos, sin = math.cos(angle), math.sin(angle)

    def move(x: Any, y: Any) -> list[float]:
        return [nudged(rng, c, most) for c in (5.3 + cos * x - sin * y, 9.1 + sin * x + cos * y)]

    return lambda commands: mapped(commands, move)


def far_away(rng: Random) -> Placing:
    """As on a map, or so far out that neighbouring doubles are a step of the drawing apart."""
    kind = rng.choice([float, float, Fraction])
    on_a_map = rng.choice(["0.1", "0.000001"]), "2683417.25", "1247930.1"
    return similar(*map(kind, rng.choice([on_a_map, (1, 2**52, -(2**52)), (1, 10**12, 0)])))


def extreme_scale(rng: Random) -> Placing:
    exponents = rng.choices([-300, -155, -101, -99, -20, 20, 69, 71, 153, 300], k=2)
    sx, sy = (rng.choice([1, 1.1]) * 10.0 ** rng.choice([exponents[0], e]) for e in exponents)
    return lambda commands: mapped(commands, lambda x, y: (x * sx, y * sy), max(sx, sy))


def subnormal(rng: Random) -> Placing:
    """Features at the bottom of the doubles' range, on segments that are far longer."""
    sizes = 2.0 ** rng.choice([-1074, -1060, -1030, -1020]), 10.0 ** rng.choice([-290, 0, 60])

    def move(*point: Any) -> list[float]:
        return [float(c) * sizes[max(map(abs, point)) > 1] for c in point]

    return lambda commands: mapped(commands, move, sizes[1])


def extreme_weights(rng: Random) -> Placing:
    weights = [2.0**-10, 2.0**10, 1e-3, 1e3, 1e-9, 1e9, 1e-200, 1e200, nudged(rng, 1.0)]
    return lambda commands: [
        ("K", *command[1:5], rng.choice(weights)) if command[0] in "QK" else command
        for command in commands
    ]
