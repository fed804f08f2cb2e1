"""Packs, medals, endless mode and the daily run, as a player meets them."""

import datetime
import json

import pygame
import pytest
from files.sampled import SAMPLES, furnish, put

from suave_env import Outcome, load_config
from suave_env.app import launch
from suave_env.app.campaign import Result
from suave_env.app.modes import PackCampaign
from suave_env.envs import endless
from suave_env.registry import GAMES, newest

EASY = {"enemies.grunt.hp": 1, "levels.1.count": 1}


@pytest.fixture
def easy_stages(monkeypatch):
    """Each is one frail grunt, and the bot wins it."""

    def generate(game, count, seed, difficulty):
        return load_config(game, EASY)

    monkeypatch.setattr(endless, "generate_levels", generate)


def drop(game, file):
    game.post(pygame.DROPFILE, file=str(file))
    game.frames(2)


def test_a_dropped_pack_is_played_in_order_with_progress_of_its_own(start, suave_home, tmp_path):
    text = (SAMPLES / "pack.toml").read_text(encoding="utf-8") + "[enemies.grunt]\nhp = 1\n"
    game = start()
    game.choose("Extras")
    drop(game, put(tmp_path / "mine.toml", text))
    game.choose("Two steps")
    assert game.labels == ["7   One grunt", "6   Two grunts"]
    assert "locked" in game.words
    game.tap("return")
    game.let_a_bot_play()
    assert "gold medal" in game.words
    game.choose("Next level")
    assert game.run.world_view.stage.level == 6
    game.tap("escape")
    game.choose("Main menu", "Levels")
    assert game.words.count("locked") == 4
    assert not (suave_home / "suave/progress.json").exists()

    game = start()
    game.choose("Two steps")
    assert "locked" not in game.words
    game.tap("escape")
    game.choose("Replays")
    assert "mine 7, won" in game.words


def test_a_file_that_is_no_pack_is_refused_and_a_damaged_pack_is_listed(start, suave_home):
    put(suave_home / "suave/packs/broken.toml", "[pack")
    game = start()
    drop(game, SAMPLES / "bot.replay")
    assert "the pack was not installed" in game.words
    game.choose("Extras")
    assert "broken | damaged" in game.words
    assert [path.name for path in suave_home.rglob("*.*")] == ["broken.toml"]


@pytest.mark.parametrize(
    ("pars", "says"),
    [
        ([0, 99, 99], ["silver medal", "gold takes 0:00.0"]),
        ([0, 0, 99], ["bronze medal", "silver takes"]),
        ([0, 0, 0], ["bronze takes"]),
    ],
)
def test_a_win_shows_its_medal_and_what_the_next_takes(start, pars, says):
    game = start({"levels.1.par_times": pars}, easy=True)
    game.tap("space")
    game.let_a_bot_play()
    assert [words for words in says if words not in game.words] == []
    assert ("medal" in game.words) == (len(says) == 2)


def test_an_assisted_win_earns_no_medal(start):
    game = start({"levels.1.par_times": [99, 99, 99]}, easy=True)
    game.app.settings.change(speed=0.9)
    game.tap("space")
    game.let_a_bot_play()
    assert "cleared" in game.words
    assert "medal" not in game.words


def test_an_endless_run_adds_up_its_stages_and_keeps_the_best(start, easy_stages, suave_home):
    game, points = start(), 0
    game.choose("Endless", "Start")
    for stage in (1, 2):
        game.let_a_bot_play()
        points += round(100 * stage * (2 - game.run.tick / 60 / 120))
        assert f"stage {stage} cleared" in game.words
        assert f"score | {points} | stages cleared | {stage}" in game.words
        game.tap("r", "escape")  # neither ends a run that is going well
        game.choose("Next stage")
    game.tap("escape", "r", "escape")  # nor does a touch in the pause menu
    assert game.run.world_view.stage.level == 3
    first_seed = game.app.campaign.seed
    game.wait_for_results()
    assert "run over" in game.words
    assert "a new best" in game.words
    game.tap("r")
    assert game.run.world_view.stage.level == 1
    assert game.app.campaign.seed != first_seed
    game.let_a_bot_play()
    assert f"your best | {points}" in game.words
    assert "a new best" not in game.words
    stored = json.loads((suave_home / "suave/endless.json").read_bytes())["best"]
    assert stored == {"points": points, "stages": 2, "seed": first_seed, "assisted": False}


