"""Alchemist's picture: its figures, camera, HUD and tutorial."""

import runpy
from pathlib import Path

import numpy as np
import pygame
import pytest
from showing import Show, keys, shown

from suave_env import load_config
from suave_env.app.drawing.sprites import silhouette
from suave_env.games.alchemist.testing import enemy, scene
from suave_env.games.alchemist.view.cast import player_sprite
from suave_env.games.alchemist.view.figures import figure, frames_of, player_frames
from suave_env.games.alchemist.view.render_state import AlchemistRenderState, rig_of
from suave_env.games.alchemist.world import Event
from suave_env.testing import Rehearsal

TILE = 24  # pixels, in a frame 640 wide
MINIONS = ("walker", "defender", "shooter", "sniper", "medusa_head", "hoverer")


def drawn(*rows):
    return "\n".join([*["." * len(rows[0])] * 6, *rows])


def king(state, *, dx, **fields):
    """With 120 HP, and 20 to a state."""
    config = {"enemies.demon_king.hp": 120, "king.state_hp": 20, "king.wound": 10}
    foe = enemy("demon_king", dx=dx, hp=120 - 20 * state, **fields)
    return {"enemies": [foe], "config": config, "king": {"moves_in": 1}}


staged = shown(scene)

WAVE = {
    "drawn": drawn("@P...E..c.", "##########"),
    "config": {"waves.kinds": ["walker"], "enemies.walker.hp": 1},
    "horde_in": 0,
}
GUARD = {"drawn": drawn("@BB.U.", "######"), "config": {"guard.fitting": 0.5}}


def distinct(sprites):
    return len({(sprite.size, pygame.image.tobytes(sprite, "RGBA")) for sprite in sprites})


def test_the_player_has_the_frames_of_the_design_and_no_two_are_alike():
    counts = {"idle": 4, "run": 8, "jab": 6, "roll": 6, "jump": 2, "fall": 1, "landing": 4}
    counts |= {"aim": 4, "shot": 4, "block": 4, "dash": 4, "teeter": 3}
    assert {name: len(player_frames(name)) for name in counts} == counts
    assert distinct(frame for name in counts for frame in player_frames(name)) == sum(
        counts.values()
    )


def test_the_whole_cast_has_figures_that_differ_and_move():
    cast = (*MINIONS, "tendril", "machine", "demon_king", "alchemist", "wife", "deer")
    cast += ("unmasked_king", "potion", "heart", "battery")
    assert distinct(figure(name, seconds) for name in cast for seconds in (0, 0.35)) == 2 * len(
        cast
    )
    assert figure("block", 0).size == (TILE, TILE)


def test_each_power_goes_through_its_frames_in_play():
    for power, ticks in (("block", 14), ("dash", 11)):
        show, seen = staged().play(1, **{power: True}), []
        for _ in range(ticks):
            effects = show.renderer._effects
            seen.append(player_sprite(AlchemistRenderState(show.world_view), effects.since, 0))
            show.play(1)
        assert tuple(dict.fromkeys(seen)) == player_frames(power)


@pytest.mark.parametrize("kind", MINIONS)
def test_each_region_has_its_own_look_for_a_minion(kind):
    stats = load_config("alchemist").enemies[kind]
    looks = [frames_of(rig_of(kind, stats, level), "rest")[0] for level in (1, 2, 3, 4)]
    assert len({pygame.image.tobytes(silhouette(each, (0, 0, 0)), "RGBA") for each in looks}) == 4


def test_the_sheet_of_animations_is_written(tmp_path):
    script = Path(__file__).parents[3] / "experiments" / "animation_sheet.py"
    runpy.run_path(str(script))["main"](tmp_path / "sheet.png", zoom=1)
    assert pygame.image.load(tmp_path / "sheet.png").height > 360


