"""Daisy wheels and typesetters, made from Debian's free outline faces."""

from functools import cache
from pathlib import Path
from random import Random

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from .alphabet import CLOSE_KEY, GRAPHICS, OPEN_KEY
from .kinds import BASELINE, CAP, SIDE, Bitmap, Face
from .pins import designs, pen_glyph, solid_glyph

FOLDERS = [Path("/usr/share/fonts"), Path("/usr/share/texmf/fonts/opentype")]
TYPEWRITERS = [
    "Courier Prime.otf", "Courier Prime Bold.otf", "FreeMono.ttf", "FreeMonoBold.ttf", "NimbusMonoPS-Regular.otf",
    "NimbusMonoPS-Bold.otf", "texgyrecursor-regular.otf", "LiberationMono-Regular.ttf", "cmuntt.ttf", "cmunbtl.ttf",
    "lmmono10-regular.otf", "lmmonolt10-regular.otf", "lmmonolt10-bold.otf", "GNUTypewriter.ttf", "Go-Mono.ttf",
    "TlwgTypist.ttf", "TlwgTypo.ttf", "Anonymous Pro.ttf",
]  # fmt: skip
GOTHICS = [
    "Courier Prime Sans.otf", "Courier Prime Code.otf", "DejaVuSansMono.ttf", "DejaVuSansMono-Bold.ttf", "OCRB.otf",
    "OCRA.ttf", "Hack-Regular.ttf", "Inconsolata.otf", "NotoMono-Regular.ttf", "NotoSansMono-Regular.ttf",
    "FiraCode-Light.ttf", "FiraCode-Regular.ttf", "JetBrainsMono-Light.ttf", "LeagueMono-Light.otf",
    "LeagueMono-Regular.otf", "LeagueMono-NarrowLight.otf", "mononoki-Regular.ttf", "3270-Regular.ttf",
    "Hermit-light.otf", "agave-r-autohinted.ttf", "FantasqueSansMono-Regular.ttf", "TerminusTTF-4.46.0.ttf",
    "LiberationMono-Bold.ttf",
]  # fmt: skip
PROPORTIONAL = [
    "NimbusRoman-Regular.otf", "NimbusRoman-Bold.otf", "NimbusRoman-Italic.otf", "NimbusSans-Regular.otf",
    "NimbusSans-Bold.otf", "NimbusSans-BoldItalic.otf", "NimbusSansNarrow-Bold.otf", "NimbusSansNarrow-Regular.otf",
    "P052-Roman.otf", "P052-Bold.otf", "P052-Italic.otf", "C059-Roman.otf", "C059-Bold.otf", "URWBookman-Light.otf",
    "URWBookman-Demi.otf", "URWGothic-Book.otf", "URWGothic-Demi.otf", "RobotoSlab-Regular.otf", "RobotoSlab-Bold.otf",
    "RobotoSlab-Light.otf", "LeagueSpartan-Bold.otf", "LeagueSpartan-Regular.otf", "cmunobx.ttf", "cmunorm.ttf",
    "cmunss.ttf", "DejaVuSerif-Bold.ttf", "DejaVuSans.ttf", "LiberationSans-Regular.ttf", "Go-Bold.ttf",
]  # fmt: skip
# Masters are larger than glyphs, so that warping them keeps their edges.
MASTER_CAP = 36
MASTER_SIDE = 96
MASTER_BASELINE = 62
OWN_DESIGN = "↑←π•" + OPEN_KEY + CLOSE_KEY + GRAPHICS


@cache
def font(name: str) -> ImageFont.FreeTypeFont:
    path = min(path for folder in FOLDERS for path in folder.rglob(name))
    trial = 200
    cap = -ImageFont.truetype(path, trial).getbbox("H", anchor="ls")[1]
    return ImageFont.truetype(path, trial * MASTER_CAP / cap)


@cache
def master(name: str, sign: str) -> tuple[Bitmap, float]:
    """A glyph, centred on its advance, and that advance in heights of a capital."""
    picture = Image.new("L", (MASTER_SIDE, MASTER_SIDE))
    ImageDraw.Draw(picture).text((MASTER_SIDE / 2, MASTER_BASELINE), sign, 255, font(name), anchor="ms")
    return np.asarray(picture, np.float32) / 255, font(name).getlength(sign) / MASTER_CAP


def warp(glyph: Bitmap, across: float, up: float, slant: float, right: float, rise: float) -> Bitmap:
    """Makes a master into a glyph. It is scaled about the middle of a capital."""
    across, up = across * CAP / MASTER_CAP, up * CAP / MASTER_CAP
    x, y = MASTER_SIDE / 2 - 0.5, MASTER_BASELINE - MASTER_CAP / 2 - 0.5
    matrix = [
        [across, -slant, SIDE / 2 - 0.5 + right - across * x + slant * y],
        [0, up, BASELINE - CAP / 2 - 0.5 - rise - up * y],
    ]
    return cv2.warpAffine(glyph, np.array(matrix), (SIDE, SIDE))


