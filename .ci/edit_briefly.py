"""Run `suave edit` for each game that is named: make a level, wait for its verdict, and save it."""

import sys
import time

from suave_env import load_pack
from suave_env.app import launch
from suave_env.app.editor.screen import EditorScreen
from suave_env.app.screens.menus import MenuScreen
from suave_env.app.shell import App
from suave_env.cli.main import main


def edit_and_close(app: App) -> None:
    app.frame(1 / 60)
    menu = app.screens[-1]
    assert isinstance(menu, MenuScreen)
    [blank] = (item.choose for item in menu.items() if item.label == "A blank level")
    assert blank
    blank()
    editor = app.screens[-1]
    assert isinstance(editor, EditorScreen)
    while editor.problems is None or not editor.verdict.verdict:
        assert not editor.verdict.lab.has_died, "the measuring process has died"
        time.sleep(0.5)
        app.frame(1 / 60)
    assert all(each.is_warning for each in editor.problems), editor.problems
    editor.file.save()
    assert editor.file.path
    rate = editor.verdict.verdict.rates["casual"].wins
    print(
        f"{load_pack(editor.file.path).game}: saved a level that casual players win {rate:.0%} of"
    )
    app.close()


if __name__ == "__main__":
    launch.run = edit_and_close
    for game in sys.argv[1:]:
        try:
            main(["edit", "--game", game])
        except SystemExit as ended:
            if ended.code:
                raise
