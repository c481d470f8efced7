"""A narrower interval for a crossing of curves, by one step of interval Newton."""

from math import inf

from geom.formulas import blossom2, wedge
from geom.kernel.ball import Ball, ball_add, ball_div, ball_mul, ball_sub
from geom.kernel.graph import CROSSING, Graph, Segment
from geom.kernel.measure import blossom, heading_at, leg, parameter, squared_weight
from geom.kernel.sketch import CUBIC, LINE
from geom.native import pure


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
def sharp_parameter(g: Graph, cut: int) -> Ball:
    s = parameter(g, cut)
    if cut < 0 or g.cuts.at(cut).kind != CROSSING:
        return s
    mate = g.cuts.at(cut).ref
    a, b = g.segments.at(g.cuts.at(cut).segment), g.segments.at(g.cuts.at(mate).segment)
    t = parameter(g, mate)
    s_mid, t_mid = Ball(s.mid, 0), Ball(t.mid, 0)
    p, q = blossom(g, a, s_mid, s_mid, s_mid), blossom(g, b, t_mid, t_mid, t_mid)
    gap_x = ball_add(leg(g, a.p0, b.p0, 0), ball_sub(q.x, p.x))
    gap_y = ball_add(leg(g, a.p0, b.p0, 1), ball_sub(q.y, p.y))
    vx, vy = velocity_at(g, b, t, 0), velocity_at(g, b, t, 1)
    turning = wedge(velocity_at(g, a, s, 0), velocity_at(g, a, s, 1), vx, vy)
    sharp = ball_add(s_mid, ball_div(wedge(gap_x, gap_y, vx, vy), turning))
    return sharp if sharp.rad < s.rad < inf else s
