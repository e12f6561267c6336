"""Ranks drawn with a pen. Card makers' narrow, squarish letters are in no ordinary font."""

import cv2
import numpy as np

from training.cards.chance import Chance, Pixels

Point = tuple[float, ...]
"""Across and down the letter's box, from 0 to 1. A third number rounds the corner."""
Stroke = list[Point]

HEIGHT = 96
ROUND = 1.0


def _ring(left: float, top: float, right: float, bottom: float) -> Stroke:
    start = (left, (top + bottom) / 2)
    corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
    return [start, *[(x, y, ROUND) for x, y in corners], start]


def _foot(x: float, y: float, reach: float) -> list[Stroke]:
    return [[(x - reach, y), (x + reach, y)]] if reach else []


def _ace(chance: Chance, serif: float) -> list[Stroke]:
    bar, peak = chance.uniform(0.62, 0.78), chance.choice((0, 0.05))
    inset = (1 - bar) / 2
    sides = [(0, 1), (0.5 - peak, 0), (0.5 + peak, 0), (1, 1)]
    return [sides, [(inset, bar), (1 - inset, bar)], *_foot(0, 1, serif), *_foot(1, 1, serif)]


def _two(chance: Chance, serif: float) -> list[Stroke]:
    head = [(0, chance.uniform(0.18, 0.3)), (0, 0, ROUND), (1, 0, ROUND)]
    neck = [(1, chance.uniform(0.35, 0.5), ROUND), (0, chance.uniform(0.65, 0.95), ROUND)]
    return [[*head, *neck, (0, 1), (1, 1), (1, 1 - serif * 0.7)]]


def _three(chance: Chance, serif: float) -> list[Stroke]:
    waist = chance.uniform(0.36, 0.48)
    belly = [(0.35, waist), (1, waist, ROUND), (1, 1, ROUND), (0, 1, ROUND), (0, 0.8)]
    if chance.happens(0.6):
        return [[(0.03, serif * 0.7), (0.03, 0), (0.95, 0), *belly]]
    return [[(0.03, 0.2), (0.03, 0, ROUND), (0.95, 0, ROUND), (0.95, waist, ROUND), *belly]]


def _four(chance: Chance, serif: float) -> list[Stroke]:
    stem, bar = chance.uniform(0.68, 0.82), chance.uniform(0.62, 0.76)
    top = stem if chance.happens(0.9) else 0.3
    return [[(stem, 1), (stem, 0)], [(top, 0), (-0.05, bar), (1.05, bar)], *_foot(stem, 1, serif)]


def _five(chance: Chance, serif: float) -> list[Stroke]:
    waist = chance.uniform(0.33, 0.43)
    flag = [(0.92, 0), (chance.uniform(0.03, 0.15), 0), (0.03, waist + chance.uniform(0, 0.1))]
    belly = [(0.3, waist, ROUND), (1, waist, ROUND), (1, 1, ROUND), (0, 1, ROUND)]
    return [[*flag, *belly, (0, chance.uniform(0.72, 0.88))]]


def _six(chance: Chance, serif: float) -> list[Stroke]:
    waist = chance.uniform(0.35, 0.46)
    tip = chance.choice(([(0.75, 0)], [(0.95, 0, ROUND), (0.95, 0.17)]))
    return [_ring(0, waist, 1, 1), [(0, 0.7), (0, 0, chance.uniform(1, 1.6)), *tip]]


def _seven(chance: Chance, serif: float) -> list[Stroke]:
    foot = chance.uniform(0.25, 0.45)
    bend = [(foot + 0.08, 0.55, 3)] if chance.happens(0.4) else []
    return [[(0, serif * 0.8), (0, 0), (1, 0), *bend, (foot, 1)], *_foot(foot, 1, serif * 0.3)]


def _eight(chance: Chance, serif: float) -> list[Stroke]:
    waist, inset = chance.uniform(0.42, 0.49), chance.uniform(0, 0.1)
    return [_ring(inset, 0, 1 - inset, waist), _ring(0, waist, 1, 1)]


def _nine(chance: Chance, serif: float) -> list[Stroke]:
    return [[(1 - x, 1 - y, *rest) for x, y, *rest in stroke] for stroke in _six(chance, serif)]


