"""A job in a process of its own, under caps on processor time and address space."""

import multiprocessing
import resource
import signal
import sys
from collections.abc import Callable
from multiprocessing.connection import Connection
from pathlib import Path
from typing import TypeVar

Answer = TypeVar("Answer")

MEMORY_CAP = 2 * 10**9


class Died(Exception):
    """The child gave no answer."""


def peak_bytes(who: int = resource.RUSAGE_SELF) -> int:
    return resource.getrusage(who).ru_maxrss * (1 if sys.platform == "darwin" else 1024)


def address_space() -> int:
    """What this process has mapped, in bytes. For Linux."""
    return int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()


def with_address_space(cap: int, job: Callable[[], Answer]) -> Answer:
    before = resource.getrlimit(resource.RLIMIT_AS)
    resource.setrlimit(resource.RLIMIT_AS, (cap, before[1]))
    try:
        return job()
    finally:
        resource.setrlimit(resource.RLIMIT_AS, before)


def _answer(job: Callable[[], object], seconds: int, memory: int, pipe: Connection) -> None:
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds + 1))
    resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
    pipe.send(job())


def in_child(
    job: Callable[[], Answer],
    seconds: int,
    memory: int = MEMORY_CAP,
    meanwhile: Callable[[int], object] = int,
) -> Answer:
    """The job's answer. `meanwhile` runs in this process, and is given the child's id."""
    ours, theirs = multiprocessing.Pipe(duplex=False)
    child = multiprocessing.get_context("fork").Process(
        target=_answer, args=(job, seconds, memory, theirs)
    )
    child.start()
    theirs.close()
    try:
        meanwhile(child.pid)
        return ours.recv()
    except EOFError:
        child.join()
        is_late = child.exitcode == -signal.SIGXCPU
        raise Died(f"over {seconds} s" if is_late else f"exit status {child.exitcode}") from None
    finally:
        child.kill()
        child.join()
        ours.close()
