"""The project as people install it: outside the checkout, with only its declared dependencies."""

import email
import shutil
import subprocess
import sys
import venv
import zipfile

import pytest

from harness.browser import chromium, client_for, events, play_command, visiting
from harness.card_pictures import scene
from harness.films import opening, save_video
from harness.programs import ROOT, require

pytestmark = pytest.mark.timeout(900)  # It downloads and installs the dependencies.
LICENCES = ("LICENSE", "NOTICES.md")
LIT_PIXELS = """() => {
    const canvas = document.querySelector("#oled canvas");
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return data.filter((value, at) => at % 4 === 3 && value).length / (data.length / 4);
}"""


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """The working tree's package, so that what is not yet committed is tested too."""
    folder = tmp_path_factory.mktemp("source")
    skip = shutil.ignore_patterns("__pycache__")
    shutil.copytree(ROOT / "crib_board", folder / "crib_board", ignore=skip)
    for name in ("pyproject.toml", "README.md", ".gitignore", *LICENCES):
        shutil.copy(ROOT / name, folder)
    return folder


@pytest.fixture(scope="module")
def scripts(tmp_path_factory):
    """One environment serves both tests, so that the dependencies are fetched once."""
    folder = tmp_path_factory.mktemp("environment")
    venv.create(folder, with_pip=True)
    return folder / ("Scripts" if sys.platform == "win32" else "bin")


@pytest.fixture(scope="module")
def wheel(source):
    run(sys.executable, "-m", "build", "--wheel", cwd=source)
    [built] = (source / "dist").glob("*.whl")
    return built


def commit(folder):
    git = [require("git"), "-c", "user.name=test", "-c", "user.email=test@localhost"]
    for words in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Test"]):
        run(*git, *words, cwd=folder)


@pytest.fixture
def pip(scripts, tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    run(scripts / "pip", "uninstall", "--yes", "crib-board", cwd=tmp_path)
    return lambda *words: run(scripts / "pip", *words, cwd=tmp_path)


def check_that_it_sees_and_speaks(scripts, folder):
    """Each step is asked for and answered, so that none can be missed on a busy machine."""
    scene([("8D", (300, 300), 5)], (900, 600), tall=250).save(photograph := folder / "card.jpg")
    save_video(opening(), film := folder / "film.avi")
    assert "8D" in run(scripts / "crib-board", "watch", film, cwd=folder)
    with (
        play_command(folder, program=[scripts / "crib-board"]) as (_, url),
        client_for(url) as http,
    ):
        [seen] = http.post("/api/photograph", content=photograph.read_bytes()).json()["cards"]
        assert seen["card"] == "8♦"
        for key in ("J", "4", "7", "8"):
            http.post("/api/keys", json={"key": key}).raise_for_status()
        with http.stream("GET", "/api/events") as stream:
            call = next(value for topic, value in events(stream) if topic == "speech")
        assert "Fifteen for two" in call["text"]
        sounds = [http.get(f"/voice/{clip}.mp3").raise_for_status() for clip in call["clips"]]
        assert min(len(sound.content) for sound in sounds) > 1000


@pytest.mark.trial
def test_the_wheel_plays_alone_and_then_with_the_camera(wheel, pip, scripts, tmp_path):
    pip("uninstall", "--yes", "onnxruntime")
    pip("install", "--no-compile", wheel)
    with (
        play_command(tmp_path, program=[scripts / "crib-board"]) as (_, url),
        chromium() as browser,
        visiting(browser, f"{url}#board") as page,
    ):
        page.locator("#words", has_text="Who deals?").wait_for()
        page.wait_for_function(LIT_PIXELS)
        assert 0.05 < page.evaluate(LIT_PIXELS) < 0.5
        page.get_by_role("button", name="Watch a demonstration").click()
        page.locator("#scores", has_text="Ann").wait_for()
        assert "[camera]" in page.request.post(f"{url.rstrip('/')}/api/photograph").json()["error"]
    pip("install", "--no-compile", f"{wheel}[camera]")
    check_that_it_sees_and_speaks(scripts, tmp_path)


@pytest.mark.trial
def test_a_git_url_plays_with_voice_and_camera(source, pip, scripts, tmp_path):
    commit(source)
    url = source.as_uri().replace("file://", "git+file://localhost")  # Older pips want a host.
    pip("install", "--no-compile", f"crib-board[camera] @ {url}")
    check_that_it_sees_and_speaks(scripts, tmp_path)


def test_the_wheel_holds_its_licence_and_notices_and_small_weights(wheel):
    with zipfile.ZipFile(wheel) as built:
        [name] = (name for name in built.namelist() if name.endswith(".dist-info/METADATA"))
        assert email.message_from_bytes(built.read(name))["License-Expression"] == "MIT"
        for file in LICENCES:
            shipped = built.read(name.replace("METADATA", f"licenses/{file}"))
            assert shipped == (ROOT / file).read_bytes()
        sizes = [file.file_size for file in built.infolist() if file.filename.endswith(".onnx")]
    assert sizes and sum(sizes) < 5_000_000


def test_a_checkout_on_windows_keeps_the_installers_line_endings(tmp_path):
    shutil.copy(ROOT / ".gitattributes", tmp_path)
    shutil.copytree(ROOT / "systemd", tmp_path / "systemd")
    commit(tmp_path)
    run(require("git"), "clone", "--config", "core.autocrlf=true", ".", "clone", cwd=tmp_path)
    for name in ("install.sh", "crib-board", "crib-board.service"):
        assert b"\r" not in (tmp_path / "clone/systemd" / name).read_bytes()
