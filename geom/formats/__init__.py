"""Files in. A format's module loads on first use."""

import os
from importlib import import_module
from typing import IO, TYPE_CHECKING

from geom.drawn.arguments import located
from geom.errors import InputError
from geom.rational import brief

if TYPE_CHECKING:
    from geom.drawing import Drawing

# By extension. Each module has `read_drawing(file: IO[bytes]) -> Drawing`.
READERS = {
    "svg": "geom.formats.svg",
    "svgz": "geom.formats.svg",
}


def read(
    file: str | os.PathLike[str] | IO[bytes], *, fills_only: bool = False, format: str | None = None
) -> "Drawing":
    """Read a drawing from a path, or from a file opened in binary mode.

    `format` is an extension, such as "svg". It defaults to the file's own; without one, to SVG.
    With `fills_only`, answers leave out the paint that geom does not model, instead of raising.
    """
    if isinstance(file, str | os.PathLike):
        with open(file, "rb") as opened:
            return read(opened, fills_only=fills_only, format=format)
    if not hasattr(file, "read") or not isinstance(file.read(0), bytes):
        raise InputError(f"the file is {brief(file)}, but must be a path or open in binary mode")
    name = getattr(file, "name", None)
    name = name if isinstance(name, str) else ""
    try:
        reader = _reader(format or os.path.splitext(name)[1] or "svg")
        drawing: Drawing = import_module(reader).read_drawing(file)
    except InputError as error:
        raise (located(error, name) if name else error) from None
    return drawing.replace(fills_only=True) if fills_only else drawing


def _reader(extension: str) -> str:
    reader = READERS.get(extension.lower().removeprefix("."))
    if reader is None:
        raise InputError(f"the format is {brief(extension)}, but must be {', '.join(READERS)}")
    return reader
