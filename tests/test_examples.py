import runpy
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parent.parent / "examples"

OUTPUTS = {
    "repair_with_dask.py": ["valid before: 0 of 2000", "valid after: 2000 of 2000", "area: 4000"],
    "donut.py": ["area: 7500*pi", "contains the centre: False", "windings: [-1, 0]"],
    "overlapping_squares.py": [
        "winding in the overlap: 2",
        "nonzero: the overlap is filled, and the area is 17500",
        "evenodd: the overlap is empty, and the area is 15000",
    ],
}


@pytest.mark.parametrize("name", OUTPUTS)
def test_example_prints(name, capsys):
    runpy.run_path(str(EXAMPLES / name), run_name="__main__")
    assert capsys.readouterr().out.splitlines() == OUTPUTS[name]
