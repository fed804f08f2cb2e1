"""Action games that are also Gymnasium environments.

Importing this package only registers the ids; the rest loads on first use. The public interface
is `__all__`, `suave_env.testing`, and the environments as the manual describes them.
"""

import importlib
from typing import TYPE_CHECKING, Any

from suave_env import registry
from suave_env.engine.faults import ConfigError
from suave_env.engine.outcome import Outcome

__version__ = "0.1.0"
__all__ = ["ConfigError", "Outcome", "load_config", "make_sb3_vec"]

_LOADED_ON_USE = {
    "load_config": "suave_env.envs.configs",
    "make_sb3_vec": "suave_env.envs.factories",
}

if TYPE_CHECKING:
    from suave_env.envs.configs import load_config
    from suave_env.envs.factories import make_sb3_vec
else:

    def __getattr__(name: str) -> Any:
        if name not in _LOADED_ON_USE:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(importlib.import_module(_LOADED_ON_USE[name]), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


registry.register()
