"""A narrower interval for a crossing of curves, by interval Newton steps."""

from typing import Final

from geom.formulas import blossom2, wedge
from geom.kernel.ball import Ball, ball_add, ball_div, ball_mul
from geom.kernel.graph import CROSSING, Graph, Segment
from geom.kernel.measure import heading_at, leg, parameter, squared_weight
from geom.kernel.number import TENS, Point, coordinate, is_decimal, scaled, scaled_coordinate
from geom.kernel.sketch import CUBIC, LINE
from geom.kernel.wide import (
    Wide,
    ball_of_wide,
    wide_add,
    wide_div,
    wide_lerp,
    wide_mul,
    wide_of_ball,
    wide_sub,
    widened,
)
from geom.native import pure

MOST_NEWTON_STEPS: Final = 3
SHARP: Final = 2.0**-49


@pure
def velocity_at(g: Graph, s: Segment, t: Ball, axis: int) -> Ball:
    if s.verb == LINE:
        return leg(g, s.p0, s.p3, axis)
    if s.verb == CUBIC:
        return ball_mul(heading_at(g, s, t, axis), Ball(3, 0))
    k = squared_weight(g, s)
    w = blossom2(Ball(1, 0), k, k, t, t)
    return ball_div(ball_mul(heading_at(g, s, t, axis), ball_add(k, k)), ball_mul(w, w))


@pure
def wide_coordinate(p: Point, axis: int) -> Wide:
    a = coordinate(p, axis)
    if not is_decimal(a.tag):
        return wide_of_ball(scaled_coordinate(p, axis, 0))
    return wide_div(wide_of_ball(scaled(a, a.tag)), widened(TENS.at(a.tag)))


@pure
def wide_on_segment(g: Graph, s: Segment, at: float, axis: int) -> Wide:
    a, d = wide_coordinate(g.at(s.p0), axis), wide_coordinate(g.at(s.p3), axis)
    t = widened(at)
    if s.verb == LINE:
        return wide_lerp(a, d, t)
    b = wide_coordinate(g.at(s.p1), axis)
    if s.verb == CUBIC:
        c = wide_coordinate(g.at(s.p2), axis)
        middle = wide_lerp(b, c, t)
        return wide_lerp(
            wide_lerp(wide_lerp(a, b, t), middle, t), wide_lerp(middle, wide_lerp(c, d, t), t), t
        )
    # From the start, the numerator of the weights 1, k, k is k times a quadratic.
    k = wide_of_ball(squared_weight(g, s))
    arm = wide_sub(wide_lerp(wide_lerp(a, b, t), wide_lerp(b, d, t), t), a)
    weight = wide_lerp(wide_lerp(widened(1), k, t), k, t)
    return wide_add(a, wide_div(wide_mul(arm, k), weight))


@pure
def newton_step(g: Graph, a: Segment, s: Ball, b: Segment, t: Ball) -> tuple[Ball, Ball]:
    """The residual is taken in wide numbers, since a shallow crossing magnifies its error."""
    x = ball_of_wide(wide_sub(wide_on_segment(g, b, t.mid, 0), wide_on_segment(g, a, s.mid, 0)))
    y = ball_of_wide(wide_sub(wide_on_segment(g, b, t.mid, 1), wide_on_segment(g, a, s.mid, 1)))
    ux, uy = velocity_at(g, a, s, 0), velocity_at(g, a, s, 1)
    vx, vy = velocity_at(g, b, t, 0), velocity_at(g, b, t, 1)
    turning = wedge(ux, uy, vx, vy)
    new_s = ball_add(Ball(s.mid, 0), ball_div(wedge(x, y, vx, vy), turning))
    new_t = ball_add(Ball(t.mid, 0), ball_div(wedge(x, y, ux, uy), turning))
    return new_s if new_s.rad < s.rad else s, new_t if new_t.rad < t.rad else t


@pure
def sharp_parameter(g: Graph, cut: int) -> Ball:
    s = parameter(g, cut)
    if cut < 0 or g.cuts.at(cut).kind != CROSSING:
        return s
    mate = g.cuts.at(cut).ref
    a, b = g.segments.at(g.cuts.at(cut).segment), g.segments.at(g.cuts.at(mate).segment)
    t = parameter(g, mate)
    for _ in range(MOST_NEWTON_STEPS):
        if s.rad > SHARP:
            s, t = newton_step(g, a, s, b, t)
    return s
