"""Dot-matrix printers and plotters."""

from functools import cache
from itertools import pairwise
from pathlib import Path
from random import Random

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from . import graphics
from .alphabet import CONTROLS, GRAPHICS, PETSCII, shown_reversed
from .kinds import BASELINE, CAP, SIDE, Bitmap, Face, blank

Design = list[list[tuple[float, float]]]

PROJECT = Path(__file__).parents[2]
PINS = 9
CAP_PINS = 7
# Free bitmaps whose capitals are seven dots high, with their sizes and widths.
BITMAP_FONTS = [("6x10", 10, 6), ("6x12", 12, 6), ("clR6x8", 8, 6), ("clR8x8", 8, 8), ("clB8x8", 8, 8)]


@cache
def designs() -> dict[str, list[Design]]:
    found: dict[str, list[Design]] = {}
    for row in Path(__file__).with_name("strokes.txt").read_text(encoding="utf-8").splitlines():
        if not row.startswith("#"):
            name, rest = row.split(" ", 1)
            code = int(name) if len(name) > 1 else ord(name)
            sign = chr(PETSCII + code) if len(name) > 2 else chr(code)
            found[sign] = [
                [[(int(point[0]), int(point[1])) for point in stroke.split()] for stroke in design.split("|")]
                for design in rest.split(";")
            ]
    return found


@cache
def screen_font() -> dict[str, Bitmap]:
    """The project's own 8 by 8 font, as a screen dump prints it."""
    rows = (PROJECT / "roms-free/font.txt").read_text(encoding="utf-8").splitlines()
    column, found = 25, {}
    for at, row in enumerate(rows):
        for left in range(0, len(row) if row.startswith("$") else 0, column):
            code = int(row[left + 1 : left + 3], 16)
            dots = [[dot == "#" for dot in art[left : left + 8]] for art in rows[at + 1 : at + 9]]
            key = code + (0x40, 0, 0x80, 0x40)[code >> 5]
            sign = {92: "£", 94: "↑", 95: "←", 222: "π"}.get(key, chr(key + PETSCII * (key > 0x80)))
            found[sign] = np.array(dots, np.float32)
    return found


@cache
def bitmap_glyph(name: str, size: int, width: int, sign: str) -> Bitmap:
    font = ImageFont.truetype(f"/usr/share/fonts/X11/misc/{name}.pcf.gz", size)
    picture = Image.new("L", (width, PINS))
    ImageDraw.Draw(picture).text((0, CAP_PINS), sign, 1, font, anchor="ls")
    return (np.asarray(picture) > 0).astype(np.float32)


