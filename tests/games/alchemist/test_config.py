"""Alchemist's own keys and its maps: what a designer can do, and what is refused."""

import gymnasium as gym
import pytest
from games.alchemist.brewing import flat, scene
from rehearsing import amounts_of, enemies

from suave_env import ConfigError, load_config


def refusal(*layers):
    with pytest.raises(ConfigError) as refused:
        load_config("alchemist", *layers)
    return str(refused.value)


def test_a_designers_own_map_and_enemy(tmp_path):
    (tmp_path / "den.txt").write_text("; A den.\n@..o.X\n######\n")
    (tmp_path / "mine.toml").write_text(
        'maps.den = "den.txt"\nlegend.o = "ogre"\nlevels.1.segments = ["den"]\n'
        'enemies.ogre = { like = "walker", hp = 99 }\n'
    )
    env = gym.make("Alchemist-v0", config=tmp_path / "mine.toml").unwrapped
    env.reset(seed=0)
    assert [(each["kind"], each["x"], each["hp"]) for each in enemies(env)] == [("ogre", 3.5, 99)]


def test_a_level_may_override_a_key():
    config = {"levels.1.overrides.jab.damage": 3}
    assert amounts_of(scene((1, 0, "t"), config=config).act(jab=True), "strike") == [3]


def test_a_typo_in_a_maps_file_is_named_with_its_line_and_column(tmp_path):
    (tmp_path / "den.txt").write_text("; A den.\n\n  @..X\n  ##Q#\n")
    complaint = refusal({"maps.den": str(tmp_path / "den.txt")})
    assert "den.txt, line 4, column 5: 'Q' is no tile, mark or enemy" in complaint


@pytest.mark.parametrize(
    ("drawn", "complaint"),
    [
        ("@.z.X\n#####", "line 1, column 3 of the map: 'z' is no tile"),
        ("@...X\n####\n#####", "line 2, column 5 of the map: this row has 4 tiles"),
        ("@.@.X\n#####", "line 1, column 3 of the map: 2 starts; the limit is 1"),
        ("@.U.X\n#####", "line 1, column 5 of the map: 2 gateways"),
        ("@SS.X\n#####", "line 1, column 3 of the map: 2 switches"),
        ("@kk.X\n#####", "line 1, column 3 of the map: 2 kings"),
        ("@BBBBttttX\n##########", "line 1, column 10 of the map: 9 goals; the limit is 8"),
        ("@.D.X\n#####", "line 1, column 3 of the map: a door needs a switch"),
        ("@.P.X\n#####", "line 1, column 3 of the map: a horde needs a deer"),
        ("@.B.X\n##.##", "line 1, column 3 of the map: this B has no ground under it"),
        ("....X\n#####", "needs an @"),
        ("@.w..\n#####", "needs a gateway X, or a vital enemy"),
        (flat() + "\n#" * 64, "larger than the limit"),
    ],
    ids=lambda text: text.rpartition(": ")[2][:24] if " " in text else "",
)
def test_a_bad_map_is_refused(drawn, complaint):
    assert complaint in refusal({"maps.mine": drawn})


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"jump.hieght": 3}, "height"),
        ({"run.speed": 31}, "run.speed"),
        ({"jump.height": 12, "jump.rise_time": 0.5}, "takes 48 tiles a second; the limit is 30"),
        ({"dash.distance": 8, "dash.duration": 0.2}, "takes 40 tiles a second"),
        ({"shot.range": [1, 2, 3]}, "shot.range"),
        ({"block.count": [1, 1, 1, 5]}, "block.count"),
        ({"enemies.walker.moves": "pacse"}, "paces"),
        ({"enemies.hazards.like": "walker"}, "this name is taken"),
        ({"horde.kind": "wlaker"}, "walker"),
        ({"legend.q": "snipre"}, "sniper"),
        ({"legend.qq": "walker"}, "one letter"),
        ({"levels.1.segments": ["gald"]}, "glade"),
        ({"levels.1.segments": ["glade"], "levels.1.start": 2}, "from 1 to 1"),
        ({"levels.1.carry.upgrades.dash": 4}, "upgrades.dash"),
    ],
)
def test_a_bad_key_is_refused(changes, complaint):
    assert complaint in refusal(changes)
