"""What the board remembers of the table, and how the players' own inputs bear on it."""

import math
from contextlib import suppress
from dataclasses import dataclass, field, replace

from crib_board.camera.reasoning.clues import (
    Clue,
    Table,
    Visit,
    as_vouched_for,
    clue_to,
    in_groups,
    shift,
    together,
)
from crib_board.camera.reasoning.search import Step, carried_on
from crib_board.camera.reasoning.stories import Slot, Story, after, new_deal
from crib_board.camera.reasoning.verdict import Account, Doubt, Verdict, account_of, verdict_on
from crib_board.camera.tuning import Reasoning
from crib_board.errors import Refused
from crib_board.events import Seen
from crib_board.game.game import Game
from crib_board.game.inputs import Call, Dealer, Go, Input, Lay, Lead
from crib_board.game.mends.retelling import Entry, Role, entries_of, in_common, inputs_towards
from crib_board.game.position import Phase
from crib_board.game.setup import COMPUTER
from crib_board.rules import Card


@dataclass(frozen=True, slots=True, eq=False)
class Follower:
    """Every story begins with `root`, which is what the table has said or long accepted."""

    game: Game
    root: Story
    table: Table = Table()
    now: float = 0
    """The camera's own time, which may be well behind the board's."""
    gap: float = 0
    """For how long there has been no picture, since a card last came."""
    visits: dict[int, Visit] = field(default_factory=dict)
    clues: dict[int, Clue] = field(default_factory=dict)
    """For each thing that the root does not account for."""
    dismissed: frozenset[int] = frozenset()
    unmissed: frozenset[int] = frozenset()
    """The things before which, the table says, no card was missed."""
    vouched: frozenset[int] = frozenset()
    """The ranks that the reader was unsure of in this deck, and right about."""
    steps: tuple[Step, ...] = ()
    leader: Story | None = None
    """The best story at the last verdict."""
    verdict: Verdict | None = None
    """None while there is more thinking to do."""

    @classmethod
    def of(cls, game: Game, table: Table) -> "Follower":
        return cls(game, _as_told(game, [], -math.inf), table)

    @property
    def given(self) -> list[Entry]:
        return entries_of(self.game.position, self.root.number)

    @property
    def best(self) -> Account:
        return account_of(self.leader or self.root, self.given, self.table.is_facing)

    @property
    def in_view(self) -> list[Visit]:
        return [visit for visit in self.visits.values() if visit.left == math.inf]

    def bare_for(self) -> float:
        """For how long no card has been in view."""
        return self.now - max(
            (visit.left for visit in self.visits.values() if visit.card), default=math.inf
        )

    def is_time_to_ask(self, doubt: Doubt) -> bool:
        """A card that has just gone from sight may be under one that is about to be read."""
        lefts = (visit.left for visit in self.visits.values() if visit.left < math.inf)
        return self.now >= max(doubt.ask_at, max(lefts, default=-math.inf) + Reasoning.HAND_SECONDS)

    def is_holding_back(self, card: Card) -> bool:
        """Whether it has seen this card, which waits on a doubt about one that was pegged."""
        given = self.given
        if not (self.verdict and self.verdict.doubts(given)):
            return False
        best = self.verdict.best
        waiting = (slot.entry.card for slot in best.slots[in_common(best.entries, given) :])
        return any(seen and seen.rank == card.rank for seen in waiting)

    def at_table(self, table: Table) -> "Follower":
        if table.is_facing != self.table.is_facing:
            return Follower.of(self.game, table)
        return self if table == self.table else replace(self, table=table, steps=(), verdict=None)

    def seeing(self, seen: Seen) -> "Follower":
        if seen.is_first:
            table = self.table._replace(picture=(seen.width, seen.height))
            fresh = Follower.of(self.game, table)
            root = fresh.root._replace(homes=self.root.homes)
            return replace(fresh, root=root, now=seen.at, vouched=self.vouched)
        things = {thing.number: as_vouched_for(thing, self.vouched) for thing in seen.things}
        visits = dict(self.visits)
        changed_at, dismissed, gap = math.inf, self.dismissed, self.gap + seen.missed
        for number, visit in self.visits.items():
            if visit.left == math.inf and number not in things:
                visits[number], changed_at = visit._replace(left=seen.at), seen.at
        for number, thing in things.items():
            if (old := visits.get(number)) and old.left == math.inf and old.thing == thing:
                continue
            visits[number] = Visit.of(thing, old.gap if old else gap)
            changed_at = min(changed_at, thing.arrived)
            if not old and any(_is_unlifted(visits[n], visits[number]) for n in dismissed):
                dismissed |= {number}
        if changed_at == math.inf:
            return replace(self, now=seen.at, gap=gap)
        if any(visits[number].card for number in visits.keys() - self.visits.keys()):
            gap = 0
        clues, every = {}, list(visits.values())
        for number in (*self.clues, *(visits.keys() - self.visits.keys() - dismissed)):
            visit = visits[number]
            latest = visit.thing.arrived if visit.left == math.inf else visit.left
            is_touched = latest + Reasoning.TURNING_SECONDS >= changed_at
            clues[number] = (
                clue_to(visit, every, self.table.is_facing) if is_touched else self.clues[number]
            )
        now_seen = replace(
            self,
            now=seen.at,
            gap=gap,
            visits=visits,
            clues=clues,
            dismissed=dismissed,
            verdict=None,
        )
        return (
            now_seen._halved() if len(visits) > Reasoning.THINGS else now_seen._without_left_overs()
        )

    def _without_left_overs(self) -> "Follower":
        """Whole hands that lay there at the first look, and were swept up, were an earlier deal."""
        found = [clue for clue in self.clues.values() if clue.thing.unseen_for == math.inf]
        swept_at = max((clue.swept_at for clue in self.clues.values()), default=-math.inf)
        is_whole = len(found) > self.root.rules.players * (self.root.rules.hand_size - 1)
        if not is_whole or swept_at == -math.inf or self.given:
            return self
        return self._from(self.root, swept_at)

    def thinking(self) -> "Follower":
        """A bounded share of the work. It is all done once there is a `verdict`."""
        if self.verdict:
            return self
        groups = in_groups(
            [
                c._replace(missed=math.inf) if n in self.unmissed else c
                for n, c in self.clues.items()
            ]
        )
        steps, is_done = carried_on(self.root, self.steps, groups, self.table)
        last = steps[-1] if steps else Step((), (self.root,))
        verdict = verdict_on(last, self.given, self.table.is_facing) if is_done else None
        return replace(
            self, steps=steps, verdict=verdict, leader=last.stories[0] if verdict else self.leader
        )

    def inputs(self) -> list[Input]:
        """Those that would bring the game to what the stories agree on."""
        assert self.verdict
        story, agreed = self.verdict.best.story, self.verdict.agreed
        revealed = (v.thing.arrived for v in self.in_view if v.thing.unseen_for)
        if self.now < max(revealed, default=-math.inf) + Reasoning.HAND_SECONDS:
            return []  # More may be about to come back into sight.
        if self.verdict.starter_at and (starter := story.slots[0].seen):
            is_there = any(visit.thing.number == starter.number for visit in self.in_view)
            agreed = agreed if is_there and self.now >= self.verdict.starter_at else agreed[:-1]
        return [] if agreed == self.given else self.inputs_to(agreed, story)

    def inputs_to(
        self, entries: list[Entry], story: Story, must_finish: bool = False
    ) -> list[Input]:
        game, given, deal = self.game, self.given, self.game.position.deal
        swept = [slot.entry for slot in story.gathered] if story.is_dealt_again else []
        is_misdeal = in_common(swept, entries_of(game.position, deal.number)) > 1
        if is_misdeal and in_common(entries, given) < min(len(entries), len(given)):
            game = after(game, Call.MISDEAL) or game
        inputs = inputs_towards(game, entries, self.root.number, must_finish)
        return inputs if game is self.game else [Call.MISDEAL, *inputs]

    def can_ask(self) -> bool:
        """Not while the game waits for something else first, such as a count or the computer."""
        assert self.verdict
        position, agreed = self.game.position, self.verdict.agreed
        is_computers = position.opponent and self.game.awaited.seat == COMPUTER
        is_behind = in_common(agreed, self.given) < len(agreed)
        return not is_behind and not (is_computers and position.deal.phase is not Phase.SHOW)

    def account_with(self, doubt: Doubt, card: Card) -> Account:
        """The best in which this may be the doubtful card. Failing that, it was missed."""
        at, options = len(doubt.earlier), list(zip(doubt.options, doubt.accounts, strict=True))
        named = [a for slot, a in options if slot.entry.card and slot.rank == card.rank]
        unread = sorted(
            ((slot, account) for slot, account in options if not slot.entry.card),
            key=lambda pair: pair[1].story.cost + pair[0].cost_of_being(card),
        )
        for account in named + [account for _, account in unread]:
            entries = [*doubt.earlier, account.entries[at]._replace(card=card)]
            with suppress(Refused):
                self.inputs_to(entries, account.story, must_finish=True)
                return account
        slot, best = options[0]
        seat = 0 if slot.entry.role is Role.PLAY else slot.entry.seat
        unseen = Slot.unseen(slot.entry._replace(seat=seat, card=None), slot.at)
        return Account(best.story, [*best.slots[:at], unseen])

    def having_given(self, game: Game) -> "Follower":
        """After the camera's own inputs. A deal is let go of once the next is under way."""
        moved, deal = replace(self, game=game, verdict=None), game.position.deal
        story = moved.best.story
        if not (self.root.number < deal.number == story.number and len(deal.played) >= 2):
            return moved
        root = Story(deal.number, new_deal(story.rules, deal.dealer), homes=story.homes)
        return moved._from(root, story.slots[0].at)._forgetting(story.slots[0].at)

    def told(self, game: Game, chosen: Account | None = None, sure_of: int = 0) -> "Follower":
        """After the table's inputs, which stand. They may confirm the first cards of an account."""
        if not chosen and game is self.game:
            return self
        if not chosen and _cards_in(game) == _cards_in(self.game):
            return replace(self, game=game)
        account, deal = chosen or self.best, game.position.deal
        taken = account.slots[: sure_of if chosen else in_common(account.entries, self.given)]
        entries = entries_of(game.position, self.root.number)
        kept = taken if chosen else taken[: in_common(account.entries, entries)]
        root = _as_told(game, [slot for slot in kept if slot.entry.deal == deal.number], self.now)
        root = root._replace(played_on_at=self.root.played_on_at)
        story, is_named = account.story, isinstance(game.last, Dealer) or not game.last
        if is_named and deal.dealer:  # The seats are learnt afresh, from who leads.
            root = root._replace(named_at=self.now)
        elif game.setup.rules.players == story.rules.players:
            is_over = story.slots and (story.number < deal.number or not game.last)
            homes = (story.dealing(story.number + 1, 1, 0) if is_over else story).homes
            root = root._replace(homes=homes, is_first=root.is_first and not homes)
        since = max((slot.laid.arrived for slot in taken if slot.laid), default=-math.inf)
        is_opened = deal.number != self.game.position.deal.number or not deal.starter
        was_under_way = self.given or game.last is Call.NEXT_DEAL
        if is_opened and was_under_way and len(deal.cards) < 2 and not chosen:
            root = root._replace(gathered=tuple(slot for slot in taken if slot.seen))
            since = self._start_of(game, account)
        used = {thing.number for slot in taken for thing in (slot.laid, slot.seen) if thing}
        undone = {slot.seen.number for slot in taken[len(kept) :] if slot.seen}
        settled = replace(self, game=game, dismissed=self.dismissed | undone)._from(root, since)
        return settled.without(used, dismiss=False)

    def _start_of(self, game: Game, account: Account) -> float:
        """When the first thing came that may belong to a deal that the table has just opened."""
        number = game.position.deal.number
        if game.last and number > self.game.position.deal.number:
            for slot in account.slots:
                if slot.entry[:2] == (number, Role.STARTER):
                    return slot.at
        lying = [visit.thing.arrived for visit in self.in_view if visit.card]
        return lying[0] if len(lying) == 1 else math.inf

    def learning(self, slot: Slot, card: Card) -> "Follower":
        """The table has said which card this slot is, and so whether the reader's guess held."""
        guess = slot.seen and slot.seen.reading.card(0.5)
        if not (slot.seen and guess):
            return self
        if guess.rank != card.rank:
            return replace(self, vouched=self.vouched - {guess.rank})
        was_unsure = slot.seen.face * max(slot.seen.reading.ranks) < Reasoning.CLEARLY_READ
        return replace(self, vouched=self.vouched | {card.rank}) if was_unsure else self

    def dismissing(self, doubt: Doubt) -> "Follower":
        """The table says that the doubtful card was not played, and so that the game is right."""
        if thing := doubt.after_a_missed_card:
            revealed = (n for n, clue in self.clues.items() if together(clue.thing, thing))
            unmissed = self.unmissed.intersection(self.clues).union(revealed)
            if unmissed != self.unmissed:
                return replace(self, unmissed=unmissed, verdict=None)
        given = self.given
        closest = max(doubt.accounts, key=lambda account: in_common(account.entries, given))
        settled = self.told(self.game, closest, in_common(closest.entries, given))
        return settled.without(doubt.things(given))

    def playing_on(self) -> "Follower":
        """The table says that no card seen so far began the deal again."""
        root = self.root._replace(played_on_at=self.now)
        return replace(self, root=root, steps=(), verdict=None)

    def ignoring_all(self) -> "Follower":
        return self.without(set(self.clues), dismiss=False)

    def without(self, numbers: set[int], dismiss: bool = True) -> "Follower":
        """A thing that is dismissed stays so until it has been lifted."""
        clues = {number: clue for number, clue in self.clues.items() if number not in numbers}
        dismissed = self.dismissed | numbers if dismiss else self.dismissed
        return replace(self, clues=clues, dismissed=dismissed, verdict=None)

    def _from(self, root: Story, since: float) -> "Follower":
        """Think afresh, about the things that came with or after the one at this time."""
        groups = in_groups(list(self.clues.values()))
        later = [g for g in groups if any(clue.thing.arrived >= since for clue in g)]
        clues = {clue.thing.number: clue for group in later for clue in group}
        return replace(self, root=root, clues=clues, steps=(), leader=None, verdict=None)

    def _forgetting(self, before: float) -> "Follower":
        visits = {n: v for n, v in self.visits.items() if v.left > before or n in self.clues}
        return replace(self, visits=visits, dismissed=self.dismissed.intersection(visits))

    def _halved(self) -> "Follower":
        """With too much to remember, take the game as it stands and let the older things go."""
        times = sorted(visit.thing.arrived for visit in self.visits.values())
        middle, best = times[len(times) // 2], self.best
        settled = self.told(self.game, best, in_common(best.entries, self.given))
        return settled._from(settled.root, middle)._forgetting(middle)


def _is_unlifted(old: Visit, new: Visit) -> bool:
    is_prompt = new.thing.arrived < old.left + Reasoning.HAND_SECONDS
    reach = Reasoning.NUDGED if is_prompt else Reasoning.UNMOVED
    return old.card == new.card and shift(old.thing, new.thing) <= reach


def _cards_in(game: Game) -> object:
    """All of a game that bears on which card comes next."""
    deal = game.position.deal
    is_cut_short = deal.phase is Phase.DONE and len(deal.crib) < game.setup.rules.crib_size
    return game.setup, deal.number, deal.dealer, deal.cards, deal.turns, is_cut_short


def _as_told(game: Game, seen: list[Slot], now: float) -> Story:
    """The game's deal as a story. Its first cards have been `seen`."""
    deal = game.position.deal
    play = new_deal(game.setup.rules, deal.dealer)
    if deal.leader and deal.leader != play.position.deal.leader:
        play = play.after(Lead(deal.leader))
    given: list[Input] = [Lay(Card(deal.starter.rank))] if deal.starter else []
    given += [Lay(Card(t.card.rank), t.seat) if t.card else Go(t.seat) for t in deal.turns]
    for move in given:
        play = after(play, move) or play
    slots = [Slot.unseen(entry, now) for entry in entries_of(game.position, deal.number)]
    for place, old in enumerate(seen[: len(slots)]):
        was_missed = not (
            old.seen or old.entry.card
        )  # So it is not about to show, as keyed ones are.
        at = -math.inf if was_missed else old.at
        slots[place] = slots[place]._replace(at=at, laid=old.laid, seen=old.seen)
    is_closed = deal.phase is Phase.DONE
    return Story(
        max(1, deal.number), play, slots=tuple(slots), is_closed=is_closed, is_first=not deal.dealer
    )
