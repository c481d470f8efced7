"""Threads ask one question of shared objects, while another changes python-flint's precision."""

import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle

from flint import ctx

from benchmarks.child import in_child
from benchmarks.robustness.questions import QUESTIONS, Question
from benchmarks.robustness.verdict import Verdict

HEADER = "Answers", "Wrong", "Precisions overwritten"
ASKERS, ROUNDS = 4, 200


def _meddle(done: threading.Event) -> int:
    """How often the precision was not as this thread had left it."""
    overwritten = 0
    for bits in cycle((2, 9, 777)):
        ctx.prec = bits
        is_done = done.wait(1e-5)
        overwritten += ctx.prec != bits
        if is_done:
            break
    return overwritten


def race(name: str, rounds: int) -> tuple[int, int]:
    """The wrong answers, and the overwritten precisions. This changes the process's settings."""
    expected, wrong = QUESTIONS[name]()(), 0
    start, done = threading.Barrier(ASKERS), threading.Event()

    def ask(question: Question) -> object:
        start.wait()
        return question()

    sys.setswitchinterval(1e-6)
    with ThreadPoolExecutor(ASKERS + 1) as pool:
        meddler = pool.submit(_meddle, done)
        try:
            for _ in range(rounds):
                answers = pool.map(ask, [QUESTIONS[name]()] * ASKERS)
                wrong += sum(answer != expected for answer in answers)
        finally:
            done.set()
    return wrong, meddler.result()


def measure(name: str) -> Verdict:
    wrong, overwritten = in_child(lambda: race(name, ROUNDS), 120)
    return Verdict([ASKERS * ROUNDS, wrong, overwritten], "a race" if wrong or overwritten else "")
