"""The shipped levels: what each gate needs, and that nothing on their maps is out of reach."""

import gymnasium as gym
import pytest
from games.alchemist.reaching import Reach

from suave_env import Outcome, load_agent, load_config
from suave_env.engine.config.maps import TextMap
from suave_env.games.alchemist.layouts import NO_WAY, layout_of
from suave_env.games.alchemist.terrain import Mark, footholds_of
from suave_env.games.alchemist.testing import scene

SHIPPED = load_config("alchemist")
POWERS = {"shot", "block", "dash"}
GATES = {1: {"shot"}, 2: {"dash"}, 3: {"block"}, 4: POWERS}
SEGMENTS = [(level, name) for level, plan in SHIPPED.levels.items() for name in plan.segments]
HARMLESS = {f"enemies.{kind}": {"touch": 0, "shot_damage": 0} for kind in SHIPPED.enemies}


def maps_of(level):
    return [SHIPPED.maps[name] for name in SHIPPED.levels[level].segments]


def scripted_run(level, changes=None):
    """The last `info`, and the kinds of event on the way to it."""
    config = HARMLESS | {"horde.bite": 0} | (changes or {})
    env = gym.make("Alchemist-v0", level=level, config=config).unwrapped
    agent, (observation, info), kinds = load_agent("scripted", env), env.reset(seed=0), set()
    while info["outcome"] == Outcome.RUNNING:
        observation, *_, info = env.step(agent.predict(observation)[0])
        kinds |= {event.kind for event in env.events}
    return info, kinds


@pytest.mark.parametrize("level", GATES)
def test_a_level_can_be_finished_with_its_powers_and_without_a_fall(level):
    info, kinds = scripted_run(level)
    assert (info["outcome"], info["stats"]["falls"]) == (Outcome.WON, 0)
    assert GATES[level] <= kinds


@pytest.mark.parametrize(
    ("level", "power"), [(level, power) for level in GATES for power in sorted(GATES[level])]
)
def test_without_its_power_a_level_has_a_gateway_that_the_other_two_do_not_reach(level, power):
    config = SHIPPED.for_level(level)
    gated = next(
        drawn
        for drawn in maps_of(level)
        if drawn.find("XU") and not Reach(drawn, config, POWERS - {power}).comes_near("XU")
    )
    assert Reach(gated, config, POWERS).comes_near("XU")


@pytest.mark.parametrize(("gap", "rise"), [(5, 0), (5, 1), (4, 2), (3, 3), (6, -2), (7, -5)])
def test_the_search_reaches_whatever_a_real_jump_does(gap, rise):
    """Each is the widest gap, for its rise, that the last moment of coyote time clears."""
    rows = [f"{'.#'[row >= 8] * 6}{'.' * gap}{'.#'[row >= 8 - rise] * 12}" for row in range(15)]
    rows[7] = "@" + rows[7][1:]
    rows[7 - rise] = rows[7 - rise][:-1] + "X"
    game = scene(drawn="\n".join(rows))
    while game.describe()["hero"]["y"] == 8:
        game.act(move=(1, 0))
    game.act(move=(1, 0), seconds=SHIPPED.jump.coyote, ticks=-1)
    game.act(move=(1, 0), jump=True, seconds=1)
    assert game.act(move=(1, 0), seconds=3).terminated
    assert Reach(TextMap(tuple(rows), "", ()), SHIPPED, set()).comes_near("X")


@pytest.mark.parametrize(("level", "name"), SEGMENTS)
def test_no_foothold_is_a_dead_end(level, name):
    """He may be anywhere that no wall cuts off. Each leap of a way was tried with the real rules.

    Mana refills and blocks crumble, and a fall puts him back on a foothold, so nothing else traps.
    """
    drawn = SHIPPED.maps[name]
    layout, [start] = layout_of(drawn, SHIPPED.for_level(level)), drawn.find("@")
    for goal in layout.goals[: layout.goal_count]:
        within = drawn.reached_from(start, "#%D" if goal.mark == Mark.SWITCH else "#%")
        steps = zip(footholds_of(drawn), goal.way["steps"][1:], strict=False)
        assert [place for place, count in steps if place in within and count == NO_WAY] == []


@pytest.mark.parametrize("level", GATES)
def test_a_level_hides_a_heart_and_three_potions(level):
    found = [sum(len(drawn.find(glyph)) for drawn in maps_of(level)) for glyph in "H+"]
    assert found == [1, 3]


@pytest.mark.slow
@pytest.mark.parametrize("level", GATES)
def test_the_heart_and_the_potions_can_be_fetched(level):
    """As batteries they are goals, which `scripted` must take before any gateway opens.

    The doors are open, since he would go to a switch first, and some ways are not charted back.
    """
    hiding = [name for name in SHIPPED.levels[level].segments if SHIPPED.maps[name].find("H+")]
    as_batteries = str.maketrans("H+SD", "BB..")
    changes = {f"maps.{name}": str(SHIPPED.maps[name]).translate(as_batteries) for name in hiding}
    info, _ = scripted_run(level, changes | {f"levels.{level}.segments": hiding})
    assert info["outcome"] == Outcome.WON


def test_a_stray_glyph_in_a_map_of_the_full_width_is_found():
    rows = list(SHIPPED.maps["glade"].rows)
    rows[2] += "."
    with pytest.raises(ValueError, match="line 3, column 65 of the map: the map is larger"):
        load_config("alchemist", {"maps.glade": "\n".join(rows)})
