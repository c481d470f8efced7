"""Rational Bézier curves, and how two of them meet. No implicit equation or inverse is used."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import combinations
from math import comb, lcm
from typing import NamedTuple

from geom.verify.reals import (
    Number,
    Polynomial,
    Quotient,
    S,
    T,
    polynomial,
    product,
    unit_roots,
)

Point = tuple[Fraction, Fraction]


@dataclass(frozen=True)
class Curve:
    """The points (x/w, y/w) for parameters from 0 to 1. The weights are positive, so w is too."""

    points: tuple[Point, ...]
    weights: tuple[Fraction, ...]

    @cached_property
    def polynomials(self) -> tuple[Polynomial, ...]:
        """x, y and w."""
        rows = [(x * w, y * w, w) for (x, y), w in zip(self.points, self.weights, strict=True)]
        scale = lcm(*(value.denominator for row in rows for value in row))
        n, t = len(rows) - 1, polynomial([1, 0])
        basis = [comb(n, i) * t**i * (1 - t) ** (n - i) for i in range(n + 1)]
        return tuple(
            sum(b.mul_ground(int(value * scale)) for b, value in zip(basis, column, strict=True))
            for column in zip(*rows, strict=True)
        )

    @cached_property
    def is_flat(self) -> bool:
        return all(
            (bx - ax) * (cy - ay) == (by - ay) * (cx - ax)
            for (ax, ay), (bx, by), (cx, cy) in combinations(self.points, 3)
        )

    @property
    def is_proper(self) -> bool:
        """Whether it passes each point once, but for one node at most."""
        return self.points[0] != self.points[1] if len(self.points) == 2 else not self.is_flat

    @property
    def chord(self) -> "Curve":
        return Curve((self.points[0], self.points[-1]), (Fraction(1), Fraction(1)))

    @cached_property
    def box(self) -> tuple[Fraction, Fraction, Fraction, Fraction]:
        xs, ys = zip(*self.points, strict=True)
        return min(xs), min(ys), max(xs), max(ys)


@lru_cache(maxsize=4096)
def point_at(curve: Curve, t: Number) -> tuple[Number, Number]:
    x, y, w = curve.polynomials
    return Quotient(x, w, t).number, Quotient(y, w, t).number


def near_pairs(curves: Sequence[Curve]) -> Iterator[tuple[Curve, Curve]]:
    """Each pair whose control points' boxes meet, and each curve with itself."""
    ordered = sorted(curves, key=lambda curve: curve.box)
    for i, a in enumerate(ordered):
        for b in ordered[i:]:
            if b.box[0] > a.box[2]:
                break
            if b.box[1] <= a.box[3] and a.box[1] <= b.box[3]:
                yield a, b


@lru_cache(maxsize=4096)
def _equations(a: Curve, b: Curve) -> tuple[Polynomial, Polynomial, Polynomial]:
    """a(S) = b(T) is two equations. These are their common factor, and what is left of each."""
    (ax, ay, aw), (bx, by, bw) = a.polynomials, b.polynomials
    in_x, in_y = product(ax, bw) - product(aw, bx), product(ay, bw) - product(aw, by)
    common, rest_x, rest_y = in_x.cofactors(in_y)
    return common, rest_x, rest_y


class Overlay(NamedTuple):
    """A change of parameter, t to (at + b) / (ct + d), that lays one curve on another."""

    a: int
    b: int
    c: int
    d: int

    @property
    def direction(self) -> int:
        return 1 if self.a * self.d > self.b * self.c else -1

    @property
    def inverse(self) -> "Overlay":
        return Overlay(self.d, -self.b, -self.c, self.a)

    def __call__(self, t: Number) -> Number | None:
        """None for infinity."""
        if self.b == self.c == 0 and self.a == self.d:
            return t
        above, below = polynomial([self.a, self.b]), polynomial([self.c, self.d])
        return None if t.is_root_of(below) else Quotient(above, below, t).number


def overlay(a: Curve, b: Curve) -> Overlay | None:
    """From b's parameter to a's, if both are parts of one algebraic curve."""
    common, _, _ = _equations(a, b)
    if common.is_ground:
        return None
    # Both are proper, so the factor is linear in each parameter.
    st, s, t, one = (int(common.coeff_monomial(term)) for term in (S * T, S, T, 1))
    return Overlay(-t, -one, st, s)


def contact_candidates(a: Curve, b: Curve) -> tuple[list[Number], list[Number]]:
    """Parameters on a and on b that include those of every contact that is not by their overlay."""
    _, rest_x, rest_y = _equations(a, b)
    if any(rest.is_ground and not rest.is_zero for rest in (rest_x, rest_y)):
        return [], []
    on_a = unit_roots(rest_x.resultant(rest_y))
    on_b = unit_roots(rest_x.reorder(S, T).resultant(rest_y.reorder(S, T))) if on_a else []
    return on_a, on_b
