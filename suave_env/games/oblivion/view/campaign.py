"""A game of all the waves: how it begins, moves on and ends, and the upgrades between waves."""

import secrets
from operator import attrgetter
from typing import Any, NamedTuple

from suave_env.app.campaign import Campaign, ReadConfig, Result, storable
from suave_env.app.stores import Notify, Shelf
from suave_env.engine.outcome import Outcome
from suave_env.engine.progression import Start
from suave_env.envs.configs import load_config
from suave_env.envs.replays.recorder import Recorder
from suave_env.games.oblivion.settings import MAX_SCORE, UPGRADES, Carry, Config
from suave_env.games.oblivion.view.saves import (
    Character,
    FinalScore,
    HighScores,
    Profile,
    SavedGame,
    SuspendedWave,
    Users,
)

_OVERTAKEN = "Another window has moved this game on, so what was done here is not saved."
_standing = attrgetter("seed", "wave", "carry")


class Ending(NamedTuple):
    result: FinalScore
    cheated: bool
    place: int | None


class OblivionCampaign(Campaign):
    """After `take_up`, waves count toward the user's saved game. Otherwise they are practice."""

    config: Config

    def __init__(self, read_config: ReadConfig, notify: Notify, designing: bool) -> None:
        super().__init__(read_config, notify, designing)
        self.users = Users(Shelf(self.folder / "saves", Profile, notify))
        scores = Shelf(self.folder / "scores", FinalScore, notify)
        self.scores = HighScores(None if designing else scores)
        self.practising = True
        self.game: SavedGame | None = None
        """The game that was taken up, as this window last saw it."""
        self.ending: Ending | None = None
        """Of that game, once it has one."""
        self._cheating = False

    @property
    def character(self) -> Character:
        """A designer practises with the character in the config file."""
        own = self.character_of(self.users.profile)
        return Character.of(self.config) if self.designing and self.practising else own

    def player_keys(self) -> dict[str, Any]:
        return self.character.config_keys()

    def character_of(self, profile: Profile) -> Character:
        """The profile's character, or the config's if there is none or its class is gone."""
        own = profile.hero
        return own if own and own.class_ in self.config.classes else Character.of(self.config)

    def can_continue(self, profile: Profile) -> bool:
        has_class = not profile.hero or profile.hero == self.character_of(profile)
        return profile.game is not None and profile.game.wave in self.config.levels and has_class

    def begin(self, character: Character) -> None:
        """Begin a new game. A game in progress is ended first."""
        if self.take_up():
            self.end()
        first = self.levels[0]
        own = self.rules.carry_into(self.config, first, None)
        carry = _stored(own or self.config.levels[first].carry.model_dump())
        game = SavedGame(seed=secrets.randbits(31), wave=first, carry=carry)
        self.users.change(hero=character, game=game)

    def take_up(self) -> SavedGame | None:
        profile = self.users.reread()
        self.practising, self.ending = False, None
        self.game = profile.game if self.can_continue(profile) else None
        return self.game

    def practise(self) -> None:
        self.practising, self.ending, self.game = True, None, None
        self.best = dict(self.users.reread().best)

    def is_open(self, level: int) -> bool:
        return self.designing or level in self.best

    def start_of(self, level: int) -> Start:
        return self._start(self.config, self.users.profile.cheat)

    def resume(self, kept: SuspendedWave, level: int) -> Recorder | None:
        return kept.resume(self.config, lambda config: self._start(config, kept.cheat), level)

    def _start(self, config: Any, cheat: bool) -> Start:
        keys = {} if self.designing and self.practising else self.character.config_keys()
        keys["cheat"] = cheat or self.config.cheat
        carry = self.game.carry.model_dump() if self.game else None
        return Start(load_config(config.game, config, keys), carry)

    def open_wave(self, cheat: bool, kept: SuspendedWave | None) -> None:
        """Store any cheating before the first tick, so that leaving the wave cannot hide it."""
        self._cheating = cheat
        if game := self._current():
            self._store(game, cheated=game.cheated or cheat, suspended=kept)

    def suspend(self, wave: SuspendedWave) -> bool:
        """Store a paused wave in the saved game, and return whether it was stored."""
        if game := self._current():
            self._store(game, suspended=wave)
        return game is not None

    def offers(self, game: SavedGame) -> list[str]:
        """The upgrades on offer under these rules. The game may have begun under others."""
        carry = self.rules.carry_into(self.config, game.wave, game.carry.model_dump())
        return self.rules.offers(carry or {}, game.wave, game.seed)

    def pick(self, upgrade: str) -> None:
        if game := self._current():
            self._store(game, carry=_stored(self.rules.picked(game.carry.model_dump(), upgrade)))

    def record(self, run: Result) -> bool:
        self.best = dict(self.users.reread().best)
        new_best = not self._cheating and super().record(run)
        if self.best != self.users.profile.best:
            self.users.change(best=dict(self.best))
        if game := self._current():
            changes = {"assisted": game.assisted or run.assisted, "suspended": None}
            self._move_on(game.model_copy(update=changes), run)
        return new_best

    def end(self, points: int = 0, seconds: float = 0.0) -> None:
        """Give the game up, adding the points and seconds of the wave that was lost."""
        if game := self._current():
            score = min(game.carry.score + points, MAX_SCORE)
            self._finish(game, score, game.carry.time + seconds, won=False)

    def _move_on(self, game: SavedGame, run: Result) -> None:
        if run.outcome is not Outcome.WON:
            self._store(game)
            return
        if following := self.after(run.level):
            brought = self.rules.carry_into(self.config, following, run.carry_on)
            self._store(game, wave=following, carry=_stored(brought))
        else:
            carry = _stored(run.carry_on)
            self._finish(game, carry.score, carry.time, won=True)

    def _finish(self, game: SavedGame, score: int, time: float, *, won: bool) -> None:
        """The score is written first, so that a crash in between loses neither it nor the game."""
        kept = game.model_dump(include={"wave", "seed", "assisted"})
        name = self.users.profile.name
        result = FinalScore(name=name, hero=self.character, score=score, time=time, won=won, **kept)
        place = None if game.cheated else self.scores.enter(result)
        self.game, self.ending = None, Ending(result, game.cheated, place)
        self.users.change(game=None)

    def _current(self) -> SavedGame | None:
        """The stored game, or None if another window has moved it on."""
        if self.game is None:
            return None
        ours, stored = self.game, self.users.reread().game
        if stored and _standing(stored) == _standing(ours):
            return stored
        self._notify(_OVERTAKEN)
        return None

    def _store(self, game: SavedGame, **changes: Any) -> None:
        self.game = game.model_copy(update=changes)
        self.users.change(game=self.game)


def _stored(carry: object) -> Carry:
    return storable(Carry, carry, "upgrades", UPGRADES)
