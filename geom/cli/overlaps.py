"""`geom overlaps`."""

import argparse
from functools import partial

from geom.cli import BAD_INPUT
from geom.cli.batch import Outcome, run_all
from geom.cli.output import printable
from geom.cli.sources import add_source_arguments, options_of, sources_of
from geom.formats.filling import FillOptions, Source, filler_for

FOUND = 1


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_source_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    sources = sources_of(arguments)
    work = partial(_overlaps, options_of(arguments), len(sources) > 1)
    outcomes = run_all(work, [(source.name, source) for source in sources])
    if any(outcome.has_failed for outcome in outcomes):
        return BAD_INPUT
    return FOUND if any(outcome.lines for outcome in outcomes) else 0


def _overlaps(options: FillOptions, names_file: bool, source: Source) -> Outcome:
    names, notes = filler_for(source.format, options).overlaps(source, options)
    prefix = f"{source.name}: " if names_file else ""
    return Outcome([printable(prefix + name) for name in names], notes)
