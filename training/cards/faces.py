"""Draws one card: a face of a made-up deck, a joker or a back."""

from dataclasses import dataclass, field

import cv2
import numpy as np
from numpy.typing import NDArray

from training.cards.art import Art
from training.cards.chance import Chance, Colour, Pixels

FOREIGN = 13
"""The rank of an index that is not English."""
CLUBS, DIAMONDS, HEARTS, SPADES = range(4)
TEN, JACK, QUEEN = 9, 10, 11
SHARES = 0.8, 1, 1.1, 0.9, 1.7, 1.3, 1, 1.2, 1.1, 1.2, 1.2, 1.4, 1.1, 0.5
"""How often each rank is drawn. Those that are easily mistaken come more often."""
INK_POINTS = 24
"""How many points of a rank, and of a pip, are followed to learn how much of it shows."""

_BLACK, _RED, _GREEN, _BLUE = (30, 30, 30), (45, 35, 200), (50, 130, 25), (190, 80, 35)
_ORANGE, _YELLOW = (25, 140, 235), (25, 195, 235)
FOUR_COLOURS = {
    CLUBS: [_GREEN, _GREEN, _GREEN, _BLUE, _BLACK],
    DIAMONDS: [_BLUE, _BLUE, _ORANGE, _YELLOW, _RED],
    SPADES: [_BLACK, _BLACK, _BLUE, _GREEN],
}
"""Decks differ on what each colour means, so the reader must go by a pip's shape."""

# The pips of the upper half, in columns -1 to 1 and rows 0 to 1/2. The first list is turned
# about to make the lower half; the second is not.
_CORNERS, _SIDES = [(-1, 0), (1, 0)], [(-1, 0.5)]
_EIGHT = [*_CORNERS, (-1, 1 / 3), (1, 1 / 3)]
LAYOUTS = {
    1: ([(0, 0)], []),
    2: ([(0, 0)], [(0, 0.5)]),
    3: (_CORNERS, []),
    4: (_CORNERS, [(0, 0.5)]),
    5: (_CORNERS + _SIDES, []),
    6: (_CORNERS + _SIDES, [(0, 0.25)]),
    7: ([*_CORNERS, *_SIDES, (0, 0.25)], []),
    8: (_EIGHT, [(0, 0.5)]),
    9: ([*_EIGHT, (0, 1 / 6)], []),
}


@dataclass
class Corner:
    rank: int
    suit: int
    points: NDArray[np.float64]
    """The index's top and bottom, then INK_POINTS of the rank's ink and of the pip's."""


@dataclass
class Face:
    picture: Pixels
    corners: list[Corner] = field(default_factory=list)


