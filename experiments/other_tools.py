"""Run other libraries on the games for real: each sample of `docs/other-tools.md`, in each game.

It needs: pip install ".[train]" torchrl tianshou "minari[create,hdf5]" sb3-contrib hydra-core
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from importlib import metadata
from pathlib import Path

from suave_env.registry import GAMES

PAGE = Path(__file__).parents[1] / "docs" / "other-tools.md"
LIBRARIES = (
    "gymnasium",
    "stable-baselines3",
    "sb3-contrib",
    "torchrl",
    "tianshou",
    "minari",
    "hydra-core",
)


def samples() -> dict[str, list[tuple[str, str]]]:
    """The language and code of each sample, under its heading."""
    sections = re.split(r"^## ", PAGE.read_text(encoding="utf-8"), flags=re.M)[1:]
    found = {
        section.partition("\n")[0]: re.findall(r"^```(py|yaml)\n(.*?)^```", section, re.M | re.S)
        for section in sections
    }
    return {heading: blocks for heading, blocks in found.items() if blocks}


def run(blocks: list[tuple[str, str]], title: str) -> subprocess.CompletedProcess[str]:
    """Run one section's samples as one script in an empty folder, with `title` for Suave's id."""
    with tempfile.TemporaryDirectory() as folder:
        script = ""
        for language, code in blocks:
            code = re.sub(r"Suave(?=\w*-v0)", title, code)
            if language == "yaml":
                Path(folder, code.split()[1]).write_text(code, encoding="utf-8")
            else:
                script += code
        Path(folder, "sample.py").write_text(script, encoding="utf-8")
        return subprocess.run(
            [sys.executable, "sample.py"],
            cwd=folder,
            env=os.environ | {"MINARI_DATASETS_PATH": folder},
            capture_output=True,
            text=True,
            check=False,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", action="append", choices=list(GAMES), help="by default, all")
    parser.add_argument("--tool", default="", help="only the sections whose heading has this")
    args = parser.parse_args()

    print(", ".join(f"{name} {metadata.version(name)}" for name in LIBRARIES))
    failures = 0
    for heading, blocks in samples().items():
        for game in args.game or GAMES if args.tool.lower() in heading.lower() else ():
            done = run(blocks, GAMES[game].env_id.partition("-")[0])
            failures += done.returncode != 0
            last = done.stdout.strip().rpartition("\n")[2]
            print(f"{heading}, {game}:", f"FAILED\n{done.stderr}" if done.returncode else last)
    sys.exit(failures > 0)


if __name__ == "__main__":
    main()