@pytest.mark.slow
def test_every_kind_of_event_draws():
    moves = staged(hero={"mana": 2}).play(50, jump=True).play(30, roll=True).play(1, block=True)
    moves.play(2, shot=True).play(10).play(1, dash=True)
    errands = staged(
        drawn=drawn("@+HB..S.X~.", "###########"),
        config={"levels.1.segments": ["scene", "scene"]},
        hero={"hp": 10},
    )
    errands.play(1, shot=True).play(30).play(120, move=(1, 0))
    siege = staged(drawn=drawn("PE.....@~.X", "###########"), horde_in=0).play(90, move=(1, 0))
    fight = staged(enemies=[enemy("defender", dx=1.2), enemy(dx=1, hp=1), enemy("hoverer", dy=-3)])
    fight.play(1, jab=True).play(200)
    orbs = staged(**king(2, dx=5), blocks=[{"x": 22.5, "y": 11.5, "life": 15}]).play(200)
    rush = staged(**king(1, dx=5)).play(70).play(1, dash=True)
    turn = staged(**king(0.5, dx=2), hero={"facing": 1}).play(1, shot=True).play(10)
    wave = staged(**WAVE).play(30, jab=True)
    guard = staged(**GUARD).play(20, move=(1, 0)).play(30)
    shows = moves, errands, siege, fight, orbs, rush, turn, wave, guard
    assert {kind for show in shows for kind in show.seen} == {each.name.lower() for each in Event}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("level", "goal"),
    [(1, "Keep the deer alive"), (2, "Generators cleared"), (3, "Batteries"), (4, "Storm")],
)
def test_every_segment_draws_with_its_number_and_the_goal(level, goal):
    game = Rehearsal("alchemist", level=level)
    for segment in (1, 2, 3, 4):
        game.env.reset(seed=0, options={"segment": segment})
        words = Show(game).play(2).words()
        assert f"{segment}/4" in words
    assert any(line.startswith(goal) for line in words)


def test_the_hud_counts_health_batteries_and_generators():
    show = staged(drawn=drawn("@B....B.U", "#########"), hero={"hp": 35})
    assert {"35/50", "Batteries carried: 0/2"} <= set(show.words())
    assert "Batteries carried: 1/2" in show.play(15, move=(1, 0)).words()
    beach = drawn("@tG....tG.X", "###########")
    show = staged(drawn=beach, config={"enemies.tendril.hp": 1})
    assert "Generators cleared: 0/2" in show.words()
    assert "Generators cleared: 1/2" in show.play(2, jab=True).words()


def test_the_hud_counts_down_a_wave_and_then_names_the_machine():
    show = staged(**WAVE).play(1)
    assert {"Stop wave 1: 1 left", "<jab>"} <= set(show.words())
    assert "Destroy the machine" in show.play(2, jab=True).words()


def test_the_guards_sockets_are_empty_until_he_fills_them():
    def charged(show):
        return int((show.frame() == (140, 240, 110)).all(axis=2)[:, 336:].sum())

    show = staged(**GUARD | {"config": {"guard.fitting": 2}}, items=[], hero={"x": 2.6})
    empty, one, both = charged(show), charged(show.play(120)), charged(show.play(120))
    assert (empty, "Batteries put in: 2/2" in show.words()) == (0, True)
    assert 0 < one < both


def test_the_hud_lies_above_the_top_of_the_map():
    rows = ["@" + "." * 28 + "X", *["#" * 30] * 20]
    assert staged(drawn="\n".join(rows)).player_at[1] / 2 - TILE / 2 >= 36


def test_an_enemy_shows_through_the_hud():
    """The map is 21 rows tall, so the lowest 15 are on the screen."""
    rows = "\n".join([*["." * 30] * 19, "@" + "." * 28 + "X", "#" * 30])
    show = staged(drawn=rows, enemies=[{"kind": "hoverer", "x": 3, "y": 7, "frozen": True}])
    bare, covered = (show.frame(hud=hud)[10:22, 66:78].astype(int) for hud in (False, True))
    assert np.abs(bare - covered).max() < 32


def test_every_hit_on_anyone_shows_its_number():
    config = {"jab.damage": 7, "enemies.walker.touch": 13, "horde.bite": 3}
    assert "7" in staged(enemies=[enemy(dx=1)], config=config).play(1, jab=True).words(hud=False)
    assert "13" in staged(enemies=[enemy()], config=config).play(1).words(hud=False)
    siege = staged(drawn=drawn("PE.....@..X", "###########"), horde_in=0, config=config)
    assert "3" in siege.play(70).words(hud=False)
    projectile = {"x": 24, "y": 11.5, "vx": -10, "damage": 4}
    assert "4" in staged(missiles=[projectile], blocks=[{"x": 22.5, "y": 11.5}]).play(9).words(
        hud=False
    )


