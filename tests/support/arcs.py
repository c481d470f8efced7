"""An SVG arc as rational conics, apart from geom."""

import math

from flint import fmpq

ROOT_BITS = 100
QUARTER_TURNS = {0: (1, 0), 90: (0, 1), 180: (-1, 0), 270: (0, -1)}


def root(square):
    """Exact if the root is rational."""
    return fmpq(math.isqrt(int(square.p * square.q) << 2 * ROOT_BITS), square.q << ROOT_BITS)


def rotation(degrees):
    """A rational unit vector."""
    if float(degrees) % 90 == 0:
        return QUARTER_TURNS[float(degrees) % 360]
    t = fmpq(*math.tan(math.radians(float(degrees)) / 2).as_integer_ratio())
    return (1 - t * t) / (1 + t * t), 2 * t / (1 + t * t)


def circle_conics(u, v, turn):
    """From u to v about the origin, a quarter turn at a time."""
    square = u[0] ** 2 + u[1] ** 2
    while u != v:
        is_last = turn * (u[0] * v[1] - u[1] * v[0]) > 0 and u[0] * v[0] + u[1] * v[1] > 0
        end = v if is_last else (-turn * u[1], turn * u[0])
        k = (1 + (u[0] * end[0] + u[1] * end[1]) / square) / 2
        yield [u, ((u[0] + end[0]) / (2 * k), (u[1] + end[1]) / (2 * k)), end], k
        u = end


def arc_conics(start, rx, ry, degrees, large, sweep, *end):
    """Each conic's points and squared weight; and whether nothing had to be rounded."""
    if start == end:
        return [], True
    if rx == 0 or ry == 0:
        return [([start, end], None)], True
    cos, sin = rotation(degrees)
    dx, dy = end[0] - start[0], end[1] - start[1]
    # In this frame the start is the origin, and the ellipse is a circle.
    x, y = (cos * dx + sin * dy) / abs(rx), (cos * dy - sin * dx) / abs(ry)
    square = max(1 / (x * x + y * y) - fmpq(1, 4), fmpq(0))
    rise = root(square) * (-1 if large == sweep else 1)
    cx, cy = x / 2 - rise * y, y / 2 + rise * x

    def placed(point):
        u, v = (point[0] + cx) * abs(rx), (point[1] + cy) * abs(ry)
        return start[0] + cos * u - sin * v, start[1] + sin * u + cos * v

    conics = circle_conics((-cx, -cy), (x - cx, y - cy), 1 if sweep else -1)
    is_exact = rise**2 == square and (rx == ry or float(degrees) % 90 == 0)
    return [(list(map(placed, points)), k) for points, k in conics], is_exact
