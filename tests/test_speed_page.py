"""The speed page shows every row of the benchmark, and hides no loss or wrong answer."""

import pytest

from benchmarks import page
from benchmarks.results import Check, Result
from benchmarks.rows import ROWS

MARKED = "Before\n<!-- rows: repair -->\nold figures\n<!-- end -->\nAfter\n"


def test_every_row_has_one_place():
    blocks = page.BLOCK.findall(page.PAGE.read_text("utf-8"))
    assert sorted(row for _, rows, _ in blocks for row in rows.split()) == sorted(ROWS)


def test_only_the_marked_text_is_rewritten():
    right, wrong = Check.of_each([True], "areas"), Check.of_each([True, False], "areas")
    results = [
        Result.beside_fastest("won", 1, {"slow": 9, "fast": 3}, right),
        Result.beside_fastest("lost", 4, {"fast": 3}, right),
        Result.beside_fastest("wrong", 1, {"fast": 3}, wrong),
    ]
    text = page.filled(MARKED, {"repair": results})
    assert text.startswith("Before\n") and text.endswith("After\n") and "old" not in text
    assert "| won | fast | 3 s | 1 s | 3 | 2 met | slow 9 s |" in text
    assert "| **0.75, a loss** | 2 **missed** |" in text
    assert "| **wrong answer** | 2 **missed** |" in text
    assert page.filled(text, {"repair": results}) == text


def test_a_row_without_a_place_is_refused():
    with pytest.raises(page.Incomplete, match="locate"):
        page.filled(MARKED, {"repair": [], "locate": []})
