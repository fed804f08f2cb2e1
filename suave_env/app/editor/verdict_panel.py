"""The editor's right side: who wins the level as it stands, and fitting it to a target."""

from functools import partial

from suave_env.app.drawing.canvas import RIGHT
from suave_env.app.drawing.colours import BAD, FAINT, GOLD, GOOD, QUIET, TEXT, WHITE, dim
from suave_env.app.editor.draft import Draft, Version
from suave_env.app.editor.map_view import DEATH, STALL, MapView
from suave_env.app.editor.widgets import LINE, PANEL, WELL, Widgets
from suave_env.app.formatting import counted
from suave_env.engine.config.schema import TIERS
from suave_env.envs.workers import Worker
from suave_env.learning.verdicts import Answer, Failure, Fitted, LossMap, Question, Rate, Verdict

_LAB = "suave_env.balance.live:LiveLab"
_LEFT, _WIDTH = 1044, 222
_CROSS = "\N{MULTIPLICATION SIGN}"
_TIER, _USUAL_AIM, _LEEWAY = "casual", 0.6, 0.1
_DIED = Failure("The measuring process has stopped. Your level is unharmed.")
_RELIABILITIES = {
    None: ("Checking the agent, so these may change.", GOLD),
    "good": ("Reliability: good", GOOD),
    "retrained": ("Reliability: retrained. The agent had to practise this level.", GOOD),
    "poor": ("Reliability: poor. The level can be won, but the agent plays it badly.", BAD),
    "no_win_found": ("Reliability: no win found. The level may still be winnable.", BAD),
}


