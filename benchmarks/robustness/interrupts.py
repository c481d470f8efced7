"""How long Ctrl-C can be kept waiting.

A timer's handler first runs as often as the call lets it, which finds the worst moment of all.
Then SIGINT is sent from outside, at several moments.
"""

import multiprocessing
import os
import signal
import time
from multiprocessing.connection import Connection
from types import FrameType
from typing import NamedTuple

from benchmarks.child import in_child
from benchmarks.robustness.long_calls import LONG_CALLS, Call
from benchmarks.robustness.verdict import Verdict

HEADER = "Whole call", "Longest deaf spell", "Slowest SIGINT"
SHARES = 0.1, 0.35, 0.6  # of the call, after which SIGINT is sent
TICK, ALLOWED = 0.005, 1.0
MEMORY = 8 * 10**9


class Spell(NamedTuple):
    seconds: float
    place: str  # the Python line at which it ended


def longest_deaf_spell(call: Call) -> Spell:
    """In processor time of the calling thread."""
    last, longest = time.thread_time(), Spell(0, "")

    def note(number: int, frame: FrameType | None) -> None:
        nonlocal last, longest
        if (seconds := time.thread_time() - last) > longest.seconds:
            place = f"{frame.f_code.co_filename}:{frame.f_lineno}" if frame else "its end"
            longest = Spell(seconds, place)
        last = time.thread_time()

    signal.signal(signal.SIGALRM, note)
    signal.setitimer(signal.ITIMER_REAL, TICK, TICK)
    call()
    signal.setitimer(signal.ITIMER_REAL, 0)
    note(0, None)
    return longest


def _be_interrupted(name: str, pipe: Connection) -> tuple[float, Spell]:
    signal.signal(signal.SIGINT, signal.default_int_handler)  # background jobs ignore it
    call = LONG_CALLS[name]()
    wall, start = time.monotonic(), time.process_time()
    spell = longest_deaf_spell(call)
    wall, whole = time.monotonic() - wall, time.process_time() - start
    for share in SHARES:
        try:
            pipe.send(share * wall)
            while True:
                call()
        except KeyboardInterrupt:
            pipe.send(time.monotonic())
    return whole, spell


def measure(name: str) -> Verdict:
    ours, theirs = multiprocessing.Pipe(duplex=False)
    waits = []

    def interrupt(child: int) -> None:
        theirs.close()
        for _ in SHARES:
            time.sleep(ours.recv())
            sent = time.monotonic()
            os.kill(child, signal.SIGINT)
            waits.append(ours.recv() - sent)

    whole, spell = in_child(lambda: _be_interrupted(name, theirs), 120, MEMORY, interrupt)
    cells = [f"{seconds:.2f} s" for seconds in (whole, spell.seconds, max(waits))]
    return Verdict(cells, f"deaf until {spell.place}" if spell.seconds > ALLOWED else "")
