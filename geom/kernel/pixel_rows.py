"""From the pixels that a pen has touched to the area in every pixel of its window."""

from geom.kernel.ball import ROUNDOFF
from geom.kernel.pixels import Pixel, PixelPen, modulo_two
from geom.kernel.storage import Ints
from geom.kernel.switch import IntArray
from geom.native import float_bits, native, poll, pure


@native
def link_rows(pen: PixelPen, rows: Ints) -> None:
    """List each row's pixels by ascending column."""
    rows.resize(pen.height)
    for column in range(pen.width - 1, -1, -1):
        index = pen.columns.at(column)
        while index:
            pixel = pen.pixels.at(index)
            following = pixel.next
            pixel.next = rows.at(pixel.row)
            rows.put(pixel.row, index)
            index = following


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


def write_areas(pen: PixelPen, doubt: float) -> None:
    """Finish the image. Areas within `doubt` of 0 or 1 become that."""
    rows, rim = Ints(), 0.0
    link_rows(pen, rows)
    for row in range(pen.height):
        rim = modulo_two(rim + pen.rim.at(row))
        side, index, done = rim, rows.at(row), row * pen.width
        while index:
            pixel = pen.pixels.at(index)
            here = row * pen.width + pixel.column
            fill_untouched(pen, done, here, side)
            pen.image[here] = float_bits(settled_area(side, pixel, doubt))
            side, index, done = modulo_two(side + pixel.rise), pixel.next, here + 1
        fill_untouched(pen, done, (row + 1) * pen.width, side)
        poll()


def write_charges(pen: PixelPen, charges: IntArray) -> None:
    """Into the bits of an array of zeros that is laid out as the image."""
    for i in range(1, pen.pixels.size):
        pixel = pen.pixels.at(i)
        charges[pixel.row * pen.width + pixel.column] = float_bits(pixel.charge)
