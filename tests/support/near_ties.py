"""Seeded paths that doubles can barely decide. Each function takes a `random.Random`."""

import math
from fractions import Fraction

import geom
from tests.support.degenerate import degenerate_operands
from tests.support.segments import Segment, to_commands


def nudged(rng, number, most=4):
    return number + rng.randint(-most, most) * math.ulp(number)


def mapped(commands, move, stretch=1):
    """Apply `move` to each point, and `stretch` to an arc's radii. A conic's weight stays."""
    moved = []
    for letter, *rest in commands:
        if letter == "A":
            moved.append(("A", rest[0] * stretch, rest[1] * stretch, *rest[2:5], *move(*rest[5:])))
            continue
        points = zip(rest[::2], rest[1::2], strict=False)
        weight = rest[4:] if letter == "K" else []
        moved.append((letter, *(c for p in points for c in move(*p)), *weight))
    return moved


def grid_commands(rng):
    return degenerate_operands(rng.getrandbits(32), 1)[0]


def scaled(rng):
    """Rounding at the new scale turns ties into near ties."""
    exponents = [rng.choice([-300, -155, -101, -99, -20, 20, 69, 71, 153, 300]) for _ in "xy"]
    sx, sy = (rng.choice([1, 1.1]) * 10.0 ** rng.choice([exponents[0], e]) for e in exponents)
    return geom.Path.from_commands(mapped(grid_commands(rng), lambda x, y: (x * sx, y * sy)))


def subnormal(rng):
    """Features at the bottom of the doubles' range, on curves that are far longer."""
    sizes = 2.0 ** rng.choice([-1074, -1060, -1030, -1020]), 10.0 ** rng.choice([-290, 0, 60])

    def move(*point):
        return [float(c) * sizes[max(map(abs, point)) > 1] for c in point]

    return geom.Path.from_commands(mapped(grid_commands(rng), move))


def on_a_map(rng):
    """A small shape far from the origin, in doubles or in decimals."""
    kind = rng.choice([float, Fraction])
    east, north, step = map(kind, ("2683417.25", "1247930.1", rng.choice(["0.1", "0.000001"])))
    commands = mapped(grid_commands(rng), lambda x, y: (east + step * x, north + step * y))
    return geom.Path.from_commands(commands)


def loose_joints(rng):
    """Contours that miss their joints by a few ulps, as sums of relative coordinates do."""
    angle = rng.choice([0, rng.random()])
    cos, sin = 0.7 * math.cos(angle), 0.7 * math.sin(angle)

    def move(x, y):
        return nudged(rng, 5.3 + cos * x - sin * y, 2), nudged(rng, 9.1 + sin * x + cos * y, 2)

    return geom.Path.from_commands(mapped(grid_commands(rng), move))


def extreme_weights(rng):
    weights = [2.0**-10, 2.0**10, 1e-3, 1e3, 1e-9, 1e9, 1e-200, 1e200, nudged(rng, 1.0)]
    commands = [
        ("K", *rest[:4], rng.choice(weights)) if letter in "QK" else (letter, *rest)
        for letter, *rest in grid_commands(rng)
    ]
    return geom.Path.from_commands(commands)


def grazing(rng):
    """A curve, and a chord or a part of it that rounding has moved off it."""
    count = rng.choice([2, 3, 3, 4])
    points = tuple((Fraction(rng.random()), Fraction(rng.random())) for _ in range(count))
    curve = Segment(points, Fraction(3, 4) if count == 3 and rng.random() < 0.5 else None)
    part = curve.split(Fraction(rng.random()))[rng.randrange(2)]
    tangent = Segment((part.points[0], part.points[1]))
    other = to_commands([[rng.choice([part, tangent]), Segment((points[0], (2, rng.random())))]])
    most = rng.choice([0, 4, 2**10, 2**20])
    other = mapped(other, lambda *p: [nudged(rng, float(c), most) for c in p])
    return geom.Path.from_commands(to_commands([[curve]]) + other)


def decimal_arcs(rng):
    """Path data as icons have it: few digits, shared radii, arcs that nearly close or touch."""
    unit = rng.choice([1, 10, 1000])

    def numbers(count, low=-4):
        return " ".join(str(rng.randint(low, 4) * 5 / unit) for _ in range(count))

    def command():
        radius = numbers(1, 1)
        radii = f"{radius} {rng.choice([radius, radius, numbers(1, 1)])}"
        arc = f"a{radii} {rng.choice([0, 0, 30, 90])} {rng.randint(0, 1)} {rng.randint(0, 1)}"
        end = rng.choice([numbers(2)] * 5 + [".001 0"])
        return rng.choice([f"{arc} {end}"] * 3 + [f"l{end}", f"c{numbers(6)}"])

    start = rng.choice(["12.3 4.56", "0 0", "500000.1 4000000.7"])
    contours = [f"m{numbers(2)}" + "".join(command() for _ in range(rng.randint(1, 3))) + "z"]
    contours += [rng.choice([contours[0], f"m{numbers(2)}{command()}{command()}z"])]
    return geom.Path.from_svg(f"M{start}" + "".join(contours))


def minute_dips(rng):
    """A curve that ends by dipping across a line, far below a rounding of its own size."""
    size, (run, rise) = (
        10.0 ** -rng.choice([9, 13, 15, 17, 25]),
        rng.choice([(1, 0), (1, 0), (3, 1)]),
    )
    tip = (0, rng.choice([0, 2, 2, -1, 2.25, 3]) * size * size)
    inner = [[(1, -1.5 * size)], [(2 / 3, -size), (4 / 3, 1 / 3 - 2 * size)]][rng.randrange(2)]
    weight = (
        rng.choice([None, None, Fraction(3, 4), 1 + Fraction(size)]) if len(inner) == 1 else None
    )
    points = [tip, *inner, (2, 1)][:: rng.choice([1, -1])]
    stops = sorted(rng.sample([-1, 0, size, 3 * size, 5 * size], 2))
    floor = [("M", stops[0], 0), ("L", stops[1], 0), ("L", 3, 0), ("L", 1, -1), ("Z",)]

    def move(x, y):
        return run * Fraction(x) - rise * Fraction(y), rise * Fraction(x) + run * Fraction(y)

    return geom.Path.from_commands(mapped(to_commands([[Segment(points, weight)]]) + floor, move))


def nearly_concurrent(rng):
    """Lines of many digits that miss one point by about a rounding, and some that end there."""
    kind = rng.choice([float, lambda x: Fraction(f"{x:.15g}")])
    x, y, rings = rng.random(), rng.random(), []
    for _ in range(rng.randint(3, 5)):
        dx, dy, back = rng.uniform(-1, 1), rng.uniform(-1, 1), rng.choice([0, 1, 1, 0.3])
        ring = [
            (x - back * dx, y - back * dy),
            (x + dx, y + dy),
            (x + dx - dy / 9, y + dy + dx / 9),
        ]
        rings.append([tuple(map(kind, point)) for point in ring])
    return geom.Path.from_polygons(rings)


KINDS = (
    *(scaled, subnormal, on_a_map, loose_joints, extreme_weights, grazing, decimal_arcs),
    *(minute_dips, nearly_concurrent),
)


def points_near_edges(rng, arrangement, count=6):
    """Vertices and points between them, as doubles, then moved by an ulp or not at all."""
    edges = list(arrangement.edges)
    for edge in rng.choices(edges, k=count) if edges else ():
        share = rng.choice([0, 0.5])
        pairs = (edge.start.x, edge.end.x), (edge.start.y, edge.end.y)
        yield tuple(nudged(rng, a * (1 - share) + b * share, 1) for a, b in pairs)
