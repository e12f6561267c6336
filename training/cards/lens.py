"""What the light and a cheap camera do to a scene."""

import math

import cv2
import numpy as np
from numpy.typing import NDArray

from training.cards.chance import Chance, Pixels
from training.cards.tables import mottle


def photograph(scene: Pixels, chance: Chance, index_height: float) -> Pixels:
    picture = _blurred(_lit(scene, chance), chance, index_height)
    if chance.happens(0.4):
        amount = chance.uniform(0.3, 1.4)
        soft = cv2.GaussianBlur(picture, (0, 0), chance.uniform(0.8, 2))
        picture = cv2.addWeighted(picture, 1 + amount, soft, -amount, 0)
    if chance.happens(0.7):
        grain = chance.arrays.integers(-127, 128, picture.shape, np.int8)
        picture = cv2.addWeighted(picture, 1, grain, chance.scale(0.01, 0.1), 0, dtype=cv2.CV_8U)
    if chance.happens(0.06):
        picture = cv2.cvtColor(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
    if chance.happens(0.15):
        picture = _colours_smeared(picture, index_height * chance.uniform(0.05, 0.14))
    if chance.happens(0.8):
        quality = [cv2.IMWRITE_JPEG_QUALITY, chance.randint(25, 95)]
        picture = cv2.imdecode(cv2.imencode(".jpg", picture, quality)[1], cv2.IMREAD_COLOR)
    return picture


def _lit(scene: Pixels, chance: Chance) -> Pixels:
    side = len(scene)
    light = np.exp(mottle(chance, side // 4, 3, 3) * chance.uniform(0.02, 0.22))
    if chance.happens(0.35):
        shadow = (mottle(chance, side // 4, 4, 4) > 0.4).astype(np.float32)
        soft = cv2.GaussianBlur(shadow, (0, 0), chance.scale(0.5, 5))
        light *= 1 - soft * chance.uniform(0.2, 0.6)
    exposure = chance.uniform(0.7, 1.2) if chance.happens(0.75) else chance.uniform(0.28, 0.7)
    cast = _lamp_colour(chance) * exposure
    lights = cv2.merge([cv2.convertScaleAbs(light, alpha=128 * part) for part in cast])
    picture = cv2.multiply(scene, cv2.resize(lights, (side, side)), scale=1 / 128)
    if chance.happens(0.35):
        glare = mottle(chance, side // 4, 5, 5).clip(0, 1.5) * chance.uniform(15, 70)
        glare += chance.uniform(0, 40)
        veil = cv2.cvtColor(cv2.resize(glare.astype(np.uint8), (side, side)), cv2.COLOR_GRAY2BGR)
        picture = cv2.add(cv2.multiply(picture, 255 - veil, scale=1 / 255), veil)
    if chance.happens(0.25):
        # Glossy ink shines in the lamp's own colour, so under a warm one black looks dark red.
        sheen = cast / cast.max() * chance.uniform(10, 55)
        picture = cv2.transform(picture, np.column_stack([np.diag(1 - sheen / 255), sheen]))
    if chance.happens(0.3):
        grey = cv2.cvtColor(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
        saturation = chance.uniform(0.6, 1.5)
        picture = cv2.addWeighted(picture, saturation, grey, 1 - saturation, 0)
    curve = np.linspace(0, 1, 256) ** chance.scale(0.7, 1.4) * 255
    return cv2.LUT(picture, curve.astype(np.uint8))


def _lamp_colour(chance: Chance) -> NDArray[np.float64]:
    """A camera takes out most of a lamp's colour, but may leave white paper orange."""
    if chance.happens(0.15):
        warmth = chance.uniform(0.3, 1.4)
        return np.exp([-warmth, -warmth * chance.uniform(0.25, 0.45), 0])
    warmth = chance.gauss(0.04, 0.13)
    return np.exp([-warmth * 1.3, chance.gauss(0, 0.035), warmth * 0.5])


def _colours_smeared(picture: Pixels, sigma: float) -> Pixels:
    """Video keeps less detail of colour than of brightness."""
    planes = cv2.cvtColor(picture, cv2.COLOR_BGR2YCrCb)
    smeared = cv2.GaussianBlur(planes, (0, 0), sigma)
    smeared[..., 0] = planes[..., 0]
    return cv2.cvtColor(smeared, cv2.COLOR_YCrCb2BGR)


def _blurred(picture: Pixels, chance: Chance, index_height: float) -> Pixels:
    """Blur goes with the size of the indices, so that nearly all can still be read."""
    kind = chance.random()
    if kind < 0.12:
        # A lens that is out of focus spreads each point over a disc.
        radius = index_height * chance.uniform(0.05, 0.12)
        steps = np.arange(-math.ceil(radius), math.ceil(radius) + 1)
        disc = (radius + 0.5 - np.hypot(steps, steps[:, None])).clip(0, 1)
        return cv2.filter2D(picture, -1, disc / disc.sum())
    if kind < 0.56:
        sigma = max(chance.uniform(0.3, 0.8), index_height * chance.scale(0.012, 0.05))
        return cv2.GaussianBlur(picture, (0, 0), sigma)
    if kind < 0.68:
        reach, angle = index_height * chance.uniform(0.03, 0.09), chance.uniform(0, np.pi)
        streak = np.zeros((11, 11), np.uint8)
        x, y = round(reach * np.cos(angle)), round(reach * np.sin(angle))
        cv2.line(streak, (5 - x, 5 - y), (5 + x, 5 + y), 255)
        return cv2.filter2D(picture, -1, streak.astype(np.float32) / streak.sum())
    return picture
