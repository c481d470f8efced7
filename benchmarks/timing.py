"""How a job is timed: CPU seconds of one thread, the best of a few runs."""

import gc
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar

Item = TypeVar("Item")
Answer = TypeVar("Answer")
Clock = Callable[[], float]

RUNS = 5
BUDGET_SECONDS = 1.5  # No further run starts once a job has used this much.


class Timed(NamedTuple, Generic[Answer]):
    seconds: float
    answer: Answer


def time_once(job: Callable[[], Answer], clock: Clock = time.thread_time) -> Timed[Answer]:
    # The collector's cost depends on the inputs that the benchmark holds, not on the job.
    gc.disable()
    try:
        start = clock()
        answer = job()
        return Timed(clock() - start, answer)
    finally:
        gc.enable()


def best_of(run: Callable[[], Timed[Answer]]) -> Timed[Answer]:
    first = run()
    times = [first.seconds]
    while len(times) < RUNS and sum(times) < BUDGET_SECONDS:
        times.append(run().seconds)
    return Timed(min(times), first.answer)


def time_best(job: Callable[[], Answer], clock: Clock = time.thread_time) -> Timed[Answer]:
    return best_of(partial(time_once, job, clock))


def time_fresh(
    job: Callable[[Item], Answer], make_items: Callable[[], Iterable[Item]]
) -> Timed[list[Answer]]:
    """As `time_each`, on items made anew off the clock, so that no run finds a kept answer."""

    def run() -> Timed[list[Answer]]:
        items = list(make_items())
        return time_once(lambda: list(map(job, items)))

    seconds, answers = best_of(run)
    return Timed(seconds / len(answers), answers)


def time_each(job: Callable[[Item], Answer], items: Sequence[Item]) -> Timed[list[Answer]]:
    """The mean time an item, and every answer."""
    return time_fresh(job, lambda: items)


class Work(NamedTuple):
    """One library's way to do a job, and the inputs as its own objects."""

    job: Callable[[Any], Any]
    items: Sequence[Any]


def mean_times(peers: Mapping[str, Work]) -> dict[str, float]:
    return {name: time_each(*work).seconds for name, work in peers.items()}
