"""A simple glyph's record in the glyf table, read and written with arrays.

fontTools does the same point by point, which takes longer than removing the overlaps.
"""

import re
import struct
from typing import Any

import numpy as np
from fontTools.ttLib.tables import _g_l_y_f, ttProgram

from geom.errors import InputError, LimitError

# A point's flags. Those for y are one bit higher than those for x.
ON_CURVE, SHORT, REPEAT, SAME_OR_POSITIVE, OVERLAP = 0x01, 0x02, 0x08, 0x10, 0x40
HEADER = struct.Struct(">5h")
LONGEST_STEP = 32767

_ALL_FLAGS = np.arange(256) >> np.array([[0], [1]])  # by axis
_IS_SHORT, _IS_SAME = _ALL_FLAGS & SHORT > 0, _ALL_FLAGS & SAME_OR_POSITIVE > 0
_SIZES = np.where(_IS_SHORT, 1, np.where(_IS_SAME, 0, 2))
_BYTE_SIGNS = np.where(_IS_SHORT, np.where(_IS_SAME, 1, -1), 0)
_KEPT_FLAGS = bytes(flags & (ON_CURVE | OVERLAP) for flags in range(256))
_REPEATING = re.compile(b"[%b]" % re.escape(bytes(f for f in range(256) if f & REPEAT)))
_RUN = re.compile(rb"(.)\1{2,255}", re.DOTALL)


def simple_glyph(ends: list[int], points: Any, flags: bytes, instructions: bytes = b"") -> Any:
    """A fontTools glyph, as yet without its bounds. `points` is an array of x, y, x, y…"""
    glyph = _g_l_y_f.Glyph()
    glyph.numberOfContours, glyph.endPtsOfContours, glyph.flags = len(ends), ends, bytearray(flags)
    glyph.coordinates = _g_l_y_f.GlyphCoordinates()
    glyph.coordinates.array.frombytes(np.asarray(points, np.float64).tobytes())
    glyph.program = ttProgram.Program()
    glyph.program.fromBytecode(instructions)
    return glyph


def is_simple(record: bytes) -> bool:
    return int.from_bytes(record[:2], signed=True) > 0


def unpacked(record: bytes) -> Any:
    contours, *box = HEADER.unpack_from(record)
    *ends, instruction_count = struct.unpack_from(f">{contours + 1}H", record, HEADER.size)
    instructions_at = HEADER.size + 2 * contours + 2
    flags_at = instructions_at + instruction_count
    flags, steps_at = _read_flags(record, flags_at, ends[-1] + 1)
    points = _read_steps(record[steps_at:], flags).cumsum(axis=1).T
    glyph = simple_glyph(
        ends, points, flags.translate(_KEPT_FLAGS), record[instructions_at:flags_at]
    )
    glyph.xMin, glyph.yMin, glyph.xMax, glyph.yMax = box
    return glyph


def _read_flags(record: bytes, at: int, count: int) -> tuple[bytes, int]:
    """One for each point, and where they end."""
    flags = b""
    while repeating := _REPEATING.search(record, at, at + count - len(flags)):
        end = repeating.end()
        flags += record[at:end] + repeating[0] * record[end]
        at = end + 1
    end = at + max(0, count - len(flags))
    flags += record[at:end]
    if len(flags) != count:
        raise InputError(f"it has {count} points, but flags for {len(flags)}")
    return flags, end


def _read_steps(packed_steps: bytes, flags: bytes) -> Any:
    """From each point to the next, by axis."""
    codes = np.frombuffer(flags, np.uint8)
    sizes = _SIZES.take(codes, axis=1)
    ends = sizes.cumsum().reshape(2, -1)
    if ends[1, -1] > len(packed_steps):
        raise InputError("its coordinates are cut short")
    word_ending_at = np.ndarray(len(packed_steps) + 1, ">i2", b"\0\0" + packed_steps, strides=(1,))
    words = word_ending_at[ends]
    return np.where(sizes == 2, words, (words & 255) * _BYTE_SIGNS.take(codes, axis=1))


def packed(glyph: Any) -> bytes:
    """The record of a glyph in integers that has bounds, and no instructions."""
    if not glyph.numberOfContours:
        return b""
    steps = np.frombuffer(glyph.coordinates.array).reshape(-1, 2).T.astype(np.int32, order="C")
    steps[:, 1:] -= steps[:, :-1]
    lengths = np.abs(steps)
    if lengths.max() > LONGEST_STEP:
        raise LimitError(f"two points of a new outline are over {LONGEST_STEP} units apart")
    is_small, is_written = lengths < 256, lengths > 0
    bits = (is_small & is_written) * SHORT + (is_small & (steps >= 0)) * SAME_OR_POSITIVE
    flags = (bits[0] | bits[1] << 1).astype(np.uint8) | np.frombuffer(glyph.flags, np.uint8)
    words = np.where(is_small, lengths, steps).astype(">i2")
    is_needed = np.empty(2 * words.size, bool)
    is_needed[::2], is_needed[1::2] = ~is_small.ravel(), is_written.ravel()
    return (
        HEADER.pack(glyph.numberOfContours, glyph.xMin, glyph.yMin, glyph.xMax, glyph.yMax)
        + struct.pack(f">{glyph.numberOfContours + 1}H", *glyph.endPtsOfContours, 0)
        + _RUN.sub(lambda run: bytes([run[1][0] | REPEAT, len(run[0]) - 1]), flags.tobytes())
        + words.view(np.uint8).ravel()[is_needed].tobytes()
    )
