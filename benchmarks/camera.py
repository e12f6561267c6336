"""The camera's cost and speed, in real time. It needs Linux, and takes about ten minutes.

The source is a stream of three brisk deals at the hard table, in 720p Motion JPEG at ten frames a
second. Like any camera, it does not wait for the reader.
"""

import os
import re
import signal
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median

import click
import cv2

from benchmarks.footprint import started
from benchmarks.latency import StampingQueue, running
from crib_board.events import KeyPressed
from crib_board.game.happenings import Asked, Laid
from crib_board.game.inputs import Call
from crib_board.keys import Key
from crib_board.panel.events import Move
from crib_board.settings.schema import CameraSettings, Settings
from harness.films import Conditions, Film
from harness.films.players import AtTheTable
from harness.films.truth import ScoredGame, Truth
from harness.report import percentile, report, scratch_folder

DEALS, STILL_SECONDS, KEY_SECONDS = 3, 15, 22
TABLE = Conditions(tilt=35, bearing=10, grain=0.08, warmth=0.15, shade=0.2, glare=0.2, blur=0.6)
_PART = b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n%b\r\n"


class Stream(ThreadingHTTPServer):
    """It shows the empty table until `began`, and the swept one once the deals are over."""

    daemon_threads = True

    def __init__(self, seed: int) -> None:
        super().__init__(("127.0.0.1", 0), Sender)
        players = AtTheTable(Truth(ScoredGame(seed)), seed, mishaps=False)
        players.script.wait(1)
        self.rested, self.began = {}, None
        for number, deal in enumerate(players.deals[:DEALS], 1):
            list(players.deal(deal))
            # The board holds back the first deal's lead, which may be a cut for deal.
            plays = deal.plays[number == 1 :]
            self.rested |= {(number, card): players.rested.get(card) for card, _ in plays}
        self.scores, self.seconds = players.deals[DEALS].opening, players.script.now
        film, self.frames = Film(players.script, conditions=TABLE, in_view=players.in_view()), []
        for number in range(round(10 * self.seconds) + 10):
            picture = film.frame(number / 10).picture
            self.frames.append(cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 80])[1])
        self.address = f"http://127.0.0.1:{self.server_port}/"
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def latest(self) -> bytes:
        now = time.monotonic()
        number = int(10 * (now - self.began)) if self.began else -1
        is_playing = 0 <= number < len(self.frames)
        still = int(10 * now) % 7  # A real sensor's noise goes on changing.
        return self.frames[number if is_playing else -1 - still if self.began else still].tobytes()


