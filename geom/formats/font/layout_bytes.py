"""Whether a layout table may name points by number, from its bytes.

Few do, and loading fontTools' layout parser takes a fifth of the time of a whole font.
"""

import struct
from collections.abc import Iterator

BY_COORDINATE, BY_POINT = 1, 2  # the formats of anchors, carets and baseline coordinates alike
CURSIVE, MARK_TO_BASE, MARK_TO_LIGATURE, MARK_TO_MARK, EXTENSION = 3, 4, 5, 6, 9


def may_number_points(tag: str, table: bytes) -> bool:
    if tag == "GDEF":
        return any(_words(table, 6, 2))  # the offsets of attachment points and of carets
    if tag == "GPOS":
        anchors = (at for each in set(_subtables(table)) for at in _anchors(table, *each))
        return any(_words(table, at, 1) == (BY_POINT,) for at in anchors)
    return True


def _words(table: bytes, at: int, count: int) -> tuple[int, ...]:
    return struct.unpack_from(f">{count}H", table, at)


def _targets(table: bytes, base: int, at: int, width: int = 1, step: int = 1) -> set[int]:
    """Where the offsets from `base` lead, in a counted array of records of `width` words.

    Of each `step` words, the last is an offset.
    """
    (count,) = _words(table, at, 1)
    offsets = _words(table, at + 2, count * width)[step - 1 :: step]
    return {base + offset for offset in offsets if offset}


def _subtables(gpos: bytes) -> Iterator[tuple[int, int]]:
    """Each one's kind and place."""
    (lookups,) = _words(gpos, 8, 1)
    for lookup in _targets(gpos, lookups, lookups) if lookups else ():
        (kind,) = _words(gpos, lookup, 1)
        for at in _targets(gpos, lookup, lookup + 4):
            inner, offset = (
                struct.unpack_from(">HI", gpos, at + 2) if kind == EXTENSION else (kind, 0)
            )
            yield inner, at + offset


def _anchors(gpos: bytes, kind: int, at: int) -> Iterator[int]:
    if kind == CURSIVE:
        yield from _targets(gpos, at, at + 4, 2)
    elif kind in (MARK_TO_BASE, MARK_TO_LIGATURE, MARK_TO_MARK):
        classes, marks, bases = _words(gpos, at + 6, 3)
        marks, bases = at + marks, at + bases
        yield from _targets(gpos, marks, marks, 2, 2)
        for matrix in _targets(gpos, bases, bases) if kind == MARK_TO_LIGATURE else [bases]:
            yield from _targets(gpos, matrix, matrix, classes)
