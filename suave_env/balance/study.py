"""A study's results, and writing them as files and as a table."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from suave_env.balance import output
from suave_env.balance.lab import Lab, Played
from suave_env.balance.options import Request
from suave_env.balance.players import POOLED, skill_name
from suave_env.balance.report.page import Grid, Section, Verbatim, write_report
from suave_env.balance.report.words import grouped, listed
from suave_env.balance.tables import Row, table_of
from suave_env.engine.config.schema import GameConfig
from suave_env.engine.storage import replacing_together, write_atomically
from suave_env.learning.agents import LEARNED, learned_policy
from suave_env.registry import find, newest

if TYPE_CHECKING:
    import pandas as pd

_FEWEST_STEPS_TO_ADAPT = 100_000


@dataclass
class Study:
    name: str
    config: GameConfig
    played: Played
    rows: list[Row]
    findings: list[str]
    grids: list[Grid]
    """The tables that a terminal shows."""
    sections: Callable[[], list[Section]]
    """The rest of the report, drawn only if one is written."""
    extras: dict[str, Any] = field(default_factory=dict)
    """More results, for `summary.json` and the table's `attrs`."""
    files: dict[str, str] = field(default_factory=dict)
    """The text of each further file, such as `tuned.toml`."""
    title: str = ""
    """The report's title, if it is not the usual one for `name`."""

    def finish(self, lab: Lab) -> "pd.DataFrame":
        from suave_env.balance.report import trust

        request, game = lab.request, lab.request.game
        if (
            any(cell.player.name == LEARNED for cell in self.played)
            and learned_policy(game) != game.policy
        ):
            self.findings.append(
                f"The lab trained this game's policy itself, for {game.training_steps:,} steps. "
                "Where even expert loses, the policy may be at fault and not the level: "
                "try more training_steps."
            )
        if 0 < request.retrain < _FEWEST_STEPS_TO_ADAPT:
            self.findings.append(
                f"A retraining of under {_FEWEST_STEPS_TO_ADAPT:,} steps barely moves a policy, "
                "so it cannot show whether players would adapt."
            )
        if (latest := newest(game.name)) != self.config.game:
            played, newer = find(self.config.game).env_id, find(latest).env_id
            self.findings.append(
                f"This is {played}. Newer rules exist: give {newer} as `--game` or a file's `game`."
            )
        self._name_the_testers(request)
        doubts = trust.doubts_in(self.played, lab.folder)
        self.findings[:0] = trust.findings(doubts, are_saved=request.out is not None)
        results = {
            "findings": self.findings,
            "doubts": [each.row for each in doubts],
            **self.extras,
        }
        if out := request.out:
            command = request.command or f"suave_env.balance.{self.name}"
            cells, summed_up = list(self.played), results | {"rows": self.rows}
            summary = output.summary_of(self.name, self.config, command, cells, summed_up, out)
            with replacing_together(out, output.results_in(out), last=output.SUMMARY) as draft:
                output.write_episodes(self.played, draft)
                for name, text in self.files.items():
                    write_atomically(draft / name, text.encode())
                trust.save_replays(doubts, draft)
                sections = [*trust.sections(doubts), *self.sections()]
                write_report(self, sections, command, draft / output.REPORT)
                write_atomically(draft / output.SUMMARY, summary.encode())
        table = table_of(self.rows)
        table.attrs = results | {"tables": self.grids}
        return table

    def _name_the_testers(self, request: Request) -> None:
        by_skill = grouped(sorted(request.testers, key=lambda t: t.skill), lambda t: t.skill)
        names = {skill: listed(each.name for each in own) for skill, own in by_skill.items()}
        if names:
            pairs = (f"{skill_name(skill)} for {own}" for skill, own in names.items())
            self.findings.insert(
                0, Verbatim(f"The model stands for your testers: {'; '.join(pairs)}.")
            )
            for row in self.rows:
                row["player"] = None if row["agent"] == POOLED else names.get(row["skill"])
        if request.unfitted:
            said = f"The model does not fit {listed(request.unfitted)}, so this leaves them out."
            self.findings.append(Verbatim(said))
