"""`geom fill` and `geom overlaps` on maps."""

from geom.formats.filling import Filled, FillOptions, Overlaps, Source
from geom.formats.maps.map_file import read_map
from geom.formats.maps.rewriter import broken_areas, repaired
from geom.formats.text import encoded

OPTIONS = {"rule", "grid", "planar"}


def fill(source: Source, options: FillOptions) -> Filled:
    file = read_map(source.read(), source.format, options.planar)
    text, notes = repaired(file, source.output_format, options.rule or "nonzero", options.grid)
    return Filled(encoded(text), [*file.notes, *notes])


def overlaps(source: Source, options: FillOptions) -> Overlaps:
    """The features that `fill` would rewrite."""
    file = read_map(source.read(), source.format, options.planar)
    return Overlaps(list(dict.fromkeys(str(feature) for feature, _ in broken_areas(file.features))))
