"""Testers' replays. Every tester here is a stand-in: an agent under limits."""

import gzip
import json
import shutil
import tomllib
import zipfile
from pathlib import Path

import pytest
from making import suave as run

import suave_env
from suave_env.balance import balance, calibrate, campaign, tune

SAMPLES = Path(__file__).parents[1] / "samples" / "format-1"
QUICK = {"episodes": 22, "level": [2, 4]}
HIDDEN = {"ana": 0.1, "bo": 0.85}

pytestmark = pytest.mark.slow


def record(path, words):
    assert run(f"watch --save {path} {words}") == 0


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("recorded")
    agents = {name: f"learned --skill {skill}" for name, skill in HIDDEN.items()}
    for first, (name, agent) in enumerate((agents | {"cy": "masher"}).items()):
        for n in range(12):
            words = f"--agent {agent} --level {2 + 2 * (n % 2)} --seed {20 * first + n}"
            record(folder / name / f"{n}.replay", words)
    return folder


@pytest.fixture
def folder(recorded, tmp_path):
    return Path(shutil.copytree(recorded, tmp_path / "playtest"))


def changed(source, path, **changes):
    stored = json.loads(gzip.decompress(source.read_bytes()))
    path.write_bytes(gzip.compress(json.dumps(stored | changes).encode()))


def zipped(folder, path):
    return Path(shutil.make_archive(path, "zip", folder))


def test_hidden_skills_are_found_and_another_style_is_marked(suave, folder):
    printed = suave("calibrate playtest --episodes 110 --out out").out
    summary = json.loads(Path("out/summary.json").read_text("utf-8"))
    rows = {row["player"]: row for row in summary["rows"]}
    for name, skill in HIDDEN.items():
        assert (
            rows[name]["skill_low"]
            <= skill
            <= rows[name]["skill_high"]
            < rows[name]["skill_low"] + 0.45
        )
        assert (rows[name]["runs"], rows[name]["fits"]) == (12, True)
    assert "The model does not fit cy." in printed
    assert "stand-ins, not people" in printed
    theirs = [each for each in summary["predictions"] if each["player"] == "ana"]
    assert [(each["level"], each["runs"]) for each in theirs] == [
        (1, 0),
        (2, 6),
        (3, 0),
        (4, 6),
        (5, 0),
    ]
    assert "Where they lose: level 2" in Path("out/report.html").read_text("utf-8")

    table = balance(level=1, skill="out/players.toml", episodes=2)
    assert table[["player", "skill"]].values.tolist() == [[n, rows[n]["skill"]] for n in HIDDEN]
    assert "does not fit cy" in table.attrs["findings"][-1]
    assert "otherwise" not in suave("watch out/episodes.csv --row 30 --save again.replay").err


def test_runs_that_cannot_be_used_are_listed_and_change_nothing(folder):
    clean, own = calibrate(folder, **QUICK), folder / "ana"
    (own / "cut.replay").write_bytes((own / "0.replay").read_bytes()[:99])
    (own / "broken.zip").write_bytes(b"PK")
    (own / "notes.txt").write_text("It was fun.")
    (own / "._0.replay").write_bytes(b"from a Mac")
    shutil.copy(own / "1.replay", own / "copy.replay")
    record(own / "oblivion.replay", "--game oblivion --agent masher --seed 1")
    changed(own / "2.replay", own / "slow.replay", seed=101, assisted=True)
    changed(own / "2.replay", own / "new.replay", format=99)
    changed(
        own / "2.replay", own / "left.replay", seed=102, result={"outcome": "running", "stats": {}}
    )
    changed(own / "2.replay", own / "bare.replay", seed=103, result={"outcome": "won", "stats": {}})
    record(own / "mod.replay", "--agent idle --level 2 --set player.hp=3")
    record(own / "cheat.replay", "--game oblivion --agent masher --set cheat=true")
    table = calibrate(folder, **QUICK)
    left_out = {Path(each["file"]).stem: each for each in table.attrs["left_out"]}
    assert {name: each["reason"] for name, each in left_out.items()} == {
        **dict.fromkeys(["cut", "broken", "new", "bare"], "damaged"),
        "copy": "duplicate",
        "oblivion": "of another game",
        "slow": "assisted",
        "left": "abandoned",
        "mod": "of another config",
        "cheat": "cheated",
    }
    assert left_out["mod"]["detail"].startswith("player.hp is 3, and not ")
    assert table.equals(clean)


