"""From the menu to the ending: pauses, retries, results, progress and the designer's mode."""

import json
import subprocess
import sys
import threading

import pygame
import pytest
from driving import on_screen

from suave_env import Outcome
from suave_env.app import warmup
from suave_env.app.campaign import Best
from suave_env.app.screens import loading
from suave_env.registry import GAMES


@pytest.mark.slow
def test_a_bot_at_the_controls_gets_through_all_five_levels_to_the_ending(start, saved_runs):
    game = start()
    game.tap("space")
    for level in range(1, 6):
        for _ in range(5):
            game.let_a_bot_play()
            if "cleared" in game.words:
                break
            game.tap("r")
        assert f"level {level} cleared" in game.words
        game.tap("return")
    assert "victory" in game.words
    game.frames(10, 0.1)
    game.tap("return")
    assert "exit" in game.words
    wins = [run for run in saved_runs() if run.outcome is Outcome.WON]
    assert [run.level for run in wins] == [1, 2, 3, 4, 5]
    assert [run.parts_at() for run in wins] == [None] * 5


def test_the_ending_counts_the_levels_that_it_has_no_room_to_list(start):
    levels = {f"levels.{level}": {"enemies": ["grunt"], "count": 1} for level in (6, 7, 8)}
    game = start(levels, level=8, easy=True, designing=True)
    game.app.campaign.best = {level: Best(seconds=60) for level in range(1, 8)}
    game.let_a_bot_play()
    game.tap("return")
    assert "3 earlier levels | 3:00.0 | 4  " in game.words
    assert "in all | 7:" in game.words


def test_space_plays_without_dashing(start):
    game = start()
    game.key("space")
    game.frames(10)
    assert (game.run.world_view.stage.level, game.run.tick) == (1, 10)
    assert game.run.world_view.stats()["dashes"] == 0


def test_escape_in_the_menu_exits(start):
    game = start()
    game.tap("escape")
    assert game.app.screens == []


def test_closing_the_window_keeps_the_run(start, saved_runs):
    game = start(level=1)
    ticks = game.run.tick
    game.post(pygame.QUIT)
    game.frames()
    assert game.app.screens == []
    assert [(run.result, run.ticks) for run in saved_runs()] == [("abandoned", ticks)]


@pytest.fixture
def compiling(start, monkeypatch):
    """The menu while the rules still compile, and the event that lets them finish."""
    game, done = start(), threading.Event()
    monkeypatch.setattr(warmup, "_exercise_rules", lambda _: done.wait())
    game.app.warmup = warmup.Warmup(game.app.campaign.config)
    yield game, done
    done.set()


def test_the_first_compile_happens_behind_a_loading_screen(compiling):
    game, done = compiling
    game.frames(2)
    assert "play" in game.words
    game.tap("space")
    assert "getting ready" in game.words
    done.set()
    game.until(lambda: "getting ready" not in game.words)
    assert "level 1" in game.words


def test_a_level_does_not_wait_for_the_agents_to_compile(start, monkeypatch):
    game, done = start(), threading.Event()
    monkeypatch.setattr(warmup, "_exercise_agents", lambda _: done.wait())
    game.app.warmup = warmup.Warmup(game.app.campaign.config)
    game.tap("space")
    game.until(lambda: "level 1" in game.words)
    assert game.app.warmup.busy
    done.set()


@pytest.mark.slow
def test_the_menu_offers_the_other_games_without_loading_them():
    script = """if True:
        import sys, suave_env
        from suave_env.app.launch import open_game
        app = open_game(lambda: suave_env.load_config("suave"))
        print([item.label for item in app.screens[0].items()])
        print({name.split(".")[2] for name in sys.modules if name.startswith("suave_env.games.")})
    """
    labels, loaded = subprocess.check_output([sys.executable, "-c", script], text=True).splitlines()
    assert "Other games" in labels
    assert loaded == "{'suave'}"


@pytest.mark.parametrize("returns", [False, True])
def test_a_level_that_loads_while_the_player_is_in_another_window_waits(compiling, returns):
    game, done = compiling
    game.tap("space")
    game.post(pygame.WINDOWFOCUSLOST)
    if returns:
        game.post(pygame.WINDOWFOCUSGAINED)
    game.frames()
    done.set()
    game.until(lambda: "getting ready" not in game.words)
    game.frames(5)
    assert ("paused" in game.words, game.run.tick) == ((False, 5) if returns else (True, 0))


