import pytest

import geom
from tests.support.outside_data import CASES, require

SEEDS_PER_TEST = 20  # Small enough for pytest-xdist to spread the seeds evenly.


def pytest_addoption(parser):
    parser.addoption(
        "--seeds",
        type=int,
        default=400,
        metavar="N",
        help="how many seeded degenerate inputs to try (default 400; the full run is 20000)",
    )


def pytest_configure(config):
    config.addinivalue_line("markers", "seed_share(share): run on this share of --seeds only")


def pytest_generate_tests(metafunc):
    """A test that takes `seeds` runs once for each short range of them."""
    if "seeds" not in metafunc.fixturenames:
        return
    marker = metafunc.definition.get_closest_marker("seed_share")
    share = marker.args[0] if marker else 1
    seeds = range(max(1, round(metafunc.config.getoption("seeds") * share)))
    chunks = [seeds[first : first + SEEDS_PER_TEST] for first in seeds[::SEEDS_PER_TEST]]
    metafunc.parametrize("seeds", chunks, ids=lambda chunk: f"{chunk[0]}-{chunk[-1]}")


@pytest.fixture(autouse=True)
def limits_restored():
    before = geom.get_limits()
    yield
    geom.set_limits(**before)


@pytest.fixture
def case(request):
    require(CASES, "the public test cases belong beside the checkout")
    assert request.param is not None, f"{CASES} has no case of this kind"
    return request.param
