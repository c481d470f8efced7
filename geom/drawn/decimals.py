"""Exact numbers as short decimal text."""

from decimal import Decimal
from fractions import Fraction
from math import log

from geom.errors import InputError
from geom.rational import nearest_float

MOST_PADDING = 5  # with more zeros than these, an exponent is easier to read

# A typed decimal's denominator has about as many fives as twos. Sums of doubles have only twos.
MOST_SPARE_TWOS = 16


def decimal_text(value: Fraction, digits: int | None = None, exact: bool = False) -> str:
    """A decimal as it came, and any other number as the shortest text of its double.

    `digits` rounds to that many places, ties to even. `exact` writes every digit, or raises.
    """
    if digits is not None:
        return _scaled_text(round(value * 10**digits), digits)
    double = nearest_float(value)
    if exact or double.as_integer_ratio() != value.as_integer_ratio():
        twos, fives = _twos_and_fives(value.denominator)
        if value.denominator == 5**fives << twos and (exact or twos - fives <= MOST_SPARE_TWOS):
            places = max(twos, fives)
            return _scaled_text(value.numerator * 10**places // value.denominator, places)
        if exact:
            raise InputError(f"the number near {double} has no finite decimal")
    mantissa, _, exponent = repr(double).partition("e")
    whole, _, fraction = mantissa.partition(".")
    return _scaled_text(int(whole + fraction), len(fraction) - int(exponent or 0))


def _twos_and_fives(denominator: int) -> tuple[int, int]:
    """The powers of two and five that make up a denominator, if any do."""
    twos = (denominator & -denominator).bit_length() - 1
    return twos, round(log(denominator >> twos, 5))


def _scaled_text(mantissa: int, places: int) -> str:
    """The text of mantissa / 10**places."""
    if not mantissa:
        return "0"
    padded = str(Decimal(abs(mantissa)))  # str refuses very long ints
    figures = padded.rstrip("0")
    exponent = len(padded) - len(figures) - places
    before_point = len(figures) + exponent
    if max(exponent, -before_point) > MOST_PADDING:
        text = f"{figures[0]}.{figures[1:]}".rstrip(".") + f"e{before_point - 1}"
    elif exponent >= 0:
        text = figures + "0" * exponent
    elif before_point > 0:
        text = f"{figures[:before_point]}.{figures[before_point:]}"
    else:
        text = "0." + "0" * -before_point + figures
    return "-" + text if mantissa < 0 else text
