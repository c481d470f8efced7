"""`geom verify`."""

import argparse
import sys

from geom.cli.output import counted, show
from geom.errors import InputError
from geom.files import read_limited, read_whole
from geom.verify import Rejected, check

REJECTED = 1
MOST_FAULTS = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", help="what `geom faces --certificate` wrote; - is standard input"
    )


def run(arguments: argparse.Namespace) -> int:
    file = arguments.file
    content = read_limited(sys.stdin.buffer) if file == "-" else read_whole(file)
    try:
        claims = check(content)
    except InputError as error:
        raise InputError(f"{'standard input' if file == '-' else file}: {error}") from None
    except Rejected as rejection:
        for fault in rejection.faults[:MOST_FAULTS]:
            show(f"rejected: {fault}")
        if len(rejection.faults) > MOST_FAULTS:
            show(f"and {len(rejection.faults) - MOST_FAULTS} more")
        return REJECTED
    sizes = ("path", claims.paths), ("edge", claims.edges), ("face", claims.faces)
    show("verified: " + ", ".join(counted(len(table), noun) for noun, table in sizes))
    return 0
