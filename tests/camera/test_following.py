"""Following a game, through the panel, on sightings that are simply stated."""

import math
import random

import pytest

from crib_board.events import Seen
from crib_board.game.computer import must_choose
from crib_board.game.inputs import Lay, Throw
from crib_board.game.mends.retelling import entries_of, inputs_towards
from crib_board.game.notation.words import write_word
from crib_board.panel.events import Move
from crib_board.panel.screens.play.camera_questions import CameraQuestion
from crib_board.rules import Card, Kind, parse_cards
from crib_board.views.screen import draw_screen
from harness.films.truth import ScoredGame, deals_of
from harness.games import DECK
from harness.sightings import SIDEWAYS, Watched
from harness.table import replay

DEALT = "dealer: 1\n"
PLAY = "7C@2 8D@1 KS@2 2H@1 QS@2 9D@1 TS@2 6D@1"
CRIB = "AC@1 2C@1 3C@1 9S@1"
ZONES = [{"x": 50, "y": 75}, {"x": 50, "y": 25}]
WHICH = "Which card was that?"


def playing(cards="", **camera):
    return Watched(DEALT, camera).lay(f"4H {cards}")


@pytest.mark.parametrize(
    ("players", "game"),
    [(2, "six-card"), (3, "six-card"), (4, "lowball"), (2, "five-card"), (2, "seven-card")],
)
def test_every_game_is_followed_with_no_press(players, game):
    true = ScoredGame(5, players, game, target=40)
    rules = {"players": players, "variant": game, "target": 40}
    table = Watched(camera={"hands_free": True}, game=rules)
    for deal in deals_of(true):
        table.lay(deal.starter, 3)
        table.lay(" ".join(f"{card}@{seat}" for card, seat in deal.plays + deal.unplayed), 1)
        table.show(" ".join(deal.crib)).wait(1).lift().wait(2)
    assert list(table.wait(60).scores) == true.scores
    assert not table.asked


def test_go_flush_and_nobs_follow_from_the_cards():
    table = playing("KS@2 QD@1 9S@2 JH@1 2S@2 5C@1 4S@2 8C@1").press("count count")
    pegs = [(peg.side, peg.points, peg.reason) for peg in table.panel.game.position.pegs]
    assert pegs[0] == (2, 1, "go")
    assert pegs[-2:] == [(2, 10, "hand"), (1, 5, "hand")]


def test_the_cut_for_deal_is_passed_over_and_the_lead_names_the_dealer():
    table = Watched().lay("JH@1 5C@2", 3)
    assert "I see J♥ 5♣" in table.text
    table.lift().wait(2).lay("4H 7C@1 8D@2")
    assert table.words == "dealer@2 4H 7C@1 8D@2"


def test_a_card_that_is_stacked_on_before_the_first_dealer_is_known_keeps_its_turn():
    table = Watched(game={"players": 4}).lay("2C 9D@1 8D@2 JC@3").stack("4D", on="8D")
    assert table.words == "dealer@4 2C 9D@1 8D@2 JC@3 4D@2"


def test_the_top_card_of_the_gathered_cut_may_be_the_starter():
    table = Watched().lay("TH@1 TS@2").lift("TS").stack("TS", on="TH").wait(1).lift().wait(2)
    assert table.lay("TS TC@2 5D@1").words == "dealer@1 TS TC@2 5D@1"


def test_cut_cards_that_lie_there_when_the_dealer_is_keyed_are_not_played():
    table = Watched().lay("JH@1 5C@2").press("J").wait(9)
    assert (table.words, table.scores) == ("dealer@1", (0, 0))
    assert table.lift().wait(2).lay("4H 7C@2").words == "dealer@1 4H 7C@2"


def test_a_starter_that_lies_there_when_the_dealer_is_keyed_is_taken():
    assert Watched().lay("4H").press("J").lay("7C@2").words == "dealer@1 4H 7C@2"


def test_of_two_players_side_by_side_the_left_one_is_seat_one():
    assert Watched(places=SIDEWAYS).lay("4H 7C@2 8D@1").words == "dealer@1 4H 7C@2 8D@1"
    assert Watched(places=SIDEWAYS).lay("4H 7C@1 8D@2").words == "dealer@2 4H 7C@1 8D@2"


def test_a_dealer_who_is_keyed_may_sit_anywhere_and_zones_decide_if_given():
    assert playing("KS@1 QD@2 3S@1 2H@1").words == "4H KS@2 QD@1 3S@2 2H@2"
    table = Watched(camera={"zones": ZONES[::-1]}).lay("4H 7C@1 8D@2")
    assert table.words == "dealer@1 4H 7C@2 8D@1"


def test_a_common_pile_goes_by_turn_or_by_the_arm_that_shows_a_go():
    table = playing("KS@pile QD@pile 3S@pile 2H@pile")
    assert (table.words, table.asked) == ("4H KS@2 QD@1 3S@2 2H@1", [])
    table = playing("KS@pile2 QD@pile1 3S@pile2 2H@pile2")
    assert (table.words, table.asked) == ("4H KS@2 QD@1 3S@2 2H@2", [])


