"""A job on many small inputs: the mean, the worst one, and the share that leaves compiled code."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from statistics import fmean
from typing import Any

from benchmarks.results import Check, Result, cost_text
from benchmarks.timing import Work, mean_times, time_best, time_each, time_once
from geom.kernel import SWITCH

SUSPECTS = 8  # One timing of each shape finds these, and only they are timed with care.


def leaves_compiled_code(job: Callable[[Any], Any], item: Any) -> bool:
    calls_before = SWITCH.exact_calls
    job(item)
    return SWITCH.exact_calls > calls_before


def worst_shape(names: Sequence[str], ours: Work, peer: Work) -> str:
    """The shape on which geom loses the most time, with geom's time and then the peer's."""

    def both_times(timer: Callable[..., Any], index: int) -> list[float]:
        return [timer(partial(job, items[index])).seconds for job, items in (ours, peer)]

    def lead(times: list[float]) -> float:
        return times[1] - times[0]

    suspects = sorted(range(len(names)), key=lambda index: lead(both_times(time_once, index)))
    careful = {names[index]: both_times(time_best, index) for index in suspects[:SUSPECTS]}
    name = min(careful, key=lambda name: lead(careful[name]))
    return "{}: {} to {}".format(name, *map(cost_text, careful[name]))


def compare_shapes(
    workload: str,
    names: Sequence[str],
    ours: Work,
    peers: Mapping[str, Work],
    judge: Callable[[list[Any]], Check],
) -> Result:
    seconds, answers = time_each(*ours)
    result = Result.beside_fastest(workload, seconds, mean_times(peers), judge(answers))
    return replace(
        result,
        worst_shape=worst_shape(names, ours, peers[result.peer]),
        exact_share=fmean(leaves_compiled_code(ours.job, item) for item in ours.items),
    )
