"""Large queries on several threads."""

import multiprocessing
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import geom

pytestmark = pytest.mark.skipif(geom.kernel.BUILD == "interpreted", reason="needs large arrays")

X, Y = np.random.default_rng(0).uniform(-6, 6, (2, 300_000))
X[::1000], Y[::1000] = 5, 0
EXPECTED = np.sign(25 - X * X - Y * Y)


def disc():
    return geom.Path.from_svg("M5 0A5 5 0 0 1 -5 0A5 5 0 0 1 5 0").fill()


@pytest.fixture(autouse=True)
def three_threads():
    previous = geom.set_threads(3)
    yield
    geom.set_threads(previous)


@pytest.mark.parametrize("count", [1, 2, 7])
def test_answers_do_not_depend_on_the_count(count, monkeypatch):
    started, start = [], threading.Thread.start
    monkeypatch.setattr(threading.Thread, "start", lambda self: started.append(self) or start(self))
    assert geom.set_threads(count) == 3
    assert (disc().classify(X, Y) == EXPECTED).all()
    assert len(started) == count - 1
    assert not any(thread.is_alive() for thread in started)


def test_an_index_grows_while_other_threads_read_it():
    def classify(size):
        return (region.classify(X[:size], Y[:size]) == EXPECTED[:size]).all()

    for _ in range(3):
        region = disc()
        with ThreadPoolExecutor(4) as pool:
            assert all(pool.map(classify, [len(X), 3000, 50_000, len(X)] * 2))


def is_right(region):
    return bool((region.classify(X, Y) == EXPECTED).all())


def test_after_a_fork():
    assert is_right(disc())
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(is_right, [disc()]).get(60)


def test_an_interrupt_ends_the_threads_and_leaves_the_index_sound(monkeypatch):
    def start_and_interrupt(thread):
        start(thread)
        started.append(thread)
        signal.setitimer(signal.ITIMER_REAL, 1e-4)

    region, started, start = disc(), [], threading.Thread.start
    geom.set_threads(2)
    previous = signal.signal(signal.SIGALRM, signal.default_int_handler)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(threading.Thread, "start", start_and_interrupt)
        region.classify(np.tile(X, 10), np.tile(Y, 10))
    signal.signal(signal.SIGALRM, previous)
    started[0].join(60)
    assert not started[0].is_alive()
    assert is_right(region)


@pytest.mark.parametrize("count", [0, -1, 1.5, "2", True, 2**70])
def test_bad_counts(count):
    with pytest.raises(geom.InputError, match="set_threads: the count is"):
        geom.set_threads(count)
    assert geom.set_threads() == 3
