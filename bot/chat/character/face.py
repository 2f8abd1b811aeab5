"""Draw the genie's face: one eye, in bold shapes that still read at the size of an emoji."""

from dataclasses import dataclass
from io import BytesIO
from math import cos, pi, sin

from PIL import Image, ImageDraw

from bot.chat.replies import Mood

Point = tuple[float, float]
# Pillow does not smooth edges, so the face is drawn this many times too large, then shrunk.
OVERSAMPLING = 3
INK, WHITE, GOLD, TEAL, SWEAT = "#1c1233", "#fffaf0", "#ffc233", "#19c2b0", "#9fe3ff"
EYE_LEVEL, EYE_HALF_WIDTH = 0.58, 0.37
CROWN = [(0.3, 0.33), (0.25, 0.11), (0.39, 0.2), (0.5, 0.05), (0.61, 0.2), (0.75, 0.11), (0.7, 0.33)]


@dataclass(frozen=True, slots=True)
class Look:
    """Lengths are shares of the picture's side."""

    skin: str
    # How far each lid's middle is above the eye's corners.
    upper: float
    lower: float
    # The brow's height at its left end, its middle and its right end. None for a crown in its place.
    brow: tuple[float, float, float] | None
    gaze: Point = (0.5, EYE_LEVEL)
    iris: float = 0.16
    colour: str = TEAL


LOOKS = {
    Mood.CURIOUS: Look("#7553e0", 0.23, -0.21, (0.27, 0.16, 0.22), gaze=(0.55, 0.54)),
    Mood.NARROWING: Look("#4a55d6", 0.09, -0.11, (0.29, 0.37, 0.39), gaze=(0.42, 0.58)),
    Mood.SURE: Look("#9a45d1", 0.03, -0.23, (0.38, 0.29, 0.21), gaze=(0.54, 0.61), colour=GOLD),
    Mood.SHAKEN: Look("#d6457f", 0.27, -0.27, (0.22, 0.16, 0.13), iris=0.075),
    Mood.TRIUMPHANT: Look("#12907f", 0.2, -0.19, None, iris=0.2, colour=INK),
}


def face_png(mood: Mood, size: int, *, square: bool = False) -> bytes:
    """A disc on nothing, or a full square for a platform to crop."""
    look, side = LOOKS[mood], size * OVERSAMPLING
    image = Image.new("RGBA", (side, side), look.skin)
    _eye(image, look)
    if look.brow:
        left, middle, right = look.brow
        _stroke(image, _curve((0.27, left), middle, (0.73, right)), 0.07, INK)
    else:
        _shape(image, CROWN, GOLD)
        _star(image, look.gaze, 0.17)
    if mood is Mood.SHAKEN:
        _shape(image, [(0.84, 0.22), (0.775, 0.37), (0.905, 0.37)], SWEAT)
        _disc(image, (0.84, 0.39), 0.068, SWEAT)
    if not square:
        outline = Image.new("L", image.size)
        _disc(outline, (0.5, 0.5), 0.5, "white")
        image.putalpha(outline)
    file = BytesIO()
    image.reduce(OVERSAMPLING).save(file, "PNG")
    return file.getvalue()


def _eye(image: Image.Image, look: Look) -> None:
    upper, lower = _lid(look.upper), _lid(look.lower)
    ball, opening = Image.new("RGBA", image.size, WHITE), Image.new("L", image.size)
    (x, y), iris = look.gaze, look.iris
    _disc(ball, look.gaze, iris, look.colour)
    _disc(ball, look.gaze, iris * 0.55, INK)
    if look.colour != INK:
        _disc(ball, (x + iris * 0.38, y - iris * 0.3), iris * 0.22, WHITE)
    _shape(opening, upper + lower[::-1], "white")
    image.paste(ball, mask=opening)
    _stroke(image, lower, 0.025, INK)
    _stroke(image, upper, 0.05, INK)


def _star(image: Image.Image, centre: Point, reach: float) -> None:
    x, y = centre
    spokes = [(reach * (0.4 if step % 2 else 1), step * pi / 4) for step in range(8)]
    _shape(image, [(x + length * cos(angle), y + length * sin(angle)) for length, angle in spokes], GOLD)


def _lid(rise: float) -> list[Point]:
    return _curve((0.5 - EYE_HALF_WIDTH, EYE_LEVEL), EYE_LEVEL - rise, (0.5 + EYE_HALF_WIDTH, EYE_LEVEL))


def _curve(start: Point, middle: float, end: Point) -> list[Point]:
    """The parabola between two points that is at the height `middle` half way."""
    (x0, y0), (x1, y1), shares = start, end, [step / 200 for step in range(201)]
    bulge = 4 * (middle - (y0 + y1) / 2)
    return [(x0 + (x1 - x0) * t, y0 + (y1 - y0) * t + bulge * t * (1 - t)) for t in shares]


def _stroke(image: Image.Image, points: list[Point], width: float, colour: str) -> None:
    """Overlapping discs, because Pillow's wide lines crack at their joints."""
    for point in points:
        _disc(image, point, width / 2, colour)


def _disc(image: Image.Image, centre: Point, radius: float, colour: str) -> None:
    x, y = centre
    ImageDraw.Draw(image).ellipse(
        [edge * image.width for edge in (x - radius, y - radius, x + radius, y + radius)], colour
    )


def _shape(image: Image.Image, points: list[Point], colour: str) -> None:
    ImageDraw.Draw(image).polygon([(x * image.width, y * image.width) for x, y in points], colour)
