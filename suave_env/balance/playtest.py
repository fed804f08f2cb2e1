"""The runs that testers have handed in: finding them, and sorting out those that cannot be used."""

import hashlib
import os
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import cache, partial
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from suave_env.balance.changes import NOT_RULES, changed
from suave_env.balance.output import PARTS, SUMMARY
from suave_env.balance.testers import MAX_TESTERS
from suave_env.engine.config.layers import flat
from suave_env.engine.config.schema import GameConfig
from suave_env.engine.config_io import load
from suave_env.engine.errors import ConfigError, shown
from suave_env.engine.outcome import Outcome
from suave_env.engine.progression import CarryKeys
from suave_env.engine.text import read_bytes
from suave_env.envs.replays import bundles
from suave_env.envs.replays.files import MAX_BYTES, SUFFIX, parse_replay
from suave_env.envs.replays.replay import HUMAN, Replay
from suave_env.registry import load_game

MAX_FILES = 20_000
DAMAGED, DUPLICATE, ASSISTED, CHEATED = "damaged", "duplicate", "assisted", "cheated"
ABANDONED, OTHER_GAME, OTHER_CONFIG = "abandoned", "of another game", "of another config"

_ARCHIVES = (bundles.SUFFIX, ".rar", ".7z", ".tar", ".gz", ".tgz")
_SAMPLED_RUNS = 60  # runs
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")


class Source(NamedTuple):
    name: PurePosixPath
    """The path within the playtest's folder, continuing into a zip."""
    read: Callable[[], bytes]

    def load(self) -> Replay:
        try:
            return parse_replay(self.read())
        except OSError as error:
            raise ValueError(f"it cannot be read: {error.strerror}") from None


@dataclass(frozen=True, eq=False)
class Run:
    """A replay without its commands."""

    player: str
    source: Source
    config: GameConfig
    level: int
    carry: CarryKeys | None
    outcome: Outcome
    seconds: float
    stats: Mapping[str, float]
    is_human: bool


@dataclass
class Playtest:
    runs: list[Run] = field(default_factory=list)
    left_out: list[dict[str, str]] = field(default_factory=list)
    """Each with its `file`, `player`, `reason` and `detail`."""

    def leave_out(self, source: Source, player: str, reason: str, detail: str = "") -> None:
        file, detail = _printable(str(source.name)), _printable(detail)
        self.left_out.append({"file": file, "player": player, "reason": reason, "detail": detail})

    def keep(self, reason: str, fault: Callable[[Run], str | None]) -> None:
        """Leave out each run for which `fault` returns a detail, even an empty one."""
        faults = {run: fault(run) for run in self.runs}
        for run, detail in faults.items():
            if detail is not None:
                self.leave_out(run.source, run.player, reason, detail)
        self.runs = [run for run in self.runs if faults[run] is None]

    def commonest_config(self) -> GameConfig:
        """The config of most runs, with the players' own choices reset to the defaults."""
        totals = Counter[GameConfig]()
        for config, count in Counter(run.config for run in self.runs).items():
            totals[_as_handed_out(config)] += count
        return totals.most_common(1)[0][0]


def read_playtest(folder: Path, stack: ExitStack, report: Callable[[float], None]) -> Playtest:
    """Zips stay open for as long as `stack` does."""
    if not folder.exists():
        raise ValueError(f"{folder} does not exist; give a folder of replays, or a zip of them")
    sources = list(islice(_sources(folder, stack), MAX_FILES + 1))
    if len(sources) > MAX_FILES:
        raise ValueError(f"{folder} holds more than the limit of {MAX_FILES:,} replays")
    players = _players([each.name for each in sources], folder)
    if len(set(players)) > MAX_TESTERS:
        raise ValueError(f"{folder} has more than the limit of {MAX_TESTERS} testers")
    playtest, firsts = Playtest(), dict[bytes, Source]()
    # On a shared machine, a later export also holds the runs of whoever played before.
    sizes = Counter(players)
    fewest_first = sorted(zip(sources, players, strict=True), key=lambda each: sizes[each[1]])
    for done, (source, player) in enumerate(fewest_first):
        report(done / len(sources))
        try:
            replay = source.load()
        except ValueError as error:
            playtest.leave_out(source, player, DAMAGED, str(error))
            continue
        if (first := firsts.setdefault(_identity(replay), source)) is not source:
            playtest.leave_out(source, player, DUPLICATE, f"the same run as {first.name}")
        elif flaw := _reason_to_leave_out(replay):
            playtest.leave_out(source, player, *flaw)
        else:
            what = replay.config, replay.level, replay.carry, replay.outcome, replay.seconds
            playtest.runs.append(Run(player, source, *what, replay.stats, replay.player == HUMAN))
    return playtest


