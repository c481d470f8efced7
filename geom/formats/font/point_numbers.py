"""Layout tables may name an outline's points by number. New outlines get coordinates instead."""

from collections.abc import Iterator
from typing import Any

from geom.formats.font.layout_bytes import (
    BY_COORDINATE,
    BY_POINT,
    CURSIVE,
    EXTENSION,
    MARK_TO_BASE,
    MARK_TO_LIGATURE,
    MARK_TO_MARK,
    may_number_points,
)


def forget_point_numbers(font: Any, names: set[str]) -> None:
    """Call this while the glyphs still have their old points."""
    for tag, edit in (("GPOS", _edit_gpos), ("GDEF", _edit_gdef), ("BASE", _edit_base)):
        if tag not in font or not names:
            continue
        was_loaded, was_lazy = font.isLoaded(tag), font.lazy
        if not (was_loaded or may_number_points(tag, font.reader[tag])):
            continue
        font.lazy = True  # or all kerning would be parsed, which takes longer than the outlines
        try:
            is_edited = edit(font[tag].table, names, font["glyf"])
        finally:
            font.lazy = was_lazy
        if is_edited:
            font[tag].ensureDecompiled()
        elif not was_loaded:
            del font.tables[tag]  # so that it is saved as it came


def _edit_gpos(gpos: Any, names: set[str], glyf: Any) -> bool:
    is_edited = False
    for lookup in gpos.LookupList.Lookup if gpos.LookupList else ():
        for subtable in lookup.SubTable:
            kind = lookup.LookupType
            if kind == EXTENSION:
                kind, subtable = subtable.ExtensionLookupType, subtable.ExtSubTable
            for name, anchors in _anchors(kind, subtable):
                for anchor in anchors if name in names else ():
                    if anchor is not None and anchor.Format == BY_POINT:
                        anchor.Format, is_edited = BY_COORDINATE, True
                        del anchor.AnchorPoint
    return is_edited


def _covered(coverage: Any, records: Any) -> Iterator[tuple[str, Any]]:
    return zip(coverage.glyphs, records, strict=False)


def _anchors(kind: int, table: Any) -> Iterator[tuple[str, list[Any]]]:
    if kind == CURSIVE:
        for name, record in _covered(table.Coverage, table.EntryExitRecord):
            yield name, [record.EntryAnchor, record.ExitAnchor]
    elif kind == MARK_TO_MARK:
        for name, record in _covered(table.Mark1Coverage, table.Mark1Array.MarkRecord):
            yield name, [record.MarkAnchor]
        for name, record in _covered(table.Mark2Coverage, table.Mark2Array.Mark2Record):
            yield name, record.Mark2Anchor
    elif kind in (MARK_TO_BASE, MARK_TO_LIGATURE):
        for name, record in _covered(table.MarkCoverage, table.MarkArray.MarkRecord):
            yield name, [record.MarkAnchor]
    if kind == MARK_TO_BASE:
        for name, record in _covered(table.BaseCoverage, table.BaseArray.BaseRecord):
            yield name, record.BaseAnchor
    elif kind == MARK_TO_LIGATURE:
        for name, record in _covered(table.LigatureCoverage, table.LigatureArray.LigatureAttach):
            yield from ((name, part.LigatureAnchor) for part in record.ComponentRecord)


def _edit_gdef(gdef: Any, names: set[str], glyf: Any) -> bool:
    is_edited = False
    if carets := gdef.LigCaretList:
        for name, ligature in _covered(carets.Coverage, carets.LigGlyph):
            for caret in ligature.CaretValue if name in names else ():
                if caret.Format == BY_POINT:
                    x, _ = glyf[name].getCoordinates(glyf)[0][caret.CaretValuePoint]
                    caret.Format, caret.Coordinate, is_edited = BY_COORDINATE, round(x), True
                    del caret.CaretValuePoint
    # This only lists the points that anchors name, so that they can be cached.
    if (points := gdef.AttachList) and not names.isdisjoint(points.Coverage.glyphs):
        kept = {n: p for n, p in _covered(points.Coverage, points.AttachPoint) if n not in names}
        points.Coverage.glyphs, points.AttachPoint = list(kept), list(kept.values())
        points.GlyphCount, is_edited = len(kept), True
        gdef.AttachList = points if kept else None
    return is_edited


def _edit_base(table: Any, names: set[str], glyf: Any) -> bool:
    if getattr(table, "Format", None) == BY_POINT and table.ReferenceGlyph in names:
        table.Format = BY_COORDINATE
        del table.ReferenceGlyph, table.BaseCoordPoint
        return True
    return sum(_edit_base(child.value, names, glyf) for child in table.iterSubTables()) > 0
