"""Check a renderer against the exact fill: pytest test_renderer.py

The renderer here is resvg, which geom installs. Put yours in `render`.
"""

import io

import pytest
import resvg_py
from PIL import Image

import geom
from geom.testing import assert_fills

STAR = "M32 2L14 58L62 23L2 23L50 58Z"
RING = "M4 32A28 28 0 0 1 60 32A28 28 0 0 1 4 32Z M18 32A14 14 0 0 1 46 32A14 14 0 0 1 18 32Z"
TOLERANCE = 64 / 255  # just above the error of the renderer's anti-aliasing


def render(data, rule):
    path = f'<path d="{data}" fill-rule="{rule}"/>'
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" width="64" height="64">{path}</svg>'
    return Image.open(io.BytesIO(resvg_py.svg_to_bytes(svg, skip_system_fonts=True)))


@pytest.mark.parametrize("rule", ["nonzero", "evenodd"])
@pytest.mark.parametrize("data", [STAR, RING], ids=["star", "ring"])
def test_every_pixel_has_the_right_ink(data, rule):
    region = geom.Path.from_svg(data).fill(rule)
    assert_fills(render(data, rule), region, tolerance=TOLERANCE)


def test_the_wrong_rule_is_caught_and_named():
    with pytest.raises(AssertionError, match="matches evenodd"):
        assert_fills(render(STAR, "evenodd"), geom.Path.from_svg(STAR), tolerance=TOLERANCE)
