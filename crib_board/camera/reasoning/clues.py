"""What each thing's stay suggests, whatever the deal may be."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from statistics import median
from typing import NamedTuple

from crib_board.camera.tuning import SURE, Cost, Reasoning, Tracking
from crib_board.events import Point, Thing
from crib_board.rules import Card


class Visit(NamedTuple):
    """A thing, its `card` if that is sure, and when it went out of sight."""

    thing: Thing
    card: Card | None
    left: float = math.inf
    gap: float = 0
    """For how long the table was out of sight, between the card before and this."""

    @classmethod
    def of(cls, thing: Thing, gap: float) -> "Visit":
        return cls(thing, thing.reading.card(SURE), gap=max(gap, thing.unseen_for))

    def is_back_as(self, later: "Visit") -> bool:
        """Whether it was only covered or nudged."""
        is_soon = self.thing.arrived < later.thing.arrived < self.left + Reasoning.KEYED_SECONDS
        is_alike = is_soon and self.card in (later.card, None)
        return is_alike and shift(self.thing, later.thing) < Reasoning.NUDGED


class Table(NamedTuple):
    """What is given. `face_down` are the computer's cards, in a game against it."""

    is_facing: bool = False
    zones: tuple[Point, ...] = ()
    picture: tuple[int, int] = 1, 1
    face_down: tuple[Card, ...] | None = None


class Clue(NamedTuple):
    thing: Thing
    card: Card | None
    stray: float
    """The cost of its being no card of the deal."""
    laid: float
    """The cost of its being a new one."""
    lying: frozenset[Card]
    """The other cards that were in view when it had come."""
    in_view: frozenset[int]
    """The numbers of the things that were, legible or not."""
    is_new: bool = True
    """Unless it shows again where something like it lay."""
    missed: float = Cost.MISSED
    """The cost of an unseen card just before it. It is infinite if there was none."""
    fanned: int = 0
    """How many cards that had not shown before came beside it, at the same moment."""
    old_company: int = 0
    """How many that had shown before, somewhere else."""
    swept_at: float = -math.inf
    """When the first thing came after the table was last bare."""
    gap: float = 0
    """For how long other cards could have been laid unseen, before it."""

    @property
    def is_card(self) -> bool:
        return self.thing.face > 0.5


def as_vouched_for(thing: Thing, vouched: frozenset[int]) -> Thing:
    """A deck prints each rank in one way, so the table's word on one card tells of its fellows."""
    if not (vouched and thing.corners):
        return thing
    odds = [
        chance * (Reasoning.VOUCHED if rank in vouched else 1)
        for rank, chance in enumerate(thing.reading.ranks, 1)
    ]
    gain = sum(odds)
    reading = replace(thing.reading, ranks=tuple(part / gain for part in odds))
    face = gain * thing.face / (gain * thing.face + 1 - thing.face)
    return replace(thing, reading=reading, face=face)


def apart(one: Thing, other: Thing) -> float:
    return other.sizes_between(one.centre, other.centre)


def shift(one: Thing, other: Thing) -> float:
    """How far a card would have had to move, to be first the one and then the other."""
    if not (one.corners and other.corners) or apart(one, other) > Reasoning.OVERLAPPING:
        return max(apart(one, other), Reasoning.UNMOVED)
    shifts = sorted(other.sizes_between(*pair) for pair in product(one.corners, other.corners))
    return shifts[min(len(one.corners), len(other.corners)) > 1]


