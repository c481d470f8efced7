"""`geom contains`."""

import argparse
import os
import sys
from fractions import Fraction
from typing import Any

from geom import InputError, Shape
from geom.cli.inputs import Input, add_input_arguments, read_input
from geom.cli.output import json_text, printable, say, show, show_table
from geom.drawn.arguments import located
from geom.files import read_limited, read_whole, write_whole
from geom.picture.shapes import RuledPath, crossing_facts
from geom.picture.style import signed
from geom.rational import nearest_float, rational
from geom.rules import NAMED

OUTSIDE = 1


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input_arguments(parser)
    add = parser.add_argument
    add("x", nargs="?", metavar="X", help="such as 2, -1.5, 1/3 or -1e3; on a map, the longitude")
    add("y", nargs="?", metavar="Y")
    add("--explain", action="store_true", help="list the signed crossings of the ray toward +x")
    add("--json", action="store_true", help="print JSON")
    add("--points", metavar="FILE", help="a CSV file of points, in place of X and Y")
    add("--columns", type=_pair, metavar="X,Y", help="its x and y columns, by name or from 1")
    add("--decimal-comma", action="store_true", help="in it, 1,234 means 1.234")
    add("-o", "--output", metavar="FILE", help="where its answers go: .csv or .json")


def _pair(text: str) -> list[str]:
    names = [name.strip() for name in text.split(",")]
    if len(names) != 2 or names[0] == names[1] or not all(name.strip("0") for name in names):
        raise argparse.ArgumentTypeError("give two columns, such as lon,lat or 2,3")
    return names


def run(arguments: argparse.Namespace) -> int:
    if arguments.points is not None:
        return _run_on_table(arguments)
    if arguments.output or arguments.columns or arguments.decimal_comma:
        raise InputError("-o, --columns and --decimal-comma go with --points")
    if arguments.y is None and arguments.data is not None:  # there is no INPUT
        arguments.input, arguments.x, arguments.y = None, arguments.input, arguments.x
    if arguments.y is None:
        raise InputError("an input and a point are required: INPUT X Y, or INPUT --points FILE")
    x, y = rational(arguments.x, "X"), rational(arguments.y, "Y")
    source = read_input(arguments)
    if source.is_map:
        x, y = Fraction(nearest_float(x, "X")), Fraction(nearest_float(y, "Y"))
    is_inside = _show_verdicts(source, x, y, arguments)
    for note in source.notes:
        say(note)
    return 0 if is_inside else OUTSIDE


def _run_on_table(arguments: argparse.Namespace) -> int:
    from geom.cli.point_table import answers_for, csv_text, json_rows
    from geom.formats.points import read_points
    from geom.formats.text import encoded

    _check_table_arguments(arguments)
    name, output = arguments.points, arguments.output or "-"
    content = read_limited(sys.stdin.buffer) if name == "-" else read_whole(name)
    source = read_input(arguments)
    try:
        table = read_points(content, arguments.columns, arguments.decimal_comma)
        answers = answers_for(source, table)
    except InputError as error:
        raise located(error, "standard input" if name == "-" else name) from None
    as_text = json_rows if arguments.json or output.lower().endswith(".json") else csv_text
    result = encoded(as_text(source, table, answers))
    if output == "-":
        sys.stdout.buffer.write(result)
    else:
        write_whole(output, result)
    for note in [*source.notes, *table.notes]:
        say(note)
    return 0


def _check_table_arguments(arguments: argparse.Namespace) -> None:
    if arguments.x is not None or arguments.explain:
        raise InputError("--points goes with neither X and Y nor --explain")
    if arguments.input == arguments.points == "-":
        raise InputError("standard input cannot be both the input and the points")
    output = arguments.output
    for file in filter(None, (arguments.input, arguments.points)):
        if output and file != "-" and os.path.exists(output) and os.path.samefile(output, file):
            raise InputError(f"-o {output}: this is an input, which would be lost")


def _show_verdicts(source: Input, x: Fraction, y: Fraction, arguments: argparse.Namespace) -> bool:
    verdicts: list[dict[str, Any]] = [
        _verdict(ruled, shape, source.is_map, x, y)
        | ({"crossings": crossing_facts(ruled.path, x, y)} if arguments.explain else {})
        for ruled, shape in zip(source.shapes, source.drawing, strict=True)
    ]
    holders = [verdict["name"] for verdict in verdicts if verdict["inside"]]
    if arguments.json:
        winding = sum(verdict["winding"] for verdict in verdicts)
        show(json_text({"inside": bool(holders), "winding": winding, "shapes": verdicts}))
        return bool(holders)
    show("inside" if holders else "outside")
    for name in holders if source.is_map else ():
        show(printable(name))
    if arguments.explain:
        _explain(verdicts)
    return bool(holders)


def _verdict(
    ruled: RuledPath, shape: Shape, is_feature: bool, x: Fraction, y: Fraction
) -> dict[str, Any]:
    path = ruled.path
    filled = shape.region.contains(x, y) if is_feature else path.contains(x, y, ruled.rule)
    clipped = filled and shape.clip is not None and not shape.clip.contains(x, y)
    return {
        "name": ruled.name,
        "rule": ruled.rule,
        "inside": filled and not clipped,
        "winding": path.winding(x, y),
        "on_path": filled and path.contains(x, y, lambda _: False),  # true by the path alone
        "clipped": clipped,
    }


def _explain(verdicts: list[dict[str, Any]]) -> None:
    met = [verdict for verdict in verdicts if verdict["crossings"] or verdict["on_path"]]
    if not met:
        show("\nThe ray toward +x crosses nothing, so the winding is 0.")
    for verdict in met:
        show(f"\n{printable(verdict['name'])}: {_reason(verdict)}")
        if verdict["crossings"]:
            columns = ["ray crosses at x", "sign", "command", "t"]
            show_table(columns, map(_crossing_row, verdict["crossings"]), numeric=2)


def _reason(verdict: dict[str, Any]) -> str:
    winding = f"winding {signed(verdict['winding'])}"
    if verdict["on_path"]:
        reason = f"the point is on the path, which counts as inside; just beside it, {winding}"
    elif NAMED[verdict["rule"]](verdict["winding"]) != (verdict["inside"] or verdict["clipped"]):
        side = "inside" if verdict["inside"] else "outside"
        reason = f"{winding} in all, but with its rings taken one by one the point is {side}"
    else:
        effect = "fills" if verdict["inside"] or verdict["clipped"] else "leaves empty"
        reason = f"{winding}, which {verdict['rule']} {effect}"
    return reason + (", but the point is outside its clip" if verdict["clipped"] else "")


def _crossing_row(crossing: dict[str, Any]) -> list[str]:
    command = "closing line" if crossing["command"] is None else str(crossing["command"])
    return [f"{crossing['x']:.10g}", signed(crossing["sign"]), command, f"{crossing['t']:.6g}"]