def _ten(chance: Chance, serif: float) -> list[Stroke]:
    left = chance.uniform(0.32, 0.5)
    one = [[(-0.12, 0), (-0.12, 1)]]
    if chance.happens(0.25):
        one += [[(-0.32, 0.14), (-0.12, 0)], *_foot(-0.12, 1, serif * 0.6)]
    return [*one, _ring(left, 0, left + chance.uniform(0.65, 0.9), 1)]


def _jack(chance: Chance, serif: float) -> list[Stroke]:
    stem = chance.uniform(0.65, 0.9)
    hook = [(stem, 0), (stem, 1, ROUND), (0, 1, ROUND), (0, chance.uniform(0.62, 0.85))]
    return [hook, *_foot(stem, 0, serif * chance.uniform(1, 1.7))]


def _queen(chance: Chance, serif: float) -> list[Stroke]:
    low, end = chance.uniform(0.86, 1), chance.uniform(1, 1.25)
    wave = chance.uniform(0.58, 0.75)
    tail = chance.choice(
        (
            [(chance.uniform(0.4, 0.7), chance.uniform(0.62, 0.82)), (end, 1.03)],
            [(-0.15, wave), (0.5, wave - 0.04, ROUND), (0.8, 1.02, ROUND), (end, 1)],
            [(0, wave + 0.08), (0.45, wave - 0.06, ROUND), (0.85, 1.03, ROUND), (end, 0.96)],
            [(0.5, low - 0.05), (0.6, low + 0.15, ROUND), (end, low + 0.15)],
            [(0.45, wave), (0.7, 1.06, ROUND), (end, 1.06)],
            [(0.5, low), (end + 0.1, low + 0.03)],
        )
    )
    return [_ring(0, 0, 1, low), tail]


def _king(chance: Chance, serif: float) -> list[Stroke]:
    join, fork = chance.uniform(0.52, 0.68), chance.uniform(0.1, 0.4)
    leg = [(0.9 * fork, join * (1 - fork)), (1, 1)]
    feet = [foot for x in (0, 0.95) for y in (0, 1) for foot in _foot(x, y, serif)]
    return [[(0, 0), (0, 1)], [(0.9, 0), (0, join)], leg, *feet]


LETTERS = (_ace, _two, _three, _four, _five, _six, _seven, _eight, _nine, _ten)
LETTERS += (_jack, _queen, _king)


def _curve(stroke: Stroke, width: float, radius: float) -> np.ndarray:
    points = np.array([point[:2] for point in stroke]) * (width, HEIGHT)
    line = [points[0]]
    for at in range(1, len(points) - 1):
        corner = points[at]
        if len(stroke[at]) == 2:
            line.append(corner)
            continue
        ends = []
        for other in (at - 1, at + 1):
            side = points[other] - corner
            share = 0.5 if len(stroke[other]) == 3 else 1
            ends.append(side * min(share, radius * stroke[at][2] / (np.hypot(*side) + 1e-6)))
        turn = np.linspace(0, np.pi / 2, 9)[:, None]
        line.extend(corner + ends[0] * (1 - np.sin(turn)) + ends[1] * (1 - np.cos(turn)))
    return np.array([*line, points[-1]])


def penned_ranks(chance: Chance) -> list[Pixels]:
    """The ink of ace to king, in one new hand."""
    width = HEIGHT * chance.uniform(0.42, 0.65)
    radius = width * chance.uniform(0.3, 0.8)
    serif = chance.uniform(0.14, 0.26) if chance.happens(0.7) else 0
    thick = chance.randint(6, 18)
    nib_size = (thick, round(thick * chance.choice((1, 1, 0.85, 0.6))))
    nib = cv2.getStructuringElement(chance.choice((cv2.MORPH_RECT, cv2.MORPH_ELLIPSE)), nib_size)
    ranks = []
    for letter in LETTERS:
        ink = np.zeros((HEIGHT + 80, HEIGHT + 80), np.uint8)
        lines = [_curve(stroke, width, radius) + 40 for stroke in letter(chance, serif)]
        cv2.polylines(ink, [line.round().astype(np.int32) for line in lines], False, 255)
        ranks.append(cv2.dilate(ink, nib))
    return ranks
