"""Implicit equations and inverses of segments, over any ring: integers, polynomials or symbols.

A segment is a list of homogeneous points (x, y, w), the coefficients of 1, t, t², t³. The cross
products of pairs of them are the linear forms that make its Bézout matrix. The determinant is zero
on the curve, and there (1, t, t²) is in the kernel.
"""

from collections.abc import Sequence
from itertools import pairwise
from math import comb
from typing import Any

Triple = tuple[Any, Any, Any]


def cross(a: Triple, b: Triple) -> Triple:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def dot(a: Triple, b: Triple) -> Any:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def power_basis(control: Sequence[Any]) -> list[Any]:
    """A Bézier polynomial's coefficients of 1, t, t², …"""
    degree, differences, coefficients = len(control) - 1, list(control), []
    for power in range(degree + 1):
        coefficients.append(differences[0] * comb(degree, power))
        differences = [b - a for a, b in pairwise(differences)]
    return coefficients


def inverse(c: Sequence[Triple]) -> tuple[Triple, Triple]:
    """Linear forms N and D with t = N(p) / D(p) on the curve. Both vanish at a singular point."""
    if len(c) == 2:
        (x, y, w), (dx, dy, _) = c
        return (dx * w, dy * w, -dx * x - dy * y), (0, 0, dx * dx + dy * dy)
    if len(c) == 3:
        return cross(c[2], c[0]), cross(c[1], c[2])
    # A cubic has w = 0 beyond c[0], so the lower right of its matrix is constant.
    l02, l03 = cross(c[0], c[2]), cross(c[0], c[3])
    k12, k13, k23 = cross(c[1], c[2])[2], cross(c[1], c[3])[2], cross(c[2], c[3])[2]
    x, y, w = (k13 * a - k23 * b for a, b in zip(l03, l02, strict=True))
    return (x, y, w), (k23 * l03[0], k23 * l03[1], k23 * (l03[2] + k12) - k13 * k13)


def implicit(c: Sequence[Triple], p: Triple) -> Any:
    """Zero exactly if the homogeneous point p is on the whole curve that the segment is part of."""

    def entry(i: int, j: int) -> Any:
        return dot(cross(c[i], c[j]), p)

    if len(c) == 2:
        return entry(0, 1)
    if len(c) == 3:
        return entry(0, 1) * entry(1, 2) - entry(0, 2) ** 2
    numerator, denominator = inverse(c)
    l02, l03 = entry(0, 2), entry(0, 3)
    minors = entry(0, 1) * dot(denominator, p) + l02 * dot(numerator, p)
    return minors * p[2] + l03 * (l02 * entry(1, 3) - l03 * (l03 + entry(1, 2)))
