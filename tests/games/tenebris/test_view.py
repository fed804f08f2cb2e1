"""Tenebris's picture, its sound cues, and its part in the menus."""

import tomllib
from unittest.mock import patch

import numpy as np
import pytest
from games.tenebris.staging import FAR
from showing import keys, shown, written_by

import suave_env
from suave_env.app.drawing.canvas import Canvas
from suave_env.app.drawing.raster import Raster
from suave_env.app.monitor import pixels_of
from suave_env.envs.events import GameEvent
from suave_env.games.tenebris.terrain import Room
from suave_env.games.tenebris.testing import monster, scene
from suave_env.games.tenebris.view import VIEW
from suave_env.games.tenebris.view.attacks import OmenKind, Smiting, draw_omen
from suave_env.games.tenebris.view.effects import Cues, Effects, FloatingText
from suave_env.games.tenebris.view.figures import look_of
from suave_env.games.tenebris.view.hud import ROW
from suave_env.games.tenebris.view.render_state import TenebrisRenderState
from suave_env.games.tenebris.view.screens import CARD_AT
from suave_env.games.tenebris.world import Event, Role

ARMED = {"weapons": {"explosion": 1, "ray": 2}}


BARE = {"archon": {"bulbs": [], "shielded": False}, "duel": {"rooms_left": []}, "emissary": {}}
staged = shown(scene)


def square_map(side):
    inside = [f"#{'.' * (side - 2)}#"] * (side - 3)
    return "\n".join(["#" * side, f"#@{'.' * (side - 4)}X#", *inside, "#" * side])


@pytest.mark.slow
@pytest.mark.parametrize("room", [room.name.lower() for room in Room])
def test_every_room_draws_through_a_fight(room):
    show = staged(level=3, room=room)
    show.play(190, aim=(0, -1), attack=True)
    assert show.frame().mean() > 10


@pytest.mark.parametrize(
    ("level", "room", "boss"),
    [(1, "emissary", {}), (2, "archon", {"bulbs": []}), (3, "duel", {"rooms_left": []})],
)
def test_every_boss_draws_as_it_falls(level, room, boss):
    player = {"x": 16.5, "y": 12.5}
    show = staged(level=level, room=room, boss=boss | {"hp": 1}, hero=player)
    assert "kill" in [cue.effect for cue in show.play(80, aim=(0, -1), attack=True).cues]
    show.renderer.advance(0.3)
    show.frame()


def test_the_archons_rage_is_announced_and_its_blast_kills():
    show = staged(level=2, room="archon", boss={"bulbs": []})
    show.play(2)
    assert "THE ARCHON RAGES" in show.words()
    show.play(600)
    assert "Abyssal Archon" in VIEW.explain_loss(show.world_view)[0]


@pytest.mark.parametrize("kind", OmenKind)
def test_lit_tiles_build_up_and_strike(kind):
    light = []
    for progress in (0.0, 0.5, 0.99):
        raster = Raster.of_size(60, 60)
        draw_omen(raster, [(1, 1)], kind, progress, flashes=False)
        light.append(int(pixels_of(raster).sum()))
        Smiting((0, 0), kind.value, 1, [(1, 1)], kind).draw(raster, progress)
        assert pixels_of(raster).sum() != light[-1]
    assert 0 < light[0] < light[1] < light[2]


def test_only_the_real_sovereign_casts_a_shadow():
    left, right = {"x": 8.5, "y": 5.5}, {"x": 23.5, "y": 5.5}
    one, other = (
        staged(level=3, room="duel", boss=real | {"clones": [clone]}).frame().astype(int)
        for real, clone in ((left, right), (right, left))
    )
    below = 20 + 110 + 13
    assert np.array_equal(one[:below], other[:below])
    assert one[below:, :320].sum() < other[below:, :320].sum()


def boss_outline(room, name, radius):
    """The width and the height of what flashes when the boss is struck."""
    show = staged(level=3, room=room, config={f"{name}.radius": radius}, boss=BARE[room])
    calm = show.frame(flashes=True)
    with patch.object(Effects, "has_struck", lambda _, enemy: enemy.role == Role.BOSS):
        rows, columns = np.nonzero((show.frame(flashes=True) != calm).any(axis=2))
    return np.array([np.ptp(columns), np.ptp(rows)]) + 1


@pytest.mark.parametrize(
    ("room", "name", "radius", "growth"),
    [
        ("archon", "archon", 1.3, (2, 2)),
        ("duel", "sovereign", 0.8, (2, 2)),
        ("emissary", "emissary", 1.5, (1, 2)),
    ],
)
def test_a_boss_of_twice_the_radius_is_drawn_twice_as_large(room, name, radius, growth):
    small, large = (boss_outline(room, name, each) for each in (radius, 2 * radius))
    assert large / small == pytest.approx(growth, rel=0.05)


