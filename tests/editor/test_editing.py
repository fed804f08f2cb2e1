"""The tools, the sliders, undo, and playing what was made."""

import random

import pytest
from making import suave

from suave_env import load_config, load_pack, register_game
from suave_env.app.editor.files import DraftFile
from suave_env.app.editor.inspector import Drawing, Inspector, Request
from suave_env.app.editor.screen import EditorScreen
from suave_env.app.editor.sources import LevelSources
from suave_env.envs.packs import packs_of
from suave_env.registry import GAMES, newest

NEWEST = [newest(game) for game in GAMES]


def inspected(game):
    draft = game.draft
    request = Request(draft.game_key, draft.keys, draft.level, game.editor.view.room)
    return list(Inspector()(request, lambda: None))


def test_a_quick_stroke_leaves_no_gap_and_is_one_step(edit):
    game = edit("tenebris")
    blank = game.rows
    game.paint("#", (3, 2), (9, 2))
    assert game.rows[2] == "#..#######..........#"
    game.paint("#", (5, 2), (6, 2), button=3)
    assert game.rows[2] == "#..##..###..........#"
    game.control("z")
    game.control("z")
    assert game.rows == blank
    game.control("y")
    assert game.rows[2] == "#..#######..........#"


def test_a_rectangle_is_filled_and_then_moved(edit):
    game = edit("tenebris")
    game.press("Rectangle")
    game.paint("C", (1, 1), (8, 4), (2, 2))
    game.press("Fill")
    game.paint("=", (1, 1))
    assert [row[:5] for row in game.rows[1:4]] == ["#==..", "#==..", "#...."]
    game.press("Select")
    game.paint("", (1, 1), (2, 1))
    game.paint("", (1, 1), (2, 3))
    assert [row[:5] for row in game.rows[1:4]] == ["#....", "#==..", "#.==."]
    game.tap("delete")
    assert game.rows[3][:5] == "#...."


def test_painting_the_hero_moves_him(edit):
    game = edit("tenebris")
    game.paint("@", (4, 4), (6, 4))
    assert ("".join(game.rows).count("@"), game.rows[4][6]) == (1, "@")


def test_a_resized_map_keeps_its_border(edit):
    game = edit("tenebris")
    game.write("Width", "23")
    game.write("Height", "14")
    assert (len(game.rows), game.rows[1]) == (14, f"#{'.' * 21}#")
    game.write("Width", "999")
    assert len(game.rows[0]) == 64
    game.write("Width", "2,5")
    assert "is not a number" in game.words


def test_every_problem_is_found_with_its_tile(edit):
    game = edit("tenebris")
    game.paint("#", (10, 1), (10, 11))
    game.paint("p", (12, 3), (13, 3))
    *pictures, problems = inspected(game)
    assert [each.spot for each in problems] == [(12, 3), (13, 3), (18, 6)]
    assert isinstance(pictures[0], Drawing)
    game.tap("tab")
    assert "the level cannot be played" in game.words
    game.control("s")
    assert "was not saved" in game.words


def test_a_map_with_more_monsters_than_a_world_holds_is_still_drawn(edit):
    game = edit("tenebris")
    game.press("Fill")
    game.paint("p", (5, 5))
    drawing, *_, problems = inspected(game)
    assert drawing.rows == game.rows
    assert problems[0].words == "207 monsters; the limit is 64"


def test_tab_plays_and_comes_back_and_shift_tab_starts_at_the_cursor(edit):
    game = edit("alchemist")
    game.press("Add room")
    game.tap("tab")
    assert (game.scene["segment"], game.hero["x"]) == (1, 2.5)
    game.tap("tab")
    assert (game.screen, game.editor.view.room) == (game.editor, "room_2")
    game.point(game.tile(20, 12))
    game.key("lshift")
    game.tap("tab")
    assert (game.config.level.segments, game.hero["x"]) == (("room_2",), 20.5)
    game.tap("escape")
    assert game.screen is game.editor
    assert game.app.campaign.config == load_config("alchemist")


