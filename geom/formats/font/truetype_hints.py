"""TrueType's instructions, and the tables that cache their effect."""

from typing import Any

from fontTools.misc.roundTools import otRound

HINT_TABLES = ("cvt ", "fpgm", "prep", "hdmx", "LTSH", "VDMX")
HINT_LIMITS = (
    "maxTwilightPoints",
    "maxStorage",
    "maxFunctionDefs",
    "maxInstructionDefs",
    "maxStackElements",
    "maxSizeOfInstructions",
)
ALWAYS_LINEAR = 1  # in LTSH
WIDEST_DEVICE_WIDTH = 255


def drop_hints(font: Any) -> None:
    for glyph in font["glyf"].glyphs.values():
        glyph.removeHinting()
    for tag in HINT_TABLES:
        if tag in font:
            del font[tag]
    font["maxp"].maxZones = 1
    for limit in HINT_LIMITS:
        setattr(font["maxp"], limit, 0)


def unhint_device_widths(font: Any, metrics_sources: dict[str, str]) -> None:
    """These glyphs have no instructions now. Unless a hinted source lends it, a width is linear."""
    linear = [name for name, source in metrics_sources.items() if source in metrics_sources]
    if "LTSH" in font:
        font["LTSH"].yPels.update(dict.fromkeys(linear, ALWAYS_LINEAR))
    if "hdmx" in font:
        records, em = font["hdmx"].hdmx, font["head"].unitsPerEm
        advances = {name: font["hmtx"][metrics_sources[name]][0] for name in linear}
        for size, widths in records.items():
            records[size] = dict(widths) | {
                name: min(otRound(advance * size / em), WIDEST_DEVICE_WIDTH)
                for name, advance in advances.items()
            }
