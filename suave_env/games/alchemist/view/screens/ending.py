"""The ending, and the credits that follow it."""

from suave_env.app.screens.ending import EndingScreen
from suave_env.app.shell import App, Screen
from suave_env.games.alchemist.view import soundtrack
from suave_env.games.alchemist.view.screens.credits import RollingCredits
from suave_env.games.alchemist.view.screens.story import StoryScreen
from suave_env.games.alchemist.view.story.script import scene


def ending(app: App) -> Screen:
    if app.campaign.designing:
        return EndingScreen(app)

    def roll_credits() -> None:
        app.open(RollingCredits(app), closing=1)

    return StoryScreen(app, scene("ending"), roll_credits, soundtrack.ENDING)