def test_zips_give_the_same_as_folders(folder, tmp_path):
    clean = calibrate(folder, **QUICK)
    assert calibrate(zipped(folder, tmp_path / "all"), **QUICK).equals(clean)
    wrapped = shutil.make_archive(tmp_path / "wrapped", "zip", tmp_path, "playtest")
    assert calibrate(wrapped, **QUICK).equals(clean)
    for name, path in (("ana", folder / "ana"), ("bo", folder / "bo" / "runs")):
        packed = zipped(folder / name, tmp_path / name)
        shutil.rmtree(folder / name)
        path.parent.mkdir(exist_ok=True)
        packed.rename(path.with_suffix(".zip"))
    assert calibrate(folder, **QUICK).equals(clean)
    assert calibrate(folder / "ana.zip", **QUICK)["player"].tolist() == ["ana"]


def test_one_tester_with_two_exports_is_one_tester(folder, tmp_path):
    for name in ("ana", "bo"):
        zipped(folder / name, tmp_path / "alone" / "Zoe" / name)
    assert calibrate(tmp_path / "alone", **QUICK)[["player", "runs"]].values.tolist() == [
        ["Zoe", 24]
    ]


def test_on_a_shared_machine_each_keeps_their_own_runs(folder):
    clean = calibrate(folder, **QUICK)
    shutil.copytree(folder / "bo", folder / "ana" / "earlier")
    assert calibrate(folder, **QUICK).equals(clean)


def test_no_tester_goes_missing_without_a_word(folder, tmp_path):
    (folder / "ana").rename(tmp_path / "elsewhere")
    (folder / "ana").symlink_to(tmp_path / "elsewhere")
    (folder / "di.rar").write_bytes(b"Rar!")
    (folder / "ed").mkdir()
    table = calibrate(folder, **QUICK)
    assert table["player"].tolist() == ["ana", "bo", "cy"]
    assert [each["player"] for each in table.attrs["left_out"]] == ["di", "ed"]


def test_the_replays_name_the_game_of_a_config(suave):
    record("runs/ana/1.replay", "--game oblivion --agent learned --set hero.refill=6")
    assert "ana" in suave("calibrate runs --set hero.refill=6 --level 1 --episodes 4").out


def test_a_zip_past_the_limits_is_listed_and_nothing_is_unpacked(folder):
    with zipfile.ZipFile(folder / "di.zip", "w", zipfile.ZIP_DEFLATED) as bundle:
        bundle.writestr("../../huge.replay", bytes(17 << 20))
    with zipfile.ZipFile(folder / "ed.zip", "w") as bundle:
        for n in range(15_001):
            bundle.writestr(f"{n}.replay", b"")
    table = calibrate(folder, **QUICK)
    details = [each["detail"] for each in table.attrs["left_out"]]
    assert ["limit of 16 MB" in details[0], "limit of 5,000 runs" in details[1]] == [True, True]
    assert any("No run by di and ed could be used." in each for each in table.attrs["findings"])
    assert not list(folder.parent.parent.glob("huge.replay"))


@pytest.mark.parametrize("name", ["<b>=Zoë & `co` $1$ [red]", "007", "a.b", "न्यू"])
def test_a_name_stays_text(suave, folder, name):
    (folder / "ana").rename(folder / name)
    printed = suave("calibrate playtest --episodes 22 --level 2 --out out").out
    page = Path("out/report.html").read_text(encoding="utf-8")
    escaped = name.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    players = tomllib.loads(Path("out/players.toml").read_text(encoding="utf-8"))["players"]
    assert f"{name} plays like" in printed
    assert f"<td>{escaped}</td>" in page
    assert f"<li>{escaped} plays like" in page
    assert name in [each["name"] for each in players]


