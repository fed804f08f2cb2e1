"""Settings, progress and replays on disk: damaged, newer, unwritable, and from earlier releases."""

import errno
import gzip
import json
import os
import shutil
import zipfile
from pathlib import Path
from types import SimpleNamespace

import pytest

from suave_env.balance import calibrate

SAMPLES = Path(__file__).parents[1] / "samples"
STORES = ["settings.json", "suave/progress.json"]
DAMAGE = {
    "empty": b"",
    "cut short": b'{"format": 1, "mus',
    "binary": bytes(range(256)),
    "no object": b"[1, 2]",
    "no format": b"{}",
    "bad values": b'{"format": 1, "music": NaN, "best": {"1": {"seconds": "fast"}}}',
    "deep": b"[" * 50_000,
}


@pytest.fixture
def put(suave_home):
    def put(name, content):
        path = suave_home / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
        return path

    return put


def change_settings_and_win(game):
    game.choose("Settings", "Flashes")
    game.tap("escape", "space")
    game.let_a_bot_play()
    assert "cleared" in game.words


def contents(folder):
    return [path.read_bytes() for path in sorted(folder.rglob("*")) if path.is_file()]


@pytest.mark.parametrize("name", STORES)
@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_file_is_reported_and_kept_and_the_game_starts(start, put, capsys, name, damage):
    path = put(name, DAMAGE[damage])
    game = start()
    assert f"{path.name} is damaged" in capsys.readouterr().err
    assert f"{path.name} is damaged" in game.words
    assert not path.exists()
    assert contents(path.parent) == [DAMAGE[damage]]
    game.tap("space")
    assert game.run.tick == 1


def test_a_second_damaged_file_does_not_overwrite_the_first(start, put, suave_home):
    for content in (b"first", b"second"):
        put("settings.json", content)
        start()
    assert contents(suave_home) == [b"first", b"second"]


def test_files_from_a_newer_release_are_reported_and_left_untouched(start, put, capsys):
    newer = b'{"format": 2, "something": "new"}'
    paths = [put(name, newer) for name in STORES]
    change_settings_and_win(start(easy=True))
    assert capsys.readouterr().err.count("newer release") == 2
    assert [path.read_bytes() for path in paths] == [newer, newer]


def test_a_crash_while_saving_leaves_the_old_file_whole(start, suave_home, monkeypatch):
    game = start()
    game.choose("Settings", "Flashes")
    before = contents(suave_home)

    def crash(path, content):
        path.touch()
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", crash)
        with pytest.raises(KeyboardInterrupt):
            game.choose("Screen shake")
    assert contents(suave_home) == before
    assert start().app.settings.value.flashes is False


def test_a_full_disk_is_reported_and_play_goes_on(start, suave_home, monkeypatch, capsys):
    def full(_):
        raise OSError(28, "No space left on device")

    game = start(easy=True)
    monkeypatch.setattr(os, "fsync", full)
    change_settings_and_win(game)
    assert capsys.readouterr().err.count("No space left") == 3
    assert contents(suave_home) == []


def replay_with(**changes):
    stored = json.loads(gzip.decompress((SAMPLES / "format-1" / "bot.replay").read_bytes()))
    return gzip.compress(json.dumps(stored | changes).encode())


@pytest.mark.parametrize("damage", [None, {"level": 9}, {"carry": {"hp": 3}}])
def test_a_damaged_replay_is_reported_and_kept(start, put, capsys, damage):
    content = replay_with(**damage) if damage else replay_with()[:200]
    path = put("suave/replays/mine.replay", content)
    game = start()
    game.choose("Replays", "mine")
    assert "mine.replay cannot be opened" in capsys.readouterr().err
    assert not path.exists()
    assert contents(path.parent) == [content]
    assert "every run you play" in game.words


def test_a_replay_from_a_newer_release_is_refused_untouched(start, put, capsys):
    content = replay_with(format=3)
    path = put("suave/replays/mine.replay", content)
    start().choose("Replays", "mine")
    assert "newer release" in capsys.readouterr().err
    assert path.read_bytes() == content


def test_settings_and_progress_of_format_1_open_whole(start, suave_home, capsys):
    (suave_home / "suave").mkdir()
    for name in STORES:
        shutil.copy(SAMPLES / "format-1" / Path(name).name, suave_home / name)
    game = start()
    assert capsys.readouterr().err == ""
    game.choose("Settings")
    shown = [item.value for item in game.screen.items()[:6]]
    assert shown == ["30%", "100%", "On", "Off", "Off", "70%"]
    assert game.app.bindings["dash"] == ("key:lshift", "mouse:3", "pad:a")
    game.tap("escape")
    game.choose("Levels")
    shown = [item.value for item in game.screen.items()]
    assert shown == ["0:21.5", "1:02.0 assisted", "", "locked", "locked"]
    assert game.app.campaign.best[1].stats == {"kills": 3, "peak_bonus": 12}


@pytest.mark.parametrize(
    ("own", "meant"), [({"dsah": ["key:x"]}, "'dash'"), ({"dash": ["key: lshfit"]}, "'key:lshift'")]
)
def test_a_misspelt_binding_is_named(start, put, own, meant):
    put("settings.json", json.dumps({"format": 1, "bindings": {"suave": own}}).encode())
    assert f"mean {meant}" in start().words.replace(" | ", " ")


def test_a_notice_needs_no_terminal(start, put, monkeypatch):
    def hung_up(_):
        raise OSError(errno.EIO, "Input/output error")

    put("suave/replays/mine.replay", b"")
    game = start()
    monkeypatch.setattr("sys.stderr", SimpleNamespace(write=hung_up))
    game.choose("Replays", "mine")
    assert "every run you play" in game.words


def test_the_replay_list_exports_every_run_as_one_zip(start, put, suave_home, capsys):
    runs = {"a.replay": replay_with(), "b.replay": replay_with(seed=5)}
    for name, content in runs.items():
        put(f"suave/replays/{name}", content)
    game = start()
    game.choose("Replays", "Export all as one zip", "Export all as one zip")
    first, second = suave_home.glob("suave-runs-*.zip")
    assert f"Your 2 runs are in {first}" in capsys.readouterr().err
    with zipfile.ZipFile(second) as bundle:
        assert {name: bundle.read(name) for name in bundle.namelist()} == runs
    assert calibrate(first, level=1, episodes=1)["runs"].tolist() == [2]
