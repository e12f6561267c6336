"""A story is one hypothesis of the deal. Its play is one that the referee has accepted."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from crib_board.camera.reasoning.clues import Clue
from crib_board.camera.tuning import SURE, Cost
from crib_board.errors import Refused
from crib_board.events import Reading, Thing
from crib_board.game.awaiting import FIRST_GO
from crib_board.game.game import Game
from crib_board.game.inputs import Go, Input, Lay
from crib_board.game.mends.retelling import Entry, Role
from crib_board.game.position import Deal, Phase
from crib_board.game.referee.pegging import reneged_on
from crib_board.game.setup import Setup
from crib_board.rules import Card, Rules
from crib_board.rules.variants import MAX_TARGET


class Slot(NamedTuple):
    """One card of a story. If the entry's card is unknown, `rank` stands in for it."""

    entry: Entry
    rank: int
    reading: Reading
    at: float
    laid: Thing | None = None
    seen: Thing | None = None
    """Where it was first, and where it was last. A card that was keyed or missed has neither."""

    @classmethod
    def of(cls, deal: int, role: Role, seat: int, thing: Thing, rank: int = 0) -> "Slot":
        reading = thing.reading
        entry = Entry(deal, role, seat, reading.card(SURE))
        rank = rank or reading.ranks.index(max(reading.ranks)) + 1
        return cls(entry, rank, reading, thing.arrived, thing, thing)

    @classmethod
    def unseen(cls, entry: Entry, at: float, rank: int = 1) -> "Slot":
        card = entry.card
        return cls(entry, card.rank if card else rank, Reading.of(card) if card else Reading(), at)

    def cost_of_being(self, card: Card) -> float:
        return -math.log(max(self.reading.ranks[card.rank - 1], 1e-9))

    def shows_in(self, clue: Clue) -> bool:
        return self.entry.card in clue.lying or bool(self.seen and self.seen.number in clue.in_view)


