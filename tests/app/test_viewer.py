"""The replay viewer, reached as a player reaches it."""

import os
import runpy
from dataclasses import replace

import pygame
import pytest

from suave_env import load_config
from suave_env.app import replay_folder
from suave_env.learning.episodes import Pilot


@pytest.fixture(scope="module")
def recorded():
    """Twelve seconds in which nothing is hit, so no hit-stop holds the playback up."""
    calm = {"levels.1.time_limit": 12, "enemies.grunt.fire_delay": 30, "levels.1.count": 1}
    run = Pilot("random", load_config("suave", calm), level=1, seed=0).play_out()
    assert (run.ticks, run.stats["hits_taken"], run.stats["damage_dealt"]) == (720, 0, 0)
    return run


@pytest.fixture
def viewer(start, recorded):
    replay_folder.keep(recorded)
    game = start()
    game.choose("Replays", "Level 1, timeout")
    return game


def tick(game):
    return game.screen.playback.tick


@pytest.mark.slow
def test_it_plays_to_the_end_with_the_recorded_checksums(viewer, recorded):
    assert "agent: random" in viewer.words
    seen = []
    while tick(viewer) < 720:
        viewer.frames(1, (10 - tick(viewer) % 10) / 60)
        if tick(viewer) % 60 == 0:
            seen.append(viewer.screen.playback.world_view.checksum())
    assert tuple(seen) == recorded.checksums
    assert "ended" in viewer.words
    viewer.tap("space")
    assert tick(viewer) == 1


def test_it_pauses_and_steps_both_ways(viewer):
    viewer.frames(9)
    viewer.tap("space")
    viewer.frames(5)
    assert tick(viewer) == 10
    viewer.tap("right", "right", "right")
    assert tick(viewer) == 13
    viewer.tap("left")
    assert tick(viewer) == 12
    viewer.tap("space")
    assert tick(viewer) == 13


def test_lost_focus_pauses_it(viewer):
    before = tick(viewer)
    viewer.post(pygame.WINDOWFOCUSLOST)
    viewer.frames(5)
    assert tick(viewer) == before


def test_it_seeks_by_key_and_stops_at_both_ends(viewer):
    viewer.tap("right")
    assert tick(viewer) > 60
    viewer.tap(*["right"] * 12)
    assert tick(viewer) == 720
    viewer.tap(*["left"] * 13)
    assert tick(viewer) == 1
    assert viewer.screen.playback.parted_at is None


def test_a_click_on_the_middle_of_the_bar_seeks_to_the_middle(viewer, recorded):
    viewer.tap("space")
    _, y = dict(viewer.written)["0:12.0"]
    viewer.click((640 * viewer.scale, y * viewer.scale))
    viewer.frames()
    assert tick(viewer) == 360
    assert viewer.screen.playback.world_view.checksum() == recorded.checksums[5]


@pytest.mark.parametrize(("keys", "speed"), [(["up"], 2), (["down"], 0.5), (["up"] * 9, 8)])
def test_it_changes_speed(viewer, keys, speed):
    viewer.tap(*keys)
    before = tick(viewer)
    viewer.frames(10)
    assert tick(viewer) - before == 10 * speed
    assert f"\N{MULTIPLICATION SIGN}{speed}" in viewer.words


def test_it_says_where_playback_parts_from_the_recording(start, recorded):
    replay_folder.keep(replace(recorded, checksums=(recorded.checksums[0], *["0"] * 11)))
    game = start()
    game.choose("Replays", "Level 1")
    game.frames(11, 0.2)
    assert "in second 2" in game.words


def test_t_writes_a_test_of_the_moment_and_overwrites_none(viewer, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "save as test" in viewer.words
    viewer.frames(29)
    viewer.tap("t", "t")
    assert "wrote test_suave_level_1_tick_30.py" in viewer.words
    viewer.tap("space", *["right"] * 4, "t")  # at the end, it takes the last three seconds
    written = sorted(path.stem for path in tmp_path.glob("*.py"))
    assert written == [f"test_suave_level_1_tick_{end}" for end in ("30", "30_2", "540")]
    runpy.run_path(f"{written[0]}.py")["test_level_1_from_tick_30"]()
    runpy.run_path(f"{written[2]}.py")["test_level_1_from_tick_540"]()


def test_the_list_has_every_run_and_turns_by_pages(start, recorded):
    path = replay_folder.keep(recorded)
    os.utime(path, (0, 0))
    for number in range(2000):
        path.with_name(f"run {number}.replay").touch()
    game = start()
    game.choose("Replays")
    game.tap("right", "right", "left")
    assert "11 of 2,001" in game.words
    game.tap("left", "left", "up", "up", "return")  # past the export, round to the oldest
    assert "agent: random" in game.words
