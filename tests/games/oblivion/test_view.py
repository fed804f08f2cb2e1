"""Oblivion's picture, and its part in the menus."""

import numpy as np
import pytest
from showing import keys, shown, written_by

from suave_env.app.drawing.canvas import Canvas
from suave_env.app.drawing.raster import Raster
from suave_env.app.monitor import pixels_of
from suave_env.games.oblivion.settings import ABILITIES, ATTACK_UPGRADES, UPGRADES, Look
from suave_env.games.oblivion.testing import enemy, scene
from suave_env.games.oblivion.view import VIEW, shapes, upgrades
from suave_env.games.oblivion.view.character import PARTS, draw_character
from suave_env.games.oblivion.view.shapes import draw_icon
from suave_env.games.oblivion.world import Event

CENTRE_X, CENTRE_Y, UNIT = 320, 185, 6  # of the arena, in a frame 640 wide


def player_with(*abilities, calling="mage"):
    return {"hero": {"class": calling, "abilities": list(abilities or ("blast", "heal"))}}


def striking(kind="sentry", *, dx=0, lands_in=0.05, **fields):
    """An enemy whose blow is marked `dx` from the player."""
    return enemy(kind, dx=-20, dy=-15, blow={"x": 52 + dx, "y": 28, "lands_in": lands_in}, **fields)


staged = shown(scene)


def changed(before, after):
    """The columns and the rows of the pixels that differ."""
    rows, columns = np.nonzero((before != after).any(axis=2))
    return columns, rows


def portrait(look, weapon=None, **more):
    canvas = Raster.of_size(60, 60)
    draw_character(canvas, (30, 30), look, weapon, 1, **{"seconds": 0.1} | more)
    return pixels_of(canvas).tobytes()


@pytest.mark.slow
def test_every_wave_has_its_own_name_and_ground_and_the_last_is_darkest():
    frames = [staged(level=level, obstacles=None).frame() for level in range(1, 11)]
    assert len({tuple(frame.mean(axis=(0, 1)).round()) for frame in frames}) == 10
    assert frames[-1].mean() == min(frame.mean() for frame in frames) < frames[0].mean() * 0.7
    assert len({VIEW.level_name(level) for level in range(1, 32)}) == 31


@pytest.mark.slow
def test_every_kind_of_event_is_drawn():
    both = {"ability_q": True, "ability_e": True, "attack": True, "aim": (1, 0)}
    boss = enemy("oblivion", dx=30, dy=20, boss=True, hp=1)
    orb = {"x": 57, "y": 28}
    shows = [
        staged(config=player_with("blink", "shield"), enemies=[striking(dx=15)]).play(4, **both),
        staged(config={"cheat": True}, enemies=[striking()]).play(4),
        staged(hero={"hp": 5}, obstacles=[(15, 7)]).play(12, **both),
        staged(hero={"energy": 0}, enemies=[striking(), enemy(dx=3)], waiting=1).play(4, **both),
        staged(level=10, enemies=[boss], ring_in=0.05).play(4),
        staged(config=player_with(calling="knight"), orbs=[orb]).play(1, attack=True),
        staged(hero={"hp": 5, "upgrades": {"leech": 1}}, enemies=[enemy(dx=4, hp=1)]).play(
            9, **both
        ),
        staged(level=10, enemies=[enemy(dx=4, hp=1)], boss_waiting=True).play(9, **both),
        staged(enemies=[enemy(dx=4, hp=1)], waiting=1).play(9, **both),
        staged(
            game="Oblivion-v1",
            config={"upgrades.smite.every": 1},
            hero={"upgrades": dict.fromkeys(ATTACK_UPGRADES, 1)},
            enemies=[enemy(dx=6, hp=900, frozen=True), striking("hemlock"), enemy("seer", dy=9)],
        ).play(40, **both),
    ]
    assert set().union(*(show.seen for show in shows)) == {kind.name.lower() for kind in Event}


