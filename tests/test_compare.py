"""`geom.compare`, `assert_fills` and `geom compare`, on images whose faults are known."""

import json
import pickle

import numpy as np
import pytest
from PIL import Image

import geom
from geom.cli import main
from geom.testing import assert_fills

STAR_DATA = "M24 2.25L10.5 43.5L46 18.25L2.25 17.5L38 44Z"
STAR = geom.Path.from_svg(STAR_DATA)
BOX = geom.Path().rect(2.25, 2, 7.75, 8)


def levels(region):
    return np.rint(region.coverage(48, 48) * 255).astype(np.uint8)


def centres(region, boundary="include"):
    y, x = np.indices((48, 48)) + 0.5
    return region.contains(x, y, boundary=boundary)


def with_alpha(color, alpha):
    return np.dstack([np.full((*alpha.shape, 3), color, np.uint8), alpha])


GREY = levels(STAR.fill())
PICTURES = {
    "alpha": ("alpha", Image.fromarray(with_alpha((200, 0, 0), GREY))),
    "grey and alpha": ("alpha", Image.fromarray(np.dstack([0 * GREY, GREY]))),
    "grey": ("white", Image.fromarray(GREY)),
    "16 bits": ("white", Image.fromarray(GREY.astype(np.uint16) * 257)),
    "palette": ("black", Image.fromarray(255 - GREY).convert("P")),
    "black on white": ("black", Image.fromarray(255 - GREY).convert("RGBA")),
}


@pytest.mark.parametrize(("ink", "picture"), PICTURES.values(), ids=PICTURES)
def test_each_kind_of_png(ink, picture, tmp_path):
    picture.save(tmp_path / "star.png")
    found = geom.compare(STAR, tmp_path / "star.png")
    assert (found.ink, found.aliased, found.hints) == (ink, False, [])
    assert found.passes("1/510")


def test_fill_and_edge_errors_are_measured_apart():
    image = np.zeros((48, 48))
    image[2:10, 3:10] = 1
    image[2:10, 2] = [0.75] * 6 + [0.85, 0.45]
    image[5, 5], image[30, 20] = 0.5, 0.1
    found = geom.compare(BOX, image)
    assert np.argwhere(found.fill_mask).tolist() == [[5, 5], [30, 20]]
    assert (found.edge_max, found.edge_mean, found.edge_bias) == pytest.approx((0.3, 0.05, -0.025))
    assert (found.worst, found.seam_pixels) == ((5, 5, 1, 0.5), 0)
    assert (found.faults(), found.faults(0.2)) == (["fill"], ["fill", "edge"])
    assert str(pickle.loads(pickle.dumps(found))) == str(found)


def test_seams_are_neither_and_a_missing_shape_is_no_seam():
    left, right = geom.Path().rect(-5, -5, 25.5, 60), geom.Path().rect(20.5, -5, 40, 60)
    drawing = geom.Drawing(map(geom.Shape, (left, right)))
    image = np.ones((48, 48))
    image[:, 20] = 0.75
    found = geom.compare(drawing, image)
    assert (found.seam_pixels, found.seam_max) == (48, 0.25)
    assert (found.fill_errors, found.edge_max, found.faults(0.2)) == (0, 0, ["seam"])
    assert geom.compare(left + right, image).fill_errors == 48
    image[:, 20] = 0
    assert geom.compare(drawing, image).fill_errors == 48


@pytest.mark.parametrize("draw", [levels, centres])
@pytest.mark.parametrize(
    ("region", "hint"),
    [
        (STAR.fill("evenodd"), "matches evenodd"),
        (STAR.transform(1, 0, 0, -1, 0, 48).fill(), "y-flip"),
        (STAR.translate(0.5, -0.5).fill(), "shifted by (0.5, -0.5)"),
        (STAR.translate(-0.5, 0).fill(), "shifted by (-0.5, 0)"),
        (geom.Path().rect(0, 0, 48, 48).fill() - STAR.fill(), "inverted"),
        (geom.Region(), "nothing is drawn"),
    ],
)
def test_hints(draw, region, hint):
    found = geom.compare(STAR, draw(region))
    assert not found.passes()
    assert hint in found.hints[0]