class Sender(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        self.send_response_only(200)
        self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
        self.end_headers()
        with suppress(OSError):
            while True:
                time.sleep(0.1 - (time.monotonic() - (self.server.began or 0)) % 0.1)
                jpeg = self.server.latest()
                self.wfile.write(_PART % (len(jpeg), jpeg))


def cpu_seconds(pid: int) -> float:
    threads = Path(f"/proc/{pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


def share_of_a_core(pid: int, seconds: float) -> float:
    """The camera's process and this one, which holds the board and sends the stream."""
    before = cpu_seconds(pid) + time.process_time()
    time.sleep(seconds)
    return 100 * (cpu_seconds(pid) + time.process_time() - before) / seconds


def megabytes(pid: int | str, field: str) -> float:
    return int(re.search(rf"{field}:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024


@contextmanager
def held_to(share: float, pid: int):
    """Stop a process whenever it has had more than its share of a core. It cannot save any up."""
    is_over = threading.Event()

    def hold() -> None:
        used, since = cpu_seconds(pid), time.monotonic()
        while not is_over.wait(0.003):
            before, used = used, cpu_seconds(pid)
            if (owed := since + (used - before) / share - time.monotonic()) > 0:
                os.kill(pid, signal.SIGSTOP)
                time.sleep(owed)
                os.kill(pid, signal.SIGCONT)
            since = time.monotonic()

    (holder := threading.Thread(target=hold)).start()
    try:
        yield
    finally:
        is_over.set()
        holder.join()


@contextmanager
def watched(folder: Path, stream: Stream):
    """Yields the rig, the camera's process, when each card was pegged, and the questions.

    A question gets its first answer at once, which need not be the true one.
    """
    stream.began, pegged, questions = None, {}, []

    def note(outcome) -> None:
        for event in outcome.happened:
            if isinstance(event, Laid):
                pegged[outcome.game.position.deal.number, str(event.card)] = time.monotonic()
            elif isinstance(event, Asked):
                questions.append(event.prompt.title)
                rig.board.daemon.submit(KeyPressed(event.prompt.answers[0].keys[0]))

    settings = Settings(camera=CameraSettings(True, stream.address, hands_free=True))
    with running(folder, settings) as rig:
        rig.board.daemon.listeners.append(note)
        stream.began = first_frame(rig)
        yield rig, rig.board.parts.camera.child.process.pid, pegged, questions


def first_frame(rig) -> float:
    while not rig.board.parts.camera.health:
        time.sleep(0.005)
    return time.monotonic()


def key_times(rig) -> list[float]:
    """Points by hand and their UNDO, since cards are the camera's business."""
    times, end = [], time.monotonic() + KEY_SECONDS
    while time.monotonic() < end:
        for key in (Key.PEG, Key.ACE, Key.JACK, Key.UNDO):
            rig.sent.clear()
            rig.bench.keypad.tap(key)
            time.sleep(0.11)
            if key in (Key.JACK, Key.UNDO) and rig.sent.wait(2):
                times.append(1000 * (rig.sent_at - StampingQueue.pressed_at))
    return [milliseconds for milliseconds in times if milliseconds > 0]


def at_full_speed(folder: Path, stream: Stream) -> None:
    with watched(folder / "cards", stream) as (_, pid, pegged, _):
        report("CPU in play, board and camera", share_of_a_core(pid, stream.seconds), "%", 15)
        time.sleep(10)
        report("CPU on a still table", share_of_a_core(pid, STILL_SECONDS), "%", 5)
        camera_peak = megabytes(pid, "VmHWM")
    rested = {card: stream.began + at for card, at in stream.rested.items() if at}
    delays = [pegged.get(card, float("inf")) - at for card, at in rested.items()]
    report(f"From a card at rest to its peg, median of {len(delays)}", median(delays), "s")
    report("  p95", percentile(delays, 0.95), "s", 0.5)
    with watched(folder / "keys", stream) as (rig, *_):
        rig.board.daemon.submit(Move(Call.MANUAL)).result()  # So that only keys light it.
        times = key_times(rig)
    report(f"Key to lights with the camera busy, median of {len(times)}", median(times), "ms")
    report("  p99", percentile(times, 0.99), "ms", 20)
    play = ("-m", "crib_board", "play", "--no-browser", "--port", "0", "--camera", stream.address)
    with started(*play, "--data-dir", str(folder / "play")) as (pid, _, _):
        time.sleep(2)
        board = megabytes(pid, "VmRSS")
    report("The camera's process at its peak", camera_peak, "MB")
    report("  with the board and its page", camera_peak + board, "MB", 220)


def slowed(folder: Path, stream: Stream, times: int) -> None:
    with watched(folder, stream) as (rig, pid, _, questions), held_to(1 / times, pid):
        used, ended = cpu_seconds(pid), stream.began + stream.seconds
        while (now := time.monotonic()) < ended + stream.seconds:
            scores = rig.board.daemon.panel.game.position.scores
            if now > ended and scores == stream.scores:
                break
            time.sleep(0.2)
        share, peak = (cpu_seconds(pid) - used) / (now - stream.began), megabytes(pid, "VmHWM")
    outcome = "the true score" if scores == stream.scores else f"{scores}, not {stream.scores},"
    print(
        f"Held to 1/{times} of a core (it had 1/{1 / share:.0f}, and {peak:.0f} MB): {outcome} "
        f"{now - ended:.0f} s after {stream.seconds:.0f} s of play. Asked: {questions or None}"
    )


@click.command(help=__doc__)
@click.option("--seed", default=2, show_default=True)
@click.option(
    "--slowed",
    "slowings",
    multiple=True,
    default=[1, 60, 200],
    show_default=True,
    help="Hold the camera's process to this fraction of a core. 1 measures everything else.",
)
def main(seed: int, slowings: tuple[int, ...]) -> None:
    os.environ["no_proxy"] = "127.0.0.1"
    with scratch_folder() as scratch, Stream(seed) as stream:
        for times in slowings:
            if times == 1:
                at_full_speed(Path(scratch), stream)
            else:
                slowed(Path(scratch) / f"slowed-{times}", stream, times)


if __name__ == "__main__":
    main()
