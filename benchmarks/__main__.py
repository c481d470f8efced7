"""Time geom beside its peers, check the answers, and print a Markdown table.

A ratio is the peer's cost over geom's. The exit status is 1 if an answer was wrong or a row
could not run; a missed target shows only in the table, as times depend on the machine.
"""

import argparse
import json
import pkgutil
import sys
import traceback
from pathlib import Path

from benchmarks.results import Result, results_table
from benchmarks.rows import ROWS


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument(
        "--only", nargs="+", choices=ROWS, default=list(ROWS), metavar="ROW", help=", ".join(ROWS)
    )
    parser.add_argument(
        "--quick", action="store_true", help="smaller inputs; the targets are set for full ones"
    )
    parser.add_argument("--json", type=Path, metavar="FILE", help="also write the results here")
    return parser.parse_args()


def main() -> int:
    arguments = parse_arguments()
    results: list[tuple[str, Result]] = []
    broken_rows = []
    for row in arguments.only:
        try:
            for result in pkgutil.resolve_name(ROWS[row])(arguments.quick):
                print(
                    f"{row}, {result.workload}: {result.ratio:.2f}x {result.peer}", file=sys.stderr
                )
                results.append((row, result))
        except Exception:  # One missing peer should not cost the other rows' minutes.
            traceback.print_exc()
            broken_rows.append(row)

    print(results_table(results))
    if broken_rows:
        print(f"\nDid not finish: {', '.join(broken_rows)}")
    if arguments.json:
        records = [{"row": row} | result.as_json() for row, result in results]
        document = {"quick": arguments.quick, "results": records, "did_not_finish": broken_rows}
        arguments.json.write_text(json.dumps(document, indent=2) + "\n")
    return 1 if broken_rows or any(result.is_wrong for _, result in results) else 0


if __name__ == "__main__":
    sys.exit(main())
