"""Where and when to read the picture, for each placement of the camera."""

import math
from collections import deque
from dataclasses import replace
from itertools import count

import cv2
import numpy as np

from crib_board.camera.reader.networks import Reader, Region
from crib_board.camera.reader.poses import Picture
from crib_board.camera.reader.sightings import LIKELY, Index
from crib_board.camera.tracking.blanks import Blanks
from crib_board.camera.tracking.changes import Changes, edges_of
from crib_board.camera.tracking.plane import Plane
from crib_board.camera.tracking.stays import Corner, Stay, Stays
from crib_board.camera.tuning import SURE, Tracking
from crib_board.events import Reading, Thing

_SMALLEST_READ = 18


class TableDetector:
    """Reads only where the picture has changed and settled."""

    def __init__(self, reader: Reader, changes: Changes, width: int, height: int) -> None:
        self._reader, self._changes, self._plane = reader, changes, Plane(width, height)
        self._stays = Stays(changes, self._plane)
        self._blanks = Blanks(changes, self._plane, width, self._stays.numbers)
        self._cards: list[Thing] = []
        self._review_at = math.inf

    @property
    def indices(self) -> list[Index]:
        return [c.index for c in self._stays.corners if c.stay and c.stay.is_on_the_table]

    def look(self, frame: Picture, now: float) -> list[Thing]:
        for region in self._changes.settled():
            self._search(frame, region, now)
            self._changes.note_read(region)
            self._review_at = min(self._review_at, now + Tracking.BLANK_SECONDS)
        self._look_again(frame, now)
        before, self._cards = self._cards, list(self._stays.things(now))
        numbers = {card.number for card in self._cards}
        self._blanks.gone += [card for card in before if card.number not in numbers]
        if now >= self._review_at:
            self._review(frame, now)
        return [*self._cards, *self._blanks.patches]

    def _look_again(self, frame: Picture, now: float) -> None:
        """At corners that are doubtful, and at any that something has passed over unread."""
        # On a pale table a corner can leave unnoticed, so any movement puts each in some doubt.
        stale_at = min(self._changes.moved_at(0, 0, max(frame.shape)), now - Tracking.STALE_SECONDS)
        passed, doubtful = [], []
        for corner in (corner for corner in self._stays.corners if corner.seen_at < now):
            if (moved_at := self._moved_at(corner.index)) <= corner.seen_at:
                if corner.wants_a_look(now) or corner.seen_at < stale_at:
                    doubtful.append(corner)
            elif moved_at < now - Tracking.BLANK_SECONDS:
                passed.append(corner)
        found = self._reread(frame, [corner.index for corner in passed + doubtful])
        # A corner has gone if it fails to read twice running, or once if it was faint.
        weak = [c for c in doubtful if c.index.confidence < 0.5 or c.tried_at > c.seen_at]
        at_stake = [corner.index for corner in passed + weak]
        self._stays.note(
            self._corners(frame, found, now),
            lambda index: any(not _apart(old, index) for old in at_stake),
        )
        for corner in doubtful:
            corner.looks, corner.tried_at = corner.looks + (corner.seen_at < now), now
        for corner in doubtful:
            thing = corner.stay.thing if corner.stay else None
            is_late = corner.looks > Tracking.LOOKS
            if thing and is_late and len(thing.corners) == 1 and not thing.reading.card(SURE):
                self._search(frame, _around(thing), now)  # Its far corner may read by now.

    def _review(self, frame: Picture, now: float) -> None:
        known = list(self._blanks.patches)
        is_waiting = self._blanks.review(self._stays.corners, now)
        self._review_at = now + Tracking.BLANK_SECONDS / 2 if is_waiting else math.inf
        for blank in list(self._blanks.patches):
            if blank not in known:  # The finder may have missed its indices.
                before = list(self._stays.corners)
                self._search(frame, _around(blank), now, every_size=True)
                found = (corner for corner in self._stays.corners if corner not in before)
                if any(corner.index.confidence > LIKELY for corner in found):
                    del self._blanks.patches[blank]

    def _search(self, frame: Picture, region: Region, now: float, every_size: bool = False) -> None:
        def is_in_view(index: Index) -> bool:
            inside = region.left <= index.x < region.right and region.top <= index.y < region.bottom
            return inside and self._moved_at(index) < now

        found: list[Index] = []
        if not self._changes.is_plain(region):
            left, top, right, bottom = region
            more, size = max(frame.shape) // 32, self._plane.index_at((left + right) / 2, top)
            wider = Region(left - more, top - more, right + more, bottom + more)
            found = self._reader.indices(
                frame, wider, None if every_size else size, self._plane.stretch
            )
            # The finder is less steady than the reader, so look again where it has lost a corner.
            lost = [c.index for c in self._stays.corners if is_in_view(c.index)]
            lost = [old for old in lost if all(_apart(old, new) for new in found)]
            found += self._reread(frame, [old for old in lost if old.confidence > LIKELY])
        self._stays.note(self._corners(frame, found, now), is_in_view)

    def _reread(self, frame: Picture, known: list[Index]) -> list[Index]:
        return self._reader.reread(frame, known, self._plane.stretch)

    def _corners(self, frame: Picture, found: list[Index], now: float) -> list[Corner]:
        corners = (Corner(i, self._moved_at(i), now, _sharpness(frame, i)) for i in found)
        return [corner for corner in corners if corner.since < now]

    def _moved_at(self, index: Index) -> float:
        return self._changes.moved_at(index.x, index.y, index.size / 2)


