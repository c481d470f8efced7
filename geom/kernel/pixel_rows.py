"""From the pixels that a pen has touched to the area in every pixel of its window."""

from geom.kernel.ball import ROUNDOFF
from geom.kernel.pixels import PIXELS_PER_WORD, Pixel, PixelPen, modulo_two
from geom.kernel.switch import IntArray
from geom.native import float_bits, poll, pure


@pure
def lowest_bit(bits: int) -> int:
    """Its position, read from a double's exponent."""
    return (float_bits(1.0 * (bits & -bits)) >> 52) - 1023


@pure
def settled_area(side: float, pixel: Pixel, doubt: float) -> float:
    """A pixel that may be wholly out or in is given as that, which at most doubles its error."""
    area = modulo_two(side + pixel.area) + pixel.area_tail
    if area < -0.5:
        area += 2
    if area <= doubt + 4 * ROUNDOFF:
        return 0
    return 1 if area >= 1 - (doubt + 4 * ROUNDOFF) else area


@pure
def fill_untouched(pen: PixelPen, start: int, stop: int, side: float) -> None:
    """No piece is in these pixels, so their side is wholly out or in."""
    if side != 0:
        for i in range(start, stop):
            pen.image[i] = float_bits(1.0)


@pure
def write_row(pen: PixelPen, row: int, side: float, doubt: float) -> None:
    done = row * pen.width
    for word in range(pen.row_words):
        bits: int = pen.touched.at(row * pen.row_words + word)
        while bits:
            here = row * pen.width + word * PIXELS_PER_WORD + lowest_bit(bits)
            pixel = pen.pixels.at(pen.image[here])
            fill_untouched(pen, done, here, side)
            pen.image[here] = float_bits(settled_area(side, pixel, doubt))
            side, done, bits = modulo_two(side + pixel.rise), here + 1, bits & (bits - 1)
    fill_untouched(pen, done, (row + 1) * pen.width, side)


def write_areas(pen: PixelPen, doubt: float) -> None:
    """Finish the image. Areas within `doubt` of 0 or 1 become that."""
    rim = 0.0
    for row in range(pen.height):
        rim = modulo_two(rim + pen.rim.at(row))
        write_row(pen, row, rim, doubt)
        poll()


def write_charges(pen: PixelPen, charges: IntArray) -> None:
    """Into the bits of an array of zeros that is laid out as the image."""
    for i in range(pen.pixels.size):
        pixel = pen.pixels.at(i)
        charges[pixel.offset] = float_bits(pixel.charge)
