"""The shipped agents, and the win that shows that the whole game can be won."""

from pathlib import Path

import pytest

from suave_env import Outcome, load_config, load_replay
from suave_env.envs.replays.playback import Playback
from suave_env.learning.episodes import play_episodes

WINS = Path(__file__).with_name("wins")
LEVELS = (1, 2, 3, 4)


def win_rate(agent, level, episodes):
    ends = play_episodes(agent, load_config("alchemist"), level, None, range(episodes))
    return sum(end.outcome is Outcome.WON for end in ends) / episodes


@pytest.mark.parametrize("level", LEVELS)
def test_scripted_finishes_more_often_than_not(level):
    assert win_rate("scripted", level, 15) > 0.5


@pytest.mark.parametrize("level", LEVELS)
def test_learned_finishes_four_times_in_five(level):
    assert win_rate("learned", level, 25) >= 0.8


def test_a_recorded_win_of_the_whole_game_carries_lost_health_on():
    """After a change to the rules, `experiments/whole_games.py --record` makes these again."""
    carry, wounds = None, []
    for level in LEVELS:
        replay = load_replay(WINS / f"default-{level}.replay")
        assert replay.config == load_config("alchemist")
        assert (replay.level, replay.carry) == (level, carry)
        playback = Playback(replay)
        hero = playback.moment.describe()["hero"]
        wounds.append(hero["max_hp"] - hero["hp"])
        playback.seek(replay.ticks)
        assert (playback.moment.outcome, playback.parted_at) == (Outcome.WON, None)
        hero = playback.moment.describe()["hero"]
        upgrades = dict.fromkeys(("shot", "block", "dash"), level)
        carry = {"hp": hero["hp"], "max_hp": hero["max_hp"], "upgrades": upgrades}
    assert max(wounds) > 0
