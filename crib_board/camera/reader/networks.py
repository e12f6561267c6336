"""Finds the corner indices in a picture with one small network, and reads each with another."""

import json
import math
from collections.abc import Iterator
from functools import partial
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import NamedTuple

import cv2
import numpy as np
import onnxruntime

from crib_board.camera.reader import poses
from crib_board.camera.reader.poses import CELL, NOTHING, UPSIDE_DOWN, USUAL_SIZE, Floats, Picture
from crib_board.camera.reader.sightings import LIKELY, Index, Sighting, sightings_of
from crib_board.camera.reader.trust import calibrated

WORTH_A_LOOK = 0.25
"""The finder's chance from which the reader is asked."""
FOUND = 0.6
"""The finder's chance from which an index is reported even though it cannot be read."""
PLAIN = 0.995
"""The reader's chance from which it does not look again."""
MOST_INDICES = 250
SHRINK = 3
"""The finder knows indices of 12 to 55 pixels. Larger ones are sought in copies this much less."""
BAND_PIXELS, BAND_MARGIN = 1_000_000, 64
"""A larger picture is searched in overlapping bands, to bound memory."""
CROPS_AT_ONCE = 48

_DATA = files("crib_board.camera.reader") / "data"
_GLANCES = np.array([[0.03, 0, 0.05, 0.1], [-0.03, 0, -0.05, -0.07]], np.float32)
"""Moves that give slightly different crops."""


