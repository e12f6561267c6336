"""Things that show no index: patches of a card's size that are new, and that no card explains."""

import math
from collections.abc import Iterator
from itertools import combinations
from statistics import median

import cv2
import numpy as np

from crib_board.camera.tracking.changes import Changes, Grey, as_bright, edges_of, level
from crib_board.camera.tracking.plane import Plane
from crib_board.camera.tracking.stays import Corner, is_on
from crib_board.camera.tuning import SURE, Tracking
from crib_board.events import Point, Reading, Thing

_NEW = 2 * Tracking.DIFFERENT


class Blanks:
    def __init__(self, changes: Changes, plane: Plane, width: int, numbers: Iterator[int]) -> None:
        self.patches: dict[Thing, tuple[Grey, Grey]] = {}
        """Where each lies in the thumbnail, and the thumbnail as it was then."""
        self.gone: list[Thing] = []
        """Cards that have gone since the last review."""
        self._changes, self._plane, self._numbers = changes, plane, numbers
        self._scale, self._white = changes.grey.shape[1] / width, math.inf
        # The picture as it was last accounted for, and each pixel as it was before it last changed.
        self._known, self._under = changes.grey.copy(), changes.grey.copy()
        self._changed_at = np.full(changes.grey.shape, -np.inf)

    def review(self, corners: list[Corner], now: float) -> bool:
        """Returns whether there is a new patch that has yet to keep still."""
        grey, read = self._changes.grey, [c for c in corners if c.index.confidence >= SURE]
        if not (size := self._plane.size_at(*np.divide(grey.shape[::-1], 2 * self._scale))):
            return False
        self._white = Tracking.WHITE * median(map(self._paper_at, read)) if read else self._white
        self._known = as_bright(self._known, grey)
        changed = cv2.absdiff(grey, self._known) > _NEW
        is_recent = self._changed_at > now - Tracking.COVERED_SECONDS
        new = changed & ~(is_recent & (cv2.absdiff(grey, self._under) <= _NEW))
        sides = size / self._plane.stretch, size
        pip = np.ones([round(side * self._scale / 2) * 2 + 1 for side in sides], np.uint8)
        whole = cv2.morphologyEx(new.view(np.uint8), cv2.MORPH_CLOSE, pip)
        wide = cv2.morphologyEx(whole, cv2.MORPH_OPEN, pip) * (changed.mean() < Tracking.LEAN_SHARE)
        count, labels, _, middles = cv2.connectedComponentsWithStats(wide.astype(np.uint8))
        still = self._changes.still_since(now - Tracking.BLANK_SECONDS)
        done = changed & still
        self.patches = {
            thing: (patch, then)
            for thing, (patch, then) in self.patches.items()
            if (still & (cv2.absdiff(grey, as_bright(then, grey)) > _NEW))[patch].mean() < 0.5
        }
        arms = _reaching_in(cv2.dilate(changed.view(np.uint8), pip))
        for label in range(1, count):
            patch, (x, y) = labels == label, (middles[label] / self._scale).tolist()
            if still[patch].mean() < 0.9:
                done &= ~patch
            elif not arms[patch].any() and (thing := self._thing_in(patch, (x, y), corners)):
                self.patches[thing] = patch, grey
        self._under[done], self._changed_at[done] = self._known[done], now
        self._known[done] = grey[done]
        is_waiting = bool((changed & ~done).any())
        self.gone = self.gone[-20:] if is_waiting else []
        return is_waiting

    def _thing_in(self, patch: Grey, centre: Point, corners: list[Corner]) -> Thing | None:
        grey, size = self._changes.grey, self._plane.size_at(*centre) or 1
        since = self._changes.moved_at(*centre, size)
        least, most = (area * (size * self._scale) ** 2 for area in Tracking.BLANK_AREA)
        lately = since - 1.5 * Tracking.FLICKER_SECONDS
        laid = (
            c.stay.thing for c in corners if c.stay and c.stay.is_on_the_table and c.since > lately
        )
        if not least < patch.sum() * self._plane.stretch < most or any(
            is_on(card, centre) for card in laid
        ):
            return None
        if any(_lies_between(one, other, centre) for one, other in combinations(corners, 2)):
            return None  # The light has changed on a card that still shows whole.
        around = cv2.dilate(patch.view(np.uint8), np.ones((5, 5), np.uint8)) > 0
        if edges_of(grey)[around].mean() < 0.7 * edges_of(self._known)[around].mean():
            return None  # Something has been taken away.
        white = (level(grey) < 0.8 * self._white) * int(2.99 * (grey[patch] > self._white).mean())
        if any(is_on(card, centre) for card in self.gone):
            white -= 1  # A card has been turned down, or this is what lay under it.
        if white < 0:
            return None
        return Thing(
            next(self._numbers),
            since,
            Reading(),
            Tracking.FACES[white],
            centre,
            size,
            arm=self._changes.arm_at(*centre, size, since),
            unseen_for=self._changes.unseen_before(since),
            stretch=self._plane.stretch,
        )

    def _paper_at(self, corner: Corner) -> float:
        x, y, reach = (round(n * self._scale) for n in (*corner.at, corner.index.size / 2))
        around = self._changes.grey[max(0, y - reach) : y + reach + 1]
        return float(around[:, max(0, x - reach) : x + reach + 1].max(initial=0))


def _reaching_in(changed: Grey) -> Grey:
    """The pixels of every change that touches the picture's edge, as an arm does."""
    _, labels = cv2.connectedComponents(changed)
    edge = np.concatenate([labels[0], labels[-1], labels[:, 0], labels[:, -1]])
    return np.isin(labels, edge[edge > 0])


def _lies_between(one: Corner, other: Corner, point: Point) -> bool:
    span, way_round = math.dist(one.at, other.at), sum(math.dist(c.at, point) for c in (one, other))
    return one.index.card == other.index.card and way_round < 1.2 * span
