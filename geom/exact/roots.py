"""Curve parameters: real algebraic numbers from 0 to 1.

All arithmetic here is rational, so nothing depends on python-flint's global precision.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import total_ordering
from itertools import pairwise
from math import inf, nextafter
from typing import Any

from flint import fmpq, fmpq_poly, fmpz_poly

SHIFT = fmpz_poly([1, 1])
FIRST_BITS = 32
MAX_BITS = 1 << 24


def to_fmpq(number: Fraction | float) -> fmpq:
    return fmpq(*number.as_integer_ratio())


def to_fraction(number: fmpq) -> Fraction:
    return Fraction(int(number.p), int(number.q))


def to_float(number: fmpq) -> float:
    return int(number.p) / int(number.q)


def sign(number: Any) -> int:
    return int(number > 0) - int(number < 0)


def precisions(bits: int = FIRST_BITS) -> Iterator[int]:
    """Ever more bits, for a question that enough of them must settle."""
    while bits <= MAX_BITS:
        yield bits
        bits *= 2
    raise AssertionError("refinement did not end")


@total_ordering
class Root:
    """A rational, or the root of an irreducible polynomial that has this rank between 0 and 1.

    Equal numbers have equal keys. Refinement swaps one valid `interval` for another, so threads
    may share a root.
    """

    __slots__ = ("interval", "key", "poly", "rank", "stride")

    def __init__(self, low: fmpq, high: fmpq, poly: fmpz_poly | None = None, rank: int = 0) -> None:
        self.interval, self.poly, self.rank, self.stride = (low, high), poly, rank, 2
        self.key: tuple[Any, ...] = (low,) if poly is None else (rank, poly)

    @classmethod
    def at(cls, number: fmpq) -> "Root":
        return cls(number, number)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Root) and self.key == other.key

    def __lt__(self, other: "Root") -> bool:
        return compare(self, other) < 0

    def __reduce__(self) -> tuple[Any, ...]:
        coefficients = None if self.poly is None else [int(c) for c in self.poly.coeffs()]
        return _unpickled_root, (*map(to_fraction, self.interval), coefficients, self.rank)

    def refine(self) -> None:
        """Try the cell of a fine grid that the secant points at; on a miss, halve instead."""
        assert self.poly is not None
        (low, high), stride = self.interval, self.stride
        at_low, at_high = self.poly(low), self.poly(high)
        cell = (high - low) / (1 << stride)
        guess = low + cell * (at_low * (1 << stride) / (at_low - at_high)).floor()
        if (self.poly(guess) > 0) != (self.poly(guess + cell) > 0):
            self.interval, self.stride = (guess, guess + cell), 2 * stride
        else:
            middle = (low + high) / 2
            upper = (self.poly(middle) > 0) == (at_low > 0)
            self.interval = (middle, high) if upper else (low, middle)
            self.stride = max(2, stride // 2)

    def bounds(self, bits: int) -> tuple[fmpq, fmpq]:
        width = fmpq(1, 1 << bits)
        while True:
            low, high = self.interval
            if high - low <= width:
                return low, high
            self.refine()

    def __float__(self) -> float:
        """The nearest double. Only a rational can lie on a tie, and its interval is a point."""
        ends = (map(to_float, self.bounds(bits)) for bits in precisions(80))
        return next(low for low, high in ends if low == high)

    def float_bounds(self) -> tuple[float, float]:
        low, high = self.bounds(60)
        return max(nextafter(to_float(low), -inf), 0.0), min(nextafter(to_float(high), inf), 1.0)

    def within(self, low: float, high: float) -> bool:
        return Root.at(to_fmpq(low)) <= self <= Root.at(to_fmpq(high))

    def enclose(self, poly: fmpz_poly, bits: int) -> tuple[fmpq, fmpq]:
        """Bounds on a polynomial's value here."""
        low, high = self.bounds(bits)
        value = poly(low)
        if low == high:
            return value, value
        reach = (high - low) * sum(i * abs(c) for i, c in enumerate(poly.coeffs()))
        return value - reach, value + reach

    def sign_of(self, poly: fmpz_poly) -> int:
        if self.poly is None:
            return sign(poly(self.interval[0]))
        for bits in precisions():
            low, high = self.enclose(poly, bits)
            if low > 0 or high < 0:
                break
            if (fmpq_poly(poly) % fmpq_poly(self.poly)).is_zero():
                return 0
        return sign(low)


