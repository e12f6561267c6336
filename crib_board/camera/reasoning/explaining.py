"""Every way in which a story can account for one more thing, and what each way costs."""

import math
from collections.abc import Iterator
from functools import partial

from crib_board.camera.reasoning import seats
from crib_board.camera.reasoning.clues import Clue, Table, apart, together
from crib_board.camera.reasoning.seen_again import seen_again
from crib_board.camera.reasoning.stories import Slot, Story, Way
from crib_board.camera.tuning import Cost, Reasoning, cost_of
from crib_board.events import Thing
from crib_board.game.awaiting import FIRST_GO
from crib_board.game.mends.retelling import Entry, Role
from crib_board.game.position import Phase

_STAND_INS = 1, 5, 10
"""Ranks for an unknown card: whichever it is, one of these allows much the same goes."""


def ways(story: Story, clue: Clue, table: Table) -> Iterator[Way]:
    yield _stray_cost(story, clue, table), lambda: story
    if table.face_down and clue.card in table.face_down:
        yield Cost.UNMOVED, lambda: story
        return
    yield from seen_again(story, clue, table)
    if story.cost + clue.laid > Cost.HOPELESS:
        return
    yield from _as_a_starter(story, clue, table)
    if story.slots and not story.is_finished:
        yield from _as_the_next_card(story, clue, table)
    if table.face_down is None and (clue.is_new or len(story.short_seats()) == 1):
        yield from _after_missed_cards(story, clue, table)


def _stray_cost(story: Story, clue: Clue, table: Table) -> float:
    is_crib_time = story.deal.phase is Phase.SHOW and not (
        story.is_finished and clue.thing.arrived > story.slots[-1].at + Reasoning.HAND_SECONDS
    )
    if clue.fanned > 1 and not is_crib_time:
        return min(clue.stray, Cost.FANNED)
    is_left_in_play = clue.stray > Cost.BURIED and story.deal.phase is Phase.PLAY
    if table.is_facing or not (is_left_in_play and clue.card and clue.is_new):
        return clue.stray
    played = (slot.laid for slot in story.of(Role.PLAY) if slot.laid)
    is_among = any(apart(old, clue.thing) < Reasoning.OVERLAPPING for old in played)
    return clue.stray + cost_of((Cost.STRAY_AMONG_PLAYED, is_among))


def _after_missed_cards(story: Story, clue: Clue, table: Table) -> Iterator[Way]:
    """Where cards could have been hidden since, two may be missing as easily as one."""
    cost, at = clue.missed, clue.thing.arrived
    if may_be_hidden := cost < math.inf and _may_hide_cards(story, clue, table):
        cost = Cost.MISSED_AND_HIDDEN if clue.gap else Cost.MISSED_IN_A_GAP
    if story.cost + cost + clue.laid > Cost.HOPELESS:
        return
    if story.is_finished and not story.shows_in(clue):
        story = story.dealing(story.number + 1, story.next_dealer, at)
    elif not story.deal.dealer:
        story = story.dealing(story.number, 1, at)
    stories = [*_with_a_missed_card(story, at, _STAND_INS)]
    has_time_for_two = not 0 < clue.gap < 2 * Reasoning.GAP_SECONDS
    for longer in stories[:] if may_be_hidden and has_time_for_two else ():
        dearer = longer._replace(cost=longer.cost + Cost.HIDDEN_TOO)
        stories += _with_a_missed_card(dearer, at, _STAND_INS[1:])
    for longer in stories:
        then = [*_as_the_next_card(longer, clue, table)]
        if longer.deal.phase is Phase.SHOW:  # The hands are being laid out to be counted.
            then += seen_again(longer, clue, table)
        yield from ((cost + more, told) for more, told in then)


