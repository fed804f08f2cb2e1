"""Playing any game tick by tick, through its environment."""

import math
import os
from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import repeat
from typing import Any

from suave_env.engine.clock import to_seconds, to_ticks
from suave_env.engine.config.layers import leaves
from suave_env.engine.config_io import ConfigSource, load
from suave_env.engine.errors import shown, unexpected_keyword, unknown
from suave_env.engine.outcome import Outcome
from suave_env.envs.arguments import check_choice
from suave_env.envs.events import GameEvent, event_names
from suave_env.envs.first_start import env_at_once
from suave_env.envs.replays.files import load_replay
from suave_env.envs.replays.replay import Playback, Replay, parting_in
from suave_env.envs.single import world_view_of
from suave_env.envs.specs import as_json
from suave_env.registry import given_game, load_game

_OF_THE_ENV = ("level", "config", "skill", "obs_type", "render_mode")
_ARGUMENTS = ("seed", "carry", *_OF_THE_ENV)
_EVENTS_KEPT = 10

RECENT = deque["Rehearsal"](maxlen=3)
"""The rehearsals that were played last, the oldest first, for the report of a failed test."""


@dataclass(frozen=True)
class Result:
    """What happened during one call of `act`, `wait` or `play_recorded`.

    Attributes:
        reward: The sum of the rewards of all its ticks.
        terminated: Whether the episode has ended.
        info: The `info` of the last tick, but with each `reward_<term>` summed over all ticks.
        events: Every event, in order. Each has `kind`, `tick`, `x`, `y` and `amount`.
    """

    reward: float
    terminated: bool
    info: dict[str, Any]
    events: list[GameEvent]
    _kinds: tuple[str, ...] = field(default=(), repr=False, compare=False)

    def of_kind(self, kind: str) -> list[GameEvent]:
        """Return the events of one kind, such as `"hit"`.

        Raises:
            ValueError: The game has no such kind of event, so a misspelt name cannot pass a test.
        """
        if self._kinds:
            check_choice("event", kind, self._kinds)
        return [event for event in self.events if event.kind == kind]


@dataclass
class History:
    """How a rehearsal started and what it played, from which a replay of it can be made."""

    seed: int
    carry: Any
    scene: Any
    skill: Any
    actions: list[Any] = field(default_factory=list)
    last_events: deque[GameEvent] = field(default_factory=lambda: deque(maxlen=_EVENTS_KEPT))
    first_tick: int = 0
    """The tick at which the test took over from a replay."""


