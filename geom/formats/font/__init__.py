"""Fonts without overlaps: TrueType, CFF and UFO."""

from geom.formats.font.opentype import remove_overlaps

__all__ = ["remove_overlaps"]
