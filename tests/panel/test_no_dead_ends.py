"""No key sequence crashes the board or leaves it with no way out."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crib_board.events import KeyPressed, Tapped
from crib_board.keys import KEYPAD, Key
from crib_board.rules import DECK
from crib_board.views.lights import draw_lights
from crib_board.views.motion import Motion
from crib_board.views.screen import draw_screen
from harness import scenes
from harness.games import TrueGame
from harness.table import BarePanel

PINS = {
    key: (row, 10 + column) for row, keys in enumerate(KEYPAD) for column, key in enumerate(keys)
}
SEATS = st.sampled_from([None, None, None, 1, 2, 3, 4])
KEYS = st.sampled_from([*Key, *[Key.COUNT, Key.GO, Key.MENU, Key.ACE, Key.TWO] * 2])
EVENTS = st.one_of(
    *[st.builds(lambda key, seat: KeyPressed(key, seat, PINS[key]), KEYS, SEATS)] * 6,
    st.builds(Tapped, st.sampled_from([str(card) for card in DECK]), SEATS, st.just(True)),
    st.builds(Tapped, st.sampled_from(["04A1B2C3", "04A1B2C4"])),
)


@st.composite
def part_way_through_a_game(draw):
    variant = draw(
        st.sampled_from(
            [
                {},
                {"players": 3},
                {"players": 4},
                *({"game": g} for g in ("five-card", "seven-card")),
            ]
        )
    )
    true = TrueGame(draw(st.integers(0, 5)), target=draw(st.sampled_from([25, 61])), **variant)
    counting = draw(st.sampled_from(["board", "practice", "muggins"]))
    table = BarePanel(f"counting: {counting}\n{true.headers}")
    words = true.keyed()
    for word in words[: draw(st.integers(0, len(words)))]:
        if table.panel.game.position.deal.play_unstated:
            table.press("peg count")
        table.press("peg count" if (word, counting) == ("count", "muggins") else word)
    return table


SCREENS = st.sampled_from(list(scenes.SCREENS)).map(lambda name: scenes.SCREENS[name]())


def gets_back_to_play(table):
    """MENU leaves any screen, and a new game from there takes a card."""
    for _ in range(4):
        if table.panel.modes:
            table.hear(KeyPressed(Key.MENU, pins=PINS[Key.MENU]))
    for _ in range(4):
        if table.panel.modes:  # Leaving the key-learning screen leads to the self-test.
            table.press("menu")
    table.menu("New game", "Start")
    if table.panel.modes:
        table.choose("Yes")
    before = table.scores
    return table.press("peg 1 Q").scores[1] == before[1] + 1


@pytest.mark.trial
@pytest.mark.parametrize("tables", [part_way_through_a_game(), SCREENS], ids=["game", "screen"])
@settings(max_examples=100)
@given(data=st.data(), events=st.lists(EVENTS, min_size=10, max_size=60))
def test_any_keys_and_taps_from_anywhere(tables, data, events):
    table = data.draw(tables)
    for event in events:
        table.hear(event)
        scenes.computer_moves(table)
        position = table.panel.game.position
        assert all(0 <= score <= position.rules.target for score in position.scores)
        assert draw_screen(table.panel).image.getbbox()
        draw_lights(table.panel, Motion().towards(position.scores, 0), 0)
    assert gets_back_to_play(table)
