"""The settings, and rebinding the controls."""

from functools import partial

from suave_env.app.drawing.canvas import Canvas
from suave_env.app.input.bindings import RESERVED, RETRY, WHEEL, Bindings, is_pad, rebound
from suave_env.app.input.devices import Press
from suave_env.app.screens.menus import MARGIN, Item, MenuScreen, toggle
from suave_env.app.settings import SLOWEST


class SettingsScreen(MenuScreen):
    title = "Settings"
    width = 620.0

    def items(self) -> list[Item]:
        app = self.app
        return [
            self._slider("Music", "music"),
            self._slider("Effects", "effects"),
            self._switch("Full screen", "full_screen", "F11 does this on any screen."),
            self._switch("Screen shake", "shake"),
            self._switch("Flashes", "flashes"),
            self._slider("Game speed", "speed", SLOWEST, "An assist. Runs below 100% are marked."),
            self.link("Controls", ControlsScreen),
            Item("Back", app.back),
        ]

    def _slider(self, label: str, key: str, lowest: float = 0.0, hint: str = "") -> Item:
        value = getattr(self.app.settings.value, key)

        def slide(steps: int) -> None:
            self.app.settings.change(**{key: min(max(round(value + steps / 10, 1), lowest), 1.0)})

        return Item(label, value=f"{value:.0%}", slide=slide, notches=round(value * 10), hint=hint)

    def _switch(self, label: str, key: str, hint: str = "") -> Item:
        value = getattr(self.app.settings.value, key)
        flip = partial(self.app.settings.change, **{key: not value})
        return toggle(label, value, flip, hint)


class ControlsScreen(MenuScreen):
    title = "Controls"
    top, width, pitch, rows = 170.0, 760.0, 37.0, 12
    _rebinding: str | None = None

    def items(self) -> list[Item]:
        return [
            *(self._item(action, triggers) for action, triggers in self.app.bindings.items()),
            Item("Reset to the defaults", lambda: self._store(self.app.usual_bindings)),
            Item("Back", self.app.back),
        ]

    def draw_behind(self, canvas: Canvas) -> None:
        super().draw_behind(canvas)
        rows = min(self.rows, len(self.items()))
        top, height = self.top - self.pitch * 0.7, self.pitch * (rows + 0.4)
        canvas.shade(self.app.view.under_words, (MARGIN - 30, top, self.width + 76, height))

    def press(self, press: Press) -> None:
        if self._rebinding is None:
            super().press(press)
        elif press.trigger in RESERVED:
            self._rebinding = None
            self.app.speaker.play("denied")
        elif press.trigger and not press.trigger.startswith("pad:stick"):
            changed = rebound(self.app.bindings, self._rebinding, press.trigger)
            can_be_held = set(changed[RETRY]).isdisjoint(WHEEL)
            if can_be_held:
                self._store(changed)
            self._rebinding = None
            self.app.speaker.play("choose" if can_be_held else "denied")

    def _item(self, action: str, triggers: tuple[str, ...]) -> Item:
        label = self.app.view.action_names.get(action) or action.replace("_", " ").capitalize()
        if action == self._rebinding:
            *others, last = map(self.app.devices.label, RESERVED)
            hint = f"Esc cancels. {', '.join(others)} and {last} keep their meaning."
            return Item(label, lambda: None, "Press a key or button", hint=hint)
        desk = ", ".join(self.app.devices.label(each) for each in triggers if not is_pad(each))
        pad = ", ".join(self.app.devices.label(each) for each in triggers if is_pad(each))
        hint = "The aim keys also attack." if action.startswith("aim_") else ""
        hint = "During play, it must be held." if action == RETRY else hint
        keys = f"{desk}   ·   Pad {pad}" if pad else desk
        return Item(label, partial(self._ask, action), keys, hint=hint)

    def _ask(self, action: str) -> None:
        self._rebinding = action

    def _store(self, bindings: Bindings) -> None:
        defaults, settings = self.app.usual_bindings, self.app.settings
        own = {action: keys for action, keys in bindings.items() if keys != defaults[action]}
        settings.change(bindings=settings.value.bindings | {self.app.game: own})
