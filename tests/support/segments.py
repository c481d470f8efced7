"""Exact Bézier and conic segments, and the ways to draw one again in other words."""

from fractions import Fraction
from itertools import pairwise
from math import isqrt
from typing import NamedTuple


def between(p, q, t):
    return tuple(a + (b - a) * t for a, b in zip(p, q, strict=True))


def de_casteljau(points, t):
    """The control points before and after `t`."""
    rows = [tuple(points)]
    while len(rows[-1]) > 1:
        rows.append(tuple(between(p, q, t) for p, q in pairwise(rows[-1])))
    return tuple(row[0] for row in rows), tuple(row[-1] for row in reversed(rows))


def plain(number):
    """A float where that is exact, since that is what most callers pass."""
    return float(number) if float(number) == number else number


class Segment(NamedTuple):
    """Two to four control points, as Fractions; with a weight, a conic."""

    points: tuple
    weight: Fraction | None = None

    def reversed(self):
        return Segment(self.points[::-1], self.weight)

    def raised(self):
        """The same curve at the next degree; a cubic or a conic has none, and stays."""
        degree = len(self.points)
        if self.weight is not None or degree == 4:
            return self
        legs = enumerate(pairwise(self.points), start=1)
        inner = (between(q, p, Fraction(i, degree)) for i, (p, q) in legs)
        return Segment((self.points[0], *inner, self.points[-1]))

    def split(self, t):
        """Two segments that make up this one exactly. A conic is cut near `t`, not at it."""
        if self.weight is None:
            return [Segment(half) for half in de_casteljau(self.points, t)]
        # The halves' weights are divided by the square root of the denominator at the cut.
        # These are the parameters at which that root is rational.
        t = 2 * t / (2 + (1 - t) ** 2 * (self.weight - 1))
        weights = (1, self.weight, 1)
        lifted = [(x * w, y * w, w) for (x, y), w in zip(self.points, weights, strict=True)]
        halves = de_casteljau(lifted, t)
        denominator = halves[0][-1][2]
        root = Fraction(isqrt(denominator.numerator), isqrt(denominator.denominator))
        return [Segment(tuple((x / w, y / w) for x, y, w in h), h[1][2] / root) for h in halves]

    def command(self):
        numbers = [plain(number) for point in self.points[1:] for number in point]
        if self.weight is not None:
            return ("K", *numbers, plain(self.weight))
        return ("LQC"[len(self.points) - 2], *numbers)


def to_commands(contours):
    """Each contour is a list of segments that join end to start; a line closes it if need be."""
    commands = []
    for contour in contours:
        start = ("M", *map(plain, contour[0].points[0]))
        commands += [start, *(segment.command() for segment in contour), ("Z",)]
    return commands
