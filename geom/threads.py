"""How many threads large jobs may use."""

import os
from numbers import Integral

from geom import kernel
from geom.errors import InputError
from geom.rational import brief


def set_threads(count: int | None = None) -> int:
    """Let one call use at most `count` threads; by default, one for each available core.

    Results do not depend on it. Returns the previous setting.
    """
    if count is None:
        has_affinity = hasattr(os, "sched_getaffinity")  # macOS and Windows have none
        count = len(os.sched_getaffinity(0)) if has_affinity else os.cpu_count() or 1
    if isinstance(count, bool) or not isinstance(count, Integral | int) or not 0 < count < 2**31:
        raise InputError(
            f"set_threads: the count is {brief(count)}, but must be a positive integer"
        )
    previous, kernel.SWITCH.threads = kernel.SWITCH.threads, int(count)
    return previous


set_threads()