def test_a_designers_kind_has_a_look_of_its_own():
    config = {"monsters.lurker": {"like": "peon"}}
    staged(config=config, monsters=[monster("lurker", dx=2)]).play(60)
    looks = [look_of(kind).awake.get_buffer().raw for kind in ("lurker", "ghast", "peon")]
    assert len(set(looks)) == 3


@pytest.mark.parametrize(
    ("side", "at", "expected"),
    [
        (4, (1.5, 1.5), (620, 340)),  # a small map lies in the middle
        (64, (1.5, 1.5), (60, 100)),
        (64, (30.5, 30.5), (640, 360)),
        (64, (62.5, 62.5), (1220, 620)),
    ],
)
def test_the_player_is_drawn_where_aim_starts(side, at, expected):
    show = staged(drawn=square_map(side), hero={"x": at[0], "y": at[1]})
    assert show.player_at == expected
    rows, columns = np.nonzero((show.frame(width=1280) == (58, 108, 192)).all(axis=2))  # his coat
    assert (columns.mean(), rows.mean()) == pytest.approx(expected, abs=5)
    show.play(2)


@pytest.mark.parametrize("width", [320, 1000, 1920])
def test_it_fills_a_canvas_of_any_size(width):
    assert staged().frame(width, hud=True)[-1, -1].any()


def test_every_event_has_a_sound():
    effects = tomllib.loads(VIEW.soundtrack.effects.read_text())
    events = [GameEvent(kind.name.lower(), 1, 3.0, 3.0, 1.0) for kind in Event]
    cues = Cues().react(events, TenebrisRenderState(staged().world_view)).cues
    assert [cue.effect for cue in cues] == [event.kind for event in events]
    assert {cue.effect for cue in cues} <= set(effects)


def test_the_ray_hums_ten_times_a_second_and_its_strikes_add_up():
    player = {"weapons": {"ray": 1}, "weapon": "ray"}
    show = staged(hero=player, monsters=[monster("warden", dx=4, frozen=True)])
    cues = show.play(60, aim=(1, 0), attack=True).cues
    assert [cue.semitones for cue in cues if cue.effect == "ray"] == [0] * 10
    assert "8" in show.words()  # 0.4 s at 20 a second


def test_the_hud_says_how_things_stand():
    player = ARMED | {"hp": 40, "energy": 55, "experience": 7, "ray_spent": 1.5}
    words = staged(hero=player, time_left=75).words()
    assert {"40/100", "55/100", "7 XP", "RANK 1", "LEVEL 1", "ARENA 1/1", "1:15"} <= set(words)
    assert {"NORMAL", "SHOT L1", "BURST L1", "RAY L2", "3.5s"} <= set(words)
    assert "42s" in staged(hero=ARMED | {"cooldowns": {"ray": 42}}).words()


def test_the_sovereigns_rooms_show_its_hp_and_their_goal():
    boss = {"sovereign_hp": 123, "room_ends_in": 7}
    words = staged(level=3, room="storm", boss=boss).words()
    assert {"NIGHTMARE SOVEREIGN", "SURVIVE 7", "Survive until it blows over"} <= set(words)
    assert any(word.startswith("123/") for word in words)


def test_without_the_hud_nothing_is_written():
    assert not staged(level=3, room="storm").words(hud=False)


def test_prompts_teach_one_thing_after_another():
    show = staged(hero=ARMED, monsters=[monster(dx=9, dy=5, frozen=True)])
    assert "<move>" in show.words()
    show.play(45, move=(-1, 0))
    assert "<attack>" in show.words()
    show.play(1, attack=True)
    assert any("energy" in line for line in show.words())


def test_a_new_room_is_announced():
    show = staged(hero={"x": 1.5, "y": 1.5})
    assert "enter" in [cue.effect for cue in show.play(2).cues]
    assert "Fire upward, and keep off the lit tiles" in show.words()


@pytest.mark.parametrize("level", [1, 2, 3])
def test_the_pages_draw(level):
    canvas, config = Canvas.of_width(640), suave_env.load_config("tenebris").for_level(level)
    VIEW.draw_backdrop(canvas, level)
    VIEW.draw_preview(canvas, config, level, 1.0)
    for step in range(10):
        VIEW.draw_guide(canvas, keys, 0.3 * step + 0.1 * level)
    assert VIEW.level_name(level + 3) == f"{VIEW.level_name(level)} 2"


