"""`remove_overlaps` on CFF outlines."""

import pytest
from fontTools.cffLib import FDArrayIndex, FDSelect, FontDict, PrivateDict
from fontTools.cffLib.CFFToCFF2 import convertCFFToCFF2

from tests.support.fonts import ADVANCE, cff_builder, cleaned, opened, saved, stored_path

BAR = "500 100 -500 hlineto return"
PLUS = "100 300 rmoveto -107 callgsubr 200 -300 rmoveto 100 500 -100 hlineto endchar"
PROGRAMS = {
    "A": f"300 100 hstem {PLUS}",
    "wide": f"250 {PLUS}",
    "bar": "300 100 hstem 100 300 rmoveto -107 callgsubr endchar",
    "grave": "0 0 rmoveto 100 100 -100 hlineto endchar",
    "Agrave": "300 650 65 193 endchar",
    "crowded": "300 550 65 193 endchar",
    "fractional": "0.25 0.5 rmoveto 300 0 100 200.75 0 300 rrcurveto "
    "-200 -420 rmoveto 500 310 -77 90 rlineto endchar",
}
CHANGED = ["A", "wide", "crowded", "fractional"]


def build(programs=PROGRAMS):
    font = cff_builder(programs, [BAR]).font
    if "wide" in programs:
        font["hmtx"]["wide"] = 850, 100
    return font


def strings_of(font):
    return font["CFF "].cff[0].CharStrings


def program_of(font, name):
    strings_of(font)[name].decompile()
    return strings_of(font)[name].program


def width_of(font, name):
    strings_of(font)[name].calcBounds(strings_of(font))
    return strings_of(font)[name].width


def test_widths_stay_and_only_changed_glyphs_lose_hints(tmp_path):
    before = saved(build())
    names, font = cleaned(before, tmp_path)
    assert names == CHANGED
    for name in ("bar", "Agrave"):
        assert strings_of(font)[name].bytecode == strings_of(opened(before))[name].bytecode
    assert (width_of(font, "A"), width_of(font, "wide")) == (ADVANCE, 850)
    assert "hstem" not in program_of(font, "A")


def test_all_hints_can_be_dropped(tmp_path):
    _, font = cleaned(saved(build()), tmp_path, hinting="drop")
    assert "hstem" not in program_of(font, "bar")
    assert width_of(font, "wide") == 850


def test_fractional_points_stay(tmp_path):
    _, font = cleaned(saved(build()), tmp_path)
    ends = [command[-2:] for command in stored_path(font.getGlyphSet(), "fractional").commands()]
    assert (0.25, 0.5) in ends


def test_bearings_and_bounds_follow_a_box_that_shrinks(tmp_path):
    hairy = "100 100 rmoveto 400 0 0 400 -400 0 -80 250 80 -250 rlineto endchar"
    _, font = cleaned(saved(build({"hairy": hairy})), tmp_path)
    assert (font["hmtx"]["hairy"], font["vmtx"]["hairy"]) == ((ADVANCE, 100), (1000, 300))
    assert font["CFF "].cff[0].FontBBox == [100, 100, 500, 500]
    assert font["head"].xMin == font["hhea"].minLeftSideBearing == 100


@pytest.mark.parametrize("hinting", ["keep", "drop"])
def test_cff2(tmp_path, hinting):
    font = opened(saved(build({name: PROGRAMS[name] for name in ("A", "bar")})))
    convertCFFToCFF2(font)
    names, font = cleaned(saved(font), tmp_path, hinting=hinting)
    assert names == ["A"]
    assert "CFF2" in font


def test_each_cid_glyph_has_its_own_dictionary_of_widths(tmp_path):
    font = build({"cid00001": f"100 {PLUS}", "cid00002": f"300 {PLUS}"})
    top = font["CFF "].cff[0]
    top.ROS, top.CIDCount = ("Adobe", "Identity", 0), 3
    top.FDArray, top.FDSelect = FDArrayIndex(), FDSelect(format=3)
    top.FDSelect.gidArray = [0, 0, 1]
    for nominal in (600, 400):
        entry = FontDict()
        entry.Private = PrivateDict()
        entry.Private.nominalWidthX, entry.Private.defaultWidthX = nominal, 0
        top.FDArray.append(entry)
    del top.Private
    names, font = cleaned(saved(font), tmp_path)
    assert names == ["cid00001", "cid00002"]
    assert [width_of(font, name) for name in names] == [ADVANCE, ADVANCE]
    assert strings_of(font)["cid00002"].private.nominalWidthX == 400
