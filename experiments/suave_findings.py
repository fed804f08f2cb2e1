"""The manual's findings about Suave: the difficulty curve, the mechanics, and the sniper's DMG."""

import argparse
from pathlib import Path

from suave_env.balance import balance, sweep
from suave_env.balance.players import spoken


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--episodes", type=int, default=400)
    parser.add_argument("--out", type=Path, default=Path("reports/findings"))
    args = parser.parse_args()

    table = balance(episodes=args.episodes, out=args.out / "balance", force=True)
    table["player"] = list(map(spoken, table["agent"], table["skill"]))
    wins = table.pivot_table("win_rate", "level", "player", sort=False)
    print("Wins, %", (100 * wins).round().astype(int).to_string(), sep="\n")
    for row in table.attrs["ratings"]:
        print("Rating of level {level}: {rating} ({low} to {high})".format(**row))
    for row in table.attrs["mechanics"]:
        print("Level {level} without {mechanic}: {difference:+.1%}, {verdict}".format(**row))

    key = "enemies.sniper.dmg"
    curve = sweep(vary={key: "1:9:1"}, episodes=args.episodes, out=args.out / "sweep", force=True)
    wins = curve.pivot_table("win_rate", "level", key)
    print("Casual wins, %", (100 * wins).round().astype(int).to_string(), sep="\n")


if __name__ == "__main__":
    main()
