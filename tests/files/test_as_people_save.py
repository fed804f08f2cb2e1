"""A file gives the same result however it was saved, or else a message that names the cause."""

import json
import re
import tomllib
import unicodedata
from functools import partial

import pytest
import tomlkit
from files.sampled import CONFIGS, MAPPED, SAMPLES, STORES, copy_of_samples, put, suave, text_of

from suave_env import ConfigError, load_config
from suave_env.app.stores import StoredFile
from suave_env.balance.rows import replay_row
from suave_env.registry import GAMES

ENCODINGS = ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
AS_TYPED = ("name", "maps", "commands", "checksum", "played", "ended")


def ways_to_save(text):
    yield from (text.encode(encoding, "backslashreplace") for encoding in ENCODINGS)
    yield from (text.replace("\n", end).encode() for end in ("\r\n", "\r", "\n\n", " \t\n  "))
    yield unicodedata.normalize("NFD", text).encode()
    yield text.replace(" ", "\N{NO-BREAK SPACE}").encode()
    yield text.rstrip().encode()


def shouted(data, as_typed=False):
    """Keys and names in capitals, with stray spaces."""
    if isinstance(data, dict):
        return {
            f"{key.upper()} ": shouted(value, as_typed or key in AS_TYPED)
            for key, value in data.items()
        }
    if isinstance(data, list):
        return [shouted(each) for each in data]
    return f" {data.upper()}" if isinstance(data, str) and not as_typed else data


def complaint(game, source):
    with pytest.raises(ConfigError) as caught:
        load_config(game, source)
    return str(caught.value)


@pytest.fixture
def configs(tmp_path):
    return copy_of_samples(tmp_path) / "configs"


@pytest.mark.parametrize("game", GAMES)
def test_configs(game, configs):
    path = configs / f"{game}.toml"
    clean, text = load_config(game, path), text_of(path)
    for content in (*ways_to_save(text), tomlkit.dumps(shouted(tomllib.loads(text)))):
        assert load_config(game, put(path, content)) == clean, content


@pytest.mark.parametrize(
    "name", ["é", "Ω", "Größe", "œuvre", "Łucznik", "снайпер", "狙击手", "צלף"]
)
def test_a_short_config_with_a_name_in_any_script(name, tmp_path):
    for ending in ("", "\n", "\r\n", " # coding: latin-1"):
        text = f'enemies."{name}".like = "grunt"{ending}'
        for encoding in ("utf-8", "utf-32", *ENCODINGS):
            if (content := text.encode(encoding, "replace")).decode(encoding) == text:
                config = load_config("suave", put(tmp_path / "mine.toml", content))
                assert name.lower() in config.enemies, content


def test_an_empty_config_changes_nothing_and_a_foreign_encoding_is_named(tmp_path, caplog):
    for content in (b"", "".encode("utf-8-sig"), "".encode("utf-16")):
        assert load_config("suave", put(tmp_path / "mine.toml", content)) == load_config("suave")
    japanese = put(
        tmp_path / "mine.toml", '# 「狙撃手」\nenemies."狙撃手".like = "grunt"'.encode("shift_jis")
    )
    assert "not text in UTF-8, UTF-16 or Windows-1252" in complaint("suave", japanese)
    assert not caplog.records


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("ending", ["", "\n"])
def test_a_small_map_that_looks_nothing_like_prose(encoding, ending, tmp_path):
    rows = "#.#.#.#.#\n#@.....X#\n#.#.#.#.#"
    path = put(tmp_path / "map.txt", f"; é\n{rows}{ending}".encode(encoding))
    assert load_config("tenebris", {"maps.mine": path}).maps["mine"].rows == tuple(rows.split())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("shift", range(3))
def test_a_long_table_whose_first_megabyte_ends_inside_a_character(encoding, shift, tmp_path):
    path = copy_of_samples(tmp_path) / "episodes.csv"
    header, _, rows = text_of(path).partition("\n")
    notes = "x" * shift + ("n" + "狙😀" * 50 + "\n") * 4000
    assert replay_row(put(path, f"{header}\n{notes}{rows}".encode(encoding)), 1)[1]


@pytest.mark.parametrize("game", MAPPED)
def test_maps(game, configs):
    path, load = configs / f"{game}-map.txt", partial(load_config, game, configs / f"{game}.toml")
    clean = load()
    for content in ways_to_save(text_of(path)):
        put(path, content)
        assert load() == clean, content


