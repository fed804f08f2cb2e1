"""A resizable window that shows the screen as large as it fits."""

import os
from weakref import WeakSet

import pygame

from suave_env.app.drawing.canvas import HEIGHT, WIDTH, Canvas
from suave_env.app.drawing.colours import BLACK, Colour
from suave_env.app.drawing.geometry import Area, Point
from suave_env.app.drawing.neon import Shape, sprite, star

_INVISIBLE_DRIVERS = ("dummy", "offscreen", "evdev")
_ICON = Shape((star(24), star(3, 0.55)), fill=0.2)

_windows: WeakSet["Window"] = WeakSet()


class NoDisplayError(OSError):
    def __init__(self) -> None:
        super().__init__(
            "there is no display to open a window on. Without one you can still run "
            "`suave balance` and "
            '`suave watch --agent scripted --video run.gif`, or use render_mode="rgb_array"'
        )


class Window:
    """Several can be open at once: closing one leaves pygame running for the others."""

    def __init__(self, title: str, colour: Colour) -> None:
        for other in list(_windows):
            if not other.is_open:
                other.close()
        _start_display()
        desktop_width, desktop_height = pygame.display.get_desktop_sizes()[0]
        fit = min(1.0, desktop_width / WIDTH, desktop_height / HEIGHT)
        size = round(WIDTH * fit), round(HEIGHT * fit)
        self._window = pygame.Window(title, size, resizable=True, allow_high_dpi=True)
        self._window.minimum_size = (WIDTH // 4, HEIGHT // 4)
        self._full_screen = False
        self.name(title, colour)
        # pygame keeps its pointer to a window that SDL has freed, and would later destroy whichever
        # window has taken that address. So a lost window is closed before another can open.
        if not _windows:
            pygame.register_quit(_close_windows)
        _windows.add(self)

    @property
    def is_open(self) -> bool:
        """Any code in the process can take the window away, with `pygame.quit()` for example."""
        try:
            return self in _windows and self._window.id > 0
        except pygame.error:
            return False

    def name(self, title: str, colour: Colour) -> None:
        self._window.title = title
        self._window.set_icon(sprite(_ICON, 20, colour, 1.0, 0.0))

    def canvas(self) -> Canvas:
        """A canvas over the window. Get a new one for each frame, since the size may change."""
        surface = self._window.get_surface()
        area = _letterbox(surface.size)
        if area.size != surface.size:
            surface.fill(BLACK)
        return Canvas(surface.subsurface(area), area.width / WIDTH)

    def flip(self) -> None:
        self._window.flip()

    def locate(self, position: Point) -> Point:
        """A mouse event's position in the screen's units."""
        return to_screen(position, self._window.size, self._window.get_surface().size)

    def place_of(self, area: Area) -> pygame.Rect:
        """Convert an area from the screen's units to window coordinates."""
        screen = _letterbox(self._window.size)
        return pygame.Rect([each * screen.width / WIDTH for each in area]).move(screen.topleft)

    def set_full_screen(self, wanted: bool) -> None:
        if wanted and not self._full_screen:
            self._window.set_fullscreen(desktop=True)
        elif self._full_screen and not wanted:
            self._window.set_windowed()
        self._full_screen = wanted

    def was_closed(self) -> bool:
        """Whether the user closed the window. This discards all other input events."""
        closing = pygame.event.get(pygame.WINDOWCLOSE)
        pygame.event.clear()
        for event in closing:
            if getattr(event, "window", None) not in (self._window, None):
                pygame.event.post(event)  # another environment's
        return any(getattr(event, "window", None) is self._window for event in closing)

    def close(self) -> None:
        _windows.discard(self)
        self._window.destroy()


def _close_windows() -> None:
    for window in list(_windows):
        window.close()


def to_screen(position: Point, points: tuple[int, int], pixels: tuple[int, int]) -> Point:
    """Convert a mouse position to the screen's units.

    The window's size is given in `points`, which mouse events use, and in `pixels`. The two differ
    on a high-DPI display.
    """
    area = _letterbox(pixels)
    x, y = position[0] * pixels[0] / points[0], position[1] * pixels[1] / points[1]
    return (x - area.x) * WIDTH / area.width, (y - area.y) * WIDTH / area.width


def _letterbox(size: tuple[int, int]) -> pygame.Rect:
    scale = min(size[0] / WIDTH, size[1] / HEIGHT)
    width, height = max(1, round(WIDTH * scale)), max(1, round(HEIGHT * scale))
    return pygame.Rect((size[0] - width) // 2, (size[1] - height) // 2, width, height)


def _start_display() -> None:
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    os.environ.setdefault("SDL_NO_SIGNAL_HANDLERS", "1")  # leave Ctrl-C and kill to Python
    try:
        pygame.display.init()
    except pygame.error:
        raise NoDisplayError from None
    # With no screen, SDL falls back on a driver that shows nothing. Accept that only on request.
    driver = pygame.display.get_driver()
    if driver == "x11":  # shared memory beats OpenGL, by far where that is emulated
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    if driver in _INVISIBLE_DRIVERS and os.environ.get("SDL_VIDEODRIVER") != driver:
        raise NoDisplayError