def test_a_likely_go_on_a_common_pile_is_asked_about_if_no_arm_was_seen():
    table = playing("KS@pile QD@pile 9S@pile AH@pile").wait(6)
    assert (table.words, table.asked) == ("4H KS@2 QD@1 9S@2", ["Whose card was that?"])
    assert table.choose("Blue").words.endswith("9S@2 AH@2")


def test_an_unlikely_go_on_a_common_pile_comes_out_when_the_hands_are_shown():
    table = playing("KS@pile QD@pile 2S@pile 8H@pile TD@pile 9C@pile JD@pile KC@pile")
    table.lift("KS QD 2S 8H TD 9C JD KC").wait(1).show("KS@2 2S@2 8H@2 9C@2").wait(3)
    assert table.asked == ["Whose card was that?"]
    table.show("QD@1 TD@1 JD@1 KC@1").wait(6)
    assert table.words == "4H KS@2 QD@1 2S@2 8H@2 TD@1 9C@2 JD@1 KC@1"
    assert not table.panel.mode


def test_of_two_cards_laid_out_of_sight_the_one_that_shows_whole_came_last():
    table = playing("7C@pile2 8D@pile1").wait(3)
    table.put("2D", (720, 360), unseen_for=3).put("4S", (700, 360), (-1,), unseen_for=3)
    assert table.wait(6).prompt.answers[0].label == "Blue's 4♠"


def test_saying_that_no_card_was_missed_keeps_the_cards_that_were_seen():
    table = playing("KS@2 9D@1").wait(10).lift("KS 9D").show("6S@2", unseen_for=10).wait(3)
    assert table.choose("None was missed").wait(6).press("6").words == "4H KS@2 9D@1 6S@2"


def test_crib_cards_of_one_rank_are_two_cards_although_a_suit_is_unread():
    table = playing(PLAY).wait(2).show("9S~@1 9C~@1 2C@1 3C@1").wait(6)
    assert sorted(card.rank for card in table.panel.game.position.deal.crib) == [2, 3, 9, 9]


def test_five_cards_starter_may_be_moved_to_a_hand_once_the_play_has_ended_on_a_go():
    table = Watched("game: five-card\n" + DEALT).lay("4H KS@2 QD@1 7S@2").wait(2)
    table.lift("4H").wait(0.5).show("4H@1").wait(6)
    assert (table.words, table.asked) == ("4H KS@2 QD@1 7S@2", [])


def test_switched_on_in_mid_deal_it_works_out_the_order():
    table = Watched().show("7C@2 8D@1 4H", unseen_for=math.inf).wait(1)
    assert table.words == ""
    assert table.lay("KS@2 2H@1").words == "dealer@1 4H 7C@2 8D@1 KS@2 2H@1"


def test_an_earlier_deal_that_lies_there_when_it_is_switched_on_is_not_scored():
    table = Watched().show(f"4H {PLAY}", unseen_for=math.inf).wait(3).lift().wait(3)
    assert table.lay("5D 3H@1 KD@2").words == "dealer@2 5D 3H@1 KD@2"


@pytest.mark.parametrize("unseen_for", [10, 0])
def test_cards_that_were_laid_and_turned_down_unseen_are_asked_for(unseen_for):
    table = playing("KS@2 9D@1").wait(10).lift("KS 9D").show("6S@2", unseen_for=unseen_for)
    assert table.wait(3).words == "4H KS@2 9D@1"
    table.press("J").wait(3).press("2").wait(3)
    assert [card.rank for card in table.panel.game.position.deal.played][:4] == [13, 9, 11, 2]


def test_a_gap_that_leaves_nothing_to_see_is_remembered_until_the_next_card():
    table = playing("JC@2").wait(10).lift("JC")
    table.hear(Seen(table.panel.now, tuple(table.lying.values()), 1280, 720, missed=10))
    assert table.wait(2).lay("KD@1").wait(3).words == "4H JC@2"
    for key in "A4J5":
        table.wait(3).press(key)
    assert table.wait(3).words.startswith("4H JC@2 A@1 4@2 J@1 5@2")


def test_a_sure_reading_that_gives_way_at_once_to_an_unsure_one_is_asked_about():
    table = playing("7C@2").show("6C@1").wait(0.5).stack("5C?", on="6C").wait(6)
    assert table.press("5").words == "4H 7C@2 5C@1"


def test_cards_may_be_hidden_in_stacks_although_the_last_one_still_peeps_out():
    table = playing("3H@2 8S@1").wait(10).stack("3C", on="3H", unseen_for=10).wait(3)
    assert (table.words, table.asked) == ("4H 3H@2 8S@1", [WHICH])
    table.stack("5D", on="8S").wait(1).lift("3C").wait(1).show("2D@2 3H@2 3C@2 QH@2").wait(3)
    assert table.words == "4H 3H@2 8S@1"


def test_any_number_of_cards_may_be_hidden_after_a_long_gap():
    table = playing("2C@pile").stack("AD", on="2C").wait(12).stack("9H", on="AD", unseen_for=12)
    for key in "3459":
        assert table.wait(3).panel.mode
        table.press(key)
    assert table.words == "4H 2C@2 AD@1 3@2 4@1 5@2 9H@1"


