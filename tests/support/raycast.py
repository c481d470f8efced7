"""An exact ray cast that shares no code with geom, to judge it by.

The ray leaves (x + ε, y + δ) toward +x, with 0 < δ ≪ ε. So a point on the path takes the winding
on its +x side, or along a horizontal edge on its +y side. No root is ever approximated: rational
ones are found by factoring, and the others are counted by Sturm's theorem.
"""

from functools import cached_property
from itertools import pairwise
from math import comb
from operator import mul

from flint import fmpq, fmpq_poly

from tests.support.arcs import arc_conics

T = fmpq_poly([0, 1])
BERNSTEIN = {n: [comb(n, i) * T**i * (1 - T) ** (n - i) for i in range(n + 1)] for n in (1, 2, 3)}


def rational(number):
    return number if type(number) is fmpq else fmpq(*number.as_integer_ratio())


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
    """The rational Bézier curve (x(t) / w(t), y(t) / w(t)), where w > 0 on [0, 1].

    A conic has `k`, the square of its weight. The weights (1, k, k) draw it without a square root.
    """

    def __init__(self, points, k=None):
        self.points, self.k = points, k
        xs, ys = zip(*points, strict=True)
        self.left, self.right, self.low, self.high = min(xs), max(xs), min(ys), max(ys)
        self.start_y, self.end_y = ys[0], ys[-1]

    @cached_property
    def polynomials(self):
        basis = BERNSTEIN[len(self.points) - 1]
        if self.k is not None:
            basis = [basis[0], basis[1] * self.k, basis[2] * self.k]
        x, y = (sum(map(mul, basis, axis)) for axis in zip(*self.points, strict=True))
        return x, y, sum(basis)

    def at(self, t):
        x, y, w = (polynomial(t) for polynomial in self.polynomials)
        return x / w, y / w

    def seen_from(self, x, y):
        across, up, w = self.polynomials
        return across - w * x, up - w * y

    def side_of_line(self, x, y):
        (x0, y0), (x1, y1) = self.points
        return sign((x1 - x0) * (y - y0) - (y1 - y0) * (x - x0))

    def crossings(self, x, y):
        if not self.low <= y < self.high or self.right <= x:
            return 0
        if x < self.left:
            return (self.end_y > y) - (self.start_y > y)
        if len(self.points) == 2:
            rise = sign(self.end_y - self.start_y)
            return rise if self.side_of_line(x, y) == rise else 0
        ahead, height = self.seen_from(x, y)
        _, factors = height.factor()
        return sum(crossings_at_roots(*factor, ahead, height) for factor in factors)

    def passes_through(self, x, y):
        if not (self.left <= x <= self.right and self.low <= y <= self.high):
            return False
        if len(self.points) == 2:
            return self.side_of_line(x, y) == 0
        ahead, height = self.seen_from(x, y)
        common = ahead.gcd(height)
        return common(0) == 0 or common(1) == 0 or sum_of_signs(1, common) > 0


class RayCast:
    """Answers for one path of absolute commands, closed for filling, at any rational points.

    `is_exact` is false if an arc's centre or rotation is irrational. Ours is then near geom's.
    """

    def __init__(self, commands):
        self.curves, self.is_exact = [], True
        start = current = None
        for letter, *arguments in [*commands, ("Z",)]:
            numbers = [rational(argument) for argument in arguments]
            if letter in "MZ":
                if current != start:
                    self.curves.append(Curve([current, start]))
                start = current = tuple(numbers) or start
            else:
                current = self._draw(current, letter, numbers)

    def _draw(self, current, letter, numbers):
        if letter == "A":
            conics, is_exact = arc_conics(current, *numbers)
            self.curves += [Curve(*conic) for conic in conics]
            self.is_exact &= is_exact
            return tuple(numbers[-2:])
        k = numbers.pop() ** 2 if letter == "K" else None
        points = list(zip(numbers[::2], numbers[1::2], strict=True))
        self.curves.append(Curve([current, *points], k))
        return points[-1]

    def winding(self, x, y):
        x, y = rational(x), rational(y)
        return sum(curve.crossings(x, y) for curve in self.curves)

    def is_on_path(self, x, y):
        x, y = rational(x), rational(y)
        return any(curve.passes_through(x, y) for curve in self.curves)
