"""`geom fill` and `geom overlaps` on maps."""

from geom.formats.filling import Filled, FillOptions, Overlaps, Source
from geom.formats.maps.map_file import broken_areas, read_map, repaired
from geom.formats.text import encoded

OPTIONS = {"rule", "grid", "planar"}


def fill(source: Source, options: FillOptions) -> Filled:
    file = read_map(source.read(), source.format, options.planar)
    text, notes = repaired(file, source.output_format, options.rule or "nonzero", options.grid)
    return Filled(encoded(text), [*file.notes, *notes])


def overlaps(source: Source, options: FillOptions) -> Overlaps:
    """The features that `fill` would rewrite."""
    file = read_map(source.read(), source.format, options.planar)
    return Overlaps(list({str(feature): 0 for feature, _ in broken_areas(file.features)}))