def test_a_loss_is_explained():
    show = staged(hero={"hp": 5}, monsters=[monster("peon", dx=1)])
    show.play(120)
    assert VIEW.explain_loss(show.world_view)[0].endswith(
        "The peon did 5 of the 5 damage you took."
    )
    assert ("Damage taken", "5") in VIEW.result_rows(show.world_view.stats())


def test_a_death_in_the_blast_is_blamed_on_it_whatever_came_before():
    show = staged(
        level=2,
        room="archon",
        hero={"hp": 20},
        boss={"bulbs": []},
        monsters=[monster("peon", dx=1, dy=5, strikes_in=0.1)],
        config={"monsters.peon.rest": 9, "monsters.peon.range": 9},
    )
    show.play(600)
    stats = show.world_view.stats()
    assert (stats["damage_from_peon"], stats["damage_from_archon"]) == (15, 5)
    cause, tip = VIEW.explain_loss(show.world_view)
    assert "blast" in cause
    assert "red tiles" in tip


def test_a_death_by_the_archons_projectiles_says_nothing_of_the_blast():
    boss = {"bulbs": [], "shielded": False}
    show = staged(level=2, room="archon", hero={"hp": 1}, boss=boss)
    show.play(600)
    cause, tip = VIEW.explain_loss(show.world_view)
    assert "Archon did 1 of the 1" in cause
    assert "bolts" in tip


@pytest.mark.parametrize(
    ("room", "advice"),
    [("arena", "arrow"), ("labyrinth", "arrow"), ("archon", "bulbs"), ("duel", "One clock")],
)
def test_the_advice_after_a_timeout_fits_the_room(room, advice):
    show = staged(level=3, room=room, time_left=0.1)
    show.play(10)
    assert advice in VIEW.explain_loss(show.world_view)[1]


def test_the_storms_countdown_leaves_the_floor_and_the_viewers_keys_clear():
    early, late = (
        staged(level=3, room="storm", boss={"room_ends_in": seconds}).frame(hud=True)
        for seconds in (9, 2)
    )
    assert not np.array_equal(early[:ROW], late[:ROW])
    assert np.array_equal(early[ROW:], late[ROW:])


def test_the_card_of_a_level_without_arenas_names_only_its_boss():
    config = suave_env.load_config("tenebris", {"levels.1.arenas": []})
    written = written_by(VIEW.draw_preview, Canvas.of_width(640), config, 1, 0.0)
    assert "The Black Sun Emissary" in written


def test_floating_text_fades_into_the_floor_and_not_to_black():
    raster = Raster.of_size(60, 60)
    raster.fill(0, 0, 60, 60, (200, 200, 200))
    FloatingText((30, 40), (255, 255, 255), 1, "88").draw(raster, 0.97)
    assert 170 < pixels_of(raster).min() < 200 < pixels_of(raster).max()


def test_shed_energy_is_drawn_unlike_an_orb_on_the_floor():
    place = {"x": 20.5, "y": 8.5, "energy": 5}
    lying, flying = (staged(pickups=[place | {"homing": each}]).frame() for each in (False, True))
    brass = (240, 178, 58)
    assert (lying[185:200, 400:420] == brass).all(axis=2).any()
    assert not (flying[185:200, 400:420] == brass).all(axis=2).any()


def test_a_harbinger_is_far_lighter_than_the_palaces_floor():
    empty, haunted = (
        staged(level=3, monsters=[FAR, *own]).frame()[180:195, 505:515].mean()
        for own in ([], [monster("harbinger", dx=10, frozen=True)])
    )
    assert haunted > 1.5 * empty


@pytest.mark.parametrize("level", [1, 2, 3])
def test_the_eclipse_is_above_the_cards_of_the_menus(level):
    VIEW.draw_backdrop(canvas := Canvas.of_width(640), level)
    rows, _ = np.nonzero(~pixels_of(canvas).any(axis=2))
    assert 0 < 2 * rows.max() < CARD_AT[1] - 20


def test_a_banner_turns_faint_over_anything_that_matters():
    def hidden(y):
        show = staged(drawn=square_map(40), hero={"x": 20.5, "y": y}, monsters=[FAR])
        show.play(30)
        with_hud, without = (show.frame(hud=each).astype(int) for each in (True, False))
        return np.abs(with_hud - without)[ROW : 2 * ROW + 10].mean()

    assert hidden(1.5) < hidden(3.5) / 2


def test_a_player_who_is_low_is_shown_the_way_to_energy():
    show = staged(game="Tenebris-v1", hero={"energy": 0}, monsters=[FAR])
    assert "spring" in [cue.effect for cue in show.play(15).cues]
    assert any("follow the blue arrow" in line for line in show.words())
