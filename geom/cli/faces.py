"""`geom faces`."""

import argparse
import os
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction

from geom import Arrangement, InputError
from geom.cli.face_table import show_faces
from geom.cli.inputs import Input, add_input_arguments, read_input
from geom.cli.output import check_output, counted, json_text, say, show
from geom.files import write_whole
from geom.picture import faces_picture, picture_png
from geom.picture.page import faces_page
from geom.picture.shapes import RuledPath, face_facts

SUFFIXES = (".svg", ".png", ".html", ".json")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input_arguments(parser)
    parser.add_argument("--json", action="store_true", help="print JSON in place of the table")
    parser.add_argument("--exact", action="store_true", help="add each face's exact area")
    parser.add_argument(
        "-o",
        "--output",
        metavar="FILE",
        help="write a picture (.svg, .png), a page to explore (.html) or the JSON (.json)",
    )
    parser.add_argument(
        "--certificate", metavar="FILE", help="also write the exact result, for `geom verify`"
    )
    parser.add_argument("--y-up", action="store_true", help="draw +y upward, as fonts and maps do")


def run(arguments: argparse.Namespace) -> int:
    if arguments.output is not None:
        check_output(arguments.output, SUFFIXES, [arguments.input])
    if arguments.certificate is not None:
        _check_certificate(arguments.certificate, arguments.output, arguments.input)
    source = read_input(arguments)
    arguments.y_up |= source.is_map
    arrangement = Arrangement(*(shape.path for shape in source.shapes))
    if arguments.output is not None:
        write_whole(arguments.output, _file_content(arrangement, source, arguments))
    if arguments.certificate is not None:
        from geom.certificate import certificate_text

        write_whole(arguments.certificate, certificate_text(arrangement.certificate()).encode())
    if arguments.json:
        show(_json(arrangement, source.shapes, arguments.exact))
    elif arguments.output is None:
        show_faces(arrangement, source.shapes, arguments.exact)
    for note in source.notes:
        say(note)
    for shape in source.drawing if source.is_map else ():
        if shape.region != shape.path.fill(shape.rule):
            say(f"{shape.source} has rings that overlap, so windings do not tell what it fills")
    if clipped := sum(clip is not None for clip in source.clips):
        say(f"clips do not cut faces, so this shows {counted(clipped, 'clipped shape')} whole")
    return 0


def _check_certificate(name: str, output: str | None, file: str | None) -> None:
    check_output(name, [".json"], [file], "--certificate")
    if output is not None and os.path.realpath(output) == os.path.realpath(name):
        raise InputError(f"-o and --certificate both name {name}")


def _file_content(arrangement: Arrangement, source: Input, arguments: argparse.Namespace) -> bytes:
    name = arguments.output.lower()
    if name.endswith(".json"):
        return (_json(arrangement, source.shapes, arguments.exact) + "\n").encode()
    if name.endswith(".html"):
        title = "path data" if arguments.input is None else os.path.basename(source.name)
        page = faces_page(arrangement, source.shapes, title, y_up=arguments.y_up)
        return page.encode(errors="replace")
    picture = faces_picture(arrangement, y_up=arguments.y_up)
    return picture_png(picture) if name.endswith(".png") else picture.encode()


def _ratio_text(value: Fraction) -> str:
    # str refuses very long ints
    return f"{Decimal(value.numerator)}/{Decimal(value.denominator)}".removesuffix("/1")


def _json(arrangement: Arrangement, shapes: Sequence[RuledPath], exact: bool) -> str:
    faces = [
        face_facts(face, shapes)
        | {"point": list(map(_ratio_text, face.point))}
        | ({"exact_area": str(face.exact_area())} if exact else {})
        for face in arrangement.faces
    ]
    return json_text({"shapes": [{"name": s.name, "rule": s.rule} for s in shapes], "faces": faces})
