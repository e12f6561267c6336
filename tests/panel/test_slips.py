"""The board notices a slip at the keys, and asks. Red deals."""

import pytest

from crib_board.game.notation.words import read_word, write_word
from crib_board.rules import parse_cards
from harness import answering
from harness.spoken_games import Talking
from harness.table import BarePanel, replay

PLAY = "5 K Q 7 go 3 9 8 T 6"


def keyed(keys):
    return Talking("dealer: 1\n").press(keys)


@pytest.mark.parametrize(
    ("keys", "answers", "right"),
    [
        ("5 K Q 7 go 3 9 T 6 count", "8 [After 7 go 3 9]", f"{PLAY} count"),
        ("5 K Q go", "[A card was not] 7 [After K Q]", "5 K Q 7 go"),
        ("4 3 2 A 6 5 A 2 count", "J [It was the starter]", "J 4 3 2 A 6 5 A 2 count"),
        ("5 2 2 3 4 A 6 A 2 3 count", "[2 was keyed twice]", "5 2 3 4 A 6 A 2 3 count"),
        ("2 2 T K 2 2 go A 5", "[2 twice, at the start]", "2 T K 2 2 go A 5"),
        ("5 5 5 2 5 5", "[A wrong card] 3 [The one just keyed]", "5 5 5 2 5 3"),
        ("5 K 2 7 go", "[A wrong card] Q [Red: 2]", "5 K Q 7 go"),
        (f"{PLAY} count count 2 3 4 count", "J", f"{PLAY} count count 2 3 4 J count"),
        (f"{PLAY} count count 2 3 4 J J", "[J was keyed twice]", f"{PLAY} count count 2 3 4 J"),
    ],
)
def test_answering_mends_it(keys, answers, right):
    table = keyed(keys).press(answers)
    assert not table.panel.mode
    assert table.panel.game.state() == replay(right).state()
    assert table.panel.game.position.deal.cards == replay(right).position.deal.cards


def test_places_that_differ_only_by_a_go_are_told_apart():
    table = Talking("players: 3\ndealer: 1\n").press("Q 7 9 J 3 go go go 7 T 7 6 go go 9 3 5 count")
    table.press("A [After 9 J 3 go]")
    assert str(table.panel.game.position.deal.played[4]) == "A"
    assert [turn.seat for turn in table.panel.game.position.deal.laid[:5]] == [2, 3, 1, 2, 1]


def test_a_claim_that_cannot_be_right_is_asked_about_although_that_hand_has_won():
    table = Talking("dealer: 1\n+115@2").press("6 9 5 4 T 9 J K 6 count flush")
    assert table.panel.game.position.winner and table.prompt.title == "What went wrong?"
    table.press("[A wrong card] 3 [Blue: 9, after]")
    assert table.panel.game.position.deal.hand(2) == parse_cards("9 4 3 K")


def test_a_missed_card_is_asked_for_aloud_however_often_count_is_pressed():
    table = keyed("5 K Q 7 go 3 9 T 6 count count")
    assert table.prompt.title == "Which card did I miss?"
    assert table.said.startswith("Which card did I miss?")
    assert "7 of 8 played" in table.press("go").text


def test_a_renege_is_named_only_once_a_slip_has_been_ruled_out():
    table = keyed("9 K Q 7 go go 3")
    assert "Renege" not in table.text and table.prompt.title == "What went wrong?"
    assert "Renege? Fits on 27" in table.choose("Nothing is wrong").text


def test_a_go_that_the_next_card_withdraws_brings_no_question():
    assert not keyed("T T Q 8 go 2 go J 7 5 go 7").panel.mode


def test_a_missed_card_that_only_fits_a_new_count_is_asked_for():
    assert keyed("5 Q 7 5 7 go go J 4 K go count").prompt.title == "Which card did I miss?"


def test_a_question_can_be_ignored():
    assert keyed("5 K 5 go K").panel.game.position.deal.count == 25


def test_a_card_that_explains_nothing_changes_nothing():
    table = keyed("5 K 2 go [A card was not] A")
    assert "does not explain it" in table.refusal
    assert table.panel.game.position.deal.count == 12


def test_a_card_can_go_in_before_a_go():
    mended = replay("5 K Q 2 go 3 insert:5=5:1")
    assert mended.position.deal.turns == replay("5 K Q 2 5 go 3").position.deal.turns
    assert write_word(read_word("insert:5=5:1")) == "insert:5=5:1"


def test_a_flush_that_is_remembered_after_one_crib_card_is_the_hands():
    late, right = keyed(f"{PLAY} count count 2 flush"), replay(f"{PLAY} count count flush 2")
    assert late.scores == right.position.scores


def test_a_card_keyed_after_a_win_brings_the_offer_of_a_rematch():
    table = Talking("+121@1").press("5")
    assert "Rematch? MENU, then 1" in table.text
    assert table.said == "The game is over. For a rematch, press menu, then one."


class TestTheReminder:
    DEAL = f"{PLAY} count count 2 3 4 Q count"

    def test_a_flush_is_mentioned_once_a_game(self):
        assert "Is it a flush?" in keyed(f"{PLAY} count").said
        again = keyed(f"{self.DEAL} {PLAY} count")
        assert "flush" not in again.said and "Flush?" not in again.text
        assert "Flush: all one suit" in again.buttons

    def test_and_when_it_would_win(self):
        assert "Is it a flush?" in Talking(f"{self.DEAL} +92@1 {PLAY}").press("count").said

    def test_nobs_is_mentioned_for_each_jack(self):
        assert "Is that jack nobs?" in keyed(f"{PLAY} count count 2 3 4 J count").said


def test_under_a_camera_the_camera_does_the_asking():
    assert "No go at 20" in BarePanel("5 K Q", camera={"enabled": True}).press("go").refusal


def test_players_who_only_answer_mend_each_slip_that_shows_in_three_presses():
    tally = answering.trial(range(4, 8))
    presses = [count for counts in tally.presses.values() for count in counts]
    assert (tally.failed, len(presses) > 10, max(presses)) == ([], True, 3)
