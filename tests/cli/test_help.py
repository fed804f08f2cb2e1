"""`--help` explains every command, with examples that work."""

import re
import shlex
from pathlib import Path

import pytest
import typer

import suave_env
from suave_env.app import launch
from suave_env.balance import study
from suave_env.cli.main import app, main

COMMANDS = typer.main.get_command(app).commands
TINY = {
    "campaign": ["--episodes=1"],
    "evaluate": ["--episodes=1"],
    "calibrate": ["--episodes=4"],
    "balance": ["--episodes=1", "--skill=novice"],
    "compare": ["--episodes=1", "--level=3", "--skill=novice"],
    "sweep": ["--episodes=1"],
    "tune": ["--episodes=1", "--trials=1"],
}


@pytest.fixture
def suave(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")

    def run(*arguments):
        with pytest.raises(SystemExit) as ended:
            main(arguments)
        return ended.value.code, *capsys.readouterr()

    return run


def examples_in(page):
    return [shlex.split(line) for line in re.findall(r"^    suave (.+)", page, re.MULTILINE)]


def test_version(suave):
    assert suave("--version") == (0, f"suave {suave_env.__version__}\n", "")


def test_the_first_page_sums_up_every_command_in_a_whole_sentence(suave):
    status, page, _ = suave("--help")
    assert status == 0
    assert re.findall(r"^  (\w+)  +[A-Z].*\w\.$", page, re.MULTILINE) == list(COMMANDS)
    assert examples_in(page)
    for name, *options in examples_in(page):
        assert [name, *options] in examples_in(suave(name, "--help")[1])


def test_the_first_page_groups_the_commands_by_user(suave):
    groups = re.findall(r"^Commands for (.*):\n  (\w+)", suave("--help")[1], re.MULTILINE)
    assert groups == [
        ("players and testers", "play"),
        ("level designers", "edit"),
        ("researchers", "train"),
        ("game makers", "new"),
    ]


@pytest.mark.parametrize("name", COMMANDS)
def test_every_option_is_explained_within_80_columns(suave, name):
    assert [option.name for option in COMMANDS[name].params if not option.help] == []
    assert max(map(len, suave(name, "--help")[1].splitlines())) <= 80


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in COMMANDS if name != "train"])
def test_the_examples_run(suave, monkeypatch, name):
    monkeypatch.setattr(launch, "run", lambda app: app.close())
    monkeypatch.setattr(study, "write_report", lambda *_: None)  # most of a tiny study's time
    Path("my_levels.toml").write_text("levels.4.time_limit = 100", encoding="utf-8")
    monkeypatch.setenv("MINARI_DATASETS_PATH", "datasets")
    if name in ("calibrate", "export"):
        suave("watch", "--agent=learned", "--config=my_levels.toml", "--save=playtest/A/1.replay")
    examples = examples_in(suave(name, "--help")[1])
    assert {words[0] for words in examples} == {name}
    for words in examples:
        tiny = ["--seconds=0.1"] if "--video" in words else TINY.get(name, [])
        if "--check" in words:
            tiny = ["--episodes=50"]
        status, _, err = suave(*words, *tiny)
        assert status == 0 or (status, name) == (1, "tune"), err  # one episode meets no target


def test_the_examples_of_train_parse(suave):
    examples = examples_in(suave("train", "--help")[1])
    parsed = [COMMANDS[name].make_context(name, options).params for name, *options in examples]
    assert [(str(each["out"]), each["resume"]) for each in parsed] == [
        ("run", False),
        ("run", True),
    ]
