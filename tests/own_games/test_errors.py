"""A fault in a game's file gets one message, with the file and the line."""

from pathlib import Path

import pytest
from making import edit, suave

from suave_env.testing import check_game

PLAY = "balance --game faulty.py --level 1 --agent random --episodes 2"
FLAP = "world.stats.flaps += 1"
MATHS = {"from enum": "import math, random\nimport numpy as np\nfrom enum"}


def compiling(*case):
    return pytest.param(*case, marks=pytest.mark.slow)


@pytest.mark.parametrize(
    ("edits", "cause"),
    [
        ({FLAP: "world.stats.flaps += "}, "invalid syntax"),
        ({"FLAP = 0  #": "FLAP = FLOP  #"}, "name 'FLOP' is not defined"),
        ({"    observe=observe,\n": "", "GAME = kit.Game(": "GAME = kit.Game("}, "needs 'observe'"),
        ({"@rule\ndef tick": "def tick", "GAME = kit": "GAME = kit"}, "tick must be a function"),
        ({"@rule\ndef meet": "def meet", "  meet_gate(world": "  meet_gate(world"}, "needs @rule"),
        ({"    flaps: int": "    flaps: list[int]"}, "flaps"),
        ({"    opening: Signal": "    opening: str"}, "opening"),
        ({'"speed": 320': '"sped": 320', "GAME = kit": "GAME = kit"}, "levels.3.sped"),
        ({FLAP: "player.y = player.y**2"}, "** rounds differently"),
        (MATHS | {FLAP: "player.y = math.sin(player.y)"}, "kit.heading"),
        (MATHS | {FLAP: "player.y = np.exp(player.y)"}, "np.exp rounds differently"),
        (MATHS | {FLAP: "player.y = random.random()"}, "kit.uniform"),
        (MATHS | {FLAP: "player.y = np.random.rand()"}, "kit.uniform"),
        ({FLAP: "player.y += FOO"}, "FOO is not defined"),
        ({FLAP: "world.outcome = Outcome.LOST"}, "Outcome.LOST is not defined"),
        ({"    radius: Pixels = 20": "    radius: kit.number(1, 9) = 2"}, "Annotated[float"),
        ({"    speed: Speed =": "    speed: Annotated[int, kit.per_second(0, 900)] ="}, "float"),
        ({"    vy: Speed": "    vy: Speed = 5"}, "set it in reset"),
        ({'MAX_GATES, "gate_count"': 'MAX_GATES, "count"'}, "'count'"),
        ({"    flaps: int": "    flaps: Annotated[kit.Array[int], 2]"}, "one number"),
        compiling(
            {
                "    if player.hp == 0": "    world.gate_count = 99999\n    if player.hp == 0",
                "    gates: Annotated[kit.A": "    gates: Annotated[kit.A",
            },
            "gate_count is outside",
        ),
        compiling({FLAP: "world.stats.flops += 1"}, "there is no field 'flops'"),
        compiling({FLAP: "player.y = len(open('file').read())"}, "cannot be compiled"),
        ({FLAP: "player.y = sum([player.x, player.y])"}, "cannot make a list"),
        compiling({FLAP: "world.gates[world.gate_count + 30].y = 1.0"}, "IndexError"),
        compiling({FLAP: "player.y /= world.next_gate"}, "ZeroDivisionError"),
    ],
)
def test_one_message_with_the_place(edits, cause, capsys):
    assert suave("new faulty") == 0
    line = edit("faulty.py", edits)
    assert suave(PLAY) == 2
    [message] = [each for each in capsys.readouterr().err.splitlines() if "% Playing" not in each]
    assert f"faulty.py:{line}: " in message
    assert cause in message


def test_a_file_without_a_game(capsys):
    Path("faulty.py").write_text("x = 1\ny = 2\n", encoding="utf-8")
    assert suave(PLAY) == 2
    assert "faulty.py:2: the file must end with GAME" in capsys.readouterr().err


def test_a_path_without_a_file(capsys):
    assert suave(PLAY) == 2
    assert "there is no game at" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["suave", "Big", "a-b", "../up", "class", "json", "x"])
def test_names_that_cannot_be_had(name):
    Path("x.py").write_text("mine", encoding="utf-8")
    assert suave(f"new {name}") == 2
    assert Path("x.py").read_text(encoding="utf-8") == "mine"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("edits", "cause"),
    [
        ({"kit.softsign(vy, 6.0)": "vy"}, "the observation's vy is"),
        ({FLAP: "params.bird.radius += 0.01"}, "writes to params"),
        ({"gate.x, gate.y, gate.struck = 900.0": "gate.x, gate.y, _ = 900.0"}, "two episodes"),
    ],
)
def test_check_game_finds_what_would_spoil_a_verdict(edits, cause):
    assert suave("new unsound") == 0
    edit("unsound.py", edits)
    with pytest.raises((AssertionError, ValueError), match=cause):
        check_game("unsound.py")


def test_a_name_that_only_starts_like_a_forbidden_module():
    assert suave("new timeloop") == suave("config --game timeloop.py") == 0
