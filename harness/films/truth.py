"""A game's true course, and how far a board agrees with it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from harness.games import DECK, TrueGame


@dataclass
class TrueDeal:
    """Cards are names such as `5H`. `plays` and five-card's `unplayed` pair each with its seat."""

    dealer: int
    starter: str
    opening: tuple | None = None
    """The scores before the starter. A deal that is swept up and dealt again has none."""
    closing: tuple | None = None
    """The same after its last count."""
    plays: list = field(default_factory=list)
    unplayed: list = field(default_factory=list)
    crib: list = field(default_factory=list)
    counts: int = 0

    @property
    def cards(self):
        return [self.starter, *(card for card, _ in self.plays + self.unplayed), *self.crib]


class ScoredGame(TrueGame):
    """It keeps every score that the game passes through, and the one before each deal."""

    def __post_init__(self):
        self.passed, self.openings = [], []
        super().__post_init__()

    def peg(self, seat, points):
        self.passed.append(tuple(self.scores))
        try:
            super().peg(seat, points)
        finally:
            self.passed.append(tuple(self.scores))

    def deal(self, dealer):
        self.openings.append(tuple(self.scores))
        super().deal(dealer)


def deals_of(true):
    deals, dealer, between = [], true.first_dealer, [*true.openings, tuple(true.scores)]
    for act in true.acts:
        deal = deals[-1] if deals else None
        if act.kind == "card" and (not deal or deal.counts > true.players):
            deals.append(TrueDeal(dealer, act.word, *between[len(deals) : len(deals) + 2]))
            dealer = true.after(dealer)[0]
        elif act.kind == "count":
            deal.counts += 1
        elif act.kind == "card" and act.seat:
            deal.plays.append((act.word, act.seat))
        elif act.kind == "card" and deal.counts < true.players:
            deal.unplayed.append((act.word, true.after(deal.dealer)[deal.counts]))
        elif act.kind == "card":
            deal.crib.append(act.word)
    last = deals[-1]
    if true.game == "five-card" and last.counts == 1:
        # The pone's hand won, but the dealer's other cards are laid down all the same.
        spare = (card for card in DECK if card[0] in "TJQK" and card not in last.cards)
        held = true.kept - sum(seat == last.dealer for _, seat in last.plays)
        last.unplayed += [(next(spare), last.dealer) for _ in range(held)]
    return deals


class Agreement(NamedTuple):
    """The greater, the better: first by having no errors, and then by having come further."""

    minus_errors: int
    deal: int
    progress: int


class Truth:
    """`laid` is what has been put on the table so far, deal by deal.

    Nobody tells the board who sits where, so it may number the seats from any chair. It must keep
    to one numbering, and `turns` are those that still fit.
    """

    def __init__(self, game):
        self.game, self.laid, self.turns = game, [], list(range(game.players))

    def agreement(self, position):
        return max(self._agreement(position, turn) for turn in self.turns)

    def has_scores(self, scores, true_scores):
        """Whether these are the same, by any numbering that still fits. Others then fit no more."""
        fitting = [turn for turn in self.turns if _turned(scores, turn) == tuple(true_scores)]
        self.turns = fitting or self.turns
        return bool(fitting)

    def _agreement(self, position, turn):
        def true_seat(seat):
            return (seat - 1 + turn) % self.game.players + 1

        scores, deal = _turned(position.scores, turn), position.deal
        is_passed = scores in self.game.passed
        if not deal.starter and deal.opening and deal.opening.deal.starter:
            deal = deal.opening.deal
        if not deal.starter:
            is_dealer_wrong = deal.dealer and true_seat(deal.dealer) != self.game.first_dealer
            return Agreement(-(not is_passed) - bool(is_dealer_wrong), -1, bool(deal.dealer))

        def against(number, true):
            plays = [(turn.card, true_seat(turn.seat)) for turn in deal.turns if turn.card]
            errors = max(0, len(plays) - len(true.plays)) + sum(
                not (is_card(card, name) and seat == true_by)
                for (card, seat), (name, true_by) in zip(plays, true.plays, strict=False)
            )
            errors += 3 * (not is_card(deal.starter, true.starter))
            errors += true_seat(deal.dealer) != true.dealer
            for cards, names in (
                (deal.crib, true.crib),
                ([card for _, card in deal.unplayed], [name for name, _ in true.unplayed]),
            ):
                left = list(names)
                for card in sorted(cards, key=lambda card: not card.suit):
                    alike = [name for name in left if is_card(card, name)]
                    left.remove(alike[0]) if alike else (errors := errors + 1)
            errors += true.opening is not None and (not is_passed or _exceed(scores, true.closing))
            ended = [old.closing for old in self.laid[:number] if old.closing]
            if ended and deal.opening:
                errors += _turned(deal.opening.scores, turn) != ended[-1]
            return Agreement(-errors, number, len(deal.cards) + len(deal.shows) + sum(scores))

        recent = list(enumerate(self.laid))[-3:]
        return max((against(*laid) for laid in recent), default=Agreement(-9, 0, 0))


def is_card(card, name):
    """A card that the board knows only by its rank is any of that rank."""
    return name.startswith(str(card))


def _exceed(scores, limits):
    return any(score > limit for score, limit in zip(scores, limits, strict=True))


def _turned(scores, turn):
    return tuple(scores[(side - turn) % len(scores)] for side in range(len(scores)))
