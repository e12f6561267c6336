"""The daemon."""

import gc
import logging
import secrets
import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

from crib_board.coach.jobs import Job
from crib_board.coach.thinker import Think
from crib_board.daemon.announcer import Announcer
from crib_board.daemon.computer import LEARNERS_PAUSE, PAUSE, Computer
from crib_board.daemon.display import Display
from crib_board.daemon.outcome import Outcome
from crib_board.daemon.recordings import Recordings, with_outcome
from crib_board.daemon.resuming import records_now, resume, save_choices
from crib_board.daemon.systemd import Service
from crib_board.devices.parts import Parts
from crib_board.events import KeyPressed, PartStatus, Tapped
from crib_board.game.happenings import Happening
from crib_board.game.match.scorecard import ScoreCard
from crib_board.panel import effects, events
from crib_board.panel.effects import Command, Cue, Effect
from crib_board.panel.events import Event
from crib_board.panel.screens.coach import scheme_in_use
from crib_board.panel.screens.service.keypads import LearningKeys
from crib_board.panel.screens.setup.starting import terms_of
from crib_board.panel.state import Panel
from crib_board.panel.step import step
from crib_board.settings.schema import Settings
from crib_board.store.store import Store
from crib_board.views.motion import cue_for
from crib_board.views.screen import Screen

log = logging.getLogger(__name__)

T = TypeVar("T")
Inbox = SimpleQueue[Event | Callable[[], None]]
_CHECK_EVERY = 1.0
_FROM_A_PERSON = (events.AnswerPicked, events.Requested, events.Chosen, events.PairRequest)
# Retry after 20 times the failed commit's duration, so that keys stay responsive.
_REST_PER_TRY, _LONGEST_REST = 20, 60.0
_LOST_PLAY = PartStatus(
    "Saved games",
    "the latest play is lost",
    "The file games.sqlite3-wal was deleted or spoilt, or the database is an older copy.",
)


