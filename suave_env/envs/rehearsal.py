"""Playing any game tick by tick, through its environment."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from suave_env.engine.clock import to_ticks
from suave_env.engine.config.layers import leaves
from suave_env.engine.config_io import ConfigSource, load
from suave_env.engine.errors import shown, unexpected_keyword, unknown
from suave_env.engine.outcome import Outcome
from suave_env.envs.arguments import check_choice
from suave_env.envs.events import GameEvent, event_names
from suave_env.envs.first_start import env_at_once
from suave_env.registry import given_game, load_game

_OF_THE_ENV = ("level", "config", "skill", "obs_type", "render_mode")
_ARGUMENTS = ("seed", "carry", *_OF_THE_ENV)


@dataclass(frozen=True)
class Result:
    """What a stretch of play came to. `info` is its last, with each reward term summed over it."""

    reward: float
    terminated: bool
    info: dict[str, Any]
    events: list[GameEvent]
    _kinds: tuple[str, ...] = field(default=(), repr=False, compare=False)

    def of_kind(self, kind: str) -> list[GameEvent]:
        """The events of one kind. A kind that the game does not have raises `ValueError`."""
        if self._kinds:
            check_choice("event", kind, self._kinds)
        return [event for event in self.events if event.kind == kind]


class Rehearsal:
    """One episode with continuous actions and `frame_skip=1`. `kwargs` are the others of `make`."""

    def __init__(
        self, game: Any, scene: Any = None, *, seed: int = 0, carry: Any = None, **kwargs: Any
    ) -> None:
        for name in kwargs:
            if name not in _OF_THE_ENV:
                raise unexpected_keyword(name, _ARGUMENTS)
        game = given_game(game)
        self.env = env_at_once(game, action_type="continuous", frame_skip=1, **kwargs)
        self.env.reset(seed=seed, options={"scene": scene, "carry": carry})
        self._buttons = load_game(game).controls.buttons
        self._kinds = event_names(load_game(game))

    def act(
        self,
        *,
        move: tuple[float, float] = (0, 0),
        aim: tuple[float, float] = (0, 0),
        seconds: float = 0,
        ticks: int = 0,
        **buttons: bool,
    ) -> Result:
        """Hold a command for `seconds` plus `ticks`, or else for one tick, or to the episode's end.

        Buttons go by name: `act(aim=(1, 0), attack=True)`.
        """
        for name in buttons:
            if name not in self._buttons:
                raise TypeError(unknown("button", name, self._buttons))
        if (length := to_ticks(seconds) + ticks) < 0:
            raise ValueError(f"seconds and ticks must come to 0 or more, not {length} ticks")
        if len(move) != 2 or len(aim) != 2:
            raise ValueError(f"move and aim must each be (x, y), not {move} and {aim}")
        action = [*move, *aim, *(float(buttons.get(name, False)) for name in self._buttons)]
        total, terms, events = 0.0, dict[str, float](), []
        for _ in range(max(1, length)):
            _, reward, terminated, _, info = self.env.step(action)
            total += reward
            terms = {
                key: terms.get(key, 0.0) + info[key] for key in info if key.startswith("reward_")
            }
            events += self.env.events
            if terminated:
                break
        named = {"outcome": Outcome(info["outcome"])}  # so that a failed assertion shows its name
        return Result(total, terminated, info | terms | named, events, self._kinds)

    def wait(self, *, seconds: float = 0, ticks: int = 0) -> Result:
        """Press nothing."""
        return self.act(seconds=seconds, ticks=ticks)

    def describe(self) -> dict[str, Any]:
        return self.env.describe()


def rehearse(name: str, /, *, game: str | None = None, **keys: Any) -> Rehearsal:
    """A rehearsal whose scene is given key by key, beside the arguments of `Rehearsal`.

    `game` is the id of one of the versions of the game `name`.
    """
    arguments = {key: keys.pop(key) for key in _ARGUMENTS if key in keys}
    return Rehearsal(_version_of(name, game), keys, **arguments)


def rehearse_on(
    name: str, drawn: str, listed_as: str | None, level: int, config: ConfigSource, **keys: Any
) -> Rehearsal:
    """A rehearsal of a level whose key `listed_as` names only the map `drawn`.

    The map is called `scene`, so keys that are given as a mapping can list it among others.
    If `listed_as` is None, the level keeps its own maps.
    """
    source, given = (None, config) if isinstance(config, Mapping) else (config, {})
    changes = {".".join(key): value for key, value in leaves(given)}
    game = _version_of(name, keys.get("game"))
    base, own = load(load_game(game), source, named=game), dict[str, Any]({"maps.scene": drawn})
    has_level = level in base.levels or any(key.startswith(f"levels.{level}.") for key in changes)
    if listed_as and has_level:
        own[f"levels.{level}.{listed_as}"] = ["scene"]
    whole = load(load_game(game), base, own | changes, called="config")
    return rehearse(name, level=level, config=whole, **keys)


def _version_of(name: str, game: str | None) -> str:
    if game is not None and load_game(game) is not load_game(name):
        raise ValueError(f"these helpers are for {name}, and not for {shown(game)}")
    return game or name
