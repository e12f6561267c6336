"""What the leading stories agree on, and the question that their first difference raises."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, repeat
from typing import NamedTuple

from crib_board.camera.reasoning.search import Step
from crib_board.camera.reasoning.stories import Slot, Story
from crib_board.camera.tuning import SURE, Cost, Reasoning
from crib_board.events import Thing
from crib_board.game.mends.retelling import Entry, Role, in_common
from crib_board.rules import Card
from crib_board.rules.cards import JACK


class Account(NamedTuple):
    """A story, with all its slots in the order that the game has them or would."""

    story: Story
    slots: list[Slot]

    @property
    def entries(self) -> list[Entry]:
        return [slot.entry for slot in self.slots]


class Choice(NamedTuple):
    """A card that may have come next, with the best account that says so."""

    card: Card
    role: Role
    seat: int
    account: Account


@dataclass(frozen=True, eq=False)
class Doubt:
    """The `accounts`, best first, agree on the `earlier` cards, and each has one more."""

    earlier: list[Entry]
    accounts: list[Account]
    ask_at: float

    @property
    def options(self) -> list[Slot]:
        return [account.slots[len(self.earlier)] for account in self.accounts]

    @property
    def is_of_a_past_deal(self) -> bool:
        """Whether it is about a card that never showed, before the next deal began."""
        slot, later = self.options[0], self.accounts[0].slots[len(self.earlier) + 1 :]
        return not slot.seen and any(next_one.entry.role is Role.STARTER for next_one in later[:1])

    @property
    def after_a_missed_card(self) -> Thing | None:
        """If the best story supposes a card of the play unseen, the thing that made it do so."""
        slot, *later = self.accounts[0].slots[len(self.earlier) :]
        is_missed = slot.entry.role is Role.PLAY and not (slot.laid or slot.entry.card)
        return next((s.laid for s in later if s.laid), None) if is_missed else None

    def is_overtaken(self, by_deals: int) -> bool:
        story = self.accounts[0].story
        is_later = story.number >= self.options[0].entry.deal + by_deals
        return is_later and len(story.deal.played) >= 2

    def choices(self) -> list[Choice]:
        found: dict[object, Choice] = {}
        for slot, account in zip(self.options, self.accounts, strict=True):
            if card := slot.entry.card or slot.reading.card(0.5):
                choice = Choice(card, slot.entry.role, slot.entry.seat, account)
                found.setdefault((*slot.entry[:3], card.rank), choice)
        return list(found.values())

    def may_lack(self, entry: Entry) -> bool:
        return any(not any(map(entry.fits, account.entries)) for account in self.accounts)

    def things(self, given: list[Entry]) -> set[int]:
        """What the question is about, should the table say that it was not played."""
        is_short_crib = self.options[0].entry.role is Role.CRIB and not self.options[0].laid
        for account in self.accounts:
            new = account.slots[in_common(account.entries, given) :]
            if things := [thing.number for slot in new if (thing := slot.laid or slot.seen)]:
                return set(things if is_short_crib else things[:1])
        # In five-card, a card may be lacking only because later ones of the show were seen.
        best = self.accounts[0]
        return {s.laid.number for s in best.story.slots if s.laid and s not in best.slots}


class Verdict(NamedTuple):
    """`agreed` may be given to the game, but not a last starter before `starter_at`."""

    best: Account
    agreed: list[Entry]
    starter_at: float = 0
    doubt: Doubt | None = None

    def doubts(self, given: list[Entry]) -> bool:
        """Whether one of these may be wrong."""
        return bool(self.doubt and len(self.doubt.earlier) < len(given))


def account_of(story: Story, given: Sequence[Entry], is_facing: bool) -> Account:
    """A crib has no order, so it takes the game's. A card that was pegged stays sure."""
    slots: list[Slot] = []
    left = [*story.earlier, *story.in_order()]
    for known in chain(given, repeat(None)):
        if not left:
            break
        first = left[0].entry
        peers = [slot for slot in left if slot.entry[:3] == first[:3]]
        if first.role <= Role.PLAY:
            peers = left[:1]
        elif not is_facing:
            peers.sort(key=lambda slot: (not slot.entry.card, slot.rank, str(slot.entry.card)))
        alike = [s for s in peers if known and s.entry._replace(card=Card(s.rank)).fits(known)]
        slot = next((s for s in alike if s.entry == known), (alike or peers)[0])
        left.remove(slot)
        was_sure = known and alike and slot.seen and not slot.entry.card
        slots.append(slot._replace(entry=known) if known and was_sure else slot)
    return Account(story, slots)