def test_after_a_gap_a_card_may_be_hidden_on_a_common_stack():
    table = playing("7C@pile").stack("8D", on="7C").wait(5).stack("2H", on="8D", unseen_for=4)
    assert (table.wait(3).words, table.asked) == ("4H 7C@2 8D@1", [WHICH])
    assert table.press("3").words == "4H 7C@2 8D@1 3@2 2H@1"


def test_nothing_is_hidden_under_a_card_that_was_still_on_top_when_the_gap_ended():
    table = playing("7C@pile").stack("8D", on="7C").wait(3).stack("8D", on="8D", unseen_for=2.3)
    table.wait(0.5).stack("2H", on="8D", unseen_for=2.8).wait(6)
    assert (table.words, table.asked) == ("4H 7C@2 8D@1 2H@2", [])


def test_a_flashed_jack_pegs_nothing_and_a_flashed_starter_gives_way():
    table = Watched(DEALT).lay("JH", 1.5).lift().wait(1).lay("9C", 1.5)
    assert (table.words, table.scores) == ("9C", (0, 0))
    assert table.lift().wait(2).lay("4H").words == "4H"


def test_a_hand_that_is_tipped_into_view_is_neither_played_nor_named():
    table = playing("7C@2 8D@1").show("KS@2 QS@2 TS@2").wait(9)
    assert (table.words, table.asked) == ("4H 7C@2 8D@1", [])
    assert table.lift("KS QS TS").wait(2).show("QS@2", shift=70).words.endswith("QS@2")


def test_covering_nudging_and_turning_down_change_nothing():
    table = playing("7C@2 8D@1 KS@2 2H@1").cover("7C 2H 4H", 5).show("8D@1", shift=20)
    table.lift("7C 8D KS 2H").wait(3).lay("QS@2").show("7C@2 KS@2").wait(5)
    assert (table.words, table.asked) == ("4H 7C@2 8D@1 KS@2 2H@1 QS@2", [])


@pytest.mark.parametrize("misread", ["7S", "TC"])
def test_a_corner_that_a_finger_half_covers_is_no_new_card(misread):
    table = playing("TS@2 8D@1").corner(misread, of="TS").wait(1).stack("TS", on=misread)
    table.wait(1).lay("2H@2 3C@1")
    assert (table.words, table.asked) == ("4H TS@2 8D@1 2H@2 3C@1", [])


def test_such_a_corner_is_asked_about_if_it_stays_since_it_may_be_a_card_on_a_stack():
    table = playing("TS@2 8D@1").corner("7S", of="TS").wait(6)
    assert (table.words, table.asked) == ("4H TS@2 8D@1", [WHICH])
    assert table.press("7").words.endswith("7S@2")


def test_a_reading_that_improves_mends_the_peg_and_says_so():
    table = playing("7C@2 8D@1")
    assert table.scores == (2, 0)
    table.reread("8D", "9D")
    assert (table.words, table.scores, table.asked) == ("4H 7C@2 9D@1", (0, 0), [])
    assert "not 8♦" in table.text


def test_a_mend_keeps_the_points_that_were_pegged_by_hand():
    table = playing("7C@2 8D@1").press("peg 3 Q").reread("8D", "9D")
    assert table.scores == (0, 3)


@pytest.mark.parametrize(("played", "count"), [("7C@2", 7), ("KS@2 QD@1 3S@2", 23)])
def test_a_card_with_no_index_is_asked_about_and_not_taken_for_a_go(played, count):
    table = playing(played).lay("?@1 AS@2", 3)
    assert (table.panel.game.position.deal.count, table.asked) == (count, [WHICH])
    assert table.press("2").words.endswith("2@1 AS@2")


def test_a_question_stays_while_play_goes_on_and_the_board_then_catches_up():
    table = playing(PLAY.replace("8D", "?")).show(CRIB).wait(9).lift().wait(3).lay("5D 7C@1 8S@2")
    assert (table.words, table.scores, table.asked) == ("4H 7C@2", (0, 0), [WHICH])
    assert table.press("8").words.endswith("count 5D 7C@1 8S@2")
    true = playing(PLAY).show(CRIB).wait(9)
    assert table.scores == true.lift().wait(3).lay("5D 7C@1 8S@2").scores


def test_the_show_settles_a_card_that_could_not_be_read_in_the_play():
    table = playing(PLAY.replace("8D", "?")).lift("? 2H 9D 6D").wait(1)
    table.show("2H@1 8D@1 6D@1 9D@1", shift=5).wait(3).lift("2H 8D 6D 9D").wait(1).show(CRIB)
    assert table.words == f"4H {PLAY} AC 2C 3C 9S" and not table.panel.mode


def test_something_white_beside_the_last_card_is_passed_over_when_the_turn_says_so():
    table = playing("7C@2 8D@1 3S@2").show("?@2").wait(1).lay("2H@1").wait(9)
    assert (table.words, table.asked) == ("4H 7C@2 8D@1 3S@2 2H@1", [])


def test_a_pale_hand_that_rests_on_a_card_is_no_card():
    table = playing("KS@2 QD@1 3S@2").lift("QD").show("?@1", shift=40).wait(3)
    table.lift("?").put("QD", (640, 540)).lay("AS@2").wait(6)
    assert (table.words, table.asked) == ("4H KS@2 QD@1 3S@2 AS@2", [])


