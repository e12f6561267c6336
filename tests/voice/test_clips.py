"""Whatever can be said has its clips."""

from itertools import combinations_with_replacement

import pytest

from crib_board.game.prompts import phrases
from crib_board.rules import Card, Suit, score_show
from crib_board.voice import counts
from crib_board.voice.utterance import CLIPS, Utterance, clip_name
from harness.spoken_games import VARIANTS, against_computer, between_people

SHIPPED = set(CLIPS.glob("*.mp3"))
NAMES = {file.stem for file in SHIPPED}


def test_each_phrase_has_a_clip_of_its_own_and_they_fit():
    assert sorted(map(clip_name, phrases.every_phrase())) == sorted(NAMES)
    assert sum(file.stat().st_size for file in SHIPPED) < 4_000_000


def test_every_score():
    texts = set()
    for score in range(1000):
        said = Utterance.of(phrases.number(score))
        assert set(said.clips) <= NAMES
        texts.add(said.text)
    assert len(texts) == 1000


@pytest.mark.parametrize("size", [4, 5, 6])
def test_every_hand_adds_up(size):
    """Each set of ranks, with as near a flush and nobs as it allows."""
    used, suits = set(), list(Suit)
    for ranks in combinations_with_replacement(range(1, 14), size):
        if any(ranks.count(rank) > 4 for rank in ranks):
            continue
        cards = [Card(rank, suits[ranks[:at].count(rank)]) for at, rank in enumerate(ranks)]
        breakdown = score_show(cards[1:], cards[0])
        said = counts.hand(breakdown)
        last = said[-2] if said[-1] == phrases.Phrase.NO_MORE else said[-1]
        assert last[:-1].split()[-1] == (
            phrases.WORDS[breakdown.total] if breakdown.total else "score"
        )
        used.update(said)
        if breakdown.items:
            used.update(counts.combination(breakdown, len(breakdown.items)))
    assert set(map(clip_name, used)) <= NAMES


def files_of(table):
    return {file for _, files in table.spoken for file in files}


@pytest.mark.trial
@pytest.mark.parametrize("counting", ["board", "practice", "muggins"])
@pytest.mark.parametrize("variant", VARIANTS, ids=str)
def test_games_between_people_with_slips(variant, counting):
    for seed, level in enumerate(["scores", "everything"], len(counting)):
        table = between_people(seed, counting, 0.1, level, **variant)
        assert len(files_of(table)) > 10
        assert files_of(table) <= SHIPPED


@pytest.mark.parametrize("how", ["The board deals", "With real cards"])
def test_games_against_the_computer(how):
    for seed, level in enumerate(["everything", "everything", "scores"]):
        table = against_computer(seed, how, level)
        assert " win!" in table.said
        assert files_of(table) <= SHIPPED
