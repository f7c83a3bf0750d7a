"""What ink, paper and a scanner do to a sheet."""

from random import Random

import cv2
import numpy as np

from .kinds import CAP, Bitmap


class Paper:
    def __init__(self, random: Random) -> None:
        self.random = random
        self.noise = np.random.default_rng(random.getrandbits(64))

    def cloud(self, shape: tuple[int, ...], grain: float) -> Bitmap:
        """Noise whose specks are `grain` pixels across."""
        coarse = self.noise.standard_normal((int(shape[0] / grain) + 2, int(shape[1] / grain) + 2), np.float32)
        return cv2.resize(coarse, shape[::-1])

    def absorb(self, sheet: Bitmap) -> Bitmap:
        """Ink spreads or starves, unevenly, and the printer's camera makes it black or white."""
        random = self.random
        if random.random() < 0.8:
            soft: Bitmap = cv2.GaussianBlur(sheet, (0, 0), random.uniform(0.7, 1.7))
            peak = float(np.quantile(soft[::5, ::5], 0.992)) + 1e-3
            level = min(peak, 1.0) * random.triangular(0.17, 0.66, 0.42)
            soft *= 1 + self.cloud(sheet.shape, random.uniform(2, 5)) * random.uniform(0, 0.17)
            soft *= 1 + self.cloud(sheet.shape, random.uniform(20, 150)) * random.uniform(0, 0.15)
            sheet = np.clip((soft - level) * random.uniform(2.5, 8) + 0.5, 0, 1) * (soft > 0.03)
        for _ in range(random.choice([0, 0, 0, 5, 25])):
            centre = (random.randrange(sheet.shape[1]), random.randrange(sheet.shape[0]))
            cv2.circle(sheet, centre, random.choice([0, 1, 1, 1, 2]), random.choice([0, random.uniform(0.3, 1)]), -1)
        return sheet

    def scan(self, sheet: Bitmap, cap: float) -> Bitmap:
        """The ink as the reader is given it, in a picture whose capitals are `cap` pixels high."""
        random = self.random
        size = (round(sheet.shape[1] * cap / CAP), round(sheet.shape[0] * cap / CAP))
        ink: Bitmap = cv2.resize(cv2.GaussianBlur(sheet, (0, 0), 0.35 * CAP / cap), size)
        softness = random.uniform(0, 0.085) * cap + 0.15
        ink = cv2.GaussianBlur(ink, (0, 0), softness * random.uniform(0.8, 1.2), sigmaY=softness)
        if random.random() < 0.25:
            behind = cv2.GaussianBlur(np.roll(ink[:, ::-1], random.randrange(size[1]), 0), (0, 0), cap / 12)
            ink = np.maximum(ink, behind * random.uniform(0.05, 0.28))
        ink *= 1 + self.cloud(ink.shape, cap * 8) * random.uniform(0, 0.15)
        ink = np.clip(ink, 0, 1) ** random.uniform(0.75, 1.4)
        if random.random() < 0.35:
            ink += (ink - cv2.GaussianBlur(ink, (0, 0), random.uniform(0.8, 2))) * random.uniform(0.3, 1.5)
        ink += self.cloud(ink.shape, random.uniform(1, 2.2)) * 0.07 * random.random() ** 2
        if cap > 13 and random.random() < 0.15:
            return (ink > np.quantile(ink[::3, ::3], 0.99) * random.uniform(0.35, 0.55)).astype(np.float32)
        grey = np.clip(225 - ink * random.uniform(110, 230), 0, 255).astype(np.uint8)
        if random.random() < 0.6:
            _, packed = cv2.imencode(".jpg", grey, [cv2.IMWRITE_JPEG_QUALITY, random.randint(30, 90)])
            grey = np.asarray(cv2.imdecode(packed, cv2.IMREAD_GRAYSCALE))
        ink = np.maximum(float(np.median(grey[::3, ::3])) - grey.astype(np.float32), 0)
        return ink / max(float(np.quantile(ink[::2, ::2], 0.985)), 20.0)
