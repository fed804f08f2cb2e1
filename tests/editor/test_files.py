"""Saving changes only what was edited, and no mishap loses any work."""

import json

import pytest
from files.sampled import SAMPLES, copy_of_samples, put, text_of
from files.test_full_disk import room_for

from suave_env import load_config, load_pack
from suave_env.app.editor.files import DraftFile
from suave_env.envs.packs import shipped_packs

BY_HAND = """\
# Mine.
game = "tenebris"

[Monsters.Ogre]    # a big one
like = "warden"
hp = 120.0         # not too much

[maps]
cell = '''
  #######   ; the top
  #@...X#
  #######
'''

[levels.4]
arenas = [ "cell" ]
"""


@pytest.fixture
def file(tmp_path):
    return put(tmp_path / "mine.toml", BY_HAND)


def a_second_passes(game):
    game.frames(6, 0.2)


def test_saving_changes_only_what_was_edited(edit, file):
    game = edit("tenebris", file)
    game.control("s")
    assert text_of(file) == BY_HAND
    game.paint("p", (3, 1))
    game.press("Enemies", "Ogre")
    game.write("Hp", "90")
    game.control("s")
    assert text_of(file) == BY_HAND.replace("@...X", "@.p.X").replace("120.0", "90")


def test_a_maps_own_file_stays_until_it_is_drawn_on(edit, tmp_path):
    file = copy_of_samples(tmp_path) / "configs" / "tenebris.toml"
    before, drawn = text_of(file), text_of(file.with_name("tenebris-map.txt"))
    game = edit("tenebris", file)
    game.press("Level")
    game.write("Time limit", "90")
    game.control("s")
    assert text_of(file).replace("time_limit = 90\n", "") == before
    game.paint("!", (0, 0))
    game.control("s")
    assert load_config("tenebris", file).maps["pit"].rows[0][0] == "!"
    assert text_of(file.with_name("tenebris-map.txt")) == drawn


def test_a_config_becomes_a_pack_with_its_maps_inside(edit, tmp_path):
    file = copy_of_samples(tmp_path) / "configs" / "tenebris.toml"
    edit("tenebris", file).press("Pack", "Save as a new pack")
    assert load_pack("tenebris").in_play(4) == load_config("tenebris", file).in_play(4)


def test_a_change_outside_is_taken_up_under_the_unsaved_edits(edit, file):
    game = edit("tenebris", file)
    game.paint("p", (3, 1))
    put(file, outside := BY_HAND.replace("120.0", "77"))
    game.control("s")
    assert "was changed outside" in game.words
    assert text_of(file) == outside.replace("@...X", "@.p.X")


def test_a_clash_with_a_change_outside_stops_the_save_and_undo_shows_theirs(edit, file):
    game = edit("tenebris", file)
    game.paint("p", (3, 1))
    put(file, outside := BY_HAND.replace("@...X", "@..hX"))
    game.control("s")
    assert (text_of(file), game.rows[1]) == (outside, "#@.p.X#")
    assert "also changed maps.cell" in " ".join(game.words.split(" | "))
    game.control("z")
    assert game.rows[1] == "#@..hX#"


def test_edits_that_need_what_was_renamed_outside_are_kept_as_they_were(edit, file):
    game = edit("tenebris", file)
    game.press("Add room")
    put(file, BY_HAND.replace("cell", "den"))
    a_second_passes(game)
    assert game.draft.rooms == ["cell", "room_1"]
    game.control("z")
    assert game.draft.rooms == ["den"]


def test_a_change_to_a_maps_own_file_is_taken_up(edit, tmp_path):
    file = copy_of_samples(tmp_path) / "configs" / "tenebris.toml"
    game, drawn = edit("tenebris", file), file.with_name("tenebris-map.txt")
    put(drawn, "#####\n#@.X#\n#####\n")
    a_second_passes(game)
    assert (game.rows[1], game.editor.file.is_saved) == ("#@.X#", True)


