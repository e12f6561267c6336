"""Everything that the board shows, and the small moves that every screen is built from."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import ClassVar, NamedTuple

from crib_board.camera.reasoning.follower import Follower
from crib_board.decks import Deck
from crib_board.events import FaultKind, KeyPressed, PartStatus, Tapped
from crib_board.game.game import Game
from crib_board.game.happenings import (
    Counted,
    Dealt,
    Happening,
    Mended,
    StarterCut,
    Undone,
    happenings,
)
from crib_board.game.inputs import Call, Input
from crib_board.game.match.evening import Evening
from crib_board.game.match.scorecard import ScoreCard, result_of
from crib_board.game.prompts.asking import Camera
from crib_board.game.prompts.prompt import Prompt, pressing
from crib_board.keys import Key
from crib_board.panel.canvas import Canvas
from crib_board.panel.effects import Announce, Cue, Effect, Record, SaveChoices
from crib_board.rules import Card, Kind, Rules
from crib_board.settings.pairing import Pairing
from crib_board.settings.schema import Settings
from crib_board.settings.validate import Choices, with_choices
from crib_board.settings.wifi import Hotspot

SWEEP_SECONDS = 10
BACK = pressing("Back", Key.UNDO)

Action = Callable[["Panel"], "Panel"]


class Mode:
    """A screen in front of the game. By default UNDO backs out and MENU goes back to the game."""

    __slots__ = ()
    is_lasting: ClassVar[bool] = False
    """Whether it stays open under a message, which must then say what it wants."""
    is_lesson: ClassVar[bool] = False
    """Whether it teaches. The computer waits for it, and the page shows no other words."""

    def prompt(self, panel: "Panel") -> Prompt:
        """What it asks. The page is drawn from this."""
        raise NotImplementedError

    def draw(self, canvas: Canvas, panel: "Panel") -> None:
        """Its picture on the OLED, which by default is its prompt."""
        prompt = self.prompt(panel)
        canvas.title(prompt.line)
        canvas.paragraph(14, prompt.long, 4)
        for answer in (*prompt.answers, *prompt.offers)[:1]:
            canvas.footer(f"{answer.legend}: {answer.label.lower()}")

    def on_key(self, panel: "Panel", press: KeyPressed) -> "Panel | None":
        """The panel after a press, or None to close this screen and let the game have it."""
        if press.key is Key.UNDO:
            return panel.back()
        if press.key is Key.MENU:
            return panel.home()
        return self.press(panel, press.key) if press.key else panel

    def press(self, panel: "Panel", key: Key) -> "Panel | None":
        return None if key.rank else panel.back()

    def tap(self, panel: "Panel", tapped: Tapped) -> "Panel | None":
        return panel.nudging("Not now: UNDO first")


class Glance(Mode):
    """A screen that is only looked at: the game carries on with the next key or card."""

    __slots__ = ()

    def on_key(self, panel: "Panel", press: KeyPressed) -> "Panel | None":
        return self.press(panel, press.key) if press.key else panel

    def press(self, panel: "Panel", key: Key) -> "Panel | None":
        return None

    def tap(self, panel: "Panel", tapped: Tapped) -> "Panel | None":
        return None


@dataclass(frozen=True, slots=True)
class Message:
    """Fills the screen until the next input, which counts as usual."""

    title: str
    text: str


class LastGame(NamedTuple):
    """The game before this one, and the score card as it stood before that."""

    game: Game
    score_card: ScoreCard

    @property
    def standing(self) -> ScoreCard:
        return self.score_card.adding(result_of(self.game.position))


class WaitingRematch(NamedTuple):
    """A rematch that left the board when a mend took away the last game's win."""

    game: Game
    own_card: ScoreCard | None  # Unless it carried on the last game's.
    mended: tuple[Input, ...]  # The last game's inputs, ending with that mend.


class NewSticker(NamedTuple):
    """A tag that was named in mid-game, and the one that it replaced, if any."""

    deck: str
    tag: str
    card: Card
    old_tag: str


class CameraMoves(NamedTuple):
    """How the game came to stand as it does, for counting unasked and for keys that repeat."""

    changed_at: float = 0
    was_undone: bool = False
    is_count_unchecked: bool = False
    """Whether the last count is of cards that the camera read, so that nobody expects to claim."""
    unkeyed: tuple[tuple[Card, float], ...] = ()
    """The cards that the camera has laid and nobody has keyed since, each with its time."""


class TypedOne(NamedTuple):
    """A keyboard's 1, which is an ace unless a 0 follows before `until`."""

    press: KeyPressed
    until: float


@dataclass(frozen=True, slots=True)
class Learner:
    """The lessons that have been told, and a streak of hands for each thing to find."""

    is_on: bool = False
    told: frozenset[str] = frozenset()
    streaks: dict[Kind, int] = field(default_factory=dict)