def _may_hide_cards(story: Story, clue: Clue, table: Table) -> bool:
    """Whether cards that were laid unseen could now be turned down, or deep in a stack."""
    last, gap = story.slots[-1] if story.deal.pile else None, clue.gap
    if story.deal.played and story.slots[-1].at == -math.inf and clue.is_new:
        return math.inf > gap > 2 * Reasoning.GAP_SECONDS  # The table has just named one such card.
    if table.is_facing or not (last and last.seen and clue.is_new):
        return False
    came_back = last.seen is not last.laid and last.seen.unseen_for and len(last.seen.corners) > 1
    if came_back and last.seen.arrived + Reasoning.TOGETHER_SECONDS < clue.thing.arrived:
        return False  # It was still on top when the gap ended.
    if last.shows_in(clue):  # A corner of it may only be peeping from under a stack.
        laid = (slot.laid for slot in story.of(Role.PLAY) if slot.laid)
        is_stacked = any(apart(old, clue.thing) < Reasoning.NUDGED / 2 for old in laid)
        return is_stacked and gap > Reasoning.LONG_GAP_SECONDS
    if _cards_gone(story, clue) > 1 and (
        gap > Reasoning.GAP_SECONDS or story.deal.count < FIRST_GO
    ):
        return True
    is_one_stack = not table.zones and seats.is_one_pile(story, clue.thing)
    return gap > (Reasoning.GAP_SECONDS if is_one_stack else Reasoning.LONG_GAP_SECONDS)


def _with_a_missed_card(story: Story, at: float, ranks: tuple[int, ...]) -> Iterator[Story]:
    deal = story.deal
    if deal.phase is Phase.STARTER:
        missed = [Slot.unseen(Entry(story.number, Role.STARTER, deal.dealer, None), at)]
    else:
        laid_by = story.short_seats() if deal.count >= FIRST_GO else [deal.turn]
        entries = (Entry(story.number, Role.PLAY, seat, None) for seat in laid_by)
        missed = [Slot.unseen(entry, at, rank) for entry in entries for rank in ranks]
    for slot in missed if deal.phase is not Phase.SHOW else ():
        if longer := story.adding(slot):
            go = cost_of((Cost.GO, story.slots and slot.entry.seat != deal.turn))
            yield longer._replace(cost=longer.cost + go)


def _as_a_starter(story: Story, clue: Clue, table: Table) -> Iterator[Way]:
    may_slip = table.face_down is None and not table.is_facing
    if not story.slots:
        deals = [(0.0, story.number, story.deal.dealer)]
    elif story.is_finished:
        deals = [(0, story.number + 1, story.next_dealer)]
    elif not may_slip:
        return
    elif story.deal.phase is Phase.SHOW:
        deals = [(Cost.NO_CRIB, story.number + 1, story.next_dealer)]
    else:
        is_swept = story.had_its_starter and story.slots[-1].seen and not story.shows_in(clue)
        unswept = cost_of((Cost.OLD_CARD_OUT, not is_swept))
        misdeal = Cost.MISDEAL + Cost.MISDEAL_A_CARD * len(story.deal.played)
        deals = [(Cost.UNFINISHED + unswept, story.number + 1, story.next_dealer)]
        if clue.thing.arrived > story.played_on_at:
            deals.insert(0, (misdeal + unswept, story.number, story.deal.dealer))
    still_out = sum(slot.shows_in(clue) for slot in story.slots or story.gathered)
    base = clue.laid + Cost.OLD_CARD_OUT * min(2, still_out) + Cost.PLAYED_IN_A_FAN * clue.fanned
    homes = (
        ()
        if table.is_facing
        else story.of(Role.PLAY)
        if story.is_over and story.slots
        else story.homes
    )
    is_at_home = any(s.laid and apart(s.laid, clue.thing) < Reasoning.NUDGED for s in homes)
    base += cost_of((Cost.FAINT_STARTER, not clue.is_card), (Cost.STARTER_AT_HOME, is_at_home))
    for cost, number, expected in deals:
        is_anyones = story.is_first and number == story.number
        may_differ = may_slip and cost < Cost.NO_CRIB and story.slots + story.homes
        for seat in range(1, story.rules.players + 1):
            if is_anyones or seat == expected or may_differ:
                other = cost_of((Cost.OTHER_DEALER, not is_anyones and seat != expected))
                yield base + cost + other, partial(_starting, story, number, seat, clue)


