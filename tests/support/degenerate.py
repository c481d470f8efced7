"""Seeded inputs that are as far from general position as we know how to make them.

Control points on a small grid give shared vertices, tangencies, cusps and collinear curves.
Copies of earlier contours, drawn in other words, give overlaps; nudged copies give near misses.
"""

import math
import random
from fractions import Fraction

from tests.support.segments import Segment, to_commands

WEIGHTS = [Fraction(text) for text in ("1/8", "1/3", "1/2", "3/5", "1", "5/4", "2", "7")]
CUTS = [Fraction(text) for text in ("1/2", "1/2", "1/4", "3/4", "1/3", "2/5")]


def grid_point(rng, grid):
    return Fraction(rng.choice(grid)), Fraction(rng.choice(grid))


def fresh_contour(rng, grid, letters, most=5):
    corners = [grid_point(rng, grid) for _ in range(rng.randint(3 if letters == "L" else 1, most))]
    contour = []
    for start, end in zip(corners, corners[1:] + corners[:1], strict=True):
        letter = rng.choice(letters)
        handles = [grid_point(rng, grid) for _ in range({"L": 0, "C": 2}.get(letter, 1))]
        weight = rng.choice(WEIGHTS) if letter == "K" else None
        contour.append(Segment((start, *handles, end), weight))
    return contour


def duplicated(rng, contour):
    return list(contour)


def backwards(rng, contour):
    return [segment.reversed() for segment in reversed(contour)]


def subdivided(rng, contour):
    at = rng.randrange(len(contour))
    return [*contour[:at], *contour[at].split(rng.choice(CUTS)), *contour[at + 1 :]]


def degree_raised(rng, contour):
    return [segment.raised() if rng.random() < 0.7 else segment for segment in contour]


def excerpt(rng, contour):
    """A run that may begin or end inside a segment, so that only part of it is overlapped."""
    pieces = subdivided(rng, contour)
    first, last = sorted(rng.sample(range(len(pieces) + 1), 2))
    return pieces[first:last]


def next_double(number, direction):
    # Beside zero lies a subnormal, which is another kind of test: step as if beside one.
    if number == 0:
        return Fraction(direction * math.ulp(1.0))
    return Fraction(math.nextafter(number, direction * math.inf))


def nudged(rng, contour):
    """One control point moved by one ulp, in every segment that has it."""
    x, y = old = rng.choice(rng.choice(contour).points)
    direction = rng.choice((-1, 1))
    new = rng.choice([(next_double(x, direction), y), (x, next_double(y, direction))])
    return [
        Segment(tuple(new if point == old else point for point in points), weight)
        for points, weight in contour
    ]


COPIES = (duplicated, backwards, subdivided, degree_raised, excerpt, nudged)


def degenerate_operands(seed, count=None):
    """`count` command lists (one to three by default) that borrow from each other."""
    rng = random.Random(seed)
    grid = rng.choice([range(3), range(5), range(-1, 3), range(-2, 5)])
    letters = rng.choice(["L", "LQ", "LC", "LK", "C", "LQCK", "LQCK", "QCK"])
    drawn = []

    def next_contour():
        if drawn and rng.random() < 0.6:
            contour = rng.choice(drawn)
            for copy in rng.choices(COPIES, k=rng.randint(1, 3)):
                contour = copy(rng, contour)
        else:
            contour = fresh_contour(rng, grid, letters)
        drawn.append(contour)
        return contour

    count = count or rng.randint(1, 3)
    most_contours = 3 if count == 1 else 2
    return [
        to_commands([next_contour() for _ in range(rng.randint(1, most_contours))])
        for _ in range(count)
    ]


def probe_points(seed, operands, count=12):
    """Points to query: some ends of commands, some on half steps, and some anywhere."""
    rng = random.Random(f"probes {seed}")
    ends = [
        tuple(numbers[2:4] if letter == "K" else numbers[-2:])
        for commands in operands
        for letter, *numbers in commands
        if numbers
    ]
    points = rng.choices(ends, k=count // 3)
    while len(points) < count:
        # Starting from an end keeps most of the points near the drawing, whatever its grid.
        steps = rng.choice((2, 1009))
        offsets = (Fraction(rng.randint(-2 * steps, 2 * steps), steps) for _ in "xy")
        points.append(tuple(round(c) + d for c, d in zip(rng.choice(ends), offsets, strict=True)))
    return points
