"""A picture of how many turns a player's solves took."""

from collections import Counter
from functools import cache
from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

from bot.chat.replies import Attachment

# Few, wide bars and large type, to be read at a phone's width.
BANDS = ((1, 5), (6, 8), (9, 11), (12, 14), (15, 17), (18, 25))
WIDTH, TOP, ROW, BAR, MARGIN, BARS_START = 640, 88, 56, 40, 28, 140
BACKGROUND, INK, PLAIN, COMMONEST = range(4)
_PALETTE = bytes.fromhex("231a3a f4efff 8a6fe0 ffc857")
ALT_WIDTH = 12


def turn_chart(turns: Counter[int]) -> Attachment:
    counts = {f"{low}-{high}": sum(turns[turn] for turn in range(low, high + 1)) for low, high in BANDS}
    most = max(*counts.values(), 1)
    image = Image.new("P", (WIDTH, TOP + ROW * len(BANDS) + MARGIN // 2), BACKGROUND)
    image.putpalette(_PALETTE)
    draw = ImageDraw.Draw(image)
    draw.text((MARGIN, TOP // 2), "Turns to solve the secret", INK, _font(36), "lm")
    room = WIDTH - BARS_START - MARGIN - draw.textlength(f" {most}", _font(30))
    for position, (band, count) in enumerate(counts.items()):
        top, end = TOP + ROW * position, BARS_START + max(room * count / most, 4)
        draw.text((BARS_START - 16, top + BAR // 2), band, INK, _font(30), "rm")
        draw.rounded_rectangle((BARS_START, top, end, top + BAR), 6, COMMONEST if count == most else PLAIN)
        draw.text((end + 12, top + BAR // 2), str(count), INK, _font(30), "lm")
    file = BytesIO()
    image.save(file, "PNG")
    bars = (f"{band:>5} {'█' * -(-ALT_WIDTH * count // most)} {count}" for band, count in counts.items())
    return Attachment("turns.png", file.getvalue(), "\n".join(["Turns to solve the secret", *bars]))


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    """Pillow's own, so that no font need be installed."""
    return ImageFont.load_default(size)
