"""The signed area of the ray cast's curves by Green's theorem, apart from geom."""

from functools import lru_cache

import mpmath
from flint import fmpq

SHARE_BITS = 200


@lru_cache(maxsize=1024)
def bulge_share(k):
    """The part of a conic's control triangle that lies between it and its chord."""
    if k == 1:
        return fmpq(2, 3)
    with mpmath.workprec(2 * SHARE_BITS + 2 * k.height_bits()):
        weight = mpmath.sqrt(mpmath.mpf(int(k.p)) / int(k.q))
        sine = mpmath.sqrt(abs(1 - weight**2))
        angle = mpmath.acos(weight) if k < 1 else mpmath.acosh(weight)
        share = weight * abs(angle - weight * sine) / sine**3
        return fmpq(int(mpmath.ldexp(share, SHARE_BITS)), 2**SHARE_BITS)


def wedge(p, q):
    return p[0] * q[1] - p[1] * q[0]


def triangle(p, q, r):
    return (wedge(p, q) + wedge(q, r) + wedge(r, p)) / 2


def swept_area(curve):
    """Exact, but for a conic's share of its triangle, which has SHARE_BITS."""
    chord = wedge(curve.points[0], curve.points[-1]) / 2
    if len(curve.points) == 2:
        return chord
    if curve.k is not None:
        return chord + triangle(*curve.points) * bulge_share(curve.k)
    x, y, _ = curve.polynomials
    return (x * y.derivative() - y * x.derivative()).integral()(1) / 2


def signed_area(curves):
    """The integral of the winding number over the plane."""
    return sum(map(swept_area, curves), fmpq(0))
