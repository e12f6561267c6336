"""The keys and readers during a game."""

from contextlib import suppress
from dataclasses import replace

from crib_board.errors import Refused, SeenBefore
from crib_board.events import Tapped
from crib_board.game.awaiting import (
    CardDue,
    DealDue,
    DealerDue,
    GameOver,
    HandDue,
    PegsDue,
    ThrowDue,
)
from crib_board.game.computer import dealing
from crib_board.game.happenings import Asked, Undone, happenings
from crib_board.game.inputs import Call, Claim, Dealer, Go, Lay
from crib_board.game.mends.retelling import only_gained_a_suit
from crib_board.game.moves import move_with
from crib_board.game.position import Phase
from crib_board.game.prompts.asking import dealer_keys, expectation, prompt_for
from crib_board.game.prompts.phrases import Phrase, recorded
from crib_board.game.prompts.prompt import Answer, Prompt
from crib_board.game.prompts.telling import told
from crib_board.game.referee.rulings import withdraws_go, won_in_show
from crib_board.game.setup import COMPUTER, PERSON
from crib_board.keys import Key
from crib_board.panel.effects import Cue
from crib_board.panel.screens.mend.slips import ask_about_early_count, give_or_ask, named_mends
from crib_board.panel.screens.play.computer import cards_to_put_back, discard
from crib_board.panel.screens.play.counting import PlaySoFar, recount
from crib_board.panel.screens.play.manual import LooseHand
from crib_board.panel.screens.play.pegging import PegEntry
from crib_board.panel.screens.service.decks import ask_about_tag
from crib_board.panel.screens.setup.main_menu import main_menu
from crib_board.panel.screens.setup.starting import (
    bring_back,
    may_bring_back,
    resume_rematch,
    undo_brings_rematch,
)
from crib_board.panel.state import Panel
from crib_board.panel.tags import card_of, deck_with
from crib_board.panel.widgets import Menu, Question, ask
from crib_board.rules import Card
from crib_board.rules.cards import JACK, ranks

_COUNT_IT, _NEXT_DEAL = recorded("The crib: count it"), recorded("The next deal")


def press(panel: Panel, key: Key, seat: int | None) -> Panel:
    match key, panel.game.awaited:
        case Key.MENU, _:
            return panel.open(Menu(main_menu))
        case Key.UNDO, _:
            return _undo(panel)
        case _, GameOver() if not (key.rank and withdraws_go(panel.game.position, Card(key.rank))):
            return _after_win(panel, key)
        case Key.PEG, _:
            return panel.open(PegEntry())
        case _, DealerDue():
            return _name_dealer(panel, key)
        case _ if key.rank:
            return _card(panel, Card(key.rank), seat)
        case _, PegsDue():
            raise Refused("Key a hand, starter last, then COUNT. Or PEG, a number and a colour.")
        case Key.GO, HandDue(is_doubted=True):
            return panel.give(Call.SKIP_CRIB)
        case Key.GO, _:
            return recount(panel, stepping=True) or _go(panel, seat)
        case Key.COUNT, _:
            return _count(panel)
    return _claim(panel, Call[key.name])


def tap(panel: Panel, tapped: Tapped) -> Panel:
    def lay(panel: Panel, card: Card) -> Panel:
        try:
            return _card(panel, card, tapped.seat)
        except SeenBefore:
            return panel.with_note("Already counted")

    card = card_of(panel, tapped)
    if panel.game.position.winner:
        return panel  # The cards are being gathered up.
    if card is None:
        return ask_about_tag(panel, tapped.text, lay)
    if panel.is_being_swept(card) or (tapped.was_resting and _is_left_over(panel, card)):
        return panel.with_note("Last deal's card")
    deck = deck_with(panel, tapped.text)
    return lay(replace(panel, deck_in_use=deck.name) if deck else panel, card)


def _is_left_over(panel: Panel, card: Card) -> bool:
    """Whether a card was in the last deal that was finished, in this game or the one before."""
    deal = panel.game.position.deal
    if deal.phase is not Phase.DONE and deal.opening:
        deal = deal.opening.deal
    if not deal.starter and panel.last_game:
        deal = panel.last_game.game.position.deal
    return card in deal.cards


def _seat_in_play(panel: Panel, seat: int | None) -> int | None:
    """A reader or pad at an empty seat speaks for nobody."""
    return seat if seat and seat <= panel.game.setup.rules.players else None


