"""INPUT…: files, folders of them, standard input or `-d` path data; and what to do to them."""

import argparse
import os
import sys
from collections.abc import Collection, Iterator
from fractions import Fraction

from geom.errors import InputError
from geom.files import read_limited, read_whole
from geom.formats import PATH_DATA_START
from geom.formats.filling import FILLERS, FillOptions, Source, extension_of
from geom.rational import brief, rational
from geom.rules import NAMED

STANDARD_INPUT, DATA = "standard input", "-d"  # the names of inputs that have none


class PathData(str):
    """An input that is its own content."""


def add_source_arguments(
    parser: argparse.ArgumentParser, formats: Collection[str] = FILLERS
) -> None:
    add = parser.add_argument
    add("inputs", nargs="*", metavar="INPUT", help="a file or a folder; - is standard input")
    add("-d", "--data", action="append", default=[], help="SVG path data, as an input")
    add("--format", choices=formats, help="the format of an input that has no extension")
    add("--rule", choices=NAMED, help="the fill rule (default: each shape's own, or nonzero)")
    add("--fills-only", action="store_true", help="SVG: pass over strokes, text, masks and filters")
    if formats is FILLERS:
        add("--instance", metavar="AXIS=VALUE,...", help="variable fonts: such as wght=700")
    add_planar_argument(parser)


def add_planar_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--planar",
        action=argparse.BooleanOptionalAction,
        help="maps: the numbers are not degrees; or they are, and wide edges jump the antimeridian",
    )


def add_grid_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--grid", type=_step, help="round to multiples of this, such as 0.01")


def _step(text: str) -> Fraction:
    try:
        step = rational(text, "it")
    except InputError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
    if step <= 0:
        raise argparse.ArgumentTypeError(f"it is {brief(text)}, but must be positive")
    return step


def options_of(arguments: argparse.Namespace) -> FillOptions:
    given = vars(arguments)
    return FillOptions(**{name: given[name] for name in FillOptions._fields if name in given})


def is_folder_of_inputs(name: str) -> bool:
    """A UFO is a folder too, but one input."""
    return os.path.isdir(name) and extension_of(name) not in FILLERS


def _files(name: str, formats: Collection[str]) -> Iterator[str]:
    if not is_folder_of_inputs(name):
        yield name
        return
    for entry in sorted(os.scandir(name), key=lambda entry: entry.name):
        is_input = extension_of(entry.name) in formats or entry.is_dir(follow_symlinks=False)
        if is_input and not entry.name.startswith("."):
            yield from _files(entry.path, formats)


def _source(name: str, format: str | None) -> Source:
    """Path data has no extension of its own, so it is known by how it starts."""
    format, content = format or extension_of(name), None
    if name == "-":
        name, content = STANDARD_INPUT, read_limited(sys.stdin.buffer)
    elif format in ("", "txt") and os.access(name, os.R_OK):
        content = read_whole(name)
    if format in ("", "txt") and content and PATH_DATA_START.match(content):
        format = "path"
    return Source(name, format or "svg", format or "svg", content)


def sources_of(arguments: argparse.Namespace, formats: Collection[str] = FILLERS) -> list[Source]:
    """In the order given. A folder gives all its files of these formats, at any depth."""
    sources = []
    for given in [*arguments.inputs, *map(PathData, arguments.data)]:
        if isinstance(given, PathData):
            sources.append(Source(DATA, "path", "path", os.fsencode(given)))
        elif names := list(_files(given, formats)):
            sources += [_source(name, arguments.format) for name in names]
        else:
            raise InputError(f"{given}: no file in it ends in {', '.join(formats)}")
    if not sources:
        raise InputError("give an input: a file, - for standard input, or -d 'M0 0 ...'")
    return sources
