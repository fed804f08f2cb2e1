"""Which piece plays when, and what each event sounds like. `test_synth` checks the samples."""

import pytest
from listening import heard, listener

from suave_env.app.synth import load_effects
from suave_env.app.synth.score import load_score
from suave_env.envs.events import GameEvent
from suave_env.envs.single import world_view_of
from suave_env.games.oblivion.testing import enemy, scene
from suave_env.games.oblivion.view.effects import SOUNDTRACK, Cues
from suave_env.games.oblivion.world import Event

EFFECTS = load_effects(SOUNDTRACK.effects)
KINDS = ("spryte", "sentry", "golem", "oblivion")
CLASSES = ("mage", "knight", "archer")
WAVES = range(1, 11)
listen = listener(Cues)


def attacker(kind, dx=3, **fields):
    return enemy(kind, dx=dx, behaviour="charge", **fields)


def test_each_wave_has_a_piece_in_its_own_key_and_later_ones_vary_them():
    pieces = [SOUNDTRACK.menu, *map(SOUNDTRACK.of_level, WAVES)]
    assert len({load_score(piece.score).key for piece in pieces}) == 11
    assert {piece.variation for piece in pieces} == {0}
    assert SOUNDTRACK.of_level(11) == (SOUNDTRACK.of_level(1).score, 1)
    assert SOUNDTRACK.of_level(30) == (SOUNDTRACK.of_level(10).score, 2)


def test_the_boss_brings_its_theme_when_it_comes():
    assert SOUNDTRACK.at(world_view_of(scene(level=9).env)) == SOUNDTRACK.of_level(9)
    game = scene(level=10, enemies=[enemy(dx=6, hp=1, frozen=True)], boss_waiting=True)
    assert SOUNDTRACK.at(world_view_of(game.env)) == SOUNDTRACK.of_level(10)
    assert heard(listen(game, 30, aim=(1, 0), attack=True), "boss")
    assert SOUNDTRACK.at(world_view_of(game.env)).score.stem == "boss"


@pytest.mark.parametrize("name", CLASSES)
@pytest.mark.parametrize("amount", [0.0, 1e6])
def test_every_event_has_a_sound_of_its_own(name, amount):
    world_view = world_view_of(scene(config={"hero.class": name}).env)
    unheard = Event.SHOT if name == "knight" else Event.SWING
    kinds = [kind.name.lower() for kind in Event if kind is not unheard]
    cues = Cues().react([GameEvent(kind, 1, 3.0, 3.0, amount) for kind in kinds], world_view).cues
    assert len({cue.effect for cue in cues} & set(EFFECTS)) == len(kinds)


def test_an_event_that_a_copy_of_the_game_adds_is_silent():
    events = [GameEvent("teleport", 1, 3.0, 3.0, 0.0)]
    assert Cues().react(events, world_view_of(scene().env)).cues == []


def test_the_screens_have_their_sounds():
    assert set(EFFECTS) >= {"typing", "erase", "upgrade", "saved", "high_score"}


@pytest.mark.parametrize(
    ("name", "effects"),
    [
        ("mage", ["magic_shot", "magic_strike"]),
        ("knight", ["swing", "sword_strike"]),
        ("archer", ["bow_shot", "bow_strike"]),
    ],
)
def test_each_weapon_has_its_own_sounds(name, effects):
    game = scene(config={"hero.class": name}, enemies=[enemy("golem", dx=6, frozen=True)])
    assert [cue.effect for cue in heard(listen(game, 20, aim=(1, 0), attack=True))] == effects


def test_no_attack_has_the_pitch_of_the_one_before():
    shots = heard(listen(scene(), 100, aim=(1, 0), attack=True), "shot")
    assert shots[0].semitones != shots[1].semitones != shots[2].semitones


def test_a_sound_comes_from_its_side_of_the_arena():
    games = [scene(hero={"x": x}) for x in (10, 52, 94)]
    left, middle, right = (heard(listen(game, aim=(0, 1), attack=True))[0].pan for game in games)
    assert -1 < left < middle == 0
    assert right == pytest.approx(-left)


def test_the_larger_the_enemy_the_lower_its_warning():
    warnings = [heard(listen(scene(enemies=[attacker(kind)])), "windup")[0] for kind in KINDS]
    assert [cue.effect for cue in warnings] == ["windup"] * 2 + ["heavy_windup"] * 2
    assert [cue.semitones for cue in warnings] == [0, -5, -7, -12]


def test_a_crowd_gives_one_warning_but_never_drowns_a_golems():
    world_view, cues = world_view_of(scene().env), Cues()

    def warnings(tick, *kinds):
        powers = [world_view.stage.config.enemies[kind].power for kind in kinds]
        events = [GameEvent("windup", tick, 3.0, 3.0, power) for power in powers]
        return [cue.effect for cue in cues.react(events, world_view).cues]

    assert warnings(1, *["spryte"] * 9) == ["windup"]
    assert warnings(2, "spryte") == []
    assert warnings(3, "spryte", "sentry", "golem") == ["heavy_windup"]
    assert warnings(30, "spryte") == ["windup"]


def test_a_heavier_blow_stops_the_rules_for_longer_and_a_blocked_one_not_at_all():
    def stop(kind, **hero):
        game = scene(hero=hero, enemies=[attacker(kind, blow={"x": 52, "y": 28, "lands_in": 0.05})])
        return max(reaction.hit_stop for reaction in listen(game, 5))

    assert 0 == stop("golem", shield=1) < stop("spryte") < stop("golem") < 0.1


@pytest.mark.parametrize(("level", "effect"), [(1, "cleared"), (10, "vanquished")])
def test_the_last_kill_ends_the_wave_with_a_flourish(level, effect):
    game = scene(level=level, enemies=[enemy(dx=6, hp=1, frozen=True, boss=level == 10)])
    assert heard(listen(game, 30, aim=(1, 0), attack=True), effect)
    assert effect in EFFECTS
