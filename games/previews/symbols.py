"""Draws the symbols of a card, with the outlines and spacing that `cards.js` gives them."""

from collections.abc import Iterator
from typing import Final, TypeAlias

from PIL import Image, ImageDraw

from games.rules.cards import Card

# A point is x + yj, so that multiplying turns and scales it.
Outline: TypeAlias = list[complex]

INKS: Final = ("#cc3311", "#009988", "#4b1d91", "#3b2200")
WHITE: Final = "#ffffff"
_LINE: Final = 3.5
_SPACING: Final = 54
_TURNS: Final = (1, 1j, 1j**0.5)
_SHADED, _OPEN, _CHECKERED = 1, 2, 3


def _curve(*points: complex) -> Iterator[complex]:
    """Points along cubic Bézier curves, each of which begins where the last one ended."""
    for first in range(0, len(points) - 1, 3):
        a, b, c, d = points[first : first + 4]
        for t in (step / 12 for step in range(12)):
            yield a * (1 - t) ** 3 + 3 * t * (1 - t) * (b * (1 - t) + c * t) + d * t**3


_HALVES: Final[tuple[Outline, ...]] = (
    [-23j - 19 * (-1 + 0j) ** (step / 24) for step in range(25)],
    [-44j, 21],
    [
        *_curve(-8 - 42j, 8 - 43j, 20 - 31j, 18 - 16j, 17 - 6j, 11, 11 + 10j),
        *_curve(11 + 10j, 11 + 21j, 21 + 27j, 21 + 34j, 21 + 40j, 14 + 42j, 8 + 42j),
    ],
    [-19 - 41j, 19 - 41j, 5],
)
# Each shape's second half is its first, turned upside down.
_OUTLINES: Final = [[*half, *(-point for point in half)] for half in _HALVES]


def draw_symbols(image: Image.Image, card: Card, centre: complex, scale: float) -> None:
    color, shape, shading, number, *orientation = map(int, card)
    turn = _TURNS[orientation[0]] * 0.94 if orientation else 1
    size = scale * turn * (1 if number < 3 else 0.8)
    outlines = [
        [centre + (point + (index - number / 2) * _SPACING) * size for point in _OUTLINES[shape]]
        for index in range(number + 1)
    ]
    ink, pen = INKS[color], ImageDraw.Draw(image)
    for outline in outlines:
        points = [(point.real, point.imag) for point in outline]
        if shading != _OPEN:
            image.paste(ink, mask=_filling(image.size, points, shading, scale))
        pen.line([*points, *points[:2]], ink, round(_LINE * scale), joint="curve")


def _filling(
    size: tuple[int, int], points: list[tuple[float, float]], shading: int, scale: float
) -> Image.Image:
    mask = Image.new("1", size)
    pen = ImageDraw.Draw(mask)
    pen.polygon(points, 1)
    width, height = size
    if shading == _SHADED:
        for top in range(0, height, pitch := round(7 * scale)):
            pen.rectangle((0, top, width, top + pitch * 2 // 3 - 1), 0)
    elif shading == _CHECKERED:
        side = round(8 * scale)
        for row, top in enumerate(range(0, height, side)):
            for left in range(row % 2 * side, width, 2 * side):
                pen.rectangle((left, top, left + side - 1, top + side - 1), 0)
    return mask
