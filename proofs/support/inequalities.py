"""Proves that a polynomial in unknowns that are not negative is not negative.

It is so if no coefficient is. Otherwise an unknown gives way to its ceiling in the negative terms,
and to a floor in the positive ones. That only lowers the value, so no false claim can pass.
"""

from itertools import count

from flint import fmpq

MOST_STEPS = 200
_AGES = count()


def rational(number):
    return number if isinstance(number, fmpq) else fmpq(*number.as_integer_ratio())


class Polynomial:
    """`terms` maps sorted tuples of unknowns to rationals. Floats count at their exact value."""

    def __init__(self, terms):
        self.terms = {}
        for factors, coefficient in terms:
            self.terms[factors] = self.terms.get(factors, 0) + coefficient
        self.terms = {factors: c for factors, c in self.terms.items() if c != 0}

    @staticmethod
    def of(other):
        return other if isinstance(other, Polynomial) else Polynomial([((), rational(other))])

    def __add__(self, other):
        return Polynomial([*self.terms.items(), *Polynomial.of(other).terms.items()])

    def __mul__(self, other):
        return Polynomial(
            (tuple(sorted(a + b, key=age)), c * d)
            for b, d in Polynomial.of(other).terms.items()
            for a, c in self.terms.items()
        )

    def __sub__(self, other):
        return self + Polynomial.of(other) * -1

    def __rsub__(self, other):
        return self * -1 + other

    __radd__, __rmul__ = __add__, __mul__


class Unknown(Polynomial):
    """Times its positive `divisor`, it is at least each of `floors`, and at most `ceiling`."""

    def __init__(self, ceiling=None, floors=(), divisor=1, is_loss=False):
        self.age, self.is_loss = next(_AGES), is_loss
        self.ceiling, self.floors, self.divisor = ceiling, floors, divisor
        super().__init__([((self,), fmpq(1))])


def age(unknown):
    return unknown.age


def lowered(goal, unknown, floor):
    """Replace one power of an unknown. Without a floor, positive terms keep it."""
    kept, rising, falling = [], [], []
    for factors, coefficient in goal.terms.items():
        if unknown not in factors or (coefficient > 0 and floor is None):
            kept.append((factors, coefficient))
        else:
            place = factors.index(unknown)
            rest = factors[:place] + factors[place + 1 :]
            (rising if coefficient > 0 else falling).append((rest, coefficient))
    replaced = Polynomial(rising) * (floor or 0) + Polynomial(falling) * unknown.ceiling
    return Polynomial(kept) * unknown.divisor + replaced


def is_nonnegative(goal, zeros=()):
    """False means only that no proof was found. The order of the steps affects nothing else."""
    for _ in range(MOST_STEPS):
        goal = Polynomial(term for term in goal.terms.items() if set(zeros).isdisjoint(term[0]))
        harmful = {x for factors, c in goal.terms.items() if c < 0 for x in factors}
        if all(coefficient > 0 for coefficient in goal.terms.values()):
            return True
        capped = [x for x in harmful if x.ceiling is not None]
        pinned = [x for factors in goal.terms for x in factors if x.floors]
        choices = pinned or [x for x in capped if x.is_loss] or capped
        if not choices:
            return False
        latest = max(choices, key=age)
        if len(latest.floors) > 1:
            return any(is_nonnegative(lowered(goal, latest, f), zeros) for f in latest.floors)
        goal = lowered(goal, latest, latest.floors[0] if latest.floors else None)
    return False


def at_least(large, small, zeros=()):
    return is_nonnegative(Polynomial.of(large) - small, zeros)