def _starting(story: Story, number: int, dealer: int, clue: Clue) -> Story | None:
    starter = Slot.of(number, Role.STARTER, dealer, clue.thing)
    return story.dealing(number, dealer, starter.at).adding(starter)


def _as_the_next_card(story: Story, clue: Clue, table: Table) -> Iterator[Way]:
    if clue.card and clue.card.suit and any(slot.entry.card == clue.card for slot in story.slots):
        return
    starter, last, is_play = story.slots[0], story.slots[-1], story.deal.phase is Phase.PLAY
    waited = clue.thing.arrived - last.at
    is_keyed = last.entry.card and not last.seen and table.face_down is None
    had_cards = story.had_its_starter and starter.seen and starter.entry.card
    is_bare = had_cards and not table.is_facing and not story.shows_in(clue)
    is_slow = last is starter and not starter.entry.card and waited > Reasoning.LEAD_SECONDS
    cost = clue.laid + cost_of(
        (Cost.KEYED_UNSEEN, is_keyed and waited < Reasoning.KEYED_SECONDS),
        (Cost.AFTER_A_SWEEP if is_play else Cost.CRIB_APART, is_bare),
        (Cost.SLOW_LEAD, is_slow),
    )
    if is_play:
        yield from _in_the_play(story, clue, table, cost)
    else:
        yield cost + _crib_cost(story, clue, table), partial(_adding, story, clue, Role.CRIB, 0)
    if story.may_end_unspoken or (story.rules.one_count and not is_play):
        yield from _as_unplayed(story, clue, table, cost)


def _in_the_play(story: Story, clue: Clue, table: Table, cost: float) -> Iterator[Way]:
    deal, chances = story.deal, clue.thing.reading.ranks
    places, is_blind = seats.seat_costs(story, clue, table)
    gone = 0 if table.is_facing else _cards_gone(story, clue)
    likeliest = sorted(range(1, 14), key=lambda rank: -chances[rank - 1])[: 1 if clue.card else 2]
    is_read = max(chances) > Reasoning.PLAUSIBLE
    is_half_hidden = len(clue.thing.corners) == 1 and not (clue.card and clue.card.suit)
    for rank in likeliest if is_read else _STAND_INS:
        fits = deal.count + min(rank, 10) <= 31
        for seat in [deal.turn] if deal.count < FIRST_GO else story.short_seats():
            more = cost_of(
                (_go_cost(story, table, is_blind), fits and seat != deal.turn),
                (Cost.UNDER_AN_EARLIER, _lies_under_an_earlier(story, clue.thing)),
                (Cost.CARD_GONE if gone == 1 else Cost.PILE_GONE, fits and gone),
                (Cost.PLAYED_IN_A_FAN * clue.fanned, True),
                (Cost.HALF_HIDDEN, is_half_hidden and not table.is_facing),
                (math.log(max(chances) / chances[rank - 1]), is_read),
            )
            yield cost + places[seat - 1] + more, partial(_playing, story, clue, table, seat, rank)


def _go_cost(story: Story, table: Table, is_blind: bool) -> float:
    """Of the player whose turn it is having no card that fits."""
    if table.is_facing or not is_blind:
        return Cost.UNKEYED_GO if table.is_facing else Cost.GO
    deal = story.deal
    held, too_high = story.rules.hand_size - len(deal.hand(deal.turn)), 13 - (31 - deal.count)
    return Cost.BLIND_GO - held * math.log(max(too_high, 1) / 13)


def _lies_under_an_earlier(story: Story, thing: Thing) -> bool:
    """Of cards that come into sight together, one that shows whole was laid on the others."""
    laid = (slot.laid for slot in story.of(Role.PLAY) if slot.laid and len(slot.laid.corners) > 1)
    over = (old for old in laid if apart(old, thing) < Reasoning.NUDGED and together(old, thing))
    return len(thing.corners) == 1 and any(over)


