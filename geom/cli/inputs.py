"""INPUT: a file, standard input or `-d` path data."""

import argparse
import io
import sys
from typing import NamedTuple

import geom
from geom.cli.sources import add_planar_argument
from geom.drawing.skipped import summary
from geom.drawn.arguments import located
from geom.errors import InputError
from geom.files import read_limited, read_whole
from geom.formats import MAPS, PATH_DATA_START, READERS
from geom.formats.filling import extension_of
from geom.picture.shapes import RuledPath
from geom.rules import NAMED


class Input(NamedTuple):
    name: str
    shapes: list[RuledPath]
    clips: list[geom.Region | None]  # by shape
    notes: list[str]  # what the answer leaves out
    drawing: geom.Drawing  # the same shapes, with the same rules
    is_map: bool = False


def add_input_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "input", nargs="?", metavar="INPUT", help="SVG, path data or a map; - is standard input"
    )
    parser.add_argument("-d", "--data", help="SVG path data, in place of INPUT")
    parser.add_argument(
        "--rule", choices=NAMED, help="the fill rule (default: each shape's own, or nonzero)"
    )
    parser.add_argument("--format", choices=READERS, help="that of an input with no extension")
    add_planar_argument(parser)


def read_input(arguments: argparse.Namespace) -> Input:
    file, data, rule = arguments.input, arguments.data, arguments.rule
    if (file is None) == (data is None):
        raise InputError("give one input: a file, - for standard input, or -d 'M0 0 ...'")
    name = {None: "-d", "-": "standard input"}.get(file, file)
    if file is None:
        return _from_path_data(name, data, rule)
    content = read_limited(sys.stdin.buffer) if file == "-" else read_whole(file)
    if not content.strip():
        raise InputError(f"{name} is empty")
    if PATH_DATA_START.match(content):
        return _from_path_data(name, content.decode("utf-8-sig", "replace"), rule)
    return _from_document(name, content, arguments)


def _from_path_data(name: str, data: str, rule: str | None) -> Input:
    try:
        path = geom.Path.from_svg(data)
    except InputError as error:
        raise located(error, name) from None
    shape = RuledPath("path", path, rule or "nonzero")
    return Input(name, [shape], [None], [], geom.Drawing([geom.Shape(path, shape.rule)]))


def _from_document(name: str, content: bytes, arguments: argparse.Namespace) -> Input:
    stream = io.BytesIO(content)
    stream.name = name
    drawing = geom.read(stream, fills_only=True, format=arguments.format, planar=arguments.planar)
    drawing = drawing.with_rule(arguments.rule) if arguments.rule else drawing
    clips = [shape.clip for shape in drawing]
    if (arguments.format or extension_of(name)) in MAPS:
        features = [RuledPath(str(shape.source), shape.path, str(shape.rule)) for shape in drawing]
        return Input(name, features, clips, list(drawing.warnings), drawing, is_map=True)
    shapes = [
        RuledPath(f"#{shape.id}" if shape.id else f"shape {i}", shape.path, str(shape.rule))
        for i, shape in enumerate(drawing.shapes)
    ]
    skipped = [paint for paint in drawing.skipped if not paint.color_only]
    notes = summary("only fills count, so this leaves out", skipped)
    return Input(name, shapes, clips, notes, drawing)
