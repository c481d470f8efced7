"""Refusals, Ctrl-C, failed allocations, leaks and threads, each row in a process of its own.

The exit status is 1 if a row fails.
"""

import argparse
import sys
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from benchmarks.child import Died
from benchmarks.markdown import table
from benchmarks.robustness import faults, interrupts, leaks, refusals, starvation, threads
from benchmarks.robustness.long_calls import LONG_CALLS
from benchmarks.robustness.questions import QUESTIONS
from benchmarks.robustness.verdict import Verdict


class Part(NamedTuple):
    names: Iterable[str]
    measure: Callable[[str], Verdict]
    header: Sequence[str]


PARTS = {
    "refusals": Part(refusals.EXCESSES, refusals.measure, refusals.HEADER),
    "interrupts": Part(LONG_CALLS, interrupts.measure, interrupts.HEADER),
    "starvation": Part(starvation.HUNGRY, starvation.measure, starvation.HEADER),
    "faults": Part(QUESTIONS, faults.measure, faults.HEADER),
    "leaks": Part(QUESTIONS, leaks.measure, leaks.HEADER),
    "threads": Part(QUESTIONS, threads.measure, threads.HEADER),
}


def row(part: Part, name: str) -> list[str]:
    try:
        cells, failure = part.measure(name)
    except Died as death:
        cells, failure = [""] * len(part.header), str(death)
    found = [name, *map(str, cells), f"FAILED: {failure}" if failure else "ok"]
    print(*found, sep="; ", file=sys.stderr, flush=True)
    return found


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.robustness", description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--only", default="", metavar="WORD", help="rows whose name has this")
    arguments = parser.parse_args()
    has_failed = False
    for title in arguments.parts:
        part = PARTS[title]
        rows = [row(part, name) for name in part.names if arguments.only in name]
        print(table([title.capitalize(), *part.header, "Verdict"], rows), end="\n\n")
        has_failed |= any(cells[-1] != "ok" for cells in rows)
    return int(has_failed)


if __name__ == "__main__":
    sys.exit(main())
