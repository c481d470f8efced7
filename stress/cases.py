"""The input that a seed stands for: a drawing, a placing, fill rules and boolean operations."""

from random import Random
from typing import Any, NamedTuple

from stress import medium, placings, tiny
from stress.tiny import Commands

# Weights. The costly kinds are rare so that a million inputs take under an hour.
TINY = {
    tiny.polygons: 400,
    tiny.boxes: 200,
    tiny.retraced_polygons: 150,
    tiny.curve_and_polygon: 100,
    tiny.curves: 60,
    tiny.tangents: 30,
    tiny.exact_arcs: 30,
    tiny.free_arcs: 20,
    tiny.tangles: 2,
}
MEDIUM = {
    medium.hatching: 1,
    medium.rings: 1,
    medium.pencil: 0.5,
    medium.scribble: 1,
    medium.curved_scribble: 0.5,
    medium.staggered: 1,
    medium.tiles: 2,
}
ORDINARY = {
    placings.as_drawn: 640,
    placings.decimals: 100,
    placings.fractions: 15,
    placings.rounded: 110,
    placings.turned: 70,
    placings.far_away: 25,
}
# For tiny drawings only: at these sizes every pair of curves goes to the exact tier.
EXTREME = {placings.extreme_scale: 7, placings.subnormal: 3, placings.extreme_weights: 4}
RULE_NAMES = ["nonzero", "evenodd"] * 8 + ["positive", "negative"]
OPERATION_NAMES = ["union", "xor", "difference"] * 2 + ["intersection"]


class Case(NamedTuple):
    """Its region is the operands, each filled by its rule, and combined from left to right."""

    seed: int
    drawing: str
    placing: str
    operands: list[Commands]
    rules: list[str]
    operations: list[str]


def _chosen(rng: Random, weights: dict[Any, Any]) -> Any:
    return rng.choices(list(weights), list(weights.values()))[0]


def case_of(seed: int) -> Case:
    rng = Random(seed)
    draw = _chosen(rng, TINY | MEDIUM)
    placing = _chosen(rng, ORDINARY if draw in MEDIUM else ORDINARY | EXTREME)
    operands = list(map(placing(rng), draw(rng)))
    rules = rng.choices(RULE_NAMES, k=len(operands))
    operations = rng.choices(OPERATION_NAMES, k=len(operands) - 1)
    return Case(seed, draw.__name__, placing.__name__, operands, rules, operations)
