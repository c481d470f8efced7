"""FOLDER OUT: simplify each path of each icon with skia-pathops."""

import sys
from contextlib import suppress
from pathlib import Path
from xml.etree import ElementTree

import pathops
from fontTools.pens.svgPathPen import SVGPathPen
from fontTools.svgLib.path import parse_path


def simplified(data: str, rule: str | None) -> str:
    path = pathops.Path()
    path.fillType = pathops.FillType.EVEN_ODD if rule == "evenodd" else pathops.FillType.WINDING
    parse_path(data, path.getPen())
    with suppress(pathops.PathOpsError):
        path.simplify()
    pen = SVGPathPen(None)
    path.draw(pen)
    return str(pen.getCommands())


def main(folder: Path, out: Path) -> None:
    out.mkdir(exist_ok=True)
    for file in folder.glob("*.svg"):
        tree = ElementTree.parse(file)
        for element in tree.iterfind(".//{*}path"):
            element.set("d", simplified(element.attrib["d"], element.get("fill-rule")))
        tree.write(out / file.name)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
