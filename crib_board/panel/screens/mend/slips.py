"""Asking about an input that cannot be right, with the mends that would explain it as answers."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from crib_board.errors import Ignored, NothingMissed, Refused, SeenBefore
from crib_board.game.inputs import Call, Change, Go, Input, Lay, Remove
from crib_board.game.mends.edits import keyed_cards
from crib_board.game.mends.slips import Explanation, Search, Slip, is_doubtful
from crib_board.game.position import Phase, Position
from crib_board.game.prompts.phrases import recorded
from crib_board.game.prompts.prompt import Answer, Prompt
from crib_board.game.referee.rulings import LONGEST_DEAL, won_in_show
from crib_board.keys import Key
from crib_board.panel.state import Action, Panel
from crib_board.panel.widgets import ask
from crib_board.rules import Card
from crib_board.rules.cards import ranks

_AMISS = recorded("Something is wrong.")
_NOTHING = Answer(recorded("Nothing is wrong"))
_PLAYING = recorded("We are still playing")
_KINDS = {
    Slip.TWICE: recorded("A card keyed twice"),
    Slip.GO: recorded("A mistake with a go"),
    Slip.UNKEYED: recorded("A card was not keyed"),
    Slip.WRONG: recorded("A wrong card"),
}
# For the slips that need a card: the question that gets it, and the one that places it.
_QUESTIONS = {
    Slip.UNKEYED: (recorded("Which card did I miss?"), recorded("When was it played?")),
    Slip.WRONG: (recorded("What was the right card?"), recorded("In place of which?")),
}
_STARTER = recorded("It was the starter")
_LISTED_FIRST = 3  # Of the mends that name themselves, so that the other kinds are in view too.


def give_or_ask(panel: Panel, given: Input) -> Panel:
    """Pass an input to the referee and, if it cannot be right but a slip would explain it, ask."""
    if not _is_keyed_by_people(panel):
        return panel.give(given)
    try:
        after = panel.give(given)
    except (Ignored, SeenBefore, NothingMissed):
        raise
    except Refused as refusal:
        if asking := _ask(panel, given, str(refusal)):
            return asking
        raise
    position = after.game.position
    if not is_doubtful(panel.game.position, position):
        return after
    if isinstance(given, Lay):
        why = f"That {given.card.label} fitted earlier: its player had said go."
    else:
        why = "One card too many: the play was over before the last."
    return _ask(after, None, why) or after


def ask_about_early_count(panel: Panel, otherwise: Action) -> Panel | None:
    """COUNT in the play only lists its cards, unless one slip would explain why it was pressed."""
    position = panel.game.position
    played, cards = len(position.deal.played), position.rules.players * position.rules.hand_size
    may_be_over = played == cards - 1 or position.rules.one_count
    if not may_be_over or not _is_keyed_by_people(panel):
        return None
    return _ask(panel, Call.COUNT, f"Only {played} of {cards} played.", Answer(_PLAYING, otherwise))


def named_mends(panel: Panel, refused: Input | None) -> list[Answer]:
    """An answer for each slip that needs no more said about it."""
    if not _is_keyed_by_people(panel):
        return []
    search = Search(panel.game.position, refused)
    answers: dict[object, Answer] = {}
    for slip in (Slip.TWICE, Slip.GO):
        every = [*search.explanations(slip)]
        for found in every:
            label = _named(panel.game.position, found, every)
            answer = Answer(label, partial(_mend, found, refused), spoken=(f"{_KINDS[slip]}.",))
            answers.setdefault((label, _outcome(found.after)), answer)
    return list(answers.values())


def _is_keyed_by_people(panel: Panel) -> bool:
    position = panel.game.position
    is_followed = (
        position.deal.phase in (Phase.PLAY, Phase.SHOW, Phase.DONE) and not position.manual
    )
    return (
        is_followed
        and not (position.opponent or panel.camera)
        and len(position.deal.inputs) < LONGEST_DEAL
    )


def _ask(
    panel: Panel, refused: Input | None, why: str, otherwise: Answer = _NOTHING
) -> Panel | None:
    search, answers = Search(panel.game.position, refused), named_mends(panel, refused)
    slips = [slip for slip in _QUESTIONS if search.may_be(slip)]
    # No card is due after a COUNT, so the next one keyed can be taken as the answer.
    if refused is Call.COUNT and slips == [Slip.UNKEYED] and not answers:
        return _ask_for_card(slips[0], refused, [replace(otherwise, keys=(Key.GO,))], panel)
    kinds = [Answer(_KINDS[slip], partial(_ask_for_card, slip, refused, [])) for slip in slips]
    answers = [*answers[:_LISTED_FIRST], *kinds, *answers[_LISTED_FIRST:]]
    if not answers:
        return None
    long = f"{why} {_keyed_so_far(panel.game.position)}"
    short = re.split("[.:]", why)[0]
    return ask(panel, Prompt("What went wrong?", [*answers, otherwise], long, short, (_AMISS,)))


def _ask_for_card(
    slip: Slip, refused: Input | None, others: Sequence[Answer], panel: Panel
) -> Panel:
    prompt = Prompt(_QUESTIONS[slip][0], others, _keyed_so_far(panel.game.position))
    return ask(panel, prompt, partial(_place_card, slip, refused))


def _place_card(slip: Slip, refused: Input | None, panel: Panel, card: Card) -> Panel:
    """Work out where the card can go, and ask only if that matters."""
    position = panel.game.position
    places: dict[str, Explanation] = {}
    for found in Search(position, refused).explanations(slip, [card]):
        places.setdefault(_place_of(position, found), found)  # Of two that read alike, the later.
    if not places:
        raise Refused(f"That {card.label} does not explain it. Mend the deal from the MENU.")
    if len({_outcome(found.after) for found in places.values()}) == 1:
        return _mend(next(iter(places.values())), refused, panel)
    answers = [Answer(label, partial(_mend, found, refused)) for label, found in places.items()]
    return ask(panel, Prompt(_QUESTIONS[slip][1], answers[::-1]))


def _mend(found: Explanation, refused: Input | None, panel: Panel) -> Panel:
    """Make the mend, and carry on with the input that started the question."""
    panel = panel.give(found.mend)
    position, refused = panel.game.position, None if isinstance(found.mend, Lay) else refused
    is_late_claim = refused in (Call.NOBS, Call.FLUSH) and won_in_show(position)
    return panel.give(refused) if refused and (is_late_claim or not position.winner) else panel


def _outcome(position: Position) -> object:
    """All that can make a difference to the score."""
    deal = position.deal
    seats = range(1, position.rules.players + 1)
    hands = [deal.hand(seat) for seat in seats] + [deal.crib]
    held = tuple(tuple(sorted(map(str, cards))) for cards in hands)
    return position.scores, held, deal.starter, deal.pile, deal.turn * bool(deal.pile), deal.stuck


def _named(position: Position, found: Explanation, every: Sequence[Explanation]) -> str:
    deal, cards = found.before.deal, keyed_cards(position)
    if isinstance(found.mend, Remove):
        card = cards[found.mend.place - 1]
        places = [other.mend.place for other in every if isinstance(other.mend, Remove)]
        alike = [place for place in places if cards[place - 1].rank == card.rank]
        if max(alike) - min(alike) < len(alike):  # They are all in a row, so any one will do.
            return f"{card.label} was keyed twice"
        after = f"after {ranks(deal.cards[1:][-2:])}" if deal.played else "at the start"
        return f"{card.label} twice, {after}"
    if found.given:
        return f"{position.name(deal.turn)} said go at {deal.count}"
    return f"No go at {deal.count}"


def _place_of(position: Position, found: Explanation) -> str:
    deal = found.before.deal
    if isinstance(found.mend, Lay):
        return "The one just keyed"
    if isinstance(found.mend, Change):
        earlier = f", after {ranks(deal.cards[1:][-2:])}" if deal.played else ""
        return card_role(position, found.mend.place) + earlier
    if not deal.starter:
        return _STARTER
    if not deal.played:
        return "It was the lead"
    moves = [given for given in deal.inputs if isinstance(given, Lay | Go)][1:]
    keys = [ranks([move.card]) if isinstance(move, Lay) else "go" for move in moves]
    return f"After {' '.join(keys[-4:])}"


def _keyed_so_far(position: Position) -> str:
    starter, *others = keyed_cards(position)
    return f"I have starter {starter.label}" + (f", then {ranks(others)}." if others else ".")


def card_role(position: Position, place: int) -> str:
    """One of a deal's cards by whose it is, such as "Blue: 7"."""
    deal = position.deal
    seats = [turn.seat for turn in deal.laid] + [seat for seat, _ in deal.unplayed]
    roles = ["Starter", *map(position.name, seats)]
    role = roles[place - 1] if place <= len(roles) else "Crib"
    return f"{role}: {keyed_cards(position)[place - 1].label}"