@pytest.mark.parametrize("cause", ["escape", "lost focus"])
def test_a_pause_stops_the_rules_until_it_ends(start, cause):
    game = start(level=1)
    ticks = game.run.tick
    if cause == "escape":
        game.tap("escape")
    else:
        game.post(pygame.WINDOWFOCUSLOST)
    game.frames(10)
    assert "paused" in game.words
    assert game.run.tick == ticks
    game.tap("escape")
    assert game.run.tick == ticks + 1


def test_a_touch_of_r_in_play_throws_nothing_away(start, saved_runs):
    game = start(level=2)
    first = game.run
    game.key("r")
    game.frames(30)
    assert "hold | r | to retry" in game.words
    game.key("r", down=False)
    game.frames(30)
    assert (game.run, saved_runs()) == (first, [])
    assert "to retry" not in game.words


def test_one_long_hold_retries_once(start, saved_runs):
    game = start(level=2)
    game.key("r")
    game.frames(12, 0.2)
    assert len(saved_runs()) == 1


def test_the_launcher_shows_every_game_and_goes_to_the_one_that_is_clicked(start):
    game = start()
    game.choose("Other games")
    assert all(name in game.words for name in GAMES)
    game.tap("down", "right")
    assert game.labels[game.screen.selected] == "Alchemist"
    game.click((300 * game.scale, 500 * game.scale))
    game.frames()
    assert (game.app.game, game.app.campaign.config.game) == ("oblivion", "oblivion-v1")
    game.until(lambda: game.app.warmup.done)


@pytest.mark.parametrize("is_paused", [False, True])
def test_r_retries_and_the_run_before_is_kept(start, saved_runs, is_paused):
    game = start(level=2)
    game.frames(20)
    first = game.run
    if is_paused:
        game.tap("escape", "r")
    else:
        game.hold_retry()
    assert (game.run.world_view.stage.level, game.run.tick) == (2, 1)
    assert [(run.seed, run.ticks) for run in saved_runs()] == [(first.seed, first.tick)]
    assert game.run.seed != first.seed


@pytest.mark.slow
def test_a_win_shows_the_statistics_and_unlocks_the_next_level_for_good(start, saved_runs):
    game = start(easy=True)
    game.choose("Levels", "2")
    assert game.words.count("locked") == 4
    game.choose("1")
    game.let_a_bot_play()
    assert "kills | 1" in game.words
    assert f"near misses | {saved_runs()[0].stats['near_misses']}" in game.words

    game = start(easy=True)
    game.choose("Levels")
    assert game.words.count("locked") == 3
    assert f"0:{saved_runs()[0].seconds:04.1f}" in game.words
    game.choose("2")
    assert game.run.world_view.stage.level == 2


@pytest.mark.slow
@pytest.mark.parametrize(("before", "replaced"), [(0.1, False), (119.0, True)])
def test_only_a_better_result_replaces_the_best(start, suave_home, saved_runs, before, replaced):
    path = suave_home / "suave" / "progress.json"
    path.parent.mkdir()
    path.write_text(json.dumps({"format": 1, "best": {"1": {"seconds": before}}}))
    game = start(level=1, easy=True)
    game.let_a_bot_play()
    best = json.loads(path.read_text())["best"]["1"]["seconds"]
    assert best == (saved_runs()[0].seconds if replaced else before)
    assert ("new best" in game.words) == replaced


@pytest.mark.parametrize(
    ("config", "why"),
    [
        ({"levels.1.time_limit": 1}, "the clock ran out with 3 enemies standing"),
        ({"player.hp": 1}, "out of health. grunt shots"),
    ],
)
@pytest.mark.slow
def test_a_loss_says_why_and_unlocks_nothing(start, config, why):
    game = start(config, level=1)
    game.let_a_bot_play("masher")
    assert why in game.words
    game.choose("Main menu", "Levels")
    assert game.words.count("locked") == 4


@pytest.fixture
def lost(start):
    game = start({"levels.1.time_limit": 2}, level=1)
    game.wait_for_results()
    return game


def test_the_results_offer_the_replay(lost, saved_runs):
    lost.choose("Watch the replay")
    assert lost.screen.playback.replay.checksums == saved_runs()[0].checksums
    lost.tap("escape")
    assert "out of time" in lost.words


def test_the_results_offer_the_trained_agent_on_the_same_seed(lost, saved_runs):
    lost.choose("Watch the trained agent")
    lost.until(lambda: "agent: learned" in lost.words)
    [mine], its = saved_runs(), lost.screen.playback.replay
    assert (its.player, its.level, its.seed) == ("learned", mine.level, mine.seed)
    assert its.config.to_dict() == mine.config.to_dict()


