"""The benchmark's rows. To add one, write a function `(quick) -> Iterator[Result]` and list it.

They are listed by name so that a row imports only the peers that it uses.
"""

ROWS = {
    "simplify-shapes": "benchmarks.rows.simplify:real_shapes",
    "simplify-curves": "benchmarks.rows.simplify:dense_curves",
    "simplify-polygons": "benchmarks.rows.simplify:polygons",
    "arrange-beziers": "benchmarks.rows.arrange:beziers",
    "arrange-circles": "benchmarks.rows.arrange:circles",
    "arrange-lines": "benchmarks.rows.arrange:lines",
    "points-array": "benchmarks.rows.points:as_array",
    "points-single": "benchmarks.rows.points:one_at_a_time",
    "coverage": "benchmarks.rows.coverage:exact_areas",
    "parse": "benchmarks.rows.parse:icons",
    "font-command": "benchmarks.rows.font_command:bold_instances",
    "import": "benchmarks.rows.footprint:import_time",
    "memory": "benchmarks.rows.footprint:peak_memory",
}