def test_a_starter_with_no_index_is_asked_about_and_older_white_things_are_not():
    table = Watched(DEALT).wait(1).lay("? 7C@2", 3)
    assert table.press("4").words == "4 7C@2"
    table = Watched(DEALT).show("?@1").wait(30).lay("4H 7C@2 8D@1", 5)
    assert (table.words, table.asked) == ("4H 7C@2 8D@1", [])


def test_heaps_that_are_dealt_face_down_and_picked_up_are_no_starter():
    table = Watched(DEALT).wait(1).show("?@1").wait(0.75)
    table.lying["first"] = table.lying.pop("?")
    table.show("?@2").wait(1.25).lift("first").wait(0.25).lift().wait(2).lay("4H", 6)
    assert (table.words, table.asked) == ("4H", [])


def test_a_knock_is_no_sweep_and_loses_no_card_that_is_waiting():
    assert playing("7C@2").knock().wait(1).lay("8D@1", 3).words == "4H 7C@2 8D@1"
    table = Watched().lay("4H 7C@1").knock().wait(1).lay("8D@2")
    assert table.words == "dealer@2 4H 7C@1 8D@2"


def test_a_card_that_was_cut_for_deal_may_be_played_in_the_same_place():
    table = Watched().lay("JH@1 5C@2").lift().wait(2).lay("4H 7C@1 5C@2")
    assert table.words == "dealer@2 4H 7C@1 5C@2"


def test_an_unsure_card_is_a_question_that_one_key_answers():
    table = playing("QH?@2").wait(1)
    assert (table.words, table.asked) == ("4H", [WHICH])
    assert "Q♥" in table.text
    assert table.lay("5C@1").words == "4H"
    assert table.press("Q").words == "4H QH@2 5C@1"


def test_a_rank_that_the_deck_prints_oddly_is_asked_about_once():
    table = playing("5H?@2").wait(1).press("5").lay("KC@1 5S?@2").wait(6)
    assert (table.words, table.asked) == ("4H 5H@2 KC@1 5S@2", [WHICH])
    assert table.lay("2D?@1").wait(6).asked == [WHICH, WHICH]


def test_a_guess_that_the_table_corrects_is_not_trusted_later():
    table = playing("5H?@2").wait(1).press("6").lay("KC@1 5S?@2").wait(6)
    assert (table.words, table.asked) == ("4H 6H@2 KC@1", [WHICH, WHICH])


def test_a_keyed_answer_goes_to_the_missed_card_if_the_unsure_one_cannot_be_it():
    table = playing("3H@2 2H@1 5S@2").stack("AC", on="5S").wait(1).lay("9D?@1").wait(3)
    assert (
        table.press("5").wait(3).press("K").wait(3).press("9").words
        == "4H 3H@2 2H@1 5S@2 K@1 AC@2 9D@1"
    )


@pytest.mark.parametrize(("key", "words"), [("9", "4H 9@2"), ("go", "4H"), ("undo", "4H")])
def test_an_unread_card_is_keyed_or_waved_away(key, words):
    table = playing("?@2").wait(5)
    assert table.asked == ["Which card was that?"]
    assert table.press(key).wait(9).words == words
    assert not table.panel.mode


def test_waving_a_card_away_leaves_every_pegged_card_alone():
    table = playing("KS@2 QD@1 3S@2").lift("3S").wait(1).lay("2S@2").wait(5)
    assert table.press("go").wait(9).words == "4H KS@2 QD@1 3S@2"


def test_a_card_that_is_keyed_as_missed_takes_no_suit_from_the_one_that_was_offered():
    table = playing("7C@pile").stack("8D", on="7C").wait(5).show("2H@2 9S@1", unseen_for=4)
    table.put("3D", (900, 180), unseen_for=4).wait(6)
    assert table.press("A").panel.game.position.deal.played[2] == Card(1)


def test_a_crib_card_is_not_taken_for_a_keyed_card_of_its_rank():
    table = playing(PLAY.replace("KS@2", "?@2")).wait(6).press("K").wait(3).lift("8D 2H 9D 6D")
    table.wait(1).show("KD@1").wait(0.1).show("TD@1 2D@1").wait(0.1).show("5D@1").wait(6)
    deal = table.panel.game.position.deal
    assert (deal.played[2], set(deal.crib)) == (Card(13), set(parse_cards("TD 2D KD 5D")))


def test_a_card_that_was_given_another_cards_suit_loses_it():
    game = replay(f"4H {PLAY.replace('KS', 'KD')}")
    wanted = entries_of(replay(f"4H {PLAY.replace('KS', 'K')} KD").position, 1)
    assert [*map(write_word, inputs_towards(game, wanted, 1))] == ["change:4=K", "KD"]


def test_a_nudge_answers_too():
    table = playing("QH?@2").wait(1).lift("QH").wait(1).show("QH@2", shift=15)
    assert (table.words, table.panel.mode) == ("4H QH@2", None)


