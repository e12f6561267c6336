"""The camera during a game: what its stories agree on is played, and where they differ it asks."""

import math
from dataclasses import replace

from crib_board.camera.reasoning.clues import Table
from crib_board.camera.reasoning.follower import Follower
from crib_board.camera.tuning import Reasoning
from crib_board.events import KeyPressed, Seen, Tapped
from crib_board.game.awaiting import DealerDue, GameOver, PegsDue
from crib_board.game.game import Game
from crib_board.game.happenings import Asked
from crib_board.game.inputs import Call, Change, Input, Lay
from crib_board.game.mends.counts import BREATH_SECONDS, claims_in_doubt, counts_due, seconds_to_say
from crib_board.game.mends.retelling import only_gained_a_suit
from crib_board.game.prompts.asking import prompt_for
from crib_board.game.setup import COMPUTER
from crib_board.keys import Key
from crib_board.panel.events import Event, Move
from crib_board.panel.screens.play import camera_questions as questions
from crib_board.panel.state import CameraMoves, Glance, Panel
from crib_board.panel.tags import card_of
from crib_board.rules import Card
from crib_board.rules.cards import labels

ECHO_SECONDS = 10.0
"""A key repeats the camera's latest card, or an earlier one that it laid within this time."""
GATHERED_SECONDS = 5.0
_I_SEE = "I see "


def follow(before: Panel, event: Event, panel: Panel) -> Panel:
    """The camera's turn, which comes after every event has had its effect on `before`."""
    if not panel.settings.camera.enabled:
        off = replace(questions.closed(panel), follower=None, wake_at=math.inf)
        return off if panel.follower else panel
    if echo := _as_an_echo(before, event):
        panel = echo
    follower = panel.follower or Follower.of(panel.game, Table())
    moves = panel.camera_moves
    if panel.game is not follower.game:
        was_undone = isinstance(event, KeyPressed) and event.key is Key.UNDO
        # Whoever presses a key that counts has caught up with the camera.
        unkeyed = moves.unkeyed if isinstance(event, Move) else ()
        is_unchecked = not was_undone and _is_count_of_seen_cards(panel.game)
        moves = CameraMoves(panel.now, was_undone, is_unchecked, unkeyed)
    follower = follower.told(panel.game).at_table(_table_of(panel, follower))
    if isinstance(event, Seen):
        follower = follower.seeing(event)
    panel = replace(panel, follower=follower, camera_moves=moves, wake_at=math.inf)
    if _is_idle(panel):
        return replace(questions.closed(panel), follower=follower.ignoring_all())
    if not all(isinstance(mode, Glance | questions.CameraQuestion) for mode in panel.modes):
        return panel  # Behind a menu, the cards wait.
    if isinstance(event, KeyPressed | Tapped) and not follower.verdict:
        return replace(panel, wake_at=panel.now)  # The lights come first.
    return _act(panel, follower.thinking())


def unattended(panel: Panel) -> Panel:
    """With nobody there, count at once, and leave a deal that a question holds up for the next."""
    if not (panel.follower and (verdict := panel.follower.verdict)):
        return panel
    if verdict.doubt and verdict.doubt.is_overtaken(by_deals=1):
        return questions.give_up(verdict.doubt, panel)
    while counts_due(panel.game) and not verdict.doubts(panel.follower.given):
        panel = _give(panel, [Call.COUNT])
        assert panel.follower
        if claims_in_doubt(panel.game):
            panel = panel.announcing(Asked(questions.about_suits(panel)))
    return replace(panel, camera_moves=panel.camera_moves._replace(is_count_unchecked=False))


def _is_count_of_seen_cards(game: Game) -> bool:
    """Whether COUNT has just counted a hand that was seen. A keyed hand has no suits."""
    shows = game.position.deal.shows
    return game.last is Call.COUNT and any(card.suit for show in shows[-1:] for card in show.cards)


def _table_of(panel: Panel, follower: Follower) -> Table:
    camera, position = panel.settings.camera, panel.game.position
    zones = camera.zones if len(camera.zones) == position.rules.players else ()
    return Table(
        camera.placement == "facing",
        tuple((zone.x, zone.y) for zone in zones),
        follower.table.picture,
        position.deal.dealt_to(COMPUTER) if position.opponent else None,
    )


def _is_idle(panel: Panel) -> bool:
    due, position = panel.game.awaited, panel.game.position
    needs_a_key = panel.settings.camera.placement == "facing" or position.opponent
    is_waiting = isinstance(due, DealerDue) and bool(needs_a_key)
    return isinstance(due, GameOver | PegsDue) or position.board_deals or is_waiting