def test_an_unknown_fault_gets_no_hint():
    assert geom.compare(STAR, levels(STAR.fill() - BOX.translate(18, 20).fill())).hints == []


def test_aliased_images_leave_only_ties_free():
    region = geom.Path().rect(2.5, 2.5, 8, 8.2).fill()
    for boundary in ("include", "exclude", "half_open"):
        assert geom.compare(region, centres(region, boundary)).passes(0)
    image = centres(region)
    assert not geom.compare(region, image, aliased=False).passes()
    image[10, 5] = False
    assert geom.compare(region, image).worst == (5, 10, 1, 0)


def test_translucent_and_coloured_paint():
    coral, veil = geom.Color(255, 100, 50), geom.Color(0, 0, 0, 51)
    under = geom.Shape(geom.Path().rect(0, 0, 8, 16), paint=coral)
    drawing = geom.Drawing([under, geom.Shape(geom.Path().rect(0, 8, 16, 8), paint=veil)])
    image = np.kron([[coral, (0, 0, 0, 0)], [(204, 80, 40, 255), veil]], np.ones((8, 8, 1), int))
    picture = Image.fromarray(image.astype(np.uint8))
    on_white = Image.alpha_composite(Image.new("RGBA", (16, 16), "white"), picture)
    assert_fills(picture, drawing)
    assert_fills(on_white, drawing)
    assert geom.compare(drawing, on_white).ink == "paint"


def test_assert_fills_locates_the_worst_pixel():
    image = levels(BOX.scale(2).fill())
    assert_fills(image, BOX.fill(), transform=(2, 0, 0, 2, 0, 0))
    image[7, 4] = 100
    assert_fills(image, BOX.fill(), transform=(2, 0, 0, 2, 0, 0), tolerance="28/255")
    with pytest.raises(
        AssertionError, match=r"^pixel \(4, 7\) is 100.0 of 255, but should be 127.5"
    ):
        assert_fills(image, BOX.fill(), transform=(2, 0, 0, 2, 0, 0), tolerance="27/255")
    for wrong in (255 - GREY, centres(STAR.fill())):
        with pytest.raises(AssertionError):
            assert_fills(wrong, STAR.fill())


@pytest.mark.parametrize(
    ("image", "options", "message"),
    [
        (np.zeros(4), {}, "shape is"),
        ([[0, 0], [0, float("nan")]], {}, r"pixel \(1, 1\) is nan"),
        (GREY / 1, {}, "full ink is 1"),
        (None, {}, "must be a PNG"),
        (GREY, {"tolerance": 8}, "must be 0 to 1"),
        (GREY, {"ink": "red"}, "ink is 'red'"),
        (Image.fromarray(GREY), {"ink": "alpha"}, "no alpha"),
        (GREY, {"rule": "evenodd"}, "takes no rule"),
    ],
)
def test_bad_arguments(image, options, message):
    with pytest.raises(geom.InputError, match=message):
        assert_fills(image, STAR.fill(), **options)


def test_the_command(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Image.fromarray(GREY).save("star.png")
    (tmp_path / "star.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 96 96">'
        f'<path transform="scale(2)" d="{STAR_DATA}"/></svg>'
    )
    assert main(["compare", "star.svg", "star.png", "-o", "sides.png"]) == 0
    with Image.open("sides.png") as sides:
        assert sides.size == (3 * 48 + 4, 48)
    shifted = ["--transform", "1", "0", "0", "1", "-1/2", "0"]
    assert main(["compare", "-d", STAR_DATA, "star.png", *shifted]) == 1
    assert "likely: half-pixel offset" in capsys.readouterr().out
    assert main(["compare", "star.svg", "star.png", "--rule", "evenodd", "--json"]) == 1
    facts = json.loads(capsys.readouterr().out)
    assert facts["hints"] == ["wrong fill rule: the image matches nonzero"]
    (tmp_path / "cut.png").write_bytes((tmp_path / "star.png").read_bytes()[:200])
    for words in (["star.svg"], ["cut.png"], ["absent.png"], ["star.png", "-o", "star.png"]):
        assert main(["compare", "star.svg", *words]) == 2
        (line,) = capsys.readouterr().err.splitlines()
        assert words[0] in line
