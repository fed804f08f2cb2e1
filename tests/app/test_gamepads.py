"""Several gamepads at once, and unknown ones, as virtual joysticks of the SDL that pygame uses."""

import ctypes
import math
import re
from pathlib import Path

import pygame
import pytest

MAPS = Path("/proc/self/maps")
LIBRARY = re.search(r"/\S*/libSDL2-2\S*", MAPS.read_text("utf-8")) if MAPS.exists() else None
pytestmark = pytest.mark.skipif(not LIBRARY, reason="finds pygame's SDL only on Linux")

UNKNOWN, CONTROLLER = 0, 1  # SDL_JoystickType
HAT_UP, HAT_RIGHT = 1, 2
LEFT_X, LEFT_Y, RIGHT_X, RIGHT_Y, RIGHT_TRIGGER = 0, 1, 2, 3, 5
ATTACK = 4
SWITCH_PRO_BY_USB = "030000007e0500000920000011810000"


class Guid(ctypes.Structure):
    _fields_ = (("data", ctypes.c_uint8 * 16),)


class VirtualPad:
    def __init__(self, sdl, game, kind, rests):
        self.sdl, self.game = sdl, game
        index = sdl.SDL_JoystickAttachVirtual(kind, len(rests), 15, 2)
        self.handle = ctypes.c_void_p(sdl.SDL_JoystickOpen(index))
        for axis, value in enumerate(rests):
            sdl.SDL_JoystickSetVirtualAxis(self.handle, axis, round(32767 * value))
        # A real pad does not report an axis until it moves, but a virtual one starts by doing so.
        pygame.event.clear(pygame.JOYAXISMOTION)
        game.frames()
        self.rests, self.moved = rests, set()

    def axis(self, axis, value):
        if axis not in self.moved:
            self.moved.add(axis)
            instance = self.sdl.SDL_JoystickInstanceID(self.handle)
            rest = self.rests[axis]
            self.game.post(pygame.JOYAXISMOTION, instance_id=instance, axis=axis, value=rest)
        self._set("Axis", axis, round(32767 * value))

    def button(self, button, down=True):
        self._set("Button", button, down)

    def tap(self, button):
        self.button(button)
        self.button(button, down=False)

    def hat(self, value, hat=0):
        self._set("Hat", hat, value)

    def unplug(self):
        instance = self.sdl.SDL_JoystickInstanceID(self.handle)
        for index in range(self.sdl.SDL_NumJoysticks()):
            if self.sdl.SDL_JoystickGetDeviceInstanceID(index) == instance:
                self.sdl.SDL_JoystickDetachVirtual(index)
                self.game.frames()

    def _set(self, what, number, value):
        getattr(self.sdl, f"SDL_JoystickSetVirtual{what}")(self.handle, number, value)
        self.game.frames()


@pytest.fixture
def sdl():
    library = ctypes.CDLL(LIBRARY[0])
    library.SDL_JoystickOpen.restype = ctypes.c_void_p
    library.SDL_GameControllerMappingForGUID.restype = ctypes.c_char_p
    return library


@pytest.fixture
def game(start):
    return start(level=1)


@pytest.fixture
def plug_in(sdl, game):
    """Plugs in a pad that SDL knows, or else a raw one whose axes have the given `rests`."""
    pads = []

    def plug_in(rests=None):
        kind = UNKNOWN if rests else CONTROLLER
        pads.append(VirtualPad(sdl, game, kind, rests or (0, 0, 0, 0, -1, -1)))
        return pads[-1]

    yield plug_in
    for pad in pads:
        pad.unplug()


def move(game):
    return [round(each, 1) for each in game.last_action()[:2]]


def aim(game):
    """In degrees, to the nearest five."""
    return 5 * round(math.degrees(math.atan2(game.hero["aim_y"], game.hero["aim_x"])) / 5)


def attacks(game):
    return game.last_action()[ATTACK] > 0


@pytest.mark.parametrize("drift", [0.03, 0.35])
def test_an_idle_pad_leaves_the_sticks_and_triggers_of_another_alone(game, plug_in, drift):
    active, idle = plug_in(), plug_in()
    for axis, value in ((LEFT_X, -1), (RIGHT_Y, 1), (RIGHT_TRIGGER, 1)):
        active.axis(axis, value)
    for axis in (LEFT_X, LEFT_Y, RIGHT_X, RIGHT_Y):
        idle.axis(axis, drift)
    idle.axis(RIGHT_TRIGGER, drift - 1)
    assert (move(game), aim(game), attacks(game)) == ([-1, 0], 90, True)
    active.axis(LEFT_X, -0.3)
    assert move(game) == [-0.3, 0]
    active.axis(LEFT_X, 0)
    assert move(game) == [0, 0]


