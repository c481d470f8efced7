"""The door to the exact tier, and the test switch that sends every question through it."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from geom.native import native

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    FloatArray = PointArray = NDArray[np.float64]
    IntArray = NDArray[np.int64]
else:
    FloatArray = PointArray = IntArray = Any


class Switch:
    abstain: bool  # makes every filter abstain
    exact_calls: int  # how often compiled code has needed Python's exact numbers

    def __init__(self) -> None:
        self.abstain = False
        self.exact_calls = 0


SWITCH: Switch = Switch()


def the_switch() -> Switch:
    return SWITCH


@native
def exact_tier() -> Any:
    """geom.exact, which loads python-flint on first use."""
    SWITCH.exact_calls += 1
    return import_module("geom.exact")