def test_rooms_are_reordered_and_removed(edit):
    game = edit("alchemist")
    game.press("Add room", "Add room", "←")
    assert game.draft.rooms == ["room_1", "room_3", "room_2"]
    game.press("\N{MULTIPLICATION SIGN}")
    assert (game.draft.rooms, list(game.draft.keys["maps"])) == (["room_1", "room_2"],) * 2


def test_a_new_kind_is_a_copy_that_joins_the_level(edit):
    game = edit("suave")
    game.press("Enemies", "Sniper")
    game.write("Name a copy of sniper", "Big gun")
    game.write("Hp", "33")
    game.press("Pack")
    game.write("Title", 'Mine: "../é"')
    game.control("s")
    (file,) = (each for each in packs_of("suave") if each.stem == "mine-é")
    config = load_pack(file)
    assert (config.pack.title, config.levels[6].enemies) == ('Mine: "../é"', ("grunt", "big_gun"))
    assert (config.enemies["big_gun"].hp, config.enemies["big_gun"].range) == (33, 460)
    assert 'like = "sniper"' in file.read_text(encoding="utf-8")


def test_a_slider_changes_what_the_level_overrides(edit):
    game = edit("suave")
    game.draft.override({"enemies.grunt.hp": 3})
    game.press("Enemies")
    x, y = game.place_of("Hp")
    game.drag((x + 60, y + 21), (290, y + 21))
    assert game.draft.keys["levels"]["6"]["overrides"] == {"enemies": {"grunt": {"hp": 1000}}}


@pytest.mark.parametrize("name", NEWEST)
def test_a_copy_of_a_shipped_level_has_its_rules(edit, name):
    game = edit(name, start=["A copy", "2"])
    made = load_config(name, game.draft.keys).for_level(game.draft.level)
    shipped = load_config(name).for_level(2)
    rooms = game.draft.rooms_key
    aside = {"par_times", "target", rooms}
    assert made.level.model_dump(exclude=aside) == shipped.level.model_dump(exclude=aside)
    if rooms:
        own, theirs = (
            [each.maps[n] for n in getattr(each.level, rooms)] for each in (made, shipped)
        )
        assert own == theirs


def flail(game, chance):
    """One random use of the mouse or the keys, anywhere but on the top bar."""
    at = chance.choice([(0, 300), (0, 300), (300, 1030), (1030, 1280)])
    places = [(chance.uniform(*at), chance.uniform(50, 720)) for _ in range(chance.randint(1, 2))]
    draw = chance.random()
    if isinstance(game.screen, LevelSources):
        game.choose(chance.choice(["A blank", *game.labels[2:]]))
    elif game.screen.text_field:
        game.type(chance.choice(["0", "7", "0.5", "-3", "99999", "ogre", "a.b", "'''", " "]))
        game.tap("return")
    elif draw < 0.1:
        game.drag((chance.uniform(0, 300), 66))
    elif draw < 0.2:
        game.point(places[0])
        game.wheel(chance.randint(-4, 4))
    elif draw < 0.25:
        game.control(chance.choice("zy"))
    elif draw < 0.3:
        game.tap(chance.choice(["p", "e", "r", "f", "s", "delete", "home", "left", "down"]))
    else:
        game.drag(*places, button=chance.choice([1, 1, 1, 1, 2, 3]))


@pytest.mark.slow
@pytest.mark.parametrize("name", [*NEWEST, "flier"])
def test_random_edits_can_all_be_undone_and_what_is_valid_opens_as_it_was_saved(
    edit, name, tmp_path, monkeypatch
):
    if name == "flier":
        monkeypatch.chdir(tmp_path)
        suave("new flier")
        register_game("flier.py")
    game, chance = edit(name), random.Random(name)
    draft = game.draft
    start = draft.now
    for _ in range(6):
        for _ in range(40):
            flail(game, chance)
        while not isinstance(game.screen, EditorScreen):
            game.tap("escape")
        game.tap("escape")
        while any(not each.is_warning for each in inspected(game)[-1]):
            draft.undo()
        game.editor.file.save()
        assert game.editor.file.is_saved, game.words
        assert (
            DraftFile.open(game.editor.file.path, name, None, pytest.fail).draft.keys == draft.keys
        )
    assert draft.now != start
    while draft.can_undo:
        draft.undo()
    assert draft.now == start