def test_a_card_whose_suit_is_unsure_counts_by_its_rank_and_gains_the_suit():
    table = playing("QH~@2 5C@1")
    assert (table.words, table.asked) == ("4H Q@2 5C@1", [])
    assert table.reread("QH", "QH").panel.game.position.deal.played[0] == Card.parse("QH")
    assert len(table.panel.game.position.deal.played) == 2


def test_an_unsure_card_that_is_then_covered_is_not_taken_for_a_go():
    table = playing("KS@2 QD@1 3S@2 2H?@1").lay("AS@2").lift("2H").wait(1)
    assert table.words.endswith("3S@2")
    assert table.press("2").words.endswith("2H@1 AS@2")


def test_turns_settle_the_order_of_two_cards_at_once():
    assert playing("7C@2").show("KS@2 8D@1").words == "4H 7C@2 8D@1 KS@2"


def test_cards_that_come_into_sight_too_close_for_a_turn_may_be_in_either_order():
    table = playing("KS@2 9D@1").show("AC@1").wait(0.3).show("2C@2").wait(6)
    assert (table.words, table.asked) == ("4H KS@2 9D@1 2C@2 AC@1", [])


def test_an_order_that_turns_cannot_settle_is_asked():
    table = playing("KS@2 QD@1").stack("4S", on="KS").wait(2)
    table.put("4C", (570, 180), unseen_for=3).show("2S@2", unseen_for=3).wait(6)
    assert table.asked == ["Which came first?"]
    assert table.press("4").words.endswith("4C@2 2S@2")


def test_a_card_on_the_line_goes_by_turn_unless_it_may_follow_a_go():
    table = playing("KS@line QD@1 3S@2 2H@line", zones=ZONES).wait(5)
    assert (table.words, table.asked) == ("4H KS@2 QD@1 3S@2", ["Whose card was that?"])
    assert table.choose("Blue").words.endswith("2H@2")


def test_a_card_out_of_turn_may_mean_that_one_was_missed():
    table = playing("7C@2 8D@1 2S@2 3S@2").wait(2)
    assert (table.words, table.asked) == ("4H 7C@2 8D@1 2S@2", [WHICH])
    assert table.press("9").words == "4H 7C@2 8D@1 2S@2 9@1 3S@2"


def test_two_cards_running_in_one_row_mean_a_missed_card_and_not_one_taken_back():
    table = playing("7H@2 3D@1 2D@2 4D@1").lay("5H@1 QS@2 TS@1", 1).wait(3)
    assert set(table.asked) == {WHICH}
    assert table.press("Q").words.endswith("4D@1 Q@2 5H@1 QS@2 TS@1")


def test_a_last_card_that_was_missed_is_not_taken_from_the_crib():
    table = playing(PLAY.removesuffix(" 6D@1")).wait(2).lift("7C KS QS TS").wait(1)
    table.show("TS@2 QS@2 KS@2 7C@2", shift=90).wait(2).lay("AC@1").wait(5)
    assert table.words.endswith("TS@2") and table.asked
    assert table.press("6").show("2C@1 3C@1 9S@1").words.endswith("TS@2 6@1 AC 2C 3C 9S")


def test_a_card_taken_back_gives_way_to_the_next_and_may_be_played_later():
    table = playing("7C@2 8D@1").lift("8D").wait(1).lay("2H@1")
    assert (table.words, table.scores) == ("4H 7C@2 2H@1", (0, 0))
    assert table.lay("3S@2 8D@1").words.endswith("3S@2 8D@1")


def test_a_card_is_seen_to_be_taken_back_from_its_heap_although_another_goes_from_sight():
    table = playing("9D@2 QD@1").show("3C@2", shift=20).wait(2).lift("3C QD").wait(1.5)
    table.show("2C@2", shift=20).wait(1).lay("7D@1").wait(3)
    assert table.words == "4H 9D@2 QD@1 2C@2 7D@1"


def test_a_card_that_waits_on_a_doubt_about_the_one_before_counts_once_if_it_is_keyed():
    table = playing("JC@2 KC@1").show("8C@2").wait(1.5).lift("8C").wait(1).lay("2C@2")
    assert "Already seen" in table.press("2").text
    assert table.lay("9C@1").wait(3).press("2").words == "4H JC@2 KC@1 2C@2 9C@1"


def test_a_question_about_a_five_card_hand_that_never_showed_can_be_dismissed():
    table = Watched("game: five-card\n" + DEALT).lay("4H KS@2 QD@1 7S@2 JC@1 9C@1").wait(6)
    assert table.asked == [WHICH]
    assert not isinstance(table.press("go").wait(6).panel.mode, CameraQuestion)


def test_a_five_card_hand_that_was_gathered_up_is_not_completed_from_the_crib():
    table = Watched("game: five-card\n" + DEALT).lay("2D 8S@2 9C@1 KH@2 9D@2").show("7S@1").wait(2)
    table.lift("9C 7S").wait(0.5).lay("3D@1 5C@1 7H@1 5S@1", 0.7).wait(6)
    assert [str(card) for card in table.panel.game.position.deal.hand(1)][-1] != "3D"
    assert set(table.asked) == {WHICH}


