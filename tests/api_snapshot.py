"""The public interface as it is now, one fact a line. `test_interface.py` holds it to its record.

`python tests/api_snapshot.py` adds new facts to the record. It never removes one.
"""

import hashlib
import inspect
import json
import sys
import tempfile
from collections.abc import Mapping
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import get_args

import gymnasium as gym
import numpy as np
import typer
from playing import brief, finish
from pydantic import BaseModel

import suave_env
import suave_env.balance
import suave_env.benchmark
import suave_env.kit
import suave_env.testing
from suave_env.balance.options import PRIVATE, Options
from suave_env.cli.main import app
from suave_env.cli.options import game_from
from suave_env.cli.train import NEW_RUN
from suave_env.engine.config.schema import TIERS
from suave_env.engine.scenes import form_of
from suave_env.learning.agents import LEARNED
from suave_env.learning.bots import bot_names
from suave_env.registry import DEFAULT_GAME, GAMES, load_game

RECORD = Path(__file__).with_name("interface")
SAMPLE = Path(__file__).with_name("samples") / "format-1" / "bot.replay"
ANY_ID = GAMES[DEFAULT_GAME].env_id

# What the manual names. Whatever else these objects have may change.
ENV = "reset step render close set_task clone_state restore_state describe events observation_names"
REPLAY = "game config level seed carry player result ticks seconds stats parts_at transitions"
STEPS = "observations actions rewards next_observations terminated truncated"
PLUMBING = {*PRIVATE, "tables", "before"}


def signature(name, function, *, given=0):
    """What a call needs, and then each optional parameter alone, so that a new one only adds."""
    parameters = list(inspect.signature(function).parameters.values())[given:]
    named = [
        each for each in parameters if each.kind not in (each.VAR_KEYWORD, each.VAR_POSITIONAL)
    ]
    needed = [each for each in named if each.default is each.empty]
    words = [each.name + "=" * (each.kind is each.KEYWORD_ONLY) for each in needed]
    yield f"{name}({', '.join(words)})"
    for place, each in enumerate(named, start=given + 1):
        if each not in needed:
            where = "" if each.kind is each.KEYWORD_ONLY else f", also as argument {place}"
            default = repr(getattr(each.default, "value", each.default))
            if len(default) > 40:
                default = f"<text with SHA-256 {hashlib.sha256(default.encode()).hexdigest()[:12]}>"
            yield f"{name} takes {each.name}={default}{where}"


def members(name, owner, listed):
    for member in listed.split():
        if inspect.ismethod(value := getattr(owner, member, None)):
            yield from signature(f"{name}.{member}", value)
        elif hasattr(owner, member):
            yield f"{name}.{member}"


def exports(path):
    module = import_module(path)
    for name in module.__all__:
        if inspect.isfunction(value := getattr(module, name)):
            yield from signature(f"{path}.{name}", value)
        else:
            yield f"{path}.{name}"


def python():
    yield from exports("suave_env")
    yield from members("suave_env", suave_env, "__version__")
    yield f"ConfigError is a {suave_env.ConfigError.__base__.__name__}"
    yield from (f"Outcome.{each.name} == {each.value}" for each in suave_env.Outcome)
    env, batch = gym.make(ANY_ID).unwrapped, gym.make_vec(ANY_ID).unwrapped
    for name, maker, made in (("env", "gym.make", env), ("batch", "gym.make_vec", batch)):
        made.reset(seed=0)
        yield from signature(maker, type(made), given=1)
        yield from members(name, made, ENV)
        made.set_task(level=1, skill=None, config=None)
        yield f"{name}.set_task takes level, skill and config"
    yield from batches()
    yield from (f"skill {tier} is {skill}" for tier, skill in TIERS.items())
    yield from members("agent", suave_env.load_agent("learned", env), "predict")
    yield from members("config", suave_env.load_config(DEFAULT_GAME), "to_dict")
    replay = suave_env.load_replay(SAMPLE)
    yield from members("replay", replay, REPLAY)
    yield from members("transitions", replay.transitions(), STEPS)
    yield from exports("suave_env.benchmark")
    yield from (f"evaluation.{name}" for name in suave_env.benchmark.Evaluation.__annotations__)
    yield from exports("suave_env.kit")
    yield from signature("kit.Game", suave_env.kit.Game)
    progression = suave_env.kit.Progression()
    yield from members(
        "Progression", progression, " ".join(n for n in dir(progression) if n[0] != "_")
    )
    yield from exports("suave_env.testing")
    yield from signature("Rehearsal", suave_env.testing.Rehearsal)
    rehearsal = suave_env.testing.scene()
    yield from members("rehearsal", rehearsal, "act wait play_recorded describe env")
    result = rehearsal.act(attack=True)
    yield from members("result", result, "reward terminated info events of_kind")
    yield from members("event", result.events[0], "kind tick x y amount")


