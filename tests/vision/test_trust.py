import pytest

from crib_board.camera.reader.sightings import Index
from crib_board.camera.reader.trust import calibrated


def index(found, best, second):
    return Index(0, 0, (0, -1), 30, found, (best, second, *[0] * 11), (1, 0, 0, 0))


def test_the_finders_doubt_lowers_a_confidence():
    assert calibrated(index(0.2, 0.9, 0), (1, 0, 0, 0)).confidence == pytest.approx(0.2)


def test_the_ranks_keep_their_proportions_and_never_pass_one_in_all():
    assert calibrated(index(1, 0.3, 0.1), (0, 0, 0, 9)).ranks[:2] == pytest.approx((0.75, 0.25))


def test_a_seven_is_trusted_less_than_the_reader_trusts_it():
    seven = Index(0, 0, (0, -1), 30, 1, (*[0] * 6, 0.96, *[0] * 6), (1, 0, 0, 0))
    assert calibrated(seven, (0, 0, 0, 9)).confidence == pytest.approx(0.88)
