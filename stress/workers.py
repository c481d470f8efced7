"""Running seeds in forked workers, so that a crash or a hang costs one seed and not the run."""

import faulthandler
import multiprocessing
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterator
from multiprocessing.connection import wait

from stress.tally import Failure, Tally

Job = Callable[[int, Tally], None]

FORK = multiprocessing.get_context("fork")
# A hang that uses no CPU is ended by the clock, with room for a machine that is busy.
CLOCK_FACTOR = 30


class Worker:
    """One process for one range of seeds. The timers' signals end it, even in compiled code."""

    def __init__(self, job: Job, seeds: range, patience: float) -> None:
        self.seeds, self.patience = seeds, patience
        self.position = FORK.RawValue("q", 0)
        self.results, self.sender = FORK.Pipe(duplex=False)
        self.process = FORK.Process(target=self._work, args=(job,), daemon=True)
        self.process.start()
        self.sender.close()

    def _work(self, job: Job) -> None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        faulthandler.enable(sys.__stderr__)
        faulthandler.register(signal.SIGPROF, sys.__stderr__, chain=True)
        tally = Tally(len(self.seeds))
        for position, seed in enumerate(self.seeds):
            self.position.value = position
            signal.setitimer(signal.ITIMER_PROF, self.patience)
            signal.setitimer(signal.ITIMER_REAL, self.patience * CLOCK_FACTOR)
            job(seed, tally)
        for timer in signal.ITIMER_PROF, signal.ITIMER_REAL:
            signal.setitimer(timer, 0)
        self.sender.send(tally)

    def finish(self) -> tuple[Tally, list[range]]:
        """Its tally, and the seeds to run again because their tally died with it."""
        try:
            return self.results.recv(), []
        except EOFError:
            self.process.join()
            at = self.position.value
            failure = Failure(self.seeds[at], *self._cause_of_death())
            others = self.seeds[:at], self.seeds[at + 1 :]
            return Tally(1, failures=[failure]), [seeds for seeds in others if seeds]
        finally:
            self.results.close()
            self.process.join()

    def _cause_of_death(self) -> tuple[str, str]:
        status = self.process.exitcode or 0
        if -status in (signal.SIGPROF, signal.SIGALRM):
            return "hang", f"No answer after {self.patience:g} s.\n"
        cause = signal.Signals(-status).name if status < 0 else f"status {status}"
        return "crash", f"The worker ended with {cause}.\n"


def tallies(job: Job, seeds: range, jobs: int, batch: int, patience: float) -> Iterator[Tally]:
    """A tally for each batch as it ends. `patience` is the CPU time that a seed may take."""
    waiting = deque(seeds[first : first + batch] for first in range(0, len(seeds), batch))
    running: dict[object, Worker] = {}
    try:
        while waiting or running:
            while waiting and len(running) < jobs:
                worker = Worker(job, waiting.popleft(), patience)
                running[worker.results] = worker
            for results in wait([worker.results for worker in running.values()]):
                tally, again = running.pop(results).finish()
                waiting.extendleft(again)
                yield tally
    finally:
        for worker in running.values():
            worker.process.kill()
