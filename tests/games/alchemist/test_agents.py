"""The shipped agents, and the win that shows that the whole game can be won."""

from pathlib import Path

import pytest
from playing import share_won

from suave_env import Outcome, load_config, load_replay
from suave_env.envs.replays.replay import Playback
from suave_env.learning.episodes import play_episodes

WINS = Path(__file__).with_name("wins")
LEVELS = (1, 2, 3, 4)


def win_rate(agent, level, episodes):
    return share_won(agent, load_config("alchemist"), level, episodes)


@pytest.mark.slow
@pytest.mark.parametrize("level", LEVELS)
def test_scripted_finishes_more_often_than_not(level):
    assert win_rate("scripted", level, 15) > 0.5


@pytest.mark.slow
@pytest.mark.parametrize("level", LEVELS)
def test_learned_finishes_four_times_in_five(level):
    assert win_rate("learned", level, 25) >= 0.8


@pytest.mark.slow
def test_a_recorded_win_of_the_whole_game_carries_lost_health_on():
    """After a change to the rules, `experiments/record_wins.py` makes these again."""
    carry, wounds = None, []
    for level in LEVELS:
        replay = load_replay(WINS / f"default-{level}.replay")
        assert replay.config == load_config("alchemist")
        assert (replay.level, replay.carry) == (level, carry)
        playback = Playback(replay)
        player = playback.world_view.describe()["hero"]
        wounds.append(player["max_hp"] - player["hp"])
        playback.seek(replay.ticks)
        assert (playback.world_view.outcome, playback.parted_at) == (Outcome.WON, None)
        player = playback.world_view.describe()["hero"]
        upgrades = dict.fromkeys(("shot", "block", "dash"), level)
        carry = {"hp": player["hp"], "max_hp": player["max_hp"], "upgrades": upgrades}
    assert max(wounds) > 0


@pytest.mark.slow
@pytest.mark.parametrize("grip", [30, 200])
def test_the_way_is_still_found_when_a_designer_changes_the_grip_in_the_air(grip):
    config = load_config("alchemist", {"run.air_grip": grip, "levels.1.carry.max_hp": 500})
    [end] = play_episodes("scripted", config, 1, None, [0])
    assert end.outcome is Outcome.WON