def test_a_card_is_seen_to_be_taken_back_although_the_next_covers_the_one_beneath():
    table = playing("7C@2 AD@1 2S@2").put("8D", (660, 545)).wait(1.5).lift("8D").wait(1.25)
    table.stack("3H", on="AD").wait(6)
    assert (table.words, table.asked) == ("4H 7C@2 AD@1 2S@2 3H@1", [])


def test_a_heap_that_stays_was_not_turned_down_when_its_top_card_goes():
    table = playing("7C@pile2 AD@pile1").stack("2S", on="7C", arm=(0, -1)).wait(1.5)
    table.lift("2S").wait(1.25).lay("3H@pile2").wait(6)
    assert (table.words, table.asked) == ("4H 7C@2 AD@1 3H@2", [])


def test_where_it_may_have_been_a_go_the_board_asks():
    table = playing("KS@2 QD@1 3S@2").lift("3S").wait(1).lay("2S@2").wait(5)
    assert table.asked == ["Was a card taken back?"]
    assert table.lay("AC@1").press("2").words == "4H KS@2 QD@1 2S@2 AC@1"


def test_a_card_that_is_played_again_counts_once_the_table_says_that_it_was_taken_back():
    table = playing("KS@2 QD@1 3S@2").lift("3S").wait(1).lay("2S@2 AC@1 3S@2 4D@1").wait(6)
    assert table.press("2").words == "4H KS@2 QD@1 2S@2 AC@1 3S@2 4D@1"


def test_a_card_may_be_taken_back_after_an_earlier_one_has_gained_its_suit():
    table = playing("7C~@2 8D@1").reread("7C", "7C").lift("8D").wait(1).lay("2H@1")
    assert [card.rank for card in table.panel.game.position.deal.played] == [7, 2]
    assert not table.asked


def test_a_card_taken_back_may_be_played_again_in_the_very_same_place():
    table = playing("7C@2 8D@1").lift("8D").wait(1).lay("2H@1 3S@2").stack("8D", on="2H")
    assert table.words == "4H 7C@2 2H@1 3S@2 8D@1"


def test_cards_that_are_stacked_on_while_a_question_is_open_keep_their_turns():
    table = playing("QH?@2 5C@1 2S@2").stack("3D", on="5C").wait(1).stack("AH", on="2S").wait(20)
    assert table.press("Q").words == "4H QH@2 5C@1 2S@2 3D@1 AH@2"


def test_a_card_that_is_stacked_on_out_of_turn_is_not_thought_taken_back():
    table = playing("7C@2 8D@1").stack("2H", on="8D").wait(6)
    assert table.words == "4H 7C@2 8D@1" and len(table.asked) == 1


def test_five_cards_unsure_card_is_still_asked_for_once_the_hand_is_taken_up():
    table = Watched("game: five-card\n" + DEALT).lay("4H KS@2 QD@1 JS@2 AD@1")
    table.lay("5C?@2", 3).lift("5C KS JS").wait(1).lay("9C@1")
    assert table.press("5").panel.game.position.deal.hand(2) == parse_cards("KS JS 5C")


def test_after_undo_a_card_counts_again_only_once_it_has_been_lifted():
    table = playing("7C@2 8D@1").press("undo").wait(5).cover("8D", 3).wait(5)
    assert table.words == "4H 7C@2"
    assert table.lift("8D").wait(2).show("8D@1", shift=25).words == "4H 7C@2 8D@1"


def test_a_keyed_card_counts_once_gains_its_suit_and_takes_one_undo():
    table = playing().press("7").lay("7C@2")
    assert table.panel.game.position.deal.played == (Card.parse("7C"),)
    assert table.press("undo").wait(5).words == "4H"


def test_cards_keyed_while_the_camera_was_away_count_once_when_it_returns():
    table = Watched(DEALT).press("4 7 8").wait(60)
    table.show("4H 7C@2 8D@1 KS@2", unseen_for=60).wait(5)
    assert table.panel.game.position.deal.cards == parse_cards("4H 7C 8D KS")
    assert (
        Watched(DEALT)
        .press("4")
        .wait(60)
        .show("4H", unseen_for=60)
        .wait(1)
        .lay("4C@2")
        .words.endswith("4H 4C@2")
    )


def test_the_other_players_pair_is_not_the_keyed_card():
    assert playing(zones=ZONES).press("7").lay("7C@1").scores == (2, 0)


@pytest.mark.parametrize("seconds", [0, 1.5, 20])
def test_a_key_or_tap_after_the_camera_is_the_same_card(seconds):
    assert playing().show("7C@2").wait(seconds).press("7").tap("7C").words == "4H 7C@2"


def test_a_table_that_keys_every_card_late_counts_each_once_and_can_still_key_a_pair():
    table = playing("7C@2 8D@1").press("7 8")
    assert table.words == "4H 7C@2 8D@1"
    assert table.press("8").words == "4H 7C@2 8D@1 8"


def test_a_card_that_is_undone_and_then_lifted_is_taken_back_once():
    table = playing("7C@2 8D@1").press("undo").lift("8D").wait(1).lay("2H@1").wait(6)
    assert (table.words, table.asked) == ("4H 7C@2 2H@1", [])


def test_cards_wait_behind_a_menu():
    table = playing().press("menu").lay("7C@2")
    assert table.words == "4H"
    assert table.press("menu").words == "4H 7C@2"


