"""Inputs of 30 to 600 segments, which reach the trees and the code for large inputs."""

from itertools import chain, pairwise
from random import Random

from stress.tiny import Commands, box, polygon

RING_KINDS = ["square", "diamond", "diamond", "parabolas", "cubics", "circle"]


def segment_count(rng: Random, most: int = 300) -> int:
    """Even in its logarithm, from 30."""
    return round(30 * (most / 30) ** rng.random())


def crowded_count(rng: Random) -> int:
    """Often enough for the engine to give up on boxes, which it does only for many pairs."""
    return rng.choice([segment_count(rng), rng.randint(300, 600)])


def dealt(rng: Random, contours: list[Commands]) -> list[Commands]:
    """Two operands, neither of them empty."""
    rng.shuffle(contours)
    cut = rng.randrange(1, len(contours))
    return [list(chain(*contours[:cut])), list(chain(*contours[cut:]))]


def hatching(rng: Random) -> list[Commands]:
    """Long parallel strips that are apart, abut or overlap, and a shape across them."""
    count, (run, rise) = (
        crowded_count(rng) // 4,
        rng.choice([(512, 512), (768, 256), (0, 64), (99, 1)]),
    )
    strips = []
    for x in range(0, 2 * count, 2):
        right = x + rng.choice([1, 1, 2, 3])
        strips.append(polygon([(x, 0), (right, 0), (right + run, rise), (x + run, rise)]))
    across = polygon([(rng.randrange(2 * count + run), rng.randint(0, rise)) for _ in range(3)])
    return [list(chain(*strips)), across]


def ring(kind: str, x: int, y: int, r: int) -> Commands:
    ends = [(x + r, y), (x, y + r), (x - r, y), (x, y - r), (x + r, y)]
    corners = [(x + r, y + r), (x - r, y + r), (x - r, y - r), (x + r, y - r)]
    sides = {
        "square": [("L", *corner) for corner in corners],
        "diamond": [("L", *end) for end in ends[1:]],
        "parabolas": [("Q", *corner, *end) for corner, end in zip(corners, ends[1:], strict=True)],
        "cubics": [("C", *c, *c, *end) for c, end in zip(corners, ends[1:], strict=True)],
        "circle": [("A", r, r, 0, 0, 1, *end) for end in ends[1:]],
    }
    return [("M", *ends[0]), *sides[kind], ("Z",)]


def rings(rng: Random) -> list[Commands]:
    """Concentric, but now and then of another kind, or moved so as to touch the next."""
    usual, other = rng.choices(RING_KINDS, k=2)
    drawn = [
        ring(other if rng.random() < 0.03 else usual, int(rng.random() < 0.05), 0, radius)
        for radius in range(1, crowded_count(rng) // 4 + 1)
    ]
    return dealt(rng, drawn)


def pencil(rng: Random) -> list[Commands]:
    """Bow ties whose long sides all pass through one point."""

    def bow_tie() -> Commands:
        x, y, dx, dy = rng.randint(-20, 20), rng.randint(1, 20), *rng.choices(range(-1, 2), k=2)
        return polygon([(x, y), (-x, -y), (-x - dx, -y - dy), (x + dx, y + dy)])

    return dealt(rng, [bow_tie() for _ in range(segment_count(rng, 120) // 4 + 1)])


def walk(rng: Random, count: int) -> list[tuple[int, int]]:
    points = [(0, 0)]
    for _ in range(count):
        points.append((points[-1][0] + rng.randint(-3, 3), points[-1][1] + rng.randint(-3, 3)))
    return points


def scribble(rng: Random) -> list[Commands]:
    return [polygon(walk(rng, segment_count(rng) // 2)) for _ in "ab"]


def curved_scribble(rng: Random) -> list[Commands]:
    def contour() -> Commands:
        commands: Commands = [("M", 0, 0)]
        for (x, y), end in pairwise(walk(rng, segment_count(rng, 60) // 2)):
            letter = rng.choice("LLQC")
            handles = [c + rng.randint(-2, 2) for c in (x, y) * "LQC".index(letter)]
            commands.append((letter, *handles, *end))
        return commands

    return [contour(), contour()]


def staggered(rng: Random) -> list[Commands]:
    """Triangles whose bases overlap on one line."""
    (dx, dy), length = rng.choice([(1, 0), (0, 1), (1, 1), (3, 1)]), rng.choice([1, 2, 5])

    def triangle(i: int) -> Commands:
        apex = i * dx - rng.choice([-1, 1]) * dy, i * dy + rng.choice([-1, 1]) * dx
        return polygon([(i * dx, i * dy), ((i + length) * dx, (i + length) * dy), apex])

    return dealt(rng, [triangle(i) for i in range(segment_count(rng) // 3)])


def tiles(rng: Random) -> list[Commands]:
    """Squares that share sides and corners, enclose holes, and lie on each other."""
    count = segment_count(rng) // 4 + 1
    places = [rng.choices(range(int(count**0.5) + 2), k=2) for _ in range(count)]
    return dealt(rng, [box(x, y, x + rng.choice([1, 1, -1, 2]), y + 1) for x, y in places])