class Design:
    """A deck's proportions and colours. Letters and pips change with each card, for variety.

    A European deck has broad letters, often in four corners, and its pictures run round them.
    """

    def __init__(self, art: Art, chance: Chance, index_height: float, european: bool) -> None:
        self.art, self.chance, self.index, self.european = art, chance, index_height, european
        self.jumbo = chance.happens(0.05 if european else 0.2)
        share = chance.uniform(0.26, 0.4) if self.jumbo else chance.uniform(0.14, 0.25)
        self.height = round(index_height / share)
        self.width = round(self.height * chance.uniform(0.62, 0.73))
        self.corners = 4 if chance.happens(0.6 if european else 0.25) else 2
        self.paper = chance.near(chance.choice([(245, 245, 245)] * 3 + [(205, 232, 243)]), 4)
        dark = chance.uniform(10, 60)
        black = chance.near((dark + 3, dark, dark), 4)
        red = (chance.uniform(20, 75), chance.uniform(15, 60), chance.uniform(150, 245))
        self.inks = [black, red, red, black]
        if chance.happens(0.18):
            for suit, inks in FOUR_COLOURS.items():
                self.inks[suit] = chance.near(chance.choice(inks), 18)
        if chance.happens(0.12):
            faded = chance.uniform(0.15, 0.45)
            self.inks = [ink + faded * np.subtract(self.paper, ink) for ink in self.inks]

    def any_card(self) -> Face:
        kind = self.chance.random()
        if kind < 0.04:
            return self.back()
        if kind < 0.08:
            return self.joker()
        rank = self.chance.choices(range(14), SHARES)[0]
        return self.face(rank, self.chance.randrange(4))

    def back(self) -> Face:
        card = self._printed(self._blank(), self.paper)
        edge = round(self.width * self.chance.uniform(0.01, 0.08)) + 1
        inner = card[edge:-edge, edge:-edge]
        pattern = _fitted(self.chance.choice(self.art.backs), *inner.shape[1::-1])
        inner[:] = pattern[..., self.chance.sample(range(3), 3)]
        return Face(card)

    def joker(self) -> Face:
        chance = self.chance
        if chance.happens(0.35):
            return Face(_fitted(chance.choice(self.art.jokers), self.width, self.height))
        ink, letters = self._blank(), chance.choice(self.art.alphabets)
        tall = min(self.index * chance.uniform(0.3, 0.55), self.height / 8)
        wide = tall * chance.uniform(0.6, 1)
        for row, letter in enumerate("JOKER"):
            _stamp(ink, letters[letter], self.width * 0.1, tall * (1 + 1.15 * row), wide, tall)
        card = self._printed(_doubled(ink), chance.choice(self.inks))
        self._picture(card, chance.choice(self.art.jokers), self.width * 0.2, self.height * 0.15)
        return Face(card)

    def face(self, rank: int, suit: int) -> Face:
        chance, art = self.chance, self.art
        makers = art.font_pips, art.penned_pips, art.deck_pips
        pip = chance.choice(chance.choices(makers, (3, 4, 3))[0])[suit]
        ink = self._blank()
        points, clear = self._index(ink, rank, pip)
        places = [points]
        if self.corners == 4:
            reach = min(round(clear) + 1, self.width // 2)
            ink[:, -reach:] = ink[:, :reach]
            places.append(points + np.array([self.width - reach, 0]))
        places += [np.array([self.width - 1, self.height - 1]) - place for place in places]
        left = min(clear + self.width * chance.uniform(0, 0.04), self.width * 0.36)
        if self.european:
            left -= self.width * chance.uniform(0, 0.04)
        if rank >= JACK:
            card = self._court(ink, rank, suit, pip, left)
        else:
            card = self._printed(self._pips(ink, rank, pip, left), self.inks[suit])
        if self.european and chance.happens(0.35):
            edge = round(self.width * chance.uniform(0.01, 0.035))
            far = self.width - 1 - edge, self.height - 1 - edge
            cv2.rectangle(card, (edge, edge), far, chance.near((90, 90, 90), 25))
        if self.jumbo and chance.happens(0.5):
            tint = np.full((1, 1, 3), chance.near((190, 238, 250), 10), np.uint8)
            self._picture(card, tint, left, self.height * 0.1, framed=True)
        return Face(card, [Corner(rank, suit, place) for place in places])

    def _letter(self, rank: int) -> Pixels:
        chance, art = self.chance, self.art
        if rank == FOREIGN:
            return chance.choice(art.alphabets)[chance.choice("BBDDVVRRCFHEN1")]
        shares = (8, 2, 1) if self.european else (4, 5, 1.5)
        hands = chance.choices((art.font_ranks, art.penned_ranks, art.deck_ranks), shares)[0]
        letter = chance.choice(hands)[rank]
        # Heavy ink nearly closes a five into a six, and the reader must learn to see the gap.
        if letter.mean() < 45 or (letter.mean() < 140 and chance.happens(0.4)):
            more = chance.randint(2, 7)
            padded = cv2.copyMakeBorder(letter, *[more // 2] * 4, cv2.BORDER_CONSTANT)
            return cv2.dilate(padded, np.ones((more, more), np.uint8))
        return letter

    def _index(self, ink: Pixels, rank: int, pip: Pixels) -> tuple[NDArray[np.float64], float]:
        """Print the top left index. Returns its points, and how far right it reaches."""
        chance, size = self.chance, self.index
        letter = self._letter(rank)
        gap = size * chance.uniform(0.02, 0.19)
        tall = (size - gap) * chance.triangular(0.4, 0.74, 0.59)
        shape = letter.shape[1] / letter.shape[0]
        low, high = (0.58, 1.1) if rank == TEN else (0.4, 0.85)
        broad = 1.45 if self.european else 1
        wide = tall * min(chance.uniform(low, high) * broad, shape * 1.2)
        pip_tall = size - tall - gap
        pip_wide = pip_tall * chance.triangular(0.58, 1.2, 0.85)
        half = max(wide, pip_wide) / 2
        x = half + self.width * chance.uniform(0.012, 0.07) * broad
        top = self.height * chance.uniform(0.025, 0.065)
        boxes = [
            (letter, x, top + tall / 2, wide, tall),
            (pip, x + size * chance.gauss(0, 0.012), top + size - pip_tall / 2, pip_wide, pip_tall),
        ]
        points = [np.array([(x - 0.5, top - 0.5), (x - 0.5, top + size - 0.5)])]
        for box in boxes:
            inked = _stamp(ink, *box, locate=True)
            points.append(inked[np.linspace(0, len(inked) - 1, INK_POINTS).astype(int)])
        return np.concatenate(points), x + half

    def _pips(self, ink: Pixels, rank: int, pip: Pixels, left: float) -> Pixels:
        chance, middle = self.chance, self.width / 2
        wide = min(self.width * chance.uniform(0.16, 0.27), (middle - left) * 0.85)
        tall = wide * chance.uniform(1.05, 1.35)
        if rank == 0:
            ink, grown = _doubled(ink), chance.uniform(1, 2.4)
            if chance.happens(0.3):
                self._maker(ink, middle - left)
            _stamp(ink, pip, middle, self.height / 2, wide * grown, tall * grown)
            return ink
        column = middle - left - wide * chance.uniform(0.35, 0.7)
        top = self.height * (
            chance.uniform(0.2, 0.33) if self.jumbo else chance.uniform(0.12, 0.23)
        )
        pip = _fitted(pip, wide, tall)
        for places in LAYOUTS[rank]:
            for across, down in places:
                y = top + down * (self.height - 2 * top)
                _stamp(ink, pip, middle + across * column, y, wide, tall)
            if places is LAYOUTS[rank][0]:
                ink = _doubled(ink)
        return ink

    def _maker(self, ink: Pixels, reach: float) -> None:
        """The lines of small print that an ace often has."""
        letters = list(self.chance.choice(self.art.alphabets).values())
        tall = self.height * self.chance.uniform(0.03, 0.06)
        for row in range(3):
            for x in np.arange(-reach + tall, reach - tall, tall):
                place = self.width / 2 + x, self.height * 0.72 + row * tall * 1.4
                _stamp(ink, self.chance.choice(letters), *place, tall * 0.8, tall)

    def _court(self, ink: Pixels, rank: int, suit: int, pip: Pixels, left: float) -> Pixels:
        chance = self.chance
        # The first decks have the English pattern, which most real ones have.
        deck = chance.choice(self.art.courts[: 3 if chance.happens(0.5) else None])
        figure = deck[suit][min(rank - JACK, 2)]
        top = self.height * chance.uniform(0.03, 0.2 if self.jumbo else 0.13)
        card = self._printed(self._blank(), self.paper)
        if self.european and chance.happens(0.7):
            self._picture(card, chance.choice(self.art.courts)[suit][-1], left * 0.3, top)
            down, across = round(self.index * 1.15 + self.height * 0.05), round(left) + 1
            for view in (card, card[::-1, ::-1], card[::-1], card[:, ::-1])[: self.corners]:
                view[:down, :across] = self.paper
        else:
            self._picture(card, figure, left, top, framed=chance.happens(0.65))
        if chance.happens(0.6):
            wide = (self.width - 2 * left) * chance.uniform(0.22, 0.4)
            x, y = round(left) + 1, round(top) + 1
            for view in (card, card[::-1, ::-1]):
                view[y : y + round(wide * 1.35), x : x + round(wide * 1.1)] = self.paper
            _stamp(ink, pip, x + wide * 0.56, y + wide * 0.72, wide, wide * 1.2)
        return cv2.min(card, self._printed(_doubled(ink), self.inks[suit]))

    def _picture(
        self, card: Pixels, picture: Pixels, left: float, top: float, framed: bool = False
    ) -> None:
        chance, x, y = self.chance, max(1, round(left)), max(1, round(top))
        inner = card[y:-y, x:-x]
        picture = _fitted(picture, *inner.shape[1::-1])
        if chance.happens(0.3):
            picture = cv2.flip(picture, 1)
        inner[:] = cv2.multiply(inner, picture, scale=1 / 255)
        if framed:
            colour = chance.choice([self.inks[SPADES], (150, 80, 50), (150, 140, 140)])
            far = self.width - x - 1, self.height - y - 1
            cv2.rectangle(card, (x, y), far, colour, 1 + self.width // 200)

    def _blank(self) -> Pixels:
        return np.zeros((self.height, self.width), np.uint8)

    def _printed(self, ink: Pixels, colour: Colour) -> Pixels:
        shades = np.linspace(self.paper, colour, 256).astype(np.uint8)
        return cv2.applyColorMap(ink, shades[:, None])


def _doubled(ink: Pixels) -> Pixels:
    return cv2.max(ink, cv2.flip(ink, -1))


def _fitted(picture: Pixels, width: float, height: float) -> Pixels:
    size = max(1, round(width)), max(1, round(height))
    return cv2.resize(picture, size, interpolation=cv2.INTER_AREA)


def _stamp(
    ink: Pixels, shape: Pixels, x: float, y: float, width: float, height: float, locate=False
) -> NDArray[np.int64]:
    """Print a shape about a centre. Returns where its ink fell, if asked to locate it."""
    shape = _fitted(shape, width, height)
    left, top = max(0, round(x - width / 2)), max(0, round(y - height / 2))
    place = ink[top : top + shape.shape[0], left : left + shape.shape[1]]
    np.maximum(place, shape[: place.shape[0], : place.shape[1]], out=place)
    if not locate:
        return np.empty((0, 2), np.int64)
    return np.argwhere(shape >= shape.max() // 2)[:, ::-1] + (left, top)
