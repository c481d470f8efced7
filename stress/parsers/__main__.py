"""Fuzz geom's parsers. Each seed gives one of them 200 inputs."""

import sys

from stress.command import option_parser, run
from stress.parsers import TARGETS, fuzz_seed
from stress.tally import Failure


def reproduction(failure: Failure) -> str:
    return f"To reproduce: python -m stress.parsers --start {failure.seed} --count 1"


def main(words: list[str]) -> int:
    options = option_parser("stress.parsers", __doc__, 10 * len(TARGETS)).parse_args(words)
    # Hypothesis takes hints from the modules that are loaded, so each seed gets a fresh worker.
    return run(fuzz_seed, options, 1, reproduction)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
