"""Profiles, saved games and high scores, and their files. `docs/files.md` lists the keys."""

import hashlib
import unicodedata
from datetime import datetime
from typing import Annotated, Any, Self

from pydantic import AfterValidator, Field, NaiveDatetime, PlainValidator

from suave_env.app.campaign import Best
from suave_env.app.stores import Shelf, StoredFile
from suave_env.app.suspended import SuspendedRun
from suave_env.engine.config.schema import ByLevel, LevelNumber
from suave_env.engine.config.sections import Section
from suave_env.engine.config.values import Seed
from suave_env.games.oblivion.settings import ABILITIES, MAX_SCORE, Carry, Config, Look
from suave_env.kit import Name, NotAllowedError, Switch, choice, number, whole

LONGEST_NAME = 24
_NOBODY = "Designer"


class SuspendedWave(SuspendedRun):
    """A wave that was left halfway. `cheat` is the setting with which it started."""

    cheat: Switch = False


def legible(text: str) -> str:
    """The text with its accents normalised, plain spaces, and no control characters."""
    spaced = (" " if character.isspace() else character for character in text)
    kept = (each for each in spaced if unicodedata.category(each) not in ("Cc", "Cs"))
    return unicodedata.normalize("NFC", "".join(kept))


def tidied(name: str) -> str:
    """A name in its stored form. Names that are equal in this form are the same user's."""
    return " ".join(legible(name).split())


def _check_user_name(value: Any) -> str:
    if not isinstance(value, str) or not 1 <= len(tidied(value)) <= LONGEST_NAME:
        raise NotAllowedError(f"text of 1 to {LONGEST_NAME} characters")
    return tidied(value)


def _check_different(abilities: tuple[str, str]) -> tuple[str, str]:
    if len(set(abilities)) < len(abilities):
        raise NotAllowedError("two that differ")
    return abilities


AbilityName = Annotated[str, choice(*ABILITIES)]
UserName = Annotated[str, PlainValidator(_check_user_name)]


class Character(Section):
    look: Look = Look()
    class_: Name = Field(alias="class")
    abilities: Annotated[tuple[AbilityName, AbilityName], AfterValidator(_check_different)]

    @classmethod
    def of(cls, config: Config) -> Self:
        """An ability that a copy of this game has added gives way to one that a save can hold."""
        own = [name for name in config.hero.abilities if name in ABILITIES]
        known = list(dict.fromkeys([*own, *ABILITIES]))
        look = config.look.model_dump(include=set(Look.model_fields))
        return cls.checked({"look": look, "class": config.hero.class_, "abilities": known[:2]})

    def config_keys(self) -> dict[str, Any]:
        keys = self.model_dump(mode="json")
        return {"look": keys.pop("look"), "hero": keys}


class SavedGame(Section):
    seed: Seed
    """It draws the upgrades on offer, and tells one game from another."""
    wave: LevelNumber
    carry: Carry = Carry()
    cheated: Switch = False
    assisted: Switch = False
    suspended: SuspendedWave | None = None


class Profile(Section):
    name: UserName
    played: NaiveDatetime = Field(default_factory=datetime.now)
    cheat: Switch = False
    hero: Character | None = None
    game: SavedGame | None = None
    best: ByLevel[Best] = Field(default_factory=dict)


ProfileFile = StoredFile[Profile]


class FinalScore(Section):
    name: UserName
    score: Annotated[int, whole(0, MAX_SCORE)]
    time: Annotated[float, number(0, 2e9)]
    wave: LevelNumber
    won: Switch
    assisted: Switch = False
    hero: Character
    seed: Seed
    ended: NaiveDatetime = Field(default_factory=datetime.now)


class Users:
    """The profiles, and who is logged in. Until somebody is, the profile is never stored."""

    def __init__(self, shelf: Shelf[Profile]) -> None:
        self._shelf = shelf
        self._file: ProfileFile | None = None
        self.profile = Profile(name=_NOBODY)

    @property
    def logged_in(self) -> bool:
        return self._file is not None

    def latest_first(self) -> list[tuple[ProfileFile, Profile]]:
        return sorted(self._shelf.read().items(), key=lambda each: each[1].played, reverse=True)

    def log_in(self, file: ProfileFile, profile: Profile) -> None:
        self._file, self.profile = file, profile

    def log_in_as(self, name: str) -> None:
        """Log in by name. An unknown name gets a new profile."""
        new = Profile(name=name)
        known = (each for each in self.latest_first() if each[1].name == tidied(name))
        self.log_in(*(next(known, None) or (self._shelf.add(new), new)))

    def reread(self) -> Profile:
        """Read the profile again, since another window may have changed it."""
        self.profile = (self._file.read() if self._file else None) or self.profile
        return self.profile

    def change(self, **changes: Any) -> None:
        self.profile = self.reread().model_copy(update=changes | {"played": datetime.now()})
        if self._file:
            self._file.write(self.profile)


def signature(name: str) -> str:
    """What marks a replay's file as this user's. It is a hash, since a name is never a path."""
    return f"_by-{hashlib.sha256(name.encode()).hexdigest()[:8]}"


class HighScores:
    """The high scores, one file each so that windows never clash. Without a shelf, none is kept."""

    def __init__(self, shelf: Shelf[FinalScore] | None) -> None:
        self._shelf = shelf

    def ranked(self) -> list[FinalScore]:
        """The scores, best first, and the quicker first in a tie. Each game counts once."""
        entries = self._shelf.read().values() if self._shelf else ()
        games: dict[tuple[str, int], FinalScore] = {}
        for entry in sorted(entries, key=lambda each: (-each.score, each.time, each.ended)):
            games.setdefault((entry.name, entry.seed), entry)
        return list(games.values())

    def enter(self, entry: FinalScore) -> int | None:
        """Store a score and return its place, from 1. A score of 0 is not stored."""
        if not self._shelf or not entry.score:
            return None
        self._shelf.add(entry)
        games = [(each.name, each.seed) for each in self.ranked()]
        return games.index((entry.name, entry.seed)) + 1
