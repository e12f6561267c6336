"""What the parts tell the board. Drivers post these from their own threads."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto

from crib_board.keys import Key
from crib_board.rules import Card, Suit


@dataclass(frozen=True, slots=True)
class KeyPressed:
    """One debounced press. `pins` are those that the switch joins; a surveyed one has no `key`.

    A USB pad gives the key's `code` and its own `port` instead. Its MORE key has no `key` either.
    A digit from a keyboard `is_typed`: there 1 then 0 spells ten, and 0 is also a zero.
    """

    key: Key | None
    seat: int | None = None
    pins: tuple[int, ...] = ()
    code: int | None = None
    port: str = ""
    is_more: bool = False
    is_typed: bool = False


@dataclass(frozen=True, slots=True)
class Tapped:
    """A tag or label arrived at a reader; it is not reported again until it has left.

    `text` is a tag's id in upper-case hex or, if `is_name`, a card's name such as `5H`.
    If it `was_resting`, it lay on the reader moments ago or at start-up, and may not have moved.
    """

    text: str
    seat: int | None = None
    is_name: bool = False
    was_resting: bool = field(default=False, compare=False)


Point = tuple[float, float]


@dataclass(frozen=True, slots=True)
class Reading:
    """The chances of ace to king, and of each `Suit` in order."""

    ranks: tuple[float, ...] = (1 / 13,) * 13
    suits: tuple[float, ...] = (1 / 4,) * 4

    @classmethod
    def of(cls, card: Card) -> "Reading":
        """What a key or a tap says."""
        suits = tuple(float(suit is card.suit) if card.suit else 1 / 4 for suit in Suit)
        return cls(tuple(float(rank == card.rank) for rank in range(1, 14)), suits)

    def card(self, least: float) -> Card | None:
        """As much of the card as has at least this chance."""
        rank = max(self.ranks)
        return Card(self.ranks.index(rank) + 1, self.suit(least)) if rank >= least else None

    def suit(self, least: float) -> Suit | None:
        return list(Suit)[self.suits.index(max(self.suits))] if max(self.suits) >= least else None


@dataclass(frozen=True, slots=True)
class Thing:
    """Something like a card, for as long as it is in view in one place. Lengths are pixels."""

    number: int
    arrived: float
    reading: Reading
    face: float
    """The chance that it is a card's face at all."""
    centre: Point
    size: float
    """A fifth of a card's height here, in a picture that is `stretch` times as tall."""
    corners: tuple[Point, ...] = ()
    """Its indices. A card that cannot be read may have none."""
    up: Point = (0, 0)
    arm: Point = (0, 0)
    """The unit vector towards the arm that brought it, if one was seen."""
    unseen_for: float = 0
    """For how many seconds before it `arrived` the table could not be seen."""
    stretch: float = 1
    """How much a tilted camera has squashed the table."""

    def sizes_between(self, one: Point, other: Point) -> float:
        """A distance on the table near it, in its own `size`."""
        return math.hypot(one[0] - other[0], (one[1] - other[1]) * self.stretch) / self.size


@dataclass(frozen=True, slots=True)
class Seen:
    """Everything in view at the camera's own time. If it `is_first`, times and numbers restart."""

    at: float
    things: tuple[Thing, ...]
    width: int
    height: int
    is_first: bool = False
    missed: float = 0
    """For how many seconds there had been no picture, just before this."""


class FaultKind(Enum):
    """What a fault means for the board. Code asks this, and never looks at a fault's words."""

    STOPPED = auto()
    WARNING = auto()
    """The part still works."""
    NOT_ALLOWED = auto()
    """This is usual for a moment after plugging in, until udev sets the device's group."""


@dataclass(frozen=True, slots=True)
class PartStatus:
    """A part failed or, with no `fault`, works again or has been switched off.

    `part` and `fault` each fit a line of the OLED (21 characters). `detail` is for the log.
    """

    part: str
    fault: str | None
    detail: str = ""
    kind: FaultKind = FaultKind.STOPPED


PartEvent = KeyPressed | Tapped | Seen | PartStatus
Post = Callable[[PartEvent], None]