def batches():
    batch = gym.make_vec(ANY_ID, autoreset_mode="SameStep", max_episode_steps=1)
    first = batch.reset(seed=[0])[1]
    batch.reset(options={"reset_mask": np.ones(1, bool)})
    yield "batch.reset takes a list of seeds, and the option reset_mask"
    info = batch.step(batch.action_space.sample() * 0)[-1]
    yield from (f"a reset in the same step adds {key} to info" for key in info if key not in first)


def sb3():
    worlds = suave_env.make_sb3_vec(ANY_ID, seed=0, max_episode_steps=1)
    worlds.reset()
    yield f"make_sb3_vec gives a {type(worlds).__base__.__name__}"
    yield f"env_method('set_task') gives {worlds.env_method('set_task', level=2)}"
    [info] = worlds.step([worlds.action_space.sample() * 0])[3]
    yield from (
        f"an ended world's info has {key}" for key in info if key not in worlds.reset_infos[0]
    )
    yield from (f"its episode has {key}" for key in info["episode"])


def studies():
    lab = suave_env.balance
    yield from exports("suave_env.balance")
    yield from (f"each takes {key}" for key in Options.__annotations__ if key not in PLUMBING)
    easy = {"levels.1.time_limit": 1, "levels.1.target": {"idle": [0, 1]}}
    tiny = {"config": easy, "level": 1, "episodes": 1}
    tables = {
        "balance": lab.balance(**tiny),
        "balance(check=True)": lab.balance(**tiny, check=True, agent="idle"),
        "compare": lab.compare(**tiny, agent="idle"),
        "sweep": lab.sweep(**tiny, agent="idle", vary={"player.hp": [1, 2]}),
        "tune": lab.tune(**tiny, agent="idle", free="player.hp", trials=1),
        "campaign": lab.campaign(**tiny, agent="idle", patience=1),
        "balance(exploits=True)": lab.balance(**tiny, exploits=True, retrain=0),
        "balance(choices=True)": lab.balance("oblivion", **tiny, choices=True, agent="idle"),
        "calibrate": lab.calibrate(SAMPLE, episodes=1),
    }
    for name, table in tables.items():
        yield from (f"{name} has the column {column}" for column in table)
        yield from (f"{name} has attrs[{key!r}]" for key in table.attrs if key not in PLUMBING)
    with tempfile.TemporaryDirectory() as out:
        lab.balance(**tiny, agent="idle", out=out)
        yield from sorted(f"a study writes {path.name}" for path in Path(out).glob("[!.]*.*"))
        summary = json.loads(Path(out, "summary.json").read_text(encoding="utf-8"))
        yield from (f"summary.json has {key}" for key in summary)
        header = Path(out, "episodes.csv").read_text(encoding="utf-8").partition("\n")[0]
        yield from (f"episodes.csv has the column {column}" for column in header.split(","))


