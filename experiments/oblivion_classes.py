"""The manual's comparisons in Oblivion: each class against the mage, and the archer at power 2."""

import argparse
from pathlib import Path
from typing import Any

from suave_env.balance import compare

ARCHER = {"hero.class": "archer"}
COMPARISONS: dict[str, tuple[dict[str, Any], dict[str, Any]]] = {
    "knight-less-mage": ({"hero.class": "knight"}, {}),
    "archer-less-mage": (ARCHER, {}),
    "power-2-less-power-20": (ARCHER | {"classes.archer.power": 2}, ARCHER),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--episodes", type=int, default=400)
    parser.add_argument("--level", type=int, nargs="+", default=[5, 10])
    parser.add_argument("--out", type=Path, default=Path("reports/classes"))
    args = parser.parse_args()

    for name, (changed, baseline) in COMPARISONS.items():
        table = compare(
            "oblivion",
            changed,
            baseline,
            level=args.level,
            episodes=args.episodes,
            out=args.out / name,
            force=True,
        )
        print(name, table.round(3).to_string(index=False), sep="\n")


if __name__ == "__main__":
    main()