def verdict_on(step: Step, given: list[Entry], is_facing: bool) -> Verdict:
    best, *close = (account_of(s, given, is_facing) for s in step.stories if s.cost < Cost.MARGIN)
    story, outcome = best.story, _outcome(best)
    is_early = story.is_first or (story.deal.played and story.slots[1].at < story.named_at)
    plain = [slot for slot in story.of(Role.PLAY) if slot.laid and slot.laid.face > SURE]
    if is_early and not given and len(plain) < story.rules.players:
        return Verdict(best, [])  # So far this may be the cut for deal.
    twins = [account for account in close if _outcome(account) == outcome]
    rivals = [
        other for other in close if _outcome(other) != outcome and _has_a_say(other, best, given)
    ]
    # A card that has merely gone from sight stays in the game.
    count = min(
        in_common(best.entries, account.entries if _has_more(account, given) else given)
        for account in (best, *rivals)
    )
    for entries in ([slot.entry for slot in lost.all_slots] for lost in step.dropped):
        if (common := in_common(entries, best.entries)) < len(entries):
            count = min(count, max(common, in_common(best.entries, given)))
    agreed = [_with_agreed_suit(entry, twins, rivals) for entry in best.entries[:count]]
    doubt = _doubt(agreed, [best, *rivals], given)
    if is_facing:
        return Verdict(best, agreed, doubt=doubt)
    crib = [entry for entry in agreed if entry[:2] == (agreed[-1].deal, Role.CRIB)]
    if len(crib) < story.rules.crib_size:  # A crib is taken whole.
        is_being_keyed = not any(slot.laid for slot in story.of(Role.CRIB))
        if not doubt and len(crib) > 1 and not is_being_keyed:
            last_at = story.slots[-1].at
            lacking = Account(story, [*best.slots, story.missing(last_at)])
            doubt = Doubt(agreed, [lacking], last_at + Reasoning.SLOW_ASK_SECONDS)
        agreed = agreed[: max(count - len(crib), in_common(agreed, given))]
    is_lone_starter = len(story.slots) == 1 and len(agreed) == len(best.slots)
    return Verdict(best, agreed, _starter_at(story, given) if is_lone_starter else 0, doubt)


def _has_a_say(rival: Account, best: Account, given: list[Entry]) -> bool:
    """The table has seen what was pegged, and would have objected to a wrong card."""
    is_misdeal_in_doubt = rival.story.is_dealt_again != best.story.is_dealt_again
    keeps_as_much = in_common(rival.entries, given) >= in_common(best.entries, given)
    if is_misdeal_in_doubt or keeps_as_much or not _contradicts(rival, given):
        return True
    return rival.story.cost + Cost.UNOPPOSED < Cost.MARGIN


def _with_agreed_suit(entry: Entry, twins: list[Account], rivals: list[Account]) -> Entry:
    in_the_crib = entry._replace(role=Role.CRIB, seat=0)
    claimants = [rival for rival in rivals if in_the_crib in rival.entries]
    if not entry.card or all(entry in other.entries for other in twins + claimants):
        return entry
    return entry._replace(card=Card(entry.card.rank))


def _starter_at(story: Story, given: list[Entry]) -> float:
    """When a lone card has lain long enough. After a misdeal, the lead must show who dealt."""
    starter = story.slots[0]
    if story.is_dealt_again and len(given) > len(story.earlier) + 1:
        return math.inf
    is_old = any(slot.entry.card == starter.entry.card for slot in story.gathered)
    is_dear = is_old or starter.rank == JACK
    return starter.at + (Reasoning.HEELS_SECONDS if is_dear else Reasoning.STARTER_SECONDS)


def _outcome(account: Account) -> object:
    """Stories that differ only in an order that changes no points are as good as one."""
    position = account.story.game.position
    cards = sorted(
        (*slot.entry[:3], (slot.entry.card and slot.rank) or 0) for slot in account.slots
    )
    earlier = [
        (slot.entry.seat, slot.rank)
        for slot in account.story.earlier
        if slot.entry.role is Role.PLAY
    ]
    return cards, earlier, position.scores, position.deal.count, position.deal.turn


def _doubt(agreed: list[Entry], accounts: list[Account], given: list[Entry]) -> Doubt | None:
    at, best = len(agreed), accounts[0]
    longer = [account for account in accounts if len(account.slots) > at]
    news = [account for account in longer if _has_news(account, given)]
    if not news or news[0].story.cost > Cost.WORTH_ASKING:
        return None
    options = [account.slots[at] for account in longer]
    since = news[0].slots[in_common(news[0].entries, given)].at
    is_crib = any(slot.entry.role is Role.CRIB for slot in options)
    is_blank = any(slot.laid and not slot.laid.corners for slot in options)
    scores = {account.story.game.position.scores for account in accounts}
    is_harmless = len(scores) == 1 and all(slot.entry.card for slot in options)
    if is_crib:
        since = max([since, *(slot.at for slot in best.story.of(Role.CRIB))])
    # Cards that lay there from the first look are put in order by the next round of cards.
    is_opening = not given and all(slot.entry.card for slot in options)
    if is_opening and len(best.story.deal.played) < 2 * best.story.rules.players:
        since = best.slots[-1].at if best.slots else since
    is_slow = is_opening or is_crib or is_blank or is_harmless or best is not news[0]
    patience = Reasoning.SLOW_ASK_SECONDS if is_slow else Reasoning.ASK_SECONDS
    latest = max(account.slots[-1].at for account in longer)
    return Doubt(agreed, longer, max(since + patience, latest + Reasoning.HAND_SECONDS))


def _contradicts(account: Account, given: list[Entry]) -> bool:
    return in_common(account.entries, given) < min(len(account.slots), len(given))


def _has_more(account: Account, given: list[Entry]) -> bool:
    return len(account.slots) > in_common(account.entries, given)


def _has_news(account: Account, given: list[Entry]) -> bool:
    """Whether it has more to tell than one starter or crib card, which the next will explain."""
    new, story = account.slots[in_common(account.entries, given) :], account.story
    is_lone_starter = len(story.slots) == 1 and sum(bool(slot.seen) for slot in new) == 1
    is_scant = len(new) == 1 or not any(slot.entry.card for slot in new)
    is_crib = all(slot.entry.role is Role.CRIB for slot in new)
    is_lone_crib_card = is_scant and is_crib and not story.is_finished
    return bool(new) and not (is_lone_starter or is_lone_crib_card)
