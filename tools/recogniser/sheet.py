"""Sets rows of text on a sheet."""

from dataclasses import dataclass

import numpy as np

from .alphabet import MARKS, OVERLINE, UNDERLINE
from .kinds import BASELINE, CAP, SIDE, Bitmap, Face


@dataclass
class Cell:
    sign: str
    mark: int
    centre: float
    width: float


class Press:
    """Prints in one face, with one habit of underlining and one degree of wear."""

    def __init__(self, face: Face) -> None:
        random = face.random
        self.face = face
        self.rules = {
            UNDERLINE: round(CAP * random.choice([random.uniform(0.1, 0.4), random.uniform(0.35, 0.56)])),
            OVERLINE: -round(CAP * random.uniform(1.15, 1.3)),
        }
        self.rule_weight = random.choice([2, 2, 3])
        self.play = random.choice([0, 0.3, 0.6]) * face.is_fixed
        self.fading = random.choice([0, 0, 0.15, 0.35]) * face.is_fixed

    def print(self, sheet: Bitmap, text: str, left: float, baseline: int) -> list[Cell]:
        """Prints as much of a row as fits, and says where its signs are."""
        random, cells = self.face.random, list[Cell]()
        for sign in text:
            if sign in self.rules and cells:
                cell, y = cells[-1], baseline + self.rules[sign]
                cell.mark = MARKS.index(sign)
                sheet[y : y + self.rule_weight, round(cell.centre - cell.width / 2) : round(left)] = 1
                continue
            width = self.face.advance(sign)
            centre, left = left + width / 2, left + width
            x = round(centre + self.play * random.uniform(-1.5, 1.5)) - SIDE // 2
            if x + SIDE > sheet.shape[1]:
                break
            cells.append(Cell(sign, 0, centre, width))
            if sign != " ":
                y = baseline - BASELINE + round(self.play * random.uniform(-1.5, 1.5))
                area = sheet[y : y + SIDE, x : x + SIDE]
                np.maximum(area, self.face.glyph(sign) * (1 - self.fading * random.random()), out=area)
        return cells
