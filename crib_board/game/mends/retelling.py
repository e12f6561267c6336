"""Brings a game to another account of its cards, by the inputs that a person would give."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from enum import IntEnum, auto
from typing import NamedTuple

from crib_board.errors import Refused
from crib_board.game.awaiting import CardDue, HandDue
from crib_board.game.game import Game
from crib_board.game.inputs import ByHand, Call, Change, Claim, Dealer, Go, Input, Lay, Muggins, Say
from crib_board.game.mends.edits import keyed_cards
from crib_board.game.position import Deal, Phase, Position
from crib_board.game.setup import PERSON
from crib_board.rules import Card

_ABOUT_POINTS = (Call.COUNT, Call.FLUSH, Call.NOBS)


class Role(IntEnum):
    STARTER = auto()
    PLAY = auto()
    SHOWN = auto()  # One of five-card's that was not played.
    CRIB = auto()


class Entry(NamedTuple):
    """One card of a deal. A starter's `seat` is the dealer, and a crib card's is 0."""

    deal: int
    role: Role
    seat: int
    card: Card | None

    def fits(self, other: "Entry") -> bool:
        """Whether they are the same but for a suit."""
        ranks = [entry.card.rank for entry in (self, other) if entry.card]
        return self[:3] == other[:3] and len(ranks) == 2 and ranks[0] == ranks[1]


def entries_of(position: Position, first_deal: int) -> list[Entry]:
    deal = position.deal
    has_earlier = deal.number > first_deal and deal.opening
    earlier = entries_of(deal.opening, first_deal) if has_earlier and deal.opening else []
    return [*earlier, *_entries_in(deal)] if deal.number >= first_deal else []


def _entries_in(deal: Deal) -> Iterator[Entry]:
    if deal.starter:
        yield Entry(deal.number, Role.STARTER, deal.dealer, deal.starter)
    yield from (Entry(deal.number, Role.PLAY, t.seat, t.card) for t in deal.turns if t.card)
    yield from (Entry(deal.number, Role.SHOWN, seat, card) for seat, card in deal.unplayed)
    yield from (Entry(deal.number, Role.CRIB, 0, card) for card in deal.crib)


def in_common(one: Sequence[Entry], other: Sequence[Entry]) -> int:
    """For how many entries two accounts agree."""
    pairs = enumerate(zip(one, other, strict=False))
    return next((at for at, (a, b) in pairs if not a.fits(b)), min(len(one), len(other)))


def inputs_towards(
    game: Game, wanted: Sequence[Entry], first_deal: int, must_finish: bool = False
) -> list[Input]:
    """As many as the referee accepts. A card is undone only to make way for another."""
    retelling = _Retelling(game, first_deal)
    try:
        retelling.reach(wanted)
    except Refused:
        if must_finish and not retelling.game.position.winner:
            raise
    return retelling.inputs


class _Retelling:
    def __init__(self, game: Game, first_deal: int) -> None:
        self.inputs: list[Input] = []
        self.game, self._first_deal = game, first_deal

    @property
    def _entries(self) -> list[Entry]:
        return entries_of(self.game.position, self._first_deal)

    def _give(self, given: Input) -> None:
        self.game = self.game.after(given)
        self.inputs.append(given)

    def reach(self, wanted: Sequence[Entry]) -> None:
        kept = in_common(self._entries, wanted)
        undone = self._undo_to(kept) if kept < len(wanted) else []
        self._mend_suits(wanted, kept)
        for place, entry in enumerate(wanted[kept:], kept):
            self._give_again(undone, place)
            self._lay(entry)
        self._give_again(undone, len(wanted))

    def _undo_to(self, kept: int) -> list[tuple[int, Input]]:
        """Returns what the table said about points meanwhile, each with the cards before it."""
        undone: list[tuple[int, Input]] = []
        while (cards := len(self._entries)) > kept:
            last = self.game.last
            if last in _ABOUT_POINTS or isinstance(last, ByHand | Say | Muggins | Claim):
                undone.insert(0, (cards, last))
            self._give(Call.UNDO)
        return undone

    def _give_again(self, undone: list[tuple[int, Input]], cards: int) -> None:
        for place, given in undone:
            if place == cards:
                with suppress(Refused):
                    self._give(given)

    def _mend_suits(self, wanted: Sequence[Entry], kept: int) -> None:
        """A card gains a suit, or loses one that is another card's."""
        number = self.game.position.deal.number
        cards = {entry.card for entry in wanted if entry.deal == number}
        pairs = zip(self._entries[:kept], wanted, strict=False)
        for place, (old, new) in enumerate((pair for pair in pairs if pair[0].deal == number), 1):
            if new.card and new.card != old.card and (new.card.suit or old.card in cards):
                with suppress(Refused):
                    self._give(Change(place, new.card))

    def _lay(self, entry: Entry) -> None:
        assert entry.card
        if entry.role is Role.STARTER:
            while self.game.position.deal.phase in (Phase.PLAY, Phase.SHOW):
                self._give(Call.COUNT)
            if self.game.position.next_dealer != entry.seat:
                self._give(Dealer(entry.seat))
        elif entry.role is Role.PLAY:
            due = self.game.awaited
            is_too_much = isinstance(due, CardDue) and due.count + entry.card.pips > 31
            if self.game.setup.opponent and is_too_much:
                self._give(Go(PERSON))  # The card is led once the computer has had its turn.
        else:
            self._end_five_cards_play()
        self._give(Lay(entry.card, (entry.seat or None) if entry.role is Role.PLAY else None))

    def _end_five_cards_play(self) -> None:
        """The referee takes five-card's hands one at a time, each after the last is counted."""
        while self.game.setup.rules.one_count:
            match self.game.awaited:
                case CardDue(seat):
                    self._give(Go(seat))
                case HandDue(is_crib=False) as due if due.is_complete:
                    self._give(Call.COUNT)
                case _:
                    return


def only_gained_a_suit(game: Game) -> bool:
    """Whether the last input only gave a card its suit, which UNDO passes over."""
    if not (isinstance(game.last, Change) and game.before):
        return False
    before = keyed_cards(game.before.position)[game.last.place - 1]
    return bool(game.last.card.suit) and before == replace(game.last.card, suit=None)