def test_work_on_a_file_that_is_gone_can_still_be_saved(edit, file):
    game = edit("tenebris", file)
    game.paint("p", (3, 1))
    game.press("Leave")
    file.unlink()
    game = edit("tenebris", start="Go on with")
    game.paint("h", (4, 1))
    a_second_passes(game)
    game.control("s")
    assert load_pack("untitled").maps["cell"].rows[1] == "#@.phX#"


def test_line_endings_a_byte_order_mark_and_permissions_stay(edit, file):
    as_saved = b"\xef\xbb\xbf" + BY_HAND.replace("\n", "\r\n").encode()
    put(file, as_saved).chmod(0o600)
    mode = file.stat().st_mode
    game = edit("tenebris", file)
    game.paint("p", (3, 1))
    game.control("s")
    assert file.read_bytes() == as_saved.replace(b"@...X", b"@.p.X")
    assert file.stat().st_mode == mode


def test_a_shipped_pack_and_another_levels_map_are_never_changed(edit, file):
    (shipped,) = shipped_packs("tenebris")
    game = edit("tenebris", shipped)
    game.control("s")
    assert game.editor.file.path != shipped

    game = edit("tenebris", put(file, "levels.4.like = 2"))
    game.paint("!", (0, 0))
    game.control("s")
    saved = load_config("tenebris", file)
    assert saved.in_play(2) == load_config("tenebris").in_play(2)
    assert saved.maps[saved.levels[4].arenas[0]].rows[0][0] == "!"


def test_a_file_that_was_broken_outside_is_not_overwritten(edit, file):
    game = edit("tenebris", file)
    game.paint("p", (3, 1))
    put(file, "[levels")
    a_second_passes(game)
    game.control("s")
    assert "mine.toml was not saved" in game.words
    assert (text_of(file), game.rows[1]) == ("[levels", "#@.p.X#")


def test_a_read_only_file_is_not_replaced(edit, file):
    game = edit("tenebris", file)
    game.paint("p", (3, 1))
    file.chmod(0o444)
    game.control("s")
    assert "was not saved: it is read-only" in game.words
    assert text_of(file) == BY_HAND


def test_a_full_disk_loses_nothing(edit, file):
    game = edit("tenebris", file)
    game.paint("p", (3, 1))
    with room_for(10):
        game.editor.file.save()
    game.frames()
    assert "was not saved: file too large" in game.words
    assert text_of(file) == BY_HAND
    game.control("s")
    assert "@.p.X" in text_of(file)


def test_unsaved_work_on_a_file_is_on_disk_within_a_second_and_gone_once_saved(
    edit, file, suave_home
):
    game = edit("tenebris", file)
    game.paint("p", (3, 1))
    a_second_passes(game)
    game.until(lambda: game.editor.file.is_kept, seconds=0)
    again = DraftFile.open(file, "tenebris", None, (notices := []).append)
    assert again.draft.rows_of("cell")[1] == "#@.p.X#"
    assert "unsaved work on this file is back" in notices[0]
    game.control("s")
    game.app.home()
    assert list(suave_home.rglob("drafts/*")) == []


def test_a_new_level_that_was_never_saved_is_offered_again_even_if_invalid(edit):
    game = edit("tenebris")
    game.paint(".", (2, 6))
    rows = game.rows
    game.press("Leave")
    assert "unsaved work is kept" in game.words
    assert edit("tenebris", start="Go on with").rows == rows


@pytest.mark.parametrize("after", ["[]", "{}", '{"levels": 3}', '{"maps": {"a": 1}}', "no"])
def test_damaged_unsaved_work_is_set_aside(edit, suave_home, after):
    work = {"format": 1, "game": "tenebris", "file": "", "level": 4, "before": "{}", "after": after}
    put(suave_home / "tenebris/drafts/a.json", json.dumps(work))
    game = edit("tenebris", start=None)
    assert "a.json is damaged" in game.words
    assert game.labels[0] == "A blank level"


def test_unsaved_work_of_format_1_opens(edit, suave_home):
    put(suave_home / "suave/drafts/a.json", (SAMPLES / "draft.json").read_bytes())
    assert edit("suave", start="Go on with").draft.get(("levels", "6", "count")) == 2
