"""The peak memory of a whole process that does one job, the interpreter and the input included."""

import multiprocessing
import resource
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import numpy as np

import geom
from benchmarks import real_shapes, synthetic
from benchmarks.child import peak_bytes
from benchmarks.commands import Ring
from benchmarks.peers import cgal, clipper
from benchmarks.results import Check, Result
from benchmarks.rows.arrange import edges

Rings = Callable[[], list[Ring]]
Measured = tuple[int, float]  # the peak in bytes, and a number that stands for the answer

MEMORY_FLOOR, MEMORY_GOAL = 1e9, 5e8


def in_own_process(job: Callable[[Rings], Measured], rings: Rings) -> Measured:
    # A direct child, even a spawned one, would inherit this process's own peak.
    context = multiprocessing.get_context("forkserver")
    with ProcessPoolExecutor(1, context, geom.set_threads, (1,)) as pool:
        return pool.submit(job, rings).result()


def our_faces(rings: Rings) -> Measured:
    arrangement = geom.Arrangement(geom.Path.from_polygons(rings()))
    return peak_bytes(), len(arrangement.faces)


def our_components(rings: Rings) -> Measured:
    """By Euler's formula."""
    built = geom.Arrangement(geom.Path.from_polygons(rings()))
    return peak_bytes(), len(built.vertices) - len(built.edges) + len(built.faces)


def cgal_faces(rings: Rings) -> Measured:
    faces = cgal.arrange("LINES", edges(rings())).answer
    return peak_bytes(resource.RUSAGE_CHILDREN), faces


def our_outline(rings: Rings) -> Measured:
    outline = geom.simplify(geom.Path.from_polygons(rings()))
    return peak_bytes(), outline.fill("evenodd").area


def clipper_outline(rings: Rings) -> Measured:
    outline = clipper.nonzero_union(rings())()
    return peak_bytes(), clipper.signed_area(outline)


def beside(
    workload: str,
    rings: Rings,
    ours: Callable[[Rings], Measured],
    peer: str,
    peers: Callable[[Rings], Measured],
) -> Result:
    (our_peak, answer), (peak, expected) = in_own_process(ours, rings), in_own_process(peers, rings)
    check = Check(bool(np.isclose(answer, expected, 1e-6)), f"{answer:.8g}; {peer} {expected:.8g}")
    return Result(workload, peer, peak, our_peak, check, unit="bytes")


def peaks(quick: bool) -> Iterator[Result]:
    steps = 100_000 if quick else 1_000_000
    peak, components = in_own_process(our_components, partial(synthetic.walk, steps))
    check = Check(components == 1, "Euler's formula")
    workload, goal = f"Arrangement, walk({steps})", MEMORY_FLOOR / MEMORY_GOAL
    yield Result(workload, "the budget", MEMORY_FLOOR, peak, check, 1, goal, unit="bytes")

    name, walk = f"walk({steps // 10})", partial(synthetic.walk, steps // 10)
    cgal.driver("LINES")  # Here, lest the compiler's peak be taken for CGAL's.
    yield beside(f"Arrangement, {name}", walk, our_faces, "CGAL", cgal_faces)
    yield beside(f"simplify, {name}", walk, our_outline, "Clipper2", clipper_outline)
    resolution = "110m" if quick else "10m"
    name, world = f"countries({resolution})", partial(real_shapes.countries, resolution)
    yield beside(f"simplify, {name}", world, our_outline, "Clipper2", clipper_outline)
