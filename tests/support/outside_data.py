"""Test data that is not part of the checkout."""

import json
import os
from functools import cache
from pathlib import Path

import pytest

CASES = Path(__file__).resolve().parents[3] / "shared" / "cases"


def require(folder, remedy):
    """Skip the test if `folder` is absent. In CI a skip would go unseen, so fail there."""
    if not folder.is_dir():
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop(f"{folder} is absent: {remedy}")


@cache
def geometry_cases():
    files = sorted(file for file in CASES.glob("*.jsonl") if file.stem != "canvas")
    return [json.loads(line) for file in files for line in file.read_text("utf-8").splitlines()]


def case_parameters(*operations):
    """Parameters for the `case` fixture. Without cases there is one, which reports that."""
    chosen = [case for case in geometry_cases() if case["op"] in operations]
    return [pytest.param(case, id=case["id"]) for case in chosen] or [None]


def for_cases(*operations):
    return pytest.mark.parametrize("case", case_parameters(*operations), indirect=True)
