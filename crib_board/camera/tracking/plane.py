"""The table's slant, and a card's size at each place on it, learnt from the cards there."""

import cmath
import math
from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

import numpy as np

from crib_board.camera.reader.sightings import Index
from crib_board.camera.tuning import SURE, Tracking
from crib_board.events import Point

# The logarithm of a length is linear in the terms of `_terms`. These are the means and spreads of
# their weights over all cameras and decks.
_MEANS = np.array([3.3, 0, 0.25, 0, 0, 0, math.log(Tracking.DIAGONAL)])
_SPREADS = np.array([2, 0.12, 0.35, 0.15, 0.12, 0.15, 0.4])
_STRETCHES = np.arange(10, 21) / 10


class Span(NamedTuple):
    """A length on a card: an index's height, or the diagonal from one index to the other."""

    middle: Point
    line: complex
    is_diagonal: bool = False

    @property
    def noise(self) -> float:
        return Tracking.DIAGONAL_NOISE if self.is_diagonal else Tracking.SIZE_NOISE


def height_of(index: Index) -> Span:
    return Span((index.x, index.y), index.size * complex(*index.up))


def diagonal_of(corners: Sequence[Index]) -> Span | None:
    """Two corners along one side of a card are no diagonal."""
    spans = [
        Span(((one.x + other.x) / 2, (one.y + other.y) / 2), line, is_diagonal=True)
        for one, other in combinations(corners, 2)
        if math.dist(one.up, other.up) > 1
        if abs(np.angle((line := complex(one.x - other.x, one.y - other.y)) / complex(*one.up)))
        > Tracking.DIAGONAL_ANGLE / 3
    ]
    return max(spans, key=lambda span: abs(span.line), default=None)


class Plane:
    def __init__(self, width: int, height: int) -> None:
        self.stretch = 1.0
        """How many times taller the picture must be for cards to have their true shape."""
        self._width, self._height = width, height
        self._known: deque[Span] = deque(maxlen=80)
        self._misfits: deque[np.ndarray] = deque(maxlen=12)
        self._weights, self._covariance = _MEANS, np.diag(_SPREADS**2)

    def straightened(self, index: Index) -> Index:
        line = _stretched(height_of(index).line, self.stretch)
        up = line.real / abs(line), line.imag / abs(line)
        return replace(index, y=index.y * self.stretch, up=up, size=abs(line))

    def learn(self, corners: Sequence[Index]) -> None:
        """From the corners of one card that lies on the table."""
        if not (read := [index for index in corners if index.confidence >= SURE]):
            return
        if self.oddness(corners) > Tracking.HELD_SECONDS:
            self._known.clear()  # The deck has been changed, or the camera raised.
        self._known.append(min(map(height_of, read), key=self._oddness))
        if diagonal := diagonal_of(corners):
            self._known.append(diagonal)
            self._learn_slant(diagonal, corners)
        rows = np.array([np.divide(self._terms(span), span.noise) for span in self._known])
        terms, lengths = rows[:, 1:], rows[:, 0]
        self._covariance = np.linalg.inv(np.diag(_SPREADS**-2.0) + terms.T @ terms)
        self._weights = self._covariance @ (_MEANS / _SPREADS**2 + terms.T @ lengths)

    def _learn_slant(self, diagonal: Span, corners: Sequence[Index]) -> None:
        """Choose the stretch at which diagonals best make their usual angle with the sides."""
        ups = [complex(*index.up) for index in corners]
        side = sum(up * math.copysign(1, (up / diagonal.line).real) for up in ups)
        angles = [
            np.angle(_stretched(diagonal.line, by) / _stretched(side, by)) for by in _STRETCHES
        ]
        self._misfits.append(np.minimum(abs(np.abs(angles) - Tracking.DIAGONAL_ANGLE), 0.4) ** 2)
        misfit = np.sum(self._misfits, axis=0) + 0.03 * np.log(_STRETCHES) ** 2
        self.stretch = float(_STRETCHES[misfit.argmin()])

    def index_at(self, x: float, y: float) -> float | None:
        """The height of this deck's indices there, once they are straightened."""
        return self._expected(Span((x, y), 1))

    def size_at(self, x: float, y: float) -> float | None:
        """The same for a deck whose indices are of the usual size for its cards."""
        diagonal = self._expected(Span((x, y), 1 + 1j / self.stretch, is_diagonal=True))
        return diagonal and diagonal / Tracking.DIAGONAL

    def place_of(self, corners: Sequence[Index]) -> tuple[Point, float]:
        """The middle and the size of a card with these corners."""
        if diagonal := diagonal_of(corners):
            return diagonal.middle, abs(_stretched(diagonal.line, self.stretch)) / Tracking.DIAGONAL
        first = self.straightened(corners[0])
        size = self.size_at(corners[0].x, corners[0].y) or first.size
        # It is taken for the top left corner, which every deck has.
        way = -complex(*first.up) * cmath.rect(
            size * Tracking.DIAGONAL / 2, -Tracking.DIAGONAL_ANGLE
        )
        return (first.x + way.real, (first.y + way.imag) / self.stretch), size

    def _expected(self, span: Span) -> float | None:
        return math.exp(self._terms(span)[1:] @ self._weights) if self._known else None

    def oddness(self, corners: Sequence[Index]) -> float:
        """The log odds, by its size, that a card is in the air or is some smaller print."""
        diagonal = diagonal_of(corners)
        return min(map(self._oddness, [diagonal] if diagonal else map(height_of, corners)))

    def _oddness(self, span: Span) -> float:
        length, terms = np.split(self._terms(span), [1])
        excess = float(length[0] - terms @ self._weights)
        variance = float(terms @ self._covariance @ terms) + span.noise**2
        mean, spread = Tracking.HELD
        held = _log_density(abs(excess) - mean - 0.3 * (excess < 0), variance + spread**2)
        return held - _log_density(excess, variance)

    def _terms(self, span: Span) -> np.ndarray:
        """The logarithm of its straightened length, and then what that depends on."""
        (x, y), line = span.middle, _stretched(span.line, self.stretch)
        across, down = (x - self._width / 2) / self._height, y / self._height - 0.5
        turn = (line / abs(line)) ** 2 / 2
        shape = turn.real, turn.imag, turn.real * down
        return np.array([math.log(abs(line)), 1, across, down, *shape, span.is_diagonal])


def _stretched(line: complex, by: float) -> complex:
    return complex(line.real, line.imag * by)


def _log_density(error: float, variance: float) -> float:
    return -(error**2 / variance + math.log(variance)) / 2