class PinFace(Face):
    """A matrix of dots, struck through a ribbon."""

    def __init__(self, random: Random, is_commodore: bool) -> None:
        super().__init__(random, CAP * (random.uniform(0.78, 1.0) if is_commodore else random.uniform(0.6, 1.15)))
        kind = random.random()
        # Commodore's printers have seven pins and whole dots; Epson's have nine, and half dots.
        self.has_half_dots = not is_commodore and kind < 0.7
        self.has_descenders = not is_commodore and random.random() < 0.8
        self.bitmap_font = random.choice(BITMAP_FONTS) if not is_commodore and kind > 0.85 else None
        self.is_screen_dump = not is_commodore and 0.79 < kind <= 0.85
        self.columns = 8 if self.is_screen_dump else self.bitmap_font[2] if self.bitmap_font else 6
        if self.columns == 6 and not is_commodore and random.random() < 0.3:
            self.columns = 7
        self.graphics_pins = CAP_PINS if is_commodore else random.choice([7, 8, 8])
        self.has_boxes &= not is_commodore
        self.is_lower_case = random.random() < 0.06
        self.leans_right = random.random() < 0.6
        self.rounds_outwards = random.random() < 0.4
        size = random.uniform(0.7, 1.15) if is_commodore or random.random() < 0.5 else random.uniform(1.1, 1.55)
        self.step = CAP / (CAP_PINS - 1 + size)
        self.radius = size * self.step / 2
        self.is_emphasised = random.random() < (0.1 if is_commodore else 0.3)
        self.slant = random.gauss(0, 0.035)
        self.pin_offsets = np.array([random.gauss(0, 0.2) for _ in range(PINS)])
        self.pin_force = np.array([min(1.0, random.uniform(0.8, 1.5)) for _ in range(PINS)])
        if random.random() < 0.06:
            self.pin_force[random.randrange(PINS)] = random.uniform(0.2, 0.7)
        self._patterns: dict[str, Bitmap] = {}

    def pattern(self, sign: str) -> Bitmap:
        """The dots of a sign, by pin and by half dot."""
        if sign not in self._patterns:
            self._patterns[sign] = self._design(sign)
        return self._patterns[sign]

    def _design(self, sign: str) -> Bitmap:
        dots = np.zeros((PINS, 2 * self.columns), np.float32)
        if sign in CONTROLS:
            plain = self.pattern(shown_reversed(sign, self.is_lower_case))
            rows = self.graphics_pins
            dots[:rows, ::2] = 1 - np.maximum(plain[:rows, ::2], plain[:rows, 1::2])
            return dots
        cell = None
        if self.is_screen_dump:
            cell = screen_font().get(sign)
        elif sign in GRAPHICS:
            cell = graphics.draw(ord(sign) - PETSCII, self.columns, self.graphics_pins, 1, self.leans_right)
        elif self.bitmap_font and sign.isascii():
            cell = bitmap_glyph(*self.bitmap_font, sign)
        if cell is not None:
            dots[: len(cell), : 2 * cell.shape[1] : 2] = cell
            return dots
        return self._trace(sign, dots)

    def _trace(self, sign: str, dots: Bitmap) -> Bitmap:
        choices = designs()[sign]
        whole = [design for design in choices if all(x % 2 == 0 for stroke in design for x, _ in stroke)]
        design = self.random.choice(choices if self.has_half_dots or not whole else whole)
        lowest = round(max(y for stroke in design for _, y in stroke))
        lift = 0 if self.has_descenders else max(0, lowest - (CAP_PINS - 1))
        margin = (self.columns - 5) // 2 * 2
        for stroke in design:
            for (x0, y0), (x1, y1) in pairwise([*stroke, stroke[-1]]):
                steps = round(max(abs(y1 - y0), (abs(x1 - x0) + 1) // 2, 1))
                for step in range(steps + 1):
                    x, y = x0 + (x1 - x0) * step / steps, y0 + (y1 - y0) * step / steps
                    nudge = 0.01 if (x > 4) == self.rounds_outwards else -0.01
                    column = round(x + nudge) if self.has_half_dots else 2 * round(x / 2 + nudge)
                    dots[max(0, round(y) - lift), margin + column] = 1
        return dots

    def draw(self, sign: str) -> Bitmap:
        if sign in CONTROLS and self.has_boxes:
            return boxed_glyph(self, sign)
        fraction = 4
        glyph = np.zeros((SIDE, SIDE), np.uint8)
        half_dot = self.pitch / self.columns / 2
        middle = self.columns - 1.5
        for pin, column in zip(*np.nonzero(self.pattern(sign)), strict=True):
            y = BASELINE - self.radius - (CAP_PINS - 1 - pin) * self.step - 0.5
            x = SIDE / 2 + (column - middle) * half_dot + self.slant * (BASELINE - CAP / 2 - y)
            x += self.pin_offsets[pin]
            radius = round((self.radius - 0.5) * 2**fraction * self.pin_force[pin] ** 0.5)
            for strike in (x - half_dot / 2, x + half_dot / 2) if self.is_emphasised else (x,):
                centre = (round(strike * 2**fraction), round(y * 2**fraction))
                cv2.circle(glyph, centre, radius, 255 * self.pin_force[pin], -1, cv2.LINE_AA, fraction)
        return glyph.astype(np.float32) / 255


def pen_glyph(design: Design, width: float, pen: int, roundness: float) -> Bitmap:
    """A design in unbroken lines, with its corners rounded."""
    fraction = 4
    glyph = np.zeros((SIDE, SIDE), np.uint8)
    scale = np.array([(width - pen) / 8, (CAP - pen) / 6])
    origin = np.array([SIDE / 2 - (width - pen) / 2, BASELINE - CAP + pen / 2]) - 0.5
    for stroke in design:
        points = [np.array(point, float) for point in stroke]
        path = [points[0]]
        for before, corner, after in zip(points, points[1:], points[2:], strict=False):
            back, on = before - corner, after - corner
            cut = roundness if back @ on < 0 else 0
            path += [corner + cut * back / max(1, np.hypot(*back) / 2), corner + cut * on / max(1, np.hypot(*on) / 2)]
        line = np.round((np.array([*path, points[-1]]) * scale + origin) * 2**fraction).astype(np.int32)
        cv2.polylines(glyph, [line], False, 255, max(1, pen - 1) + (len(stroke) == 1), cv2.LINE_AA, fraction)
    return glyph.astype(np.float32) / 255


def boxed_glyph(face: Face, sign: str) -> Bitmap:
    """Where a printer could not reverse a character, an artist drew a box round it, or a tint."""
    random, half = face.random, face.pitch / 2 + face.random.uniform(-1, 2)
    corner = (round(SIDE / 2 - half), BASELINE - CAP - random.randint(2, 6))
    opposite = (round(SIDE / 2 + half), BASELINE + random.randint(2, 6))
    box = blank()
    cv2.rectangle(box, corner, opposite, random.choice([0, 0.3, 0.45]), -1)
    cv2.rectangle(box, corner, opposite, 1, random.choice([2, 3]))
    return np.maximum(box, face.glyph(shown_reversed(sign, False)))


def solid_glyph(face: Face, sign: str, pen: int) -> Bitmap | None:
    """A graphic or a reversed character as a typesetter or a plotter makes it."""
    width, height, top = round(face.pitch), CAP + 6, BASELINE - CAP - 3
    glyph, left = blank(), (SIDE - width) // 2
    box = np.s_[top : top + height, left : left + width]
    if sign in CONTROLS and face.has_boxes:
        return boxed_glyph(face, sign)
    if sign in CONTROLS:
        glyph[box] = 1 - face.glyph(shown_reversed(sign, False))[box]
    elif sign in GRAPHICS and (cell := graphics.draw(ord(sign) - PETSCII, width, height, pen, False)) is not None:
        glyph[box] = cell
    else:
        return None
    return glyph


class PenFace(Face):
    """A plotter, a gothic daisy wheel, or a dot-matrix printer's letter quality."""

    def __init__(self, random: Random) -> None:
        super().__init__(random, CAP * random.uniform(0.65, 1.1))
        self.width = self.pitch * random.uniform(0.62, 0.9)
        self.pen = random.choice([2, 3, 3, 4, 4, 5])
        self.roundness = random.uniform(0, 0.35)

    def draw(self, sign: str) -> Bitmap:
        glyph = solid_glyph(self, sign, self.pen)
        if glyph is None:
            pen = 5 if sign in GRAPHICS else self.pen
            glyph = pen_glyph(self.random.choice(designs()[sign]), self.width, pen, self.roundness)
        return glyph
