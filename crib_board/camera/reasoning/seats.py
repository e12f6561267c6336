"""Whose card a thing is: by the zones if they are given, or by where each player's cards go."""

import math
from collections.abc import Sequence
from itertools import chain, combinations
from statistics import fmean

from crib_board.camera.reasoning.clues import Clue, Table, apart
from crib_board.camera.reasoning.stories import Slot, Story
from crib_board.camera.tuning import Cost, Reasoning, cost_of
from crib_board.events import Point, Thing
from crib_board.game.mends.retelling import Role
from crib_board.game.setup import PERSON


def seat_costs(story: Story, clue: Clue, table: Table) -> tuple[list[float], bool]:
    """The cost of each seat's having laid it, and whether nothing tells the seats apart."""
    seats = range(1, story.rules.players + 1)
    if table.face_down is not None:
        return [0 if seat == PERSON else math.inf for seat in seats], False
    if table.is_facing:
        return [0 for _ in seats], True
    return (_by_zones(clue.thing, table), False) if table.zones else _by_habit(story, clue)


def _by_zones(thing: Thing, table: Table) -> list[float]:
    """A card on the line between two zones may be either's. Zones are in hundredths."""
    (x, y), (width, height) = thing.centre, table.picture
    far = [math.dist((100 * x / width, 100 * y / height), zone) for zone in table.zones]
    leeway = Reasoning.ZONE_LEEWAY * 100 * thing.size / height
    return [Cost.WRONG_ZONE * min(1, ((own - min(far)) / leeway) ** 2) for own in far]


def _by_habit(story: Story, clue: Clue) -> tuple[list[float], bool]:
    """Where the players have a place each, that counts. On a common pile, their arms do."""
    thing, seats, starter = clue.thing, range(1, story.rules.players + 1), story.slots[0].seen
    rows = [_things_of(story.of(Role.PLAY), seat) for seat in seats]
    homes = [_things_of(story.homes, seat) for seat in seats]
    known = [row + home for row, home in zip(rows, homes, strict=True)]
    distinct = _distinctness([things for things in known if things], thing)
    to_row, to_home = ([_nearest(things, thing) for things in group] for group in (rows, homes))
    to_starter = apart(starter, thing) if starter else math.inf
    pulls = [fmean(_dot(old.arm, thing.arm) for old in things) if things else 0 for things in known]
    # Until a card has been laid at home, the camera or the players may have been moved.
    is_at_home = any(
        _nearest(home, row[0]) <= _nearest([*chain(*homes)], row[0])
        for row, home in zip(rows, homes, strict=True)
        if row
    )
    wrong_home = Cost.WRONG_PLACE if is_at_home else Cost.WRONG_HOME
    costs = []
    for seat, row in enumerate(rows):
        own = min(to_row[seat], to_home[seat])
        if not known[seat]:
            has_rows = sum(map(bool, known)) > 1 and distinct > 0.5
            costs.append(_first_card_cost(min(*to_row, to_starter), has_rows, pulls, known))
            continue
        far = _excess(own if distinct else min(to_row), Reasoning.TWO_ROWS, Cost.FAR_FROM_OWN)
        far = cost_of((far, row))
        nearer_others = max(
            _excess(own, min(to_row), Cost.WRONG_PLACE - far),
            _excess(own, min(to_home), min(wrong_home, Cost.WRONG_PLACE - far)),
            _excess(own, to_starter, min(Cost.BY_THE_STARTER, Cost.WRONG_PLACE - far)),
        )
        order = cost_of((Cost.OUT_OF_ROW, thing.unseen_for and _doubles_back(row, thing)))
        arm = Cost.WRONG_ARM * min(1, max(pulls) - pulls[seat])
        on_a_pile = Cost.COMMON_PILE + arm
        costs.append(far + distinct * (nearer_others + order) + (1 - distinct) * on_a_pile)
    return costs, distinct < 0.5 and max(pulls) - min(pulls) < 0.5