def test_a_drifting_pad_takes_nothing_from_the_keyboard_and_mouse(game, plug_in):
    idle = plug_in()
    idle.axis(LEFT_X, 0.35)
    idle.axis(RIGHT_X, 0.35)
    game.click((640 * game.scale, 0))
    game.frames()
    assert (move(game), aim(game)) == ([0, 0], -90)


def test_a_trembling_mouse_does_not_take_the_aim_from_a_pad(game, plug_in):
    game.post(pygame.MOUSEMOTION, pos=(160, 0))
    game.frames()
    plug_in().axis(LEFT_X, -1)
    for y, angle in ((2, 180), (40, -90)):
        game.post(pygame.MOUSEMOTION, pos=(game.hero["x"] * game.scale, y))
        game.frames()
        assert aim(game) == angle


def test_one_pad_cannot_release_a_button_that_another_holds(game, plug_in):
    first, second = plug_in(), plug_in()
    first.button(pygame.CONTROLLER_BUTTON_DPAD_UP)
    second.tap(pygame.CONTROLLER_BUTTON_DPAD_UP)
    assert move(game) == [0, -1]


def test_a_button_that_is_stuck_on_one_pad_still_works_on_another(game, plug_in):
    plug_in().button(pygame.CONTROLLER_BUTTON_START)
    assert not game.playing
    plug_in().tap(pygame.CONTROLLER_BUTTON_START)
    assert game.playing


def test_one_hat_cannot_release_another(game, plug_in):
    first, second = plug_in((0, 0)), plug_in((0, 0))
    first.hat(HAT_UP)
    for pad, hat in ((second, 0), (first, 1)):
        pad.hat(HAT_RIGHT, hat)
        pad.hat(0, hat)
        assert move(game) == [0, -1]


@pytest.mark.parametrize("bumped", [False, True])
def test_only_unplugging_the_pad_in_use_pauses(game, plug_in, bumped):
    idle, active = plug_in(), plug_in()
    active.axis(LEFT_X, 1)
    active.axis(RIGHT_TRIGGER, 1)
    if bumped:
        idle.tap(pygame.CONTROLLER_BUTTON_Y)
    idle.unplug()
    assert (game.playing, move(game), attacks(game)) == (True, [1, 0], True)
    active.unplug()
    assert "paused" in game.words


@pytest.mark.parametrize(
    ("rests", "stick", "triggers"),
    [
        ((0, 0, -1, 0, 0, -1), (3, 4), (2, 5)),
        ((0, 0, 0, 0, -1, -1), (2, 3), (4, 5)),
        ((0, 0, 0, -1, -1, 0), (2, 5), (3, 4)),
        ((0, 0, 0, 0, 0, 0), (3, 4), (2, 5)),
        ((0, 0, 0, 0), (2, 3), ()),
        ((0, 0, -1, -1), (), (2, 3)),
    ],
    ids=["Xbox", "PlayStation", "split stick", "silent triggers", "two sticks", "one stick"],
)
def test_an_unknown_pad_aims_with_its_stick_and_not_its_triggers(
    game, plug_in, rests, stick, triggers
):
    pad = plug_in(rests)
    if stick:
        pad.axis(stick[1], 0.8)
        assert aim(game) == 90
        pad.axis(stick[0], -0.8)
    else:
        pad.axis(LEFT_X, -0.8)
        pad.axis(LEFT_Y, 0.8)
    for axis, button in zip(triggers, (ATTACK + 1, ATTACK), strict=False):
        for value, pressed in ((1, True), (rests[axis], False)):
            pad.axis(axis, value)
            assert (game.last_action()[button] > 0) == pressed
    assert aim(game) == 135


def test_a_nintendo_pads_buttons_go_by_place(sdl, game):
    """Linux numbers the bottom button 0 and the right one 1. Nintendo labels them B and A."""
    guid = Guid.from_buffer_copy(bytes.fromhex(SWITCH_PRO_BY_USB))
    mapping = sdl.SDL_GameControllerMappingForGUID(guid).decode()
    assert "Switch Pro" in mapping
    assert ",a:b0,b:b1," in mapping
