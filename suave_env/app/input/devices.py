"""What is held and what was just pressed, on any device."""

import re
from typing import NamedTuple

import pygame

from suave_env.app.drawing.canvas import HEIGHT, WIDTH
from suave_env.app.drawing.plane import Point
from suave_env.app.input.bindings import (
    DIRECTIONS,
    WHEEL_DOWN,
    WHEEL_UP,
    is_pad,
    key_trigger,
    label,
    layout_letters,
)
from suave_env.app.input.gamepads import Gamepads
from suave_env.app.window import Area, Window

_WHEEL_BUTTONS = (4, 5)
_MEANINGS = {
    "accept": ("key:return", "key:kp_enter", "key:space", "pad:a"),
    "back": ("key:escape", "pad:b"),
    "pause": ("pad:start",),
    "retry": ("key:r", "pad:back"),
    "click": ("mouse:1",),
    "full_screen": ("key:f11",),
} | {
    way: (f"key:{way}", f"key:{letter}", f"pad:{way}", f"pad:stick_{way}")
    for way, letter in zip(DIRECTIONS, "wsad", strict=True)
}
_MEANING_OF = {trigger: meaning for meaning, triggers in _MEANINGS.items() for trigger in triggers}
_MEANING_WHEN_TYPING = {
    trigger: meaning
    for trigger, meaning in _MEANING_OF.items()
    if not re.fullmatch(r"key:(.|space)", trigger)
} | {"key:backspace": "erase", "pad:x": "erase"}
_REPEATING = (*DIRECTIONS, "erase")


class Press(NamedTuple):
    """`meaning` is what it does in a menu, or "hover", or "interrupted" when play should stop.

    On a screen that takes text, it can also be "erase", or "typed" with the `text`.
    """

    meaning: str
    trigger: str = ""
    text: str = ""


class Devices:
    """Keys are tracked by scancode from events, since `get_pressed` follows the layout."""

    def __init__(self, window: Window) -> None:
        pygame.key.stop_text_input()  # or an input method would swallow keys
        pygame.key.set_repeat(350, 70)
        self._window = window
        self._letters = layout_letters()
        self._mouse: Point | None = None
        self.gamepads = Gamepads()
        self.held: set[str] = set()
        self.latest_first: list[str] = []
        """Each trigger that has ever gone down."""
        self.on_pad = False
        self.focused = True
        self._text_field: Area | None = None
        self.composing = ""
        """What an input method has so far, before it is typed."""

    @property
    def cursor(self) -> Point:
        """In the screen's units."""
        return (WIDTH, HEIGHT / 2) if self._mouse is None else self._window.locate(self._mouse)

    def label(self, trigger: str) -> str:
        return label(trigger, self._letters)

    def type_into(self, field: Area | None) -> None:
        """While there is a field, letters are text, and mean nothing else."""
        if field == self._text_field:
            return
        self._text_field, self.composing = field, ""
        if field:
            pygame.key.set_text_input_rect(self._window.place_of(field))
            pygame.key.start_text_input()
        else:
            pygame.key.stop_text_input()

    def take(self, event: pygame.Event) -> list[Press]:
        match event.type:
            case pygame.TEXTEDITING if self._text_field:
                self.composing = event.text
            case pygame.TEXTINPUT if self._text_field:
                self.composing = ""
                return [Press("typed", text=event.text)]
            case pygame.KEYDOWN if self.composing:  # the key is the input method's
                return []
            case pygame.KEYDOWN | pygame.KEYUP:
                return self._change(
                    key_trigger(event.scancode), event.type == pygame.KEYDOWN, repeats=True
                )
            case pygame.MOUSEBUTTONDOWN | pygame.MOUSEBUTTONUP if (
                event.button not in _WHEEL_BUTTONS
            ):
                self._mouse = event.pos
                return self._change(f"mouse:{event.button}", event.type == pygame.MOUSEBUTTONDOWN)
            case pygame.MOUSEMOTION:
                self._mouse = event.pos
                return [Press("hover")]
            case pygame.MOUSEWHEEL if event.y:
                return self._turn(event.y)
            case pygame.KEYMAPCHANGED:
                self._letters = layout_letters()
            case pygame.WINDOWFOCUSGAINED:
                self.focused = True
            case pygame.WINDOWFOCUSLOST:  # the releases will go to another window
                self.focused = False
                self.held.clear()
                self.gamepads.centre()
                return [Press("interrupted")]
            case pygame.JOYDEVICEREMOVED:
                self.gamepads.take(event)
                self.held = {trigger for trigger in self.held if not is_pad(trigger)}
                was_on_pad, self.on_pad = self.on_pad, False
                return [Press("interrupted")] * was_on_pad
        changes = self.gamepads.take(event).items()
        return [press for trigger, down in changes for press in self._change(trigger, down)]

    def _turn(self, notches: int) -> list[Press]:
        """Play counts every notch. A menu moves by one row, however fast the wheel spins."""
        meaning, trigger = ("up", WHEEL_UP) if notches > 0 else ("down", WHEEL_DOWN)
        self.on_pad = False
        return [Press(meaning, trigger)] + [Press("", trigger)] * (abs(notches) - 1)

    def _change(self, trigger: str, down: bool, *, repeats: bool = False) -> list[Press]:
        meanings = _MEANING_WHEN_TYPING if self._text_field else _MEANING_OF
        meaning, was_down = meanings.get(trigger, ""), trigger in self.held
        if not down:
            self.held.discard(trigger)
            return []
        if was_down:  # a held key repeats, but only to move through a menu or to erase
            return [Press(meaning)] if repeats and meaning in _REPEATING else []
        self.held.add(trigger)
        self.latest_first = [trigger, *(each for each in self.latest_first if each != trigger)]
        self.on_pad = is_pad(trigger)
        return [Press(meaning, trigger)]
