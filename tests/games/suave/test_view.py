"""Suave's picture and sound, and the pack `overdrive` in them."""

import numpy as np
import pytest
from showing import Show, keys, shown, written_by

import suave_env
from suave_env.app.drawing.canvas import Canvas
from suave_env.games.suave.settings import THEMES
from suave_env.games.suave.view import VIEW
from suave_env.testing import Rehearsal, enemy, passing, scene

PACK = suave_env.load_pack("overdrive")
ARENA = np.s_[40:670, 80:1200]

show = shown(scene)


def start_of(config, level, **situation):
    return Show(Rehearsal("suave", situation, config=config, level=level))


@pytest.mark.parametrize(("config", "level"), [(None, 1), (PACK, 10)], ids=["classic", "pack"])
def test_the_hud_and_the_prompts_leave_the_arena_alone(config, level):
    game = start_of(config, level, player={"bonus": 12345}, wave=2 if config else 1)
    bare, whole = game.frame(1280), game.frame(1280, hud=True, prompts=keys)
    assert np.array_equal(bare[ARENA], whole[ARENA])
    assert not np.array_equal(bare, whole)


@pytest.mark.parametrize("place", [(20, 20), (1260, 700), (300, 500)])
def test_aim_starts_where_the_player_is_drawn(place):
    game = show(player={"x": place[0], "y": place[1]})
    x, y = game.player_at
    assert (x, y) == pytest.approx((80 + 0.875 * place[0], 40 + 0.875 * place[1]))
    frame = game.frame(1280)
    for dx, dy in ((-10.5, 0), (0, 10.5), (0, -10.5)):  # its rim
        column, row = int(x + dx), int(y + dy)
        assert frame[row - 1 : row + 2, column - 1 : column + 2, 2].max() > 200


def test_only_the_classic_first_level_has_prompts():
    configs = None, {"player.hp": 20}, PACK, suave_env.generate_levels("suave", 1, 0)
    assert ["to move" in start_of(each, 1).words() for each in configs] == [
        True,
        True,
        False,
        False,
    ]


def test_each_level_of_the_pack_has_its_own_title_colour_and_music():
    view, levels = VIEW.of(PACK), PACK.level_order
    pieces = [view.soundtrack.at(start_of(PACK, level).world_view) for level in levels]
    assert [(piece.score.stem, piece.variation) for piece in pieces] == [(n, 0) for n in THEMES]
    assert all(piece.score.is_file() for piece in pieces)
    for own in (view.level_name, view.level_colour):
        assert len(set(map(own, levels))) == 10


def test_a_users_level_without_a_theme_keeps_the_look_and_music_of_its_number():
    config = suave_env.load_config("suave", {"levels.6.like": 1})
    view = VIEW.of(config)
    assert (view.level_name(6), view.level_colour(6)) == ("Arena 6", VIEW.level_colour(6))
    assert view.soundtrack.at(start_of(config, 6).world_view) == view.soundtrack.piece("1", 1)


def test_a_wave_is_announced_in_words_and_where_it_will_stand():
    game = show(config=PACK, wave=2, enemies=[enemy("peacock", dx=320, arrives_in=1)])
    assert {"WAVE 2 INCOMING", "WAVE 2 OF 6"} <= set(game.words())
    assert game.frame(1280)[325:385, 890:950].max() > 200
    assert "WAVE 2 INCOMING" not in game.play(60).words()


def test_a_boss_sounds_its_armour_and_names_its_next_phase():
    boss = enemy("duchess", dx=70, hp=3, frozen=True)
    shot = passing(miss_by=15, distance=100)
    game = show(config=PACK, level=5, wave=2, enemies=[boss], projectiles=[shot])
    assert "DUCHESS  ·  2 PHASES TO COME" in game.words()
    game.play(50, attack=True)
    heard = [cue.effect for cue in game.cues if cue.effect != "swing"]
    assert heard == ["block", "near_miss", "charged", "strike", "phase", "sweep"]
    assert "DUCHESS VEXED  ·  1 PHASE TO COME" in game.words()


def test_a_levels_card_names_the_pattern_and_its_dodge():
    words = written_by(VIEW.draw_preview, Canvas.of_width(320), PACK.for_level(7), 7, 0.0)
    assert {"Mason", "A wall has no gap. Dash through it."} <= set(words)
