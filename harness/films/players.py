"""People who act out a true game under a camera, or in front of one, with their habits."""

import math
import random
from collections import Counter
from dataclasses import replace

from crib_board.keys import RANK_KEYS, Key
from crib_board.sim.script import BACK, HAND, Pose
from harness.films.script import BODY, MUG, Script
from harness.films.truth import TrueDeal, deals_of
from harness.games import DECK, rank, total

LOOK, CHECK, TAKEN = "look", "check", "taken"
"""The players look up at the board; a deal's play is over; they wait for it to take a card."""
SIDES = {2: (0, 180), 3: (0, 120, 240), 4: (0, 90, 180, 270)}
"""The bearing of each seat's chair."""


class Players:
    """`play` adds to the script. It yields LOOK, CHECK, TAKEN or a key that somebody presses."""

    def __init__(self, truth, seed):
        self.truth, self.true, self.chance = truth, truth.game, random.Random(f"players {seed}")
        self.script, self.habits = Script(), Counter()
        self.rested = {}
        """When each card of this deal that is in plain view came to rest."""
        self.held_up = None
        """The card that was last shown to a facing lens."""
        self.switched_on = 0
        self.took_back = False

    @property
    def laid(self):
        return self.truth.laid[-1]

    def feels_like(self, habit, odds):
        if does := self.chance.random() < odds:
            self.habits[habit] += 1
        return does

    def begin(self, deal):
        self.truth.laid.append(replace(deal, plays=[], unplayed=[], crib=[]))
        self.rested = {}


