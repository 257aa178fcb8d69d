"""Draws a scene as a PNG, in the light theme's colours."""

from collections.abc import Sequence
from io import BytesIO
from typing import Final

from PIL import Image, ImageDraw, ImageFont

from games.previews.content import Scene
from games.previews.symbols import WHITE, draw_symbols
from games.rules.cards import FACE_DOWN, Card

WIDTH, HEIGHT = 1200, 630
_PAGE, _EDGE, _BACK, _TEXT = "#f5f2ea", "#d5cfbd", "#3a3e4f", "#1f2230"
_LOGO: Final = ("0000", "1100", "2200")
_GAP: Final = 18
_WIDEST_CARD: Final = 340
# Pillow's shapes have jagged edges, so they are drawn this many times too large and then shrunk.
_OVERSIZE: Final = 3


def png_of(scene: Scene) -> bytes:
    image = Image.new("RGB", (WIDTH, HEIGHT), _PAGE)
    _draw_name(image)
    _draw_table(image, scene.rows, top=130, bottom=490 if scene.figure else 570)
    _write(image, scene.figure, (WIDTH // 2, 555), size=80)
    file = BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def _draw_name(image: Image.Image) -> None:
    logo = Image.new("RGB", (96 * _OVERSIZE, 60 * _OVERSIZE), _PAGE)
    for index, card in enumerate(_LOGO):
        draw_symbols(logo, card, (16 + 32 * index + 30j) * _OVERSIZE, 0.58 * _OVERSIZE)
    image.paste(logo.reduce(_OVERSIZE), (WIDTH // 2 - 140, 40))
    _write(image, "Tercet", (WIDTH // 2 + 56, 70), size=58)


def _write(
    image: Image.Image, text: str, centre: tuple[int, int], size: int, ink: str = _TEXT
) -> None:
    # The font that comes with Pillow has no bold, so an outline thickens it.
    font = ImageFont.load_default(size)
    ImageDraw.Draw(image).text(centre, text, ink, font, anchor="mm", stroke_width=1)


def _draw_table(image: Image.Image, rows: Sequence[Sequence[Card]], top: int, bottom: int) -> None:
    columns = max(map(len, rows))
    # Symbols that may point any way need a square card.
    shape = 1 if any(len(card) > 4 for row in rows for card in row) else 5 / 8
    fits_across = (WIDTH - 120 + _GAP) // columns - _GAP
    fits_down = (bottom - top + _GAP) // len(rows) - _GAP
    width = min(_WIDEST_CARD, fits_across, int(fits_down / shape))
    height = int(width * shape)
    left = (WIDTH + _GAP - columns * (width + _GAP)) // 2
    first_top = (top + bottom + _GAP - len(rows) * (height + _GAP)) // 2
    for down, row in enumerate(rows):
        for across, card in enumerate(row):
            corner = (left + across * (width + _GAP), first_top + down * (height + _GAP))
            image.paste(_card(card, width, height), corner)


def _card(card: Card, width: int, height: int) -> Image.Image:
    width, height = width * _OVERSIZE, height * _OVERSIZE
    image = Image.new("RGB", (width, height), _PAGE)
    pen, radius = ImageDraw.Draw(image), width // 16
    pen.rounded_rectangle((0, 0, width - 1, height - 1), radius, WHITE, _EDGE, 2 * _OVERSIZE)
    if card == FACE_DOWN:
        pen.rounded_rectangle((radius, radius, width - radius, height - radius), radius / 2, _BACK)
        _write(image, "?", (width // 2, height // 2), size=height // 2, ink=_PAGE)
    else:
        draw_symbols(image, card, complex(width, height) / 2, width / 205)
    return image.reduce(_OVERSIZE)
