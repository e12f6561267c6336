"""One filmed game, followed by the board's own code, with a player who answers its questions."""

import math
import random
from dataclasses import dataclass, field, replace

from crib_board.app.watching import Watching
from crib_board.camera.tracking.tracker import Tracker
from crib_board.events import KeyPressed
from crib_board.game.inputs import Dealer
from crib_board.game.notation.words import write_word
from crib_board.keys import RANK_KEYS, Key
from crib_board.panel.events import Move
from crib_board.panel.screens.play.camera_questions import CameraQuestion
from crib_board.panel.step import step
from crib_board.settings.validate import validate
from harness.films import decks, reader
from harness.films.film import Conditions, Film
from harness.films.players import CHECK, LOOK, TAKEN, AtTheTable, FacingTheLens
from harness.films.truth import ScoredGame, Truth, is_card

GAMES = [(2, "six-card")] * 13 + [(2, "five-card"), (2, "seven-card"), (2, "lowball")]
GAMES += [(3, "six-card"), (4, "six-card")] * 2
FACING_EVERY = 11
MOST_ANSWERS = 8
"""A player gives up on a board that asks more than this at one go."""
HOLD_SECONDS = 4.0


@dataclass
class Result:
    """`fault` says how the score went wrong, and `is_silent` that no question came with that."""

    seed: int
    table: str
    fault: str = ""
    is_silent: bool = False
    deals: int = 0
    taken_back: list = field(default_factory=list)
    questions: list = field(default_factory=list)
    play_delays: list = field(default_factory=list)
    starter_delays: list = field(default_factory=list)
    habits: dict = field(default_factory=dict)
    seconds: float = 0


