"""How much each tier's wins change when a shipped level's maps are flipped left to right."""

import argparse

import suave_env
from suave_env.balance import balance
from suave_env.engine.config.schema import TIERS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", nargs="+", default=["tenebris", "alchemist"])
    parser.add_argument("--agent", default="learned")
    parser.add_argument("--episodes", type=int, default=1000)
    args = parser.parse_args()
    for game in args.game:
        maps = suave_env.load_config(game).to_dict()["maps"]
        flipped = {
            name: "\n".join(row[::-1] for row in text.split()) for name, text in maps.items()
        }
        plain, mirrored = (
            balance(game, config, agent=args.agent, skill=[*TIERS], episodes=args.episodes).pivot(
                index="level", columns="skill", values="win_rate"
            )
            for config in (None, {"maps": flipped})
        )
        changes = 100 * (mirrored - plain)
        print(f"{game}: wins, and then the change in points", plain, changes.round(1), sep="\n")
        print(f"The largest is {changes.abs().max().max():.1f}.\n", flush=True)


if __name__ == "__main__":
    main()