class Story(NamedTuple):
    """`game` is this deal's play alone, with no suits, in a game that nobody can win."""

    number: int
    game: Game
    cost: float = 0
    reneges: float = 0
    """The part of the cost that depends on the ranks of this deal's cards."""
    slots: tuple[Slot, ...] = ()
    earlier: tuple[Slot, ...] = ()
    """Those of the deals before this one, since the story began."""
    gathered: tuple[Slot, ...] = ()
    """The last deal's, which may show again until the next starter does."""
    homes: tuple[Slot, ...] = ()
    """Where each seat's cards lay in the last deal."""
    is_closed: bool = False
    """Whether the table has ended this deal, whatever it lacks."""
    is_dealt_again: bool = False
    is_first: bool = False
    """Whether the seats have yet to be told apart."""
    named_at: float = -math.inf
    """When the table named the dealer. Cards that came earlier may be the cut for deal."""
    played_on_at: float = -math.inf
    """When the table last said that there had been no misdeal."""
    had_its_starter: bool = True
    """Whether the starter was in view when the last card was laid."""
    explained: frozenset[int] = frozenset()
    """The things of the present group that it has accounted for."""

    @property
    def deal(self) -> Deal:
        return self.game.position.deal

    @property
    def rules(self) -> Rules:
        return self.game.setup.rules

    @property
    def all_slots(self) -> tuple[Slot, ...]:
        return self.earlier + self.slots

    def of(self, role: Role) -> list[Slot]:
        return [slot for slot in self.slots if slot.entry.role is role]

    @property
    def is_finished(self) -> bool:
        return self.is_closed or len(self.of(Role.CRIB)) == self.rules.crib_size

    @property
    def is_over(self) -> bool:
        """Whether its cards may have been gathered up."""
        return self.is_closed or not self.slots or self.slots[-1].entry.role is Role.CRIB

    @property
    def may_end_unspoken(self) -> bool:
        """Five-card's play ends at the first go, which no card need show."""
        return self.rules.one_count and self.deal.count >= FIRST_GO

    @property
    def next_dealer(self) -> int:
        return self.rules.seats_after(self.deal.dealer)[0]

    def shows_in(self, clue: Clue) -> bool:
        return any(slot.shows_in(clue) for slot in self.slots)

    def short_seats(self) -> list[int]:
        """Those whose hands have not all been face up, in the order of the show."""
        seats = [slot.entry.seat for slot in self.slots[1:]]
        order = self.rules.seats_after(self.deal.dealer)
        return [seat for seat in order if seats.count(seat) < self.rules.hand_size]

    def missing(self, at: float) -> Slot:
        """The card that this deal needs next."""
        if self.deal.phase is Phase.PLAY:
            return Slot.unseen(Entry(self.number, Role.PLAY, self.deal.turn, None), at)
        seat = next(iter(self.short_seats()), 0)
        return Slot.unseen(Entry(self.number, Role.SHOWN if seat else Role.CRIB, seat, None), at)

    def in_order(self) -> list[Slot]:
        """This deal's slots as the referee takes them, up to a card of the show that is lacking."""
        if not self.rules.one_count or self.deal.phase is not Phase.SHOW:
            return list(self.slots)
        ordered, short = [s for s in self.slots if s.entry.role < Role.SHOWN], self.short_seats()
        for seat in self.rules.seats_after(self.deal.dealer):
            ordered += [slot for slot in self.of(Role.SHOWN) if slot.entry.seat == seat]
            if seat in short:
                is_overtaken = len(ordered) < len(self.slots)
                return ordered + [self.missing(self.slots[-1].at)] * is_overtaken
        return ordered + self.of(Role.CRIB)

    def adding(self, slot: Slot) -> "Story | None":
        """None if the referee will not have it."""
        game = self.game
        for given in _inputs_for(slot, game):
            if not (accepted := after(game, given)):
                return None
            game = accepted
        if slot.entry.role is Role.PLAY and game.position.deal.unplayed:
            return None  # It does not fit, and five-card has no second count.
        # Nothing can be held against a play with an unknown card in it.
        is_known = slot.entry.role is Role.PLAY and all(s.entry.card for s in (*self.slots, slot))
        is_renege = is_known and reneged_on(game.position.deal, slot.entry.seat, Card(slot.rank))
        more = Cost.RENEGE * bool(is_renege)
        return self._replace(
            game=game, slots=(*self.slots, slot), cost=self.cost + more, reneges=self.reneges + more
        )

    def changing(self, place: int, slot: Slot) -> "Story | None":
        slots = (*self.slots[:place], slot, *self.slots[place + 1 :])
        old = self.slots[place]
        if slot.rank == old.rank and bool(slot.entry.card) == bool(old.entry.card):
            return self._replace(slots=slots)
        cost = self.cost - self.reneges
        story: Story | None = self._replace(
            game=new_deal(self.rules, self.deal.dealer), slots=(), cost=cost, reneges=0
        )
        for kept in slots:
            story = story and story.adding(kept)
        return story

    def dealing(self, number: int, dealer: int, at: float) -> "Story":
        """The next deal or, with the same `number`, the same one again."""
        is_next, played = number > self.number, tuple(s for s in self.of(Role.PLAY) if s.laid)
        ended = [*self.in_order(), *[self.missing(at)] * (not self.is_finished)]
        seats = {slot.entry.seat for slot in played}
        homes = (*(slot for slot in self.homes if slot.entry.seat not in seats), *played)
        return Story(
            number,
            new_deal(self.rules, dealer),
            self.cost,
            earlier=(*self.earlier, *ended) if is_next else self.earlier,
            gathered=self.slots or self.gathered,
            homes=homes if is_next or not self.is_first else self.homes,
            is_dealt_again=not is_next and len(self.slots) > 1,
            is_first=self.is_first and not is_next,
            named_at=self.named_at,
            played_on_at=self.played_on_at,
            explained=self.explained,
        )


Way = tuple[float, Callable[[], Story | None]]
"""A way to go on: what it costs at the least, and its story. Only cheap ways reach the referee."""


def _inputs_for(slot: Slot, game: Game) -> Iterator[Input]:
    if slot.entry.role < Role.SHOWN:
        yield Lay(Card(slot.rank), slot.entry.seat if slot.entry.role is Role.PLAY else None)
    elif (deal := game.position.deal).phase is Phase.PLAY:  # Five-card's play ends unspoken.
        order = game.setup.rules.seats_after(deal.turn)
        for seat in (deal.turn, *order[:-1]):
            if seat not in deal.stuck and len(deal.hand(seat)) < game.setup.rules.hand_size:
                yield Go(seat)


@lru_cache(maxsize=16)
def new_deal(rules: Rules, dealer: int) -> Game:
    endless = replace(rules, counting="board", target=MAX_TARGET)
    return Game.start(Setup(endless, dealer=dealer or None))


@lru_cache(maxsize=512)  # Stories share their beginnings, and are told again as evidence changes.
def after(game: Game, given: Input) -> Game | None:
    try:
        return game.after(given)
    except Refused:
        return None
