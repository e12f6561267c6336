"""Gathers readings into corners, and corners into the stays of things. It needs no pixels."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from statistics import median
from typing import Protocol

from crib_board.camera.reader.sightings import BEYOND_DOUBT, LIKELY, Index
from crib_board.camera.tracking.plane import Plane, diagonal_of
from crib_board.camera.tuning import SURE, Tracking
from crib_board.events import Point, Reading, Thing


class Motion(Protocol):
    def moved_at(self, x: float, y: float, reach: float) -> float: ...
    def arm_at(self, x: float, y: float, size: float, then: float) -> Point: ...
    def unseen_before(self, then: float) -> float: ...


@dataclass(eq=False)
class Corner:
    """`index` is the mean of its `looks`, in which the sharp ones count most."""

    index: Index
    since: float
    seen_at: float
    sharpness: float = 1
    looks: int = 1
    tried_at: float = -math.inf
    stay: "Stay | None" = None

    @property
    def at(self) -> Point:
        return self.index.x, self.index.y

    def wants_a_look(self, now: float) -> bool:
        """A change of focus is too fine to be seen as movement, so even a sure corner may."""
        age, age_then = now - self.since, max(self.seen_at, self.tried_at) - self.since
        is_due = (
            age > max(2 * age_then, Tracking.FLICKER_SECONDS)
            and age_then < Tracking.FOCUS_SECONDS / 2
        )
        return is_due or (self.looks < Tracking.LOOKS and self.index.confidence < BEYOND_DOUBT)

    def is_near(self, other: "Corner", reach: float) -> bool:
        is_parallel = math.dist(self.index.up, other.index.up) < 0.6
        return is_parallel and math.dist(self.at, other.at) < reach * self.index.size

    def is_like(self, new: "Corner") -> bool:
        """Whether they may be one card. Blur turns a club into a diamond, but spares the rank."""
        old, fresh = self.index.card, new.index.card
        refocused = abs(math.log(new.sharpness / self.sharpness)) > math.log(Tracking.SHARPER)
        refocused = refocused and not (self.stay and self.stay.is_buried)
        is_unsure = min(max(self.index.suits), max(new.index.suits)) < SURE
        is_alike = old == fresh or (old.rank == fresh.rank and (refocused or is_unsure))
        return is_alike and max(new.index.ranks) > Tracking.LEGIBLE

    def is_like_nearby(self, new: "Corner", reach: float) -> bool:
        """One that has moved and changed its suit is a pair that was laid on top."""
        is_untouched = math.dist(self.index.up, new.index.up) < Tracking.UNTOUCHED
        is_untouched = is_untouched and self.is_near(new, Tracking.UNTOUCHED)
        is_same = self.index.card == new.index.card and self.is_near(new, reach)
        return (is_same or is_untouched) and self.is_like(new)

    def is_seen_again_in(self, new: "Corner") -> bool:
        """After a movement, what lies in the same place may be another card on a stack."""
        is_undisturbed = new.since <= (
            self.since if self.index.confidence >= SURE else self.seen_at
        )
        is_there = is_undisturbed and self.is_near(new, Tracking.SAME_PLACE)
        return is_there or self.is_like_nearby(new, Tracking.SAME_PLACE)

    def add(self, new: "Corner") -> None:
        share = 1 / (1 + min(self.looks, Tracking.LOOKS) * (self.sharpness / new.sharpness) ** 6)

        def mixed(old: Sequence[float], fresh: Sequence[float]) -> tuple[float, ...]:
            return tuple(a + (b - a) * share for a, b in zip(old, fresh, strict=True))

        # A finger or a shadow on a corner that has been read takes nothing from the reading.
        if self.index.confidence < BEYOND_DOUBT or new.index.confidence > SURE:
            ranks = mixed(self.index.ranks, new.index.ranks)
            suits = mixed(self.index.suits, new.index.suits)
            self.index = replace(self.index, ranks=ranks, suits=suits)
            self.sharpness += (new.sharpness - self.sharpness) * share
        self.looks = self.looks + 1 if new.since <= self.seen_at and share < 0.6 else 1
        self.seen_at = new.seen_at


@dataclass(eq=False)
class Stay:
    """A thing, with every corner of it that has shown."""

    thing: Thing
    corners: list[Corner] = field(default_factory=list)
    seen_at: float = 0
    is_on_the_table: bool = False
    is_learnt: bool = False
    is_buried: bool = False
    """Whether another card has been laid squarely on it."""

    @property
    def indices(self) -> list[Index]:
        return [corner.index for corner in self.corners]

    @property
    def best(self) -> Index:
        return max(self.indices, key=lambda index: index.confidence)

    def has_room_for(self, new: Corner, showing: list[Corner], plane: Plane) -> bool:
        index, straight = new.index, plane.straightened(new.index)
        came_with_it = abs(new.since - self.thing.arrived) < Tracking.FLICKER_SECONDS
        for corner in self.corners if came_with_it or self.is_on_the_table else ():
            if corner.is_like_nearby(new, Tracking.NUDGED):
                return True
            if corner not in showing:
                continue
            # Until the slant is learnt it shears a card, so corners that read alike may lie anyhow.
            is_sure = min(max(corner.index.suits), max(index.suits)) >= SURE
            is_alike = corner.is_like(new) and (came_with_it or corner.index.card == index.card)
            is_facing = math.dist(corner.index.up, index.up) > 1
            # In a fan, the far corner of another card of that rank is only a little further off.
            reach = Tracking.CARD if corner.index.card == index.card else 1.4 * Tracking.DIAGONAL
            if is_alike and self._may_have_a_corner_at(new.at, reach) and (is_facing or is_sure):
                return True
            doubt = BEYOND_DOUBT if corner.index.card.rank == index.card.rank else SURE
            is_misread = came_with_it and min(corner.index.confidence, index.confidence) < doubt
            is_opposite = straight.is_opposite(plane.straightened(corner.index))
            if is_misread and is_opposite and len(self.corners) == 1:
                return True
        return False

    def forget_flukes(self, showing: list[Corner]) -> None:
        """A pip that passed for a corner, and no longer does, would give the card a wrong size."""
        real = [c for c in self.corners if c in showing or c.index.confidence >= LIKELY]
        self.corners = real or self.corners

    def _may_have_a_corner_at(self, point: Point, furthest: float) -> bool:
        if diagonal := diagonal_of(self.indices):
            reach = self.thing.sizes_between(diagonal.middle, point)
            return abs(reach - Tracking.DIAGONAL / 2) < Tracking.SAME_PLACE
        return self.thing.sizes_between(self.corners[0].at, point) < furthest

    def weigh(self, plane: Plane) -> None:
        """Bring the thing up to date. Chances are rounded, so that it seldom changes."""
        least = max(corner.sharpness for corner in self.corners) / Tracking.SHARPER
        sharp = (corner.index for corner in self.corners if corner.sharpness > least)
        indices = sorted(sharp, key=lambda index: -index.confidence)
        legible = [min(1, sum(index.ranks)) for index in indices[:2]]
        ranks = _combined([index.ranks for index in indices[:2]], legible)
        suits = _combined([index.suits for index in indices[:2]], legible, trusted=True)
        face = 1 - math.prod(1 - chance for chance in legible)
        corners = tuple(corner.at for corner in self.corners)
        centre, size = plane.place_of(self.indices)
        reading = Reading(ranks, suits)
        old, face = self.thing, 1 - _rounded(1 - face)
        if (reading.card(SURE), face, corners) != (old.reading.card(SURE), old.face, old.corners):
            self.thing = replace(
                old, reading=reading, face=face, centre=centre, size=size, corners=corners
            )


class Stays:
    """`corners` are those that showed when their places were last read."""

    def __init__(self, motion: Motion, plane: Plane) -> None:
        self.corners: list[Corner] = []
        self.numbers = count(1)
        self._stays: list[Stay] = []
        self._motion, self._plane = motion, plane

    def note(self, found: list[Corner], was_read: Callable[[Index], bool]) -> None:
        """Take the readings of one part of the picture, in place of what was there."""
        kept = [corner for corner in self.corners if not was_read(corner.index)]
        for new in found:
            old = next((old for old in self.corners + kept if old.is_seen_again_in(new)), None)
            if old:
                old.add(new)
                kept += [old] * (old not in kept)
            elif was_read(new.index) and sum(new.index.ranks) >= Tracking.LEGIBLE:
                kept.append(new)
        self.corners = kept

    def things(self, now: float) -> Iterator[Thing]:
        """Those at rest on the table. Nothing that is held above it is ever among them."""
        self._stays = [
            s
            for s in self._stays
            if now - s.seen_at < Tracking.FLICKER_SECONDS
            or any(corner in self.corners for corner in s.corners)
        ]
        for stay in self._stays:
            stay.forget_flukes(self.corners)
        for corner in sorted(self.corners, key=lambda corner: -corner.index.confidence):
            if not corner.stay and now - corner.since >= Tracking.REST_SECONDS:
                self._find_a_stay_for(corner)
        showing = list(dict.fromkeys(corner.stay for corner in self.corners if corner.stay))
        for stay in showing:
            if any(
                corner.seen_at >= stay.seen_at or not stay.thing.corners for corner in stay.corners
            ):
                stay.weigh(self._plane)
        for stay in showing:
            stay.seen_at = now
            stay.is_on_the_table = stay.is_on_the_table or self._has_landed(stay, showing, now)
            if stay.is_on_the_table:
                self._learn_from(stay, now)
                yield stay.thing

    def _find_a_stay_for(self, corner: Corner) -> None:
        plane = self._plane
        stay = next((s for s in self._stays if s.has_room_for(corner, self.corners, plane)), None)
        if not stay:
            centre, size = plane.place_of([corner.index])
            thing = Thing(next(self.numbers), corner.since, Reading(), 0, centre, size)
            arm = self._motion.arm_at(*centre, size, corner.since)
            unseen_for = self._motion.unseen_before(corner.since)
            stay = Stay(
                replace(
                    thing, up=corner.index.up, arm=arm, unseen_for=unseen_for, stretch=plane.stretch
                )
            )
            self._stays.append(stay)
        # A corner that was hidden and shows again is not a second witness.
        others = [old for old in stay.corners if not old.is_near(corner, Tracking.NUDGED)]
        if len(others) == len(stay.corners) or corner.index.confidence >= SURE:
            stay.corners = [*others, corner]
        corner.stay, stay.seen_at = stay, corner.since

    def _has_landed(self, stay: Stay, showing: list[Stay], now: float) -> bool:
        thing, others = stay.thing, [other for other in showing if other.is_on_the_table]
        if thing.face < SURE:
            # A card's pips and pictures can pass for a doubtful index.
            cards = (s.thing for s in showing if s is not stay and s.best.confidence >= SURE)
            is_print = any(is_on(card, thing.corners[0]) for card in cards)
            if thing.face < Tracking.LEGIBLE or (is_print and len(thing.corners) == 1):
                return False
        # The odder its size, the longer it must keep still to show that no hand holds it.
        fan = [
            self._plane.oddness(other.indices)
            for other in showing
            if other is stay or (other.thing.face >= SURE and _came_together(other.thing, thing))
        ]
        oddness = median(fan)
        if (oddness > Tracking.HELD_SECONDS and others) or (oddness > 1 and thing.face < SURE):
            return False
        moved_at = min(self._motion.moved_at(*at, stay.best.size / 2) for at in thing.corners)
        return oddness < 0 or now - moved_at > min(oddness + 0.5, Tracking.HELD_SECONDS)

    def _learn_from(self, stay: Stay, now: float) -> None:
        if not stay.is_learnt and now - stay.thing.arrived > Tracking.FLICKER_SECONDS:
            stay.is_learnt = True
            self._plane.learn(stay.indices)
            for old in self._stays[: self._stays.index(stay)]:
                old.is_buried |= (
                    stay.thing.sizes_between(old.thing.centre, stay.thing.centre) < Tracking.NUDGED
                )


def _came_together(one: Thing, other: Thing) -> bool:
    is_beside = other.sizes_between(one.centre, other.centre) < Tracking.CARD
    return is_beside and abs(one.arrived - other.arrived) < Tracking.BLANK_SECONDS


def is_on(card: Thing, point: Point) -> bool:
    reach = max((card.sizes_between(card.centre, corner) for corner in card.corners), default=0)
    return card.sizes_between(card.centre, point) < max(1.1 * reach, Tracking.ON_A_CARD)


def _combined(
    witnesses: list[tuple[float, ...]], legible: list[float], trusted: bool = False
) -> tuple[float, ...]:
    """Two corners have the same print and the same light, so the second counts for less.

    It counts for nothing if both waver between the same two answers, as the print is then unclear.
    """
    if sum(min(chances) > Tracking.WAVERING for chances in zip(*witnesses, strict=True)) > 1:
        witnesses = witnesses[:1]
    weights = [1.0] * len(witnesses[0])
    for chances, share, power in zip(witnesses, legible, (1, Tracking.SECOND_CORNER), strict=False):
        scale = (1 - Tracking.FLUKE) * (share if trusted else 1)
        rest = (1 - scale * sum(chances)) / len(chances)
        weights = [w * (scale * p + rest) ** power for w, p in zip(weights, chances, strict=True)]
    return tuple(weight / sum(weights) for weight in weights)


def _rounded(chance: float) -> float:
    """To a power of two, from one in a thousand up."""
    return float(2 ** round(math.log2(max(chance, 0.001)))) if chance < 0.3 else round(chance, 1)
