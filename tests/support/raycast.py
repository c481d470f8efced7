"""An exact ray cast that shares no code with geom, to judge it by.

The ray leaves (x + ε, y + δ) toward +x, with 0 < δ ≪ ε. So a point on the path takes the winding
on its +x side, or along a horizontal edge on its +y side. No root is ever approximated: rational
ones are found by factoring, and the others are counted by Sturm's theorem.
"""

from fractions import Fraction
from itertools import pairwise
from math import comb

from flint import fmpq, fmpq_poly

T = fmpq_poly([0, 1])
BERNSTEIN = {n: [comb(n, i) * T**i * (1 - T) ** (n - i) for i in range(n + 1)] for n in (1, 2, 3)}


def rational(number):
    return fmpq(*Fraction(number).as_integer_ratio())


def sign(number):
    return (number > 0) - (number < 0)


def sign_changes(values):
    return sum(a != b for a, b in pairwise(sign(value) for value in values if value != 0))


def sum_of_signs(values, roots):
    """The sum of the signs of `values` at the distinct zeros of `roots` in (0, 1).

    This is the Sturm-Tarski theorem; `roots` must not vanish at 0 or 1.
    """
    chain = [roots, roots.derivative() * values]
    while not chain[-1].is_zero():
        chain.append(-(chain[-2] % chain[-1]))
    return sign_changes(p(0) for p in chain) - sign_changes(p(1) for p in chain)


def rise_at(height, t, multiplicity):
    """+1 if the curve gets above the ray's line at the root `t`, -1 if it ceases to be, else 0."""
    sign_after = sign((height // (T - t) ** multiplicity)(t))
    sign_before = -sign_after if multiplicity % 2 else sign_after
    return (t < 1 and sign_after > 0) - (t > 0 and sign_before > 0)


def crossings_at_roots(factor, multiplicity, ahead, height):
    """The signed crossings at the roots of one irreducible factor of `height`."""
    if factor.degree() == 1:
        t = -factor[0] / factor[1]
        return rise_at(height, t, multiplicity) if 0 <= t <= 1 and ahead(t) > 0 else 0
    # The degree is at most three, so irrational roots are simple and the slope gives their sign.
    # For s = sign(ahead), (s + s²) / 2 is 1 ahead of the point and 0 elsewhere.
    slope = height.derivative()
    return (sum_of_signs(slope * ahead, factor) + sum_of_signs(slope * ahead**2, factor)) // 2


class Curve:
    """The rational Bézier curve (x(t) / w(t), y(t) / w(t)), where w > 0 on [0, 1]."""

    def __init__(self, points, middle_weight=1):
        xs, ys = zip(*points, strict=True)
        self.left, self.right, self.low, self.high = min(xs), max(xs), min(ys), max(ys)
        self.start_y, self.end_y = ys[0], ys[-1]
        basis = list(BERNSTEIN[len(points) - 1])
        basis[1] = basis[1] * middle_weight
        self.w = sum(basis)
        self.x = sum(b * x for b, x in zip(basis, xs, strict=True))
        self.y = sum(b * y for b, y in zip(basis, ys, strict=True))

    def seen_from(self, x, y):
        return self.x - self.w * x, self.y - self.w * y

    def crossings(self, x, y):
        if not self.low <= y < self.high or self.right <= x:
            return 0
        if x < self.left:
            return (self.end_y > y) - (self.start_y > y)
        ahead, height = self.seen_from(x, y)
        _, factors = height.factor()
        return sum(crossings_at_roots(*factor, ahead, height) for factor in factors)

    def passes_through(self, x, y):
        if not (self.left <= x <= self.right and self.low <= y <= self.high):
            return False
        ahead, height = self.seen_from(x, y)
        common = ahead.gcd(height)
        return common(0) == 0 or common(1) == 0 or sum_of_signs(1, common) > 0


def closed_curves(commands):
    """The curves that absolute M, L, Q, C, K and Z commands draw, with every subpath closed."""
    start = current = None
    for letter, *arguments in [*commands, ("Z",)]:
        if letter not in ("M", "L", "Q", "C", "K", "Z"):
            raise ValueError(f"the ray cast cannot follow a {letter!r} command")
        numbers = [rational(argument) for argument in arguments]
        weight = numbers.pop() if letter == "K" else 1
        points = list(zip(numbers[::2], numbers[1::2], strict=True))
        if letter in "MZ":
            if current != start:
                yield Curve([current, start])
            start = current = points[0] if points else start
        else:
            yield Curve([current, *points], weight)
            current = points[-1]


class RayCast:
    """Answers for one path, at any number of rational points."""

    def __init__(self, commands):
        self.curves = list(closed_curves(commands))

    def winding(self, x, y):
        x, y = rational(x), rational(y)
        return sum(curve.crossings(x, y) for curve in self.curves)

    def is_on_path(self, x, y):
        x, y = rational(x), rational(y)
        return any(curve.passes_through(x, y) for curve in self.curves)
