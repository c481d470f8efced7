"""What one row found."""

from collections.abc import Sequence
from typing import NamedTuple


class Verdict(NamedTuple):
    cells: Sequence[object]
    failure: str  # empty if there is none