def clue_to(visit: Visit, visits: Sequence[Visit], is_facing: bool) -> Clue:
    thing, came = visit.thing, visit.thing.arrived
    others = [other for other in visits if other is not visit and other.thing.face > 0.5]
    earlier = [other for other in others if other.thing.arrived < came]
    # The hand that brought it must have time to go, and somebody who leant over to sit back.
    wait = Reasoning.GAP_SECONDS if thing.unseen_for else Reasoning.HAND_SECONDS / 2
    then = min(came + wait, math.nextafter(visit.left, -math.inf))
    in_view = frozenset(v.thing.number for v in others if v.thing.arrived <= then < v.left)
    stray = min(Cost.STRAY, -Cost.STRAY_DOUBT * math.log(max(1 - thing.face, 1e-9)))
    clue = Clue(thing, visit.card, stray, -math.log(thing.face), _lying(others, then), in_view)
    known = {other.card for other in earlier if not together(other.thing, thing)}
    if is_facing:
        swept_at = _swept_at([*earlier, visit], Reasoning.GATHER_SECONDS)
        # Even two cards at once are somebody's hand, and weigh as a whole fan does on a table.
        fanned = 3 * len(clue.lying - known)
        sizes = [other.thing.size for other in others] or [0]
        if thing.size < Tracking.AFAR * median(sizes):  # It came before the tracker knew better.
            clue = clue._replace(stray=0, laid=Cost.STRAY)
        return clue._replace(fanned=fanned, missed=math.inf, swept_at=swept_at)
    is_after_a_gap = thing.unseen_for > Reasoning.GAP_SECONDS
    beside = (other for other in others if apart(other.thing, thing) < Reasoning.BESIDE)
    company = [] if is_after_a_gap else [o for o in beside if together(o.thing, thing)]
    moved = (other for other in company if not any(old.is_back_as(other) for old in earlier))
    return _with_its_leaving(clue, visit, others)._replace(
        is_new=not any(other.is_back_as(visit) for other in earlier),
        missed=Cost.MISSED_IN_A_GAP if visit.gap > Reasoning.GAP_SECONDS else Cost.MISSED,
        gap=visit.gap,
        fanned=sum(other.card not in known for other in company),
        old_company=sum(other.card in known for other in moved if other.card),
        swept_at=_swept_at([*earlier, visit], Reasoning.HAND_SECONDS),
    )


def _with_its_leaving(clue: Clue, visit: Visit, others: Sequence[Visit]) -> Clue:
    """A card that soon goes by itself may have been taken back."""
    if not visit.thing.corners and _was_a_hand(visit, others):
        return clue._replace(stray=0, laid=clue.laid + Cost.STRAY)
    stayed = visit.left - visit.thing.arrived
    if stayed > Reasoning.TAKE_BACK_SECONDS:
        return clue
    is_brief = stayed < Reasoning.HAND_SECONDS + Reasoning.TOGETHER_SECONDS
    if is_brief and (not visit.card or any(_is_read_again(visit, other) for other in others)):
        # A corner reads wrongly for a moment as a hand, a card or a blur passes over it.
        return clue._replace(stray=0, laid=clue.laid + Cost.MARGIN)
    alone = _alone_for(visit, others, clue.lying)
    if alone > Reasoning.HAND_SECONDS and not visit.thing.corners:
        return clue._replace(
            stray=0, laid=clue.laid + Cost.MARGIN
        )  # As a heap of dealt cards does.
    if alone > Reasoning.HAND_SECONDS:
        stray = Cost.FLASHED if stayed < Reasoning.HAND_SECONDS else Cost.TAKEN_BACK
        return clue._replace(stray=min(clue.stray, stray), laid=clue.laid + Cost.VANISHED)
    if alone > -Reasoning.TOGETHER_SECONDS:
        stray = Cost.SWAPPED if alone > Reasoning.TOGETHER_SECONDS else Cost.BURIED
        return clue._replace(stray=min(clue.stray, stray))
    return clue


def _is_read_again(visit: Visit, later: Visit) -> bool:
    """Whether as much of a card shows in the very same place, too soon to have been laid there."""
    old, new = visit.thing, later.thing
    is_soon = 0 < new.arrived - old.arrived < Reasoning.HAND_SECONDS and visit.card != later.card
    return is_soon and len(new.corners) >= len(old.corners) and shift(old, new) < Reasoning.UNMOVED


def _was_a_hand(blank: Visit, others: Sequence[Visit]) -> bool:
    """Whether a card went from sight just as this patch came beside it, and then came back."""
    covered = (
        card
        for card in others
        if card.card and abs(card.left - blank.thing.arrived) < Reasoning.HAND_SECONDS
        if apart(card.thing, blank.thing) < Reasoning.BESIDE
    )
    returns = [
        other for other in others if other.thing.arrived < blank.left + Reasoning.HAND_SECONDS
    ]
    return blank.left < math.inf and any(
        card.is_back_as(back) for card in covered for back in returns
    )


