"""Packs: which levels they have, how they are found, and what they may not do."""

import gymnasium as gym
import pytest
from files.sampled import SAMPLES, contents, put, suave

from suave_env import ConfigError, load_config, load_pack
from suave_env.balance import campaign
from suave_env.envs.packs import install

PACK = SAMPLES / "pack.toml"
TEXT = PACK.read_text(encoding="utf-8")


def test_a_pack_has_only_its_own_levels_in_its_own_order():
    config = load_pack(PACK)
    assert (config.pack.title, config.pack.author) == ("Two steps", "The Suave project")
    assert (list(config.levels), config.levels[6].title) == ([7, 6], "Two grunts")
    assert load_config("suave", config.to_dict()) == config
    env = gym.make("Suave-v0", config=config, level="all")
    assert {env.reset(seed=seed)[1]["level"] for seed in range(20)} == {6, 7}


def test_a_campaign_follows_the_packs_order():
    table = campaign(config=PACK, agent="scripted", episodes=2)
    assert table["level"].tolist() == [7, 6]
    assert [row[0] for row in table.attrs["tables"][0][1]] == ["7", "6"]


@pytest.mark.parametrize(
    ("changes", "says"),
    [
        ({"pack.levels": [7, 8]}, "pack.levels: there is no level 8"),
        ({"pack.levels": [7, 7]}, "pack.levels: a level is listed twice"),
        ({"pack.levels": []}, "pack.levels: .* at least 1"),
        ({"pack.title": "a\nb"}, "pack.title: .* one line of text"),
        ({"pack.titel": "a"}, "did you mean 'title'"),
        ({"levels.8.like": 7}, "levels.8: pack.levels does not list this level"),
        ({"levels.7.overrides.pack.title": "a"}, "a level cannot override this"),
        ({"levels.7.par_times": [3, 2, 1]}, "par_times: .* the shortest time first"),
    ],
)
def test_a_slip_is_named(changes, says):
    with pytest.raises(ConfigError, match=says):
        load_config("suave", PACK, changes)


def test_a_pack_reads_no_other_file(tmp_path):
    put(tmp_path / "room.txt", (SAMPLES / "configs/tenebris-map.txt").read_bytes())
    text = 'game = "tenebris"\nmaps.room = "room.txt"\npack = { title = "A", levels = [1] }'
    with pytest.raises(ConfigError, match=r"maps\.room: a pack reads no other file"):
        load_pack(put(tmp_path / "a.toml", text))


def test_installing_replaces_nothing_and_adds_no_second_copy(tmp_path, suave_home):
    file = put(tmp_path / "My pack!.toml", TEXT)
    for _ in range(2):
        install(file, "tenebris")
    install(put(file, TEXT.replace("Two steps", "Another")), "tenebris")
    assert set(contents(suave_home)) == {"suave/packs/my-pack.toml", "suave/packs/my-pack-2.toml"}
    assert [load_pack(name).pack.title for name in ("My-Pack", "my-pack-2")] == [
        "Two steps",
        "Another",
    ]


def test_a_pack_that_names_no_game_is_for_the_one_that_is_open(tmp_path):
    install(put(tmp_path / "a.toml", 'pack = { title = "A", levels = [2] }'), "oblivion")
    assert load_pack("a").game == "oblivion"


def test_commands_take_a_pack_by_its_name_or_its_file(capsys):
    install(PACK, "suave")
    for given in ("pack", PACK):
        assert suave("config", "--pack", given) == 0
        assert 'title = "Two steps"' in capsys.readouterr().out


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["--pack", "nowhere"], "unknown pack 'nowhere'"),
        (["--pack", SAMPLES / "tuned.toml"], "has no [pack] table"),
        (["--pack", PACK, "--config", PACK], "not both"),
        (["--pack", PACK, "--game", "tenebris"], "a config for 'suave'"),
    ],
)
def test_a_wrong_pack_is_refused(arguments, says, capsys):
    assert suave("balance", *arguments) == 2
    assert says in capsys.readouterr().err


def test_a_pack_that_was_copied_into_a_games_folder_is_for_that_game(suave_home, capsys):
    put(suave_home / "oblivion/packs/a.toml", 'pack = { title = "A", levels = [2] }')
    assert load_pack("a").game == "oblivion"
    assert suave("config", "--pack", "a") == 0
    assert 'game = "oblivion"' in capsys.readouterr().out


def test_a_new_pack_does_not_inherit_a_deleted_ones_progress(suave_home):
    put(suave_home / "suave/progress/pack.json", (SAMPLES / "pack-progress.json").read_bytes())
    assert install(PACK, "suave").name == "pack-2.toml"


def test_an_agent_is_watched_on_a_packs_first_level(tmp_path, capsys):
    assert suave("watch", "--pack", PACK, "--agent=masher", "--save", tmp_path / "a.replay") == 0
    assert capsys.readouterr().out.startswith("Level 7,")


def test_a_pack_runs_no_code_and_an_oversized_one_is_not_installed(
    tmp_path, monkeypatch, suave_home
):
    monkeypatch.chdir(tmp_path)
    put(tmp_path / "theirs.py", "open('ran', 'w')")
    file = put(tmp_path / "a.toml", TEXT.replace('"suave"', '"theirs.py"'))
    with pytest.raises(ConfigError, match=r"a\.toml: unknown game"):
        install(file, "suave")
    assert suave("config", "--pack", file) == 2
    with pytest.raises(ConfigError, match="larger than the limit"):
        install(put(file, TEXT + "#" * 2_000_000), "suave")
    assert (contents(suave_home), (tmp_path / "ran").exists()) == ({}, False)
