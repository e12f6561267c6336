"""Teaches the reader from crops of indices, badly centred, and of the finder's mistakes."""

from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from crib_board.camera.reader import poses
from crib_board.camera.reader.poses import NOTHING, UPSIDE_DOWN, Floats
from training.cards.faces import FOREIGN, JACK, TEN
from training.cards.finding import Mistakes, poses_of
from training.cards.networks import Reader, fit
from training.cards.scenes import SMALLEST, Scenes

UPRIGHT, TURNED, MIRRORED, HALF_TENS, MISTAKES = 144, 7, 3, 10, 28
"""How many of each kind of crop make one step."""
ROUNDS = 3
SLIP = np.array([0.07, 0.08, 0.2, 0.13])
"""About how far the finder is out, in the terms of `poses.moved`."""
ONTO_THE_ONE = np.array([-0.12, 0, 0, -0.12])
"""The move from a ten's centre to where the finder puts it when only the 1 shows."""
LOPSIDED = (1, 2, 3, 4, 5, 6, 8, 9, JACK, JACK + 2)
"""The ranks that a mirror spoils. It must not turn a two into a five."""


def train(scenes: Scenes, mistakes: Mistakes, seed: int, steps: int, folder: Path) -> Reader:
    torch.manual_seed(seed)
    reader = Reader()
    labels = scenes.labels[scenes.labels["size"] > SMALLEST]
    whole = np.flatnonzero(labels["shown"] == 1)
    lopsided = whole[np.isin(labels["rank"][whole], LOPSIDED)]
    # With its nought covered, a ten looks much like a seven.
    half_tens = np.flatnonzero((labels["rank"] == TEN) & (labels["shown"] == 0))
    turned = slice(UPRIGHT, UPRIGHT + TURNED)
    mirrored = slice(turned.stop, turned.stop + MIRRORED)
    halved = slice(mirrored.stop, mirrored.stop + HALF_TENS)

    def loss_at(step: int) -> Tensor:
        random = np.random.default_rng([seed, step])
        picks = (
            (len(labels), UPRIGHT),
            (whole, TURNED),
            (lopsided, MIRRORED),
            (half_tens, HALF_TENS),
        )
        picked = labels[np.concatenate([random.choice(*pick) for pick in picks])]
        wrong = np.searchsorted(urgency, random.uniform(0, urgency[-1], MISTAKES))
        true = np.concatenate([poses_of(picked), mistakes.poses[wrong]])
        true[turned, 2] += np.pi
        true[halved] = poses.moved(true[halved], ONTO_THE_ONE)
        slips = random.normal(0, SLIP, true.shape) * random.uniform(0.15, 1.3, (len(true), 1))
        numbers = np.concatenate([picked["scene"], mistakes.scenes[wrong]])
        crops = _crops(scenes, numbers, _slipped(true, slips))
        crops[mirrored] = crops[mirrored, :, ::-1]

        shown = np.zeros(len(true), np.float32)
        shown[:UPRIGHT] = picked["shown"][:UPRIGHT]
        ranks = np.zeros((len(true), UPSIDE_DOWN + 1), np.float32)
        english = np.flatnonzero(picked["rank"] != FOREIGN)
        ranks[english, picked["rank"][english]] = shown[english]
        ranks[turned, UPSIDE_DOWN] = 1
        ranks[:, NOTHING] = 1 - ranks.sum(axis=1)
        suits = np.pad(picked["suit"], (0, MISTAKES)).astype(np.int64)
        posed = shown + ranks[:, UPSIDE_DOWN]
        wanted = ranks, suits, slips.astype(np.float32), shown, posed
        return _loss(reader(torch.from_numpy(crops)), *map(torch.from_numpy, wanted))

    # After each round, the mistakes that still fool the reader are shown to it more often.
    urgency = np.arange(1.0, len(mistakes.scenes) + 1)
    for done in range(1, ROUNDS):
        fit(reader, loss_at, steps * done // ROUNDS, steps, folder / "reader.pt")
        saved = folder / f"fooled-{done}.npy"
        if not saved.exists():
            np.save(saved, _fooled(reader, scenes, mistakes))
        urgency = np.cumsum(0.02 + np.load(saved).clip(max=0.4), dtype=np.float64)
    fit(reader, loss_at, steps, steps, folder / "reader.pt")
    return reader


@torch.no_grad()
def _fooled(reader: Reader, scenes: Scenes, mistakes: Mistakes) -> Floats:
    """The chance that the reader gives each mistake of being an index."""
    chances = []
    for start in range(0, len(mistakes.scenes), 64):
        crops = _crops(scenes, *(each[start : start + 64] for each in mistakes))
        chances.append(1 - reader(torch.from_numpy(crops))[0].softmax(1)[:, NOTHING])
    return torch.cat(chances).numpy()


def _crops(scenes: Scenes, numbers: NDArray[np.int64], places: Floats) -> NDArray[np.uint8]:
    cuts = zip(numbers, places, strict=True)
    return np.array([poses.cut(scenes.pictures[number], pose) for number, pose in cuts])


def _slipped(true: Floats, moves: Floats) -> Floats:
    """The poses that these moves would bring back to the true ones."""
    return poses.moved(poses.moved(true, -moves * (0, 0, 1, 1)), -moves * (1, 1, 0, 0))


def _loss(
    answer: tuple[Tensor, ...],
    ranks: Tensor,
    suits: Tensor,
    moves: Tensor,
    shown: Tensor,
    posed: Tensor,
) -> Tensor:
    rank_loss = functional.cross_entropy(answer[0], ranks, reduction="none")
    suit_loss = functional.cross_entropy(answer[1], suits, reduction="none")
    move_loss = functional.smooth_l1_loss(answer[2], moves, reduction="none", beta=0.03).sum(1)
    return (rank_loss + suit_loss * shown + 2 * move_loss * posed).mean()
