"""Carries the likeliest few stories on, one thing at a time."""

import math
from collections.abc import Sequence
from operator import attrgetter, itemgetter
from typing import NamedTuple

from crib_board.camera.reasoning.clues import Clue, Table
from crib_board.camera.reasoning.explaining import ways
from crib_board.camera.reasoning.stories import Story
from crib_board.camera.tuning import Cost, Reasoning
from crib_board.game.position import Phase


class Step(NamedTuple):
    """The stories, best first, once one more of this group's things has been explained."""

    group: tuple[Clue, ...]
    stories: tuple[Story, ...]
    dropped: tuple[Story, ...] = ()
    """Close stories that there was no room for. Nothing may deny them unasked."""


def carried_on(
    root: Story, steps: Sequence[Step], groups: Sequence[tuple[Clue, ...]], table: Table
) -> tuple[tuple[Step, ...], bool]:
    """The steps that still hold and a bounded number more, and whether those are all."""
    done: list[Step] = []
    work = 0
    for group in (whole for whole in groups for _ in whole):
        if not work and len(done) < len(steps) and steps[len(done)].group == group:
            done.append(steps[len(done)])
        elif work >= Reasoning.WORK:
            return tuple(done), False
        else:
            _, stories, dropped = done[-1] if done else Step((), (root,))
            found = _explaining(stories, group, table)
            # Those that ended before the best began were about the cut for deal.
            began = min((slot.at for slot in found[0].all_slots), default=-math.inf)
            dropped += found[Reasoning.CLOSE_STORIES :] + _with_hidden_cards(found, group)
            dropped = tuple(old for old in dropped if old.slots and old.slots[-1].at >= began)
            done.append(Step(group, found[: Reasoning.CLOSE_STORIES], dropped))
            work += len(stories) * len(group)
    return tuple(done), True


def _with_hidden_cards(stories: Sequence[Story], group: tuple[Clue, ...]) -> tuple[Story, ...]:
    """A long gap may hide more cards than any story supposes, so later ones cannot rule it out."""
    times = {c.thing.arrived for c in group if Reasoning.LONG_GAP_SECONDS < c.gap < math.inf}
    close = (story for story in stories if story.cost < Cost.MARGIN)
    return tuple(s for s in close if any(not slot.laid and slot.at in times for slot in s.slots))


def _explaining(
    stories: Sequence[Story], group: tuple[Clue, ...], table: Table
) -> tuple[Story, ...]:
    offers = []
    for story in stories:
        left = [clue for clue in group if clue.thing.number not in story.explained]
        has_order = left[0].is_new and (story.deal.phase is not Phase.SHOW or story.is_finished)
        for clue in left if has_order and not table.is_facing else left[:1]:
            explained = story.explained | {clue.thing.number} if left[1:] else frozenset()
            for cost, told in ways(story, clue, table):
                offers.append((story.cost + cost, cost, told, explained))
    found: dict[object, Story] = {}
    best = math.inf
    for least, cost, told, explained in sorted(offers, key=itemgetter(0)):
        if least > best + (Cost.MARGIN if len(found) > Reasoning.STORIES else Cost.HOPELESS):
            break
        if longer := told():
            longer = longer._replace(cost=longer.cost + cost, explained=explained)
            alike = longer.game, *(slot.entry for slot in longer.all_slots), explained
            if alike not in found or longer.cost < found[alike].cost:
                found[alike], best = longer, min(best, longer.cost)
    kept = _worth_keeping(sorted(found.values(), key=attrgetter("cost")), best)
    return tuple(story._replace(cost=story.cost - best) for story in kept)


def _prospects(story: Story) -> object:
    """Stories that are alike in this will fare much the same with the things to come."""
    seats = sorted(slot.entry.seat for slot in story.slots)
    return story.deal.dealer, story.deal.count, story.deal.turn, *seats, story.explained


def _worth_keeping(stories: list[Story], best: float) -> list[Story]:
    """All that are close, and as many as there is room for of those that may yet catch up."""
    leaders = {_prospects(story): story for story in reversed(stories)}

    def has_hope(story: Story) -> bool:
        is_leader = leaders[_prospects(story)] is story
        return story.cost < best + (Cost.HOPELESS if is_leader else Cost.FAR_BEHIND)

    close = sum(story.cost < best + Cost.MARGIN for story in stories)
    return [*filter(has_hope, stories)][: max(close, Reasoning.STORIES)]