def commands():
    first = typer.main.get_command(app)
    for name, command in {"": first, **first.commands}.items():
        line = f"suave {name}".strip()
        yield " ".join([line, *(each.opts[0] for each in command.params if each.required)])
        for each in command.params:
            flag = each.opts[0] if each.param_type_name == "option" else None
            words = " ".join(filter(None, (line, flag, each.metavar)))
            yield words
            if each.default is not None and each.default is not False:
                yield f"{words} is {each.default} by default"
            if each.multiple:
                yield f"{words} can be repeated"
    yield f"without --game or a saved agent, the game is {game_from(None)}"
    yield from (f"a new training run has {key}={value}" for key, value in NEW_RUN.items())


def config_keys(value, path="config"):
    """A table whose names are the user's to choose gives the shipped names, and its keys once."""
    if isinstance(value, BaseModel):
        for name, field in type(value).model_fields.items():
            key = f"{path}.{field.alias or name}"
            yield key
            if name not in ("target", "overrides"):
                yield from config_keys(getattr(value, name), key)
        yield from (f"{path}.{name}" for name in value.merging_keys)
    elif isinstance(value, Mapping):
        for name, entry in value.items():
            yield f"{path}.{name}"
            yield from config_keys(entry, f"{path}.*")


def scene_keys(hint, path="scene"):
    """Of a scene's form, and of one that was described, which has the names within its tables."""
    if isinstance(hint, dict):
        for name, value in hint.items():
            yield (key := f"{path}.{name}")
            yield from scene_keys(value, key)
    elif inspect.isclass(hint) and issubclass(hint, BaseModel):
        for name, field in hint.model_fields.items():
            yield (key := f"{path}.{field.alias or name}")
            yield from scene_keys(field.annotation, key)
    for inner in get_args(hint):
        yield from scene_keys(inner, path)


def game(name):
    env_id, rules = GAMES[name].env_id, load_game(name)
    yield f"id {gym.spec(env_id).id}"
    for kind in ("multi_discrete", "discrete", "continuous"):
        yield f"action_type {kind}: {gym.make(env_id, action_type=kind).action_space}"
    for kind in ("state", "pixels"):
        yield f"obs_type {kind}: {gym.make(env_id, obs_type=kind).observation_space}"
    yield from (f"button {place}: {each}" for place, each in enumerate(rules.controls.buttons))
    yield from (f"agent {bot}" for bot in (LEARNED, *bot_names(rules)))
    yield from (f"event {kind.name.lower()}" for kind in rules.events)
    yield from (f"reset option {option}" for option in rules.scene_options)
    yield from (
        f"carry.{key}" for key in (rules.carrying.form.model_fields if rules.carrying else ())
    )
    env = gym.make(env_id, config=brief(env_id)).unwrapped
    first = env.reset(seed=0)[1]
    yield from scene_keys(form_of(rules.scene or rules.world))
    yield from scene_keys(env.describe())
    last = finish(env)[-1][-1]
    for key, value in last.items():
        yield f"{'info' if key in first else 'last info'} {key}: {type(value).__name__}"
    yield from (f"stats {key}: {type(value).__name__}" for key, value in last["stats"].items())
    yield from exports(helpers := f"suave_env.games.{name}.testing")
    import_module(helpers).scene(seed=0, level=1, config=None, skill=None, carry=None)
    yield f"{helpers}.scene takes seed, level, config, skill, carry and the keys of a scene"
    yield from config_keys(suave_env.load_config(name))
    yield from (f"observation {place}: {each}" for place, each in enumerate(env.observation_names))


PARTS = {part.__name__: part for part in (python, sb3, studies, commands)}
PARTS |= {name: partial(game, name) for name in GAMES}


def surveyed(part):
    return list(dict.fromkeys(PARTS[part]()))


def recorded(part):
    path = RECORD / f"{part}.txt"
    return path.read_text(encoding="utf-8").splitlines() if path.exists() else []


def record(part):
    facts = surveyed(part)
    if gone := [fact for fact in recorded(part) if fact not in facts]:
        sys.exit("\n".join([f"{part}.txt is left as it is, since these no longer hold:", *gone]))
    lines = [*dict.fromkeys([*recorded(part), *facts]), ""]
    (RECORD / f"{part}.txt").write_text("\n".join(lines), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    for part in PARTS:
        record(part)
