"""Stage 4: cut every pair of segments that meet.

Boxes find those pairs fastest. Where they keep proposing pairs that do not meet, as on hatching and
concentric rings, the work so far is dropped, and `partition` takes over.
"""

from typing import Final

from geom.kernel.candidates import Candidates
from geom.kernel.effort import check_crossings, spend
from geom.kernel.graph import Graph
from geom.kernel.pairs import PairFinder
from geom.kernel.partition import meet_by_partition
from geom.kernel.storage import NONE
from geom.native import native, pure

# How many tests boxes may cost.
TESTS_PER_SEGMENT: Final = 24
TESTS_PER_CUT: Final = 8
LEAST_TESTS: Final = 2000


@pure
def tests_allowed(segments: int) -> int:
    return LEAST_TESTS + TESTS_PER_SEGMENT * segments


@native
def meet_by_boxes(pairs: PairFinder, divide: int) -> bool:
    """False if it gave up."""
    g, candidates = pairs.g, Candidates(pairs.g)
    spare = tests_allowed(g.segments.size)
    while candidates.refill():
        for i in range(candidates.count):
            couple = candidates.batch.at(i)
            if divide == NONE or (couple.one < divide) != (couple.other < divide):
                pairs.meet(couple.one, couple.other)
                if pairs.stopped:
                    return True
        spend(g, candidates.count + candidates.visits)
        spare -= candidates.count + candidates.visits
        if spare + TESTS_PER_CUT * g.cuts.size < 0 and g.filtered:
            return False
    return True


@native
def find_pairs(g: Graph, stop_at_crossing: bool, divide: int) -> PairFinder:
    """Unless `divide` is NONE, only the segments before that index meet those from it on."""
    pairs, cuts, nodes = PairFinder(g, stop_at_crossing), g.cuts.size, g.nodes.size
    if not meet_by_boxes(pairs, divide):
        # A class of nodes is led by its smallest, so no older node depends on one that goes.
        g.cuts.resize(cuts)
        g.nodes.resize(nodes)
        g.point_cuts.resize(0)
        pairs = PairFinder(g, stop_at_crossing)
        meet_by_partition(pairs, divide)
    for i in range(g.segments.size if divide == NONE and not pairs.stopped else 0):
        pairs.meet_itself(i)
    check_crossings(g)
    return pairs
