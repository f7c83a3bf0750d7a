"""PETSCII's lines and blocks, which fill their cells, drawn on a grid of any size."""

import cv2
import numpy as np

from .kinds import Bitmap

# Points are `xy` in eighths of the cell, and strokes are parted by `|`.
LINES = {
    163: "00 80", 164: "08 88", 165: "00 08", 167: "80 88", 171: "40 48|44 84", 173: "40 44 84",
    174: "04 44 48", 176: "84 44 48", 177: "04 84|40 44", 178: "04 84|44 48", 179: "40 48|04 44",
    186: "80 88 08", 189: "40 44 04", 192: "04 84", 194: "30 38", 195: "03 83", 196: "02 82",
    197: "01 81", 198: "05 85", 199: "20 28", 200: "60 68", 201: "04 24 46 48", 202: "40 42 64 84",
    203: "40 42 24 04", 204: "00 08 88", 205: "00 88", 206: "80 08", 207: "08 00 80",
    208: "00 80 88", 210: "07 87", 212: "10 18", 213: "84 64 46 48", 214: "00 88|80 08",
    217: "70 78", 219: "04 84|40 48", 221: "40 48",
}  # fmt: skip
# Left, top, right and bottom.
BLOCKS = {
    161: "0048", 162: "0488", 170: "6088", 172: "4488", 175: "0688", 180: "0028", 181: "0038",
    182: "5088", 183: "0082", 184: "0083", 185: "0588", 187: "0448", 188: "4084", 190: "0044",
    191: "0044|4488",
}  # fmt: skip
CHEQUERS = {166: "0088", 168: "0488", 220: "0048"}
TOP_LEFT_TRIANGLE, TOP_RIGHT_TRIANGLE = 169, 223


def draw(code: int, width: int, height: int, pen: int, leans_right: bool) -> Bitmap | None:
    """The cell of a graphic, or nothing for those that are drawn like letters.

    A cell of an even width has no middle column, and printers differ in which they take for it.
    """
    y, x = np.mgrid[:height, :width]
    across, down = (x + 0.49) * 8 / width, (y + 0.51) * 8 / height
    cell = np.zeros((height, width), np.uint8)
    if code in LINES:
        lean = 0.55 if leans_right else 0.45
        for stroke in LINES[code].split("|"):
            points = [
                (a * (width - 1) / 8 + lean, b * (height - 1) / 8 + 0.5)
                for a, b in (map(int, point) for point in stroke.split())
            ]
            cv2.polylines(cell, [np.array(points, np.int32)], False, 1, pen)
    elif boxes := BLOCKS.get(code) or CHEQUERS.get(code):
        for box in boxes.split("|"):
            left, top, right, bottom = map(int, box)
            cell[(left <= across) & (across < right) & (top <= down) & (down < bottom)] = 1
        if code in CHEQUERS:
            square = 1 if pen == 1 else 2 * pen
            cell[(x // square + y // square) % 2 == 1] = 0
    elif code == TOP_LEFT_TRIANGLE:
        cell[across + down < 8.5] = 1
    elif code == TOP_RIGHT_TRIANGLE:
        cell[across > down - 0.5] = 1
    else:
        return None
    return cell.astype(np.float32)
