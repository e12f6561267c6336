"""Over random play of every kind of game, the prompts and the referee agree."""

import random

import pytest

from crib_board.errors import Refused
from crib_board.game.game import RANKS
from crib_board.game.inputs import Call, Go, Lay
from crib_board.game.setup import PERSON
from crib_board.keys import RANK_KEYS, Key
from crib_board.panel.events import AnswerPicked
from crib_board.panel.screens.prompting import prompt_of
from crib_board.panel.widgets import Pages
from crib_board.rules import DECK
from harness.games import TrueGame
from harness.scenes import SCREENS, against_computer, computer_moves
from harness.table import BarePanel, replay

KINDS = {
    **{
        f"{players} {game} {counting}": f"players: {players}\ngame: {game}\ncounting: {counting}"
        for players, game in [
            (2, "six-card"), (3, "six-card"), (4, "lowball"), (2, "five-card"), (2, "seven-card")
        ]
        for counting in ("board", "practice", "muggins")
    },
    "The board deals": None,
    "With real cards": None,
}  # fmt: skip


def copy_of(table):
    copy = BarePanel()
    copy.panel = table.panel
    return copy


def state(panel):
    return panel.game.standing_inputs(), panel.settings, prompt_of(panel).title


def check_answers(table):
    """Each button is accepted, and does just what the keys beside it do."""
    prompt = table.prompt
    for number, answer in enumerate((*prompt.answers, *prompt.offers)):
        clicked = copy_of(table)
        clicked.hear(AnswerPicked(number, answer.label))
        assert not clicked.refusal, (answer.label, table.text)
        is_first_with_its_keys = [other.keys for other in prompt.answers[:number]].count(
            answer.keys
        ) == 0
        if answer.keys and is_first_with_its_keys and getattr(table.panel.mode, "turns", 0) == 0:
            pressed = copy_of(table).press(" ".join(answer.keys))
            if not isinstance(table.panel.mode, Pages):  # The OLED's pages are the smaller.
                assert state(pressed.panel) == state(clicked.panel), (answer.label, table.text)


def carry_on(table, chance):
    """Do what is awaited, as far as a random card can."""
    prompt, position = table.prompt, table.panel.game.position
    if prompt.takes == "card" and not table.panel.mode and chance.random() < 0.75:
        table.wait(20).tap(str(chance.choice(position.deal.in_hand(PERSON) or DECK)))
    elif prompt.title == "Tap my six cards":
        table.wait(20).tap(str(chance.choice(DECK)))
    elif table.buttons:
        number = 0 if chance.random() < 0.7 else chance.randrange(len(table.buttons))
        table.hear(AnswerPicked(number, table.buttons[number]))


@pytest.mark.trial
@pytest.mark.parametrize("kind", KINDS)
def test_what_is_offered_is_accepted_and_a_refusal_leaves_no_trace(kind):
    chance, refusals = random.Random(kind), 0
    table = (
        BarePanel(f"{KINDS[kind]}\ntarget: 31\ndealer: ?")
        if KINDS[kind]
        else against_computer(kind)
    )
    for _ in range(80):
        check_answers(table)
        key = chance.choice([*Key, *RANK_KEYS[:3]])
        tried = copy_of(table).press(key)
        if tried.refusal:
            refusals += 1
            before, after = table.panel, tried.panel
            assert after.game is before.game and after.settings is before.settings
            assert all(mode.is_lasting for mode in after.modes)
        if chance.random() < 0.1:
            table.press(key)
        else:
            carry_on(table, chance)
        computer_moves(table)
    assert refusals


@pytest.mark.parametrize("name", SCREENS)
def test_every_screen_has_words_and_a_way_on_for_the_page(name):
    table = SCREENS[name]()
    assert table.prompt.title
    assert table.buttons or table.prompt.takes or name in ("shutting-down", "computer-cards")
    check_answers(table)


def test_a_button_from_a_prompt_that_has_gone_is_refused():
    table = BarePanel().press("J 5")
    table.hear(AnswerPicked(1, "Blue"))
    assert "moved on" in table.refusal


@pytest.mark.parametrize("players", [2, 3])
def test_the_legal_inputs_are_just_those_that_the_referee_takes(players):
    true = TrueGame(3, players=players, target=61)
    game = replay(true.headers)
    anything = [*map(Lay, RANKS), Go(), Call.COUNT, Call.NOBS, Call.FLUSH]
    for given in replay(true.headers + " ".join(true.keyed())).standing_inputs():
        legal = game.legal_inputs()
        assert legal[given].state() == game.after(given).state()
        for other in anything:
            if other not in legal and not (other == Go() and game.position.deal.doubtful_go):
                with pytest.raises(Refused):
                    game.after(other)
        game = legal[given]
