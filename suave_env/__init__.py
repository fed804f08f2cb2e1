"""Action games that are also Gymnasium environments.

Importing this package only registers the ids; the rest loads on first use. The public interface
is `__all__` here and in `suave_env.balance`, `suave_env.benchmark`, `suave_env.kit`,
`suave_env.testing` and each game's `suave_env.games.<game>.testing`, with the environments as the
manual describes them.
"""

import importlib
from typing import TYPE_CHECKING, Any

from suave_env import registry
from suave_env.engine.errors import ConfigError
from suave_env.engine.outcome import Outcome
from suave_env.registry import register_game

__version__ = "0.1.0"
__all__ = [
    "ConfigError",
    "Outcome",
    "export_policy",
    "generate_levels",
    "load_agent",
    "load_config",
    "load_pack",
    "load_replay",
    "make_sb3_vec",
    "register_game",
]

_LOADED_ON_USE = {
    "export_policy": "suave_env.learning.export",
    "generate_levels": "suave_env.envs.configs",
    "load_agent": "suave_env.learning.agents",
    "load_config": "suave_env.envs.configs",
    "load_pack": "suave_env.envs.packs",
    "load_replay": "suave_env.envs.replays.files",
    "make_sb3_vec": "suave_env.envs.extras",
}

if TYPE_CHECKING:
    from suave_env.envs.configs import generate_levels, load_config
    from suave_env.envs.extras import make_sb3_vec
    from suave_env.envs.packs import load_pack
    from suave_env.envs.replays.files import load_replay
    from suave_env.learning.agents import load_agent
    from suave_env.learning.export import export_policy
else:

    def __getattr__(name: str) -> Any:
        if name not in _LOADED_ON_USE:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(importlib.import_module(_LOADED_ON_USE[name]), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


registry.register()
