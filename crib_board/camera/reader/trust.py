"""Turns the networks' own chances into how often such a reading is right."""

import math
from collections.abc import Sequence
from dataclasses import replace

from crib_board.camera.reader.sightings import Index


def clues(index: Index) -> list[float]:
    """The odds that it is an index, that it is legible and that it is this rank, and a constant."""
    legible = sum(index.ranks)
    chances = index.found, legible, max(index.ranks) / legible
    bounded = (min(max(chance, 0.001), 0.999) for chance in chances)
    return [*(math.log(chance / (1 - chance)) for chance in bounded), 1]


def calibrated(index: Index, weights: Sequence[float]) -> Index:
    odds = sum(weight * clue for weight, clue in zip(weights, clues(index), strict=True))
    scale = min(1 / (1 + math.exp(-odds)) / max(index.ranks), 1 / sum(index.ranks))
    if index.card.rank != 7:
        return replace(index, ranks=tuple(chance * scale for chance in index.ranks))
    # The 1 of a covered ten passes for a 7, so a seven is never raised and a ten gets a share.
    ranks = [chance * min(scale, 1) for chance in index.ranks]
    share = min(2 * (1 - ranks[6]), 0.15 * ranks[6])
    ranks[6], ranks[9] = ranks[6] - share, ranks[9] + share
    return replace(index, ranks=tuple(ranks))
