"""Frames in, and the things at rest in them out. The caller supplies the time."""

import math

import cv2
import numpy as np

from crib_board.camera.reader.networks import Reader
from crib_board.camera.reader.poses import Picture
from crib_board.camera.reader.sightings import Index, Sighting, sightings_of
from crib_board.camera.tracking.changes import Changes, Grey, thumbnail
from crib_board.camera.tracking.detectors import ShownDetector, TableDetector
from crib_board.camera.tuning import SURE, Tracking
from crib_board.events import Seen

_RANKS_TO_BE_SURE = 5
"""That the picture is not mirrored. A, 8 and Q may read either way round."""


class Tracker:
    def __init__(self, reader: Reader, is_facing: bool = False) -> None:
        self.frame: Picture
        """The latest, as it was read: never mirrored."""
        self.grey: Grey | None = None
        self.is_moving = True
        self.knocked_at = -math.inf
        self._reader, self._is_facing = reader, is_facing
        self._sight: tuple[Changes, TableDetector | ShownDetector] | None = None
        self._seen = Seen(-math.inf, (), 0, 0)
        self._changed_at = self._moved_at = self._mirror_tried_at = -math.inf
        self._is_mirrored = False
        self._ranks_read: set[int] = set()
        self._ranks_in_the_mirror: set[int] = set()

    def look(self, frame: Picture, now: float, missed: float = 0) -> Seen | None:
        """`missed` is for how long nothing could be seen, just before this frame."""
        self.frame = frame = _mirrored(frame) if self._is_mirrored else frame
        self.grey = grey = thumbnail(frame)
        height, width = frame.shape[:2]
        if self._sight is None or (width, height) != (self._seen.width, self._seen.height):
            changes, detector = (
                Changes(grey, width, now),
                ShownDetector if self._is_facing else TableDetector,
            )
            self._sight = changes, detector(self._reader, changes, width, height)
            self._seen, self._moved_at = Seen(now, (), width, height, is_first=True), now
            return self._seen
        changes, sight = self._sight
        changes.follow(grey, now, missed)
        self.is_moving = bool(changes.moving.any())
        self._moved_at = now if self.is_moving else self._moved_at
        if not self._is_facing and changes.unread.any() and changes.is_knock():
            self.knocked_at = now
        things = tuple(sight.look(frame, now))
        self._try_a_mirror(sight.indices, now)
        if missed or things != self._seen.things:
            self._changed_at = now
        elif not (
            now - self._seen.at >= Tracking.REPORT_SECONDS
            and self._seen.at < self._changed_at + Tracking.REPORTS_FOR
        ):
            return None
        self._seen = Seen(now, things, width, height, missed=missed)
        return self._seen

    def sightings(self) -> list[Sighting]:
        return sightings_of(self._sight[1].indices if self._sight else ())

    def _try_a_mirror(self, indices: list[Index], now: float) -> None:
        """Some webcams mirror the picture. Until cards have read well, see if that reads better."""
        if len(self._ranks_read) >= _RANKS_TO_BE_SURE:
            return
        self._ranks_read |= {index.card.rank for index in indices if index.confidence >= SURE}
        is_calm = self._is_facing or not self.is_moving
        if is_calm and self._moved_at > self._mirror_tried_at < now - 1:
            self._mirror_tried_at = now
            mirrored = self._sure_ranks(_mirrored(self.frame))
            if mirrored and len(mirrored) > len(self._sure_ranks(self.frame)):
                self._ranks_in_the_mirror.update(mirrored)
            # One card on a table is too little to go by: a mirrored queen can pass for a ten.
            if len(self._ranks_in_the_mirror) > (not self._is_facing):
                self._is_mirrored, self._sight = not self._is_mirrored, None
                self._ranks_read, self._ranks_in_the_mirror = set(), set()

    def _sure_ranks(self, frame: Picture) -> list[int]:
        found = self._reader.indices(frame)
        return [index.card.rank for index in found if index.confidence >= SURE]


def _mirrored(frame: Picture) -> Picture:
    return np.asarray(cv2.flip(frame, 1), np.uint8)
