"""Round, check exactly, and mend, until nothing is left to round."""

from geom import kernel
from geom.errors import GeomError
from geom.outline.options import PLAIN, Options
from geom.rules import Test, negative, positive

MOST_ROUNDS = 120


def write_outline(
    selection: kernel.Selection, options: Options, keep_dots: bool = False
) -> kernel.Sketch:
    """Each sketch returned is an exact boundary as it is, or has been arranged and found valid."""
    draft = kernel.draft_outline(selection, options.target(), options.orientation)
    sign, mender, legs = draft.orientation, None, {}
    for _ in range(MOST_ROUNDS):
        if mender is None and kernel.hard_parts(draft):
            from geom.outline.mender import Mender

            mender = Mender(draft, options)
        pen = kernel.Pen(draft, mender.legs() if mender else legs, keep_dots)
        sketch = pen.draw()
        if not pen.moved:
            return sketch
        graph = kernel.arrange_paths([sketch])
        if kernel.outline_sign(graph) == sign:
            return sketch
        # Rounding has folded or collapsed something thin. What still winds the right way stays.
        filled = kernel.select_windings(graph, positive if sign > 0 else negative)
        second = kernel.draft_outline(filled, options.target(), sign)
        if kernel.has_conflicts(second):
            from geom.outline.mender import Mender

            mender = mender or Mender(draft, options)
            mender.mend(kernel.find_conflicts(pen, second, mender.ruler.precision))
        else:
            draft, mender = second, None
    raise GeomError("no valid outline was found in these numbers: try a finer grid")


def simplified(sketch: kernel.Sketch, test: Test, options: Options) -> kernel.Sketch:
    graph = kernel.arrange_paths([sketch])
    if options is PLAIN and (sign := kernel.outline_sign(graph)) and test(sign):
        return sketch
    return write_outline(kernel.select_windings(graph, test), options, keep_dots=True)