def test_the_window_goes_on_while_the_agent_plays_and_escape_stops_it(lost, monkeypatch):
    monkeypatch.setattr(loading, "_SLICE", 0)
    lost.choose("Watch the trained agent")
    lost.frames(3)
    assert "the agent is playing | 0:01 so far" in lost.words
    lost.tap("escape")
    assert "the agent is playing" not in lost.words
    assert "out of time" in lost.words


def test_a_trained_agent_that_cannot_be_loaded_is_reported(lost, monkeypatch, capsys):
    monkeypatch.setattr(loading, "LEARNED", "gone.npz")
    lost.choose("Watch the trained agent")
    assert "gone.npz" in capsys.readouterr().err
    assert "out of time" in lost.words


@pytest.mark.slow
def test_a_designer_goes_straight_in_and_leaves_progress_alone(start, suave_home):
    path = suave_home / "suave" / "progress.json"
    path.parent.mkdir()
    path.write_text("not even read")
    game = start(level=4, easy=True, designing=True)
    game.let_a_bot_play()
    assert "level 4 cleared" in game.words
    game.choose("Main menu", "Levels")
    assert "locked" not in game.words
    assert path.read_text() == "not even read"


def test_a_designers_file_is_read_again_at_each_retry(start, tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text("player.hp = 7")
    game = start(path, level=3, designing=True)
    assert game.hero["hp"] == 7
    path.write_text("player.hp = 9")
    game.hold_retry()
    assert game.hero["hp"] == 9


@pytest.mark.parametrize("edit", ["player.hp = -1", "[levels", "player.hp = 9", None])
def test_a_slip_in_the_designers_file_keeps_the_last_good_one(start, tmp_path, capsys, edit):
    path = tmp_path / "mine.toml"
    path.write_text('player.hp = 7\n[levels.6]\nenemies = ["grunt"]\ncount = 1')
    game = start(path, level=6, designing=True)
    if edit is None:
        path.unlink()
    else:
        path.write_text(edit)
    game.hold_retry()
    assert (game.run.world_view.stage.level, game.run.tick, game.hero["hp"]) == (6, 1, 7)
    assert "last good config" in capsys.readouterr().err


def test_the_demo_behind_the_menu_says_that_a_bot_plays_and_is_not_saved(start, suave_home):
    game = start()
    game.frames(5, 0.2)
    assert "played by a bot" in game.words
    assert list(suave_home.iterdir()) == []


@pytest.mark.parametrize(
    ("page", "says"),
    [("How to play", "parry"), ("Credits", "the suave project"), ("Replays", "every run")],
)
def test_each_page_opens_and_closes(start, page, says):
    game = start()
    game.choose(page)
    assert says in game.words
    game.tap(*["escape"] * (len(game.app.screens) - 1))
    assert "exit" in game.words


def test_the_hud_has_time_top_centre_level_bottom_left_and_bonus_bottom_right(start):
    places = dict(start(level=2).written)
    assert places["2:00"] == pytest.approx((640, 0), abs=72)
    assert places["LEVEL 2"] == pytest.approx((0, 720), abs=72)
    assert places["+0"] == pytest.approx((1280, 720), abs=72)


def test_the_health_bar_is_right_above_the_player(start):
    game = start(level=2, width=1280)
    game.key("a")
    game.frames(3, 0.1)
    x, y = map(round, on_screen(game.hero))
    pixels = pygame.surfarray.array3d(game.app.window.canvas().surface).astype(int)
    red, green, blue = pixels[x - 60 : x + 60, y - 60 : y + 60].T
    rows, columns = ((green > 150) & (green > red + 50) & (green > blue + 30)).nonzero()
    assert len(rows) > 50
    assert rows.max() < 60 - 12
    assert columns.mean() == pytest.approx(60, abs=3)


@pytest.mark.parametrize("rate", [20, 30, 60, 144, 240])
def test_the_rules_tick_at_60_hz_whatever_the_frame_rate(start, rate):
    game = start(level=1)
    before = game.run.tick
    game.frames(rate // 2, 1 / rate)
    assert game.run.tick - before == 30


def test_the_game_does_not_race_to_catch_up_after_a_stall(start):
    game = start(level=1)
    before = game.run.tick
    game.frames(1, 5.0)
    game.frames(10)
    assert game.run.tick - before == 11
