"""The editor's screen: its input, its top bar, its rooms and its list of problems."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import pygame

from suave_env.app.campaign import Campaign
from suave_env.app.drawing.canvas import WIDTH, Canvas
from suave_env.app.drawing.colours import BAD, GOLD, GOOD, QUIET, WHITE
from suave_env.app.drawing.geometry import Point
from suave_env.app.editor import grid, map_view, side_panel
from suave_env.app.editor.files import DraftFile
from suave_env.app.editor.inspector import Problem, Reply, Request
from suave_env.app.editor.map_view import MapView
from suave_env.app.editor.side_panel import TOOL_KEYS, SidePanel, reordered
from suave_env.app.editor.sources import LevelSources
from suave_env.app.editor.verdict_panel import VerdictPanel
from suave_env.app.editor.widgets import LINE, PANEL, REMOVE, WELL, Widgets
from suave_env.app.formatting import spoken, title_of
from suave_env.app.input.bindings import DIRECTIONS, WHEEL, WHEEL_UP
from suave_env.app.input.devices import Press
from suave_env.app.screens.play import PlayScreen, start_level
from suave_env.app.shell import App, Screen
from suave_env.engine.errors import ConfigError
from suave_env.envs.configs import load_config
from suave_env.envs.workers import Worker

_INSPECTOR = "suave_env.app.editor.inspector:Inspector"
_LEFT_BUTTON, _MIDDLE_BUTTON, _RIGHT_BUTTON = _BUTTONS = ("mouse:1", "mouse:2", "mouse:3")
_CONTROL = {"key:lctrl", "key:rctrl", "key:lgui", "key:rgui"}
SHIFT = {"key:lshift", "key:rshift"}
_ZOOM_STEP, _PAN_STEP, _SCROLL_STEP = 1.25, 60, 60
_UNCHECKED = Problem("The process that checks the level has stopped. Any edit restarts it.")
_LISTED = 4  # problems
_ON_THE_MAP = "Right button: erase.  Wheel: zoom.  Space and drag: pan.  Shift+Tab: play from here."


class DraftCampaign(Campaign):
    """Plays the draft from the editor, and saves no progress."""

    leaving_key = "key:tab"


class BackToEditor(Screen):
    """Replaces the pause menu and the results screen while a draft is played."""

    def __init__(self, play: PlayScreen) -> None:
        super().__init__(play.app)

    def enter(self) -> None:
        self.app.back(2)


class EditorScreen(Screen):
    def __init__(self, app: App, file: DraftFile) -> None:
        super().__init__(app)
        self.file, self.draft = file, file.draft
        self._ui, self.view = Widgets(app.view.level_colour(1)), MapView(self.draft)
        actions: dict[str, Callable[[], object]] = {
            "Add a level": self._add_level,
            "Save as a new pack": file.save_as_pack,
        }
        self._side = SidePanel(self._ui, self.draft, self.view, app.notices.add, actions)
        self._inspector = Worker[Request, Reply](_INSPECTOR, self.draft.game)
        self.verdict = VerdictPanel(self._ui, self.draft, self.view)
        self.problems: list[Problem] | None = None
        """None until the draft as it stands has been checked."""
        self._inspected: Request | None = None
        self._panned_from: Point | None = None

    @property
    def text_field(self) -> tuple[float, float, float, float] | None:  # type: ignore[override]
        return self._ui.text_field

    def enter(self) -> None:
        self.app.speaker.play_music(self.app.view.soundtrack.menu)

    def leave(self) -> None:
        self._ui.commit()
        self.file.close()
        self._inspector.close()
        self.verdict.lab.close()
        if self.file.is_kept:
            self.app.notices.add("Your unsaved work is kept. The editor will offer it next time.")

    def press(self, press: Press) -> None:
        cursor, held = self.app.devices.cursor, self.app.devices.held
        if press.trigger in _BUTTONS:
            self._let_go()
            self._click(press.trigger, cursor)
        elif press.meaning == "hover":
            self._drag(cursor) if held.intersection(_BUTTONS) else self._let_go()
        elif self.text_field and not held & _CONTROL:
            self._ui.type(press)
        elif press.trigger in WHEEL:
            self._turn(1 if press.trigger == WHEEL_UP else -1, cursor)
        elif action := self._shortcut(press, held):
            self._ui.commit()
            self._let_go()
            action()

    def update(self, seconds: float) -> None:
        draft, is_editing = self.draft, bool(self.app.devices.held.intersection(_BUTTONS))
        if not is_editing:
            self._let_go()
            self.file.update(seconds)
        request = Request(draft.game_key, draft.keys, draft.level, self.view.room)
        if request != self._inspected:
            self._inspect(request)
        for reply, is_current in self._inspector.replies():
            if not isinstance(reply, list):
                self.view.take(reply)
            elif is_current:
                self.problems = reply
        if self._inspector.has_died and self.problems is None:
            self.problems = [_UNCHECKED]
        self.verdict.update(is_editing=is_editing)
        self.view.follow_ghost(seconds, self.verdict.losses)

    def draw(self, canvas: Canvas) -> None:
        ui, cursor, canvas = self._ui, self.app.devices.cursor, replace(canvas, pixelated=False)
        ui.begin(canvas, cursor)
        with ui.clipped(tuple(map_view.AREA)):  # type: ignore[arg-type]
            self.view.draw(canvas, cursor, self.problems or [], self.verdict.losses)
        self._side.draw()
        self.verdict.draw()
        self._draw_top_bar()
        self._draw_rooms()
        self._draw_problems()
        hint = _ON_THE_MAP if self.view.is_over_map(cursor) else ui.hint
        ui.label(hint, (314, 706), 700, QUIET)

    def play(self, *, from_cursor: bool = False) -> None:
        app, cursor = self.app, self.app.devices.cursor
        keys = self._starting_at(cursor) if from_cursor and self.view.is_over_map(cursor) else {}
        try:
            config = load_config(self.draft.game_key, self.draft.keys, keys or None)
        except ConfigError as error:
            errors = (each.words for each in self.problems or () if not each.is_warning)
            cause = next(errors, str(error).removeprefix("config: "))
            app.notices.add(f"The level cannot be played{' from there' * bool(keys)}: {cause}")
            return
        level = app.view.flow.plain_level or PlayScreen
        flow = replace(app.view.flow, level=level, pause=BackToEditor, results=BackToEditor)
        campaign = DraftCampaign(lambda: config, app.notices.add, designing=True)
        app.use_campaign(campaign, replace(app.view.of(config), flow=flow))
        start_level(app, self.draft.level)

    def _starting_at(self, cursor: Point) -> dict[str, object]:
        """Config overrides that start the level in the room on show, at the cursor's tile."""
        draft, view, glyphs = self.draft, self.view, self.draft.game.glyphs
        assert glyphs
        rows = grid.painted(view.rows, [view.tile_at(cursor)], next(iter(glyphs.marks)), glyphs)
        rooms = draft.rooms[draft.rooms.index(view.room) :]
        own = {
            f"maps.{view.room}": grid.as_text(rows),
            f"levels.{draft.level}.{draft.rooms_key}": rooms,
        }
        return own | draft.game.progression.checkpoint_keys(draft.level, 1)

    def _shortcut(self, press: Press, held: set[str]) -> Callable[[], object] | None:
        """Letter shortcuts follow the keyboard layout, since they stand for words."""
        letter, is_shifted = self.app.devices.label(press.trigger), bool(held & SHIFT)
        if held & _CONTROL:
            undo, redo = self.draft.undo, self.draft.redo
            return {"Z": redo if is_shifted else undo, "Y": redo, "S": self.file.save}.get(letter)
        if letter in TOOL_KEYS:
            return partial(setattr, self.view, "tool", TOOL_KEYS[letter])
        if press.meaning in DIRECTIONS:
            dx, dy = DIRECTIONS[press.meaning]
            return partial(self.view.pan, -_PAN_STEP * dx, -_PAN_STEP * dy)
        if press.meaning == "back" and self.view.selection:
            return partial(setattr, self.view, "selection", None)
        keys: dict[str, Callable[[], object]] = {
            "key:tab": partial(self.play, from_cursor=is_shifted),
            "key:delete": self.view.clear_selection,
            "key:backspace": self.view.clear_selection,
            "key:home": self.view.fit,
            "pad:b": self.app.back,
        }
        return keys.get(press.trigger)

    def _click(self, button: str, cursor: Point) -> None:
        self._ui.commit()
        self.draft.end_step()
        if button == _LEFT_BUTTON and self._ui.click(cursor):
            return
        if not map_view.AREA.collidepoint(cursor):
            return
        if button == _MIDDLE_BUTTON or "key:space" in self.app.devices.held or not self.view.room:
            self._panned_from = cursor
        else:
            self.view.start_stroke(cursor, erases=button == _RIGHT_BUTTON)

    def _drag(self, cursor: Point) -> None:
        self._ui.drag(cursor)
        self.view.drag(cursor)
        if last := self._panned_from:
            self.view.pan(cursor[0] - last[0], cursor[1] - last[1])
            self._panned_from = cursor

    def _let_go(self) -> None:
        self._ui.release()
        self.view.end_stroke()
        self.draft.end_step()
        self._panned_from = None

    def _turn(self, notches: int, cursor: Point) -> None:
        if map_view.AREA.collidepoint(cursor):
            self.view.zoom(_ZOOM_STEP**notches, cursor)
        elif pygame.FRect(side_panel.AREA).collidepoint(cursor):
            self._side.scroll(-_SCROLL_STEP * notches)

    def _inspect(self, request: Request) -> None:
        if self._inspector.has_died:
            self._inspector.close()
            self._inspector = Worker(_INSPECTOR, self.draft.game)
        self._inspector.ask(request)
        self._inspected, self.problems = request, None

    def _add_level(self) -> None:
        self.app.open(LevelSources(self.app, lambda: self.draft, lambda _: self.app.back()))

    def _draw_top_bar(self) -> None:
        ui, draft, file = self._ui, self.draft, self.file
        ui.fill((0, 0, WIDTH, 48), WELL)
        ui.canvas.text(
            f"{title_of(self.app.game).upper()[:12]} EDITOR", (14, 24), 15, ui.accent, spacing=1
        )
        name = file.path.name if file.path else "A new pack"
        ui.label(f"{name}, {'saved' if file.is_saved else 'not saved'}", (314, 24), 330, QUIET)
        buttons = (
            ("Undo", draft.undo if draft.can_undo else None, "Ctrl+Z"),
            ("Redo", draft.redo if draft.can_redo else None, "Ctrl+Y"),
            ("Play", self.play, "Tab plays the level, and Tab again comes back."),
            ("Save", file.save, "Ctrl+S. A new pack then appears under Extras."),
            ("Leave", self.app.back, "Unsaved work is kept for next time."),
        )
        for nth, (words, action, hint) in enumerate(buttons):
            ui.button((790 + 96 * nth, 9, 92, 30), words, action, hint, lit=words == "Play")

    def _draw_rooms(self) -> None:
        ui, draft, view, rooms = self._ui, self.draft, self.view, self.draft.rooms
        ui.fill((300, 48, 730, 36), PANEL)
        ui.button((956, 52, 68, 28), "Fit view", view.fit, "Show the whole map (Home).")
        if not draft.rooms_key:
            ui.label(draft.get((*draft.at_level, "title")) or "", (314, 66), 600, WHITE)
            return
        pitch = min(104, 440 / max(1, len(rooms)))
        for nth, name in enumerate(rooms):
            show = partial(setattr, view, "room", name)
            ui.button(
                (306 + pitch * nth, 52, pitch - 4, 28),
                spoken(name),
                show,
                spoken(name, 40),
                lit=name == view.room,
            )
        add = (306 + pitch * len(rooms), 52, 84, 28)
        ui.button(add, "Add room", lambda: setattr(view, "room", draft.add_room()))
        if view.room:
            place = rooms.index(view.room)
            orders = (
                ("←", reordered(rooms, place, -1), "Move this room earlier."),
                ("→", reordered(rooms, place, 1), "Move this room later."),
                (REMOVE, rooms[:place] + rooms[place + 1 :], "Remove this room."),
            )
            for nth, (words, order, hint) in enumerate(orders):
                action = partial(self._order_rooms, order) if order else None
                ui.button((852 + 32 * nth, 52, 28, 28), words, action, hint)

    def _order_rooms(self, order: list[str]) -> None:
        shown = self.view.room
        self.draft.order_rooms(order)
        self.view.room = shown

    def _draw_problems(self) -> None:
        ui, problems, top = self._ui, self.problems, map_view.AREA.bottom + 8
        ui.fill((300, map_view.AREA.bottom, 730, 108), PANEL)
        if not problems:
            words = "Checking" if problems is None else "No problems. Press Tab to play it."
            ui.label(words, (314, top + LINE / 2), 700, QUIET if problems is None else GOOD)
        elif len(problems) == 1:
            self._draw_problem(problems[0], top, _LISTED)
        else:
            own_first = sorted(problems, key=lambda each: each.room != self.view.room)
            shown = own_first[: _LISTED - (len(problems) > _LISTED)]
            for row, problem in enumerate(shown):
                self._draw_problem(problem, top + LINE * row, 1)
            if more := len(problems) - len(shown):
                ui.label(f"And {more} more, marked on the map.", (314, top + LINE * 3.5), 700, BAD)

    def _draw_problem(self, problem: Problem, y: float, lines: int) -> None:
        where = [spoken(problem.room)] if problem.room else []
        where += (
            [f"column {problem.spot[0] + 1}, row {problem.spot[1] + 1}"] if problem.spot else []
        )
        words = f"{', '.join(where)}: {problem.words}" if where else problem.words
        height = self._ui.paragraph(
            words, (314, y), 700, GOLD if problem.is_warning else BAD, lines
        )
        if problem.room:
            show = partial(self.view.look_at, problem.room, problem.spot)
            self._ui.clickable((314, y, 700, height), lambda _: show(), "Click to go there.")
