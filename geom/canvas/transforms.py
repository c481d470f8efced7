"""The context's drawing state, and the methods that transform it."""

from fractions import Fraction
from typing import NamedTuple

from geom.canvas.arguments import if_finite
from geom.color import BLACK, Color
from geom.drawn.angles import read_angle
from geom.drawn.arguments import Number
from geom.matrix import IDENTITY, ZERO, Matrix, product, rotation, scaling, translation
from geom.rational import rational
from geom.region import Region


class State(NamedTuple):
    matrix: Matrix = IDENTITY
    # Its linear part is that of `unturned`, rotated by `angle`. Adding angles keeps the numbers
    # short, where each product of rotations would add a hundred bits.
    unturned: Matrix = IDENTITY
    angle: int = 0
    clip: Region | None = None
    color: Color = BLACK
    alpha: float = 1.0


def _matrix(*entries: Number) -> Matrix:
    a, b, c, d, e, f = map(rational, entries, "abcdef")
    return a, b, c, d, e, f


class Transforms:
    __slots__ = ("_saved", "_state")

    def __init__(self) -> None:
        self._state = State()
        self._saved: list[State] = []

    def save(self) -> None:
        """Keep the transform, clip, fill style and alpha. The path is no part of that."""
        self._saved.append(self._state)

    def restore(self) -> None:
        """Go back to what was last saved, if anything was."""
        if self._saved:
            self._state = self._saved.pop()

    def _set_matrix(self, matrix: Matrix) -> None:
        matrix = IDENTITY if matrix == IDENTITY else matrix
        self._state = self._state._replace(matrix=matrix, unturned=matrix, angle=0)

    def get_transform(self) -> tuple[Fraction, ...]:
        """(a, b, c, d, e, f), exactly."""
        return self._state.matrix

    @if_finite
    def set_transform(
        self,
        a: Number = 1,
        b: Number = 0,
        c: Number = 0,
        d: Number = 1,
        e: Number = 0,
        f: Number = 0,
    ) -> None:
        """From now on, (x, y) means (a*x + c*y + e, b*x + d*y + f)."""
        self._set_matrix(_matrix(a, b, c, d, e, f))

    def reset_transform(self) -> None:
        self._set_matrix(IDENTITY)

    @if_finite
    def transform(self, a: Number, b: Number, c: Number, d: Number, e: Number, f: Number) -> None:
        """Like `set_transform`, within the current transform."""
        self._set_matrix(product(self._state.matrix, _matrix(a, b, c, d, e, f)))

    @if_finite
    def scale(self, x: Number, y: Number) -> None:
        self._set_matrix(product(self._state.matrix, scaling(rational(x, "x"), rational(y, "y"))))

    @if_finite
    def translate(self, x: Number, y: Number) -> None:
        step = translation(rational(x, "x"), rational(y, "y"))
        self._state = self._state._replace(matrix=product(self._state.matrix, step))

    @if_finite
    def rotate(self, angle: Number) -> None:
        """By radians from +x toward +y. Lengths are kept exactly."""
        state = self._state
        total = state.angle + read_angle(angle, "angle")
        turned = product((*state.unturned[:4], ZERO, ZERO), rotation(total))
        self._state = state._replace(matrix=(*turned[:4], *state.matrix[4:]), angle=total)
