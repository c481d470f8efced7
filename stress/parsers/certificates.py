"""Certificates."""

import json
from functools import cache
from typing import Any

from hypothesis import note
from hypothesis import strategies as st

from geom import verify
from stress.parsers.damage import ODD_NUMBERS, damaged_json, damaged_text
from tests.support.certificates import certificate

DRAWINGS = [["M0 0 2 2V0L0 2Z"], ["M0 0Q2 4 4 0Z", "M0 1H5V3Z"], ["M0 0A1 1 0 0 1 1 1Z"]]
ROOTS = [
    {"polynomial": polynomial, "between": ["0", "2"]}
    for polynomial in (["-2", "0", "1"], ["0", "0"], ["1", "0"], ["1", "-2", "1"])
]


@cache
def _true_certificate(index: int) -> dict[str, Any]:
    return certificate(*DRAWINGS[index])


def damaged_certificate(draw: st.DrawFn) -> None:
    """One that is accepted for the same paths has the same faces."""
    true = _true_certificate(draw(st.integers(0, len(DRAWINGS) - 1)))
    if draw(st.booleans()):
        text = json.dumps(damaged_json(draw, true, [*ODD_NUMBERS, *ROOTS]))
    else:
        text = damaged_text(draw, json.dumps(true))
    note(repr(text))
    verify.check(text)
    accepted = json.loads(text)
    if accepted["paths"] == true["paths"]:
        found, expected = ([f["windings"] for f in each["faces"]] for each in (accepted, true))
        assert sorted(found) == sorted(expected)
