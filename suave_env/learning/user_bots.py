"""An agent that a user wrote: `my_bot.py:Bot` or `package.module:Bot`."""

from pathlib import Path
from typing import Any

from suave_env.engine.errors import unknown
from suave_env.engine.user_code import Source, importing, located, module_at
from suave_env.learning.protocol import Agent


def load_user_bot(name: str, env: Any) -> tuple[Agent, dict[str, Source]]:
    """The bot, and the user's modules that it imported, by name."""
    source = name.rpartition(":")[0]
    is_file = source.endswith(".py")
    if is_file and not Path(source).is_file():
        raise ValueError(f"{name}: there is no file {source}")
    folder, package = (Path(source).parent, "") if is_file else (Path(), source.partition(".")[0])
    with importing(folder, package) as modules:
        agent = _made(name, env)
    return agent, modules


def _made(name: str, env: Any) -> Agent:
    source, _, class_name = name.rpartition(":")
    try:
        module = module_at(source)
    except (Exception, SystemExit) as error:
        raise ValueError(f"{name}: importing {source} raised {located(error)}") from error
    if not callable(getattr(module, class_name, None)):
        classes = [key for key, value in vars(module).items() if hasattr(value, "predict")]
        raise ValueError(f"{name}: {unknown('class', class_name, classes)}")
    try:
        agent: Agent = getattr(module, class_name)(env)
    except Exception as error:
        raise ValueError(f"{name}: calling {class_name}(env) raised {located(error)}") from error
    if not callable(getattr(agent, "predict", None)):
        raise ValueError(f"{name}: {class_name} has no predict method")
    return agent
