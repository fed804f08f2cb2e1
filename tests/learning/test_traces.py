"""Following episodes, for the maps of losses."""

import numpy as np

from suave_env import load_config
from suave_env.learning.episodes import started_batch
from suave_env.learning.protocol import worlds_of
from suave_env.learning.traces import Tracer, places_of


def test_a_room_that_is_entered_in_the_last_step_gets_a_map_too():
    maps = {"first": "@.X\n###", "second": "@..X\n####"}
    config = load_config("alchemist", {"maps": maps, "levels.1.segments": list(maps)})
    envs, out = started_batch("idle", config, 1, None, [0])
    worlds, widths = worlds_of(envs), {}
    tracer = Tracer(worlds, out, lambda room, view: widths.update({room: view.size[0]}))
    east = worlds.actions.decode(np.array([[1, 0, 0]]))
    while places_of(worlds)[0, 0] == 0:
        worlds.step(worlds.everyone, east, out)
        tracer.follow(worlds.everyone)
    assert tracer.traces()[0].end.room == 1
    assert widths == {0: 3, 1: 4}