def test_the_daily_run_is_the_endless_run_of_todays_date(start):
    game = start()
    game.choose("Daily run", "Start")
    seed, daily = game.app.campaign.seed, (game.run.seed, game.config)
    yesterday = datetime.date.today() - datetime.timedelta(1)  # the test may run at midnight
    assert str(seed) in (f"{datetime.date.today():%Y%m%d}", f"{yesterday:%Y%m%d}")
    game.app.home()
    launch.start_endless(game.app, seed, daily=False)
    assert (game.run.seed, game.config) == daily


def test_the_samples_open_and_an_earlier_days_best_is_not_todays(start, suave_home):
    furnish(suave_home)
    path = suave_home / "suave/endless.json"
    put(path, path.read_text(encoding="utf-8").replace("20261231", "20260101"))
    game = start()
    game.choose("Endless")
    assert "your best | 1,130 | stages cleared | 3 | its seed | 7" in game.words
    game.choose("Back", "Daily run")
    assert "today's best | none yet" in game.words
    game.choose("Back", "Two steps")
    assert "0:12.5" in game.words


@pytest.mark.parametrize("name", GAMES)
def test_past_the_generators_hardest_the_clock_tightens(name):
    stage = endless.HARDEST_STAGE + 2
    level = endless.stage_config(newest(name), 5, stage).levels[stage]
    plain = endless.generate_levels(newest(name), 1, endless.stage_seed(5, stage), 1).levels[1]
    assert level.time_limit == pytest.approx(plain.time_limit * 0.85**2)


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in GAMES if name != "suave"])
def test_each_other_game_starts_an_endless_run(start, name):
    game = start()
    game.app.switch_to(name)
    game.until(lambda: game.app.warmup.done)
    launch.start_endless(game.app, 3, daily=False)
    while not game.playing:  # an upgrade is on offer
        game.tap("return")
    game.frames(5)
    assert (game.run.tick >= 5, game.config.game) == (True, newest(name))
    game.tap("escape")
    assert "seed | 3" in game.words
    game.choose("Main menu")
    assert game.app.campaign.config == load_config(newest(name))


def test_a_pack_keeps_its_own_choices_and_completes_a_partial_carry(suave_home):
    text = 'hero.class = "knight"\npack = { title = "A", levels = [1, 2] }'
    file = put(suave_home / "oblivion/packs/a.toml", text)
    put(suave_home / "oblivion/progress/a.json", '{"format": 1, "carries": {"2": {"score": 5}}}')
    chosen = {"hero.class": "mage", "look.head": 3, "look.hair": 99}
    pack = PackCampaign(file, "oblivion", pytest.fail, chosen)
    config, carry = pack.start_of(2)
    assert (config.hero.class_, config.look.head, config.look.hair) == ("knight", 3, 1)
    assert (carry["score"], pack.offers(2)) == (5, [])


@pytest.mark.parametrize(("outcome", "hp"), [(Outcome.RUNNING, 20), (Outcome.DIED, None)])
def test_in_a_pack_only_a_loss_refills_the_health_of_a_checkpoint(suave_home, outcome, hp):
    file = put(suave_home / "alchemist/packs/a.toml", 'pack = { title = "A", levels = [1] }')
    pack = PackCampaign(file, "alchemist", pytest.fail, {})
    run = Result(1, outcome, 9.0, False, {}, None, (2, {"hp": 20, "max_hp": 50}))
    pack.record(run)
    config, carry = pack.start_of(1)
    assert (config.levels[1].start, carry.get("hp"), pack.earlier_tries(1).seconds) == (2, hp, 9)
