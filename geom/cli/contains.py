"""`geom contains`."""

import argparse
from fractions import Fraction
from typing import Any

from geom import Region
from geom.cli.inputs import add_input_arguments, read_input
from geom.cli.output import json_text, printable, say, show, show_table
from geom.picture.shapes import RuledPath, crossing_facts
from geom.picture.style import signed
from geom.rational import rational

OUTSIDE = 1


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input_arguments(parser)
    parser.add_argument("x", metavar="X", help="taken exactly, such as 2, -1.5, 1/3 or -1e3")
    parser.add_argument("y", metavar="Y")
    parser.add_argument(
        "--explain", action="store_true", help="list the signed crossings of the ray toward +x"
    )
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(arguments: argparse.Namespace) -> int:
    x, y = rational(arguments.x, "X"), rational(arguments.y, "Y")
    source = read_input(arguments)
    verdicts = [
        _verdict(shape, clip, x, y, arguments.explain)
        for shape, clip in zip(source.shapes, source.clips, strict=True)
    ]
    inside = any(verdict["inside"] for verdict in verdicts)
    if arguments.json:
        winding = sum(verdict["winding"] for verdict in verdicts)
        show(json_text({"inside": inside, "winding": winding, "shapes": verdicts}))
    else:
        show("inside" if inside else "outside")
        if arguments.explain:
            _explain(verdicts)
    for note in source.notes:
        say(note)
    return 0 if inside else OUTSIDE


def _verdict(
    shape: RuledPath, clip: Region | None, x: Fraction, y: Fraction, explain: bool
) -> dict[str, Any]:
    path = shape.path
    filled = path.contains(x, y, shape.rule)
    clipped = filled and clip is not None and not clip.contains(x, y)
    return {
        "name": shape.name,
        "rule": shape.rule,
        "inside": filled and not clipped,
        "winding": path.winding(x, y),
        "on_path": path.contains(x, y, lambda _: False),  # true by the path alone
        "clipped": clipped,
    } | ({"crossings": crossing_facts(path, x, y)} if explain else {})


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
    else:
        effect = "fills" if verdict["inside"] or verdict["clipped"] else "leaves empty"
        reason = f"{winding}, which {verdict['rule']} {effect}"
    return reason + (", but the point is outside its clip" if verdict["clipped"] else "")


def _crossing_row(crossing: dict[str, Any]) -> list[str]:
    command = "closing line" if crossing["command"] is None else str(crossing["command"])
    return [f"{crossing['x']:.10g}", signed(crossing["sign"]), command, f"{crossing['t']:.6g}"]
