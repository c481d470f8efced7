"""The order of edges around a vertex."""

from collections.abc import Sequence

from flint import fmpq

from geom.exact.curve import Curve
from geom.exact.roots import Root, between, compare, roots_of, sign
from geom.exact.values import Value, ascending

Branch = tuple[Curve, Root, Root]  # an edge, from the vertex to its far end


def _monotone_stub(curve: Curve, start: Root, stop: Root) -> tuple[int, fmpq]:
    """Whether a branch leaves to the right (1) or left (-1), and a parameter before it turns."""
    forward = compare(stop, start)
    turns = curve.turning_points(0, *sorted((start, stop)))
    end = between(start, (min if forward > 0 else max)([stop, *turns]))
    return forward * sign(curve.slope(0)(end)), end


def _height(curve: Curve, start: Root, end: fmpq, x: fmpq) -> Value:
    low, high = sorted((start, Root.at(end)))
    (root,) = [t for t in roots_of(curve.offset(0, x)) if low <= t <= high]
    return curve.value(1, root)


def around(branches: Sequence[Branch]) -> list[int]:
    """The indices of branches that meet only at their ends, turning from +x toward +y.

    On each side, all stubs reach one vertical line without meeting, so heights there order them.
    """
    stubs: dict[int, list[tuple[int, fmpq]]] = {1: [], -1: []}
    vertical: dict[int, list[int]] = {1: [], -1: []}
    for i, (curve, start, stop) in enumerate(branches):
        if curve.slope(0).is_zero():
            vertical[compare(stop, start) * sign(curve.slope(1)[0])].append(i)
        else:
            side, end = _monotone_stub(curve, start, stop)
            stubs[side].append((i, end))
    order = []
    for side, found in stubs.items():
        if len(found) > 1:
            x = side * min(side * branches[i][0].at(end)[0] for i, end in found)
            heights = [_height(*branches[i][:2], end, x) for i, end in found]
            found = [found[j] for j in ascending(heights)][::side]
        order += [i for i, _ in found] + vertical[side]
    return order
