"""The limits on work that a caller can change."""

from geom import kernel
from geom.errors import InputError
from geom.rational import brief

MOST_CROSSINGS = 2**27  # the kernel's tables have 32-bit indices


def set_limits(*, crossings: int) -> None:
    """Allow this many crossings in one arrangement, in this process. The default is ten million."""
    if type(crossings) is not int or not 0 <= crossings <= MOST_CROSSINGS:
        raise InputError(
            f"crossings is {brief(crossings)}, but must be from 0 to {MOST_CROSSINGS:,}"
        )
    kernel.SWITCH.most_crossings = crossings