def _as_an_echo(before: Panel, event: Event) -> Panel | None:
    """A card that is both seen and keyed counts once. A second press is another card."""
    if isinstance(event, KeyPressed):
        card = Card(event.key.rank) if event.key and event.key.rank else None
    else:
        card = card_of(before, event) if isinstance(event, Tapped) else None
    is_in_play = all(isinstance(mode, Glance) for mode in before.modes)
    if not (card and is_in_play and before.camera):
        return None
    if prompt_for(before.game.position).cards:
        return None
    unkeyed, cards = before.camera_moves.unkeyed, before.game.position.deal.cards
    for place, (laid, at) in enumerate(unkeyed):
        is_alike = laid.rank == card.rank and (laid == card or not (laid.suit and card.suit))
        is_latest = place == len(unkeyed) - 1 and cards[-1:] and cards[-1].rank == laid.rank
        if is_alike and (is_latest or before.now - at < ECHO_SECONDS):
            rest = (*(old for old in unkeyed[:place] if old[1] == at), *unkeyed[place + 1 :])
            moves = before.camera_moves._replace(unkeyed=rest)
            return replace(before, camera_moves=moves, note="Already counted")
    is_waiting = before.follower and before.follower.is_holding_back(card)
    return before.with_note("Already seen") if is_waiting else None


def _act(panel: Panel, follower: Follower) -> Panel:
    panel = replace(panel, follower=follower)
    if not (verdict := follower.verdict):
        return replace(panel, wake_at=panel.now)
    inputs, moves = follower.inputs(), panel.camera_moves
    is_suit_gained = bool(inputs) and only_gained_a_suit(panel.game.after(inputs[0]))
    if moves.is_count_unchecked and claims_in_doubt(panel.game) and not is_suit_gained:
        said_at = moves.changed_at + BREATH_SECONDS * (panel.game.last is Call.COUNT)
        is_being_said = panel.now < said_at and not inputs
        return (
            replace(panel, wake_at=said_at) if is_being_said else questions.ask_about_suits(panel)
        )
    if inputs:
        return replace(_give(panel, inputs), wake_at=panel.now)
    if doubt := verdict.doubt:
        if doubt.is_overtaken(by_deals=2) or questions.is_pegged_by_hand(doubt, panel):
            return replace(questions.give_up(doubt, panel), wake_at=panel.now)
        is_open = isinstance(panel.mode, questions.CameraQuestion)
        if (is_open or follower.is_time_to_ask(doubt)) and follower.can_ask():
            return questions.ask_about_cards(panel, doubt)
    panel = questions.closed(panel)
    if isinstance(panel.game.awaited, DealerDue):  # Nothing else shows yet that the camera works.
        lain = follower.now - Reasoning.STARTER_SECONDS
        cards = [v.card for v in follower.in_view if v.card and v.thing.arrived < lain]
        is_own_note = cards or panel.note.startswith(_I_SEE)
        return panel.with_note(_I_SEE * bool(cards) + labels(cards[:3])) if is_own_note else panel
    return panel if verdict.doubts(follower.given) else _count_unasked(panel, follower)


def _count_unasked(panel: Panel, follower: Follower) -> Panel:
    """Count the next hand if that is left to the board, or if the cards have been gathered up."""
    game, moves = panel.game, panel.camera_moves
    if moves.was_undone or not counts_due(game):
        return panel
    is_gathered = not follower.table.is_facing and follower.bare_for() >= GATHERED_SECONDS
    if not (panel.settings.camera.hands_free or is_gathered):
        return panel
    due_at = moves.changed_at + seconds_to_say(game)
    if panel.now < due_at:
        return replace(panel, wake_at=due_at)
    return replace(_give(panel, [Call.COUNT]), wake_at=panel.now)


def _give(panel: Panel, inputs: list[Input]) -> Panel:
    """Give these, but stop at a count that may lack a flush or nobs."""
    assert panel.follower
    follower, moves, start = panel.follower, panel.camera_moves, panel.game
    panel = replace(panel.home(), note="", message=None)
    for given in inputs:
        panel = panel.giving_quietly(given) if isinstance(given, Change) else panel.give(given)
        if isinstance(given, Lay):
            moves = moves._replace(unkeyed=(*moves.unkeyed[-7:], (given.card, panel.now)))
        if not only_gained_a_suit(panel.game):
            moves = CameraMoves(panel.now, False, given is Call.COUNT, moves.unkeyed)
        if given is Call.COUNT and claims_in_doubt(panel.game):
            break
    if Call.UNDO in inputs:
        cards = panel.game.position.deal.cards
        gone = [card.label for card in start.position.deal.cards if card not in cards]
        panel = panel.with_note(f"Mended: not {gone[0]}" if gone else "Mended the order")
    return replace(panel, follower=follower.having_given(panel.game), camera_moves=moves)