class AtTheTable(Players):
    """Without `mishaps`, nothing keeps the camera from seeing each card as it is laid."""

    def __init__(self, truth, seed, mishaps=True):
        super().__init__(truth, seed)
        chance, is_pair = self.chance, self.true.players == 2
        self.deals = deals_of(self.true)
        self.has_one_pile = self.feels_like("one common pile", 0.15)
        self.spacing = chance.choice((0, 0.3, 0.3, 0.45, 0.8) if is_pair else (0, 0.3))
        self.reach = chance.uniform(0.8, 1.1) if is_pair else 1.5
        self.turns_down, self.pace = chance.random() < 0.4, chance.uniform(0.6, 1.6)
        self.keys_too = mishaps and chance.random() < 0.1
        self.pack_side = chance.choice((90, 270)) if is_pair else 180 / self.true.players
        self.is_late = mishaps and self.feels_like("switched on in mid-deal", 0.1)
        self.switched_on = math.inf if self.is_late else 0
        odds = {"a card never legible": 0.15, "stream stops": 0.12, "lean over two cards": 0.12}
        self.mishaps = {
            chance.randrange(len(self.deals)): mishap
            for mishap in odds
            if mishaps and chance.random() < odds[mishap]
        }
        """By the number of the deal that each befalls."""
        self.deals_in_view = self.feels_like("deal and throw in view", 0.4)
        self.untidiness = chance.choice((6, 6, 20))

    def in_view(self):
        """The corners of every place where a card may lie."""
        ends = (-0.3, self.true.kept - 0.7)
        widest = max(self.spacing, self.spread)
        poses = [self.slot(seat, end, widest) for seat in self.true.after(1) for end in ends]
        poses += self.crib_poses(1) if self.has_room_for_the_crib else []
        reach = 0.62 * self.script.card_height
        return [
            (pose.x + across, pose.y + down)
            for pose in (*poses, self.pack())
            for across in (-reach, reach)
            for down in (-reach, reach)
        ]

    def play(self):
        self.script.wait(0.6)
        if self.feels_like("cut for deal", 0.6):
            yield from self.cut_for_deal()
        for number, deal in enumerate(self.deals):
            may_misdeal = not (self.is_near_the_end(deal) or self.switched_on == math.inf)
            if may_misdeal and self.feels_like("sweep up and start again", 0.03):
                yield from self.false_start(deal.dealer)
            yield from self.deal(deal, self.mishaps.get(number))
        self.lay_the_card_that_shows_a_winning_go()
        for _ in range(45):  # Hands-free, each count is said before the next is made.
            self.script.wait(1)
            yield LOOK

    def is_near_the_end(self, deal):
        """A card that is taken back must not have won the game meanwhile."""
        return deal.opening is None or max(deal.opening) > self.true.target - 28

    @property
    def spread(self):
        return 0.45 if self.true.players == 2 else 0.3

    def side(self, seat):
        return SIDES[self.true.players][seat - 1]

    def middle(self):
        return Pose(self.script.width / 2, self.script.height / 2)

    def slot(self, seat, place, spacing, untidiness=4):
        """Where a seat's card goes, counting from its own left."""
        side, card, wobble = self.side(seat), self.script.card_height, self.chance.gauss
        along = (place - (self.true.kept - 1) / 2) * spacing * card
        pose = self.middle().towards(side, self.reach * card).towards(side - 90, along)
        return pose.moved(wobble(0, 6), wobble(0, 7))._replace(turn=side + wobble(0, untidiness))

    def on_the_pile(self, seat):
        """A loose stack or, where they space their cards, one row."""
        wobble, card = self.chance.gauss, self.script.card_height
        if self.spacing == 0.3 and self.true.players == 2:
            along = (len(self.laid.plays) - self.true.kept + 0.5) * self.spacing * card
            return Pose(
                *self.middle().moved(along, wobble(0, 8))[:2], self.side(seat) + wobble(0, 6)
            )
        pose = self.middle().moved(wobble(0, 24), wobble(0, 18))
        return pose._replace(turn=self.side(seat) + wobble(0, 18))

    def pack(self):
        far = 2.5 if self.true.players == 2 else 2.4
        pose = self.middle().towards(self.pack_side, far * self.script.card_height)
        return pose._replace(turn=self.chance.gauss(0, 8))

    @property
    def has_room_for_the_crib(self):
        return self.deals_in_view and self.true.players == 2 and self.spacing < 0.5

    def crib_poses(self, dealer):
        """Across the table from the pack, if there is room, or else where the dealer's hand lay."""
        places = range(self.true.crib_size)
        if not self.has_room_for_the_crib:
            return [self.slot(dealer, place, self.spread) for place in places]
        card, side = self.script.card_height, self.side(dealer)
        first = (
            self.middle().towards(self.pack_side + 180, 2.3 * card).towards(side + 90, 0.5 * card)
        )
        return [first.towards(side - 90, 0.3 * card * n)._replace(turn=side) for n in places]

    def deal_face_down(self, dealer):
        """Each player picks up a heap, and the crib stays on the table."""
        script, heaps = self.script, {}
        for seat in self.true.after(dealer):
            heaps[seat] = {f"dealt {seat} {n}": self.slot(seat, 1.5 + n / 3, 0.3) for n in range(3)}
            script.lay(heaps[seat], self.side(dealer), BACK, rest=0)
        for seat, heap in heaps.items():
            script.take(list(heap), self.side(seat), BACK)
        self.pause(1, 2)
        if self.has_room_for_the_crib:
            script.lay({"crib": self.crib_poses(dealer)[1]}, self.side(dealer), BACK)

    def cards_out(self):
        return [thing for thing in self.script.lying if thing in DECK]

    def pause(self, least, most):
        self.script.wait(self.pace * self.chance.uniform(least, most))

    def sweep(self, seat):
        if cards := self.cards_out():
            if self.feels_like("gather into a face-up pile", 0.3):
                heap = self.slot(seat, 2, 0)
                poses = {card: heap.moved(n, n) for n, card in enumerate(cards)}
                self.script.slide(poses, self.side(seat))
                self.pause(0, 1.5)
            self.script.take(cards, self.side(seat))
        self.script.smudged = set()
        self.script.wait(self.chance.uniform(2, 6))

    def cut_for_deal(self):
        for seat, card in enumerate(self.chance.sample(DECK, self.true.players), 1):
            self.script.lay({card: self.slot(seat, 1, 0.3)}, self.side(seat))
        self.pause(1, 3)
        yield LOOK
        self.sweep(1)

    def false_start(self, dealer):
        starter, *cards = self.chance.sample(DECK, 3)
        plays = list(zip(cards, self.true.after(dealer), strict=False))
        yield from self.deal(TrueDeal(dealer, starter, plays=plays))
        self.took_back = True
        self.sweep(dealer)

    def deal(self, deal, mishap=None):
        script, side = self.script, self.side(deal.dealer)
        if self.feels_like("flash a card", 0.25):
            pose = self.slot(deal.dealer, 1, 0.3)._replace(zoom=self.chance.uniform(1.05, 1.4))
            script.hold_up({self.chance.choice(DECK): pose}, self.chance.uniform(0.2, 0.7))
            script.wait(0.5)
        yield LOOK
        if "pack" not in script.lying:
            script.place("pack", self.pack(), BACK)
        if self.deals_in_view and "crib" not in script.lying:
            self.deal_face_down(deal.dealer)
        if mishap == "a card never legible" and deal.plays:
            self.habits[mishap] += 1
            script.smudged = {self.chance.choice(deal.cards)}
        self.begin(deal)
        self.lay(deal.starter, self.pack(), side)
        self.pause(0.8, 2.5)
        yield LOOK
        yield from self.the_play(deal, mishap)
        self.pause(1, 2)
        yield LOOK if deal.opening is None else CHECK
        if deal.counts or deal.crib or deal.unplayed:
            yield from self.show(deal)

    def the_play(self, deal, mishap):
        script, pile, unseen = self.script, [], ()
        if mishap in ("stream stops", "lean over two cards") and len(deal.plays) > 3:
            self.habits[mishap] += 1
            first = self.chance.randrange(len(deal.plays) - 2)
            unseen = first, first + 1
        for number, (card, seat) in enumerate(deal.plays):
            if total([*pile, card]) > 31:
                self.pause(0.5, 1.5)
                if number not in unseen[1:]:
                    self.turn_down(pile)
                pile = []
            if number in unseen[:1]:
                self.hide(mishap, seat)
            elif number not in unseen and self.switched_on < math.inf:
                held = [name for name, by in deal.plays[number:] if by == seat]
                yield from self.fidget(seat, held, pile)
            self.play_card(card, seat, is_seen=number not in unseen)
            pile.append(card)
            if number in unseen[1:]:
                self.reveal(mishap)
            if self.switched_on == math.inf and number == 1:
                self.switched_on, self.rested = script.now, {}
                script.wait(2)
            is_plain = card in self.rested and number not in unseen
            if self.keys_too and is_plain and self.feels_like("key a card that was seen", 0.05):
                script.wait(max(0, self.rested[card] + 1.4 - script.now))
                yield RANK_KEYS[rank(card) - 1]
            if number not in unseen[:1]:
                yield LOOK

    def hide(self, mishap, seat):
        if mishap == "stream stops":
            self.script.upset("stopped", 1)
        else:
            self.script.lean_over(self.middle(), self.side(seat))

    def reveal(self, mishap):
        if mishap == "stream stops":
            self.script.upset("stopped", 0)
        else:
            self.script.sit_back(self.script.lying[BODY].turn)
        self.script.wait(1)

    def lay(self, card, pose, side, is_seen=True):
        rested = self.script.lay({card: pose}, side, rest=self.chance.uniform(0, 0.25))
        if is_seen and card not in self.script.smudged:
            self.rested[card] = rested

    def play_card(self, card, seat, is_seen=True):
        place = sum(by == seat for _, by in self.laid.plays)
        own = self.slot(seat, place, self.spacing, self.untidiness)
        pose = self.on_the_pile(seat) if self.has_one_pile else own
        self.laid.plays.append((card, seat))
        is_blurred = is_seen and self.feels_like("the focus hunts", 0.015)
        if is_blurred:
            self.script.upset("defocus", self.chance.uniform(1, 2.2))
            self.script.upset("defocus", 0, after=self.chance.uniform(0.8, 1.1))
        self.lay(card, pose, self.side(seat), is_seen and not is_blurred)
        self.script.wait(is_blurred)
        self.pause(0.4, 1.4)

    def turn_down(self, pile):
        if self.turns_down and self.feels_like("turn down after a go", 1):
            seats = dict(self.laid.plays)
            for seat in self.true.after(1):
                if own := [card for card in pile if seat == (self.has_one_pile or seats[card])]:
                    self.script.turn_down(own, self.side(seat))

    def fidget(self, seat, held, pile):
        script, chance, side = self.script, self.chance, self.side(seat)
        if pile and self.feels_like("cover with a hand", 0.05):
            covered = script.lying[chance.choice([self.laid.starter, *pile])]
            script.cover(covered, side, chance.uniform(0.3, 3))
        if pile and self.feels_like("nudge", 0.05):
            card, owner = self.laid.plays[-1]
            nudged = script.lying[card].moved(chance.uniform(-14, 14), chance.uniform(-14, 14))
            script.slide({card: nudged}, self.side(owner))
        if self.feels_like("hold cards in view", 0.03):
            zoom, back = chance.uniform(1.25, 1.6), 0.7 * script.card_height
            fan = {
                card: self.slot(seat, n + 2, 0.35).towards(side, back)._replace(zoom=zoom)
                for n, card in enumerate(held)
            }
            script.hold_up(fan, chance.uniform(0.5, 2.5), tremor=chance.uniform(0.7, 2.5))
        if self.feels_like("lean over", 0.012):
            script.lean_over(self.slot(seat, 1, 0.3), side)
            script.wait(chance.uniform(0.3, 2))
            script.sit_back(side)
        if MUG not in script.lying and self.feels_like("put down a mug", 0.02):
            place = self.middle().towards(self.pack_side + 30, 3.1 * script.card_height)
            script.lay({MUG: place._replace(turn=chance.uniform(0, 360))}, self.pack_side + 30)
        if self.feels_like("knock the camera", 0.008):
            script.upset("knock", chance.uniform(-30, 30))
            script.wait(0.6)
        if self.feels_like("switch a lamp", 0.012):
            script.upset("light", chance.uniform(0.6, 1.1))
            script.upset("warmth", chance.choice((0, 0.4)))
            script.wait(0.3)
        others = [card for card in held[1:] if total([*pile, card]) <= 31]
        may_take_back = others and not (self.is_near_the_end(self.laid) or script.smudged)
        if may_take_back and self.feels_like("take a card back", 0.02):
            self.play_card(others[0], seat)
            script.take([others[0]], side)
            self.laid.plays.pop()
            self.rested.pop(others[0], None)
            self.took_back = True
            self.pause(0.3, 1)
            yield LOOK

    def show(self, deal):
        script = self.script
        if self.has_one_pile:
            script.take([card for card, _ in deal.plays], self.side(deal.dealer))
        for seat in self.true.after(deal.dealer):
            own = [card for card, by in deal.plays if by == seat]
            more = [card for card, by in deal.unplayed if by == seat]
            self.laid.unplayed += [(card, seat) for card in more]
            if self.has_one_pile or (own and self.feels_like("pick up to count", 0.5)):
                if not self.has_one_pile:
                    script.take(own, self.side(seat))
                script.wait(0.4)
                hand = self.chance.sample(own + more, len(own + more))
                poses = {card: self.slot(seat, n, self.spread) for n, card in enumerate(hand)}
            else:
                apart = max(self.spread, self.spacing)
                poses = {card: self.slot(seat, n, apart) for n, card in enumerate(more, len(own))}
            if poses:
                script.lay(poses, self.side(seat))
            if self.feels_like("move the starter", 0.25):
                beside = self.pack().towards(self.pack_side, -0.4 * script.card_height)
                script.slide({deal.starter: beside.towards(self.side(seat), 25)}, self.side(seat))
            self.pause(1.5, 3)
            yield LOOK
        if deal.crib:
            yield from self.turn_up_the_crib(deal)
        self.sweep(deal.dealer)
        yield LOOK

    def turn_up_the_crib(self, deal):
        script, side = self.script, self.side(deal.dealer)
        if self.has_room_for_the_crib:
            script.take(["crib"], side, BACK)
        else:
            script.take([c for c, by in deal.plays + deal.unplayed if by == deal.dealer], side)
        self.laid.crib += deal.crib
        poses = dict(zip(deal.crib, self.crib_poses(deal.dealer), strict=True))
        one_by_one = self.feels_like("turn the crib up card by card", 0.3)
        for group in [{card: pose} for card, pose in poses.items()] if one_by_one else [poses]:
            script.lay(group, side)
        for _ in range(self.chance.randint(3, 6)):
            script.wait(1)
            yield LOOK

    def lay_the_card_that_shows_a_winning_go(self):
        if self.true.acts[-1].kind in ("go", "idle go"):
            held = Counter(seat for _, seat in self.laid.plays)
            seats = self.true.after(self.laid.plays[-1][1])
            card = next(card for card in DECK if card[0] in "TJQK" and card not in self.laid.cards)
            self.play_card(card, next(seat for seat in seats if held[seat] < self.true.kept))


