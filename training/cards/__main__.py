"""Draw the scenes, train the finder and then the reader, and save both in the package."""

import shutil
from pathlib import Path

import click
import cv2
import numpy as np
import torch

import crib_board.camera.reader
from training.cards import art, calibration, export, finding, reading, scenes, sources
from training.cards.chance import Chance

SCENES, FRESH_SCENES = 24_000, 2_000
"""The confidences are fitted on fresh scenes, since the networks know the others too well."""
FINDER_STEPS, READER_STEPS = 13_000, 19_500
PACKAGE = Path(crib_board.camera.reader.__file__).parent / "data"


@click.command(help=__doc__)
@click.option("--seed", default=29, show_default=True)
@click.option("--work", default="build/cards", type=Path, show_default=True, help="Needs 9 GB.")
@click.option("--resume", is_flag=True, help="Go on from where this seed's last run stopped.")
@click.option(
    "--share",
    default=1.0,
    type=click.FloatRange(0.02, 1),
    help="Try this share of the scenes and steps, and leave the package's weights alone.",
)
def main(seed: int, work: Path, resume: bool, share: float) -> None:
    # One thread adds numbers in one order, so that a seed gives the same weights again.
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    run = work / f"seed-{seed}-share-{share:g}"
    if run.exists() and not resume:
        shutil.rmtree(run)
    if not (run / "fresh/labels.npy").exists():
        sources.unpack(work / "sources")
        things = art.gather(work / "sources")
        art.add_penned(things, Chance(f"{seed} art"))
        scenes.save(things, f"{seed}", round(SCENES * share), run)
        scenes.save(things, f"{seed} fresh", round(FRESH_SCENES * share), run / "fresh")
    drawn = scenes.Scenes(run)
    finder = finding.train(drawn, seed, round(FINDER_STEPS * share), run)
    if not (run / "mistakes.npz").exists():
        np.savez(run / "mistakes.npz", *finding.mistakes(finder, drawn))
    mistakes = finding.Mistakes(*np.load(run / "mistakes.npz").values())
    reader = reading.train(drawn, mistakes, seed, round(READER_STEPS * share), run)

    weights = run / "weights"
    weights.mkdir(exist_ok=True)
    export.save_finder(finder, drawn, weights / "finder.onnx")
    export.save_reader(reader, drawn, weights / "reader.onnx")
    calibration.save(scenes.Scenes(run / "fresh"), weights)
    if share == 1:
        weights = shutil.copytree(weights, PACKAGE, dirs_exist_ok=True)
    print(f"The weights are in {weights}.")


if __name__ == "__main__":
    main()
