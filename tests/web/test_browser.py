"""The page in real Chromium."""

import re

import pytest
from playwright.sync_api import expect

from crib_board.daemon import computer
from crib_board.game.position import Phase
from crib_board.panel.events import Chosen
from crib_board.settings.pairing import Role
from crib_board.web import app
from crib_board.web.server import live
from crib_board.web.simulator import demonstration
from harness.browser import (
    DESKTOP,
    PHONE,
    SMALL_SCREENS,
    TABLET,
    button,
    check_view,
    open_view,
    printed_height,
    visiting,
    wait_until,
)
from harness.games import TrueGame
from harness.table import key_of, replay

NAMES = ["<script>", "=1+1", "Zoë", "O'Neil, Jr #2", "W" * 40]


def scores(page):
    return page.locator(".score:visible strong")


def tab_to(page, target):
    for _ in range(60):
        if target.evaluate("each => each === document.activeElement"):
            return
        page.keyboard.press("Tab")
    pytest.fail(f"Tab never reached {target}")


def answer(page, name):
    """The button for one of the prompt's answers."""
    return page.get_by_role("group", name="What to do now").get_by_role("button", name=name).first


def headline(page):
    return page.locator(".headline:visible").last


def tap_twice(page, target):
    """Both taps fall on one spot, whatever the first has put there."""
    box = target.bounding_box()
    page.mouse.dblclick(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


@pytest.mark.trial
def test_a_whole_game_typed_ahead_ends_on_the_true_score(browser, play):
    game = TrueGame(5)
    with visiting(browser, f"{play.url}/#board") as page:
        expect(headline(page)).to_have_text("Who deals?")
        page.keyboard.type("jq"[game.first_dealer - 1] + "".join(word[0] for word in game.keyed()))
        wait_until(play.daemon, lambda panel: panel.game.position.winner)
        expect(page.locator(f"#scores .score.side-{game.winner}")).to_contain_text("Winner")
        expect(scores(page)).to_have_text([str(score) for score in game.scores])
        words = ". ".join(play.daemon.screen.words)
        expect(page.get_by_role("note", name="The screen")).to_have_text(words)
        wins = page.locator("#score-card td[data-heading=Wins]")
        expect(wins).to_have_text(["1", "0"] if game.winner == 1 else ["0", "1"])


def test_a_whole_game_is_played_by_touch_from_a_phones_scoreboard(browser, real):
    game = TrueGame(5, target=61)
    real.daemon.post(Chosen({"game.target": 61}))
    with visiting(browser, f"{real.offer(Role.PLAY)}#scoreboard", SMALL_SCREENS[0]) as page:
        answer(page, ["Red", "Blue"][game.first_dealer - 1]).tap()
        near = page.locator(".half:not(.far)")
        keys = {
            key.get_attribute("data-key"): key.bounding_box() for key in near.locator(".key").all()
        }
        for word in game.keyed():
            box = keys[key_of(word)]
            page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        expect(headline(page)).to_contain_text("wins!")
        expect(scores(page)).to_have_text([str(score) for score in game.scores])
        answer(page, "Rematch").tap()
        expect(scores(page)).to_have_text(["0", "0"])


def test_the_first_card_is_three_taps_from_opening_the_page(browser, play):
    with visiting(browser, play.url, PHONE) as page:
        expect(page.locator("#tabs a")).to_have_text(["Play", "Records", "Coach", "Settings"])
        ways = ["Under a camera", "By keys", "The computer", "Learn to play"]
        expect(page.locator(".choice b")).to_have_text(ways)
        check_view(page)
        for target in (page.get_by_text("By keys"), answer(page, "Red"), button(page, "5")):
            target.tap()
        expect(page.locator("#baize figure")).to_contain_text("5")
        page.goto(play.url)
        expect(headline(page)).to_have_text("Blue to lead")


OUT_OF_SIGHT = """() => {
    const isHidden = (thing) => {
        const isScore = thing.matches(".points");
        const { left, right, top, bottom } = thing.getBoundingClientRect();
        const x = Math.min(left + 12, (left + right) / 2);
        const heights = isScore ? [(top + bottom) / 2] : [top + 6, bottom - 6];
        return !heights.every((y) => thing.contains(document.elementFromPoint(x, y)));
    };
    const isTiny = (thing) => parseFloat(getComputedStyle(thing).fontSize) < 30;
    const all = (kind) => [...document.querySelectorAll(kind)].filter((it) => it.checkVisibility());
    return [
        ...all(".key, .answer, .held, .primary, .points").filter(isHidden),
        ...all(".score strong").filter(isTiny),
    ].map((thing) => thing.textContent);
}"""


def test_the_scores_and_every_control_are_in_sight_on_small_screens(browser, play):
    def check_sizes():
        for size in SMALL_SCREENS:
            page.set_viewport_size(size)
            assert page.evaluate(OUT_OF_SIGHT) == [], size

    play.http.post("/api/settings", json={"game.names": ["Christopher", "Christophe"]})
    play.press("J 5 K Q 7 GO 3 9 8 J 6 COUNT")
    with visiting(browser, play.url, PHONE) as page:
        expect(headline(page)).to_have_text("Christopher's hand")
        check_sizes()
        open_view(page, "Scoreboard")
        check_sizes()
        button(page, "Face both").click()
        check_sizes()
        game = {"table": "computer"}
        play.http.post("/api/new-game", json={"id": "1", "game": game}).raise_for_status()
        play.press("J COUNT")
        expect(page.locator(".held:visible")).to_have_count(6)
        check_sizes()
        page.get_by_role("link", name="Back").click()
        expect(page.locator("#live .held")).to_have_count(6)
        check_sizes()


def test_touch_on_the_keypad_and_the_deck_lights_the_pegs(browser, play):
    with visiting(browser, f"{play.url}/#board", PHONE) as page:
        page.get_by_role("button", name="J, red").tap()
        page.get_by_role("button", name="5", exact=True).tap()
        page.get_by_text("Tap cards instead").tap()
        for name in ("7 of spades", "8 of hearts"):
            page.get_by_role("button", name=name).tap()
        expect(scores(page)).to_have_text(["2", "0"])
        assert button(page, "COUNT").bounding_box()["height"] >= 44
        for brightness, opacity in ((5, r"^0\.5"), (30, r"^0\.8"), (100, "^1$")):
            play.http.post("/api/settings", json={"lights.brightness": brightness})
            expect(page.locator(".lens").nth(2)).to_have_attribute("opacity", re.compile(opacity))


def test_the_computer_is_played_with_cards_tapped_face_down(browser, play):
    play.press("MENU [New game] [Play the computer] [With real] [Casual] J")
    with visiting(browser, play.url) as page:
        page.get_by_text("Tap cards instead").click()
        for _ in range(6):
            page.get_by_role("button", name="Tap a card face down").click()
        expect(page.locator("#words")).to_contain_text("STARTER")
        page.get_by_role("button", name="Turn up card 3").click()
        third = play.daemon.panel.game.position.deal.dealt_to(2)[2]
        expect(page.locator(".face-down button").nth(2)).to_contain_text(third.label)


def test_the_computer_is_played_by_touch_with_no_key_or_menu(browser, play, monkeypatch):
    monkeypatch.setattr(computer, "PAUSE", 0)
    with visiting(browser, play.url, TABLET) as page:
        page.get_by_text("The computer", exact=True).tap()
        for name in ("You", "Deal", "Hint"):
            answer(page, name).tap()
        expect(page.locator("#scores .name")).to_have_text(["You", "Club computer"])
        expect(page.locator("#live .suggested")).to_have_count(2)
        for card in page.locator("#live .suggested").all():
            card.tap()
        check_view(page)
        button(page, "Throw to the crib").tap()
        expect(page.locator("#live .held")).to_have_count(4)
        expect(page.locator(".options")).to_have_count(0)
        while play.daemon.panel.game.position.deal.phase is not Phase.DONE:
            game = play.daemon.panel.game
            move = page.locator("#live :is(.held[aria-disabled=false], .answer.primary)").first
            name = move.get_attribute("data-name")
            page.locator("#scores").tap()  # Or two quick taps on one spot are a double tap.
            move.tap()
            if name == "Go":  # The button may be the last go's still, and is then refused.
                play.daemon.call(lambda: None).result()
            else:
                wait_until(play.daemon, lambda panel, game=game: panel.game is not game)
                expect(page.locator(f'#live [data-name="{name}"]')).to_have_count(0)
        open_view(page, "Coach", "Review")
        expect(page.locator("#view")).to_contain_text("and 1 discard were judged")
        expect(page.locator("#view")).not_to_contain_text("You's")


def test_the_rules_can_be_read_on_a_phone(browser, play):
    with visiting(browser, f"{play.url}/#rules", PHONE) as page:
        expect(page.locator("#view")).to_contain_text("the crib: an extra hand")
        check_view(page)


def test_the_keyboard_alone_starts_a_game_plays_it_and_gets_advice(browser, play):
    def use(target):
        target.wait_for()
        tab_to(page, target)
        page.keyboard.press("Enter")

    with visiting(browser, f"{play.url}/#board") as page:
        use(page.get_by_role("button", name="Q, blue"))
        expect(page.locator("#talk")).to_contain_text("Blue deals")
        use(page.get_by_role("link", name="New game"))
        use(page.get_by_role("button", name="The computer"))
        use(answer(page, "computer"))
        expect(button(page, "Deal")).to_be_focused()
        page.keyboard.press("Enter")
        expect(page.locator("#live .held").first).to_be_focused()
        for key in ("Enter", "Tab", "Enter"):
            page.keyboard.press(key)
        use(button(page, "Throw to the crib"))
        expect(headline(page)).to_have_text("Your lead")
        expect(page.locator("#live .held").first).to_be_focused()
        page.keyboard.press("Enter")
        expect(page.locator("#live .held")).to_have_count(3)

        use(page.get_by_role("link", name="Coach"))
        tab_to(page, page.get_by_label("Your six cards"))
        page.keyboard.type("5h 5c 6d 7s jd kh\n")
        discards = page.get_by_role("region", name="Discards")
        expect(discards.locator("tbody tr")).to_have_count(12)
        page.keyboard.type(" 2\n")
        expect(page.locator("output.refused")).to_contain_text("six cards")
        expect(discards).to_have_count(0)
    assert play.daemon.heard == 1


def test_every_press_counts_but_a_double_click_submits_once(browser, play):
    for points in range(1, 32):
        play.http.post("/api/games", content=f"+{points}@1")
    with visiting(browser, f"{play.url}/#board") as page:
        for name in ("J, red", "9"):
            button(page, name).click()
        button(page, "5").dblclick()
        expect(scores(page)).to_have_text(["2", "0"])
        button(page, "UNDO").dblclick()
        expect(headline(page)).to_have_text("Blue to lead")
        button(page, "5").click()
        page.keyboard.type("10\n")  # A ten for fifteen, and then COUNT in spite of the click.
        expect(headline(page)).to_have_text("2 of 8 played")
        expect(page.locator("#talk .facts tr")).to_have_text(["Red10", "Blue5"])

        open_view(page, "Records")
        button(page, "Older games").dblclick()
        expect(button(page, "Older games")).to_be_hidden()
        expect(page.locator(".games").first.locator("li")).to_have_count(32)
        for name, value in {
            "name1": "Ann",
            "score1": "121",
            "name2": "Bob",
            "score2": "99",
        }.items():
            page.locator(f"[name={name}]").fill(value)
        tap_twice(page, button(page, "Add the result"))
        expect(page.locator(".games li", has_text="on wood")).to_have_count(1)


def test_the_scoreboard_is_read_from_a_chair_by_both_players(browser, play):
    def check_sizes():
        for size in (DESKTOP, TABLET):  # The tablet, either way up.
            page.set_viewport_size(size)
            assert printed_height(scores(page).last, "1") >= 30
            assert printed_height(page.locator(".headline").last, "H") >= 8

    play.press("J 5 5 J K 5 4 4 4 A COUNT GO")
    with visiting(browser, f"{play.url}/#scoreboard", TABLET) as page:
        expect(page.locator(".headline:visible")).to_have_text("Fifteen 2")
        expect(page.locator(".picked:visible")).to_have_count(2)
        check_sizes()
        button(page, "Face both").tap()
        expect(page.locator(".far")).to_have_css("rotate", "180deg")
        expect(scores(page)).to_have_count(4)
        check_sizes()
        button(page, "Keypad").tap()
        page.locator(".far [data-key=MENU]").tap()
        page.get_by_role("button", name="Score card").tap()
        expect(page.locator(".facts").last.locator("tr")).to_have_count(3)
        check_view(page)


def test_speech_is_captioned_and_spoken_unless_past_or_muted(browser, real, monkeypatch):
    def with_speech(daemon, role):
        cards = len(daemon.panel.game.position.deal.cards)
        speech = {"number": cards, "text": f"<b>{cards}</b>", "clips": []}
        return shared_topics(daemon, role) | {"speech": speech, "camera": "on" if cards else "off"}

    shared_topics = app.shared_topics
    monkeypatch.setattr(app, "shared_topics", with_speech)
    voice = "export const speak = (s, muted) => s && (document.title += ` ${s.number}:${muted}`);"
    with visiting(browser, real.url, PHONE) as page:
        page.route(
            "**/voice.js", lambda route: route.fulfill(body=voice, content_type="text/javascript")
        )
        page.goto(f"{real.offer()}#scoreboard")
        expect(page.locator(".caption:visible")).to_have_text("<b>0</b>")
        real.press("J 5")
        expect(page.locator(".filming:visible")).to_have_text("Camera on")
        button(page, "Sound").tap()
        real.press("7")
        expect(page).to_have_title("Cribbage board 0:true 1:false 2:true")


def test_a_key_only_stops_the_demonstration(browser, play, monkeypatch):
    monkeypatch.setattr(demonstration, "BEAT_SECONDS", 0)
    keys = demonstration.script()[:30]
    monkeypatch.setattr(demonstration, "script", lambda _: keys)
    monkeypatch.setattr(demonstration, "FILMED_DEALS", 0)
    with visiting(browser, play.url) as page:
        page.get_by_role("button", name="Watch a demonstration").click()
        expect(page.locator("#scores")).to_contain_text("Ann")
        expect(scores(page)).not_to_have_text(["0", "0"])
        expect(page.locator("#talk .answers")).to_have_text("Demonstration Any key stops it.")
        page.keyboard.press("j")
        expect(headline(page)).to_have_text("Who deals?")
    assert play.daemon.heard == 0


def test_every_view_fits_is_accessible_and_keeps_names_as_text(browser, play, tmp_path):
    game, file = TrueGame(3), tmp_path / "game.txt"
    players = f'players: "{NAMES[3]}", {NAMES[4]}\ndealer: {game.first_dealer}\n'
    file.write_text(players + " ".join(game.keyed(suits=True)), "utf-8")
    with visiting(browser, f"{play.url}/#settings", PHONE) as page:
        page.get_by_label("At the table").fill("\n".join([NAMES[0]] * 2))
        page.get_by_role("button", name="Save").click()
        expect(page.locator("form output")).to_contain_text(
            "red first: two players are called '<script>'"
        )
        page.get_by_label("At the table").fill("\n".join(NAMES[:3]))
        page.get_by_label("Regulars").fill("\n".join(NAMES))
        page.get_by_role("button", name="Save").click()
        expect(page.locator("form output")).to_contain_text("Saved.")
        check_view(page)

        open_view(page, "Play", "New game")
        page.get_by_text("Change players or rules").click()
        page.get_by_label("Three players").click()
        expect(page.get_by_label("Five-card")).to_have_count(0)
        page.get_by_role("button", name="Start the game").click()
        expect(page.locator("#scores .name")).to_have_text(NAMES[:3])
        expect(page.locator("#talk .replies bdi")).to_have_text(NAMES[:3])
        check_view(page)

        open_view(page, "Play", "Scoreboard")
        expect(page.locator(".score .name:visible")).to_have_text(NAMES[:3])
        check_view(page)
        page.get_by_role("link", name="Back").click()

        open_view(page, "Records")
        page.get_by_label("Transcript").set_input_files(file)
        expect(page.locator("#view .scores .name")).to_have_text(NAMES[3:])
        expect(scores(page)).to_have_text([str(score) for score in game.scores])
        for name in ("Start", "Next", "Review this game"):
            page.get_by_role("button", name=name).click()
        expect(page.locator(".said")).to_contain_text("Starter")
        expect(page.get_by_role("region", name="What decided it")).to_be_visible()
        with page.expect_download() as download:
            page.get_by_role("link", name="Download the transcript").click()
        assert replay(download.value.path().read_text("utf-8")).setup.names == tuple(NAMES[3:])
        check_view(page)

        for view in ("Games", "Players"):
            open_view(page, "Records", view)
            expect(page.locator("#view .games, #view table").first).to_contain_text(NAMES[3])
            check_view(page)
        open_view(page, "Coach")
        expect(page.get_by_label("Your six cards")).to_be_visible()
        check_view(page)
        assert page.locator("script").count() == 1


def test_a_phone_pairs_follows_the_game_presses_keys_and_is_revoked(browser, real):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    with visiting(browser, real.url, PHONE) as page:
        expect(page.get_by_role("heading", name="This device is not paired")).to_be_visible()
        page.goto(real.offer(Role.WATCH))
        real.press("J 5 7 8")
        expect(scores(page)).to_have_text(["2", "0"])
        expect(page.locator("#baize .tally strong")).to_have_text("15")
        expect(page.locator(".lens").nth(2)).to_have_class("lens peg")
        expect(page.get_by_role("group", name="Keypad")).to_have_count(0)

        real.press("MENU [Settings] [Phones] [Paired] 1 [Play and manage] MENU")
        page.route("**/api/presses", lose_the_answer, times=1)
        for key in ("2", "4"):
            button(page, key).tap()
        expect(page.locator("#baize .tally strong")).to_have_text("21")

        real.switch_on(False)
        expect(page.get_by_role("alert")).to_contain_text("Lost the board")
        button(page, "5").tap()
        real.switch_on()
        expect(page.get_by_role("alert")).to_have_count(0)
        assert real.daemon.panel.game.position.deal.count == 21

        open_view(page, "Settings", "Devices")
        page.get_by_role("button", name="Revoke").click()
        expect(page.get_by_role("heading", name="This device is not paired")).to_be_visible()


def test_a_board_that_falls_silent_is_lost(browser, play, monkeypatch):
    monkeypatch.setattr(live, "HEARTBEAT_SECONDS", 3600)
    with visiting(browser, "about:blank") as page:
        page.clock.install()
        page.goto(f"{play.url}/#board")
        expect(headline(page)).to_have_text("Who deals?")
        page.clock.run_for(2500)
        assert "Lost the board" in page.locator("#lost").inner_text()
