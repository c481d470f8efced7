"""The limits that a caller can change. Each is read where it is used, so a change acts at once."""

from types import SimpleNamespace

from geom import kernel
from geom.errors import InputError
from geom.rational import brief

LIMITS = SimpleNamespace(
    most_curve_bits=40_000,
    most_file_bytes=1_000_000_000,
    most_svg_bytes=100_000_000,
    most_svg_elements=1_000_000,
    most_svg_copies=200_000,
)

_KERNELS = {"segments": 2**27, "crossings": 2**27, "work": 2**62}  # its indices have 32 bits
_HIGHEST = _KERNELS | {name.removeprefix("most_"): 2**62 for name in vars(LIMITS)}


def _holder(name: str) -> object:
    return kernel.SWITCH if name in _KERNELS else LIMITS


def get_limits() -> dict[str, int]:
    """The limits now in force, by the names that `set_limits` takes."""
    return {name: getattr(_holder(name), f"most_{name}") for name in _HIGHEST}


def set_limits(**limits: int) -> dict[str, int]:
    """Change limits for this whole process, and return all as they were before.

    The names are segments, crossings, work, curve_bits, file_bytes, svg_bytes, svg_elements and
    svg_copies. If one value is refused, none is changed.
    """
    for name, value in limits.items():
        if name not in _HIGHEST:
            raise InputError(f"{brief(name)} is no limit; there are {', '.join(_HIGHEST)}")
        if type(value) is not int or not 0 <= value <= _HIGHEST[name]:
            wanted = f"a whole number from 0 to {_HIGHEST[name]:,}"
            raise InputError(f"{name} is {brief(value)}, but must be {wanted}")
    before = get_limits()
    for name, value in limits.items():
        setattr(_holder(name), f"most_{name}", value)
    return before
