"""Round, check exactly, and mend, until nothing is left to round."""

from typing import TYPE_CHECKING

from geom import kernel
from geom.errors import GeomError
from geom.outline.options import PLAIN, Options
from geom.rules import Test, negative, positive

if TYPE_CHECKING:
    from geom.outline.mender import Mender

MOST_ROUNDS = 120


def new_mender(draft: kernel.Draft, options: Options) -> "Mender":
    from geom.outline.mender import Mender  # most outlines never need it

    return Mender(draft, options)


def write_outline(
    selection: kernel.Selection, options: Options, keep_dots: bool = False
) -> kernel.Sketch:
    """Each sketch returned is the exact boundary, or has been proved valid."""
    draft = kernel.draft_outline(selection, options.target(), options.orientation)
    sign, mender = draft.orientation, new_mender(draft, options) if draft.has_hard_parts else None
    for _ in range(MOST_ROUNDS):
        pen = kernel.Pen(draft, mender.legs() if mender else {}, keep_dots)
        sketch = pen.draw()
        if pen.is_exact() or kernel.is_clear(pen):
            return sketch
        graph = kernel.arrange_paths([sketch])
        if kernel.outline_sign(graph) == sign:
            return sketch
        # Rounding has folded or collapsed something thin. What still winds the right way stays.
        filled = kernel.select_windings(graph, positive if sign > 0 else negative)
        second = kernel.draft_outline(filled, options.target(), sign)
        if conflicts := kernel.find_conflicts(pen, second):
            mender = mender or new_mender(draft, options)
            mender.mend(second, conflicts)
        else:
            draft, mender = second, None
    raise GeomError("no valid outline was found in these numbers: try a finer grid")


def simplified(sketch: kernel.Sketch, test: Test, options: Options) -> kernel.Sketch:
    graph = kernel.arrange_paths([sketch])
    if options is PLAIN and (sign := kernel.outline_sign(graph)) and test(sign):
        return sketch
    return write_outline(kernel.select_windings(graph, test), options, keep_dots=True)