class Region(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int


class Reader:
    """Loads the weights once, and keeps nothing of the pictures. It uses one core."""

    def __init__(self, weights: Traversable = _DATA, *, calibrate: bool = True) -> None:
        cv2.setNumThreads(1)
        self._finder = _network(weights / "finder.onnx")
        self._reader = _network(weights / "reader.onnx")
        self._trust = json.loads((weights / "trust.json").read_bytes()) if calibrate else None

    def cards(self, picture: Picture) -> list[Sighting]:
        return sightings_of(self.indices(picture))

    def indices(
        self,
        picture: Picture,
        region: Region | None = None,
        size: float | None = None,
        stretch: float = 1,
    ) -> list[Index]:
        """Every index, read or not, that lies in the region or else anywhere.

        Given about the `size` that indices have, it looks only for those from two thirds of that
        to half as much again, which is quicker. A tilted camera squashes the cards, and they read
        better in a picture that is `stretch` times as tall.
        """
        height, width = picture.shape[:2]
        left, top, right, bottom = np.clip(region or (0, 0, width, height), 0, (width, height) * 2)
        part = picture[top:bottom, left:right]
        if min(part.shape[:2]) < CELL:
            return []
        if stretch != 1:
            part = np.asarray(cv2.resize(part, None, fx=1, fy=stretch), np.uint8)
        found, chances = self._search(part, size)
        found[:, :2] += left, top * stretch
        return self._read(picture, found, chances, stretch) if len(found) else []

    def reread(self, picture: Picture, known: list[Index], stretch: float = 1) -> list[Index]:
        """Whatever is legible where these lay in an earlier frame, with no search."""
        if not known:
            return []
        rows = [(old.x, old.y, math.atan2(old.up[0], -old.up[1]), old.size) for old in known]
        found = np.array([old.found for old in known], np.float32)
        places = poses.stretched(np.array(rows, np.float32), stretch)
        indices = self._read(picture, places, found, stretch)
        return [index for index in indices if max(index.ranks) > LIKELY]

    def _search(self, picture: Picture, size: float | None) -> tuple[Floats, Floats]:
        places, all_chances, merits = [], [], []
        for copy in _copies(picture, size):
            zoom = np.divide(picture.shape[1::-1], copy.shape[1::-1])
            found, chances = poses.found(self._cells(copy), WORTH_A_LOOK)
            # A small copy blurs a tight fan, and finds indices between the true ones.
            merits.append(chances * np.minimum(1, found[:, 3] / USUAL_SIZE))
            found[:, :2] = (found[:, :2] + 0.5) * zoom - 0.5
            found[:, 3] *= zoom.mean()
            places.append(found)
            all_chances.append(chances)
        found, chances = np.concatenate(places), np.concatenate(all_chances)
        best = poses.distinct(found, np.concatenate(merits), MOST_INDICES)
        return found[best], chances[best]

    def _cells(self, picture: Picture) -> Floats:
        """The finder's answer for the whole picture."""
        height, width = picture.shape[:2]
        rows = max(16, BAND_PIXELS // width // 16 * 16)
        bands = []
        for top in range(0, height, rows):
            above = min(top, BAND_MARGIN)
            band = picture[top - above : top + rows + BAND_MARGIN]
            [answer] = self._finder.run(None, {"pixels": poses.abreast(band)})
            bands.append(answer[0, above // CELL : (above + rows) // CELL])
        return np.concatenate(bands)

    def _look(self, picture: Picture, stretch: float, places: Floats) -> tuple[Floats, ...]:
        """The chances of each rank and suit at each place, and where the index truly lies."""
        answers = []
        for start in range(0, len(places), CROPS_AT_ONCE):
            batch = places[start : start + CROPS_AT_ONCE]
            crops = [poses.cut(picture, pose, stretch) for pose in batch]
            answers.append(self._reader.run(None, {"pixels": np.array(crops)}))
        ranks, suits, moves = (np.concatenate(each) for each in zip(*answers, strict=True))
        return _chances(ranks), _chances(suits), poses.moved(places, moves)

    def _read(self, picture: Picture, places: Floats, found: Floats, stretch: float) -> list[Index]:
        look = partial(self._look, picture, stretch)
        ranks, suits, places = look(places)
        # The second look is from where the first said that the index lies.
        places[ranks[:, UPSIDE_DOWN] > ranks[:, :NOTHING].sum(axis=1), 2] += np.pi
        again = (ranks[:, NOTHING] < PLAIN) & (_confidence(ranks, suits) < PLAIN)
        if again.any():
            ranks[again], suits[again], places[again] = look(places[again])

        # A reading that is right survives a slightly different crop, and a fluke seldom does.
        confidence = _confidence(ranks, suits)
        doubtful = (confidence > LIKELY) & (confidence < PLAIN)
        if doubtful.any():
            glances = np.concatenate([poses.moved(places[doubtful], each) for each in _GLANCES])
            more_ranks, more_suits, _ = look(glances)
            ranks[doubtful] = _mean_of_looks(ranks[doubtful], more_ranks)
            suits[doubtful] = _mean_of_looks(suits[doubtful], more_suits)

        legible = ranks[:, :NOTHING].sum(axis=1)
        kept = np.flatnonzero((legible > 0.1) | (found > FOUND))
        best = kept[poses.distinct(places[kept], legible[kept], MOST_INDICES)]
        places = poses.stretched(places, 1 / stretch)
        indices = [_index(places[at], found[at], ranks[at], suits[at]) for at in best]
        return [calibrated(index, self._trust) for index in indices] if self._trust else indices


def _network(file: Traversable) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    # Every region has another shape, and a plan of memory would be kept for each.
    options.enable_mem_pattern = False
    weights = file.read_bytes()
    return onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])


def _copies(picture: Picture, size: float | None) -> Iterator[Picture]:
    """The picture at each scale that must be searched."""
    if size:
        yield _shrunk(picture, max(1, size / USUAL_SIZE))
        return
    yield picture
    while min(picture.shape[:2]) >= SHRINK * USUAL_SIZE:
        picture = _shrunk(picture, SHRINK)
        yield picture


def _shrunk(picture: Picture, times: float) -> Picture:
    height, width = picture.shape[:2]
    size = math.ceil(width / times), math.ceil(height / times)
    # OpenCV averages quickly only when it halves.
    small: cv2.typing.MatLike = picture
    while times >= 2 and min(small.shape[:2]) >= 2:
        small, times = cv2.resize(small, None, fx=0.5, fy=0.5), times / 2
    return np.asarray(cv2.resize(small, size), np.uint8)


def _chances(odds: Floats) -> Floats:
    weights = np.exp(np.maximum(odds - odds.max(axis=1, keepdims=True), -30))
    return np.asarray(weights / weights.sum(axis=1, keepdims=True), np.float32)


def _mean_of_looks(first: Floats, more: Floats) -> Floats:
    """`more` has a row for each of `first`'s from one glance, then from the next."""
    return np.asarray(np.concatenate([first, more]).reshape(-1, *first.shape).mean(axis=0))


def _confidence(ranks: Floats, suits: Floats) -> Floats:
    return np.asarray(ranks[:, :NOTHING].max(axis=1) * suits.max(axis=1))


def _index(pose: Floats, found: float, ranks: Floats, suits: Floats) -> Index:
    x, y, angle, size = pose.tolist()
    up = math.sin(angle), -math.cos(angle)
    return Index(x, y, up, size, float(found), (*ranks[:NOTHING].tolist(),), (*suits.tolist(),))
