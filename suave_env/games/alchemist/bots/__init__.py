"""Bots that play from the observation alone."""

from suave_env.games.alchemist.bots.baselines import camper, masher
from suave_env.games.alchemist.bots.scripted import scripted

BOTS = {"scripted": scripted, "masher": masher, "camper": camper}
