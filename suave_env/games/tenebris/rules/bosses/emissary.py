"""The Black Sun Emissary never moves. It lights the floor: beams twice, and then tentacles."""

from suave_env.games.tenebris.params import Params
from suave_env.games.tenebris.rules.omens import foretell
from suave_env.games.tenebris.world import BY_EMISSARY, Foe, Pattern, World
from suave_env.kit import randint, rule

_PATTERNS_OF_BEAMS = 4


@rule
def emissary_moves(world: World, emissary: Foe, params: Params) -> None:
    fight = world.fight
    if fight.move % 3 == 2:
        foretell(world, Pattern.TENTACLES, params.tentacles, BY_EMISSARY)
    else:
        beams = randint(fight.stream, 0, _PATTERNS_OF_BEAMS - 1)
        foretell(world, beams, params.emissary_beams, BY_EMISSARY)
    pause = params.bosses[world.room].pause_ticks
    fight.enraged = 2.0 * emissary.hp < emissary.max_hp
    fight.ticks = world.omen.ticks + (pause - pause // 3 if fight.enraged else pause)
    fight.move += 1
