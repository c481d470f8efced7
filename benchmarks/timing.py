"""How a job is timed: CPU seconds of one thread, the best of a few runs."""

import gc
import time
from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

Item = TypeVar("Item")
Answer = TypeVar("Answer")

RUNS = 5
BUDGET_SECONDS = 3.0  # No further run starts once a job has used this much.


class Timed(NamedTuple, Generic[Answer]):
    seconds: float
    answer: Answer


def time_once(job: Callable[[], Answer]) -> Timed[Answer]:
    # The collector's cost depends on the inputs that the benchmark holds, not on the job.
    gc.disable()
    try:
        start = time.thread_time()
        answer = job()
        return Timed(time.thread_time() - start, answer)
    finally:
        gc.enable()


def time_best(job: Callable[[], Answer]) -> Timed[Answer]:
    first = time_once(job)
    times = [first.seconds]
    while len(times) < RUNS and sum(times) < BUDGET_SECONDS:
        times.append(time_once(job).seconds)
    return Timed(min(times), first.answer)


def time_each(job: Callable[[Item], Answer], items: Sequence[Item]) -> Timed[list[Answer]]:
    """The mean time an item, and every answer."""
    seconds, answers = time_best(lambda: list(map(job, items)))
    return Timed(seconds / len(items), answers)