def _first_card_cost(
    nearest: float, has_rows: bool, pulls: list[float], known: list[list[Thing]]
) -> float:
    """A seat that has laid nothing may lay anywhere, but for on the others' cards."""
    if nearest >= Reasoning.OVERLAPPING:
        return 0
    if has_rows:
        return Cost.WRONG_PLACE
    pull = max((pull for pull, things in zip(pulls, known, strict=True) if things), default=0)
    first = Cost.COMMON_PILE if sum(map(bool, known)) > 1 else Cost.FIRST_ON_A_PILE
    return max(Cost.COMMON_PILE, first + Cost.WRONG_ARM * pull * abs(pull))


def is_one_pile(story: Story, thing: Thing) -> bool:
    slots = [*story.homes, *story.of(Role.PLAY)]
    rows = [row for seat in {slot.entry.seat for slot in slots} if (row := _things_of(slots, seat))]
    return len(rows) < 2 or _distinctness(rows, thing) < 0.5


def lowest_seat(story: Story) -> int | None:
    """The seat that lies lowest or, if level, furthest left. It takes a round of cards."""
    seats = range(1, story.rules.players + 1)
    rows = [_things_of(story.of(Role.PLAY), seat) for seat in seats]
    laid_by, firsts = [s for s in seats if rows[s - 1]], [row[0] for row in rows if row]
    if len(firsts) < 2 or len(story.deal.played) < len(seats):
        return None
    places = [thing.centre for thing in firsts]
    if len(seats) == 2:
        # Cards point at their players, and each row may begin anywhere along the table's edge.
        (x, y), up = (places[0][0] - places[1][0], places[0][1] - places[1][1]), firsts[0].up
        across = _dot((x, y), up)
        are_parallel = abs(_dot(up, firsts[1].up)) > 0.8
        squared_up = [(across * up[0], across * up[1]), (0.0, 0.0)]
        if are_parallel and firsts[0].sizes_between(*squared_up) > Reasoning.OVERLAPPING:
            places = squared_up
    reach = Reasoning.BESIDE * firsts[0].size * (apart(*firsts[:2]) < Reasoning.TWO_ROWS)
    lows = [
        y + reach * thing.arm[1] - Reasoning.LEVEL * (x + reach * thing.arm[0])
        for (x, y), thing in zip(places, firsts, strict=True)
    ]
    return story.deal.dealer if max(lows) == min(lows) else laid_by[lows.index(max(lows))]


def _things_of(slots: Sequence[Slot], seat: int) -> list[Thing]:
    return [slot.laid for slot in slots if slot.entry.seat == seat and slot.laid]


def _nearest(things: list[Thing], thing: Thing) -> float:
    return min((apart(old, thing) for old in things), default=math.inf)


def _excess(own: float, other: float, most: float) -> float:
    """The cost of lying `own` from one's own cards, and only `other` from some other."""
    noise = Reasoning.PLACE_NOISE**2
    ratio = (own**2 + noise) / (other**2 + noise) if own > other else 1
    return min(most, Reasoning.PLACE_WEIGHT * math.log(ratio))


def _distinctness(rows: list[list[Thing]], near: Thing) -> float:
    """From 0 for a common pile to 1 for a row each."""
    middles = [(fmean(t.centre[0] for t in row), fmean(t.centre[1] for t in row)) for row in rows]
    least = min((near.sizes_between(*pair) for pair in combinations(middles, 2)), default=math.inf)
    share = (least - Reasoning.ONE_PILE) / (Reasoning.TWO_ROWS - Reasoning.ONE_PILE)
    return min(1, max(0, share))


def _doubles_back(row: list[Thing], thing: Thing) -> bool:
    """By more than the wobble of a stack."""
    wobble = Reasoning.NUDGED / 3
    return len(row) > 1 and apart(row[-2], thing) + wobble < apart(row[-2], row[-1])


def _dot(one: Point, other: Point) -> float:
    return one[0] * other[0] + one[1] * other[1]
