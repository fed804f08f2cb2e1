"""The part of a report that says which keys to change, and gives the command."""

from suave_env.balance.options import Request
from suave_env.balance.players import skill_name
from suave_env.balance.report.page import Grid, Section
from suave_env.balance.report.words import how_many, listed, percent, points, who
from suave_env.balance.tables import Row
from suave_env.engine.errors import quoted


def findings(levers: dict[int, list[Row]], request: Request) -> dict[int, str]:
    """A finding for each level on which keys were tried."""
    return {
        level: f"The keys that matter most to {who(rows[0])} on level {level}: "
        f"{listed(map(_effect, rows))}. {_how_to_tune(rows, request)}"
        if rows
        else f"None of the likely keys had a clear effect on level {level}. "
        "More episodes may show one, or the map may be what matters."
        for level, rows in levers.items()
    }


def section(levers: list[Row]) -> Section:
    lines = [
        [
            str(row["level"]),
            who(row),
            row["key"],
            f"{row['before']} to {row['after']}",
            f"{percent(row['baseline'])} to {percent(row['changed'])}",
            f"{points(row['difference'])} ({points(row['low'])} to {points(row['high'])})",
        ]
        for row in levers
    ]
    caption = f"Each change alone, in {how_many(levers, 'pair', 'pairs')} of episodes"
    text = (
        "The lab changed a dozen likely keys by about half, and checked the best three on other "
        "seeds. A key that it did not try may matter too, and so may the map."
    )
    grid = Grid(["level", "player", "key", "change", "wins", "points"], lines, caption)
    return Section("The keys that matter most", text, grids=[grid])


def _effect(row: Row) -> str:
    change = f"from {row['before']} to {row['after']}"
    return f"`{row['key']}` {change} ({100 * row['difference']:+.0f} points)"


def _how_to_tune(rows: list[Row], request: Request) -> str:
    """The `tune` command. If no target is missed, it includes an example of a new target."""
    best, words, lead = rows[0], list(request.config_arguments), "To meet the level's targets"
    if not best["is_off_target"]:
        middle = min(max(round(best["win_rate"] + best["difference"], 1), 0.1), 0.9)
        low, high, tier = middle - 0.1, middle + 0.1, skill_name(best["skill"])
        words += ["--set", f"levels.{best['level']}.target.{tier}=[{low:.1f},{high:.1f}]"]
        lead = f"The level misses no target. To tune it for a new one, say {low:.0%} to {high:.0%}"
    free = (word for row in rows for word in ("--free", row["key"]))
    return f"{lead}: `{quoted('suave', 'tune', *words, '--level', best['level'], *free)}`"
