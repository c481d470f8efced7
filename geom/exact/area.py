"""Green's theorem on edges: the integral of (x dy - y dx) / 2, to any precision."""

import threading
from collections.abc import Sequence
from math import inf
from typing import Any, NamedTuple

from flint import arb, ctx, fmpq, fmpq_poly

from geom.exact.curve import Curve
from geom.exact.roots import Root, precisions, sign, to_float
from geom.formulas import wedge

Vector = tuple[Any, Any]
_PRECISION = threading.RLock()  # python-flint's is global: take turns to set and restore it


class Side(NamedTuple):
    """An edge of a boundary, with the inside on its left if `direction` is 1, else on its right."""

    curve: Curve
    start: Root
    stop: Root
    direction: int
    vertices: tuple[int, int]  # at start and stop


def polynomial_integral(curve: Curve) -> fmpq_poly:
    """The antiderivative, for a segment that is not a conic."""
    swept = curve.x * curve.y.derivative() - curve.y * curve.x.derivative()
    return fmpq_poly(swept).integral() / (2 * curve.w[0] ** 2)


class CentralConic:
    """An ellipse or hyperbola, as an affine image of the unit one.

    An arc's integral is (centre ∧ chord + turn * sqrt(axes_squared) * angle) / 2, where the angle,
    hyperbolic or not, is taken on the unit curve.
    """

    def __init__(self, curve: Curve) -> None:
        a, b, d = curve.points
        k = curve.k
        self.centre = tuple(((a[i] + d[i]) / 2 - k * b[i]) / (1 - k) for i in (0, 1))
        (ux, uy), (vx, vy) = self.radius(a), self.radius(d)
        span, cosine = wedge(ux, uy, vx, vy), 2 * k - 1
        self.is_ellipse, self.turn = k < 1, sign(span)
        self.axes_squared = span * span / abs(1 - cosine * cosine)
        self.form = tuple(  # the quadratic form that is 1 on the curve: xx, xy, yy
            term / (span * span)
            for term in (
                uy * uy + vy * vy - 2 * cosine * uy * vy,
                cosine * (ux * vy + uy * vx) - ux * uy - vx * vy,
                ux * ux + vx * vx - 2 * cosine * ux * vx,
            )
        )

    def radius(self, p: Vector, lift: Any = fmpq) -> Vector:
        return p[0] - lift(self.centre[0]), p[1] - lift(self.centre[1])

    def cosine(self, p: Vector, q: Vector, lift: Any) -> Any:
        """Of the angle between two of its points. `lift` makes a rational their kind of number."""
        (ux, uy), (vx, vy) = self.radius(p, lift), self.radius(q, lift)
        xx, xy, yy = map(lift, self.form)
        return xx * ux * vx + xy * (ux * vy + uy * vx) + yy * uy * vy

    def chord_term(self, p: Vector, q: Vector, lift: Any) -> Any:
        return wedge(lift(self.centre[0]), lift(self.centre[1]), q[0] - p[0], q[1] - p[1])


def _ball(root: Root, bits: int) -> arb:
    low, high = root.bounds(bits)
    return arb(low) if low == high else arb(low).union(arb(high))


def _integral(side: Side, bits: int) -> arb:
    curve, ends = side.curve, (_ball(side.start, bits), _ball(side.stop, bits))
    if curve.k == 1:
        antiderivative = polynomial_integral(curve)
        low, high = (antiderivative.numer()(t) for t in ends)
        return arb((high - low) / antiderivative.denom())
    conic = CentralConic(curve)
    p, q = ((curve.x(t) / curve.w(t), curve.y(t) / curve.w(t)) for t in ends)
    cosine = conic.cosine(p, q, arb)
    angle = cosine.acos() if conic.is_ellipse else cosine.acosh()
    return (
        arb(conic.chord_term(p, q, arb) + conic.turn * arb(conic.axes_squared).sqrt() * angle) / 2
    )


def enclosed_area(sides: Sequence[Side]) -> float:
    """The area inside a boundary that is not empty, to a double's precision."""
    for bits in precisions(128):
        with _PRECISION, ctx.workprec(bits + 32):
            total = sum((side.direction * _integral(side, bits) for side in sides), arb(0))
            if total.is_finite() and total.rel_accuracy_bits() > 64:
                mantissa, exponent = total.mid().man_exp()
                break
    try:
        return to_float(mantissa * fmpq(2) ** int(exponent))
    except OverflowError:
        return inf
