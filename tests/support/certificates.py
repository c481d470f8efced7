"""Certificates to verify and to tamper with."""

import json
from pathlib import Path

import geom

# Written by the first release. Never regenerate it: it stands for the files that users keep.
STORED = Path(__file__).parents[1] / "data" / "certificate_v1.json"


def stored():
    return json.loads(STORED.read_text())


def certificate(*operands):
    """Each operand is SVG path data, or a list of commands."""
    paths = [
        geom.Path.from_svg(operand)
        if isinstance(operand, str)
        else geom.Path.from_commands(operand)
        for operand in operands
    ]
    return geom.Arrangement(*paths).certificate()
