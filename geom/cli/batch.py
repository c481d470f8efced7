"""One job for each of many files: on all cores, and past a bad file."""

import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from geom.cli.output import counted, say, show
from geom.errors import GeomError

Job = TypeVar("Job")
CHUNKS_PER_WORKER, LARGEST_CHUNK = 8, 16


class Outcome(NamedTuple):
    lines: Sequence[str] = ()  # for standard output
    notes: Sequence[str] = ()  # for standard error
    has_failed: bool = False


def _attempt(work: Callable[[Job], Outcome], named: tuple[str, Job]) -> Outcome:
    name, job = named
    try:
        outcome = work(job)
    except BrokenPipeError:
        raise
    except OSError as error:
        return Outcome((), [f"{error.filename or name}: {error.strerror or error}"], True)
    except GeomError as error:
        outcome = Outcome((), [str(error)], True)
    return outcome._replace(notes=[f"{name}: {note}" for note in outcome.notes])


def _outcomes(work: Callable[[Job], Outcome], jobs: list[tuple[str, Job]]) -> Iterator[Outcome]:
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    workers = min(cores, len(jobs))
    if workers == 1:
        yield from map(partial(_attempt, work), jobs)
        return
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    chunk = min(LARGEST_CHUNK, 1 + len(jobs) // (workers * CHUNKS_PER_WORKER))
    # On Ctrl-C, workers finish the files that they have begun.
    pool = ProcessPoolExecutor(workers, None, signal.signal, (signal.SIGINT, signal.SIG_IGN))
    try:
        yield from pool.map(partial(_attempt, work), jobs, chunksize=chunk)
    except BrokenExecutor:
        raise GeomError("a worker process was killed, perhaps for lack of memory") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _with_progress(outcomes: Iterator[Outcome], total: int) -> Iterator[Outcome]:
    if total == 1 or not sys.stderr.isatty():
        yield from outcomes
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    # No refreshing thread, since workers are forked.
    with Progress(
        *columns,
        console=Console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
    ) as progress:
        task = progress.add_task("files", total=total)
        for outcome in outcomes:
            progress.update(task, advance=1, refresh=True)
            yield outcome


def run_all(work: Callable[[Job], Outcome], jobs: list[tuple[str, Job]]) -> list[Outcome]:
    """Do the named jobs, and print what each has to say, in order. Both must pickle."""
    outcomes = []
    for outcome in _with_progress(_outcomes(work, jobs), len(jobs)):
        for line in outcome.lines:
            show(line)
        for note in outcome.notes:
            say(note)
        outcomes.append(outcome)
    if len(jobs) > 1 and (failed := sum(outcome.has_failed for outcome in outcomes)):
        say(f"{failed} of {counted(len(jobs), 'input')} failed")
    return outcomes