@pytest.mark.parametrize("sample", STORES)
def test_settings_and_saves(sample, tmp_path):
    def read(path):
        return StoredFile(path, STORES[sample][2], pytest.fail).read()

    text = text_of(SAMPLES / sample)
    clean = read(put(tmp_path / sample, text))
    with_points = re.sub(r": (\d+)(?=[,\n}])", r": \1.0", text)
    for content in (*ways_to_save(text), json.dumps(shouted(json.loads(text))), with_points):
        assert read(put(tmp_path / sample, content)) == clean, content


def test_a_table_that_a_spreadsheet_saved(tmp_path):
    path = copy_of_samples(tmp_path) / "episodes.csv"
    text = text_of(path)
    for content in (
        text.replace(",", ";").replace("\n", "\r\n").encode("utf-8-sig"),
        text.replace(",", ";").replace(".", ","),
        text.replace(",", "\t").replace("seed", " Seed").encode("utf-16"),
    ):
        replay, as_recorded = replay_row(put(path, content), 1)
        assert (replay.seed, as_recorded) == (10_000_001, True)
    with pytest.raises(ValueError, match=r"seed: '1E\+07' is not allowed"):
        replay_row(put(path, text.replace("10000001", "1E+07")), 1)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("reward.win = 1,5", "point, not a comma"),
        ("levels.1.target.casual = [0,5, 0,7]", "point, not a comma"),
        ("reward.win = .5", "0 before the point"),
        ("game = mine", "names in quotes"),
        ("reward.win = 1\nreward.win = 2", "given twice"),
        ('reward.win = "1,5"', "point, not a comma"),
        ('reward.win = "1.5"', "without quotes"),
        ("reward.win = \N{MINUS SIGN}1", "plain hyphen"),
        ("game = \N{LEFT DOUBLE QUOTATION MARK}x\N{RIGHT DOUBLE QUOTATION MARK}", "not curly"),
        ("dash.enabled = True", "in lower case"),
        ('maps.cave = "maps\\cave.txt"', "not a backslash"),
        ("reward.win = 1\nReward.WIN = 2", "reward.win: this key is given twice"),
        ("levels.1.time_limit = 9\nlevels.01.time_limit = 8", "given twice"),
    ],
)
def test_a_slip_in_a_config_is_named(game, typed, cause, tmp_path):
    assert cause in complaint(game, put(tmp_path / "mine.toml", typed))


def test_a_slip_on_the_command_line_is_named(capsys):
    assert suave("config", "--set", "reward.win=1,5") == 2
    assert "point, not a comma" in capsys.readouterr().err


@pytest.mark.parametrize("game", MAPPED)
@pytest.mark.parametrize(
    ("drawn", "cause"),
    [
        ("@\t..X\n######", "line 1, column 2 of the map: a tab"),
        ("@...X\n## ##", "line 2, column 3 of the map: a space"),
        ("@...x\n#####", "line 1, column 5 of the map: 'x' is no tile"),
        ("maps\new.TXT", "not a backslash"),
    ],
)
def test_a_slip_in_a_map_is_named(game, drawn, cause):
    assert cause in complaint(game, {"maps.mine": drawn})


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ('"music": 0,3', "point, not a comma"),
        ("\N{LEFT DOUBLE QUOTATION MARK}music\N{RIGHT DOUBLE QUOTATION MARK}: 1", "not curly"),
        ('"shake": False', "in lower case"),
        ('"music": 1,\n', "drop the comma"),
        ('"music": 1, "music": 0', "'music' is given twice"),
        ('"music": 1, "Music": 0', "music: this key is given twice"),
    ],
)
def test_a_slip_in_the_settings_is_named(typed, cause, tmp_path):
    path, notices = put(tmp_path / "settings.json", f'{{"format": 1,\n{typed}}}'), []
    assert StoredFile(path, STORES[path.name][2], notices.append).read() is None
    assert cause in notices[0]


@pytest.mark.parametrize("game", GAMES)
def test_another_games_file_is_pointed_to_its_game(game):
    for other in GAMES.keys() - {game}:
        assert f"use --game {other}" in complaint(game, CONFIGS / f"{other}.toml")
    assert "use --game NAME" in complaint(game, {"spells.cost": 1})
