"""A game of all the waves: how it begins, moves on and ends."""

import secrets
from typing import Any, NamedTuple

from suave_env.app.campaign import Campaign, ReadConfig, Result, Start
from suave_env.app.shell import App
from suave_env.app.stores import Notify, Shelf
from suave_env.engine.config.loading import load
from suave_env.engine.outcome import Outcome
from suave_env.engine.storage import data_folder
from suave_env.games.oblivion.config import OblivionConfig
from suave_env.games.oblivion.game import GAME
from suave_env.games.oblivion.sections import Carry
from suave_env.games.oblivion.view.high_scores import HighScores
from suave_env.games.oblivion.view.saves import FinalScore, Hero, Profile, SavedGame, SuspendedWave
from suave_env.games.oblivion.view.upgrades import upgraded
from suave_env.games.oblivion.view.users import Users
from suave_env.games.oblivion.world import MAX_SCORE

_OVERTAKEN = "Another window has moved this game on, so what was done here is not saved."


class Ending(NamedTuple):
    result: FinalScore
    cheated: bool
    place: int | None


class Survival(Campaign):
    """A wave is played for the user's game once that is taken up, and otherwise for practice."""

    config: OblivionConfig

    def __init__(self, read_config: ReadConfig, notify: Notify, designing: bool) -> None:
        super().__init__(read_config, notify, designing)
        folder = data_folder() / self.config.game
        self.users = Users(Shelf(folder / "saves", Profile, notify))
        self.scores = HighScores(
            None if designing else Shelf(folder / "scores", FinalScore, notify)
        )
        self.practising = True
        self.game: SavedGame | None = None
        """The game that was taken up, as this window last saw it."""
        self.ending: Ending | None = None
        """Of that game, once it has one."""
        self._cheating = False

    @property
    def hero(self) -> Hero:
        """A designer's practice goes by the file."""
        own = self.hero_of(self.users.profile)
        return Hero.of(self.config) if self.designing and self.practising else own

    def hero_of(self, profile: Profile) -> Hero:
        """The config's own stands in for one who is missing, or whose class is."""
        hero = profile.hero
        return hero if hero and hero.class_ in self.config.classes else Hero.of(self.config)

    def can_continue(self, profile: Profile) -> bool:
        game, has_class = profile.game, not profile.hero or profile.hero == self.hero_of(profile)
        return game is not None and game.wave in self.config.levels and has_class

    def begin(self, hero: Hero) -> None:
        """A game in progress is ended first."""
        if self.take_up():
            self.end()
        first = self.levels[0]
        game = SavedGame(
            seed=secrets.randbits(31), wave=first, carry=self.config.levels[first].carry
        )
        self.users.change(hero=hero, game=game)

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
        return self.start_with(self.users.profile.cheat)

    def start_with(self, cheat: bool) -> Start:
        keys = self.hero.config_keys() | {"cheat": cheat or self.config.cheat}
        carry = self.game.carry.model_dump() if self.game else None
        return Start(load(GAME, self.config, keys), carry)

    def open_wave(self, cheat: bool, kept: SuspendedWave | None) -> None:
        """The mark is stored before the first tick, so no way of leaving the wave sheds it."""
        self._cheating = cheat
        if game := self._current():
            self._store(game, cheated=game.cheated or cheat, suspended=kept)

    def suspend(self, wave: SuspendedWave) -> bool:
        """Returns whether the game took it."""
        if game := self._current():
            self._store(game, suspended=wave)
        return game is not None

    def pick(self, upgrade: str) -> None:
        if game := self._current():
            self._store(game, carry=upgraded(game.carry, upgrade))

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
        """Give the game up, with what its last, lost wave came to."""
        if game := self._current():
            score = min(game.carry.score + points, MAX_SCORE)
            self._finish(game, score, game.carry.time + seconds, won=False)

    def _move_on(self, game: SavedGame, run: Result) -> None:
        if run.outcome is not Outcome.WON:
            self._store(game)
            return
        carry = Carry.checked(run.carry_on)
        if following := self.after(run.level):
            unspent = carry.unspent if self.config.for_level(following).upgrades.enabled else 0
            self._store(game, wave=following, carry=carry.model_copy(update={"unspent": unspent}))
        else:
            self._finish(game, carry.score, carry.time, won=True)

    def _finish(self, game: SavedGame, score: int, time: float, *, won: bool) -> None:
        """The score is written first, so that a crash in between loses neither it nor the game."""
        kept = game.model_dump(include={"wave", "seed", "assisted"})
        name = self.users.profile.name
        result = FinalScore(name=name, hero=self.hero, score=score, time=time, won=won, **kept)
        place = None if game.cheated else self.scores.enter(result)
        self.game, self.ending = None, Ending(result, game.cheated, place)
        self.users.change(game=None)

    def _current(self) -> SavedGame | None:
        """The game as it is stored, if it still stands where this window left it."""
        if self.game is None:
            return None
        ours, stored = self.game, self.users.reread().game
        if stored and (stored.seed, stored.wave, stored.carry) == (
            ours.seed,
            ours.wave,
            ours.carry,
        ):
            return stored
        self._notify(_OVERTAKEN)
        return None

    def _store(self, game: SavedGame, **changes: Any) -> None:
        self.game = game.model_copy(update=changes)
        self.users.change(game=self.game)


def survival(app: App) -> Survival:
    assert isinstance(app.campaign, Survival)
    return app.campaign
