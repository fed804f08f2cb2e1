"""The memory of a batch, on Linux."""

import re
import sys
from pathlib import Path

import pytest
from playing import run_python

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc and sets a limit")


@pytest.mark.skipif(not Path("/sys/kernel/mm/transparent_hugepage").exists(), reason="has none")
def test_worlds_never_get_huge_pages_whatever_the_system_prefers(make):
    envs = make(num_envs=500)
    address = envs._worlds.slots.ctypes.data
    maps = re.findall(
        r"^(\w+)-(\w+) .*?^VmFlags:(.*?)$", Path("/proc/self/smaps").read_text("utf-8"), re.M | re.S
    )
    [flags] = [flags for start, end, flags in maps if int(start, 16) <= address < int(end, 16)]
    assert "nh" in flags.split()


@pytest.mark.slow
def test_a_batch_that_is_too_large_names_num_envs_and_its_size(env_id):
    script = """
        import resource, sys
        import gymnasium as gym, psutil, suave_env
        gym.make(sys.argv[1])
        room = psutil.Process().memory_info().vms + (1 << 29)
        resource.setrlimit(resource.RLIMIT_AS, (room, room))
        try:
            gym.make_vec(sys.argv[1], 100_000)
        except OSError as fault:
            print(fault)
    """
    assert re.search(r"num_envs=100,000, which reserves \d+\.\d GB", run_python(script, env_id))
