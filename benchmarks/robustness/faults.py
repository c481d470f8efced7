"""A call is cut short by a failed allocation or an interrupt, and must be right when made again."""

import signal
import time
from collections import Counter
from collections.abc import Callable
from functools import partial

import geom
import geom.exact  # under a cap, loading python-flint would raise ImportError
from benchmarks import synthetic
from benchmarks.child import address_space, in_child, with_address_space
from benchmarks.robustness.questions import QUESTIONS, Question
from benchmarks.robustness.verdict import Verdict

SWEEP_HEADER = "Failed allocations", "Interrupts", "Wrong afterwards"
STARVED_HEADER = "Caps", "MemoryError", "Wrong afterwards"
MOMENTS, CAPS = 1000, 24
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


def _surprises(found: Counter[str], *expected: str) -> str:
    return ", ".join(f"{n} {kind}" for kind, n in found.items() if n and kind not in expected)


def sweep(name: str) -> Verdict:
    starved = in_child(partial(failed_allocations, name, MOMENTS), 120)
    stopped = in_child(partial(interrupts, name, MOMENTS), 120)
    cells = starved["MemoryError"], stopped["KeyboardInterrupt"], starved[WRONG] + stopped[WRONG]
    return Verdict(cells, _surprises(starved, *STARVED) + _surprises(stopped, "KeyboardInterrupt"))


def _walk(steps: int) -> geom.Path:
    return geom.Path.from_polygons(synthetic.walk(steps))


def _outline(steps: int) -> Question:
    region = _walk(steps).fill("evenodd")
    return lambda: len(region.to_path())


def _boolean(steps: int) -> Question:
    region = _walk(steps).fill() ^ _walk(steps // 2).fill()
    return lambda: region.area


def _points(steps: int) -> Question:
    path, (x, y) = _walk(steps), synthetic.walk(steps)[0].T + 0.25
    return lambda: int(abs(path.winding(x, y)).sum())


def _coverage(steps: int) -> Question:
    region = _walk(steps).fill()
    return lambda: float(region.coverage(1000, 1000, transform=(2, 0, 0, 2, 500, 500)).sum())


HUNGRY = {"outline": _outline, "boolean": _boolean, "points": _points, "coverage": _coverage}


def under_caps(name: str, steps: int, caps: int) -> Counter[str]:
    """Each cap is met in a new process, whose allocator has no spare memory from earlier calls."""
    make = partial(HUNGRY[name], steps)
    expected = in_child(lambda: make()(), 60)

    def attempt(spare: int) -> Counter[str]:
        question, found = make(), Counter[str]()
        try:
            found[WRONG] += with_address_space(address_space() + spare, question) != expected
        except MemoryError:
            found["MemoryError"] += 1
        found[WRONG] += question() != expected
        return found

    spares = (round(8000 * steps * (i / caps) ** 2) for i in range(caps))
    return sum((in_child(partial(attempt, spare), 60) for spare in spares), Counter[str]())


def starve(name: str) -> Verdict:
    found = under_caps(name, 30_000, CAPS)
    return Verdict([CAPS, found["MemoryError"], found[WRONG]], _surprises(found, "MemoryError"))
