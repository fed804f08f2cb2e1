"""Waves, armour, and the phases of a boss."""

import gymnasium as gym
import pytest

from suave_env import ConfigError, Outcome, load_config
from suave_env.testing import Rehearsal, enemy, passing, scene

WAVES = {"levels.1.waves.2.enemies": ["sniper", "berserker"], "reinforcements.heal": 4}
PHASES = {"enemies.boss.next_phase": "sniper"}
RING = {"like": "grunt", "pattern.arms": 60}  # 300 in the air


def kinds(game):
    return [each["kind"] for each in game.describe()["enemies"]]


def cleared():
    """The first wave, which is one grunt, has just been killed."""
    start = {"player": {"hp": 5, "bonus": 9}, "projectiles": [passing(miss_by=99)]}
    game = scene(config=WAVES, enemies=[enemy(dx=50, frozen=True)], **start)
    return game, game.act(attack=True)


def test_clearing_a_wave_sweeps_the_shots_heals_and_calls_the_next():
    game, result = cleared()
    after = game.describe()
    assert (result.terminated, after["wave"], kinds(game)) == (False, 2, ["sniper", "berserker"])
    assert (after["projectiles"], after["player"]["hp"], after["player"]["bonus"]) == ([], 9, 0)
    assert [result.of_kind(kind)[0].amount for kind in ("sweep", "wave")] == [4, 2]
    assert result.reward == pytest.approx(4 * 10 / (10 + 10 + 20) + 0.1 * 4)


def test_a_wave_stands_still_and_holds_its_fire_until_the_warning_is_over():
    game, _ = cleared()
    places = [(each["x"], each["y"]) for each in game.describe()["enemies"]]
    assert game.wait(ticks=118).events == []
    assert [(each.x, each.y) for each in game.wait().of_kind("arrival")] == places


def test_an_enemy_that_has_not_arrived_cannot_be_struck():
    game = scene(player={"bonus": 99}, enemies=[enemy(dx=50, arrives_in=1)])
    assert not game.act(attack=True, seconds=0.5).of_kind("strike")
    assert game.describe()["enemies"][0]["hp"] == 10


def test_a_wave_that_comes_early_leaves_the_bonus_and_the_shots():
    pair = [enemy(dx=50, frozen=True), enemy(dx=-300, frozen=True)]
    config = WAVES | {"levels.1.waves.2.when_left": 1}
    game = scene(
        config=config, enemies=pair, player={"bonus": 9}, projectiles=[passing(miss_by=99)]
    )
    assert not game.wait().of_kind("wave")
    assert game.act(attack=True).info["bonus"] == 9
    assert (len(kinds(game)), len(game.describe()["projectiles"])) == (3, 1)


def test_the_last_wave_wins():
    game = scene(config=WAVES, wave=2, enemies=[enemy(dx=50, hp=1)])
    assert game.act(attack=True).info["outcome"] == Outcome.WON


def test_a_scene_may_start_at_a_later_wave():
    assert kinds(Rehearsal("suave", {"wave": 2}, config=WAVES)) == ["sniper", "berserker"]
    with pytest.raises(ValueError, match=r"wave: 3 .*at most 2"):
        Rehearsal("suave", {"wave": 3}, config=WAVES)


def test_an_arrival_shows_in_both_observations():
    coming = {"scene": {"enemies": [enemy(dx=320, arrives_in=1, fire_in=1)]}}
    env = gym.make("Suave-v0").unwrapped
    seen = dict(zip(env.observation_names, env.reset(options=coming)[0], strict=True))
    own = [
        seen[f"enemies.0.{name}"] for name in ("present", "toward_x", "swing_share", "fire_soon")
    ]
    assert own == pytest.approx([1, 1, 0, 20 / (120 + 20)])
    frame, _ = gym.make("Suave-v0", obs_type="pixels").reset(options=coming)
    assert frame[40, 63].tolist() == [60, 0, 0]


@pytest.mark.parametrize(
    ("bonus", "event", "dealt", "left"),
    [(3, "block", 0, [10]), (4, "block", 1, [9]), (8, "block", 1, [9]), (9, "strike", 10, [])],
)
def test_armour_blunts_any_swing_that_does_not_kill(bonus, event, dealt, left):
    config = {"enemies.grunt.armour": 0.8}
    game = scene(config=config, player={"bonus": bonus}, enemies=[enemy(dx=50, frozen=True)])
    assert [each.amount for each in game.act(attack=True).of_kind(event)] == [dealt]
    assert [each["hp"] for each in game.describe()["enemies"]] == left


def test_the_end_of_a_phase_spends_the_bonus_and_brings_the_next_in_the_same_place():
    both = [enemy("boss", dx=60, frozen=True), enemy(dx=-400, frozen=True)]
    game = scene(
        config=PHASES, player={"bonus": 500}, enemies=both, projectiles=[passing(miss_by=9)]
    )
    result, after = game.act(attack=True), game.describe()
    assert ([each.amount for each in result.of_kind("phase")], result.of_kind("kill")) == (
        [150],
        [],
    )
    assert [after["enemies"][0][key] for key in ("kind", "hp", "x")] == ["sniper", 10, 700]
    assert (result.info["bonus"], after["projectiles"]) == (0, [])
    assert result.reward == pytest.approx(4 * 150 / (150 + 10 + 10))


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"levels.1.waves.3.enemies": ["grunt"]}, r"levels\.1\.waves: there is no wave 2"),
        ({"levels.1.waves.1.enemies": ["grunt"]}, "from 2 to 16"),
        ({"levels.1.waves.2.enemies": ["snipper"]}, r"waves\.2\.enemies.*did you mean 'sniper'"),
        ({"levels.1.waves.2.enemies": []}, "at least 1"),
        ({"enemies.grunt.next_phase": "bos"}, "did you mean 'boss'"),
        ({"enemies.grunt.next_phase": "grunt"}, "these phases never end"),
        ({"enemies.grunt.next_phase": "boss"}, "boss has a larger radius"),
        ({"levels.1.theme": "lagon"}, "one of by_number, plume, lagoon"),
        (
            {"enemies.berserker.pattern.arms": 23, "enemies.grunt.next_phase": "berserker"},
            r"levels\.2\.count: .* 1499 ",
        ),
        ({"enemies.ring": RING, "levels.1.waves.2.enemies": ["ring"] * 4}, r"waves\.2.* 1200 "),
        ({"enemies.boss.radius": 100, "levels.1.waves.2.enemies": ["boss"] * 9}, "may not fit"),
    ],
)
def test_a_bad_wave_or_phase_is_refused(changes, message):
    with pytest.raises(ConfigError, match=message):
        load_config("suave", changes)


def test_waves_that_overlap_share_the_pool():
    waves = {f"levels.1.waves.{nth}.enemies": ["ring"] * 2 for nth in (2, 3)}
    config = load_config("suave", {"enemies.ring": RING} | waves)
    with pytest.raises(ConfigError, match=r"waves\.3\.enemies: 4 enemies could have 1200 "):
        load_config("suave", config, {"levels.1.waves.3.when_left": 1})