@pytest.mark.slow
@pytest.mark.parametrize("calling", ["mage", "knight", "archer"])
def test_drawing_never_changes_the_episode(calling):
    situation = {"level": 10, "enemies": None, "waiting": None, "obstacles": None}
    situation["config"] = player_with(calling=calling)
    command = {"move": (0.3, 0.1), "aim": (-1, 0), "attack": True, "ability_q": True}
    show, unseen = staged(**situation).play(200, **command), scene(**situation)
    unseen.act(ticks=200, **command)
    assert show.game.describe() == unseen.describe()


@pytest.mark.parametrize("part", PARTS)
@pytest.mark.parametrize("others", range(1, 6))
def test_each_choice_changes_the_sprite_whatever_else_is_worn(part, others):
    rest = dict.fromkeys(PARTS, others)
    assert len({portrait(Look(**rest | {part: n})) for n in range(1, 6)}) == len(PARTS[part]) == 5


def test_the_player_walks_holds_a_weapon_faces_the_aim_and_has_the_look_of_the_config():
    assert portrait(Look()) != portrait(Look(), walking=True)
    assert len({portrait(Look(), weapon) for weapon in (None, "magic", "sword", "bow")}) == 4
    aims = [{"aim_x": x, "aim_y": y} for x, y in ((1, 0), (-1, 0), (0, 1), (0, -1))]
    assert len({staged(hero=aim).frame().tobytes() for aim in aims}) == 4
    assert (staged().frame() != staged(config={"look": {"legs": 3}}).frame()).any()


@pytest.mark.parametrize("radius", [2, 4.5, 11])
def test_a_marked_disc_is_as_wide_as_its_blow_and_lies_where_aim_is_measured(radius):
    def marked(radius):
        config = {"enemies": {"golem": {"blow_radius": radius}}}
        return staged(config=config, enemies=[striking("golem", dx=20, lands_in=0.7)])

    columns, rows = changed(marked(0).frame(), marked(radius).frame())
    x, y = (each / 2 for each in marked(0).player_at)
    assert (x, y) == (CENTRE_X, CENTRE_Y)
    assert (columns.min(), columns.max() + 1) == (
        x + (20 - radius) * UNIT,
        x + (20 + radius) * UNIT,
    )
    assert (rows.min(), rows.max() + 1) == (y - radius * UNIT, y + radius * UNIT)


def test_a_marked_disc_fills_as_its_blow_nears():
    def red(lands_in):
        frame = staged(enemies=[striking("golem", dx=20, lands_in=lands_in)]).frame()
        return (frame[160:210, 415:465, 0] > 210).sum()

    assert red(0.7) < red(0.4) < red(0.2)


def test_a_swing_covers_the_swords_range_and_arc():
    config = player_with(calling="knight") | {"weapons": {"sword": {"arc": 60}}}
    config["classes"] = {"knight": {"range": 20}}
    still, swung = (
        staged(config=config).play(1, attack=attack).frame() for attack in (False, True)
    )
    columns, rows = changed(still, swung)
    assert columns.max() - CENTRE_X == pytest.approx(20 * UNIT, abs=1)
    assert np.ptp(rows) == pytest.approx(20 * UNIT, abs=2)  # the chord of 60 degrees


def test_each_behaviour_and_each_wound_shows():
    fields = [{"behaviour": name} for name in ("charge", "flank", "hang_back")]
    fields.append({"behaviour": "charge", "hp": 40})
    assert len({staged(enemies=[enemy(dx=20, **each)]).frame().tobytes() for each in fields}) == 4


def test_the_boss_warns_of_a_ring():
    boss = enemy("oblivion", dx=30, boss=True, frozen=True)
    calm, due = (staged(level=10, enemies=[boss], ring_in=due).frame() for due in (3, 0.2))
    assert len(changed(calm, due)[0]) > 200