class Daemon:
    """Any thread may `post`, `submit`, `call`, `stop`, and read `panel`, `screen` and `heard`.

    `settings` are those in force; `from_file` are the same before the board's own choices.
    """

    def __init__(
        self,
        settings: Settings,
        from_file: Settings,
        *,
        inbox: Inbox,
        store: Store,
        parts: Parts,
        think: Think,
        service: Service,
        clock: Callable[[], float] = time.monotonic,
        nonce: Callable[[], str] = lambda: secrets.token_hex(16),
    ) -> None:
        has_lost_play = store.has_lost_commits()
        self.panel = replace(resume(settings, store), can_power_off=service.can_power_off)
        self.heard = 0
        """How many presses and taps have been handled, stored and shown."""
        self.listeners: list[Callable[[Outcome], None]] = []
        """Called on the loop's thread after each commit, so they must not block."""
        self.from_file, self._inbox, self._store, self._parts = from_file, inbox, store, parts
        self._think, self._service, self._clock, self._nonce = think, service, clock, nonce
        self._display = Display(parts, self.panel, clock())
        self.announcer = Announcer(parts.send, self.panel.game, settings.voice)
        self._computer = Computer(think, wake=lambda: inbox.put(lambda: None))
        self.recordings = Recordings(store.folder, parts)
        self._check_due = self._retry_due = clock()
        self._running = True
        self._handle(PartStatus("Storage", None))
        self._handle(records_now(from_file, store))
        if has_lost_play:
            self._handle(_LOST_PLAY)

    @property
    def screen(self) -> Screen:
        return self._display.screen

    def post(self, event: Event) -> None:
        self._inbox.put(event)

    def submit(
        self, event: Event, check: Callable[[Panel, Event], None] | None = None
    ) -> Future[Outcome]:
        """As `post`, for a caller that wants the outcome. `check` may raise to stop the event."""

        def handle() -> Outcome:
            if check:
                check(self.panel, event)
            return self._handle(event)

        return self.call(handle)

    def call(self, errand: Callable[[], T]) -> Future[T]:
        """Run something on the loop's thread, after everything posted so far."""
        future: Future[T] = Future()

        def run() -> None:
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(errand())
                except Exception as error:
                    future.set_exception(error)

        self._inbox.put(run)
        return future

    def stop(self) -> None:
        """Finish what is queued, then return from `run`. Safe in a signal handler."""
        self._inbox.put(lambda: setattr(self, "_running", False))

    def run(self) -> None:
        # A full collection that walked every imported module would hold up a key for 40 ms.
        gc.freeze()
        self._service.ready()
        while self._running:
            due = min(self._display.due, self._computer.due, self.panel.due, self._check_due)
            self.turn(max(0, due - self._clock()))
        self._service.stopping()
        gc.unfreeze()

    def follow_records(self) -> None:
        """Take up what the page or a command has changed. Other threads must use `call`."""
        if self._store.changed_elsewhere():
            self._handle(records_now(self.from_file, self._store))

    def keep(self, kept: effects.Keep) -> None:
        """Save a value now. Other threads must use `call`."""
        self._save(kept, self.panel.settings)
        self._store.commit(retry=False)

    def turn(self, wait: float = 0) -> bool:
        """Handle one item, if one comes in time, and whatever is due. Says whether one came."""
        try:
            item = self._inbox.get(timeout=wait)
        except Empty:
            item = None
        if callable(item):
            item()
        elif item:
            self._handle(item)
        now = self._clock()
        for event in self._computer.events(now):
            self._handle(event)
        if now >= self.panel.due:
            self._handle(events.TimePassed())
        self._display.tick(now)
        if now >= self._check_due:
            self._check_parts_and_store(now)
        return item is not None

    def _handle(self, event: Event) -> Outcome:
        panel, cue, waiting = self.panel, None, [event]
        if not isinstance(event, events.RecordsChanged) and self._store.changed_elsewhere():
            waiting.insert(0, records_now(self.from_file, self._store))
        happened: list[Happening] = []
        while waiting:
            panel = replace(panel, now=self._clock(), nonce=self._nonce())
            panel, asked = step(panel, _logged(waiting.pop(0), panel))
            for effect in asked:
                cue = effect if isinstance(effect, Cue) else cue
                happened += _happenings_of(effect)
                self.recordings.note(effect, event, panel.now)
                waiting += self._carry_out(effect, panel.settings)
            waiting += self._commit(panel)
            if not waiting and self._store.changed_here():
                waiting.append(records_now(self.from_file, self._store))
        if panel.settings is not self.panel.settings:
            self._parts.reconfigure(panel.settings)
        self._parts.survey_keys(isinstance(panel.mode, LearningKeys))
        outcome = Outcome(event, panel.game, tuple(happened), panel.camera, panel.is_learning)
        was, self.panel, now = self.panel, panel, self._clock()
        by_hand = isinstance(event, KeyPressed | Tapped)
        # At night the camera's faults and questions must not wake the house; only play may.
        is_news = panel.game is not was.game if self._display.is_dark else bool(happened)
        if by_hand or is_news or isinstance(event, _FROM_A_PERSON):
            self._display.wake(now)
        self._display.show(panel, cue or cue_for(happened), now)
        if not self._display.is_dark:
            self.announcer.follow(outcome, panel.settings.voice)
        game = None if panel.is_in_a_lesson else panel.game
        pause = LEARNERS_PAUSE if panel.is_learning else PAUSE
        self._computer.follow(game, now, scheme_in_use(panel), pause)
        self.heard += by_hand
        for listener in tuple(self.listeners):
            listener(outcome)
        return outcome

    def _commit(self, panel: Panel, retry: bool = False) -> list[Event]:
        """Save what is waiting, and report if saving has stopped, restarted or met damage."""
        began = self._clock()
        trouble = self._store.commit(retry=retry)
        changed = bool(trouble) != bool(panel.fault_in("Storage"))
        if trouble and (retry or changed):
            now = self._clock()
            self._retry_due = now + min(_LONGEST_REST, _REST_PER_TRY * (now - began))
        statuses: list[Event] = []
        if changed:
            statuses.append(PartStatus("Storage", "NOT SAVING" if trouble else None, trouble or ""))
        if place := self._store.newly_set_aside():
            detail = f"What could be read was recovered. The old file is in {place.name}."
            statuses.append(PartStatus("Saved games", "damaged, recovered", detail))
        return statuses

    def _carry_out(self, effect: Effect, settings: Settings) -> list[Event]:
        store = self._store
        match effect:
            case effects.FindScoreCard(setup, is_fresh):
                setup, found = store.playing.card_for(setup, terms_of(settings))
                empty = ScoreCard.of(terms_of(settings), setup.rules.sides)
                return [events.ScoreCardFound(setup, empty if is_fresh else found)]
            case effects.Ask(job):
                self._think(job).add_done_callback(lambda done: self._answer(job, done))
            case Command.LOOK_UP_HISTORY:
                return [events.HistoryFound(*store.records())]
            case Command.SAVE_RECORDING:
                self.recordings.save(self.panel).add_done_callback(
                    lambda saving: self.post(events.Requested(partial(with_outcome, saving)))
                )
            case Command.POWER_OFF:
                self._service.power_off()
            case _:
                self._save(effect, settings)
        return []

    def _save(self, effect: Effect, settings: Settings) -> None:
        store = self._store
        match effect:
            case effects.Record(given, game):
                store.playing.record(given, game)
            case effects.StartGame(setup, card, is_fresh):
                store.playing.start_game(setup, card, is_fresh)
            case effects.NameSeats(names):
                store.playing.name_seats(names)
            case effects.ChangeTerms(terms):
                store.playing.change_terms(terms)
            case effects.SaveChoices(choices):
                save_choices(store, choices, settings, self.from_file)
            case effects.SaveDeck(deck):
                store.save_deck(deck)
            case effects.ForgetDeck(name):
                store.forget_deck(name)
            case effects.SaveTeaching(name):
                store.save_teaching(name)
            case effects.Keep(kind, name, None):
                store.table(kind).remove(name)
            case effects.Keep(kind, name, value):
                store.table(kind).put(name, value)
            case effects.SavePairings(pairings):
                store.save_pairings(pairings)
            case Command.BRING_BACK_LAST_GAME:
                store.playing.bring_back_last_game()

    def _answer(self, job: Job, done: Future[Any]) -> None:
        if error := done.exception():
            log.warning("The coach failed: %s", error)
        self.post(events.CoachReplied(job, None if error else done.result()))

    def _check_parts_and_store(self, now: float) -> None:
        self._check_due = now + _CHECK_EVERY
        if self._parts.check(now):
            self._service.alive()
        for event in self._commit(self.panel, retry=now >= self._retry_due):
            self._handle(event)
        self.follow_records()


def _happenings_of(effect: Effect) -> tuple[Happening, ...]:
    if isinstance(effect, effects.Announce):
        return (effect.happening,)
    return effect.happened if isinstance(effect, effects.Record) else ()


def _logged(event: Event, panel: Panel) -> Event:
    if isinstance(event, PartStatus):
        if event.fault:
            log.warning("%s: %s. %s", event.part, event.fault, event.detail)
        elif panel.fault_in(event.part):
            log.info("%s: the fault has gone", event.part)
    return event
