"""What a reading has to tell, and how much work it may still do."""

from geom.drawing.skipped import EVERYWHERE, Box, Skipped
from geom.errors import LimitError
from geom.formats.svg import limits
from geom.formats.svg.document import Document, Element


class Report:
    def __init__(self, document: Document) -> None:
        # Ordered sets, since an element may be drawn many times
        self.skipped = {Skipped(kind, f"line {line}"): None for kind, line in document.unread}
        self.restyling = dict(self.skipped)  # those that may change any shape's rule or stroke
        self.stratum = 0  # rises with all that is skipped, but for colours
        self.warnings: dict[str, None] = {}
        self._allowed = limits.MAX_COPIES + limits.COPIES_PER_ELEMENT * len(document.elements)
        self._copies = 0

    def skip(
        self,
        element: Element,
        kind: str,
        *,
        color_only: bool = False,
        reach: Box = EVERYWHERE,
        restyles: bool = False,
    ) -> Skipped:
        """Note something that affects the picture, and is not modelled."""
        skipped = Skipped(kind, element.place, color_only, reach)
        self.skipped[skipped] = None
        self.stratum += not color_only
        if restyles:
            self.restyling[skipped] = None
        return skipped

    def warn(self, element: Element, message: str) -> None:
        """Note an error that is handled as SVG says."""
        self.warnings[f"{element.place}: {message}"] = None

    def count_copies(self, count: int) -> None:
        self._copies += count
        if self._copies > self._allowed:
            raise LimitError(f"use and clip-path expand to more than {self._allowed:,} elements")
