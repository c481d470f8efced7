"""SVG path data, with exact decimals. It accepts what the grammar or Chromium accepts."""

from typing import Final

from geom.errors import InputError
from geom.kernel.ball import Ball, ball_mul
from geom.kernel.number import (
    BINARY,
    MAX_MANTISSA,
    MAX_PLACES,
    TENS,
    UNREPRESENTED,
    Number,
    Point,
    coordinate,
    make_point,
    unscaled,
)
from geom.kernel.sketch import Sketch
from geom.kernel.storage import NONE
from geom.kernel.svg_arc import svg_arc_to
from geom.kernel.switch import SWITCH
from geom.native import native, pure

LOWER_CASE: Final = 32  # the bit that makes an ASCII letter small


@pure
def is_digit(byte: int) -> bool:
    return ord("0") <= byte <= ord("9")


@pure
def is_sign(byte: int) -> bool:
    return byte == ord("-") or byte == ord("+")


@pure
def starts_number(byte: int) -> bool:
    return is_digit(byte) or is_sign(byte) or byte == ord(".")


class PathDataReader:
    """Draws each complete segment as it is read, so those before an error stay in the sketch."""

    sketch: Sketch
    text: str
    data: bytes  # ends in a NUL; up to the first error, offsets are those of the text
    offset: int
    relative: bool

    def __init__(self, sketch: Sketch, text: str) -> None:
        self.sketch, self.text = sketch, text
        self.data = text.encode("ascii", "replace") + b"\0"
        self.offset, self.relative = 0, False

    @native
    def peek(self) -> int:
        return self.data[self.offset]

    @native
    def expected(self, what: str) -> None:
        found = repr(self.text[self.offset]) if self.offset < len(self.text) else "the end"
        raise InputError(f"path data, offset {self.offset}: expected {what}, found {found}")

    @native
    def skip_space(self) -> None:
        while self.peek() in (32, 9, 10, 12, 13):
            self.offset += 1

    @native
    def skip_separator(self) -> None:
        self.skip_space()
        if self.peek() == ord(","):
            self.offset += 1
            self.skip_space()

    @native
    def digits(self, total: float) -> float:
        """`total` with the next digits appended: exact, if the result is below MAX_MANTISSA."""
        while is_digit(self.peek()):
            total = total * 10 + (self.peek() - ord("0"))
            self.offset += 1
        return total

    @native
    def sign(self) -> int:
        byte = self.peek()
        self.offset += is_sign(byte)
        return -1 if byte == ord("-") else 1

    @native
    def exponent(self) -> int:
        if self.peek() | LOWER_CASE != ord("e"):
            return 0
        self.offset += 1
        if self.offset == len(self.data) - 1:
            return 0
        sign = self.sign()
        if not is_digit(self.peek()):
            self.expected("an exponent")
        return sign * int(min(self.digits(0), MAX_MANTISSA))

    @native
    def number(self) -> Number:
        start = self.offset
        sign = self.sign()
        first = self.offset
        mantissa = self.digits(0)
        count: int = self.offset - first
        places: int = 0
        if self.peek() == ord("."):
            self.offset += 1
            first = self.offset
            mantissa = self.digits(mantissa)
            places = self.offset - first
        if count + places == 0:
            self.offset = start
            self.expected("a number")
        places -= self.exponent()
        stop = self.offset
        self.skip_separator()
        if mantissa < MAX_MANTISSA and abs(places) <= MAX_PLACES:
            whole = ball_mul(Ball(sign * mantissa, 0), Ball(TENS.at(max(-places, 0)), 0))
            number = unscaled(whole, max(places, 0))
            if number.tag != UNREPRESENTED:
                return number
        SWITCH.exact_calls += 1
        text = self.text[start:stop].rstrip("eE")
        return self.sketch.number(text, f"path data, offset {start}: the number")

    @native
    def flag(self) -> bool:
        byte = self.peek()
        if byte != ord("0") and byte != ord("1"):
            self.expected("a flag, 0 or 1")
        self.offset += 1
        self.skip_separator()
        return byte == ord("1")

    @pure
    def here(self, axis: int) -> Number:
        if self.sketch.current == NONE:
            return Number(0, BINARY)
        return coordinate(self.sketch.points.at(self.sketch.current), axis)

    @native
    def position(self, axis: int) -> Number:
        number = self.number()
        return self.sketch.plus(self.here(axis), number) if self.relative else number

    @native
    def point(self) -> Point:
        x = self.position(0)
        return make_point(x, self.position(1))

    @native
    def smooth_control(self, reflect: bool) -> Point:
        s = self.sketch
        x, y = self.here(0), self.here(1)
        if reflect:
            control = s.points.at(s.strokes.at(s.strokes.size - 1).p2)
            x = s.plus(x, s.minus(x, coordinate(control, 0)))
            y = s.plus(y, s.minus(y, coordinate(control, 1)))
        return make_point(x, y)

    @native
    def arc(self) -> None:
        rx = self.number()
        radii = make_point(rx, self.number())
        degrees = self.number()
        large = self.flag()
        sweep = self.flag()
        svg_arc_to(self.sketch, radii, degrees, large, sweep, self.point())

    @native
    def segment(self, command: int, previous: int) -> None:
        if command == ord("m"):
            self.sketch.move_to(self.point())
        elif command == ord("l"):
            self.sketch.line_to(self.point())
        elif command == ord("h"):
            self.sketch.line_to(make_point(self.position(0), self.here(1)))
        elif command == ord("v"):
            self.sketch.line_to(make_point(self.here(0), self.position(1)))
        elif command == ord("c") or command == ord("s"):
            smooth: bool = previous == ord("c") or previous == ord("s")
            b = self.point() if command == ord("c") else self.smooth_control(smooth)
            c = self.point()
            self.sketch.cubic_to(b, c, self.point())
        elif command == ord("q") or command == ord("t"):
            smooth = previous == ord("q") or previous == ord("t")
            b = self.point() if command == ord("q") else self.smooth_control(smooth)
            self.sketch.quad_to(b, self.point())
        elif command == ord("a"):
            self.arc()
        else:
            self.sketch.close_contour()

    def read(self) -> None:
        previous: int = NONE
        self.skip_space()
        while self.offset < len(self.data) - 1:
            letter = self.peek()
            if previous != NONE and previous != ord("z") and starts_number(letter):
                command = ord("l") if previous == ord("m") else previous
            else:
                command = letter | LOWER_CASE
                if previous == NONE and command != ord("m"):
                    self.expected("a moveto (M or m)")
                if command not in b"mlhvcsqtaz":
                    self.expected("a command letter")
                self.relative = letter == command
                self.offset += 1
                self.skip_space()
            self.segment(command, previous)
            previous = command
