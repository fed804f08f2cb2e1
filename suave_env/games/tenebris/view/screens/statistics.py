"""A saved game's statistics, as a card and as a screen of its own."""

from suave_env.app.drawing.canvas import CENTRE, WIDTH, Canvas
from suave_env.app.drawing.colours import Colour
from suave_env.app.screens.pages import Page
from suave_env.app.screens.play import PlayScreen
from suave_env.app.screens.results import CARD_WIDTH, draw_figures
from suave_env.engine.clock import TICKS_PER_SECOND
from suave_env.games.tenebris.view.campaign import saved_games
from suave_env.games.tenebris.view.saves import SavedGame
from suave_env.games.tenebris.view.screens.fire import PARCHMENT
from suave_env.games.tenebris.view.words import difficulty_name

CARD_AT, CARD_HEIGHT = (700, 168), 430


class StatisticsPage(Page):
    """They include the run that is paused."""

    def __init__(self, play: PlayScreen) -> None:
        super().__init__(play.app)
        self._games = saved_games(play.app)
        save = self._games.save
        self._save = save.model_copy(update={"statistics": save.statistics.during(play.result)})

    def draw(self, canvas: Canvas) -> None:
        self.draw_frame(canvas, "Statistics")
        heading = f"This game, on {difficulty_name(self._games.difficulty)}"
        canvas.text(heading, (WIDTH / 2, 160), 15, PARCHMENT, CENTRE)
        rows, accent = figures(self._save, self._games.levels), self.app.view.level_colour(1)
        half = (len(rows) + 1) // 2
        for x, column in (
            (WIDTH / 2 - CARD_WIDTH - 15, rows[:half]),
            (WIDTH / 2 + 15, rows[half:]),
        ):
            draw_figures(canvas.moved(x, 220), column, accent, CARD_HEIGHT)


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
