"""Prints a listing as a magazine would, and scans it: the README's page, and those of the tests.

The text is what `breadbin convert` writes, with `--width`. For Commodore's printer, which shows
control codes reversed, it is in `--style plain` and is cut here.
"""

import argparse
import re
import sys
from pathlib import Path
from random import Random

import cv2
import numpy as np

from .alphabet import CLOSE_KEY, OPEN_KEY, PETSCII, UNDERLINE
from .kinds import CAP, SIDE, Bitmap, Face
from .outlines import SetFace, WheelFace
from .paper import Paper
from .pins import PenFace, PinFace
from .sheet import Press

LEADING = round(CAP * 1.65)
MARGIN = 3 * CAP
PAPER = np.array([218, 234, 243])
INK = np.array([45, 38, 36])


def face_for(kind: str, random: Random) -> Face:
    face: Face
    if kind in ("commodore", "pins"):
        face = PinFace(random, kind == "commodore")
    elif kind == "wheel":
        face = WheelFace(random)
        face.borrowing = 0
    else:
        face = PenFace(random) if kind == "pen" else SetFace(random)
    face.has_boxes = False
    return face


def signs_of(text: str, kind: str) -> list[str]:
    """The rows as they are printed."""
    if kind == "commodore":
        width = 40
        text = re.sub(r"\{(?:(\d+) )?\$(..)\}", lambda m: chr(PETSCII + int(m[2], 16)) * int(m[1] or 1), text)
        return [row[at : at + width] for row in text.splitlines() for at in range(0, len(row), width)]
    text = re.sub(r"\{(\d+ )SHIFT (.)\}", rf"{{\1\2{UNDERLINE}}}", text)
    text = re.sub(r"\{SHIFT (.)\}", rf"\1{UNDERLINE}", text)
    return text.replace("[<", OPEN_KEY).replace(">]", CLOSE_KEY).splitlines()


def heading(title: str, width: int, random: Random) -> Bitmap:
    zoom = 2
    face = SetFace(random)
    face.name, face.tracking, face.space = "RobotoSlab-Bold.otf", 1, 1.3
    sheet = np.zeros((SIDE + CAP, width // zoom), np.float32)
    Press(face).print(sheet, title, MARGIN / zoom, SIDE)
    return cv2.resize(sheet, (width, zoom * len(sheet)), interpolation=cv2.INTER_CUBIC)


def set_page(rows: list[str], face: Face, columns: int) -> Bitmap:
    press, depth = Press(face), -(-len(rows) // columns)
    press.fading, press.play = 0, 0.3 * face.is_fixed
    stride = round(max(sum(face.advance(sign) for sign in row if sign != UNDERLINE) for row in rows)) + 3 * CAP
    sheet = np.zeros((depth * LEADING + 2 * MARGIN, columns * stride + MARGIN + SIDE), np.float32)
    for at, row in enumerate(rows):
        press.print(sheet, row, MARGIN + at // depth * stride, MARGIN + at % depth * LEADING)
    return sheet


def scan(sheet: Bitmap, cap: float, random: Random) -> Bitmap:
    """On yellowed paper, with a little show-through."""
    paper = Paper(random)
    ink: Bitmap = cv2.GaussianBlur(sheet, (0, 0), 0.9) * (1.25 + 0.06 * paper.cloud(sheet.shape, 3))
    ink = cv2.resize(np.clip(ink, 0, 1), None, fx=cap / CAP, fy=cap / CAP, interpolation=cv2.INTER_AREA)
    ink = np.maximum(ink, 0.07 * cv2.GaussianBlur(np.roll(ink[:, ::-1], round(cap), 0), (0, 0), 1.5))
    ink += 0.015 * paper.cloud(ink.shape, 120)
    return np.clip(PAPER + ink[..., None] * (INK - PAPER), 0, 255).astype(np.uint8)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path, help="a picture; the listing comes on standard input")
    parser.add_argument("--print", choices=["wheel", "pins", "commodore", "pen", "set"], default="wheel")
    parser.add_argument("--seed", type=int, default=1, help="picks the typeface and its quirks")
    parser.add_argument("--columns", type=int, default=1)
    parser.add_argument("--cap", type=float, default=14, help="the height of a capital, in pixels")
    parser.add_argument("--title", default="")
    arguments = parser.parse_args()
    random = Random(arguments.seed)
    face = face_for(arguments.print, random)
    sheet = set_page(signs_of(sys.stdin.read(), arguments.print), face, arguments.columns)
    if arguments.title:
        sheet = np.vstack([heading(arguments.title, sheet.shape[1], random), sheet])
    cv2.imwrite(str(arguments.output), scan(sheet, arguments.cap, random), [cv2.IMWRITE_JPEG_QUALITY, 60])


if __name__ == "__main__":
    main()