class VerdictPanel:
    """Shows the lab's results for the draft. An edit clears them, so they are never stale."""

    def __init__(self, ui: Widgets, draft: Draft, view: MapView) -> None:
        self._ui, self._draft, self._view = ui, draft, view
        self._failure: Failure | None
        self.lab = Worker[Question, Answer](_LAB, draft.game)
        self._ask()

    def update(self, *, is_editing: bool) -> None:
        """Measuring waits until a stroke or a drag has ended."""
        if self._draft.now != self._asked:
            self._clear(None)
            if not is_editing:
                self._ask()
        for answer, is_current in self.lab.replies():
            if is_current and self._asked:
                self._take(answer)
        if self.lab.has_died:
            self._failure = _DIED

    def draw(self) -> None:
        ui, verdict = self._ui, self.verdict
        ui.fill((1030, 48, 250, 672), PANEL)
        ui.label("WHO WINS", (_LEFT, 68), _WIDTH, ui.accent)
        count = f"{verdict.episodes} runs each" if verdict else "" if self._failure else "measuring"
        ui.label(count, (_LEFT + _WIDTH, 68), 120, QUIET, RIGHT)
        for row, tier in enumerate(TIERS):
            self._draw_rate(tier, verdict.rates[tier] if verdict else None, 98 + 46 * row)
        y = 274.0
        if verdict:
            words, colour = _RELIABILITIES[verdict.reliability]
            y += ui.paragraph(words, (_LEFT, y), _WIDTH, colour) + 10
        if self._failure:
            y += ui.paragraph(self._failure.why, (_LEFT, y), _WIDTH, BAD) + 6
        if self._failure is _DIED:
            ui.button((_LEFT, y, _WIDTH, 26), "Measure again", self._restart)
        elif self.losses:
            self._draw_losses(self.losses, y)
        self._draw_target(508)

    def _ask(self, *, fit: bool = False) -> None:
        draft = self._draft
        self._clear(draft.now)
        self.lab.ask(Question(draft.game_key, draft.keys, draft.level, fit))
        self._is_fitting = fit

    def _clear(self, asked: Version | None) -> None:
        self._asked, self._is_fitting = asked, False
        self.verdict: Verdict | None = None
        self.losses: LossMap | None = None
        self.fitted: Fitted | None = None
        self._failure = None

    def _take(self, answer: Answer) -> None:
        match answer:
            case Verdict():
                if self.verdict and self.verdict.reliability != answer.reliability:
                    self.losses = None  # they may be from the policy before fine-tuning
                self.verdict = answer
            case LossMap():
                self.losses = answer
            case Fitted():
                self.fitted, self._is_fitting = answer, False
            case Failure():
                self._failure, self._is_fitting = answer, False

    def _restart(self) -> None:
        self.lab.close()
        self.lab = Worker(_LAB, self._draft.game)
        self._ask()

    def _draw_rate(self, tier: str, rate: Rate | None, y: float) -> None:
        ui, bar = self._ui, y + 14
        ui.label(tier.title(), (_LEFT, y), 80)
        ui.fill((_LEFT, bar, _WIDTH, 12), WELL)
        if wanted := self._draft.get((*self._draft.at_level, "target", tier)):
            ui.fill(
                (_LEFT + _WIDTH * wanted[0], bar + 14, _WIDTH * (wanted[1] - wanted[0]), 2), GOLD
            )
        if not rate or not self.verdict:
            return
        is_trusted = _RELIABILITIES[self.verdict.reliability][1] is GOOD
        colour = ui.accent if is_trusted else QUIET
        ui.fill((_LEFT, bar, _WIDTH * rate.low, 12), dim(colour, 0.4))
        ui.fill(
            (_LEFT + _WIDTH * rate.low, bar, _WIDTH * (rate.high - rate.low), 12), dim(colour, 0.8)
        )
        ui.fill((_LEFT + (_WIDTH - 2) * rate.wins, bar - 2, 2, 16), WHITE)
        ui.label(f"{100 * rate.low:.0f} to {100 * rate.high:.0f}", (_LEFT + 68, y), 80, QUIET)
        ui.canvas.text(
            f"{rate.wins:.0%}", (_LEFT + _WIDTH, y), 13, WHITE if is_trusted else QUIET, RIGHT
        )
        if rate.change and rate.change[0]:
            change, low, high = rate.change
            is_clear = low * high > 0
            ui.label(
                f"{100 * change:+.0f}",
                (_LEFT + _WIDTH - 54, y),
                40,
                GOLD if is_clear else FAINT,
                RIGHT,
            )

    def _draw_losses(self, losses: LossMap, y: float) -> None:
        ui = self._ui
        ui.label(f"{losses.tier.upper()}'S FIRST LOSSES", (_LEFT, y + 8), _WIDTH, ui.accent)
        ui.label(f"{_CROSS} {counted(len(losses.deaths), 'defeat')}", (_LEFT, y + 30), 110, DEATH)
        ui.label(f"· {counted(len(losses.stalls), 'stall')}", (_LEFT + 120, y + 30), 100, STALL)
        y += 44 + ui.paragraph(losses.finding, (_LEFT, y + 42), _WIDTH, TEXT, 4)
        if losses.typical:
            is_on = self._view.ghost_seconds is not None
            show = partial(setattr, self._view, "ghost_seconds", None if is_on else 0.0)
            ui.button((_LEFT, y + 4, _WIDTH, 26), "Show a typical loss", show, lit=is_on)

    def _draw_target(self, y: float) -> None:
        ui, key = self._ui, (*self._draft.at_level, "target", _TIER)
        low, high = self._draft.get(key) or _around(_USUAL_AIM)
        ui.label("TARGET", (_LEFT, y), _WIDTH, ui.accent)
        ui.label(f"{_TIER.title()} wins {100 * low:.0f} to {high:.0%}", (_LEFT, y + 22), _WIDTH)
        ui.slider(
            (_LEFT, y + 34, _WIDTH, 18),
            (low + high) / 2,
            lambda at: self._draft.set(key, _around(at)),
        )

        def fit() -> None:
            self._draft.set(key, [low, high])
            self._ask(fit=True)

        words = "Fitting; click to stop" if self._is_fitting else "Fit to target"
        ui.button(
            (_LEFT, y + 60, _WIDTH, 28),
            words,
            self._ask if self._is_fitting else fit,
            lit=self._is_fitting,
        )
        if self.fitted:
            self._draw_offer(self.fitted, y + 94)

    def _draw_offer(self, fitted: Fitted, y: float) -> None:
        ui, changes = self._ui, fitted.changes
        if not changes:
            words = (
                "It meets the target already."
                if fitted.is_reached
                else "No change was found that helps."
            )
            ui.paragraph(words, (_LEFT, y), _WIDTH, GOOD if fitted.is_reached else BAD)
            return
        for key, (before, after) in changes.items():
            name = " ".join(part for part in key.split(".")[-2:] if not part.isdecimal())
            ui.label(name.replace("_", " "), (_LEFT, y + LINE / 2), 130)
            ui.label(f"{before} → {after}", (_LEFT + _WIDTH, y + LINE / 2), 90, GOLD, RIGHT)
            y += LINE
        apply = partial(self._draft.override, {key: after for key, (_, after) in changes.items()})
        words = "Apply" if fitted.is_reached else "Apply; it only comes close"
        ui.button((_LEFT, y + 4, _WIDTH, 28), words, apply, lit=True)


def _around(aim: float) -> list[float]:
    middle = min(max(round(aim * 20) / 20, _LEEWAY), 1 - _LEEWAY)
    return [round(middle - _LEEWAY, 2), round(middle + _LEEWAY, 2)]
