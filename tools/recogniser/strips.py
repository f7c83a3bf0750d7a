"""Training strips: rows cut from a scanned sheet as the reader cuts them, with their answers."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

import cv2
import numpy as np

from .alphabet import INDEX, JUNK
from .kinds import CAP, SIDE, Bitmap, Face
from .outlines import SetFace, WheelFace
from .paper import Paper
from .pins import PenFace, PinFace
from .sheet import Cell, Press
from .wording import Wording

# These five are also in src/page/strip.rs and src/page/network.rs.
HEIGHT = 28
STRIP_CAP = 14
STRIP_BASELINE = 19.5
STRIP_PITCH = 12
FRAME = 4

WIDTH = 224
ROWS = 8
SHEET_WIDTH = 760


class Strip(NamedTuple):
    ink: Bitmap
    # For each frame.
    signs: Bitmap
    marks: Bitmap
    weights: Bitmap
    # How far below its place the baseline is, in fours of pixels; the logarithm of the print's size,
    # times four; and whether its pitch is fixed.
    shape: Bitmap
    # For each column of pixels, how near it is to the centre of a sign.
    centres: Bitmap


def choose_face(random: Random) -> Face:
    kind = random.choices(["wheel", "commodore", "pins", "pen", "set"], [30, 17, 29, 5, 19])[0]
    if kind in ("commodore", "pins"):
        return PinFace(random, kind == "commodore")
    return WheelFace(random) if kind == "wheel" else PenFace(random) if kind == "pen" else SetFace(random)


def set_sheet(random: Random, face: Face) -> tuple[Bitmap, list[tuple[int, list[Cell]]]]:
    """A sheet, with the baseline and the cells of each row."""
    has_petscii = face.is_fixed and random.random() < (0.6 if isinstance(face, PinFace) else 0.08)
    wording, press = Wording(random, has_petscii), Press(face)
    leading = CAP * random.triangular(1.2, 2.1, 1.5)
    leading = max(leading, CAP * random.uniform(1.42, 1.6)) if wording.marks else leading
    sheet = np.zeros((round(leading * (ROWS - 1)) + 2 * SIDE, SHEET_WIDTH), np.float32)
    is_prose = random.random() < (0.04 if face.is_fixed else 0.42)
    margin, rows = SIDE * random.uniform(0.6, 1.3), []
    for row in range(ROWS):
        text = wording.prose() if is_prose else wording.row()
        if random.random() < 0.4:
            text = " " * random.randint(0, 4) + text[random.randint(0, 14) :].lstrip("\u0332\u0305")
        if random.random() < 0.08:
            text = text[: random.randint(0, 8)]
        baseline = SIDE + round(leading * row)
        rows.append((baseline, press.print(sheet, text, margin, baseline)))
    if random.random() < 0.15:
        x = round(margin - CAP * random.uniform(0.3, 1.1))
        sheet[:, x - random.randint(1, 5) : x] = 1
    if random.random() < 0.06:
        y = round(rows[random.randrange(ROWS)][0] + (leading - CAP) * random.uniform(0.4, 0.7))
        sheet[y : y + random.randint(1, 3)] = random.uniform(0.4, 1)
    return sheet, rows


def spoil(random: Random, sheet: Bitmap, rows: list[tuple[int, list[Cell]]]) -> Bitmap:
    """Turns a sheet into something that is not a row of print, and must not be read as one."""
    height, width = sheet.shape
    kind = random.choice(["upside down", "upside down", "sideways", "small", "drawing", "drawing", "photograph"])
    if kind == "upside down":
        sheet = np.roll(sheet[::-1, ::-1], rows[0][0] + rows[-1][0] - CAP - height, 0).copy()
    elif kind == "sideways":
        sheet = np.tile(np.rot90(sheet[SIDE // 2 : -SIDE // 2], random.choice([1, 3])), (1, 4))[:height, :width].copy()
    elif kind == "small":
        scale = random.uniform(0.25, 0.42)
        small = cv2.resize(sheet[SIDE // 2 : -SIDE // 2], None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        sheet = np.tile(small, (7, 5))[:height, :width].copy()
    elif kind == "photograph":
        paper = Paper(random)
        tones = paper.cloud(sheet.shape, random.uniform(3, 12)) + paper.cloud(sheet.shape, random.uniform(10, 60))
        sheet = np.clip(tones * random.uniform(0.3, 2), 0, 1)
    else:
        sheet = np.zeros_like(sheet)
        for _ in range(random.randint(60, 250)):
            centre = (random.randrange(width), random.randrange(height))
            axes, start = (random.randint(2, 90), random.randint(0, 30)), random.uniform(0, 360)
            end, pen = start + random.uniform(60, 360), random.randint(1, 5)
            cv2.ellipse(sheet, centre, axes, random.uniform(0, 180), start, end, 1, pen)
    for baseline, cells in rows:
        inked = sheet[baseline - CAP : baseline].sum(axis=0)
        cells[:] = [Cell(JUNK, 0, x + CAP / 2, CAP) for x in range(0, width, CAP) if inked[x : x + CAP].sum() > CAP]
    return sheet


def cut(random: Random, ink: Bitmap, zoom: tuple[float, float], face: Face, row: tuple[int, list[Cell]]) -> Strip:
    """Cuts out a row with the errors of place and size that a first look at a page has."""
    baseline, cells = row
    is_rough = random.random() < (0.25 if face.is_fixed else 0.42)
    size = np.exp(random.gauss(0.03, 0.14) if is_rough else random.gauss(0, 0.04))
    drop = random.gauss(0, 1.8 if is_rough else 0.5)
    down = CAP / STRIP_CAP / size
    # Proportional type is widened for the careful look, so that its narrow signs fill a frame.
    across = down / (random.uniform(1.0, 1.3) if is_rough else random.uniform(1.3, 1.65))
    if face.is_fixed:
        rough_pitch = min(max(face.pitch / across, 8.5), 17)
        across = face.pitch / (rough_pitch if is_rough else random.gauss(STRIP_PITCH, 0.4))
    end = cells[-1].centre + 2 * CAP if cells else 0
    left = random.uniform(0, max(SIDE / 2, min(end, SHEET_WIDTH) - WIDTH * across))
    x, y = np.arange(WIDTH) + 0.5, np.arange(HEIGHT)[:, None] + 0.5
    drops = drop + random.gauss(0, 1.0 if is_rough else 0.35) * np.sin(
        x / random.uniform(25, 90) + random.uniform(0, 7)
    )
    map_x = (left + x * across + random.gauss(0, 0.03) * (y - HEIGHT / 2) * down) * zoom[0] - 0.5
    map_y = (baseline + (y - STRIP_BASELINE - drops) * down) * zoom[1] - 0.5
    strip = cv2.remap(ink, map_x.astype(np.float32), map_y.astype(np.float32), cv2.INTER_LINEAR)
    strip = np.minimum(strip * np.exp(random.gauss(-0.05, 0.17)), 1.5).astype(np.float32)

    frames = np.arange(FRAME / 2, WIDTH, FRAME)
    signs, marks = np.zeros(len(frames), np.int64), np.zeros(len(frames), np.int64)
    weights, centres = np.full(len(frames), 0.5, np.float32), np.zeros(WIDTH, np.float32)
    if cells:
        places = (np.array([cell.centre for cell in cells]) - left) / across
        widths = np.array([cell.width for cell in cells]) / across
        indices = np.array([INDEX[cell.sign] for cell in cells])
        offsets = np.abs(frames[:, None] - places) / widths
        nearest, offset = offsets.argmin(axis=1), offsets.min(axis=1)
        signs = np.where(offset <= 0.5, indices[nearest], 0)
        marks = np.where(offset <= 0.5, np.array([cell.mark for cell in cells])[nearest], 0)
        # A frame at the edge of a cell may as well belong to the next.
        weights = np.clip(np.abs(offset - 0.5) * 5, 0.05, 1).astype(np.float32)
        if (is_real := indices > INDEX[JUNK]).any():
            distances = np.abs(x[:, None] - places[is_real]) / np.maximum(widths[is_real] / STRIP_PITCH, 1)
            centres = np.exp(-(distances.min(axis=1) ** 2) / 2.6).astype(np.float32)
    weights[[0, -1]] = 0
    shape = np.empty((3, len(frames)), np.float32)
    shape[0], shape[1], shape[2] = drops[FRAME // 2 :: FRAME] / 4, 4 * np.log(size), face.is_fixed
    return Strip(strip, signs, marks, weights, shape, centres)


def sheet_strips(random: Random) -> list[Strip]:
    face, paper = choose_face(random), Paper(random)
    sheet, rows = set_sheet(random, face)
    if random.random() < 0.045:
        sheet = spoil(random, sheet, rows)
    cap = random.uniform(7.5, 12) if random.random() < 0.45 else random.uniform(12, 24)
    ink = paper.scan(paper.absorb(sheet), cap)
    if cap > STRIP_CAP * 1.2:
        ink = cv2.GaussianBlur(ink, (0, 0), random.uniform(0.3, 0.7))
    zoom = (ink.shape[1] / sheet.shape[1], ink.shape[0] / sheet.shape[0])
    # Drawing costs more than cutting, so the longer rows are cut twice.
    longest = sorted(rows, key=lambda row: len(row[1]))[-4:]
    return [cut(random, ink, zoom, face, row) for row in rows + longest]


def strips(seed: int) -> Iterator[Strip]:
    """Endless strips, mixed so that neighbours are from different sheets."""
    random, pool = Random(seed), list[Strip]()
    while True:
        while len(pool) < 2000:
            pool += sheet_strips(random)
        random.shuffle(pool)
        while len(pool) > 1000:
            yield pool.pop()
