"""The balance lab: measure, explain, compare and tune a game's levels with agents.

Each study returns a pandas table, with its findings in `table.attrs["findings"]` and what
the command would print in `attrs["tables"]`, as (headings, rows, caption). All take the
keywords of `Options`; `docs/balancing.md` describes them.
"""

from suave_env.balance.comparing import compare
from suave_env.balance.measuring import balance
from suave_env.balance.sweeping import sweep
from suave_env.balance.tuning import tune

__all__ = ["balance", "compare", "sweep", "tune"]
