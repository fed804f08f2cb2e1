"""The screens that only Tenebris has: its saved games and its ending."""

import math
from dataclasses import replace
from functools import partial

from suave_env.app.drawing.canvas import CENTRE, HEIGHT, RIGHT, WIDTH, Canvas, Keycap
from suave_env.app.drawing.colours import WHITE, Colour, dim, mix
from suave_env.app.drawing.particles import ease_out
from suave_env.app.input.devices import Press
from suave_env.app.screens.home import HomeScreen
from suave_env.app.screens.levels import LevelsScreen
from suave_env.app.screens.menus import MARGIN, Item, MenuScreen, Question
from suave_env.app.screens.pages import CreditsScreen, Finale, GuideScreen, Page
from suave_env.app.screens.play import CARD_WIDTH, PlayScreen, draw_figures, start_level
from suave_env.app.screens.replays import ReplaysScreen
from suave_env.app.screens.settings import SettingsScreen
from suave_env.app.shell import App
from suave_env.engine.clock import TICKS_PER_SECOND
from suave_env.games.tenebris.settings import Difficulty
from suave_env.games.tenebris.view.backdrop import FLAME, draw_embers, draw_torch
from suave_env.games.tenebris.view.campaign import (
    SavedGame,
    SaveFile,
    TenebrisCampaign,
    difficulty_name,
)
from suave_env.games.tenebris.view.looks import PARCHMENT

CARD_AT, CARD_HEIGHT = (700, 168), 430

_DROPPERS = {"all": "every monster", "big": "big monsters"}
_FINAL = "You have one life. A death ends this saved game for good."
_FINAL_WITH_THE_CLOCK = "You have one life. A death, or running out of time, ends this saved game."

_DELETING = ("key:delete", "key:backspace", "pad:x")

_AT_THE_BOSS = "It goes on from the checkpoint before the boss. The pause menu can restart it."

_NIGHT: Colour = (14, 10, 30)
_MORNING: Colour = (200, 84, 48)
_SUN: Colour = (255, 190, 90)
_SUNRISE = 7.0  # seconds
_MIDDLE, _HORIZON, _SUN_RADIUS, _PIXEL = WIDTH / 2, 420, 96, 8
_RUINS = (9, 9, 13, 12, 5, 3, 3, 7, 7, 2, 4, 1, 1, 0, 0, 0)  # heights, from each edge inward
_PLAYER = ((-8, 56, 16, 14), (-12, 42, 24, 24), (-10, 18, 8, 18), (2, 18, 8, 18))
_MOST_LEVELS_LISTED = 4
_TOTALS_SHOWN = ("Time played", "Kills", "Deaths")
_LINE = 34


class StatisticsPage(Page):
    """The saved game's statistics, including the run that is paused."""

    def __init__(self, play: PlayScreen) -> None:
        super().__init__(play.app)
        self._games = TenebrisCampaign.of(play.app)
        save, run = self._games.save, self._games.uncounted(play.result)
        self._save = save.model_copy(update={"statistics": save.statistics.during(run)})

    def draw(self, canvas: Canvas) -> None:
        self.draw_frame(canvas, "Statistics")
        heading = f"This game, on {difficulty_name(self._games.difficulty)}"
        canvas.text(heading, (WIDTH / 2, 160), 15, PARCHMENT, CENTRE)
        rows, accent = figures(self._save, self._games.levels), self.app.view.level_colour(1)
        half = (len(rows) + 1) // 2
        draw_figures(canvas.moved(_MIDDLE - CARD_WIDTH - 15, 220), rows[:half], accent, CARD_HEIGHT)
        draw_figures(canvas.moved(_MIDDLE + 15, 220), rows[half:], accent, CARD_HEIGHT)


def draw_statistics(canvas: Canvas, save: SavedGame, levels: list[int], accent: Colour) -> None:
    draw_figures(canvas.moved(*CARD_AT), figures(save, levels), accent, CARD_HEIGHT)


def figures(save: SavedGame, levels: list[int]) -> list[tuple[str, str]]:
    totals = save.statistics
    counts = {
        "Kills": totals.kills,
        "Deaths": totals.deaths,
        "Runs out of time": totals.timeouts,
        "Runs abandoned": totals.abandoned,
        "Rooms cleared": totals.rooms_cleared,
        "Damage dealt": totals.damage_dealt,
        "Damage taken": totals.damage_taken,
        "Shots fired": totals.shots,
        "Energy spent": totals.energy_spent,
        "Crates broken": totals.crates_broken,
        "Weapons found": totals.weapons_found,
    }
    return [
        ("Levels completed", f"{sum(level in save.best for level in levels)} of {len(levels)}"),
        ("Time played", hours(totals.ticks)),
        ("Runs won", f"{totals.wins:,}"),
        *((name, f"{count:,}") for name, count in counts.items()),
    ]


