"""What a study has found, and handing that over: as files and as a table."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from suave_env.balance import output
from suave_env.balance.lab import Lab, Played
from suave_env.balance.report.page import Grid, Section, write_report
from suave_env.balance.tables import Row, table_of
from suave_env.engine.config.schema import GameConfig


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

    def hand_over(self, lab: Lab) -> pd.DataFrame:
        request, results = lab.request, {"findings": self.findings, **self.extras}
        if request.out:
            command = request.command or f"suave_env.balance.{self.name}"
            output.write_episodes(self.played, request.out)
            write_report(self, command, request.out / output.REPORT)
            results_and_rows = results | {"rows": self.rows}
            cells = list(self.played)
            output.write_summary(
                self.name, self.config, command, cells, results_and_rows, request.out
            )
        table = table_of(self.rows)
        table.attrs = results | {"_grids": self.grids}
        return table
