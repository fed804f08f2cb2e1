"""The part of a report that says which keys to change, and gives the command."""

from suave_env.balance.options import Request
from suave_env.balance.players import skill_name
from suave_env.balance.report.page import Grid, Section
from suave_env.balance.report.words import by_level, how_many, listed, percent, points, who
from suave_env.balance.tables import Row
from suave_env.engine.errors import quoted


def findings(levers: list[Row], request: Request) -> dict[int, str]:
    """For each level that has any."""
    return {
        level: f"The keys that matter most to {who(rows[0])} on level {level}: "
        f"{listed(map(_effect, rows))}. "
        f"To tune them: `{_command(rows, request)}`"
        for level, rows in by_level(levers).items()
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


def _command(rows: list[Row], request: Request) -> str:
    """A level that meets its targets, or has none, gets one around what the best key gave."""
    level, words = rows[0]["level"], list(request.config_arguments)
    if not rows[0]["is_off_target"]:
        middle = min(max(round(rows[0]["win_rate"] + rows[0]["difference"], 1), 0.1), 0.9)
        tier = skill_name(rows[0]["skill"])
        words += ["--set", f"levels.{level}.target.{tier}=[{middle - 0.1:.1f},{middle + 0.1:.1f}]"]
    free = (word for row in rows for word in ("--free", row["key"]))
    return quoted("suave", "tune", *words, "--level", level, *free)
