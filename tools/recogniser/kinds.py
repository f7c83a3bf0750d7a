"""What the ways of printing have in common."""

from abc import ABC, abstractmethod
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

# Ink, from 0 to 1.
Bitmap = NDArray[Any]

# Every glyph is drawn on a square of this side, with its cell's centre in the middle.
SIDE = 64
CAP = 28
BASELINE = 44


def blank() -> Bitmap:
    return np.zeros((SIDE, SIDE), np.float32)


class Face(ABC):
    """One typeface, with the quirks of one printer."""

    is_fixed = True

    def __init__(self, random: Random, pitch: float) -> None:
        self.random = random
        self.pitch = pitch
        self.has_boxes = random.random() < 0.14
        self._glyphs: dict[str, Bitmap] = {}

    def glyph(self, sign: str) -> Bitmap:
        if sign not in self._glyphs:
            self._glyphs[sign] = self.draw(sign)
        return self._glyphs[sign]

    def advance(self, sign: str) -> float:
        return self.pitch

    @abstractmethod
    def draw(self, sign: str) -> Bitmap: ...
