"""What a profile's file holds, and a high score's. `docs/files.md` lists them."""

import unicodedata
from datetime import datetime
from typing import Annotated, Any

from pydantic import AfterValidator, Field, NaiveDatetime, PlainValidator

from suave_env.app.campaign import Best
from suave_env.engine.config.schema import ByLevel, LevelNumber
from suave_env.engine.config.sections import Section
from suave_env.engine.config.values import Name, NotAllowedError, Seed, Switch, number, whole
from suave_env.games.oblivion.config import OblivionConfig
from suave_env.games.oblivion.sections import AbilityName, Carry, Look
from suave_env.games.oblivion.view.suspending import Suspended
from suave_env.games.oblivion.world import MAX_SCORE

LONGEST_NAME = 24


def legible(text: str) -> str:
    """In one spelling of its accents, with plain spaces and no control characters."""
    spaced = (" " if character.isspace() else character for character in text)
    kept = (each for each in spaced if unicodedata.category(each) not in ("Cc", "Cs"))
    return unicodedata.normalize("NFC", "".join(kept))


def tidied(name: str) -> str:
    """Two names are the same user's if this makes them equal. Letter case counts."""
    return " ".join(legible(name).split())


def _check_user_name(value: Any) -> str:
    if not isinstance(value, str) or not 1 <= len(tidied(value)) <= LONGEST_NAME:
        raise NotAllowedError(f"text of 1 to {LONGEST_NAME} characters")
    return tidied(value)


def _check_different(abilities: tuple[str, str]) -> tuple[str, str]:
    if len(set(abilities)) < len(abilities):
        raise NotAllowedError("two that differ")
    return abilities


UserName = Annotated[str, PlainValidator(_check_user_name)]


class Hero(Section):
    look: Look = Look()
    class_: Name = Field(alias="class")
    abilities: Annotated[tuple[AbilityName, AbilityName], AfterValidator(_check_different)]

    @classmethod
    def of(cls, config: OblivionConfig) -> "Hero":
        keys = config.hero
        return cls.checked({"look": config.look, "class": keys.class_, "abilities": keys.abilities})

    def config_keys(self) -> dict[str, Any]:
        keys = self.model_dump(mode="json")
        return {"look": keys.pop("look"), "hero": keys}


class SuspendedWave(Suspended):
    cheat: Switch = False
    """As it was when the wave started."""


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
    hero: Hero | None = None
    game: SavedGame | None = None
    best: ByLevel[Best] = Field(default_factory=dict)


class FinalScore(Section):
    name: UserName
    score: Annotated[int, whole(0, MAX_SCORE)]
    time: Annotated[float, number(0, 2e9)]
    wave: LevelNumber
    won: Switch
    assisted: Switch = False
    hero: Hero
    seed: Seed
    ended: NaiveDatetime = Field(default_factory=datetime.now)
