"""The balance lab: measure, explain, compare and tune a game's levels with agents.

Each study returns a pandas table, with its findings in `table.attrs["findings"]`.
`docs/balancing.md` has the keywords that they take, and the columns.
"""

from suave_env.balance.calibrating import calibrate
from suave_env.balance.campaigning import campaign
from suave_env.balance.comparing import compare
from suave_env.balance.measuring import balance
from suave_env.balance.sweeping import sweep
from suave_env.balance.tuning import tune

__all__ = ["balance", "calibrate", "campaign", "compare", "sweep", "tune"]
