"""Measure, compare and tune the difficulty of levels by letting agents play them.

Each function runs one study, as the `suave` command of the same name does, and returns a
`pandas.DataFrame`. `table.attrs["findings"]` lists the conclusions as sentences, and
`table.attrs["doubts"]` lists the levels on which the agent showed signs of playing badly.

Every row has a `reliability`. Trust the rows in which it is `"good"` or `"retrained"`. `"poor"`
means that the agent plays the level badly, and `"no_win_found"` that nothing won the level.
All intervals are 95% confidence intervals. Bad input raises `ValueError`, or `TypeError` for an
unknown keyword.

The studies share these keyword options:

| Option | Default | Meaning |
|---|---|---|
| `level` | `"all"` | A level number, or a list of them. |
| `agent` | `"learned"` | An agent name or path that `load_agent` takes, or a list of them. |
| `skill` | By study | 0 to 1, a tier such as `"casual"`, `"none"`, a `players.toml`, or a list. |
| `episodes` | `400` | Episodes for each level, agent and skill. |
| `precision` | `None` | Replaces `episodes`: play until each interval is within this many points. |
| `seed` | `0` | Chooses the episodes. The same seed gives the same results. |
| `retrain` | `None` | Also test the policy after this many more steps. `0` stops fine-tuning. |
| `out` | `None` | The folder for `report.html`, `episodes.csv` and `summary.json`. |
| `force` | `False` | Replace a finished study in `out`. |
| `threads` | All cores | The number of threads that play episodes. |
| `cluster` | `None` | The address of a Dask scheduler to run the episodes on. |

A skill sets human-like limits on the agent: reaction delay, lost commands and aim error. The four
tiers are `"novice"` (0), `"casual"` (0.35), `"skilled"` (0.7) and `"expert"` (1).
"""

from suave_env.balance.calibrating import calibrate
from suave_env.balance.campaigning import campaign
from suave_env.balance.comparing import compare
from suave_env.balance.measuring import balance
from suave_env.balance.sweeping import sweep
from suave_env.balance.tuning import tune

__all__ = ["balance", "calibrate", "campaign", "compare", "sweep", "tune"]
