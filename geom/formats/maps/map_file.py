"""A map as read, with its rings cut at the antimeridian; and its text, repaired."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import shapely

from geom.drawn.arguments import Number
from geom.errors import InputError
from geom.formats.maps import geojson, wkt
from geom.formats.maps.features import Area, Edit, Feature, Syntax
from geom.formats.text import decoded
from geom.maps import antimeridian
from geom.maps.repairing import outline_options, rebuilt
from geom.maps.rings import areas_in, array_of
from geom.rational import brief
from geom.rules import Rule, rule_test

SYNTAXES: dict[str, Syntax] = {"geojson": geojson, "json": geojson, "wkt": wkt}


class MapFile(NamedTuple):
    format: str
    text: str
    features: tuple[Feature, ...]
    crs: Any  # as the format declares it
    notes: tuple[str, ...]


def syntax_of(format: str) -> Syntax:
    if format not in SYNTAXES:
        raise InputError(f"the format is {brief(format)}, but a map's is {', '.join(SYNTAXES)}")
    return SYNTAXES[format]


def read_map(content: bytes, format: str, planar: bool | None) -> MapFile:
    text = decoded(content)
    if not text.strip():
        raise InputError("the file is empty")
    features, crs = syntax_of(format).parse(text)
    notes = []
    for feature in [] if planar else _jumping(features, is_known=planar is not None):
        features[feature.number] = feature._replace(areas=tuple(map(_cut, feature.areas)))
        notes.append(f"{feature} jumps the antimeridian, and is cut there (--planar would not)")
    return MapFile(format, text, tuple(features), crs, tuple(notes))


def _jumping(features: Sequence[Feature], is_known: bool) -> list[Feature]:
    """A jump is taken for one unasked only if, drawn straight, it makes a ring cross itself."""
    owners = [feature for feature in features for _ in feature.areas]
    geometries = array_of([area.geometry for feature in features for area in feature.areas])
    jumping = {owners[i].number: owners[i] for i in antimeridian.jumping(geometries)}.values()
    all_in_degrees = antimeridian.in_degrees(geometries).all()
    for feature in () if is_known else jumping:
        rings = (r for area in feature.areas for r in antimeridian.jumping_rings(area.geometry))
        if not all_in_degrees or all(shapely.linearrings(ring).is_simple for ring in rings):
            raise InputError(
                f"{feature} has an edge over 180 degrees wide, which may jump the antimeridian: "
                "give --no-planar (planar=False) to cut it there, or --planar to take it as drawn"
            )
    return list(jumping)


def _cut(area: Area) -> Area:
    if not antimeridian.jumping_rings(area.geometry):
        return area
    return Area(area.place, antimeridian.cut(area.geometry), False)


def broken_areas(features: Sequence[Feature]) -> list[tuple[Feature, Area]]:
    pairs = [(feature, area) for feature in features for area in feature.areas]
    are_valid = shapely.is_valid(array_of([area.geometry for _, area in pairs])).tolist()
    return [
        (feature, area)
        for (feature, area), is_valid in zip(pairs, are_valid, strict=True)
        # A collection may be invalid for a line's sake, which is not ours to repair.
        if not (
            area.is_as_written and (is_valid or shapely.is_valid(areas_in(area.geometry)).all())
        )
    ]


def repaired(file: MapFile, format: str, rule: Rule, grid: Number) -> tuple[str, list[str]]:
    """The file's text in `format`, with valid polygons; and notes on those that became empty."""
    own, wanted = syntax_of(file.format), syntax_of(format)
    broken = broken_areas(file.features)
    given = array_of([area.geometry for _, area in broken])
    results = rebuilt(given, rule_test(rule), outline_options(grid)).tolist()
    changes, notes = [], []
    for (feature, area), result in zip(broken, results, strict=True):
        changes.append((area, result))
        if all(part.is_empty for part in areas_in(result)):
            whose = "" if len(feature.areas) == 1 else "a member of "
            notes.append(f"{whose}{feature} has no area, and becomes empty")
    text = _edited(file.text, own.edits(file.text, changes))
    return text if own is wanted else wanted.text_of(own.records(text), None), notes


def _edited(text: str, edits: list[Edit]) -> str:
    pieces, position = [], 0
    for (start, end), replacement in sorted(edits):
        pieces += [text[position:start], replacement]
        position = end
    return "".join(pieces) + text[position:]