def test_a_testers_own_choices_are_no_other_config(tmp_path):
    for n, choice in enumerate(["hero.class=knight", "look.hair=3", "hero.class=mage"]):
        record(
            tmp_path / f"ana/{n}.replay",
            f"--game oblivion --agent learned --seed {n} --set {choice}",
        )
    table = calibrate(tmp_path, level=1, episodes=22, out=tmp_path / "out")
    variants = json.loads((tmp_path / "out/summary.json").read_text("utf-8"))["variants"]
    assert (table["runs"].tolist(), table.attrs["left_out"]) == ([3], [])
    assert list(variants) == ["as given", "hero.class = knight"]


def test_without_a_config_that_of_most_runs_is_used(tmp_path):
    for n in range(2):
        record(tmp_path / f"{n}.replay", f"--agent learned --seed {n} --set player.hp=7")
    assert any(
        "`player.hp`" in each
        for each in calibrate(tmp_path, level=1, episodes=22).attrs["findings"]
    )
    with pytest.raises(ValueError, match=r"2 of another config .*player.hp is 7"):
        calibrate(tmp_path, config={})


@pytest.mark.parametrize(("name", "words"), [("nowhere", "does not exist"), (".", "holds no")])
def test_a_folder_without_runs_is_refused(suave, name, words):
    assert words in suave(f"calibrate {name}", status=2).err


def test_players_of_format_1_can_be_given_to_a_study():
    table = campaign(level=1, skill=SAMPLES / "players.toml", episodes=2)
    assert table[["player", "skill"]].values.tolist() == [["Stand-in A", 0.2], ["Stand-in B", 0.6]]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("format = 1", "format = 2", "newer release"),
        ('"suave"', '"tenebris"', "measured in tenebris"),
        ("skill = 0.2", "skill = 2", "from 0 to 1"),
        ("fits = true", "fits = false", "fits none"),
    ],
)
def test_a_bad_file_of_players_is_refused(suave, old, new, words):
    Path("players.toml").write_text(
        (SAMPLES / "players.toml").read_text("utf-8").replace(old, new), "utf-8"
    )
    assert words in suave("balance --skill players.toml", status=2).err


def test_a_target_for_players_pools_them(tmp_path):
    config, asked = {"levels.4.target.players": [0, 1]}, {"level": 4, "episodes": 20}
    pooled = balance(
        "suave", config, check=True, skill=SAMPLES / "players.toml", out=tmp_path, **asked
    )
    (row,) = pooled.to_dict("records")
    skills = [
        line.split(",")[3] for line in (tmp_path / "episodes.csv").read_text("utf-8").splitlines()
    ]
    assert (row["skill"], row["episodes"], row["met"]) == (pytest.approx(0.4), 20, True)
    assert (skills.count("0.2"), skills.count("0.6")) == (10, 10)
    assert "on level 4 were not checked" in " ".join(pooled.attrs["findings"])
    findings = balance("suave", config, check=True, **asked).attrs["findings"]
    assert "needs `--skill players.toml`" in findings[-1]


def test_the_attempts_of_a_group_are_the_mean_of_each_testers():
    config, asked = {"levels.5.target.attempts.players": [1, 50]}, {"level": 5, "episodes": 150}
    each = campaign("suave", config, skill=SAMPLES / "players.toml", patience=50, **asked)
    (rate,) = balance("suave", config, check=True, skill=SAMPLES / "players.toml", **asked)[
        "win_rate"
    ]
    assert 1 / rate == pytest.approx(each["attempts_per_pass"].mean(), rel=0.2)
    assert sum("attempts for players" in said for said in each.attrs["findings"]) == 1


def test_a_level_can_be_tuned_for_the_testers():
    config, testers = {"levels.5.target.players": [0.7, 1]}, SAMPLES / "players.toml"
    table = tune("suave", config, free="player.hp", level=5, skill=testers, episodes=80, trials=2)
    tuned = suave_env.load_config("suave", table.attrs["tuned"]).for_level(5)
    assert table.attrs["reached"]
    assert tuned.player.hp > suave_env.load_config("suave").player.hp
