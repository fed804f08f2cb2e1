"""Damaged packs, drafts and progress give a plain error, or else work in the app."""

import json
from functools import partial

import pytest
from editor.conftest import edit as edit
from files.fuzzing import TIMES, follow, outcomes, play_config, until_readable
from files.mutating import damaged_json, damaged_toml, mutated_data
from files.sampled import SAMPLES, contents, put, replay_of

from suave_env import ConfigError, load_config, load_pack, load_replay
from suave_env.app.editor.draft import Draft
from suave_env.app.editor.files import UnsavedWork
from suave_env.app.editor.inspector import Inspector, Request
from suave_env.app.modes import PackProgress
from suave_env.engine.config_io import as_toml
from suave_env.envs.packs import install, shipped_packs
from suave_env.games.tenebris.view.campaign import Underway
from suave_env.registry import DEFAULT_GAME, GAMES, newest

pytestmark = pytest.mark.slow


def small_pack(game):
    """As the editor makes one: a blank level, and a generated one with maps and kinds."""
    draft = Draft.new_pack(newest(game))
    draft.add_blank_level()
    draft.add_generated_level()
    return draft


def opens(app, title):
    follow(app, ["Log In", ""])  # which only Oblivion asks for, and only once
    return follow(app, ["Extras", title, ""])


@pytest.fixture(autouse=True)
def _same_levels_and_a_profile(monkeypatch, suave_home, chance):
    monkeypatch.setattr("random.getrandbits", chance.getrandbits)
    put(suave_home / "oblivion/saves/mine.json", (SAMPLES / "oblivion-save.json").read_bytes())


@pytest.mark.parametrize("game", GAMES)
def test_packs(game, tmp_path, suave_home, start, chance):
    raw, app = as_toml(small_pack(game).keys).encode(), start(game)

    def use(installed):
        play_config(config := load_pack(installed))
        if installed.parts[-3] == game:
            assert opens(app, config.pack.title)
        installed.unlink()

    def attempt():
        path, before = put(tmp_path / "mine.toml", damaged_toml(raw, chance)), contents(suave_home)
        try:
            return partial(use, install(path, game))
        except ConfigError:
            assert contents(suave_home) == before
            raise

    assert any(outcomes(8, attempt, ConfigError) for _ in range(20))


@pytest.mark.parametrize("game", [game for game in GAMES if game != DEFAULT_GAME])
def test_the_carries_in_a_packs_progress(game, suave_home, start, chance):
    draft, carry = small_pack(game), dict(load_replay(replay_of(game)).carry)
    put(suave_home / game / "packs/mine.toml", as_toml(draft.keys))
    first, second = draft.levels
    saved = json.loads((SAMPLES / "pack-progress.json").read_bytes())
    saved |= {"best": {first: saved["best"]["7"]}, "carries": {first: carry, second: carry}}
    raw, app = json.dumps(saved).encode(), start(game)
    for _ in range(2 * TIMES):
        path = suave_home / game / "progress/mine.json"
        until_readable(path, PackProgress, lambda: damaged_json(raw, chance))
        assert opens(app, "Untitled")


@pytest.mark.parametrize("game", GAMES)
def test_drafts(game, tmp_path, suave_home, edit, chance):
    draft = small_pack(game)
    file = put(tmp_path / "mine.toml", text := as_toml(draft.keys))
    before = json.loads(json.dumps(draft.keys))
    draft.add_blank_level()
    work = {"format": 1, "game": draft.game_key, "level": draft.levels[1], "file": str(file)}
    keys = {"before": before, "after": json.loads(json.dumps(draft.keys))}

    def damaged():
        inner = chance.choice(["before", "after", "after", "after", None])
        own = {k: json.dumps(mutated_data(v, chance) if k == inner else v) for k, v in keys.items()}
        raw = json.dumps(work | own | chance.choice([{}, {"file": ""}])).encode()
        return raw if inner else damaged_json(raw, chance)

    for _ in range(2 * TIMES):
        until_readable(path := suave_home / game / "drafts/mine.json", UnsavedWork, damaged)
        app = edit(game, start="Go on with")
        shown = app.draft
        request = Request(shown.game_key, shown.keys, shown.level, app.editor.view.room)
        assert isinstance(list(Inspector()(request, lambda: None))[-1], list)
        for tab in ("Level", "Enemies", "Rules", "Pack"):
            app.press(tab)
        app.control("s")
        load_config(game, file)
        app.app.home()
        put(file, text)
        for each in [*path.parent.iterdir(), *suave_home.glob("*/packs/*")]:
            each.unlink()


@pytest.mark.parametrize("game", GAMES)
def test_a_draft_of_any_shipped_level_is_not_taken_for_damaged(game):
    for config in (
        load_config(game),
        load_config(newest(game)),
        *map(load_pack, shipped_packs(game)),
    ):
        draft = Draft.new_pack(config.game)
        for level in config.levels:
            draft.add_copy(config, level)
        draft.set(("pack", "title"), "")
        work = {"game": config.game, "file": "", "level": draft.level, "before": "{}"}
        assert UnsavedWork.checked(work | {"after": json.dumps(draft.keys)}).level == draft.level


@pytest.mark.parametrize("difficulty", ["normal", "heartless"])
def test_a_tenebris_game_under_way(difficulty, suave_home, start, chance):
    save = json.loads((SAMPLES / "tenebris-save.json").read_bytes()) | {"difficulty": difficulty}
    raw, app = (SAMPLES / "tenebris-underway.json").read_bytes(), start("Tenebris-v1")
    for _ in range(2 * TIMES):
        put(suave_home / "tenebris/saves/mine.json", json.dumps(save))
        path = suave_home / "tenebris/underway/mine.json"
        until_readable(path, Underway, lambda: damaged_json(raw, chance))
        assert follow(app, ["Load Game", ""])
        for _ in range(2):
            app.tap("return")
        assert app.run.tick >= 0
        app.app.home()