def _cards_gone(story: Story, clue: Clue) -> int:
    """How many of this count's cards have gone, if it was cleared and not just laid on."""
    pile = story.of(Role.PLAY)[len(story.deal.played) - len(story.deal.pile) :]
    gone = [slot.seen for slot in pile if slot.seen and slot.entry.card and not slot.shows_in(clue)]
    is_buried = any(apart(thing, clue.thing) < Reasoning.OVERLAPPING for thing in gone)
    is_swept = clue.swept_at > story.slots[-1].at and not clue.thing.unseen_for
    is_bare = len(clue.in_view) <= 1 and len({slot.entry.seat for slot in pile}) > 1
    is_one_pile = is_bare and seats.is_one_pile(story, clue.thing)
    is_cleared = len(gone) == len(pile) and (not is_buried or (is_bare and not is_one_pile))
    return len(gone) if is_swept or is_cleared else 0


def _as_unplayed(story: Story, clue: Clue, table: Table, cost: float) -> Iterator[Way]:
    """Five-card's play ends at the first go, and then the rest of each hand is shown."""
    (places, is_blind), short = seats.seat_costs(story, clue, table), story.short_seats()
    fitted = clue.card and story.deal.turns[-1].count + clue.card.pips <= 31
    for seat in short:
        out_of_turn = Cost.UNKEYED_GO if is_blind else Cost.GO
        shown = [slot for slot in story.of(Role.SHOWN) if slot.entry.seat == seat and slot.seen]
        is_gathered = shown and not (table.is_facing or any(s.shows_in(clue) for s in shown))
        more = cost_of(
            (out_of_turn, seat != short[0]), (Cost.RENEGE, fitted), (Cost.CARD_GONE, is_gathered)
        )
        yield cost + places[seat - 1] + more, partial(_adding, story, clue, Role.SHOWN, seat)


def _crib_cost(story: Story, clue: Clue, table: Table) -> float:
    crib = story.of(Role.CRIB)
    seen = [slot.seen for slot in crib if slot.seen]
    nearest = 0 if table.is_facing else min((apart(old, clue.thing) for old in seen), default=0)
    is_alone = nearest > Reasoning.NUDGED and not any(slot.shows_in(clue) for slot in crib)
    last, came = story.slots[-1], clue.thing.arrived
    is_at_once = (
        last.laid and last.entry.role is Role.PLAY and came < last.at + Reasoning.HAND_SECONDS
    )
    return cost_of(
        (Cost.CRIB_AT_ONCE, is_at_once and not clue.thing.unseen_for),
        (Cost.MISSED, story.short_seats() and not crib),
        (Cost.BACK_AFTER_A_SWEEP, seen and clue.swept_at > seen[-1].arrived),
        (Cost.CRIB_APART, is_alone or nearest > Reasoning.BESIDE),
        (Cost.CRIB_IN_A_HAND * clue.old_company, clue.old_company > 1),
        (Cost.CRIB_COMPLETE, len(crib) == story.rules.crib_size - 1 and clue.is_card),
    )


def _adding(story: Story, clue: Clue, role: Role, seat: int, rank: int = 0) -> Story | None:
    longer = story.adding(Slot.of(story.number, role, seat, clue.thing, rank))
    return longer and longer._replace(had_its_starter=story.slots[0].shows_in(clue))


def _playing(story: Story, clue: Clue, table: Table, seat: int, rank: int) -> Story | None:
    """The first round of cards settles who is called seat 1, and so who dealt."""
    longer = _adding(story, clue, Role.PLAY, seat, rank)
    if not (longer and story.is_first and len(longer.deal.played) >= story.rules.players):
        return longer
    lowest = 1 if table.zones else seats.lowest_seat(longer)
    cost = longer.cost + cost_of((Cost.WRONG_SEAT_ONE, lowest not in (None, 1)))
    return longer._replace(cost=cost, is_first=not lowest)
