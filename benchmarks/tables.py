"""Results as Markdown."""

from collections.abc import Mapping, Sequence

from benchmarks.markdown import table
from benchmarks.results import Result, cost_text, three_digits
from benchmarks.rows import ROWS

Run = Mapping[str, Sequence[Result]]  # by the row's name


def ratio_text(result: Result) -> str:
    if result.is_wrong:
        return "**wrong answer**"
    if result.ratio is None:
        return ""
    text = three_digits(result.ratio)
    return f"**{text}, a loss**" if result.ratio < 1 else text


def target_text(result: Result, target: float | None) -> str:
    if target is None:
        return ""
    return f"{three_digits(target)} {'met' if result.meets(target) else '**missed**'}"


def cells(result: Result, with_check: bool) -> dict[str, str]:
    return {
        "Input": result.workload,
        "Peer": result.peer,
        "Its cost": "" if result.peer_cost is None else cost_text(result.peer_cost, result.unit),
        "geom": cost_text(result.our_cost, result.unit),
        "Ratio": ratio_text(result),
        "Floor": target_text(result, result.floor),
        "Goal": target_text(result, result.goal),
        "Other peers": result.other_peers,
        "Worst shape": result.worst_shape,
        "Left compiled code": "" if result.exact_share is None else f"{result.exact_share:.1%}",
        "Check": result.check.detail if result.check and with_check else "",
    }


def results_table(run: Run, *, with_checks: bool = False, padded: bool = True) -> str:
    """Each row's results under its title. Columns with nothing in them are left out."""
    lines = []
    for row, results in run.items():
        lines.append({"Input": f"*{ROWS[row].title}*"})
        lines += [cells(result, with_checks) for result in results]
    columns = [name for name in max(lines, key=len) if any(line.get(name) for line in lines)]
    return table(columns, ([line.get(n, "") for n in columns] for line in lines), padded=padded)