def reticle_of(show, way):
    return np.array(show.player_at) / 2 + 6 * TILE * np.array(way)


def white_around(frame, x, y):
    patch = frame[round(y) - 9 : round(y) + 9, round(x) - 9 : round(x) + 9]
    return int((patch == 255).all(axis=2).sum())


@pytest.mark.parametrize("way", [(1, 0), (-1, 0), (0, -1)])
def test_the_reticle_lies_along_the_aim_until_he_shoots(way):
    show = staged().play(20, shot=True, move=way)
    assert white_around(show.frame(), *reticle_of(show, way)) >= 16
    assert white_around(show.play(60).frame(), *reticle_of(show, way)) < 16


def test_the_camera_glides_and_looks_ahead():
    show = staged(hero={"x": 30.5, "facing": 1})
    across = [show.play(1, move=(-1, 0)).player_at[0] / 2 for _ in range(100)]
    assert across[0] < 320 < across[-1]
    assert np.abs(np.diff(across)).max() < TILE / 4


def test_the_camera_stops_at_the_edges_of_the_map():
    assert staged(hero={"x": 1.5}).player_at[0] / 2 == 1.5 * TILE
    assert staged(hero={"x": 57.5}).player_at[0] / 2 == 640 - 2.5 * TILE


def test_the_camera_finds_a_player_that_it_has_not_followed():
    show = staged()
    show.game.act(move=(1, 0), seconds=3)
    assert 0 < show.player_at[0] / 2 < 640


def test_shake_flashes_and_lag_obey_the_style():
    show = staged(enemies=[enemy(dx=0.3)]).play(2)
    for change in ({"shake": True}, {"flashes": True}, {"lag": 0.9}):
        assert (show.frame(**change) != show.frame()).any()
    calm = staged().play(2)
    assert (calm.frame(shake=True, flashes=True) == calm.frame()).all()


def test_drawing_never_changes_the_world():
    show = staged(enemies=[enemy(kind, dx=2 + nth) for nth, kind in enumerate(MINIONS)])
    before = show.play(40, shot=True).world_view.slot.tobytes()
    show.renderer.follow(show.world_view)
    show.frame(shake=True, flashes=True, hud=True, prompts=keys, lag=0.5)
    assert show.world_view.slot.tobytes() == before


@pytest.mark.parametrize(
    ("rows", "action"),
    [
        (("@.......X", "#########"), "move"),
        (("@.....::::::::..X", "######::::::::###", "######~~~~~~~~###"), "dash"),
        (("........X", *["......###"] * 4, "@.....###", "#########"), "block"),
        (("@.......S.X", "###########"), "shot"),
    ],
)
def test_a_person_is_taught_a_move_where_it_is_needed(rows, action):
    show = staged(drawn=drawn(*rows)).play(0 if action == "move" else 28, move=(1, 0))
    assert f"<{action}>" in show.words()
    assert f"<{action}>" not in show.words(prompts=None)


def test_a_lesson_ends_once_it_is_learned():
    assert "<move>" not in staged().play(30, move=(1, 0)).words()


@pytest.mark.parametrize(("state", "power"), [(0, "shot"), (1, "dash"), (2, "block")])
def test_a_blow_that_the_king_deflects_names_the_right_power(state, power):
    show = staged(**king(state, dx=1.8), hero={"facing": 1}).play(1, jab=True)
    assert {f"<{power}>", f"Weak to {power}"} <= set(show.words())


@pytest.mark.slow
@pytest.mark.parametrize(
    "traits",
    [
        {"like": "walker", "width": 3, "height": 0.3, "fires": "bombs", "shield": True},
        {"like": "hoverer", "width": 0.3, "height": 3, "fires": "aimed"},
        {"like": "demon_king", "width": 0.2, "height": 0.2},
        {"like": "tendril", "width": 1, "height": 8},
    ],
)
def test_a_designers_own_kind_draws(traits):
    config = {"enemies.odd": traits, "dash.enabled": False, "levels.1.mana": 1}
    with_it = staged(enemies=[enemy("odd", dx=4)], config=config)
    assert (with_it.frame() != staged(config=config).frame()).any()
    assert with_it.play(150).frame(hud=True, prompts=keys).mean() > 10
