"""The audit, on engines made of our own coverage with faults planted in them."""

import json
import shlex
import sys

import numpy as np
import pytest
from PIL import Image

import geom
from geom.audit import Case, CommandEngine, Engine, Fill, audit, suite
from geom.cli import main

SUITE = suite()
SQUARES = "M4 4h30v30h-30z M20 20h30v30h-30z"
PYTHON = f"{shlex.quote(sys.executable)} -I -S -c"


class Exact(Engine):
    name, curves = "exact", "QCKA"

    def path(self, fill):
        return fill.path

    def rule(self, fill):
        return fill.rule

    def region(self, case):
        filled = (self.path(fill).fill(self.rule(fill)) for fill in case.fills)
        return geom.union_all(filled).transform(*case.transform)

    def draw(self, case):
        return np.rint(self.region(case).coverage(case.size, case.size) * 255).astype(np.uint8)


class WrongRule(Exact):
    def rule(self, fill):
        return "evenodd"


class Shifted(Exact):
    def path(self, fill):
        return fill.path.translate(0.5, 0.5)


class DropsThirdContour(Exact):
    def path(self, fill):
        return fill._replace(contours=fill.contours[:2] + fill.contours[3:]).path


def family(name):
    return [case for case in SUITE if case.family == name]


def case_of_data(data, rule="nonzero"):
    return Case("case", "own", (Fill.of(geom.Path.from_svg(data), rule),), 64)


def test_our_coverage_in_8_bits_passes():
    result = audit(Exact(), SUITE, tolerance="1/510")
    assert result.score["passed"] == len(SUITE)
    assert 0 < result.score["edge_mean"] < 0.5 / 255


def test_a_wrong_rule_is_caught_and_named():
    failures = audit(WrongRule(), family("fill rules") + family("nesting"), shrink=False).failures
    assert {"fill rules 0", "nesting 0"} <= {verdict.case.name for verdict in failures}
    for verdict in failures:
        assert verdict.case.fills[0].rule == "nonzero" and "fill" in verdict.faults
        assert verdict.comparison.hints == ["wrong fill rule: the image matches evenodd"]


def test_a_half_pixel_shift_is_caught_and_named():
    for verdict in audit(Shifted(), family("plain") + family("arcs"), shrink=False).verdicts:
        assert verdict.faults == ("edge",)
        assert "shifted by (0.5, 0.5)" in verdict.comparison.hints[0]


def test_a_dropped_contour_is_caught_and_shrunk():
    result = audit(DropsThirdContour(), family("nesting") + family("plain"))
    assert {verdict.case.family for verdict in result.failures} == {"nesting"}
    (shrunk,) = (verdict.shrunk for verdict in result.failures if verdict.shrunk)
    (fill,) = shrunk.case.fills
    assert len(fill.contours) == 3 and len(fill.commands) <= 8
    assert "fill" in audit(DropsThirdContour(), [shrunk.case], shrink=False).verdicts[0].faults


def test_wrong_hit_tests_fail_but_ties_do_not():
    class Hits(Exact):
        def hit_test(self, case, x, y):
            return self.region(case).contains(x, y, boundary="exclude") & (x < 40)

    cases = [case_of_data("M.5 0h4v4h-4z"), case_of_data("M38 0h4v4h-4z")]
    tied, wrong = audit(Hits(), cases, shrink=False).verdicts
    assert (tied.faults, tied.hit_errors) == ((), (0, 8, None))
    assert (wrong.faults, wrong.hit_errors) == (("hit test",), (8, 0, (40.5, 0.5)))


def test_an_engine_is_judged_on_what_it_can_be_given():
    class Coarse(Exact):
        curves, rules, reach = "C", ("evenodd",), 100

        def rounded(self, case):
            return case.with_points(lambda x, y: (x // 4 * 4, y // 4 * 4))

    cases = list(map(case_of_data, ["M3 3h20v20z", SQUARES, "M0 0Q9 0 9 9", "M0 0C200 0 9 0 9 9"]))
    rounded, rule, curve, far = audit(Coarse(), cases).verdicts
    assert (rounded.status, rounded.case.fills[0].data) == ("passed", "M0 0 L20 0 L20 20 Z")
    assert (rule.status, rule.reason) == ("cannot express", "the nonzero rule")
    assert (curve.status, curve.reason) == ("cannot express", "quadratic curves")
    assert (far.status, far.reason) == ("cannot express", "numbers past 100")


def test_the_suite_follows_its_seed_and_size():
    assert suite(seed=0) == SUITE
    assert not set(suite(seed=1)) & set(SUITE)
    for small, case in zip(suite(count=1, size=32), suite(count=1), strict=True):
        assert small.drawing.region.area == pytest.approx(case.drawing.region.area / 4)


@pytest.mark.parametrize(
    ("program", "reason"),
    [
        ("import sys; sys.exit(sys.argv[3])", "exit status 1: $HOME;*|64"),
        ("pass", "it wrote no PNG file"),
        ("import shutil, sys; shutil.copy(*sys.argv[1:3])", "the image is not a PNG file"),
    ],
)
def test_a_command_that_fails_is_a_finding_and_meets_no_shell(program, reason):
    engine = CommandEngine(f"{PYTHON} '{program}' {{svg}} {{png}} $HOME;*|{{size}}")
    (verdict,) = audit(engine, SUITE[:1], shrink=False).verdicts
    assert (verdict.faults, verdict.reason) == (("crash",), reason)


def test_a_command_that_hangs_is_stopped():
    engine = CommandEngine(f"{PYTHON} 'import time; time.sleep(60)' {{svg}} {{png}}", timeout=0.1)
    assert "did not end" in audit(engine, SUITE[:1], shrink=False).verdicts[0].reason


def test_the_command_line(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Image.fromarray(Exact().draw(case_of_data(SQUARES))).save("squares.png")
    (tmp_path / "squares.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 640">'
        f'<path transform="scale(10)" d="{SQUARES}"/></svg>'
    )
    copy = f"{PYTHON} 'import shutil, sys; shutil.copy(*sys.argv[2:])' {{svg}} squares.png {{png}}"
    words = ["audit", "squares.svg", "--command", copy, "--no-shrink"]
    assert main(words) == 0
    assert main([*words, "--rule", "evenodd", "--allow", "1"]) == 0
    assert main([*words, "--rule", "evenodd", "-o", "audit.json"]) == 1
    assert "the image matches nonzero" in capsys.readouterr().out
    facts = json.loads((tmp_path / "audit.json").read_text())
    assert (facts["passed"], facts["engines"][0]["score"]["fill_errors"]) == (False, 12 * 12)
    assert main([*words, "--size", "32", "--json"]) == 1
    assert "64 by 64, not 32 by 32" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([], "name an engine"),
        (["kairo"], "kairo is neither an engine"),
        (["cairo"], "pip install pycairo"),
        (["--command", "prog {svg}"], "must hold both"),
        (["--command", "'prog"], "no closing quotation"),
        (["--command", "./absent {svg} {png}"], "was not found"),
        (["resvg", "-o", "report.pdf"], "must end in"),
        (["resvg", "--size", "0"], "--size"),
        (["resvg", "-d", "M99 99h5v5z"], "fills nothing within"),
        (["resvg", "-d", ""], "fills nothing within"),
    ],
)
def test_bad_input(words, message, capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "cairo", None)
    monkeypatch.delitem(sys.modules, "geom.audit.engines.cairo", raising=False)
    assert main(["audit", *words]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line
