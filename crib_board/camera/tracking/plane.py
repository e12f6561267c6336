"""The table's slant, and an index's size at each place on it, learnt from the cards there."""

import math
from collections import deque

import numpy as np

from crib_board.camera.reader.sightings import Index
from crib_board.camera.tuning import Tracking

# The logarithm of a size is linear in the terms of `_terms`. These are the means and spreads of
# their weights over all cameras: one that is tilted shrinks far cards, and upright ones most.
_MEANS = np.array([3.3, 0, 0.2, -0.1, 0])
_SPREADS = np.array([2, 0.12, 0.35, 0.22, 0.15])
_STRETCHES = np.linspace(1, 2, 11)
_DIAGONAL = math.radians(39)
"""From a card's side to the line between its indices. Decks differ by a few degrees."""


class Plane:
    def __init__(self, width: int, height: int) -> None:
        self._width, self._height = width, height
        self._known: deque[Index] = deque(maxlen=60)
        self._weights, self._covariance = _MEANS, np.diag(_SPREADS**2)
        self._misfits: deque[np.ndarray] = deque(maxlen=12)
        self.stretch = 1.0
        """How many times taller the picture must be for cards to have their true shape."""

    def learn_slant(self, one: Index, opposite: Index) -> None:
        side = opposite.up[0] - one.up[0] + 1j * _STRETCHES * (opposite.up[1] - one.up[1])
        diagonal = opposite.x - one.x + 1j * _STRETCHES * (opposite.y - one.y)
        self._misfits.append(np.minimum(abs(abs(np.angle(diagonal / side)) - _DIAGONAL), 0.4) ** 2)
        misfit = np.sum(self._misfits, axis=0) + 0.03 * np.log(_STRETCHES) ** 2
        self.stretch = float(_STRETCHES[misfit.argmin()])

    def learn(self, index: Index) -> None:
        if self.oddness(index) > Tracking.HELD_SECONDS:
            self._known.clear()  # The deck has been changed, or the camera raised.
        self._known.append(index)
        terms = np.array([self._terms(known.x, known.y, known.up) for known in self._known])
        sizes = np.log([known.size for known in self._known])
        noise = Tracking.SIZE_NOISE**2
        self._covariance = np.linalg.inv(np.diag(_SPREADS**-2.0) + terms.T @ terms / noise)
        self._weights = self._covariance @ (_MEANS / _SPREADS**2 + terms.T @ sizes / noise)

    def size_at(self, x: float, y: float) -> float | None:
        terms = self._terms(x, y, (math.sqrt(0.5), 0))
        return math.exp(terms @ self._weights) if self._known else None

    def oddness(self, index: Index) -> float:
        """The log odds, by its size, that it is in the air or is some smaller print."""
        terms = self._terms(index.x, index.y, index.up)
        excess = math.log(index.size) - float(terms @ self._weights)
        variance = float(terms @ self._covariance @ terms) + Tracking.SIZE_NOISE**2
        mean, spread = Tracking.HELD
        held = _log_density(abs(excess) - mean - 0.3 * (excess < 0), variance + spread**2)
        return held - _log_density(excess, variance)

    def _terms(self, x: float, y: float, up: tuple[float, float]) -> np.ndarray:
        across, down = (x - self._width / 2) / self._height, y / self._height - 0.5
        return np.array([1, across, down, 0.5 - up[0] ** 2, up[0] * up[1]])


def _log_density(error: float, variance: float) -> float:
    return -(error**2 / variance + math.log(variance)) / 2
