"""The smallest mends that explain an input which cannot be right.

Each is one edit to what was keyed in this deal. The referee alone judges whether it explains.
"""

from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from itertools import takewhile
from typing import NamedTuple

from crib_board.errors import Refused
from crib_board.game.game import RANKS, Game
from crib_board.game.inputs import ByHand, Call, Change, Go, Input, Insert, Lay, OtherPlayer, Remove
from crib_board.game.position import Deal, Phase, Position
from crib_board.game.referee.pegging import reneged_on
from crib_board.rules import Card


class Slip(Enum):
    """The likeliest first."""

    TWICE = auto()
    GO = auto()  # Forgotten, or pressed by mistake.
    UNKEYED = auto()
    WRONG = auto()


class Explanation(NamedTuple):
    """`before` is the deal up to the slip, and `given` what should have come then, if anything.

    `after` is the whole deal once it is mended, on a board where nobody can win. A `mend` that is
    a card takes the place of the one that was refused.
    """

    mend: Input
    before: Position
    given: Input | None
    after: Position


def is_doubtful(before: Position, after: Position) -> bool:
    """Whether the referee took an input that a table which is keying rightly does not give."""
    old, new = before.deal, after.deal
    if len(new.played) > len(old.played) and new.number == old.number:
        laid = new.laid[-1]
        return bool(laid.card and reneged_on(new, laid.seat, laid.card))
    counts_a_hand = len(old.shows) < len(new.shows) <= after.rules.players
    return counts_a_hand and 0 < len(new.crib) < after.rules.crib_size


class Search:
    """Explains the last input of a deal, or one that was `refused` after it."""

    def __init__(self, position: Position, refused: Input | None = None) -> None:
        self._deal = position.deal
        self._keyed = [given for given in position.deal.inputs if not isinstance(given, ByHand)]
        self._inputs = [*self._keyed, refused] if refused else self._keyed
        start = position.on_scratch_board()
        self._games = [Game(start.setup, start)]
        for given in self._keyed:
            self._games.append(self._games[-1].after(given))
        # The table has accepted any earlier doubts, so a mend need not explain those too.
        earlier = self._games[1 : len(self._inputs)]
        self._accepted = sum(_was_doubtful(game) for game in earlier)

    def may_be(self, slip: Slip) -> bool:
        """Whether any such slip explains it. Every rank is tried only where a rank can matter."""
        if self._ranks_matter():
            return any(self.explanations(slip))
        # A low card fits any count, and a ten is no renege after a go.
        stand_ins = [min(cards, key=self._times_seen) for cards in (RANKS, RANKS[9:])]
        return slip is not Slip.WRONG and any(self.explanations(slip, stand_ins))

    def _ranks_matter(self) -> bool:
        """Most inputs are refused for how many cards there are, whichever cards those are."""
        deal, last = self._deal, self._inputs[-1]
        if self._games[0].setup.rules.one_count:  # There the count decides when the play ends.
            return True
        if isinstance(last, Lay):
            return (
                deal.phase is Phase.PLAY
                or last in self._keyed[-1:]
                or self._times_seen(last.card) == 4
            )
        if isinstance(last, Go):
            return deal.phase is Phase.PLAY
        return last in (Call.NOBS, Call.FLUSH) and bool(deal.shows)

    def _times_seen(self, card: Card) -> int:
        return sum(seen.rank == card.rank for seen in self._deal.cards)

    def explanations(self, slip: Slip, cards: Sequence[Card] = RANKS) -> Iterator[Explanation]:
        """The latest slips come first, as they are the likeliest."""
        for at in reversed(range(len(self._keyed) + 1)):
            for given, game, rest in self._edits(slip, at, cards):
                after = self._carry_on(game, self._inputs[rest:])
                if after and (mend := self._mend(slip, at, given, after.deal)):
                    yield Explanation(mend, self._games[at].position, given, after)

    def _edits(
        self, slip: Slip, at: int, cards: Sequence[Card]
    ) -> Iterator[tuple[Input | None, Game, int]]:
        """What may have happened at this input, the game after it, and the next input to keep."""
        game = self._games[at]
        keyed = self._keyed[at] if at < len(self._keyed) else None
        if slip is Slip.TWICE:
            if isinstance(keyed, Lay) and keyed in self._inputs[at + 1 : at + 2]:
                yield None, game, at + 1
        elif slip is Slip.GO:
            if isinstance(keyed, Go):
                yield None, game, at + 1
            yield from ((go, after, at) for go, after in game.legal_inputs(kind=Go).items())
        elif at < len(self._inputs) and (slip is Slip.UNKEYED or isinstance(self._inputs[at], Lay)):
            for given, after in game.legal_inputs(cards, kind=Lay).items():
                if slip is Slip.UNKEYED or given != self._inputs[at]:
                    yield given, after, at + (slip is Slip.WRONG)

    def _carry_on(self, game: Game, inputs: Iterable[Input]) -> Position | None:
        try:
            for given in inputs:
                game = game.after(given)
        except Refused:
            return None
        if game.position.deal.number > 1 or _was_doubtful(game):
            return None
        return game.position if _doubts(game) <= self._accepted else None

    def _mend(self, slip: Slip, at: int, given: Input | None, mended: Deal) -> Input | None:
        """The edit as an input that the real game takes."""
        place = 1 + sum(isinstance(earlier, Lay) for earlier in self._keyed[:at])
        if slip is Slip.TWICE:
            return Remove(place)
        if isinstance(given, Lay):
            between = takewhile(lambda later: not isinstance(later, Lay), self._keyed[at:])
            if slip is Slip.WRONG:
                return Change(place, given.card) if at < len(self._keyed) else given
            return Insert(place, given.card, len(list(between)))
        old, new = self._deal.laid, mended.laid
        if differing := [
            n for n, pair in enumerate(zip(old, new, strict=False)) if len({*pair}) > 1
        ]:
            seats = tuple(turn.seat for turn in new[differing[0] : len(old)])
            return OtherPlayer(differing[0] + 2, seats)
        return given if at == len(self._keyed) else None


def _was_doubtful(game: Game) -> bool:
    return game.before is not None and is_doubtful(game.before.position, game.position)


def _doubts(game: Game) -> int:
    return _was_doubtful(game) + _doubts(game.before) if game.before else 0
