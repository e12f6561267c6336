"""From filmed frames to cards at rest, on the film's time."""

import cmath
from dataclasses import replace

import numpy as np
import pytest

from crib_board.camera.capture.frames import Frame
from crib_board.camera.capture.viewer import Viewer
from crib_board.camera.reader.sightings import Index
from crib_board.camera.tracking.plane import Plane
from crib_board.camera.tracking.stays import Corner, Stays
from crib_board.camera.tracking.tracker import Tracker
from crib_board.camera.tuning import SURE, Tracking
from crib_board.rules import Card, Suit
from crib_board.sim import props
from harness.films import BACK, MUG, Film, Pose, face, opening, reader, small_table


def names_in(things):
    return {str(card) for thing in things if (card := thing.reading.card(SURE))}


class Viewing:
    def __init__(self, script, lens=lambda frame, now: frame, is_facing=False, face=face):
        self.script, self.lens, self.now = script, lens, 0
        self.film, self.viewer = Film(script, face), Viewer(Tracker(reader(), is_facing), is_facing)
        self.cards, self.ever, self.troubles = set(), set(), set()

    def run(self, more=0.5):
        self.script.wait(more)
        while self.now < self.script.now:
            picture = self.lens(self.film.frame(self.now).picture, self.now)
            if seen := self.viewer.look(Frame(np.ascontiguousarray(picture), self.now)):
                self.cards = names_in(seen.things)
                self.ever |= self.cards
                self.blanks = [t.centre for t in seen.things if not t.corners and t.face > 0.5]
            self.troubles.add(self.viewer.health().trouble)
            self.now = self.viewer.due
        return self.cards


def test_a_card_is_seen_once_it_rests_and_until_it_goes():
    table = Viewing(script := small_table())
    script.lay({"KS": Pose(300, 200, 170)}, 0)
    assert table.run(0.3) == {"KS"}
    script.lay({MUG: Pose(520, 100)}, 180)
    assert table.run() == {"KS"}
    script.take(["KS"], 0)
    assert table.run() == set()
    assert table.troubles == {None}


def worn(card):
    """The fives have lost their indices."""
    picture = face(card).copy()
    for index in ((4, 8, 46, 95), (204, 255, 246, 342)) if card.rank == 5 else ():
        picture.paste(props.PAPER, index)
    return picture


def test_something_white_that_has_always_lain_there_is_no_card():
    (script := small_table()).place("5S", Pose(500, 180))
    script.wait(1)
    script.cover(Pose(500, 180), 0, 0.5)
    script.place("4H", Pose(80, 180))
    table = Viewing(script, face=worn)
    assert (table.run(1.5), table.blanks) == ({"4H"}, [])


def test_a_card_with_no_index_is_seen_but_backs_and_mugs_are_not():
    table = Viewing(script := opening(), face=worn)
    script.place(MUG, Pose(560, 70))
    for n in range(3):
        script.place(f"back {n}", Pose(430 + 38 * n, 270, 40), BACK)
    table.run(1.5)
    assert table.blanks == []
    script.lay({"5S": Pose(345, 95, 183)}, 180)
    table.run(1.5)
    assert table.blanks == [pytest.approx((360, 95), abs=25)]


class Told:
    """Stays, with readings that are simply stated, on a table where nothing else moves."""

    def __init__(self):
        self.stays, self.now = Stays(self, Plane(1280, 720)), 0

    def moved_at(self, *_):
        return self.since

    def arm_at(self, *_):
        return 0, 0

    def unseen_before(self, _):
        return 0

    def read(self, *corners, seconds=0.3):
        """After a movement, the whole table reads as these corners and stays so."""
        self.since = self.now = self.now + 0.1
        found = [
            Corner(index, self.since, self.now + 0.1, sharpness) for index, sharpness in corners
        ]
        self.stays.note(found, lambda _: True)
        self.now += seconds
        return list(self.stays.things(self.now))


def card(name, x, y, size=30, sharpness=0.9, far_size=None):
    """Its two corners."""
    known = Card.parse(name)
    ranks = tuple(0.999 * (rank == known.rank) for rank in range(1, 14))
    suits = tuple(float(suit is known.suit) for suit in Suit)
    return [
        (
            Index(x + way * 1.4 * size, y + way * 1.8 * size, (0, way), tall, 0.9, ranks, suits),
            sharpness,
        )
        for way, tall in ((-1, size), (1, far_size or size))
    ]


def test_a_card_that_comes_into_focus_is_one_card_and_a_pair_on_a_stack_is_two():
    table = Told()
    [blurred] = table.read(*card("4D", 500, 400, sharpness=0.55))
    [sharp] = table.read(*card("4C", 503, 405))
    [stacked] = table.read(*card("4S", 503, 405))
    assert [names_in([thing]) for thing in (sharp, stacked)] == [{"4C"}, {"4S"}]
    assert blurred.number == sharp.number != stacked.number


def test_a_pair_on_a_stack_is_two_cards_although_the_first_suit_was_unsure():
    table = Told()
    unsure = [
        (replace(index, suits=(0.8, 0.2, 0, 0)), sharp) for index, sharp in card("3C", 500, 400)
    ]
    [first] = table.read(*unsure, seconds=2)
    [second] = table.read(*card("3D", 515, 410))
    assert first.number != second.number


def test_a_pip_that_passes_for_the_far_corner_for_a_moment_does_not_lose_the_card():
    table, lying = Told(), []
    for name, x in (("4H", 200), ("7C", 500), ("9D", 1100)):
        table.read(*(lying := lying + card(name, x, 150)), seconds=2)
    near, (far, sharpness) = card("8C", 800, 500)
    pip = replace(far, x=far.x - 30, y=far.y - 45, ranks=(0.26, *[0] * 12))
    assert "8C" not in names_in(table.read(*lying, near, (pip, sharpness)))
    assert "8C" in names_in(table.read(*lying, near, (far, sharpness)))


