"""Which piece plays when, and what each event sounds like. `test_synth` checks the samples."""

from itertools import pairwise

import pytest
from listening import heard, listener

from suave_env.app.synth import load_effects
from suave_env.app.synth.score import load_score
from suave_env.envs.events import GameEvent
from suave_env.envs.single import world_view_of
from suave_env.games.alchemist.testing import enemy, scene
from suave_env.games.alchemist.view.effects import SOUNDTRACK, Cues
from suave_env.games.alchemist.world import Event
from suave_env.testing import Rehearsal

EFFECTS = load_effects(SOUNDTRACK.effects)
LEVELS = (1, 2, 3, 4)
listen = listener(Cues)


def effects(reactions):
    return [cue.effect for cue in heard(reactions)]


def stop(reactions):
    return max(reaction.hit_stop for reaction in reactions)


def cues_for(game, *events):
    return Cues().react([GameEvent(*event) for event in events], world_view_of(game.env)).cues


def theme(level, segment):
    game = Rehearsal("alchemist", {"segment": segment}, level=level)
    return SOUNDTRACK.at(world_view_of(game.env))


@pytest.mark.parametrize("level", LEVELS)
def test_a_levels_piece_bears_minutes_of_play(level):
    score = load_score(SOUNDTRACK.of_level(level).score)
    assert len(set(score.form)) >= 3
    assert sum(score.sections[name].bars for name in score.form) * score.bar_seconds > 45


def test_only_the_throne_room_has_the_kings_piece():
    assert theme(4, segment=3) == SOUNDTRACK.of_level(4)
    assert theme(1, segment=4) == SOUNDTRACK.of_level(1)
    assert theme(4, segment=4) == SOUNDTRACK.piece("king")


@pytest.mark.parametrize("enemies", [[], [enemy("demon_king", dx=5)]], ids=["alone", "king"])
def test_every_event_has_a_sound_of_its_own(enemies):
    events = [(kind.name.lower(), 1, 25.5, 12.0, 0.0) for kind in Event]
    sounds = {cue.effect for cue in cues_for(scene(enemies=enemies), *events)}
    assert len(sounds & set(EFFECTS)) == len(Event)
    assert ("king_windup" in sounds) == bool(enemies)


def test_an_event_of_a_users_copy_of_the_game_is_silent():
    assert not cues_for(scene(), ("glide", 1, 20.5, 12.0, 0.0))


def test_the_story_has_its_page_and_the_menus_keep_their_refusal():
    assert "page" in EFFECTS
    assert "denied" not in EFFECTS


@pytest.mark.parametrize(
    ("kind", "effect"),
    [("walker", "kill"), ("tendril", "sever"), ("machine", "wreck"), ("demon_king", "vanquish")],
)
def test_what_matters_dies_with_a_sound_of_its_own(kind, effect):
    game = scene(enemies=[enemy(kind, dx=3, hp=1, frozen=True)])
    index = list(world_view_of(game.env).stage.config.enemies).index(kind)
    assert [cue.effect for cue in cues_for(game, ("kill", 1, 23.5, 12.0, index))] == [effect]
    assert effect in EFFECTS


def test_jumps_and_landings_are_soft_and_never_twice_alike():
    game, cues, reactions = scene(), Cues(), []
    for _ in range(3):
        reactions += listen(game, 50, cues, jump=True) + listen(game, 10, cues)
    for effect in ("jump", "land"):
        pitches = [cue.semitones for cue in heard(reactions, effect)]
        assert len(pitches) == 3
        assert all(first != second for first, second in pairwise(pitches))
        assert EFFECTS[effect].peak < EFFECTS["strike"].peak / 2


def test_a_small_drop_lands_more_softly():
    assert effects(listen(scene(hero={"y": 11.5}), 20)) == ["soft_land"]
    assert EFFECTS["soft_land"].peak < EFFECTS["land"].peak


def test_a_sound_comes_from_its_side_of_the_player():
    game = scene()
    left, middle, right = (cues_for(game, ("fire", 1, x, 12, 5))[0].pan for x in (14.5, 20.5, 26.5))
    assert -1 < left < middle == 0
    assert right == pytest.approx(-left)


def test_what_is_far_off_screen_is_silent_unless_it_is_news():
    game = scene()
    assert not cues_for(game, ("fire", 1, 45.0, 12.0, 5.0))
    assert cues_for(game, ("bite", 1, 45.0, 12.0, 5.0))


def test_from_the_end_of_a_map_he_hears_across_the_whole_screen():
    assert cues_for(scene(hero={"x": 1.5}), ("fire", 1, 26.0, 12.0, 5.0))


def test_a_crowd_gives_one_warning_from_the_nearest_of_it():
    world_view, cues = world_view_of(scene().env), Cues()

    def pans(tick, *places):
        events = [GameEvent("windup", tick, x, 12.0, 5.0) for x in places]
        return [cue.pan for cue in cues.react(events, world_view).cues]

    assert pans(1, 55.0) == []
    assert pans(2, 12.0, 20.5, 30.0) == [0]
    assert pans(3, 20.5) == []
    assert pans(30, 20.5) == [0]


@pytest.mark.parametrize("move", ["jump", "roll", "dash", "block", "jab"])
def test_a_move_never_stops_the_rules(move):
    reactions = listen(scene(), 60, **{move: True})
    assert move in effects(reactions)
    assert stop(reactions) == 0


@pytest.mark.parametrize(("height", "stops"), [(0, True), (4, False)])
def test_a_jab_that_lands_stops_the_rules_only_on_the_ground(height, stops):
    game = scene(hero={"y": 12 - height}, enemies=[enemy(dx=1.2, dy=-height, frozen=True)])
    reactions = listen(game, jab=True)
    assert "strike" in effects(reactions)
    assert (stop(reactions) > 0) == stops


def test_a_dash_through_an_enemy_is_not_held_up():
    game = scene(hero={"upgrades": {"dash": 3}}, enemies=[enemy(dx=2, frozen=True)])
    reactions = listen(game, 10, dash=True)
    assert "strike" in effects(reactions)
    assert stop(reactions) == 0


def test_a_big_hit_stops_the_rules_for_longer_but_still_briefly():
    def suffer(damage):
        return listen(scene(missiles=[{"x": 20.5, "y": 11.5, "damage": damage}]))

    assert 0 < stop(suffer(5)) < stop(suffer(25)) < 0.1
    assert "big_hit" in set(effects(suffer(25))) & set(EFFECTS)