def test_sweeping_up_in_mid_play_is_a_misdeal():
    table = playing("7C@2 8D@1").lift().wait(3).lay("9C", 2).lay("2H@2")
    assert (table.words, table.scores) == ("4H 7C@2 8D@1 misdeal 9C 2H@2", (0, 0))


@pytest.mark.parametrize("starter", ["4H", "8D"])
def test_the_new_deal_may_have_one_of_the_old_deals_cards_for_its_starter(starter):
    table = playing("7C@2 8D@1").lift().wait(3).lay(starter, 2).knock().wait(1).lay("2H@2")
    assert table.words == f"4H 7C@2 8D@1 misdeal {starter} 2H@2"


def test_after_a_go_the_same_starter_may_only_have_been_covered_so_the_board_asks():
    table = playing("KS@2 QD@1 9S@2").lift().wait(3).lay("4H 5C@1").wait(6)
    assert table.asked == ["Was that a misdeal?"]
    assert table.choose("No").words == "4H KS@2 QD@1 9S@2 5C@1"


def test_a_misdeal_that_the_table_denies_is_not_asked_about_again():
    table = playing("7C@2 8D@1").lift().wait(3).lay("5C@2 2H@1").wait(8)
    assert table.choose("No").wait(8).asked == ["Was that a misdeal?", WHICH]
    assert table.press("5").wait(8).words == "4H 7C@2 8D@1 5C@2 2H@1"


def test_a_later_misdeal_is_seen_although_an_earlier_one_was_denied():
    table = playing("KS@2 QD@1 9S@2").lift().wait(3).lay("4H 5C@1").wait(6).choose("No")
    table.lift().wait(3).lay("9C", 2).lay("2H@2 3D@1 AS@2").wait(8)
    assert table.words == "4H KS@2 QD@1 9S@2 5C@1 misdeal 9C 2H@2 3D@1 AS@2"


@pytest.mark.parametrize(("key", "points"), [("flush", 4), ("go", 0)])
def test_counting_by_itself_stops_to_ask_about_a_suit_that_was_not_read(key, points):
    table = playing("7C@2 8D@1 KS@2 2D@1 QS@2 9D~@1 TS@2 6D@1", hands_free=True).show(CRIB).wait(60)
    assert (table.words.count("count"), table.asked) == (2, ["Any flush or nobs?"])
    assert "Red's hand has?" in table.text
    deal = table.press(key).wait(60).panel.game.position.deal
    assert (len(deal.shows), deal.shows[1].breakdown.points_for(Kind.FLUSH)) == (3, points)


def test_a_count_by_key_asks_about_a_suit_that_was_not_read_too():
    table = playing("7C@2 8D@1 KS@2 2D@1 QS@2 9D~@1 TS@2 6D@1").press("count count").wait(3)
    assert table.asked == ["Any flush or nobs?"]
    hand = table.press("flush").panel.game.position.deal.shows[1]
    assert hand.breakdown.points_for(Kind.FLUSH) == 4


def test_hands_that_were_keyed_under_a_camera_get_only_the_usual_reminder():
    table = Watched(DEALT).press("4 7 8 K 2 Q 9 T 6 count").wait(9).press("count").wait(9)
    assert (table.words.count("count"), table.asked) == (2, [])


def test_a_crib_that_is_skipped_is_noticed_although_hands_were_counted_after_the_sweep():
    table = playing(PLAY, hands_free=True).lift().wait(20).lay("5D KS@1 3H@2 7C@1 AH@2").wait(2)
    assert table.choose("Skip").words.endswith("skip-crib 5D KS@1 3H@2 7C@1 AH@2")


def test_hands_free_counts_each_in_turn_and_stops_for_undo():
    table = playing(PLAY, hands_free=True)
    assert table.words.count("count") == 0
    assert table.wait(1.5).words.count("count") == 1
    assert table.wait(1.5).words.count("count") == 1
    assert table.wait(9).words.count("count") == 2
    assert table.press("undo").wait(60).words.count("count") == 1


def test_otherwise_hands_wait_for_count_or_for_the_next_starter():
    table = playing(PLAY).show(CRIB).wait(60)
    assert "count" not in table.words
    assert table.lift().wait(1).lay("5D").words.endswith("9S count count count 5D")


def test_muggins_is_never_counted_for_the_players():
    table = Watched("counting: muggins\n" + DEALT, {"hands_free": True}).lay(f"4H {PLAY}")
    assert "count" not in table.press("peg count").wait(60).words


def test_a_crib_with_a_card_hidden_asks_for_it():
    table = playing(PLAY).show("AC@1 2C@1 3C@1").wait(6)
    assert "Crib A♣ 2♣ 3♣ and?" in table.text
    assert table.press("9").words.endswith("AC 2C 3C 9")


def test_a_crib_that_still_lacks_a_card_after_an_answer_is_asked_about_again():
    table = playing(PLAY).wait(2).show("AC@1 2C@1 9S?@1").wait(6).press("9").wait(1)
    assert table.prompt.title == "What was in the crib?"
    assert table.press("3").words.endswith("6D@1 AC 2C 9S 3")


