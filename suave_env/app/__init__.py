"""The code that every game's view shares: window, input, menus, sound, settings and saves."""

import os

from suave_env.envs.extras import InstallError

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

_CLASH = (
    "this needs pygame-ce, but it is missing or the package `pygame` has overwritten it (both "
    "install into one folder). Run: pip uninstall -y pygame pygame-ce, then pip install pygame-ce"
)

try:
    import pygame
except (ImportError, AttributeError) as error:
    raise InstallError(_CLASH) from error
if not getattr(pygame, "IS_CE", False):
    raise InstallError(_CLASH)
