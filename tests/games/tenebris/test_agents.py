"""The shipped agents, and the wins that show that the whole game can be won."""

from pathlib import Path

import pytest
from playing import share_won

from suave_env import Outcome, load_config, load_replay
from suave_env.envs.replays.replay import Playback

WINS = Path(__file__).with_name("wins")
LEVELS = (1, 2, 3)


def win_rate(agent, level, episodes, skill=None, difficulty="normal"):
    config = load_config("tenebris", {"difficulty": difficulty})
    return share_won(agent, config, level, episodes, skill)


@pytest.mark.slow
@pytest.mark.parametrize("level", LEVELS)
def test_scripted_wins_more_often_than_not(level):
    assert win_rate("scripted", level, 20) > 0.5


@pytest.mark.slow
@pytest.mark.parametrize("level", LEVELS)
def test_learned_wins_four_in_five(level):
    assert win_rate("learned", level, 30) >= 0.8


@pytest.mark.slow
def test_win_rates_fall_from_easy_to_champion():
    easy, normal, champion = (
        win_rate("learned", 2, 100, "casual", each) for each in ("easy", "normal", "champion")
    )
    assert easy > normal > champion


@pytest.mark.slow
@pytest.mark.parametrize("difficulty", ["easy", "normal", "champion", "heartless"])
@pytest.mark.parametrize(("game", "folder"), [("tenebris", WINS), ("Tenebris-v1", WINS / "v1")])
def test_a_recorded_win_of_the_whole_game(game, folder, difficulty):
    """After a change to the rules, `experiments/record_wins.py` makes these again."""
    carry = None
    for level in LEVELS:
        replay = load_replay(folder / f"{difficulty}-{level}.replay")
        config = load_config(game, {"difficulty": difficulty})
        assert replay.config.in_play(level) == config.in_play(level)
        assert replay.config == config or folder != WINS  # the newer levels have gained par times
        assert (replay.level, replay.carry) == (level, carry)
        playback = Playback(replay)
        playback.seek(replay.ticks)
        assert (playback.world_view.outcome, playback.parted_at) == (Outcome.WON, None)
        assert playback.world_view.stats()["seconds_starved"] < 0.1 * replay.seconds
        player = playback.world_view.describe()["hero"]
        carry = {"experience": player["experience"], "weapons": player["weapons"]}