class FacingTheLens(Players):
    """They show each card, and key the dealer, COUNT and each go that no card implies."""

    def in_view(self):
        return None

    def play(self):
        self.habits["facing the lens"] += 1
        deals, deal = iter(deals_of(self.true)), None
        counts = self.true.players + 1
        for act in self.true.acts:
            if act.kind == "card" and counts > self.true.players:
                deal, counts = next(deals), 0
                self.script.wait(12 if self.truth.laid else 1)
                self.begin(deal)
            elif act.kind == "card" and act.seat:
                self.laid.plays.append((act.word, act.seat))
            elif act.kind == "card":
                self.laid.unplayed, self.laid.crib = deal.unplayed, deal.crib
            if act.kind == "card":
                yield from self.show(act.word)
                if act.seat and len(self.laid.plays) == len(deal.plays):
                    yield CHECK
            elif act.kind == "count" or (act.kind == "go" and act.needed):
                counts += act.kind == "count"
                yield Key[act.word.upper()]
                self.script.wait(3)
                yield LOOK
        self.script.wait(5)
        yield LOOK

    def show(self, card):
        chance, script = self.chance, self.script
        script.wait(chance.uniform(0.4, 1.2))
        if self.feels_like("show their own hand from afar", 0.1):
            x, fan = chance.uniform(200, 1000), chance.sample(DECK, chance.randint(1, 4))
            poses = {name: Pose(x + 35 * n, 560, 8 * n - 12, 0.75) for n, name in enumerate(fan)}
            script.hold_up(poses, 1, tremor=3)
        x, y = chance.uniform(400, 880), chance.uniform(280, 400)
        pose = Pose(x, y, chance.gauss(0, 10), chance.uniform(1.8, 2.7))
        self.held_up, self.rested[card] = card, script.raise_to_lens(card, pose, tremor=6)
        yield TAKEN
        script.wait(chance.uniform(0.2, 0.6))
        script.remove(card)
        script.remove(HAND)
        yield LOOK
