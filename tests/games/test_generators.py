"""Generated levels, in every game."""

import pytest

import suave_env
from suave_env.balance import balance
from suave_env.registry import GAMES

EVERY_GAME = pytest.mark.parametrize("game", GAMES)


@EVERY_GAME
def test_a_seed_fixes_the_levels(game):
    first, again, other = (suave_env.generate_levels(game, 2, seed, 0.5) for seed in (3, 3, 4))
    assert list(first.levels) == [1, 2]
    assert first == again
    assert first.in_play(1) != other.in_play(1)


@EVERY_GAME
@pytest.mark.slow
def test_easy_levels_can_be_won_and_hard_ones_are_won_less(game):
    def wins(difficulty, **who):
        config = suave_env.generate_levels(game, 8, 1, difficulty=difficulty)
        assert not any(config.for_level(n).find_warnings(n) for n in config.levels)
        return balance(game, config, episodes=4, **who)["wins"]

    assert wins(0, agent="scripted").min() > 0
    policy = {"agent": suave_env.registry.load_game(game).policy, "skill": "novice"}
    assert wins(0, **policy).sum() > wins(1, **policy).sum() + 8


@pytest.mark.parametrize(("game", "glyphs"), [("tenebris", "#@X="), ("alchemist", "#@X~=SD")])
@pytest.mark.slow
def test_maps_come_in_many_sizes_and_with_made_up_kinds(game, glyphs):
    config, shipped = suave_env.generate_levels(game, 20, 0), suave_env.load_config(game)
    maps = [drawn for name, drawn in config.maps.items() if name not in shipped.maps]
    assert len({(drawn.width, drawn.height) for drawn in maps}) > 15
    used = {glyph for drawn in maps for row in drawn.rows for glyph in row}
    assert used >= set(glyphs)
    assert used & (config.legend.keys() - shipped.legend.keys())


@pytest.mark.parametrize("difficulty", [-0.1, 1.5, "hard", True, float("nan")])
def test_a_difficulty_is_from_0_to_1(difficulty):
    with pytest.raises(ValueError, match="difficulty must be from 0 to 1"):
        suave_env.generate_levels("suave", 1, 0, difficulty)