@pytest.mark.parametrize("setting", ["shake", "flashes"])
def test_shake_and_flashes_follow_the_style(setting):
    calm, hit = staged().play(3), staged(enemies=[striking()]).play(3)
    hit.renderer.advance(0.01)
    calm.renderer.advance(0.01)
    corner = np.s_[300:, 560:]
    assert (hit.frame()[corner] == calm.frame()[corner]).all()
    assert (hit.frame(**{setting: True})[corner] != calm.frame()[corner]).any()


def test_slow_motion_draws_a_walker_behind():
    show = staged().play(2, move=(1, 0))
    assert (show.frame() != show.frame(lag=1)).any()


def test_the_hud_shows_each_item():
    config = player_with("blink", "heal") | {"cheat": False, "abilities": {"heal": {"energy": 60}}}
    hero = {"hp": 37, "energy": 42, "cooldowns": {"q": 1.5}, "upgrades": {}}
    boss = enemy("oblivion", dx=30, boss=True, hp=700)
    situation = {"hero": hero, "enemies": [boss], "waiting": 3, "score": 4321, "elapsed": 90.9}
    lines = set(staged(config=config, **situation).words(lambda action: [action[-1]]))
    assert {"37/100", "42/100", "4,321", "1:30", "WAVE 1/10", "4 left"} <= lines
    assert {"q", "1.5s", "e", "Need 60", "OBLIVION", "700/1500"} <= lines
    assert "CHEAT" not in lines
    assert {"CHEAT", "Blast", "Q", "Heal", "E"} <= {*staged(config={"cheat": True}).words(None)}


def test_banners_name_the_wave_and_its_bonus():
    show = staged(level=4, enemies=[enemy(dx=4, hp=1, frozen=True)], elapsed=0)
    assert {"WAVE 4", VIEW.level_name(4)} <= set(show.words())
    show = staged(enemies=[enemy(dx=4, hp=1, frozen=True)], elapsed=90)
    assert "WAVE 1" not in show.words()
    assert "WAVE CLEARED" in show.play(9, attack=True).words()
    assert any(line.startswith("+111 ") for line in show.words())


def test_the_tutorial_moves_on_as_the_player_does_what_it_asks():
    show = staged()
    assert "to move" not in show.words(None)
    assert {"<move>", "to move"} <= set(show.words())
    assert "<attack>" in show.play(40, move=(1, 0)).words()
    assert any("red disc" in line for line in show.play(1, attack=True).words())
    assert "to blast  " in staged(level=2).words()
    assert "to blast  " not in staged(level=2).play(1, ability_q=True).words()


def test_a_resumed_wave_does_not_teach_a_player_who_has_walked_to_move():
    assert "to move" not in staged(hero={"x": 30}).words()


def test_hits_that_come_together_show_as_one_number():
    foes = [striking(), striking("spryte", lands_in=0.1), striking("golem", lands_in=0.5)]
    lines = staged(enemies=foes).play(31).words()
    assert [line for line in lines if line.startswith("-")] == ["-30", "-35"]


def test_blows_that_cheat_mode_stops_show_one_label_at_a_time():
    foes = [striking(lands_in=time) for time in (0.05, 0.05, 0.2, 0.4)]
    assert staged(config={"cheat": True}, enemies=foes).play(30).words().count("Blocked") == 1


@pytest.mark.parametrize("y", [0, 55.9])
def test_the_hud_hides_nothing_of_the_player(y):
    def shows(hud, **look):
        boss = enemy("oblivion", dx=40, boss=True, frozen=True)
        situation = {"level": 10, "elapsed": 9, "enemies": [boss], "hero": {"x": 40, "y": y}}
        return staged(config={"look": look}, **situation).frame(hud=hud)

    def figure(hud):
        return set(zip(*changed(shows(hud), shows(hud, skin=4)), strict=True))

    assert figure(hud=True) == figure(hud=False) != set()


