"""The editor's left side: the palette, and the sliders of the level, its kinds and the rules."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, TypeVar

import pygame

from suave_env.app.drawing.canvas import RIGHT
from suave_env.app.drawing.colours import QUIET, TEXT
from suave_env.app.drawing.geometry import Area
from suave_env.app.editor import form, grid
from suave_env.app.editor.draft import UNTITLED, Draft
from suave_env.app.editor.form import Control, Entries, Heading, Key, Scale, names_in
from suave_env.app.editor.map_view import ERASE, PAINT, SELECT, TOOLS, MapView
from suave_env.app.editor.widgets import PANEL, REMOVE, Action, Widgets
from suave_env.app.formatting import spoken
from suave_env.app.stores import Notify
from suave_env.engine.config.layers import flat
from suave_env.engine.config.maps import MAX_MAP_SIDE
from suave_env.engine.config.schema import LABELS
from suave_env.engine.config.values import SWITCH, as_list

T = TypeVar("T")

AREA: Area = (0, 84, 300, 636)
MAP, LEVEL, KINDS, RULES, PACK = "Map", "Level", "Enemies", "Rules", "Pack"
TOOL_KEYS = dict(zip("PERFS", TOOLS, strict=True))

_LEFT, _WIDTH, _ROW, _GAP = 12, 272, 24, 4
_SWATCH, _SWATCHES = 51, 5
_NOT_SHOWN = ("game", "pack", "levels", "maps", "legend", "skill", "reward")
_SIDES = Scale(grid.LEAST_SIDE, MAX_MAP_SIDE, is_whole=True)


class SidePanel:
    def __init__(
        self, ui: Widgets, draft: Draft, view: MapView, notify: Notify, actions: dict[str, Action]
    ) -> None:
        """`actions` are the buttons of the pack's tab that need the whole editor."""
        self._ui, self._draft, self._view = ui, draft, view
        self._notify, self._actions = notify, actions
        tabs = {
            MAP: self._map if draft.rooms_key else None,
            LEVEL: self._level,
            KINDS: self._kinds if draft.kinds_table else None,
            RULES: self._rules,
            PACK: self._pack,
        }
        self._tabs = {name: draw for name, draw in tabs.items() if draw}
        self._tab, self._kind, self._table = next(iter(self._tabs)), "", ""
        self._scrolled = self._y = 0.0

    def scroll(self, points: float) -> None:
        below = self._y + self._scrolled - AREA[1] - AREA[3] + _ROW
        self._scrolled = max(0.0, min(self._scrolled + points, below))

    def draw(self) -> None:
        ui, width = self._ui, (AREA[2] - 8) / len(self._tabs)
        ui.fill((0, 48, AREA[2], 672), PANEL)
        for nth, name in enumerate(self._tabs):
            area = 6 + nth * width, 52, width - _GAP, 28
            ui.button(area, name, partial(self._turn_to, name), lit=name == self._tab)
        self._y = top = AREA[1] + 6 - self._scrolled
        with ui.clipped(AREA):
            self._tabs[self._tab]()
        if (height := self._y - top + _ROW) > AREA[3]:
            thumb = AREA[1] + AREA[3] * self._scrolled / height, AREA[3] ** 2 / height
            ui.fill((AREA[2] - 7, thumb[0], 3, thumb[1]), QUIET)
        self.scroll(0)

    def _turn_to(self, tab: str) -> None:
        self._tab, self._scrolled = tab, 0.0

    def _map(self) -> None:
        view, glyphs = self._view, self._draft.game.glyphs
        assert glyphs
        for row in (list(TOOL_KEYS.items())[:3], list(TOOL_KEYS.items())[3:]):
            for area, (key, tool) in zip(self._cells(3), row, strict=False):
                choose, hint = partial(setattr, view, "tool", tool), f"{tool} ({key})."
                self._ui.button(area, tool, choose, hint, lit=tool == view.tool)
        kinds = {letter: spoken(name) for letter, name in self._draft.get(("legend",)).items()}
        for words, names in (("Ground", glyphs.tiles), ("Things", glyphs.marks), (KINDS, kinds)):
            self._heading(words, names.get(view.brush, ""))
            self._swatches(dict(names))
        if view.room:
            self._heading("Size")
            width, height = grid.bounds(view.rows).size
            self._number("Width", "width", width, _SIDES, lambda new: self._resize(new, height))
            self._number("Height", "height", height, _SIDES, lambda new: self._resize(width, new))

    def _swatches(self, names: dict[str, str]) -> None:
        ui, view, pitch = self._ui, self._view, _SWATCH + _GAP
        for nth, (glyph, name) in enumerate(names.items()):
            row, column = divmod(nth, _SWATCHES)
            x, y = _LEFT + column * pitch, self._y + row * pitch
            portrait, area = view.portraits.get(glyph), (x, y, _SWATCH, _SWATCH)
            ui.button(area, "" if portrait else glyph, partial(self._pick, glyph), name)
            if portrait and ui.is_visible(area):
                size = (round(_SWATCH * ui.canvas.scale),) * 2
                ui.canvas.surface.blit(
                    pygame.transform.scale(portrait, size), ui.canvas.pixel(x, y)
                )
            for out in range(3 if glyph == view.brush else 0):
                ui.canvas.frame(x - out, y - out, _SWATCH + 2 * out, _SWATCH + 2 * out, ui.accent)
        self._y += pitch * -(-len(names) // _SWATCHES)

    def _pick(self, glyph: str) -> None:
        view = self._view
        view.brush, view.tool = glyph, PAINT if view.tool in (ERASE, SELECT) else view.tool

    def _resize(self, width: float, height: float) -> None:
        view, glyphs = self._view, self._draft.game.glyphs
        assert glyphs
        view.redraw(grid.resized(view.rows, int(width), int(height), glyphs))
        view.selection = None

    def _level(self) -> None:
        draft, at = self._draft, self._draft.at_level
        self._text("Title", (*at, "title"))
        skip = (*LABELS, "overrides", draft.rooms_key)
        self._controls(form.controls(form.level_form(draft.game), at, draft.get, skip))
        own = draft.keys.get("levels", {}).get(at[1], {}).get("overrides")
        if own:
            self._heading("For this level alone")
        for dotted, value in flat(own or {}).items():
            x, y, width, height = self._cells(1)[0]
            self._ui.label(f"{dotted} = {_written(value)}", (x, y + height / 2), width - 30)
            remove = partial(draft.change, {(*at, "overrides", *dotted.split(".")): None})
            self._ui.button((x + width - _ROW, y, _ROW, height), REMOVE, remove, "Remove it.")

    def _kinds(self) -> None:
        draft, table = self._draft, self._draft.kinds_table
        names = list(draft.whole[table])
        self._kind = self._kind if self._kind in names else names[0]
        self._options(names, self._kind, partial(setattr, self, "_kind"))
        self._heading("New kind")
        advice = f"Name a copy of {spoken(self._kind).lower()}"
        self._ui.field(self._cells(1)[0], "new kind", "", self._add_kind, advice)
        self._heading(spoken(self._kind))
        self._controls(
            form.controls(form.kind_form(draft.game, table), (table, self._kind), draft.get)
        )

    def _add_kind(self, name: str) -> None:
        try:
            letter = self._draft.add_kind(name, self._kind)
        except ValueError as error:
            self._notify(str(error))
        else:
            self._kind = list(self._draft.whole[self._draft.kinds_table])[-1]
            self._pick(letter)

    def _rules(self) -> None:
        draft, fields = self._draft, self._draft.game.config.model_fields
        skip = (*_NOT_SHOWN, draft.kinds_table)
        every = list(form.controls(draft.game.config, (), draft.get, skip))
        self._controls(each for each in every if isinstance(each, Control) and len(each.key) == 1)
        tables = list(dict.fromkeys(each.key[0] for each in every if len(each.key) > 1))
        if tables:
            self._table = self._table if self._table in tables else tables[0]
            self._options(tables, self._table, partial(setattr, self, "_table"))
            self._controls(form.within(fields[self._table].annotation, (self._table,), draft.get))

    def _pack(self) -> None:
        draft, ui, levels = self._draft, self._ui, self._draft.levels
        is_pack = "pack" in draft.keys
        if is_pack:
            self._text("Title", ("pack", "title"), UNTITLED)
            self._text("Author", ("pack", "author"))
        for words, action in self._actions.items():
            ui.button(self._cells(1)[0], words, action)
        self._heading("Levels")
        for nth, level in enumerate(levels):
            x, y, width, height = self._cells(1)[0]
            title = draft.get(("levels", str(level), "title")) or f"Level {level}"
            own = width - 2 * (_ROW + _GAP) * is_pack
            ui.button(
                (x, y, own, height), title, partial(draft.show, level), lit=level == draft.level
            )
            if is_pack:
                up, remove = (
                    partial(draft.order_levels, order) if order else None
                    for order in (reordered(levels, nth, -1), levels[:nth] + levels[nth + 1 :])
                )
                x += own + _GAP
                ui.button((x, y, _ROW, height), "↑", up, "Play it earlier.")
                ui.button((x + _ROW + _GAP, y, _ROW, height), REMOVE, remove, "Remove it.")

    def _controls(self, controls: Iterable[Control | Heading]) -> None:
        for each in controls:
            if isinstance(each, Entries):
                self._entries(each)
            elif isinstance(each, Heading):
                self._heading(spoken(each.words, 34))
            elif each.options:
                (self._roster if each.check.lengths else self._choice)(each)
            elif each.check is SWITCH:
                flip = partial(self._draft.set, each.key, not each.value)
                words = "On" if each.value else "Off"
                self._ui.button(self._named(spoken(each.name)), words, flip, lit=each.value)
            elif scale := Scale.of(each.check):
                self._numbers(each, scale)

    def _entries(self, table: Entries) -> None:
        """Buttons to add and remove numbered entries, such as waves.

        A new entry copies the last one. The first copies the level's own keys of the same names.
        """
        draft, numbers = self._draft, sorted(map(int, self._draft.get(table.key) or ()))
        last = (*table.key, str(numbers[-1])) if numbers else table.key[:-1]
        new = {
            name: own for name, own in draft.get(last).items() if name in table.form.model_fields
        }
        prefix = f"{'.'.join(last)}."
        is_in_file = numbers and any(key.startswith(prefix) for key in flat(draft.keys))
        add = partial(draft.set, (*table.key, str(max(numbers, default=1) + 1)), new)
        self._y += _GAP
        first, second = self._cells(2)
        self._ui.button(first, f"Add to {table.words}", add)
        self._ui.button(
            second, "Remove the last", partial(draft.set, last, None) if is_in_file else None
        )

    def _numbers(self, control: Control, scale: Scale) -> None:
        values, is_span = as_list(control.value), control.check.dump is not None

        def change(index: int, value: float) -> None:
            new = [*values[:index], value, *values[index + 1 :]]
            new = [min(new[0], value), max(new[-1], value)] if is_span and len(new) > 1 else new
            self._draft.set(control.key, new if isinstance(control.value, list) else value)

        for index, value in enumerate(values):
            ending = ("from", "to")[index] if is_span else str(index + 1)
            words = f"{spoken(control.name)} {ending if len(values) > 1 else ''}"
            self._number(words, (control.key, index), value, scale, partial(change, index))
        if is_span and "anyOf" in control.check.schema:
            other = values[0] if len(values) > 1 else [values[0], scale.stepped(values[0], 1)]
            hint = "Make it one number." if len(values) > 1 else "Make it a range."
            area = _LEFT + _WIDTH - 96, self._y - 44 * len(values), 26, 20
            self._ui.button(
                area, "~", partial(self._draft.set, control.key, other), hint, lit=len(values) > 1
            )

    def _number(
        self,
        words: str,
        name: object,
        value: float,
        scale: Scale,
        change: Callable[[float], object],
    ) -> None:
        ui, y, right = self._ui, self._y, _LEFT + _WIDTH
        self._y += 44
        if not ui.is_visible((_LEFT, y, _WIDTH, 44)):
            return

        def typed(text: str) -> None:
            if re.fullmatch(r"\s*-?(\d{1,12}\.?|\d{0,12}\.\d+)\s*", text, re.ASCII):
                change(scale.allowed(float(text)))
            else:
                self._notify(f"{text!r} is not a number. Write one as 12 or 0.5.")

        ui.label(words, (_LEFT, y + 10), _WIDTH - 100)
        ui.field((right - 66, y, 66, 20), name, _written(value), typed)
        ui.slider(
            (_LEFT + 28, y + 22, _WIDTH - 56, 18),
            scale.position(value),
            lambda at: change(scale.value(at)),
        )
        for x, words, steps in ((_LEFT, "-", -1), (right - 18, "+", 1)):
            ui.button((x, y + 22, 18, 18), words, partial(change, scale.stepped(value, steps)))

    def _choice(self, control: Control) -> None:
        options, (now,) = control.options, names_in(control.value)
        x, y, width, height = self._named(spoken(control.name))
        self._ui.label(spoken(now), (x + width / 2, y + height / 2), width - 2 * _ROW, align=0.5)
        for left, words, step in ((x, "←", -1), (x + width - _ROW, "→", 1)):
            other = options[((options.index(now) if now in options else 0) + step) % len(options)]
            self._ui.button(
                (left, y, _ROW, height), words, partial(self._draft.set, control.key, other)
            )

    def _roster(self, control: Control) -> None:
        """A counter for each name, for a list such as a level's enemies."""
        assert control.check.lengths
        listed, (least, most) = names_in(control.value), control.check.lengths
        self._heading(spoken(control.name))
        for name in control.options:
            x, y, width, height = self._cells(1)[0]
            times, fewer = listed.count(name), list(listed)
            if times:
                fewer.remove(name)
            self._ui.label(spoken(name), (x, y + height / 2), width - 90, TEXT if times else QUIET)
            self._ui.label(
                str(times), (x + width - 38, y + height / 2), 30, TEXT if times else QUIET, 0.5
            )
            for left, words, new in (
                (width - 76, "-", fewer),
                (width - _ROW, "+", [*listed, name]),
            ):
                is_open = new != listed and least <= len(new) <= most
                change = partial(self._draft.set, control.key, new) if is_open else None
                self._ui.button((x + left, y, _ROW, height), words, change)
        self._y += 2 * _GAP

    def _options(self, names: list[str], chosen: str, choose: Callable[[str], object]) -> None:
        for start in range(0, len(names), 3):
            for area, name in zip(self._cells(3), names[start : start + 3], strict=False):
                self._ui.button(
                    area, spoken(name), partial(choose, name), spoken(name, 40), lit=name == chosen
                )

    def _text(self, words: str, key: Key, if_empty: str | None = None) -> None:
        def change(text: str) -> None:
            self._draft.set(key, text.strip() or if_empty)

        self._ui.field(self._named(words, 200), key, self._draft.get(key) or "", change)
        self._y += _GAP

    def _heading(self, words: str, note: str = "") -> None:
        self._ui.label(words.upper(), (_LEFT, self._y + 16), _WIDTH, self._ui.accent)
        self._ui.label(note, (_LEFT + _WIDTH, self._y + 16), _WIDTH - 90, TEXT, RIGHT)
        self._y += 30

    def _named(self, words: str, width: float = 150) -> Area:
        """The place for a control, to the right of its name."""
        x, y, whole, height = self._cells(1)[0]
        self._ui.label(words, (x, y + height / 2), whole - width - _GAP)
        return x + whole - width, y, width, height

    def _cells(self, count: int) -> list[Area]:
        """Start a new row, and return its area split into `count` equal parts."""
        y, pitch = self._y, (_WIDTH + _GAP) / count
        self._y += _ROW + _GAP
        return [(_LEFT + nth * pitch, y, pitch - _GAP, _ROW) for nth in range(count)]


def reordered(things: list[T], index: int, step: int) -> list[T]:
    """A copy with one item moved by `step` places, or an empty list if it cannot move so far."""
    others, place = things[:index] + things[index + 1 :], index + step
    return [*others[:place], things[index], *others[place:]] if 0 <= place < len(things) else []


def _written(value: Any) -> str:
    return f"{value:g}" if isinstance(value, float) else str(value).partition("\n")[0]