def likely_game(folder: Path) -> str | None:
    """The commonest game in a sample of the replays."""
    games = Counter[str]()
    with ExitStack() as stack, suppress(OSError):
        sources = list(islice(_sources(folder, stack), MAX_FILES))
        for source in sources[:: 1 + len(sources) // _SAMPLED_RUNS]:
            with suppress(ValueError):
                games[source.load().config.game] += 1
    return max(games, key=games.__getitem__, default=None)


class Rules(NamedTuple):
    """What a run was played under, in terms of the study's config."""

    choices: str
    """The keys that its player had set, in words."""
    config: GameConfig
    difference: str | None
    """A description of another key that differs, or None if there is none."""


def rules_finder(config: GameConfig) -> Callable[[Run], Rules]:
    @cache
    def find(played: GameConfig, level: int) -> Rules:
        if level not in config.levels:
            return Rules("", config, f"the config has no level {level}")
        theirs, given = flat(played.in_play(level)), flat(config.in_play(level))
        chosen = {k: v for k, v in _player_keys(played, theirs).items() if given.get(k) != v}
        try:
            own = changed(config, chosen) if chosen else config
        except ConfigError:
            own = config
        ours = flat(own.in_play(level))
        odd = (
            k for k in ours | theirs if ours.get(k) != theirs.get(k) and not k.startswith(NOT_RULES)
        )
        said = (f"{k} is {shown(theirs.get(k))}, and not {shown(ours.get(k))}" for k in odd)
        choices = (f"{k} = {'+'.join(v) if isinstance(v, list) else v}" for k, v in chosen.items())
        return Rules(", ".join(choices), own, next(said, None))

    return cache(lambda run: find(run.config, run.level))


def _sources(folder: Path, stack: ExitStack) -> Iterator[Source]:
    """The replays in the folder. An empty sub-folder or archive gives one that fails to load."""
    tops = sorted(folder.iterdir()) if folder.is_dir() else [folder]
    for top in (each for each in tops if each == folder or _is_wanted(each)):
        is_empty = True
        for path in _files_in(top):
            name = PurePosixPath(*path.relative_to(folder).parts)
            for source in _in_file(path, name, stack):
                is_empty = False
                yield source
        if is_empty and (top.is_dir() or top.suffix.lower() in _ARCHIVES):
            nothing = ValueError("it holds no replay, or is not a zip")
            yield Source(PurePosixPath(top.name, "*"), partial(_raise, nothing))


def _is_wanted(path: Path) -> bool:
    """Skip hidden files and studies' folders, whose replays are the model's."""
    is_study = (path / SUMMARY).exists() or (path / PARTS).exists()
    return _is_shown(path.name) and not is_study


def _files_in(top: Path) -> Iterator[Path]:
    if top.is_file():
        yield top
    for parent, folders, files in os.walk(top):
        folders[:] = sorted(name for name in folders if _is_wanted(Path(parent, name)))
        paths = (Path(parent, name) for name in sorted(filter(_is_shown, files)))
        yield from filter(Path.is_file, paths)


def _in_file(path: Path, name: PurePosixPath, stack: ExitStack) -> Iterator[Source]:
    if path.suffix.lower() == bundles.SUFFIX:
        yield from _in_zip(path, name, stack)
    elif path.suffix.lower() == SUFFIX:
        yield Source(name if name.name else name / path.name, partial(read_bytes, path, MAX_BYTES))


def _in_zip(path: Path, name: PurePosixPath, stack: ExitStack) -> Iterator[Source]:
    try:
        bundle = stack.enter_context(bundles.open_bundle(path))
    except (OSError, ValueError) as error:
        yield Source(name if name.name else name / path.name, partial(_raise, error))
        return
    for member in sorted(bundle.filelist, key=lambda each: each.filename):
        parts = [part for part in member.filename.replace("\\", "/").split("/") if part]
        suffix = PurePosixPath(member.filename).suffix.lower()
        if all(map(_is_shown, parts)) and suffix == SUFFIX:
            yield Source(name.joinpath(*parts), partial(bundles.read_member, bundle, member))
        elif all(map(_is_shown, parts)) and suffix == bundles.SUFFIX:
            nested = ValueError("it is a zip within a zip; unpack the outer one")
            yield Source(name.joinpath(*parts), partial(_raise, nested))


def _raise(error: Exception) -> bytes:
    raise error


def _is_shown(name: str) -> bool:
    return name in (".", "..") or not name.startswith((".", "__MACOSX"))


def _players(names: Sequence[PurePosixPath], folder: Path) -> list[str]:
    """The first folder or zip names the tester. A zip of a playtest may wrap those in a folder."""
    paths = [each.parts for each in names]
    if folder.is_file() and len({path[0] for path in paths}) == 1 and min(map(len, paths)) > 2:
        paths = [path[1:] for path in paths]

    def tester(first: str, *inside: str) -> str:
        if PurePosixPath(first).suffix.lower() in _ARCHIVES:
            return PurePosixPath(first).stem
        return first if inside else folder.resolve().stem or "player"

    return [_printable(tester(*path)) for path in paths]


def _printable(text: str) -> str:
    return _UNPRINTABLE.sub("\N{REPLACEMENT CHARACTER}", unicodedata.normalize("NFC", text))


def _identity(replay: Replay) -> bytes:
    facts = repr((replay.game, replay.level, replay.seed, replay.checksums)).encode()
    return hashlib.sha256(facts + replay._commands.tobytes()).digest()


def _reason_to_leave_out(replay: Replay) -> tuple[str, str] | None:
    game = load_game(replay.game)
    if game.progression.is_cheated(replay.config) or replay.scene is not None:
        return CHEATED, ""
    if replay.assisted:
        return ASSISTED, ""
    if replay.outcome is Outcome.RUNNING:
        return ABANDONED, ""
    lacking = (key for key in game.stats.keys if key not in replay.stats)
    return next(((DAMAGED, f"its statistics lack {key}") for key in lacking), None)


def _player_keys(config: GameConfig, keys: Mapping[str, Any]) -> dict[str, Any]:
    patterns = load_game(config.game).progression.player_keys
    return {k: v for k, v in keys.items() if any(fnmatchcase(k, each) for each in patterns)}


def _as_handed_out(config: GameConfig) -> GameConfig:
    """The config with the player's choices and checkpoints reset."""
    game = load_game(config.game)
    defaults = flat(load(game, named=config.game).to_dict())
    keys = {k: v for n in config.levels for k, v in game.progression.checkpoint_keys(n, 1).items()}
    keys |= {k: defaults[k] for k in _player_keys(config, flat(config.to_dict())) if k in defaults}
    with suppress(ConfigError):
        return changed(config, keys)
    return config