def _around(thing: Thing) -> Region:
    (x, y), wide = thing.centre, Tracking.CARD / 2 * thing.size
    high = wide / thing.stretch
    return Region(*(round(side) for side in (x - wide, y - high, x + wide, y + high)))


def _apart(one: Index, other: Index) -> bool:
    return math.hypot(one.x - other.x, one.y - other.y) > Tracking.SAME_PLACE * one.size


def _sharpness(frame: Picture, index: Index) -> float:
    """The steepest edge in an index, as a share of its whole contrast."""
    x, y, reach = round(index.x), round(index.y), round(index.size / 3)
    part = frame[max(0, y - reach) : y + reach + 1, max(0, x - reach) : x + reach + 1, 1]
    if not part.size:
        return 1
    edges = edges_of(part)
    return (float(edges.max()) + 1) / (float(np.ptp(part)) + 1)


class ShownDetector:
    """A hand never keeps still, so a card counts once it has read the same for a moment."""

    def __init__(self, reader: Reader, changes: Changes, width: int, height: int) -> None:
        self._reader, self._changes, self._all = reader, changes, Region(0, 0, width, height)
        self._plane = Plane(width, height)
        self._stays: dict[object, Stay] = {}
        self._sizes: deque[float] = deque(maxlen=9)
        self._numbers = count(1)

    @property
    def indices(self) -> list[Index]:
        return [stay.best for stay in self._stays.values() if stay.is_on_the_table]

    def look(self, frame: Picture, now: float) -> list[Thing]:
        is_waiting = any(not stay.is_on_the_table for stay in self._stays.values())
        if is_waiting or self._changes.unread.any():
            self._changes.note_read(self._all)
            old, self._stays = self._stays, {}
            for index in self._shown(frame):
                self._note(Corner(index, now, now), old.get(index.card), now)
        return [stay.thing for stay in self._stays.values() if stay.is_on_the_table]

    def _shown(self, frame: Picture) -> list[Index]:
        least = Tracking.LEAST_SHOWN * len(frame)
        # Large indices need few pixels, and the reader searches every scale of what it is given.
        zoom = max(1.0, least / _SMALLEST_READ)
        small = np.asarray(cv2.resize(frame, None, fx=1 / zoom, fy=1 / zoom), np.uint8)
        found = self._reader.indices(small)
        found = [replace(i, x=i.x * zoom, y=i.y * zoom, size=i.size * zoom) for i in found]
        least = max(least, Tracking.AFAR * min(self._sizes, default=0))
        found = [index for index in found if index.confidence >= LIKELY and index.size >= least]
        found.sort(key=lambda index: -index.confidence)
        # A card's far corner is often half hidden by the fingers that hold it.
        return [i for n, i in enumerate(found) if not any(map(i.is_opposite, found[:n]))]

    def _note(self, corner: Corner, stay: Stay | None, now: float) -> None:
        index = corner.index
        if index.card in self._stays:
            return
        if stay:
            stay.corners[0].add(corner)
        else:
            thing = Thing(next(self._numbers), now, Reading(), 0, corner.at, index.size)
            stay = Stay(thing, [corner])
        stay.weigh(self._plane)
        self._stays[index.card] = stay
        if not stay.is_on_the_table and now - stay.thing.arrived >= Tracking.SHOWN_SECONDS:
            stay.is_on_the_table = True
            self._sizes.append(index.size)
