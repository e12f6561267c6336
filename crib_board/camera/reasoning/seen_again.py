"""A thing may be a card that a story has already: uncovered, moved, or keyed before it showed."""

import math
from collections.abc import Iterator
from functools import lru_cache, partial
from operator import mul

from crib_board.camera.reasoning.clues import Clue, Table, apart, shift
from crib_board.camera.reasoning.seats import seat_costs
from crib_board.camera.reasoning.stories import Slot, Story, Way
from crib_board.camera.tuning import SURE, Cost, Reasoning, cost_of
from crib_board.events import Reading, Thing
from crib_board.game.mends.retelling import Role
from crib_board.game.position import Phase
from crib_board.rules import Card


def seen_again(story: Story, clue: Clue, table: Table) -> Iterator[Way]:
    for place, slot in enumerate(story.slots or story.gathered):
        unlike = _unlikeness(slot.reading, clue.thing.reading)
        if unlike + Cost.UNMOVED >= Cost.MARGIN + Cost.GO:
            continue
        if slot.seen:
            cost = _cost_of_showing(story, slot, slot.seen, clue, table)
        else:
            cost = _cost_of_first_sight(story, place, clue, table)
        is_unread = not slot.entry.card and slot.entry.role < Role.CRIB
        cost += unlike + cost_of((Cost.AMONG_NEW_CARDS * clue.fanned, is_unread))
        yield cost, partial(_improving, story, place, clue) if story.slots else lambda: story


def _cost_of_first_sight(story: Story, place: int, clue: Clue, table: Table) -> float:
    """A keyed card shows soon after its key. It, or a missed one, shows when a gap ends."""
    slot, is_play = (story.slots or story.gathered)[place], story.deal.phase is Phase.PLAY
    is_latest = not any(later.seen for later in story.slots[place:])
    is_prompt = is_latest and clue.thing.arrived < slot.at + Reasoning.KEYED_SECONDS
    was_hidden = clue.thing.arrived - clue.thing.unseen_for < slot.at < clue.thing.arrived
    if not (was_hidden or (slot.entry.card and (is_prompt or clue.thing.unseen_for))):
        is_old = not is_play and clue.swept_at > slot.at and story.is_over
        return cost_of((Cost.MOVED_IN_PLAY, is_play), (Cost.BACK_AFTER_A_SWEEP, is_old))
    if slot.entry.role is Role.PLAY and is_play:
        return Cost.UNMOVED + seat_costs(story, clue, table)[0][slot.entry.seat - 1]
    return Cost.UNMOVED


def _cost_of_showing(story: Story, slot: Slot, last: Thing, clue: Clue, table: Table) -> float:
    thing, is_play = clue.thing, story.deal.phase is Phase.PLAY and not story.may_end_unspoken
    moved = min(shift(last, thing), shift(slot.laid or last, thing) if is_play else math.inf)
    is_first_back = clue.swept_at == thing.arrived and not (clue.lying or table.is_facing)
    was_leant_over = thing.unseen_for and moved < Reasoning.UNMOVED
    is_gathered = story.is_over and last.arrived < clue.swept_at
    if (is_first_back or is_gathered) and not was_leant_over:
        return Cost.BACK_AFTER_A_SWEEP
    if table.is_facing:
        if clue.card != slot.entry.card:
            return Cost.MOVED_IN_PLAY
        return (
            Cost.UNMOVED if slot in story.slots[-1:] else cost_of((Cost.SHOWN_AGAIN, not is_play))
        )
    is_alike = _unlikeness(slot.reading, thing.reading) < Reasoning.ALIKE
    later = story.slots[story.slots.index(slot) + 1 :] if story.slots else ()
    is_stacked_on = any(s.seen and apart(s.seen, last) < Reasoning.NUDGED / 2 for s in later)
    # One corner that is half under a finger or a card can read as anything.
    is_partial = len(thing.corners) < 2 or not clue.card
    if is_play and is_stacked_on and not (is_partial and is_alike):
        return cost_of((Cost.MOVED_IN_PLAY, not slot.entry.card or not slot.entry.card.suit))
    if moved < Reasoning.UNMOVED and (is_alike or is_partial):
        return Cost.UNMOVED
    if moved < Reasoning.NUDGED:
        return cost_of((Cost.NUDGED, is_alike and moved < Reasoning.NUDGED / 2))
    return cost_of(
        (Cost.IN_TWO_PLACES, slot.shows_in(clue)),
        (Cost.MOVED_IN_PLAY, is_play),
        (Cost.SHOWN_AGAIN, not is_play and is_alike and clue.card and clue.card.suit),
        (Cost.WITH_ANOTHER_HAND, not is_play and _is_in_another_hand(story, slot, thing)),
    )


def _is_in_another_hand(story: Story, slot: Slot, thing: Thing) -> bool:
    """A hand is laid out together to be counted, which shows whose its cards were."""
    laid_out = [
        (apart(other.seen, thing), other.entry.seat)
        for other in story.of(Role.PLAY)
        if other.seen and other.seen is not other.laid and other is not slot
        if thing.arrived - other.seen.arrived < Reasoning.HAND_SECONDS
    ]
    far, seat = min(laid_out, default=(math.inf, 0))
    return slot.entry.role is Role.PLAY and far < Reasoning.BESIDE and seat != slot.entry.seat


def _improving(story: Story, place: int, clue: Clue) -> Story | None:
    """A second sight of a card settles what the first left unsure."""
    slot = story.slots[place]
    old, new = slot.reading, clue.thing.reading
    reading = Reading(_joined(old.ranks, new.ranks), _joined(old.suits, new.suits))
    if slot.seen and not clue.card and shift(slot.seen, clue.thing) < Reasoning.UNMOVED:
        reading = old  # The same doubtful view over again is no new witness.
    card = reading.card(SURE)
    if card and any(other is not slot and other.entry.card == card for other in story.slots):
        card = Card(card.rank)
    entry, rank = slot.entry._replace(card=card), card.rank if card else slot.rank
    is_where_played = slot.entry.card and story.deal.phase is Phase.PLAY
    laid = slot.laid or (clue.thing if is_where_played else None)
    return story.changing(place, Slot(entry, rank, reading, slot.at, laid, clue.thing))


def _joined(old: tuple[float, ...], new: tuple[float, ...]) -> tuple[float, ...]:
    """A sure reading gives way only to one with a fraction of its doubt."""
    if max(old) >= SURE:
        return new if 1 - max(new) < (1 - max(old)) / 4 else old
    both = [one * other for one, other in zip(old, new, strict=True)]
    total = sum(both)
    return tuple(chance / total for chance in both)


@lru_cache(maxsize=1024)
def _unlikeness(one: Reading, other: Reading) -> float:
    """The cost of their being readings of one card."""
    same = sum(map(mul, one.ranks, other.ranks)) * sum(map(mul, one.suits, other.suits))
    return -math.log(same) if same else math.inf
