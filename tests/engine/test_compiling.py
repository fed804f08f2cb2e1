"""The compile cache, tried on a copy of the package with a cache folder of its own."""

import shutil
from pathlib import Path

import pytest
from playing import CHECKSUMS, run_python

import suave_env
from suave_env.registry import GAMES

pytestmark = pytest.mark.slow

ENV_IDS = [entry.env_id for entry in GAMES.values()]

# A game's loops take many seconds to compile. These two are cached in the same way, and take a
# fraction of that: the loop that reads continuous actions, and a bot's.
SMALL_LOOP = """
import numpy as np
from suave_env.engine.commands import unpack
from suave_env.envs.actions import actions_of
from suave_env.registry import DEFAULT_GAME, load_game

actions = actions_of(load_game(DEFAULT_GAME).controls, "continuous")
print(unpack(actions.decode_batch(np.ones((1, *actions.shape)), 1)[0]).move_x)
"""
BOT_LOOP = """
import gymnasium as gym
import numpy as np
import suave_env

env = gym.make("Suave-v0")
seen = np.zeros(env.observation_space.shape, np.float32)
print(suave_env.load_agent("camper", env).predict(seen)[0].tolist())
"""


class Install:
    def __init__(self, folder):
        self.folder, self.package, self.cache = folder, folder / "suave_env", folder / "cache"
        ignored = shutil.ignore_patterns("__pycache__")
        shutil.copytree(Path(suave_env.__file__).parent, self.package, ignore=ignored)

    def run(self, script, *arguments, **variables):
        where = variables | {
            "HOME": self.cache,
            "XDG_CACHE_HOME": self.cache,
            "NUMBA_CACHE_DIR": "",
        }
        return run_python(script, *arguments, cwd=self.folder, PYTHONDONTWRITEBYTECODE=1, **where)

    def edit(self, file, old, new):
        source = self.package / file
        assert old in source.read_text()
        source.write_text(source.read_text().replace(old, new))


def files_in(folder):
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def install(tmp_path):
    return Install(tmp_path)


def test_games_compiled_apart_load_together():
    """In a whole run, `conftest.py` has compiled them apart."""
    apart = "".join(run_python(CHECKSUMS, env_id) for env_id in ENV_IDS)
    assert run_python(CHECKSUMS, *ENV_IDS) == apart


def test_a_later_start_compiles_nothing_and_the_package_never_writes_into_itself(install):
    sources = files_in(install.package)
    first = install.run(BOT_LOOP)
    cached = files_in(install.cache)
    assert cached
    assert install.run(BOT_LOOP) == first
    assert (files_in(install.cache), files_in(install.package)) == (cached, sources)


def test_a_second_install_of_the_same_sources_compiles_nothing(tmp_path):
    first, second = Install(tmp_path / "first"), Install(tmp_path / "second")
    second.cache = first.cache
    first.run(SMALL_LOOP)
    cached = files_in(first.cache)
    assert int(second.run(SMALL_LOOP)) == 1000
    assert files_in(first.cache) == cached


def test_an_edit_to_a_game_is_never_stale(install):
    before = install.run(BOT_LOOP)
    install.edit("games/suave/bots.py", "press(0.0, 0.0,", "press(1.0, 0.0,")
    assert (before[:2], install.run(BOT_LOOP)[:2]) == ("[0", "[1")


def test_an_edit_to_the_engine_is_never_stale(install):
    assert int(install.run(SMALL_LOOP)) == 1000
    install.edit("engine/commands.py", "FULL_TILT = 1000", "FULL_TILT = 500")
    assert int(install.run(SMALL_LOOP)) == 500


def test_two_processors_never_share_a_file(install):
    """Two machines that wrote one index at once would each take the other's code for theirs."""
    other_host = "import llvmlite.binding\nllvmlite.binding.get_host_cpu_name = lambda: 'generic'"
    install.run(SMALL_LOOP)
    install.run(other_host + SMALL_LOOP)
    install.run(SMALL_LOOP, NUMBA_CPU_FEATURES="")
    assert len(list(install.cache.rglob("*.nbi"))) == 3


def test_a_damaged_cache_is_compiled_again_and_mended(install):
    install.run(SMALL_LOOP)
    for pattern in ("*.nbc", "*.nbi"):
        [file] = install.cache.rglob(pattern)
        file.write_bytes(file.read_bytes()[:40])
        assert int(install.run(SMALL_LOOP)) == 1000
        assert file.stat().st_size > 40


def test_with_nowhere_to_write_it_still_runs(install):
    install.cache.write_text("a file, so that no folder can be made here")
    before = files_in(install.folder)
    assert int(install.run(SMALL_LOOP)) == 1000
    assert files_in(install.folder) == before


def test_importing_the_package_only_registers_the_ids():
    script = """
        import sys
        import gymnasium, suave_env
        assert all(env_id in gymnasium.registry for env_id in sys.argv[1:])
        print(sorted({"numba", "pygame", "torch"} & set(sys.modules)))
    """
    assert run_python(script, *ENV_IDS).strip() == "[]"


def test_an_id_works_without_the_import_and_playing_needs_neither_pygame_nor_torch():
    script = """
        import sys
        import gymnasium
        for env_id in sys.argv[1:]:
            env = gymnasium.make("suave_env:" + env_id)
            env.reset(seed=0)
            env.step(env.action_space.sample())
        print(sorted({"pygame", "torch"} & set(sys.modules)))
    """
    assert run_python(script, *ENV_IDS).strip() == "[]"