def _card(panel: Panel, card: Card, seat: int | None) -> Panel:
    match panel.game.awaited:
        case PegsDue():
            return LooseHand().add(panel.open(LooseHand()), card)
        case ThrowDue(seats=seats) if PERSON in seats:
            return discard(panel, card)
        case _ if _is_crib_full(panel) and not (
            card.suit and card in panel.game.position.deal.cards
        ):
            return _ask_about_crib(panel, card, seat)
    return give_or_ask(panel, move_with(panel.game.position, card, _seat_in_play(panel, seat)))


def _is_crib_full(panel: Panel) -> bool:
    position = panel.game.position
    full = len(position.deal.crib) == position.rules.crib_size
    return full and isinstance(panel.game.awaited, HandDue) and not position.opponent


def _ask_about_crib(panel: Panel, card: Card, seat: int | None) -> Panel:
    """A card has come when the crib is full. It is laid once the answer has made room for it."""

    def carry_on(panel: Panel) -> Panel:
        return panel if panel.game.position.winner else _card(panel, card, seat)

    def count(panel: Panel) -> Panel:
        if not isinstance(panel.game.awaited, HandDue):
            return carry_on(panel)
        if panel.game.setup.rules.counting == "muggins":
            return panel.open(PegEntry(then=count))
        return count(panel.give(Call.COUNT))

    answers = [
        *named_mends(panel, Lay(card)),
        Answer(_COUNT_IT, count),
        Answer(_NEXT_DEAL, lambda panel: carry_on(panel.give(Call.SKIP_CRIB))),
    ]
    title = f"What are {ranks(panel.game.position.deal.crib)}?"
    return ask(panel, Prompt(title, answers, spoken=(Phrase.THE_CRIB,)))


def _go(panel: Panel, seat: int | None) -> Panel:
    if not panel.game.setup.opponent:
        return give_or_ask(panel, Go(_seat_in_play(panel, seat)))
    if panel.game.awaited.seat == COMPUTER:
        raise Refused(expectation(panel.game.position))
    return panel.give(Go(PERSON))


def _count(panel: Panel) -> Panel:
    position = panel.game.position
    match panel.game.awaited:
        case CardDue():
            return ask_about_early_count(panel, _list_the_play) or _list_the_play(panel)
        case DealDue(seat) if seat == PERSON:
            return panel.give(dealing(position, PERSON))
    is_done = position.deal.phase is Phase.DONE
    return (is_done and recount(panel, stepping=False)) or give_or_ask(panel, Call.COUNT)


def _list_the_play(panel: Panel) -> Panel:
    return panel.open(PlaySoFar())


def _claim(panel: Panel, call: Call) -> Panel:
    """While the crib is only partly keyed, a claim is the last hand's if that can have it."""
    position, deal = panel.game.position, panel.game.position.deal
    has_jack = call is Call.NOBS and any(card.rank == JACK for card in deal.crib)
    if deal.shows and 0 < len(deal.crib) < position.rules.crib_size and not has_jack:
        claims = deal.shows[-1].claims
        calls = (Call.FLUSH,) * claims.flushes + (Call.NOBS,) * claims.nobs
        with suppress(Refused):
            return panel.give(Claim(len(deal.shows), (*calls, call)))
    return give_or_ask(panel, call)


def _name_dealer(panel: Panel, key: Key) -> Panel:
    position = panel.game.position
    if key not in (keys := dealer_keys(position)):
        raise Refused(expectation(position))
    return panel.give(Dealer(keys.index(key) + 1))


def _after_win(panel: Panel, key: Key) -> Panel:
    if won_in_show(panel.game.position):
        if key in (Key.NOBS, Key.FLUSH):
            panel = give_or_ask(panel, Call[key.name])
        if key in (Key.NOBS, Key.FLUSH, Key.COUNT, Key.GO) and not isinstance(panel.mode, Question):
            return recount(panel, stepping=key is Key.GO) or panel
    # The result stays on the screen, whatever was typed ahead.
    offer = Asked(prompt_for(panel.game.position))
    return panel.with_note("Rematch? MENU, then 1").announcing(offer) if key.rank else panel


def _undo(panel: Panel) -> Panel:
    if undo_brings_rematch(panel):
        return resume_rematch(panel.give(Call.UNDO))
    if may_bring_back(panel):
        return bring_back(panel).with_note("The last game is back").with_effects(Cue.ACCEPT)
    while panel.settings.camera.enabled and only_gained_a_suit(panel.game):
        panel = panel.giving_quietly(Call.UNDO)  # UNDO is for what the table did.
    before = panel.game.position
    while panel.game.was_automatic:
        panel = panel.give(Call.UNDO)
    line, _ = told([Undone(happenings(panel.game))], panel.game.position)
    panel = panel.give(Call.UNDO)
    put_back = cards_to_put_back(before, panel.game.position)
    return panel.with_message(line, put_back) if put_back else panel.with_note(line)