def test_a_crib_that_is_being_keyed_is_not_asked_about():
    table = playing(PLAY).press("A 2").wait(9)
    assert (table.words[-3:], table.asked) == ("A 2", [])


def test_hands_are_counted_when_the_cards_are_gathered_up_even_with_no_crib():
    assert playing(PLAY).lift().wait(30).words.endswith("6D@1 count count")


def test_the_last_deals_cards_are_not_the_starter_until_they_are_cut_again():
    table = playing(PLAY).show(CRIB).press("count count count").show("7C@1", shift=400).wait(9)
    assert table.words.endswith("count")
    assert table.lift().wait(2).lay("7C 2H@1").words.endswith("count 7C 2H@1")


def test_a_card_may_lead_from_where_it_lay_in_the_last_deal_with_no_bare_table_between():
    table = playing(PLAY).show(CRIB).press("count count count").wait(3)
    table.lying.clear()
    assert table.lay("5D 8D@1", 0.8).words.endswith("count 5D 8D@1")


def test_a_crib_that_was_never_shown_is_asked_for():
    table = playing(PLAY).lift().wait(3).lay("5D 3H@1 KD@2", 3).wait(3)
    assert table.asked == ["What was in the crib?"]
    assert table.press("A 2 3 9").words.endswith("A 2 3 9 count count count 5D 3H@1 KD@2")


def test_a_crib_turned_up_card_by_card_after_everything_was_swept():
    assert playing(PLAY).lift().wait(3).lay(CRIB).words.endswith("AC 2C 3C 9S")


def test_with_nobody_to_answer_the_next_deal_is_still_followed_whatever_its_cards():
    (table := playing(PLAY)).is_unattended = True
    table.lift().wait(3).lay("5D KS@1 3H@2 7C@1 AH@2")
    assert table.words.endswith("skip-crib 5D KS@1 3H@2 7C@1 AH@2")
    (table := playing("7C@2 QH?@1 KS@2")).is_unattended = True
    table.wait(2).lift().wait(3).lay("5D 7C@1 2H@2 3D@1")
    assert table.words == "4H 7C@2 next-deal 5D 7C@1 2H@2 3D@1"


def test_hands_that_are_laid_out_again_are_no_new_deal():
    table = playing(PLAY).lift().wait(3).lay("7C@1 KS@1 QS@1 TS@1 4H@2", 3).show(CRIB)
    assert table.words.endswith("6D@1 AC 2C 3C 9S") and not table.asked


def test_facing_the_players_it_is_a_shared_reader():
    table = Watched(DEALT, {"placement": "facing"})
    for cards in ("4H", "7C", "KS QS", "7C", "8D"):
        table.show(cards).wait(0.5).lift().wait(1)
    assert table.words == "4H 7C@2 8D@1"


def test_facing_the_players_a_small_first_card_was_in_a_hand_if_the_next_is_much_nearer():
    table = Watched(DEALT, {"placement": "facing"}).show("KC", size=12).wait(1.5).lift()
    assert table.lay("5H").lift().wait(3).lay("7C").words == "5H 7C@2"


def test_against_the_computer_it_reads_the_persons_cards():
    table = Watched(scanners=[{}]).menu("New game", "Play the computer", "With real", "Club")
    table.press("Q")
    table.tap("KS QS TS 9S AC 2C")
    table.hear(Move(Throw(parse_cards("AC 2C"), 2)))
    table.lay("4H KH@2")
    assert must_choose(table.panel.game.position)
    table.hear(Move(Lay(Card.parse("KS"), 2)))
    table.lay("KS@2 5D@1")
    assert table.words.endswith("4H KH@1 KS@2 5D@1")


@pytest.mark.parametrize("seed", [1, 2, 12])
def test_nothing_that_happens_at_a_table_breaks_it_or_leaves_it_asking(seed):
    chance = random.Random(seed)
    game = chance.choice([{}, {"variant": "five-card"}, {"players": 3}, {"counting": "practice"}])
    camera = {"placement": chance.choice(["above"] * 3 + ["facing"]), "hands_free": seed % 2 == 0}
    table, cards = Watched(camera=camera, game=game), chance.sample(DECK, 24)
    for _ in range(20):
        words = [
            chance.choice(cards)
            + chance.choice(["", "", "", "?", "~"])
            + chance.choice(["@1", "@2"])
            for _ in range(chance.choice([1, 1, 1, 2, 4]))
        ]
        match chance.randrange(10):
            case 0:
                table.lift()
            case 1 | 2 if table.lying:
                table.lift(chance.choice(list(table.lying)))
            case 3 | 4:
                table.press(chance.choice(["1", "1", "2", "7", "J", "go", "count", "undo"]))
            case _ if len(table.lying) < 9:
                table.show(" ".join(words))
        table.wait(chance.choice([0.1, 1, 2, 5]))
        assert draw_screen(table.panel).words
        assert table.panel.follower.verdict or table.panel.mode or table.panel.game.position.winner
    for _ in range(60):
        if not isinstance(table.panel.mode, CameraQuestion):
            break
        table.press("go").wait(0.25)
    else:
        pytest.fail("Its questions cannot be waved away.")