class WheelFace(Face):
    """Fixed pitch. Glyphs are borrowed and bent, since no free face is just like a real wheel."""

    def __init__(self, random: Random) -> None:
        super().__init__(random, CAP * random.uniform(0.68, 1.12))
        self.family = TYPEWRITERS if random.random() < 0.6 else GOTHICS
        self.name = random.choice(self.family)
        self.borrowing = random.choice([0, 0.1, 0.3])
        self.fill = random.uniform(0.84, 1.06)
        self.figures = random.uniform(0.97, 1.1)
        self.slant = random.gauss(0, 0.015)
        self.has_slim_braces = random.random() < 0.45
        self.brace = (random.uniform(0.8, 2.0), random.uniform(0.6, 1.7), random.uniform(0.2, 0.7))

    def draw(self, sign: str) -> Bitmap:
        random = self.random
        glyph = solid_glyph(self, sign, 3)
        if glyph is not None:
            return glyph
        if sign in OWN_DESIGN:
            return self._own(sign)
        if sign in "{}" and self.has_slim_braces:
            return self._brace(1 if sign == "{" else -1)
        if sign == "!" and random.random() < 0.3:
            gap = random.uniform(2.1, 2.8) / 2
            return pen_glyph([[(4, 0), (4, 5.8 - gap * 1.3)], [(4, 5.8)]], self.pitch, random.choice([4, 5]), 0)
        is_borrowed = random.random() < (self.borrowing if sign.isalnum() else 0.4)
        name = random.choice(self.family if sign.isalpha() else TYPEWRITERS + GOTHICS) if is_borrowed else self.name
        # Many wheels print the same shape for both.
        shape = "l" if sign == "1" and name in TYPEWRITERS and random.random() < 0.4 else sign
        zero = random.choice(["own", "own", "slashed", "slashed", "slashed", "plain", "split"]) if sign == "0" else ""
        narrowing = 1.0
        if zero not in ("", "own"):
            shape, narrowing = "O", random.uniform(0.72, 0.9 if zero == "plain" else 1.0)
        glyph, advance = master(name, shape)
        spread = 0.035 if sign.isalnum() else 0.1
        across = self.pitch / CAP / advance * self.fill * narrowing * random.gauss(1, spread * 1.3)
        across *= random.uniform(0.55, 1) if sign in "{}" else 1
        up = random.gauss(self.figures if sign.isdigit() else 1, spread / 2)
        rise = random.gauss(0, 0.3 if sign.isalnum() else 0.9) + (random.uniform(-2, 4) if sign == "*" else 0)
        slant = self.slant + random.gauss(0, 0.015)
        glyph = warp(glyph, across, up, slant, random.gauss(0, spread * 10), rise)
        return self._strike(glyph, zero == "slashed") if zero in ("slashed", "split") else glyph

    def _own(self, sign: str) -> Bitmap:
        random = self.random
        if sign in (OPEN_KEY, CLOSE_KEY):
            bracket, angle = "[<" if sign == OPEN_KEY else "]>"
            across = self.pitch / CAP / master(self.name, bracket)[1]
            right = random.uniform(0, 3) * (1 if sign == OPEN_KEY else -1)
            narrow, tall = across * random.uniform(0.6, 0.9), random.uniform(0.75, 1.2)
            return np.maximum(
                warp(master(self.name, bracket)[0], across * random.uniform(1, 1.4), 0.95, 0, -right / 2, 1),
                warp(master(self.name, angle)[0], narrow, tall, 0, right, random.uniform(-1, 2)),
            )
        pen = 6 if sign in "•" + GRAPHICS else 3
        return pen_glyph(random.choice(designs()[sign]), self.pitch * random.uniform(0.65, 0.9), pen, 0.2)

    def _brace(self, side: int) -> Bitmap:
        """Many wheels have braces that are little more than a line with a spur."""
        hook, spur, beyond = self.brace
        half = [(hook, -beyond), (hook / 3, 0.15 - beyond), (0, 0.8 - beyond), (0, 2.4), (-spur, 3.1)]
        points = half + [(x, 6.2 - y) for x, y in reversed(half)]
        return pen_glyph([[(4 + side * x, y) for x, y in points]], self.pitch, self.random.choice([3, 3, 4]), 0)

    def _strike(self, glyph: Bitmap, is_inked: bool) -> Bitmap:
        """A zero with a slash, or with gaps where the slash would cross it."""
        random = self.random
        reach = random.uniform(0.36, 0.58) if is_inked else 0.7
        x, y = self.pitch * reach * random.uniform(0.55, 0.8), CAP * reach
        ends = [(round(SIDE / 2 + side * x), round(BASELINE - CAP / 2 - side * y)) for side in (1, -1)]
        slash = np.zeros((SIDE, SIDE), np.uint8)
        cv2.line(slash, ends[0], ends[1], 255, random.choice([1, 2, 2, 3] if is_inked else [3, 4, 6]), cv2.LINE_AA)
        ink = slash.astype(np.float32) / 255
        return np.maximum(glyph, ink) if is_inked else glyph * (1 - ink)


class SetFace(Face):
    """Proportional type, for prose, headings and the listings that were typeset."""

    is_fixed = False

    def __init__(self, random: Random) -> None:
        super().__init__(random, CAP * 0.8)
        self.name = random.choice(PROPORTIONAL)
        self.across = random.uniform(0.88, 1.12)
        self.tracking = random.uniform(-1.6, 1.6)
        self.space = random.uniform(0.7, 1.8)

    def advance(self, sign: str) -> float:
        if sign in OWN_DESIGN:
            return self.pitch
        width = master(self.name, sign)[1] * CAP * self.across
        return width * self.space if sign == " " else width + self.tracking

    def draw(self, sign: str) -> Bitmap:
        if sign in OWN_DESIGN:
            return pen_glyph(designs()[sign][0], self.pitch * 0.8, 3, 0.2)
        return warp(master(self.name, sign)[0], self.across, 1, 0, 0, 0)
