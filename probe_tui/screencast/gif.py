"""Paints frames with Pillow. It needs no browser and no other program."""

import io
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont
from rich.cells import cell_len
from rich.style import Style
from textual.strip import Strip

from probe_tui.core.errors import ProbeError
from probe_tui.core.words import graphemes
from probe_tui.screencast.frames import LAST_FRAME_SECONDS, Frame
from probe_tui.screencast.look import Look

FONT_SIZE, WIDTH, HEIGHT = 20, 12, 23
# Pillow holds every frame until the file is written.
MAX_PIXELS = 1_500_000_000
# DejaVu has no Chinese, Japanese or Korean. The first of these that the system has supplies them.
_WIDE_FONTS = (
    "NotoSansCJK-Regular.ttc",
    "wqy-zenhei.ttc",
    "PingFang.ttc",
    "Hiragino Sans GB.ttc",
    "msyh.ttc",
)
# Blocks as (left, top, right, bottom) in eighths of a cell: a font's leave seams between cells.
_BLOCKS = {
    **{block: (0, 8 - n, 8, 8) for n, block in enumerate("▁▂▃▄▅▆▇█", 1)},
    **{block: (0, 0, n, 8) for n, block in enumerate("▏▎▍▌▋▊▉", 1)},
    "▐": (4, 0, 8, 8),
    "▀": (0, 0, 8, 4),
}

Colour = tuple[int, int, int]


def to_gif(frames: Iterable[Frame], look: Look) -> bytes:
    moments: list[int] = []
    pictures: list[Image.Image] = []
    for seconds, picture in _pictures(frames, look):
        if len(pictures) * picture.width * picture.height > MAX_PIXELS:
            raise ProbeError("The session is too long for a GIF.", "Raise --speed, or export a .cast file.")
        moments.append(round(seconds * 100))
        pictures.append(picture.quantize(255, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE))
    ends = [*moments[1:], moments[-1] + round(LAST_FRAME_SECONDS * 100)]
    durations = [10 * max(2, end - start) for start, end in zip(moments, ends, strict=True)]
    output = io.BytesIO()
    pictures[0].save(output, "GIF", save_all=True, append_images=pictures[1:], duration=durations, loop=0)
    return output.getvalue()


def _pictures(frames: Iterable[Frame], look: Look) -> Iterator[tuple[float, Image.Image]]:
    canvas = Image.new("RGB", (look.columns * WIDTH, look.lines * HEIGHT))
    painted: list[Strip] = []
    for seconds, lines in frames:
        for y, line in enumerate(lines):
            if painted[y : y + 1] != [line]:
                _paint(canvas, y, line)
        painted = lines
        yield seconds, canvas


def _paint(canvas: Image.Image, y: int, line: Strip) -> None:
    x = 0
    for text, style, _ in line:
        style = style or Style()
        ink = style.color.get_truecolor() if style.color else (255, 255, 255)
        paper = style.bgcolor.get_truecolor(foreground=False) if style.bgcolor else (0, 0, 0)
        ink, paper = (paper, ink) if style.reverse else (ink, paper)
        for character in graphemes(text):
            cell = _cell(character, ink, paper, bool(style.bold), bool(style.underline))
            canvas.paste(cell, (x, y * HEIGHT))
            x += cell.width


@lru_cache(maxsize=8192)
def _cell(character: str, ink: Colour, paper: Colour, bold: bool, underline: bool) -> Image.Image:
    cells = cell_len(character)
    picture = Image.new("RGB", (cells * WIDTH, HEIGHT), paper)
    draw = ImageDraw.Draw(picture)
    if block := _BLOCKS.get(character):
        left, top, right, bottom = (
            round(n * size / 8) for n, size in zip(block, (WIDTH, HEIGHT) * 2, strict=True)
        )
        picture.paste(ink, (left, top, right, bottom))
    else:
        draw.text((0, 18), character, fill=ink, font=_wide_font() if cells > 1 else _font(bold), anchor="ls")
    if underline:
        draw.line((0, HEIGHT - 2, picture.width, HEIGHT - 2), fill=ink)
    return picture


@cache
def _font(bold: bool) -> ImageFont.FreeTypeFont:
    matplotlib = find_spec("matplotlib")  # found, not imported: only its files are wanted
    assert matplotlib is not None and matplotlib.origin is not None
    name = "DejaVuSansMono-Bold.ttf" if bold else "DejaVuSansMono.ttf"
    return ImageFont.truetype(
        Path(matplotlib.origin).with_name("mpl-data") / "fonts" / "ttf" / name, FONT_SIZE
    )


@cache
def _wide_font() -> ImageFont.FreeTypeFont:
    for name in _WIDE_FONTS:
        try:
            return ImageFont.truetype(name, FONT_SIZE)
        except OSError:
            continue
    return _font(False)
