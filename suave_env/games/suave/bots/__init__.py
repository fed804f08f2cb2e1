"""Bots that play from the observation alone."""

from suave_env.games.suave.bots.baselines import camper, circler, dasher, masher
from suave_env.games.suave.bots.scripted import scripted

BOTS = {
    "scripted": scripted,
    "masher": masher,
    "camper": camper,
    "dasher": dasher,
    "circler": circler,
}
