"""The shipped agents, and the wins that show that every class can win the whole game."""

from pathlib import Path

import pytest
from playing import share_won

from suave_env import Outcome, load_config, load_replay
from suave_env.envs.replays.replay import Playback

WINS = Path(__file__).with_name("wins")
LEVELS = range(1, 11)
CLASSES = ["mage", "knight", "archer"]


def win_rate(agent, level, player_class, episodes):
    config = load_config("oblivion", {"hero.class": player_class})
    return share_won(agent, config, level, episodes)


@pytest.mark.slow
@pytest.mark.parametrize("player_class", CLASSES)
def test_scripted_wins_each_level_more_often_than_not(player_class):
    assert [level for level in LEVELS if win_rate("scripted", level, player_class, 9) < 0.5] == []


@pytest.mark.slow
@pytest.mark.parametrize("player_class", CLASSES)
def test_learned_wins_each_level_four_times_in_five(player_class):
    assert [level for level in LEVELS if win_rate("learned", level, player_class, 20) < 0.8] == []


@pytest.mark.parametrize("player_class", CLASSES)
@pytest.mark.slow
def test_random_does_not_beat_the_boss(player_class):
    assert win_rate("random", 10, player_class, 100) <= 0.05


@pytest.mark.slow
@pytest.mark.parametrize("player_class", CLASSES)
def test_a_recorded_win_of_the_whole_game(player_class):
    """After a change to the rules, `experiments/record_wins.py` makes these again."""
    score = seconds = 0
    for level in LEVELS:
        replay = load_replay(WINS / f"{player_class}-{level}.replay")
        assert replay.config == load_config("oblivion", {"hero.class": player_class})
        brought = replay.carry or {"score": 0, "time": 0}
        assert (replay.level, brought["score"], brought["time"]) == (level, score, seconds)
        playback = Playback(replay)
        playback.seek(replay.ticks)
        assert (playback.world_view.outcome, playback.parted_at) == (Outcome.WON, None)
        ended = playback.world_view.describe()
        assert sum(ended["hero"]["upgrades"].values()) == level - 1
        score, seconds = ended["score"], seconds + ended["elapsed"]
