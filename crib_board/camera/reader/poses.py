"""Where an index lies, and the networks' ways of saying so. Training shares this geometry.

A pose is a row of four: x and y of the index's centre, its angle clockwise from upright, and its
size from the top of the rank to the bottom of the pip. Lengths are in pixels.
"""

import math

import cv2
import numpy as np
from numpy.typing import NDArray

Picture = NDArray[np.uint8]
"""Rows, columns, and blue, green and red: a frame as OpenCV gives it."""
Floats = NDArray[np.float32]

CELL = 8
"""The finder answers once for each square of this many pixels."""
CELL_CENTRE = 2
USUAL_SIZE = 24
CROP_WIDTH, CROP_HEIGHT = 28, 40
SIZE_IN_CROP = 28
NOTHING, UPSIDE_DOWN = 13, 14
"""The reader's answers that follow the thirteen ranks."""
SAME_INDEX = 0.5
"""How much the squares round two poses overlap, over their union, when they are of one index."""


def abreast(picture: Picture) -> Picture:
    """The finder's input: padded to multiples of 16, with every four pixels of a row as one.

    The bytes are in the same order, but twelve channels are much quicker to work on than three.
    """
    height, width = picture.shape[:2]
    if height % 16 or width % 16:
        padded = cv2.copyMakeBorder(picture, 0, -height % 16, 0, -width % 16, cv2.BORDER_REPLICATE)
        picture = np.asarray(padded, np.uint8)
    return picture.reshape(1, len(picture), -1, 12)


def found(answer: Floats, least: float) -> tuple[Floats, Floats]:
    """The poses and chances in the finder's answer, for each cell whose chance is enough."""
    cells = np.flatnonzero(answer[..., 0] > math.log(least / (1 - least)))
    rows, columns = np.divmod(cells, answer.shape[1])
    odds, across, down, size, sin, cos, sin_twice, cos_twice = answer[rows, columns].T
    # The line that an index lies along is much easier to see than which end of it is the top.
    angle = np.arctan2(sin_twice, cos_twice) / 2
    angle += np.pi * (np.sin(angle) * sin + np.cos(angle) * cos < 0)
    x, y = (columns + across) * CELL + CELL_CENTRE, (rows + down) * CELL + CELL_CENTRE
    poses = np.stack([x, y, angle, USUAL_SIZE * np.exp(size)], axis=1)
    return poses.astype(np.float32), 1 / (1 + np.exp(-odds))


def distinct(poses: Floats, merits: Floats, most: int) -> list[int]:
    """The best of each group of poses that are of one index, best first."""
    sizes = poses[:, 3:]
    squares = np.hstack([poses[:, :2] - sizes / 2, sizes, sizes])
    return list(cv2.dnn.NMSBoxes(squares.tolist(), merits.tolist(), 0, SAME_INDEX))[:most]


def stretched(poses: Floats, by: float) -> Floats:
    """The same indices, in a picture that is this many times as tall."""
    x, y, angle, size = poses.T
    across, up = size * np.sin(angle), size * np.cos(angle) * by
    return np.stack([x, (y + 0.5) * by - 0.5, np.arctan2(across, up), np.hypot(across, up)], axis=1)


def cut(picture: Picture, pose: Floats, stretch: float = 1) -> Picture:
    """The reader's view of an index: upright, and of one size. The pose is `stretched` so."""
    x, y, angle, size = pose.tolist()
    # A large index is cut out finely and then shrunk, or its thin strokes would fall between rows.
    fine = min(4, max(1, round(size / SIZE_IN_CROP)))
    width, height, step = CROP_WIDTH * fine, CROP_HEIGHT * fine, size / SIZE_IN_CROP / fine
    cos, sin = step * math.cos(angle), step * math.sin(angle)
    u, v = (width - 1) / 2, (height - 1) / 2
    warp = np.array([[cos, -sin, x - cos * u + sin * v], [sin, cos, y - sin * u - cos * v]])
    warp[1] = (warp[1] + (0, 0, 0.5)) / stretch - (0, 0, 0.5)
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    crop = cv2.warpAffine(picture, warp, (width, height), None, flags, cv2.BORDER_REPLICATE)
    if fine > 1:
        crop = cv2.resize(crop, (CROP_WIDTH, CROP_HEIGHT), interpolation=cv2.INTER_AREA)
    return np.asarray(crop, np.uint8)


def moved(poses: Floats, moves: Floats) -> Floats:
    """Apply moves: right and down in the crop as parts of the size, a turn, and a log of growth."""
    x, y, angle, size = poses.T
    right, down, turn, growth = moves.T
    cos, sin = size * np.cos(angle), size * np.sin(angle)
    x, y = x + cos * right - sin * down, y + sin * right + cos * down
    return np.stack([x, y, angle + turn, size * np.exp(growth)], axis=1).astype(np.float32)