class Rehearsal:
    """One episode of a game, which a test plays tick by tick.

    A game's `scene` helper and `from_replay` both return one.

    Args:
        game: The game's name or id, a `kit.Game`, or the path of a game of your own.
        scene: The situation to start from, as the `scene` option of `reset` takes it. By default,
            the level starts as usual.
        seed: The episode's seed.
        carry: What the player brings from earlier levels.
        **kwargs: `level`, `config`, `skill`, `obs_type` and `render_mode`, as for `gym.make`.

    Attributes:
        env: The environment, which has continuous actions and `frame_skip=1`.
    """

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
        self._history = History(*as_json([seed, carry, scene, kwargs.get("skill")]))
        self._recorded: Sequence[Any] = ()
        RECENT.append(self)

    def act(
        self,
        *,
        move: tuple[float, float] = (0, 0),
        aim: tuple[float, float] = (0, 0),
        seconds: float = 0,
        ticks: int = 0,
        **buttons: bool,
    ) -> Result:
        """Hold a command for `seconds` plus `ticks`, or for one tick if neither is given.

        Play stops early if the episode ends.

        Args:
            move: The move stick as (x, y), each from -1 to 1. x points east, and y south.
            aim: The direction to aim in. (0, 0) keeps the last aim.
            seconds: How long to hold the command, in seconds.
            ticks: How long to hold the command, in ticks. A second has 60.
            **buttons: The buttons to hold, by name, as in `act(aim=(1, 0), attack=True)`.

        Returns:
            What happened during those ticks.
        """
        for name in buttons:
            if name not in self._buttons:
                raise TypeError(unknown("button", name, self._buttons))
        length = max(1, _in_ticks(seconds, ticks))
        if len(move) != 2 or len(aim) != 2:
            raise ValueError(f"move and aim must each be (x, y), not {move} and {aim}")
        action = [*move, *aim, *(float(buttons.get(name, False)) for name in self._buttons)]
        return self._play(repeat(action, length))

    def wait(self, *, seconds: float = 0, ticks: int = 0) -> Result:
        """Press nothing for `seconds` plus `ticks`, or for one tick if neither is given."""
        return self.act(seconds=seconds, ticks=ticks)

    def play_recorded(self, *, seconds: float = 0, ticks: int = 0) -> Result:
        """Play the commands that the replay holds for the next `seconds` plus `ticks`.

        This needs a rehearsal made by `from_replay`. It plays one tick if no length is given, and
        stops early if the episode or the recording ends.

        Returns:
            What happened during those ticks.

        Raises:
            ValueError: No recorded command is left.
        """
        now, length = world_view_of(self.env).tick, max(1, _in_ticks(seconds, ticks))
        if not self._recorded:
            raise ValueError("play_recorded needs a rehearsal from from_replay; use act or wait")
        if now >= len(self._recorded):
            raise ValueError(f"the recording ends at {to_seconds(len(self._recorded)):.2f} s")
        return self._play(self._recorded[now : now + length])

    def describe(self) -> dict[str, Any]:
        """Return the world as plain data, in the form that a scene takes."""
        return self.env.describe()

    def _play(self, actions: Iterable[Any]) -> Result:
        if self in RECENT:
            RECENT.remove(self)
        RECENT.append(self)
        total, terms, events = 0.0, dict[str, float](), []
        for action in actions:
            _, reward, terminated, _, info = self.env.step(action)
            total += reward
            terms = {
                key: terms.get(key, 0.0) + info[key] for key in info if key.startswith("reward_")
            }
            events += (new := self.env.events)
            self._history.actions.append(action)
            self._history.last_events += new
            if terminated:
                break
        named = {"outcome": Outcome(info["outcome"])}  # so that a failed assertion shows its name
        return Result(total, terminated, info | terms | named, events, self._kinds)


def from_replay(path: str | os.PathLike[str], *, seconds: float = 0, ticks: int = 0) -> Rehearsal:
    """Return the exact situation at one moment of a recorded run, ready for `act` and `wait`.

    The run is played from its start, so random streams and attacks in progress are exact too.
    The rehearsal uses the replay's own config, and has no human limits.

    Args:
        path: A `.replay` file. For a game of your own, call `register_game` first.
        seconds: The moment, in seconds since the run's start.
        ticks: Added to `seconds`. A second has 60.

    Returns:
        A rehearsal at that moment. Its `play_recorded` goes on with the player's own commands.

    Raises:
        ValueError: The file cannot be opened, the moment is outside the run, or the rules have
            changed so that the run no longer matches its checksums up to that moment.
    """
    replay, tick = load_replay(path), _in_ticks(seconds, ticks)
    try:
        return rehearse_replay(replay, tick)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None


def rehearse_replay(replay: Replay, tick: int) -> Rehearsal:
    moment = f"{to_seconds(tick):.2f} s"
    if tick > replay.ticks:
        raise ValueError(f"the run ends at {replay.seconds:.2f} s, before {moment}")
    playback = Playback(replay)
    playback.seek(tick)
    if playback.parted_at:
        raise ValueError(f"the situation at {moment} is lost. {parting_in(playback.parted_at)}")
    game = Rehearsal(
        replay.config.game,
        replay.scene,
        seed=replay.seed,
        carry=replay.carry,
        level=replay.level,
        config=replay.config,
    )
    game.env.restore_state(playback.env.clone_state())
    game._recorded = list(playback.actions)
    game._history.actions += game._recorded[:tick]
    game._history.first_tick = tick
    return game


def _in_ticks(seconds: float, ticks: int) -> int:
    if not math.isfinite(seconds):
        raise ValueError(f"seconds must be a finite number, not {seconds}")
    if (length := to_ticks(seconds) + ticks) < 0:
        raise ValueError(f"seconds and ticks must come to 0 or more, not {length} ticks")
    return length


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