class Sitting:
    """Everything follows from the seed. A `target` shortens the game."""

    def __init__(self, seed, face=decks.face, target=0, mishaps=True, tell=lambda line: None):
        self.chance, self.tell = random.Random(f"sitting {seed}"), tell
        seats, variant = GAMES[seed * 7 % len(GAMES)]
        self.truth = Truth(ScoredGame(seed, seats, variant, target))
        self.is_facing = seed % FACING_EVERY == FACING_EVERY - 1
        conditions = Conditions.hard(self.chance)
        if self.is_facing:
            conditions = replace(conditions, tilt=0, bearing=0)
            self.players = FacingTheLens(self.truth, seed)
        else:
            self.players = AtTheTable(self.truth, seed, mishaps)
        self.film = Film(self.players.script, face, conditions, self.players.in_view())
        camera = {"enabled": True, "placement": "facing" if self.is_facing else "above"}
        camera["hands_free"] = not self.is_facing and self.chance.random() < 0.7
        game = {"players": seats, "variant": variant} | ({"target": target} if target else {})
        self.settings = validate({"game": game, "camera": camera})
        self.board = Watching(self.settings, Tracker(reader(), self.is_facing))
        view = f"tilt {conditions.tilt:.0f}, bearing {conditions.bearing % 360:.0f}"
        self.result = Result(seed, f"{seats} at {variant}, {'facing' if self.is_facing else view}")
        self.now, self._frames = 0, self.board.follow(self.film)
        self._game, self._told, self._began_at = self.board.panel.game, 0, [0, 0]

    @property
    def position(self):
        return self.board.panel.game.position

    def play(self):
        """It stops once the score has stayed wrong for a whole deal."""
        if self.is_facing:
            self.board.hear(Move(Dealer(self.truth.game.first_dealer)), 0)
        laid = None
        for cue in self.players.play():
            if self.players.switched_on == math.inf:
                continue
            if self.truth.laid and self.players.laid is not laid:
                laid = self.players.laid
                self._began_at.append(self.now)
            self.film.start = self.players.switched_on
            self._run_until(self.players.script.now - 0.2)
            if cue is TAKEN:
                self._hold_until_taken()
            elif cue in RANK_KEYS and _is_asking(self.board.panel):
                self._answer()  # Whoever reaches for a card's key sees the question.
            elif cue not in (LOOK, CHECK):
                self._press(cue)
            # People often lay another card before they notice a question.
            elif cue is CHECK or self.is_facing or self.chance.random() < 0.7:
                self._answer()
            if self.position.winner or (cue is CHECK and not self._still_follows()):
                break
        return self._finish()

    def _run_until(self, time):
        while self.now < time:
            self.now = next(self._frames)
            self._observe()

    def _hold_until_taken(self):
        """Keying a card that the board has not noticed counts as answering a question."""
        script, card = self.players.script, self.players.held_up
        rested = self.players.rested.get(card)
        while card in self.players.rested and not _is_asking(self.board.panel):
            if self.now > rested + HOLD_SECONDS:
                self.board.questions.append((self.now, "(not noticed)"))
                self._press(RANK_KEYS["A23456789TJQK".index(card[0])], is_answer=True)
                break
            self._run_until(self.now + 0.01)
        self._answer()
        self.players.rested.pop(card, None)
        script.now = max(script.now, self.now)

    def _observe(self, is_answer=False):
        before, self._game = self._game, self.board.panel.game
        if before is self._game:
            return
        for given in self.board.inputs[self._told :]:
            self.tell(f"{self.now:6.1f}   board: {write_word(given)} {self.position.scores}")
        self._told = len(self.board.inputs)
        pairs = zip(before.position.scores, self.position.scores, strict=True)
        if any(new < old for old, new in pairs) and not (is_answer or self.players.took_back):
            self.result.taken_back.append(round(self.now, 1))
        if self.truth.laid:
            self._time_the_cards(is_answer)

    def _time_the_cards(self, is_answer):
        deal, laid, rested = self.position.deal, self.players.laid, self.players.rested
        if not (deal.starter and is_card(deal.starter, laid.starter)):
            return
        names = [laid.starter, *(name for name, _ in laid.plays)]
        taken = [name for name, card in zip(names, deal.cards, strict=False) if is_card(card, name)]
        if self.is_facing and len(deal.cards) > len(names):
            rested.pop(next((name for name in rested if is_card(deal.cards[-1], name)), ""), None)
        for name in taken:
            if rested.get(name, math.inf) - 0.3 <= self.now:
                delay = round(max(0, self.now - rested.pop(name)), 2)
                is_starter = name == laid.starter
                # Until each has played, the first deal's cards may be the cut for deal.
                is_held_back = deal.number == 1 and names.index(name) < self.truth.game.players
                if not (is_answer or is_held_back):
                    delays = self.result.starter_delays if is_starter else self.result.play_delays
                    delays.append(delay)

    def _press(self, key, is_answer=False):
        self.tell(f"{self.now:6.1f}   key: {key.name}")
        self.board.hear(KeyPressed(key), self.now)
        self._observe(is_answer)

    def _answer(self):
        """The player knows what was laid, and picks the answer that leads nearest to that."""
        for _ in range(MOST_ANSWERS):
            if not _is_asking(self.board.panel):
                return
            panel = replace(self.board.panel, now=self.now)
            self.tell(f"{self.now:6.1f}   asked: {self.board.questions[-1][1]}")
            self._press(max(_answers(panel), key=lambda key: self._worth(panel, key)), True)

    def _worth(self, panel, key):
        """Between answers that are equally true, one that names a card beats one that denies it."""
        after, _ = step(panel, KeyPressed(key))
        if _is_asking(after) and after.mode.wants_a_card and not panel.mode.wants_a_card:
            return max(self._worth(after, key) for key in _answers(after))[0], -1
        if after.mode == panel.mode and after.game is panel.game:
            return (-math.inf, 0, 0), 0
        doubt, agreement = panel.mode.doubt, self.truth.agreement(after.game.position)
        if key is Key.GO and doubt and doubt.is_of_a_past_deal:  # Skipping is the last resort.
            agreement = agreement._replace(minus_errors=agreement.minus_errors - 0.5)
        is_pegged = after.game is panel.game and bool(doubt)
        return agreement, (key is Key.GO) != is_pegged

    def _still_follows(self):
        """Whether this deal, or else the one before, began on the true score."""
        deal, had_failed = self.position.deal, bool(self.result.fault)
        opening, self.players.took_back = self.players.laid.opening, False
        self.result.deals += 1
        # The board may still be held up by a question at the end of the last deal.
        is_behind = not (deal.starter and is_card(deal.starter, self.players.laid.starter))
        scores = deal.opening.scores if deal.opening and not is_behind else self.position.scores
        if self.result.deals == 1 or self.truth.has_scores(scores, opening):
            self.result.fault, self.result.is_silent = "", False
        elif not had_failed:
            self._fail(f"deal {self.result.deals} began on {scores}, not {opening}")
        return not (had_failed and self.result.fault)

    def _fail(self, words):
        since = self._began_at[-2]
        self.result.fault = f"{words} (see {since:.0f} to {self.now:.0f} s)"
        self.result.is_silent = all(at < since for at, _ in self.board.questions)

    def _finish(self):
        result, scores, true = self.result, self.position.scores, tuple(self.truth.game.scores)
        self._answer()
        if self.truth.has_scores(self.position.scores, true):
            result.fault, result.is_silent = "", False
        elif not result.fault:
            self._fail(f"it ended on {scores}, not {true}")
        result.questions = [(round(at, 1), words) for at, words in self.board.questions]
        result.habits, result.seconds = dict(self.players.habits), round(self.now)
        return result


def _is_asking(panel):
    return isinstance(panel.mode, CameraQuestion)


def _answers(panel):
    prompt = panel.mode.prompt(panel)
    listed = [answer.keys[0] for answer in prompt.answers]
    return [*listed, *(key for key in RANK_KEYS if prompt.takes and key not in listed)]
