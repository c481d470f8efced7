"""What is left behind by many calls, each on new objects."""

import gc
import sys

from benchmarks.child import in_child, peak_bytes
from benchmarks.robustness.questions import QUESTIONS, is_cheap
from benchmarks.robustness.verdict import Verdict

HEADER = "Calls", "Python blocks kept", "Growth of the peak"
CHEAP_CALLS, DEAR_CALLS, WARMING_CALLS = 1_000_000, 10_000, 300
SPARE_BLOCKS, SPARE_BYTES = 500, 1_000_000  # free lists and the allocator's arenas


def growth(name: str, calls: int) -> tuple[int, int]:
    """In live blocks, and in bytes of the process's peak."""

    def after(count: int) -> tuple[int, int]:
        for _ in range(count):
            QUESTIONS[name]()()
        gc.collect()
        return sys.getallocatedblocks(), peak_bytes()

    (blocks, peak), (later_blocks, later_peak) = after(min(calls, WARMING_CALLS)), after(calls)
    return later_blocks - blocks, later_peak - peak


def measure(name: str) -> Verdict:
    calls = CHEAP_CALLS if is_cheap(name) else DEAR_CALLS
    blocks, size = in_child(lambda: growth(name, calls), 600)
    failure = "it leaks" if blocks > SPARE_BLOCKS or size > SPARE_BYTES else ""
    return Verdict([f"{calls:,}", blocks, f"{size // 1000} kB"], failure)