@dataclass(frozen=True, slots=True, eq=False)
class Panel:
    settings: Settings
    game: Game
    score_card: ScoreCard  # As it stood before this game.
    last_game: LastGame | None = None
    waiting_rematch: WaitingRematch | None = None
    evening: Evening | None = None  # Only while it is under way.
    decks: tuple[Deck, ...] = ()
    pairings: tuple[Pairing, ...] = ()
    modes: tuple[Mode, ...] = ()
    message: Message | None = None
    note: str = ""  # One line, until the next input.
    faults: tuple[PartStatus, ...] = ()
    deck_in_use: str = ""
    new_stickers: tuple[NewSticker, ...] = ()
    swept: tuple[Card, ...] = ()
    swept_at: float = 0
    called_in_vain: Game | None = None  # Muggins was called here, and nothing had been missed.
    typed_one: TypedOne | None = None
    learner: Learner = field(default_factory=Learner)
    follower: Follower | None = None  # While the camera is on.
    camera_moves: CameraMoves = CameraMoves()
    wake_at: float = math.inf  # When the camera wants another look.
    page_url: str | None = None  # Where phones reach the page, if they can.
    hotspot: Hotspot | None = None  # The board's own network, while it is on that.
    can_power_off: bool = False
    # The daemon renews these before each step, so that the panel needs no clock and no dice.
    now: float = 0
    nonce: str = ""
    effects: tuple[Effect, ...] = ()

    @property
    def mode(self) -> Mode | None:
        return self.modes[-1] if self.modes else None

    @property
    def due(self) -> float:
        """When it next needs a `TimePassed`."""
        return min(self.wake_at, self.typed_one.until if self.typed_one else math.inf)

    @property
    def camera(self) -> Camera:
        """Where a camera is reading cards from. While it cannot see, the prompts ask for keys."""
        settings, failed = self.settings.camera, self.fault_in("Camera")
        can_see = not failed or failed.kind is FaultKind.WARNING
        return settings.placement if settings.enabled and can_see else None

    def fault_in(self, part: str) -> PartStatus | None:
        return next((status for status in self.faults if status.part == part), None)

    @property
    def standing(self) -> ScoreCard:
        """The score card with this game on it, once it is won."""
        return self.score_card.adding(result_of(self.game.position))

    @property
    def is_learning(self) -> bool:
        """Lessons know only the plain game, with the board counting."""
        position = self.game.position
        is_plain = self.learner.is_on and position.rules == Rules(target=position.rules.target)
        return is_plain and bool(position.deal.dealer) and not position.manual

    @property
    def is_in_a_lesson(self) -> bool:
        return any(mode.is_lesson for mode in self.modes)

    def without_lessons(self) -> "Panel":
        return replace(self.home(), learner=replace(self.learner, is_on=False))

    @property
    def is_between_games(self) -> bool:
        """Whether starting a game would leave none unfinished."""
        return bool(self.game.position.winner or not self.game.has_begun)

    def open(self, mode: Mode) -> "Panel":
        return replace(self, modes=(*self.modes, mode))

    def swap(self, mode: Mode) -> "Panel":
        return self.back().open(mode)

    def back(self) -> "Panel":
        return replace(self, modes=self.modes[:-1])

    def home(self) -> "Panel":
        return replace(self, modes=())

    def with_effects(self, *effects: Effect) -> "Panel":
        return replace(self, effects=(*self.effects, *effects))

    def announcing(self, happening: Happening) -> "Panel":
        return self.with_effects(Announce(happening))

    def with_note(self, note: str) -> "Panel":
        return replace(self, note=note)

    def nudging(self, note: str) -> "Panel":
        """Turn an input down with a note, and leave the screen open."""
        return self.with_note(note).with_effects(Cue.REFUSE)

    def without_menus(self) -> "Panel":
        return replace(self, modes=tuple(mode for mode in self.modes if mode.is_lasting))

    def with_message(self, title: str, text: str) -> "Panel":
        """Close the menus that this message hides, so that the next key cannot pick from them."""
        return replace(self.without_menus(), message=Message(title, text))

    def with_settings(self, choices: Choices) -> "Panel":
        """Change some settings. Raises `InputError`."""
        chosen = replace(self, settings=with_choices(self.settings, choices))
        return chosen.with_effects(SaveChoices(choices))

    def give(self, given: Input) -> "Panel":
        """Pass an input to the referee. Raises `Refused`."""
        game = self.game.after(given)
        happened = (Undone(happenings(self.game)),) if given is Call.UNDO else happenings(game)
        panel = replace(self, game=game, effects=(*self.effects, Record(given, game, happened)))
        match happened:
            case [Undone() | StarterCut() | Dealt(), *_]:
                return panel.sweeping(())
            case [Counted(is_crib=True), *_]:
                return panel.sweeping(game.position.deal.cards)
            case [Mended(Call.MISDEAL | Call.NEXT_DEAL), *_]:
                return panel.sweeping(self.game.position.deal.cards)
        return panel

    def giving_quietly(self, given: Input) -> "Panel":
        """The same, for an input that is not worth a word unless it changes a score."""
        game = self.game.after(given)
        if game.position.scores != self.game.position.scores:
            return self.give(given)
        return replace(self, game=game).with_effects(Record(given, game, ()))

    def sweeping(self, cards: tuple[Card, ...]) -> "Panel":
        """Have the readers ignore these cards while they are gathered up."""
        return replace(self, swept=cards, swept_at=self.now)

    def is_being_swept(self, card: Card) -> bool:
        is_recent = self.now - self.swept_at < SWEEP_SECONDS
        return is_recent and bool(card.suit) and card in self.swept
