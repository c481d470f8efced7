"""Real algebraic numbers. sympy factors and isolates; fractions do the rest."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from math import floor
from typing import Any

import sympy

Polynomial = Any  # a sympy.Poly over the integers
Interval = tuple[Fraction, Fraction]
S, T = sympy.symbols("s t")


def polynomial(coefficients: Sequence[int]) -> Polynomial:
    """In T, highest power first."""
    return sympy.Poly.from_list(list(coefficients), T, domain=sympy.ZZ)


def coefficients_of(poly: Polynomial) -> tuple[int, ...]:
    return tuple(map(int, poly.all_coeffs()))


def product(in_s: Polynomial, in_t: Polynomial) -> Polynomial:
    """in_s(S) * in_t(T), ordered so that a resultant eliminates T."""
    rows = [[a * b for a in coefficients_of(in_s)] for b in coefficients_of(in_t)]
    terms = {(i, j): c for i, row in enumerate(rows[::-1]) for j, c in enumerate(row[::-1]) if c}
    return sympy.Poly.from_dict(terms, T, S, domain=sympy.ZZ)


def _is_positive_at(coefficients: Sequence[int], t: Fraction) -> bool:
    total, power = 0, 1
    for coefficient in coefficients:
        total, power = total * t.numerator + coefficient * power, power * t.denominator
    return total > 0


def _enclose(coefficients: Sequence[int], interval: Interval) -> Interval:
    low = high = Fraction(coefficients[0])
    for coefficient in coefficients[1:]:
        products = [value * t for value in {low, high} for t in set(interval)]
        low, high = min(products) + coefficient, max(products) + coefficient
    return low, high


class Real(ABC):
    """A number inside an interval that can be narrowed at will."""

    interval: Interval

    @abstractmethod
    def refine(self) -> None: ...

    def __lt__(self, other: "Real") -> bool:
        """The two must differ, unless `==` can tell that they do not."""
        if self == other:
            return False
        while True:
            (low, high), (other_low, other_high) = self.interval, other.interval
            if high < other_low or other_high < low:
                return high < other_low
            (self if high - low > other_high - other_low else other).refine()

    def __le__(self, other: "Real") -> bool:
        return not other < self


class Number(Real):
    """The real root of this rank of a minimal polynomial, so equal numbers have equal keys."""

    def __init__(self, minimal: tuple[int, ...], rank: int, interval: Interval) -> None:
        self.minimal, self.rank, self.interval = minimal, rank, interval

    @classmethod
    def of(cls, value: Fraction) -> "Number":
        return cls((value.denominator, -value.numerator), 0, (value, value))

    @property
    def is_rational(self) -> bool:
        return len(self.minimal) == 2

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Number) and (self.minimal, self.rank) == (
            other.minimal,
            other.rank,
        )

    def __hash__(self) -> int:
        return hash((self.minimal, self.rank))

    def refine(self) -> None:
        low, high = self.interval
        falls = _is_positive_at(self.minimal, low)
        # Longer steps as the interval narrows, since some numbers agree to thousands of bits.
        for _ in range(8 + (high - low).denominator.bit_length() // 8):
            middle = (low + high) / 2
            is_below = _is_positive_at(self.minimal, middle) == falls
            low, high = (middle, high) if is_below else (low, middle)
        self.interval = low, high

    def is_root_of(self, poly: Polynomial) -> bool:
        # The divisor is primitive, so by Gauss's lemma division over the integers tells.
        return bool(poly.rem(polynomial(self.minimal), auto=False).is_zero)

    def sign_of(self, poly: Polynomial) -> int:
        coefficients = coefficients_of(poly)
        low, high = _enclose(coefficients, self.interval)
        if low <= 0 <= high and self.is_root_of(poly):
            return 0
        while low <= 0 <= high:
            self.refine()
            low, high = _enclose(coefficients, self.interval)
        return 1 if low > 0 else -1


ZERO, ONE = Number.of(Fraction(0)), Number.of(Fraction(1))


@lru_cache(maxsize=4096)
def _conjugates(minimal: tuple[int, ...]) -> list[Number]:
    if len(minimal) == 2:
        return [Number.of(Fraction(-minimal[1], minimal[0]))]
    intervals = sorted(
        (Fraction(low.p, low.q), Fraction(high.p, high.q))
        for low, high in polynomial(minimal).intervals(sqf=True, fast=True)
    )
    return [Number(minimal, rank, interval) for rank, interval in enumerate(intervals)]


def real_roots(poly: Polynomial) -> list[Number]:
    """Each once. The polynomial must not be zero."""
    factors = [factor for factor, _ in poly.factor_list()[1]] if poly.degree() > 1 else [poly]
    return [root for factor in factors if factor.degree() > 0 for root in _roots_of_prime(factor)]


def _roots_of_prime(irreducible: Polynomial) -> list[Number]:
    _, primitive = irreducible.primitive()
    return _conjugates(coefficients_of(primitive if primitive.LC() > 0 else -primitive))


def unit_roots(poly: Polynomial) -> list[Number]:
    return [root for root in real_roots(poly) if ZERO <= root <= ONE]


class Quotient(Real):
    """above(t) / below(t), where below(t) is not zero. Cheap, but blind to equality."""

    def __init__(self, above: Polynomial, below: Polynomial, t: Number) -> None:
        self.above, self.below, self.t = above, below, t
        self._coefficients = coefficients_of(above), coefficients_of(below)
        self._update()

    def _update(self) -> None:
        while True:
            self._used = self.t.interval
            above, below = (_enclose(c, self._used) for c in self._coefficients)
            if not below[0] <= 0 <= below[1]:
                break
            self.t.refine()
        ends = [a / b for a in above for b in below]
        self.interval = min(ends), max(ends)

    def refine(self) -> None:
        if self._used is self.t.interval:  # others share t, and may have narrowed it already
            self.t.refine()
        self._update()

    @cached_property
    def number(self) -> Number:
        if self.t.is_rational:
            return Number.of(self.interval[0])
        one, identity = polynomial([1]), polynomial([1, 0])
        graph = product(identity, self.below) - product(one, self.above)
        # As t's polynomial is irreducible, this is a power of the value's minimal polynomial.
        power = product(one, polynomial(self.t.minimal)).resultant(graph)
        candidates = _roots_of_prime(power.sqf_part())
        while True:
            low, high = self.interval
            candidates = [c for c in candidates if c.interval[0] <= high and low <= c.interval[1]]
            if len(candidates) == 1:
                return candidates[0]
            for real in (self, *candidates):
                real.refine()


def between(a: Number, b: Number) -> Fraction:
    """A short fraction strictly between a and a greater b."""
    while a.interval[1] >= b.interval[0]:
        a.refine()
        b.refine()
    low, high = a.interval[1], b.interval[0]
    scale = 1 << floor(2 / (high - low)).bit_length()
    return Fraction(floor((low + high) / 2 * scale), scale)
