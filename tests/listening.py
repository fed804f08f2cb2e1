"""Hearing a game without a speaker: its cues, and the tunes in its scores."""

from suave_env.app.synth.notation import parse_notes
from suave_env.envs.single import world_view_of


def listener(cues_class):
    def listen(game, ticks=1, cues=None, **command):
        """The reaction to each tick. `cues` carries on from an earlier call."""
        cues, reactions = cues or cues_class(), []
        for _ in range(ticks):
            over = game.act(**command).terminated
            world_view = world_view_of(game.env)
            reactions.append(cues.react(world_view.events(), world_view))
            if over:
                break
        return reactions

    return listen


def heard(reactions, ending=""):
    return [cue for each in reactions for cue in each.cues if cue.effect.endswith(ending)]


def quotes(score, motif):
    tune = [note.tones for name in score.form for note in score.sections[name].notes("melody")]
    wanted = [note.tones for note in parse_notes(motif).notes]
    return any(tune[start : start + len(wanted)] == wanted for start in range(len(tune)))
