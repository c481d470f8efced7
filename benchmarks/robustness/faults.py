"""A call is cut short by a failed allocation or an interrupt, and must be right when made again."""

import signal
import time
from collections import Counter
from collections.abc import Callable
from functools import partial

from benchmarks.child import in_child
from benchmarks.robustness.questions import QUESTIONS, Question
from benchmarks.robustness.verdict import Verdict

HEADER = "Failed allocations", "Interrupts", "Wrong afterwards"
MOMENTS = 1000
WRONG = "wrong"
# CPython 3.11 loses an exception, and raises SystemError, if it cannot allocate while unwinding.
# pickle reports any failure to look up a class as its own error.
STARVED = "MemoryError", "SystemError", "PicklingError"

Fault = Callable[[Question], object]


def _failing(index: int, question: Question) -> object:
    import _testcapi  # CPython's own hooks, which some distributions package apart

    _testcapi.set_nomemory(index, index + 1)
    try:
        return question()
    finally:
        _testcapi.remove_mem_hooks()


def _interrupted(delay: float, question: Question) -> object:
    signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        signal.setitimer(signal.ITIMER_REAL, delay)
        return question()
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)


def outcomes(make: Callable[[], Question], faults: list[Fault]) -> Counter[str]:
    """By the name of what was raised. WRONG counts answers, given then or afterwards."""
    expected, found = make()(), Counter[str]()
    for fault in faults:
        question = make()
        try:
            found[WRONG] += fault(question) != expected
        except (Exception, KeyboardInterrupt) as error:
            found[type(error).__name__] += 1
        found[WRONG] += question() != expected
    return found


def failed_allocations(name: str, moments: int) -> Counter[str]:
    """The first allocations each fail in turn, and then ever fewer of the later ones."""
    indices = [i + i**3 // (10 * moments) for i in range(moments)]
    return outcomes(QUESTIONS[name], [partial(_failing, index) for index in indices])


def interrupts(name: str, moments: int) -> Counter[str]:
    QUESTIONS[name]()()
    question, start = QUESTIONS[name](), time.thread_time()
    question()
    step = (time.thread_time() - start) / moments
    delays = [1e-6 + i * step for i in range(moments)]
    return outcomes(QUESTIONS[name], [partial(_interrupted, delay) for delay in delays])


def surprises(found: Counter[str], *expected: str) -> str:
    return ", ".join(f"{n} {kind}" for kind, n in found.items() if n and kind not in expected)


def measure(name: str) -> Verdict:
    starved = in_child(partial(failed_allocations, name, MOMENTS), 120)
    stopped = in_child(partial(interrupts, name, MOMENTS), 120)
    cells = starved["MemoryError"], stopped["KeyboardInterrupt"], starved[WRONG] + stopped[WRONG]
    return Verdict(cells, surprises(starved, *STARVED) + surprises(stopped, "KeyboardInterrupt"))
