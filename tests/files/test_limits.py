"""Files past the limits are refused by a process that has 2 GB of address space."""

import json
import shutil
import sys

import pytest
from files.oversized import CASES, write
from playing import run_python

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")

UNDER_THE_CAP = """
import json, resource, sys
from functools import partial
from pathlib import Path

resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))

from suave_env import load_config, load_pack, load_replay
from suave_env.app.campaign import Progress
from suave_env.app.editor.files import UnsavedWork
from suave_env.app.stores import StoredFile
from suave_env.balance.rows import replay_row
from suave_env.balance.testers import read_testers
from suave_env.learning.agents import arguments_for
from suave_env.learning.training.plan import Plan
from suave_env.registry import DEFAULT_GAME, load_game

readers = {
    "replay": load_replay,
    "agent": lambda path: arguments_for(str(path), load_game(DEFAULT_GAME)),
    "run": lambda path: Plan.load(path.parent),
    "study": lambda path: replay_row(path, 0),
    "pack": load_pack,
    "testers": lambda path: read_testers(path, DEFAULT_GAME),
    "draft": lambda path: StoredFile(path, UnsavedWork, partial(print, path.name)).read(),
    "save": lambda path: StoredFile(path, Progress, partial(print, path.name)).read(),
}
for path, reader in json.loads(sys.argv[1]).items():
    try:
        readers.get(reader, partial(load_config, reader))(Path(path))
    except ValueError as fault:
        print(Path(path).name, fault)
"""


@pytest.mark.slow
def test_each_is_refused_in_a_line_that_names_the_limit(tmp_path):
    readers = {str(write(tmp_path / f"of-{name}" / name)): CASES[name][0] for name in CASES}
    printed = run_python(UNDER_THE_CAP, json.dumps(readers), OPENBLAS_NUM_THREADS="1")
    shutil.rmtree(tmp_path)
    said = dict(line.split(" ", 1) for line in printed.splitlines())
    assert said.keys() == CASES.keys()
    assert [line for name, line in said.items() if CASES[name][2] not in line] == []
    assert max(map(len, said.values())) < 600
