"""Lists the pairs of segments whose boxes meet, a batch at a time."""

from typing import Final

from geom.kernel.graph import Graph, TreeNode
from geom.kernel.storage import NONE
from geom.kernel.tree import LEAF_SIZE
from geom.kernel.vector import box_size, boxes_meet
from geom.native import Table, native, pure, value

BATCH: Final = 128
DEEPEST_STACK: Final = 128  # a balanced tree of 2^30 leaves needs 90


@value
class Couple:
    one: int
    other: int


class Couples(Table[Couple]):
    pass


class Candidates:
    g: Graph
    stack: Couples  # tree nodes whose pairs are yet to be listed
    depth: int
    batch: Couples
    count: int
    visits: int  # to pairs of leaves, for this batch

    def __init__(self, g: Graph) -> None:
        self.g, self.stack, self.batch = g, Couples(), Couples()
        self.stack.resize(DEEPEST_STACK)
        self.batch.resize(BATCH + LEAF_SIZE * LEAF_SIZE)
        self.depth, self.count, self.visits = 1 if g.tree.size else 0, 0, 0

    @pure
    def list_leaves(self, a: TreeNode, b: TreeNode) -> None:
        """Without a branch on any test, since those are hard to predict."""
        count, unfiltered = self.count, not self.g.filtered
        for i in range(a.start, a.stop):
            s = self.g.segments.at(i)
            for j in range(i + 1 if a.start == b.start else b.start, b.stop):
                t = self.g.segments.at(j)
                self.batch.put(count, Couple(i, j))
                count += s.live & t.live & (boxes_meet(s.box, t.box) | unfiltered)
        self.count = count
        self.visits += 1

    @pure
    def consider(self, one: int, other: int) -> None:
        self.stack.put(self.depth, Couple(one, other))
        meet: bool = boxes_meet(self.g.tree.at(one).box, self.g.tree.at(other).box)
        self.depth += meet | (not self.g.filtered)

    @native
    def refill(self) -> bool:
        """False once all have been listed. A batch may be empty."""
        self.count = self.visits = 0
        while self.depth and self.count < BATCH and self.visits < BATCH:
            self.depth -= 1
            top = self.stack.at(self.depth)
            a, b = self.g.tree.at(top.one), self.g.tree.at(top.other)
            if a.left == NONE and b.left == NONE:
                self.list_leaves(a, b)
            elif top.one == top.other:
                self.consider(a.left, a.left + 1)
                self.consider(a.left + 1, a.left + 1)
                self.consider(a.left, a.left)
            elif b.left == NONE or (a.left != NONE and box_size(a.box) > box_size(b.box)):
                self.consider(a.left + 1, top.other)
                self.consider(a.left, top.other)
            else:
                self.consider(top.one, b.left + 1)
                self.consider(top.one, b.left)
        return self.visits != 0