def test_size_is_judged_on_the_plane_of_a_tilted_table():
    table, lying = Told(), []
    for name, x, y, size in (("4H", 200, 360, 29), ("7C", 600, 150, 21), ("8D", 600, 600, 40)):
        table.read(*(lying := lying + card(name, x, y, size)), seconds=2)
    near, held = card("KS", 900, 620, 42), card("QS", 900, 140, 31)
    assert names_in(table.read(*lying, *near, *held)) == {"4H", "7C", "8D", "KS"}
    assert "QS" not in names_in(table.read(*lying, *held, seconds=4))


@pytest.mark.parametrize("stretch", [1, 1.3, 1.7])
def test_the_slant_is_learnt_from_the_shapes_of_cards(stretch):
    plane = Plane(1280, 720)
    for turn in (0, 0.5, 1.2, 2.0):
        up = cmath.rect(30, turn)
        to_corner = up * cmath.rect(Tracking.DIAGONAL / 2, -Tracking.DIAGONAL_ANGLE)
        corners = []
        for way, (index, _) in zip((1, -1), card("4H", 0, 0), strict=True):
            line = way * complex(up.real, up.imag / stretch)
            x, y = 600 + way * to_corner.real, 400 + way * to_corner.imag / stretch
            unit = line.real / abs(line), line.imag / abs(line)
            corners.append(replace(index, x=x, y=y, up=unit, size=abs(line)))
        plane.learn(corners)
    assert plane.stretch == pytest.approx(stretch, abs=0.1)
    assert plane.place_of(corners) == (pytest.approx((600, 400)), pytest.approx(30, rel=0.07))


def test_a_large_pip_that_reads_as_an_index_does_not_make_its_card_seem_held_up():
    table, starter = Told(), card("4H", 200, 360)
    table.read(*starter, seconds=2)
    assert names_in(table.read(*starter, *card("AC", 400, 360, far_size=41))) == {"4H", "AC"}


def test_a_new_corner_is_not_paired_with_one_that_peeps_out_from_beneath():
    table, old, new = Told(), card("9H", 300, 300)[0], card("QD", 300, 300)[1]
    table.read(old, seconds=3)
    assert names_in(table.read(old, new)) == {"9H", "QD"}


def test_two_corners_that_come_together_and_read_differently_are_one_card():
    near, (far, sharpness) = card("2H", 300, 300)[0], card("2D", 300, 300)[1]
    far = replace(far, suits=(0, 0.95, 0.05, 0))
    assert len(Told().read(near, (far, sharpness))) == 1


def test_two_corners_that_waver_between_the_same_ranks_are_not_sure():
    ranks = (0, 0, 0, 0, 0.15, 0.85, 0, 0, 0, 0, 0, 0, 0)
    corners = [(replace(index, ranks=ranks), sharp) for index, sharp in card("6D", 300, 300)]
    [thing] = Told().read(*corners)
    assert not thing.reading.card(SURE)


def test_cards_that_lie_there_from_the_first_frame():
    (script := small_table()).place("KS", Pose(300, 200))
    assert Viewing(script).run() == {"KS"}


def test_a_card_in_a_trembling_hand_is_never_seen():
    table = Viewing(script := opening())
    script.hold_up({"QS": Pose(500, 200)}, 2, tremor=3)
    table.run()
    assert table.ever == {"4H", "7C", "8D"}


def test_a_still_table_is_not_read_again(monkeypatch):
    table = Viewing(opening())
    table.run(1)
    monkeypatch.setattr(reader(), "indices", pytest.fail)
    assert table.run(5) == {"4H", "7C", "8D"}


@pytest.mark.parametrize(
    "lens",
    [
        lambda frame, now: frame[:, ::-1],
        lambda frame, now: np.roll(frame, round(10 * now) % 3, axis=1),
        lambda frame, now: (frame * (0.9 + 0.1 * (round(10 * now) % 2))).astype(np.uint8),
    ],
    ids=["mirrored", "trembling", "flickering"],
)
def test_a_poor_camera(lens):
    assert Viewing(opening(), lens).run(2) == {"4H", "7C", "8D"}


def test_facing_the_players_a_card_need_not_keep_still():
    table = Viewing(script := small_table(), is_facing=True)
    script.hold_up({"QS": Pose(320, 180, 8, zoom=2)}, 1, tremor=8)
    script.hold_up({"5H": Pose(320, 180, 8, zoom=2)}, 0.15)
    assert table.run() == set()
    assert table.ever == {"QS"}


def test_facing_the_players_a_card_far_behind_those_shown_is_in_a_hand():
    table = Viewing(script := small_table(), is_facing=True)
    for name, zoom in (("4H", 2.2), ("KS", 0.95), ("7C", 1.6)):
        script.hold_up({name: Pose(320, 180, 4, zoom)}, 1)
    table.run()
    assert table.ever == {"4H", "7C"}


def test_a_corner_that_leaves_unnoticed_is_not_reported_for_ever(monkeypatch):
    table = Viewing(script := opening())
    table.run(10)
    monkeypatch.setattr(reader(), "reread", lambda *_: [])
    script.place(MUG, Pose(560, 70))
    assert table.run(2) == set()


def test_nothing_is_read_again_where_a_card_has_gone():
    film, bare = Film(opening()), Film(small_table()).frame(0).picture
    picture = film.frame(3).picture
    known = [index for index in reader().indices(picture) if index.confidence > SURE]
    assert len(reader().reread(picture, known)) == len(known) > 0
    assert reader().reread(bare, known) == []
