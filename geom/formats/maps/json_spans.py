"""Where values are in a JSON text, so that one can be replaced and the rest left as written."""

import json
import re
from collections.abc import Iterator
from functools import cache

from geom.formats.maps.features import Span

Key = str | int
Place = tuple[Key, ...]  # from the root

_GAP = re.compile(r"[\s,:]*")
_DECODER = json.JSONDecoder(parse_float=len)  # only ends are wanted, and numbers are slow to read


class Spans:
    """The text is well-formed."""

    def __init__(self, text: str) -> None:
        self._text = text
        self.children = cache(self._children)

    def of(self, place: Place) -> Span:
        if not place:
            return self._after_gap(0), len(self._text.rstrip())
        return self.children(place[:-1])[place[-1]]

    def _children(self, place: Place) -> dict[Key, Span]:
        start, _ = self.of(place)
        spans = self._values(start + 1)
        if self._text[start] == "[":
            return dict(enumerate(spans))
        return {json.loads(self._text[slice(*key)]): next(spans) for key in spans}

    def _values(self, position: int) -> Iterator[Span]:
        while self._text[start := self._after_gap(position)] not in "]}":
            _, position = _DECODER.raw_decode(self._text, start)
            yield start, position

    def _after_gap(self, position: int) -> int:
        gap = _GAP.match(self._text, position)
        return gap.end() if gap else position