def _unpickled_root(low: Fraction, high: Fraction, poly: list[int] | None, rank: int) -> Root:
    return Root(to_fmpq(low), to_fmpq(high), None if poly is None else fmpz_poly(poly), rank)


ZERO, ONE = Root.at(fmpq(0)), Root.at(fmpq(1))


def gap(a: Root, b: Root) -> tuple[fmpq, fmpq]:
    """The ends, a's first, of an interval strictly between two different roots' intervals."""
    while True:
        (a_low, a_high), (b_low, b_high) = a.interval, b.interval
        if a_high < b_low:
            return a_high, b_low
        if b_high < a_low:
            return a_low, b_high
        (a if a_high - a_low > b_high - b_low else b).refine()


def compare(a: Root, b: Root) -> int:
    if a == b:
        return 0
    near_a, near_b = gap(a, b)
    return sign(near_a - near_b)


def between(a: Root, b: Root, turn: int = 0) -> fmpq:
    """A rational strictly between two roots; another one for each `turn`."""
    near_a, near_b = gap(a, b)
    return near_a + (near_b - near_a) * fmpq(17 + 3 * turn, 37 + 11 * turn)


def ranks(roots: Sequence[Root]) -> list[int]:
    """Each root's place in ascending order; equal roots share one."""
    order = sorted(range(len(roots)), key=roots.__getitem__)
    places = [0] * len(roots)
    for before, after in pairwise(order):
        places[after] = places[before] + (roots[before] != roots[after])
    return places


def sign_changes(poly: fmpz_poly) -> int:
    """Descartes' bound on the number of roots strictly between 0 and 1."""
    signs = [c > 0 for c in fmpz_poly(poly.coeffs()[::-1])(SHIFT).coeffs() if c]
    return sum(a != b for a, b in pairwise(signs))


def _isolate(irreducible: fmpz_poly) -> list[Root]:
    found: list[Root] = []
    cells = [(irreducible, 0, 1)]  # the polynomial, stretched so that its cell is 0 to 1
    while cells:
        poly, index, count = cells.pop()
        changes = sign_changes(poly)
        if changes == 1:
            found.append(Root(fmpq(index, count), fmpq(index + 1, count), irreducible, len(found)))
        elif changes:
            left = fmpz_poly([c << (poly.degree() - i) for i, c in enumerate(poly.coeffs())])
            cells += [(left(SHIFT), 2 * index + 1, 2 * count), (left, 2 * index, 2 * count)]
    return found


def negative_roots(irreducible: fmpz_poly) -> int:
    """How many it has. Its degree is above 1, so neither 0 nor -1 is a root."""
    mirrored = irreducible(fmpz_poly([0, -1]))
    return len(_isolate(mirrored)) + len(_isolate(fmpz_poly(mirrored.coeffs()[::-1])))


def roots_of(poly: fmpz_poly) -> list[Root]:
    """The distinct roots from 0 to 1 of a polynomial that is not zero, in no set order."""
    if sign_changes(poly) == 0:
        return [end for end in (ZERO, ONE) if end.sign_of(poly) == 0]
    found = []
    for factor, _ in poly.factor()[1]:
        if factor.degree() > 1:
            found += _isolate(factor)
        elif 0 <= (root := fmpq(-factor[0], factor[1])) <= 1:
            found.append(Root.at(root))
    return found