def hours(ticks: int) -> str:
    minutes, seconds = divmod(ticks // TICKS_PER_SECOND, 60)
    return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"


class MainMenu(HomeScreen):
    top, bottom, width = 256.0, 584.0, 310.0

    def enter(self) -> None:
        games = TenebrisCampaign.of(self.app)
        self._saves = games.latest_first()
        self._latest = next((each for each in self._saves if games.can_continue(each[1])), None)
        super().enter()

    def own_items(self) -> list[Item]:
        return [
            self.link("New Game", NewGameMenu),
            self.link("Load Game", LoadGameMenu),
            *self._levels_items(),
            self.extras(lambda menu: [menu.link("Replays", ReplaysScreen)]),
            self.link("Settings", SettingsScreen),
            self.link("How to Play", GuideScreen),
            self.link("Credits", CreditsScreen),
        ]

    def draw_title(self, canvas: Canvas) -> None:
        view, seconds = self.app.view, self.app.seconds
        canvas.glow((MARGIN + 240, 120), 330, dim(FLAME, 0.16))
        canvas.text(view.title.upper(), (MARGIN + 9, 125), 66, (90, 14, 10))
        width = canvas.text(view.title.upper(), (MARGIN + 5, 120), 66, (255, 176, 84))
        canvas.text(view.tagline, (MARGIN, 196), 15, PARCHMENT)
        draw_torch(canvas, (MARGIN - 48, 125), seconds)
        draw_torch(canvas, (MARGIN + width + 58, 125), seconds + 1.7)
        draw_embers(canvas, seconds)

    def _levels_items(self) -> list[Item]:
        if self.app.campaign.designing:
            return [Item("Levels", self._open_levels)]
        if self._latest:
            difficulty = difficulty_name(self._latest[1].difficulty)
            hint = f"Those unlocked in your latest game, on {difficulty}."
            return [Item("Levels", self._open_levels, hint=hint)]
        return [Item("Levels", hint="No saved game can be continued.")] if self._saves else []

    def _open_levels(self) -> None:
        if self._latest:
            TenebrisCampaign.of(self.app).resume(*self._latest)
        self.app.open(UnlockedLevels(self.app))


class NewGameMenu(MenuScreen):
    title = "New Game"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        config = TenebrisCampaign.of(app).config
        self._difficulties = dict(config.difficulties)
        self.selected = list(self._difficulties).index(config.difficulty)

    def items(self) -> list[Item]:
        return [self._item(name, rules) for name, rules in self._difficulties.items()]

    def _item(self, name: str, rules: Difficulty) -> Item:
        hint = "" if rules.retry else _FINAL if rules.retry_timeout else _FINAL_WITH_THE_CLOCK
        return Item(difficulty_name(name), partial(self._begin, name), hint=hint)

    def draw_behind(self, canvas: Canvas) -> None:
        super().draw_behind(canvas)
        rules = list(self._difficulties.values())[self.selected]
        draw_figures(canvas.moved(*CARD_AT), _described(rules), self.accent, CARD_HEIGHT)

    def _begin(self, difficulty: str) -> None:
        TenebrisCampaign.of(self.app).begin(difficulty)
        start_level(self.app, self.app.campaign.levels[0], closing=1)


def _described(rules: Difficulty) -> list[tuple[str, str]]:
    return [
        ("Starting HP", str(rules.hp)),
        ("HP refills at", f"each {rules.refill}"),
        ("Energy per second", f"{rules.regen:g}"),
        ("Energy from", _DROPPERS.get(rules.drops, rules.drops)),
        ("On death", "retry the level" if rules.retry else "the game is over"),
        ("Checkpoints", "before each boss" if rules.checkpoint else "none"),
    ]


class LoadGameMenu(MenuScreen):
    title = "Load Game"
    width, pitch, rows = 520.0, 44.0, 9

    def enter(self) -> None:
        self._games = TenebrisCampaign.of(self.app)
        self._saves = self._games.latest_first()
        self.selected = max(0, min(self.selected, len(self._saves) - 1))

    def items(self) -> list[Item]:
        if self._games.designing:
            return [Item("The designer's mode has no saved games.")]
        return [self._item(*each) for each in self._saves] or [Item("No game is saved yet.")]

    def footer(self) -> list[str]:
        key = Keycap("X" if self.app.devices.on_pad else "Del")
        return [*([key, "delete   "] if self._saves else []), *super().footer()]

    def press(self, press: Press) -> None:
        if press.trigger in _DELETING and self._saves:
            label = self.items()[self.selected].label
            self.app.open(DeleteQuestion(self.app, label, *self._saves[self.selected]))
        else:
            super().press(press)

    def draw_behind(self, canvas: Canvas) -> None:
        super().draw_behind(canvas)
        if self._saves:
            draw_statistics(canvas, self._saves[self.selected][1], self._games.levels, self.accent)

    def _item(self, file: SaveFile, save: SavedGame) -> Item:
        label = f"{difficulty_name(save.difficulty)}, {self._progress(save)}"
        when = f"{save.played:%Y-%m-%d  %H:%M}"
        if self._games.can_continue(save):
            return Item(label, partial(self._load, file, save), when)
        why = "This game was lost" if save.over else "Its difficulty no longer exists"
        return Item(label, value=when, hint=f"{why}, so it cannot be continued.")

    def _progress(self, save: SavedGame) -> str:
        reached = f"level {max(save.carries, default=self._games.levels[0])}"
        if save.over:
            return f"lost in {reached}"
        return "finished" if self._games.is_finished(save) else reached

    def _load(self, file: SaveFile, save: SavedGame) -> None:
        self._games.resume(file, save)
        self.app.open(UnlockedLevels(self.app))


class DeleteQuestion(Question):
    title = "Delete this game?"

    def __init__(self, app: App, label: str, file: SaveFile, save: SavedGame) -> None:
        super().__init__(app)
        self._file, self._save = file, save
        self.warning = f"{label}.", "It is lost for good. Its replays are kept."

    def items(self) -> list[Item]:
        return [Item("No, keep it", self.app.back), Item("Yes, delete it", self._delete)]

    def draw_behind(self, canvas: Canvas) -> None:
        super().draw_behind(canvas)
        draw_statistics(canvas, self._save, self.app.campaign.levels, self.accent)

    def _delete(self) -> None:
        TenebrisCampaign.of(self.app).delete(self._file)
        self.app.back()


class UnlockedLevels(LevelsScreen):
    lists_locked = False
    top, width, pitch, rows = 206.0, 510.0, 46.0, 8

    def __init__(self, app: App) -> None:
        super().__init__(app)
        if kept := TenebrisCampaign.of(app).kept_run:
            self.selected = self._levels.index(kept.level)

    def item(self, level: int) -> Item:
        item, games = super().item(level), TenebrisCampaign.of(self.app)
        if refusal := games.refusal(level):
            return replace(item, choose=None, hint=refusal)
        if games.kept_run:
            return replace(item, value="paused", hint="It goes on from where you left off.")
        if games.checkpoint(level):
            return replace(item, value="at the boss", hint=_AT_THE_BOSS)
        return item

    def draw_behind(self, canvas: Canvas) -> None:
        super().draw_behind(canvas)
        canvas.text(
            difficulty_name(TenebrisCampaign.of(self.app).difficulty), (MARGIN, 150), 15, PARCHMENT
        )


class DawnScreen(Finale):
    def draw(self, canvas: Canvas) -> None:
        games = TenebrisCampaign.of(self.app)
        _draw_sky(canvas, ease_out(self.seconds / _SUNRISE))
        _draw_ground(canvas)
        draw_embers(canvas, self.seconds)
        canvas.text("DAWN", (_MIDDLE, 90), 60, _SUN, CENTRE, 1.5)
        canvas.text(self.app.view.farewell, (_MIDDLE, 164), 16, PARCHMENT, CENTRE)
        heading = f"Victory on {difficulty_name(games.difficulty)}"
        canvas.text(heading, (_MIDDLE, _HORIZON + 40), 18, FLAME, CENTRE)
        totals = figures(games.save, games.levels)
        times = self.best_times(_MOST_LEVELS_LISTED, self.app.view.level_name)
        _draw_column(canvas, 150, list(times.values()))
        _draw_column(canvas, 690, [row for row in totals if row[0] in _TOTALS_SHOWN])
        self.draw_way_home(canvas)


def _draw_sky(canvas: Canvas, risen: float) -> None:
    canvas.shade(0)
    for y in range(0, _HORIZON, 20):
        canvas.box(0, y, WIDTH, 20, mix(_NIGHT, _MORNING, risen * (y / _HORIZON) ** 2.5))
    centre = _HORIZON + _SUN_RADIUS * (1 - 1.5 * risen)
    canvas.glow((_MIDDLE, centre), 340, dim(FLAME, round(0.4 * risen, 2)))
    for y in range(-_SUN_RADIUS, _SUN_RADIUS, _PIXEL):
        half = _PIXEL * round(math.sqrt(_SUN_RADIUS**2 - (y + _PIXEL / 2) ** 2) / _PIXEL)
        canvas.box(_MIDDLE - half, centre + y, 2 * half, _PIXEL, _SUN)


def _draw_ground(canvas: Canvas) -> None:
    canvas.shade(0, (0, _HORIZON, WIDTH, HEIGHT - _HORIZON))
    width = _MIDDLE / len(_RUINS)
    for column, height in enumerate(_RUINS):
        for x in (column * width, WIDTH - (1 + column) * width):
            canvas.shade(0, (x, _HORIZON - 12 * height, width, 12 * height))
    for x, height, across, down in _PLAYER:
        canvas.shade(0, (_MIDDLE + x, _HORIZON - height, across, down))


def _draw_column(canvas: Canvas, x: float, rows: list[tuple[str, str]]) -> None:
    for row, (name, value) in enumerate(rows):
        y = _HORIZON + 90 + _LINE * row
        canvas.text(name, (x, y), 14, dim(PARCHMENT, 0.7))
        canvas.text(value, (x + 440, y), 14, WHITE, RIGHT)
