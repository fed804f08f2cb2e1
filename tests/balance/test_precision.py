"""`--precision`: each cell stops once its interval is narrow enough."""

import pandas as pd
import pytest

from suave_env.balance import balance, compare, sweep, tune


@pytest.mark.slow
def test_a_sure_cell_stops_early_and_an_even_one_plays_on():
    table = balance(level=5, skill=[0.42, None], precision=5)
    assert table.episodes.tolist() == [400, 80]  # 1.96 * 0.5 / sqrt(n) is 0.05 at 384
    assert (table.win_high - table.win_rate).max() <= 0.05
    assert (table.win_rate - table.win_low).max() <= 0.05
    assert table[:1].equals(balance(level=5, skill=0.42))


@pytest.mark.slow
def test_a_fine_precision_takes_more_than_the_usual_episodes():
    table = balance(level=1, agent="masher", precision=3)
    assert table.episodes.item() == 1120  # near 45%, it takes 1,056
    assert table.equals(balance(level=1, agent="masher", episodes=1120, threads=1))


@pytest.mark.slow
def test_both_sides_of_a_comparison_play_until_their_difference_is_that_precise():
    table = compare(config={"enemies.grunt.speed": 20}, level=1, agent="masher", precision=8)
    [row] = table.itertuples()
    assert max(row.high - row.difference, row.difference - row.low) <= 0.08
    fixed = compare(
        config={"enemies.grunt.speed": 20}, level=1, agent="masher", episodes=row.episodes
    )
    assert table.equals(fixed)


def test_the_values_of_a_sweep_stop_together():
    table = sweep(vary={"player.hp": [15, 1000]}, level=1, agent="masher", precision=8)
    assert table.episodes.tolist() == [160, 160]


@pytest.mark.slow
def test_the_command_says_how_many_were_played(suave, tmp_path):
    printed = suave("balance --level 2 --precision 8 --out out").out
    counts = pd.read_csv(tmp_path / "out/episodes.csv").groupby(["agent", "skill"]).size()
    assert f"Wins in 80 to {counts.max()} episodes" in printed
    assert counts["learned without dash"].item() == counts["learned"].iloc[1]


@pytest.mark.parametrize("precision", [0, 0.05, 51, float("nan"), "5", True])
def test_a_bad_precision_is_refused(precision):
    with pytest.raises(ValueError, match=r"from 0\.5 to 50 percentage points"):
        balance(precision=precision)


def test_it_is_refused_where_something_else_decides_the_episodes():
    with pytest.raises(ValueError, match="episodes or precision, not both"):
        balance(precision=5, episodes=100)
    with pytest.raises(ValueError, match="leave precision out"):
        balance(precision=5, check=True)
    with pytest.raises(ValueError, match="leave precision out"):
        tune(precision=5, free="player.hp")
