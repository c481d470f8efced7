"""Ways to damage well-formed text, bytes and JSON."""

import copy
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from hypothesis import strategies as st

import geom

ODD_NUMBERS = [
    *("0", "-0", "-1", "+.5", "5.", "1e3", "1E-3", "0.1", "32768", "1e9", "1e38", "1e308"),
    *("-1.7e308", "1e309", "5e-324", "1e-400", "1e3999", "1e99999999999", "1e", "1e+", "."),
    *("nan", "NaN", "inf", "Infinity", "0x10", "1_0", "1/3", "1/0", "\u0661", "\u00b2", "\u22121"),
    *("9" * 17, "9" * 400, "0." + "0" * 400 + "1", "1" * 5000),
]
ODD_TEXT = [*" \t\n\r\f\v\0,;:()[]{}<>\"'\\/&#%-+.e", "\xa0", "\u2028", "\ufeff", "\u0130", "\x1c"]
ODD_JSON = [None, True, False, 0, -1, 1, 2, 0.5, 1e308, 2**63, 10**400, "", "0", [], [[]], {}]
STRETCH = 30_000  # a run this long makes a quadratic scan take seconds
_TOKEN = re.compile(r"[-+]?[\d.]+(?:e[-+]?\d+)?|\w+|.", re.DOTALL)

odd_numbers = st.sampled_from(ODD_NUMBERS)


def damaged_text(draw: st.DrawFn, text: str, words: Sequence[str] = ()) -> str:
    """With up to three numbers changed, or tokens dropped, repeated, put in or stretched."""
    tokens = _TOKEN.findall(text) or [""]
    numeric = [at for at, token in enumerate(tokens) if token[-1:].isdigit()]
    for _ in range(draw(st.integers(0, 3))):
        if numeric and draw(st.booleans()):
            tokens[draw(st.sampled_from(numeric))] = draw(odd_numbers)
            continue
        at = draw(st.sampled_from(range(len(tokens))))
        new = draw(st.sampled_from([*words, *ODD_TEXT]) | st.text(max_size=2))
        edits = ["", new, tokens[at] + new, tokens[at] * 2]
        is_stretched = draw(st.integers(0, 9)) == 9
        tokens[at] = (
            tokens[at] + new[:1] * STRETCH if is_stretched else draw(st.sampled_from(edits))
        )
    return "".join(tokens)


def damaged_bytes(draw: st.DrawFn, content: bytes) -> bytes:
    changed = bytearray(content)
    for _ in range(draw(st.integers(1, 3)) if content else 0):
        byte = draw(st.sampled_from([0, 1, 0x7F, 0x80, 0xFF]) | st.integers(0, 255))
        changed[draw(st.sampled_from(range(len(content))))] = byte
    return bytes(changed[: draw(st.sampled_from([None] * 6 + [-1, len(content) // 2]))])


def _slots(value: Any) -> Iterator[tuple[Any, Any]]:
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _slots(value[key])


def damaged_json(draw: st.DrawFn, value: Any, others: Sequence[Any] = ()) -> Any:
    """With up to three values dropped, wrapped, or replaced by odd ones or by each other."""
    root = [copy.deepcopy(value)]
    for _ in range(draw(st.integers(0, 3))):
        slots = list(_slots(root))
        (owner, key), (lender, lent) = (slots[draw(st.integers(0, len(slots) - 1))] for _ in "ab")
        odd = draw(st.sampled_from([*ODD_JSON, *others]))
        owner[key] = copy.deepcopy(draw(st.sampled_from([odd, odd, lender[lent], [owner[key]]])))
        if owner is not root and draw(st.integers(0, 4)) == 4:
            del owner[key]
    return root[0]


@contextmanager
def no_refusal(what: str) -> Iterator[None]:
    """Where even a GeomError is a fault, as in reading what geom wrote."""
    try:
        yield
    except geom.GeomError as error:
        raise AssertionError(f"{what} is refused: {error}") from error
