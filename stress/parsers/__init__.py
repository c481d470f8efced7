"""Fuzzing of the parsers. A target draws an input, and raises if geom handles it wrongly."""

from collections.abc import Callable
from time import thread_time

import hypothesis
from hypothesis import strategies as st

import geom
from stress.parsers import certificates, fonts, maps, numbers, points, svg
from stress.tally import SLOW_SECONDS, Tally

Target = Callable[[st.DrawFn], None]

EXAMPLES = 200
# A GeomError is a fair answer to damaged input, and a fault on well-formed input.
DAMAGED: list[Target] = [
    numbers.number_text,
    numbers.damaged_path_data,
    svg.damaged_document,
    svg.damaged_markup,
    maps.damaged_wkt,
    maps.damaged_geojson,
    points.damaged_csv,
    fonts.damaged_glif,
    fonts.damaged_glyph_record,
    fonts.damaged_font,
    certificates.damaged_certificate,
]
WELL_FORMED: list[Target] = [
    numbers.path_data_as_fonttools,
    svg.transforms_as_fonttools,
    svg.document_as_resvg,
    maps.map_as_shapely,
    points.csv_round_trip,
    fonts.glyph_record_as_fonttools,
]
TARGETS = DAMAGED + WELL_FORMED


def fuzz_seed(seed: int, tally: Tally, examples: int = EXAMPLES) -> None:
    """The seed picks the target, and then its examples."""
    target = TARGETS[seed % len(TARGETS)]
    name = target.__name__.replace("_", " ")

    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=examples,
        database=None,
        deadline=None,
        phases=[hypothesis.Phase.generate, hypothesis.Phase.shrink],
        report_multiple_bugs=False,
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    @hypothesis.given(st.data())
    def run(data: st.DataObject) -> None:
        began, table = thread_time(), "Read"
        try:
            target(data.draw)
        except geom.GeomError:
            if target in WELL_FORMED:
                raise
            table = "Refused with a GeomError"
        tally.count(table, name, seconds := thread_time() - began)
        if seconds > SLOW_SECONDS:
            tally.slow.append((seconds, seed, name))

    try:
        run()
    except Exception as error:
        tally.fail(seed, name, error)
