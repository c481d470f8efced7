"""Number text, and SVG path data."""

from decimal import Decimal
from fractions import Fraction

import pytest
from fontTools.pens.recordingPen import RecordingPen
from fontTools.svgLib.path import parse_path
from hypothesis import note
from hypothesis import strategies as st

import geom
from stress.parsers.damage import damaged_text, no_refusal, odd_numbers

ARGUMENTS = {"M": 2, "L": 2, "H": 1, "V": 1, "C": 6, "S": 4, "Q": 4, "T": 2, "A": 7, "Z": 0}
PEN_LETTERS = {"moveTo": "M", "lineTo": "L", "qCurveTo": "Q", "curveTo": "C"}

decimals = st.builds(
    "{}{}{}".format,
    st.sampled_from(["", "", "-", "+"]),
    st.sampled_from(["{0}", "{0}.{1}", ".{1}"]).flatmap(
        lambda form: st.builds(form.format, st.integers(0, 99), st.integers(0, 10**20))
    ),
    st.sampled_from(["", "", "", "e1", "E-2", "e+0", "e-30"]),
)


def number_text(draw: st.DrawFn) -> None:
    """Text that is taken has the value that Python gives it, as an argument and in path data."""
    text = damaged_text(draw, draw(decimals | odd_numbers | st.fractions().map(str)))
    note(repr(text))
    ((_, value, _),) = geom.Path().move_to(text, 0).commands(exact=True)
    assert value == Fraction(text if "/" in text else Decimal(text))
    assert geom.Path.from_svg(f"M0 {text}").commands(exact=True) == [("M", 0, value)]


def path_data(draw: st.DrawFn, letters: str, numbers: st.SearchStrategy[str] = decimals) -> str:
    """Well-formed, with implied commands and separators left out where they may be."""
    text, previous = "", ""
    for letter in ["M", *draw(st.lists(st.sampled_from(letters), min_size=1, max_size=6))]:
        letter = draw(st.sampled_from([letter, letter.lower()]))
        words = [draw(numbers) for _ in range(ARGUMENTS[letter.upper()])]
        if letter in "Aa":
            words[3:5] = draw(st.sampled_from(["00", "01", "10", "11"]))
        text += " " if letter == previous and words and draw(st.booleans()) else letter
        for index, word in enumerate(words):
            gaps = [" ", ",", " ,\n"] if index else [" ", ""]
            text += draw(st.sampled_from(gaps + [""] * (word[0] in "+-"))) + word
        previous = letter
    return text


def path_data_as_fonttools(draw: st.DrawFn) -> None:
    """Without arcs, which fontTools turns into cubics."""
    note(text := path_data(draw, "LHVCSQT"))
    parse_path(text, pen := RecordingPen())
    expected = [(PEN_LETTERS[name], *sum(points, ())) for name, points in pen.value if points]
    found = geom.Path.from_svg(text).commands()
    assert [command[0] for command in found] == [command[0] for command in expected]
    for ours, theirs in zip(found, expected, strict=True):
        assert ours[1:] == pytest.approx(theirs[1:], rel=0, abs=1e-10)


def damaged_path_data(draw: st.DrawFn) -> None:
    """What is taken can be written exactly, and reads back the same."""
    text = damaged_text(draw, path_data(draw, "".join(ARGUMENTS)), list("MmZzAaHhTtx"))
    note(repr(text))
    path = geom.Path.from_svg(text)
    written = path.to_svg(exact=True)
    with no_refusal(written[:80]):
        assert geom.Path.from_svg(written) == path