def _swept_at(visits: Sequence[Visit], bare_for: float) -> float:
    swept_at, until = -math.inf, -math.inf
    for arrived, left in sorted((visit.thing.arrived, visit.left) for visit in visits):
        if -math.inf < until < arrived - bare_for:
            swept_at = arrived
        until = max(until, left)
    return swept_at


def _lying(visits: Sequence[Visit], then: float) -> frozenset[Card]:
    return frozenset(v.card for v in visits if v.card and v.thing.arrived <= then < v.left)


def _alone_for(visit: Visit, others: Sequence[Visit], lying: frozenset[Card]) -> float:
    """How long before the next card it went, unless it was cleared away with others."""
    heap = [
        other
        for other in others
        if other is not visit and apart(other.thing, visit.thing) < Reasoning.NUDGED
    ]
    beneath = [old for old in heap if old.thing.arrived < visit.thing.arrived]
    cleared_by = visit.left + Reasoning.TURNING_SECONDS
    laid_on = {old.card for old in others if _is_laid_on(old, others, since=visit.left)}
    have_others_gone = not lying - laid_on <= _lying(others, cleared_by)
    if have_others_gone and not any(old.card and old.left > cleared_by for old in beneath):
        return -math.inf
    buried = [
        old
        for old in heap
        if old.card and abs(old.left - visit.thing.arrived) < Reasoning.HAND_SECONDS
    ]
    is_uncovered = any(old.is_back_as(other) for old in buried for other in others)
    is_heap_there = any(old.left > visit.left + Reasoning.HAND_SECONDS for old in beneath)
    if buried and not (is_uncovered or is_heap_there):
        return -math.inf  # What lay under it went too, so the whole stack was turned down.
    start = visit.thing.arrived + Reasoning.TOGETHER_SECONDS
    # Heaps that are dealt face down come and go beside each other, so none follows another.
    cards = (other for other in others if visit.thing.corners or other.thing.corners)
    later = (other for other in cards if start < other.thing.arrived < cleared_by)
    fresh = (new for new in later if not any(old.is_back_as(new) for old in (visit, *others)))
    next_at = min((new.thing.arrived for new in fresh), default=math.inf)
    soon = min(next_at, cleared_by)
    is_back = any(other.thing.arrived < soon and visit.is_back_as(other) for other in others)
    return -math.inf if is_back else next_at - visit.left


def _is_laid_on(old: Visit, others: Sequence[Visit], since: float) -> bool:
    """Whether it went from sight under a card that came well after this time."""
    return any(
        since + Reasoning.HAND_SECONDS < new.thing.arrived
        and -Reasoning.TOGETHER_SECONDS < old.left - new.thing.arrived < Reasoning.HAND_SECONDS
        and apart(old.thing, new.thing) < Reasoning.OVERLAPPING
        for new in others
    )


def together(one: Thing, other: Thing, within: float = Reasoning.TOGETHER_SECONDS) -> bool:
    """Whether their order is unknown. Cards come back into sight one by one after a lean."""
    is_after_a_gap = one.unseen_for and other.unseen_for
    return abs(one.arrived - other.arrived) < (
        Reasoning.GAP_SECONDS / 2 if is_after_a_gap else within
    )


def in_groups(clues: Sequence[Clue]) -> list[tuple[Clue, ...]]:
    """In order of time, each group being in no known order."""
    groups: list[tuple[Clue, ...]] = []
    for clue in sorted(clues, key=lambda clue: (clue.thing.arrived, clue.thing.number)):
        if groups and together(groups[-1][0].thing, clue.thing, Reasoning.TURN_SECONDS):
            groups[-1] += (clue,)
        else:
            groups.append((clue,))
    return [tuple(sorted(group, key=lambda clue: clue.is_new)) for group in groups]
