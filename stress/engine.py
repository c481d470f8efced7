"""One input through every stage, and the shrinking of one that fails."""

from collections.abc import Callable, Iterator
from time import thread_time

import geom
from geom.kernel import SWITCH
from stress.cases import Case, case_of
from stress.checks import CHECKS
from stress.tally import SLOW_SECONDS, Tally
from stress.trial import NotApplicable, Trial


def name_of(check: Callable[[Trial], None]) -> str:
    return f"{check.__module__.rpartition('.')[2]}: {check.__name__.replace('_', ' ')}"


NAMES = {check: name_of(check) for check in CHECKS}


def check_case(case: Case, tally: Tally) -> str:
    """Returns the slowest check. It stops at a failure, which later checks would mostly repeat."""
    trial, reached_exact_tier, slowest = Trial(case), False, (0.0, "")
    for check in [check for check, share in CHECKS.items() if trial.rng.random() < share]:
        began, exact_calls = thread_time(), SWITCH.exact_calls
        try:
            check(trial)
        except NotApplicable:
            continue
        except geom.LimitError as error:
            tally.count("Refused at a limit", str(error))
            continue
        except Exception as error:
            tally.fail(case.seed, NAMES[check], error)
            break
        finally:
            slowest = max(slowest, (thread_time() - began, NAMES[check]))
        tally.count("Passed", NAMES[check], thread_time() - began)
        reached_exact_tier |= CHECKS[check] == 1 and SWITCH.exact_calls > exact_calls
    tally.count("Reached the exact tier", "in the arrangement", times=trial.arranged_exactly)
    tally.count("Reached the exact tier", "in any check that all get", times=reached_exact_tier)
    return slowest[1]


def check_seed(seed: int, tally: Tally) -> None:
    began, case = thread_time(), case_of(seed)
    slowest = check_case(case, tally)
    seconds = thread_time() - began
    tally.count("Drawing", case.drawing.replace("_", " "), seconds)
    tally.count("Placing", case.placing.replace("_", " "), seconds)
    if seconds > SLOW_SECONDS:
        tally.slow.append((seconds, seed, f"{case.drawing}, {case.placing}; {slowest}"))


def _simpler(case: Case) -> Iterator[Case]:
    """Without one contour, without one command, or with one curve made straight."""
    for i, commands in enumerate(case.operands):
        starts = [at for at, command in enumerate(commands) if command[0] == "M"]
        edits = [(at, stop, []) for at, stop in zip(starts, [*starts[1:], None], strict=False)]
        for at, (letter, *numbers) in enumerate(commands):
            if letter not in "MZ":
                edits.append((at, at + 1, []))
            if letter in "QCKA":
                end = numbers[2:4] if letter == "K" else numbers[-2:]
                edits.append((at, at + 1, [("L", *end)]))
        for at, stop, new in edits:
            edited = commands[:at] + new + (commands[stop:] if stop else [])
            yield case._replace(operands=[*case.operands[:i], edited, *case.operands[i + 1 :]])


def shrunk(case: Case, check: str) -> tuple[Case, str]:
    """A case that fails the same check and has no simpler one that does; and how it fails."""
    for simpler in _simpler(case):
        check_case(simpler, tally := Tally())
        if [failure.check for failure in tally.failures] == [check]:
            return shrunk(simpler, check)
    check_case(case, tally := Tally())
    return case, "".join(failure.detail for failure in tally.failures)
