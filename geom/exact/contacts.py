"""Where two segments meet, and which parts they share."""

from dataclasses import dataclass
from itertools import pairwise

from flint import fmpq, fmpz_poly

from geom.exact.curve import Curve
from geom.exact.roots import ONE, ZERO, Root, between, roots_of
from geom.exact.values import Value

Contact = tuple[Root, Root]


def _matching(value: Value, candidates: list[Root]) -> list[Root]:
    """The candidate equal to `value`, which is one of them unless it is outside 0 to 1."""
    for bits, (low, high) in enumerate(value.enclosures(), 4):
        candidates = [
            root
            for root in candidates
            for root_low, root_high in [root.bounds(1 << bits)]
            if root_low <= high and low <= root_high
        ]
        if not candidates or (len(candidates) == 1 and low > 0 and high < 1):
            break
    return candidates


def _contacts_on_one_curve(a: Curve, b: Curve) -> list[Contact]:
    """Apart from a shared stretch, they meet only at their ends and at the singular point."""
    points = [a.points[0], a.points[-1], b.points[0], b.points[-1]]
    points += [a.singular_point] if a.singular_point else []
    distinct = [p for i, p in enumerate(points) if p not in points[:i]]
    return [(s, t) for p in distinct for s in a.parameters_of(p) for t in b.parameters_of(p)]


def contacts(a: Curve, b: Curve) -> tuple[list[Contact], bool]:
    """Each isolated common point once, by its parameters; and whether both are on one curve."""
    if a.degree < b.degree:
        swapped, shared = contacts(b, a)
        return [(s, t) for t, s in swapped], shared
    equation = b.equation_along(a)
    if equation.is_zero():
        return _contacts_on_one_curve(a, b), True
    found, on_b = [], None
    for s in roots_of(equation):
        if s.poly is None:
            found += [(s, t) for t in b.parameters_of(a.at(s.interval[0]))]
        elif a.singular_point and s in a.singular_parameters:
            found += [(s, t) for t in b.parameters_of(a.singular_point)]
        else:  # an irrational point, so regular on both, and with irrational parameters
            if on_b is None:
                on_b = [t for t in roots_of(a.equation_along(b)) if t.poly is not None]
            found += [(s, t) for t in _matching(Value(*b.inverse_along(a), s), on_b)]
    return found, False


def self_contacts(curve: Curve) -> list[Contact]:
    """A node that the segment passes twice, in both orders; or a cusp, against itself."""
    found = curve.singular_parameters
    if len(found) == 2:
        return [(found[0], found[1]), (found[1], found[0])]
    return [(t, t) for t in found if not any(t.sign_of(curve.slope(axis)) for axis in (0, 1))]


def contact_in(found: list[Contact], box: tuple[float, float, float, float]) -> Root:
    """The first parameter of the one contact in a box that a filter has proved to hold one."""
    (root,) = [s for s, t in found if s.within(*box[:2]) and t.within(*box[2:])]
    return root


@dataclass(frozen=True)
class Reparametrisation:
    """From one segment's parameter to another's on the same curve: a ratio of linear functions."""

    numerator: fmpz_poly
    denominator: fmpz_poly

    @classmethod
    def of(cls, source: Curve, target: Curve) -> "Reparametrisation":
        numerator, denominator = target.inverse_along(source)
        common = numerator.gcd(denominator)
        return cls(numerator // common, denominator // common)

    @property
    def keeps_direction(self) -> bool:
        return self.numerator[1] * self.denominator[0] > self.numerator[0] * self.denominator[1]

    def overlaps(self) -> list[tuple[Root, Root]]:
        """The ranges of the source that lie on the target."""
        limits = [ZERO, ONE]
        for end in (self.numerator, self.numerator - self.denominator):
            limits += [t for t in roots_of(end) if t not in limits]
        return [(a, b) for a, b in pairwise(sorted(limits)) if self._inside(between(a, b))]

    def _inside(self, t: fmpq) -> bool:
        return self.denominator(t) != 0 and 0 < self.numerator(t) / self.denominator(t) < 1

    def __call__(self, t: Root) -> Root:
        """The image of a parameter within one of the `overlaps`."""
        if t.poly is None:
            return Root.at(self.numerator(t.interval[0]) / self.denominator(t.interval[0]))
        (b, a), (d, c) = ((poly[0], poly[1]) for poly in (self.numerator, self.denominator))
        above, below, degree = fmpz_poly([-b, d]), fmpz_poly([a, -c]), t.poly.degree()
        terms = (k * above**i * below ** (degree - i) for i, k in enumerate(t.poly.coeffs()))
        candidates = roots_of(sum(terms, fmpz_poly([])))
        (image,) = _matching(Value(self.numerator, self.denominator, t), candidates)
        return image