def test_each_attack_upgrade_shows_in_a_fight():
    def fight(*picked):
        situation = {
            "hero": {"upgrades": dict.fromkeys(picked, 1)},
            "config": {"upgrades.smite.every": 1},
        }
        show = staged(game="Oblivion-v1", enemies=[enemy(dx=14, frozen=True)], **situation)
        return show.play(14, attack=True).frame().tobytes()

    assert len({fight(), *map(fight, ATTACK_UPGRADES)}) == 9


def test_a_new_kind_is_introduced_once():
    def said(level):
        return " ".join(staged(game="Oblivion-v1", level=level).words())

    assert ["Hemlock" in said(6), "Seer" in said(7), "Seer" in said(8)] == [True, True, False]


def test_no_disc_stays_marked_once_the_player_has_fallen():
    def ground(*foes):
        show = staged(hero={"hp": 1}, enemies=[striking(), *foes]).play(9)
        return show.frame()[160:210, 415:465]

    assert (ground(striking("golem", dx=20, lands_in=0.7)) == ground()).all()


def test_a_designers_kinds_behaviours_and_levels_draw():
    kinds = {
        "gnat": {"like": "spryte", "radius": 1, "blow_radius": 0},
        "ogre": {"like": "golem", "blow_radius": 200, "range": 200},
        "leviathan": {"like": "oblivion", "radius": 10, "behaviours": ["lurk"]},
        "guard": {"like": "sentry", "radius": 1.9},
    }
    config = {
        "enemies": kinds,
        "behaviours": {"lurk": {"like": "flank", "patience": 10}},
        "abilities": {"blast": {"radius": 200}},
        "levels": {11: {"enemies": [*kinds], "count": 4, "boss": "leviathan"}},
    }
    foes = [enemy(name, dx=12 * nth - 20, dy=12, emerges_in=0.1) for nth, name in enumerate(kinds)]
    show = staged(
        level=11, config=config, enemies=foes, obstacles=[(1, 1), (2, 1), (2, 2), (24, 9)]
    )
    assert {"windup", "blast", "kill"} <= show.play(20).play(1, ability_q=True).seen
    VIEW.draw_preview(Canvas.of_width(640), show.world_view.stage.config, 11, 0.0)


@pytest.mark.parametrize(
    ("situation", "why", "tip"),
    [
        ({"enemies": [striking("golem")]}, "Golem blows did 1 of the 1", "disc is wide"),
        ({"orbs": [{"x": 52, "y": 28}]}, "Orbs did 1", "obstacle"),
        ({"time_left": 0.05}, "with 1 enemy left", "Hunt"),
    ],
)
def test_a_loss_is_explained(situation, why, tip):
    show = staged(hero={"hp": 1}, config={"abilities": {"enabled": False}}, **situation).play(9)
    said = VIEW.explain_loss(show.world_view)
    assert why in said[0]
    assert tip in said[1]
    assert dict(VIEW.result_rows(show.world_view.stats()))["Kills"] == "0"


def test_the_pages_draw_and_the_guide_names_the_bound_keys():
    canvas = Canvas.of_width(960)
    VIEW.draw_backdrop(canvas, 1)
    config = staged(level=10).world_view.stage.config
    assert "20 enemies, then Oblivion" in written_by(VIEW.draw_preview, canvas, config, 10, 1.0)
    guide = written_by(VIEW.draw_guide, canvas, keys, 1.0)
    assert {"<move>", "<attack>", "<ability_q>", "<ability_e>"} <= set(guide)


def test_icons_differ_and_words_give_the_configs_numbers():
    def drawn(name):
        canvas = Raster.of_size(20, 20)
        draw_icon(canvas, name, (10, 10), 1)
        return pixels_of(canvas).tobytes()

    assert len({drawn(name) for name in (*ABILITIES, *UPGRADES)}) == 18
    changes = {"abilities": {"heal": {"hp": 77}}, "upgrades": {"power": 0.33}}
    config = staged(config=changes).world_view.stage.config
    assert "77 HP" in shapes.ability_text(config, "heal")[1]
    assert "33%" in upgrades.upgrade_text(config, "power")[1]
