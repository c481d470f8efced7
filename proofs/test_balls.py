"""Each operation on balls encloses the true result, so every formula run on them does."""

from math import inf

import sympy

from geom.kernel.numbers import ball, number
from proofs.support.identities import equal
from proofs.support.inequalities import at_least, rational
from proofs.support.planting import refutes
from proofs.support.rounded import (
    ETA,
    GRID,
    Rounded,
    U,
    branches,
    greater,
    roundings,
    square_root,
)
from proofs.support.shapes import any_ball, recording, with_known_losses

FINEST = 2 * ETA  # the spacing of the smallest doubles


@refutes(("SMALLEST_EXACT", 2.0**-1000), (ball.product_error, "else SMALLEST_EXACT", "else 0.0"))
def test_product_error(replace):
    # A product has 106 bits, so above this its last one is a double's, and fma is exact.
    assert rational(ball.SMALLEST_EXACT) * U * U / 4 >= FINEST
    a, b, calls = Rounded(), Rounded(), []
    replace(fma=recording(lambda *_: Rounded((a * b).loss), calls))
    product = a * b
    for bound, branch in branches(ball.product_error, a, b):
        if isinstance(bound, Rounded):
            assert list(map(id, calls[-1][0])) == [id(a), id(b), id(-product)]
        elif not branch.zeros:
            ((limit, small),) = branch.exceeds
            assert small is abs(product) and at_least(bound, limit.size * U + ETA)


@refutes(("UPWARD", 1.0), (ball.ball_add, " + b.rad", ""))
def test_sum(replace):
    with_known_losses(replace)
    a, b = any_ball(), any_ball()
    for operation, mid in (ball.ball_add, a.mid + b.mid), (ball.ball_sub, a.mid - b.mid):
        result = operation(a, b)
        assert result.mid is mid and at_least(result.rad.size + GRID, mid.error)


@refutes(("UNDERFLOW", 0.0), (ball.ball_mul, "(abs(b.mid) + b.rad)", "abs(b.mid)"))
def test_product(replace):
    with_known_losses(replace)
    a, b = any_ball(), any_ball()
    for result, branch in branches(ball.ball_mul, a, b):
        assert result.mid is a.mid * b.mid and branch.proves(result.rad.size, result.mid.error)


@refutes(
    (ball.ball_div, " + UNDERFLOW) / least", ") / least"),
    (ball.ball_div, "abs(b.mid) - b.rad", "abs(b.mid) + b.rad"),
    (ball.ball_div, " and abs(a.mid) >= SMALLEST_EXACT", ""),
)
def test_quotient(replace):
    top, bottom, mid, da, db = sympy.symbols("top bottom mid da db")
    excess = (top - mid * bottom) + da - mid * db
    assert equal((top + da) / (bottom + db) - mid, excess / (bottom + db))
    a, b, residual, calls = any_ball(), any_ball(), Rounded(), []
    replace(fma=recording(lambda *_: residual, calls))
    least = abs(b.mid) - b.rad
    least.sign = 1  # wherever it is used, as is checked below
    for result, branch in branches(ball.ball_div, a, b):
        if result is a:
            assert branch.proves(0, a.mid.size + a.rad.size)
        elif isinstance(result.rad, Rounded):
            assert list(map(id, calls[-1][0])) == [id(-(a.mid / b.mid)), id(b.mid), id(a.mid)]
            excess = residual.size * (1 + U) + ETA + a.rad.size + result.mid.size * b.rad.size
            assert branch.below(least) and result.mid is a.mid / b.mid
            assert at_least(result.rad.size * least.size * (1 - U), excess)
        elif result.rad != inf:  # claimed exact: the residual must be too large to underflow
            assert branch.proves(0, residual.size + a.rad.size + b.rad.size)
            limits = [limit.literal for limit, large in branch.within if large is abs(a.mid)]
            assert limits == [ball.SMALLEST_EXACT]


@refutes(
    (ball.ball_sqrt, "a.rad) * UPWARD)", "a.rad))"),
    (ball.ball_sqrt, "residual / mid", "residual / (mid + mid)"),
)
def test_square_root(replace):
    """|√x - mid| = |x - mid²| / (√x + mid), and fma gives mid's own residual exactly."""
    a, residual, roots = any_ball(), Rounded(), []
    replace(fma=lambda *_: residual, sqrt=recording(square_root, roots))
    for result, branch in branches(ball.ball_sqrt, a):
        if not branch.below(a.mid + a.rad):
            continue  # nothing in the ball is positive
        if branch.below(a.mid):
            rad = result.rad.size if isinstance(result.rad, Rounded) else 0
            assert result.mid.square is a.mid and branch.below(a.mid).terms[0] is a.rad
            assert branch.proves(rad * result.mid.size, residual.size + a.rad.size)
        else:
            reached = [root for (square,), root in roots if square is a.mid + a.rad]
            assert any(at_least(result.rad.size + ETA, r.exact_size * (1 + U)) for r in reached)


@refutes((ball.ball_low, "2 * ROUNDOFF", "ROUNDOFF / 2"), (ball.ball_low, "mid - (", "mid + ("))
def test_lower_end(replace):
    a = any_ball()
    for low, branch in branches(ball.ball_low, a):
        if low is a.mid:
            assert branch.proves(0, a.rad.size)
        else:
            mid, step = low.terms
            assert mid is a.mid and step.sign == -1
            assert at_least(step.size + GRID, a.rad.size + low.loss)


@refutes((ball.ball_between, " * UPWARD", ""))
def test_ball_between(replace):
    calls = []
    replace(ball, max=recording(lambda *steps: greater(*map(abs, steps)), calls))
    low, high = Rounded(), Rounded()
    result = ball.ball_between(low, high)  # a negative step needs no radius, so take the sizes
    assert list(map(id, calls[0][0])) == [id(result.mid - low), id(high - result.mid)]
    for step in calls[0][0]:
        assert at_least(result.rad.size + GRID, step.size + step.loss)


@refutes(("MAX_MANTISSA", 1e16), ("MAX_PLACES", 23), ("ROUNDOFF", 2.0**-54))
def test_decimals(replace):
    assert float(10**number.MAX_PLACES) == 10**number.MAX_PLACES
    assert [10**i for i in range(number.TENS.size)] == number.TENS.rows
    # Two roundings lead from a mantissa to its double and back, and `rint` undoes them.
    assert rational(number.MAX_MANTISSA) * roundings(2) < rational(0.5)
    # Neighbouring decimals of that many digits are further apart than one double's interval.
    assert 1 / rational(number.MAX_MANTISSA) > 2 * roundings(1)
    # A nearest double is within half an ulp: a power of two, which the rounded bound still reaches.
    value = Rounded()
    bound = number.number_error(number.Number(value, 1))
    assert at_least(bound.size, value.size * (U * (1 - 2 * U)) + ETA)
