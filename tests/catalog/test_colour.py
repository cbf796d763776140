import pytest
from hypothesis import given
from hypothesis import strategies as st

from daogou.catalog.colour import Lab, difference, lip_family, to_lab

# From the test table of Sharma, Wu and Dalal (2005), including its hue wrap-around cases.
PUBLISHED = [
    ((50, 2.6772, -79.7751), (50, 0, -82.7485), 2.0425),
    ((50, 0, 0), (50, -1, 2), 2.3669),
    ((50, 2.49, -0.001), (50, -2.49, 0.0009), 7.1792),
    ((50, 2.49, -0.001), (50, -2.49, 0.0011), 7.2195),
    ((50, 2.5, 0), (73, 25, -18), 27.1492),
    ((60.2574, -34.0099, 36.2677), (60.4626, -34.1751, 39.4387), 1.2644),
    ((22.7233, 20.0904, -46.694), (23.0331, 14.973, -42.5619), 2.0373),
    ((2.0776, 0.0795, -1.135), (0.9033, -0.0636, -0.5514), 0.9082),
]
COLOURS = st.binary(min_size=3, max_size=3).map(lambda rgb: to_lab(f"#{rgb.hex()}"))


@pytest.mark.parametrize(("first", "second", "expected"), PUBLISHED)
def test_difference_is_ciede2000(first, second, expected):
    assert difference(Lab(*first), Lab(*second)) == pytest.approx(expected, abs=1e-4)


@given(COLOURS, COLOURS)
def test_difference_is_symmetric_and_nil_for_one_colour(first, second):
    assert difference(first, second) == pytest.approx(difference(second, first))
    assert difference(first, first) == 0


def test_srgb_red_has_its_known_coordinates():
    assert to_lab("#ff0000") == pytest.approx((53.24, 80.09, 67.20), abs=0.01)


def test_lip_colours_get_their_everyday_names():
    assert [lip_family(c) for c in ("#cc1122", "#b0686c", "#701a35")] == ["red", "rosewood", "berry"]
