"""PPO on the native batch, in NumPy.

The worlds are split in two halves, which a thread each plays and takes gradients on. One thread
alone does the same sums, so the result does not depend on the number of cores.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from threadpoolctl import ThreadpoolController

from suave_env.engine.errors import GameError
from suave_env.envs.threads import Threads
from suave_env.envs.world_view import WorldView
from suave_env.envs.worlds import Indices, Worlds
from suave_env.learning.networks import Layer
from suave_env.learning.policies import About, Policy
from suave_env.learning.protocol import Fit
from suave_env.learning.simd import Floats
from suave_env.learning.training.choices import policy_gradients, sample
from suave_env.learning.training.mlp import Mlp, Optimiser
from suave_env.learning.training.recipes import Settings

_HALVES = np.arange(2)
_VALUE_WEIGHT = 0.5
_RANDOM_STEPS, _INPUT_SIZE, _LEAST_VARIANCE = 128, 0.55, 0.02


class Samples(NamedTuple):
    """A row for each step of each world."""

    seen: Floats  # centred and scaled
    taken: Indices
    log_probs: Floats
    advantages: Floats
    returns: Floats


class PPO:
    """`worlds` must have listed actions. A `start` needs a critic of its own in `settings`.

    The `masked` entries of the observation reach no network, and get weights of 0 in the policy.
    """

    def __init__(
        self,
        worlds: Worlds,
        settings: Settings,
        seed: int,
        start: Policy | None = None,
        threads: int = 2,
        masked: Sequence[int] = (),
    ) -> None:
        self.worlds, self.settings, self.steps = worlds, settings, 0
        self._sizes, self._threads = worlds.actions.sizes, Threads(min(threads, 2), 1)
        self._firsts, self._options = np.cumsum(self._sizes) - self._sizes, int(self._sizes.sum())
        trunk, rng = (
            [len(worlds.observation_names), *settings.hidden],
            np.random.default_rng(seed),
        )
        actor = (
            Mlp(start.layers, start.about.activation)
            if start
            else Mlp.random([*trunk, self._options + (not settings.critic_rates)], rng)
        )
        self.actor, self._networks = actor, [actor]
        self._optimisers = [Optimiser(actor, settings.muon_rate, settings.adam_rate)]
        if settings.critic_rates:
            self._networks.append(Mlp.random([*trunk, 1], rng))
            self._optimisers.append(Optimiser(self._networks[1], *settings.critic_rates))
        self._return_size, self._entropy_weight = np.zeros(1, np.float32), settings.entropy_weight
        self._blas, self.out = ThreadpoolController(), worlds.outputs()
        self._centre, self._scale = np.zeros(trunk[0], np.float32), np.ones(trunk[0], np.float32)
        self.has_own_task = np.ones(len(worlds.slots), np.bool_)
        self.reset(seed)
        if not start:
            self._standardise(rng)
        self._scale[list(masked)] = 0

    @property
    def state(self) -> list[Floats]:
        """Every array that learning changes."""
        own = self._return_size, self._centre, self._scale
        return [*own, *(array for each in self._optimisers for array in each.state)]

    def policy(self) -> Policy:
        *hidden, (weights, bias) = (actor := self.actor).layers
        layers = [*hidden, Layer(weights[:, : self._options], bias[: self._options])]
        weights = self._scale[:, np.newaxis] * layers[0].weights
        shift = (self._centre[:, np.newaxis] * weights).sum(axis=0)
        layers[0] = Layer(weights, layers[0].bias - shift)
        about = {"fit": Fit.of(self.worlds), "activation": actor.activation, "head": "categorical"}
        return Policy(About.checked(about), Mlp(layers).layers)

    def reset(self, seed: int) -> None:
        """Start new episodes, and new random choices."""
        everyone = self.worlds.everyone
        self.worlds.reset(everyone, range(seed, seed + len(everyone)), {})
        self.worlds.look(everyone, self.out)
        self._rngs = np.random.default_rng(seed).spawn(len(_HALVES))
        self.counts = self.has_own_task.copy()
        """Whether each world plays a level of the task from its start, and is not practising."""

    def restart(self, indices: Indices) -> None:
        self.worlds.next_episode(indices)
        self.worlds.look(indices, self.out)
        self.counts[indices] = self.has_own_task[indices]

    def improve(self, done: float, on_end: Callable[[WorldView], None] = lambda _: None) -> None:
        """Play one rollout and learn from it. `done` is the share of the run that is over.

        Either thread calls `on_end` with each of its episodes that ends, unless it was practice.
        """
        settings = self.settings
        self._entropy_weight = settings.entropy_weight * (1 - done * settings.entropy_falls)
        with self._blas.limit(limits=1):
            halves = self._on_halves(partial(self._roll_out, on_end))
            self._normalise(halves)
            for rows in self._minibatches(len(halves[0].seen)):
                self._learn(halves, rows, 1 - done, actor=done >= settings.critic_first)
        self.steps += len(self.worlds.slots) * settings.rollout_steps

    def act(self, seen: Floats, *, deterministic: bool = False) -> Indices:
        """The actor's actions, with an entry for each choice."""
        logits = self.actor.forward(self._inputs(seen))[-1]
        sharpened = logits * np.float32(1e6) if deterministic else logits
        return self._sample(sharpened, self._rngs[0])[0] - self._firsts

    def imitate(self, seen: Floats, actions: Indices, done: float) -> None:
        """One step of behaviour cloning."""
        ones = np.ones(len(seen), np.float32)
        samples = Samples(self._inputs(seen), actions + self._firsts, ones, ones, ones)
        gradients = self.gradients(samples, critic=False, imitating=True)[0]
        for index, gradient in enumerate(gradients):
            self._optimisers[0].update(index, gradient, 1 - done)

    def rewards(self, span: slice) -> Any:
        """Of the step that these worlds have just taken. A subclass may add to them."""
        return self.out.reports["reward"][span].copy()

    def gradients(
        self, samples: Samples, *, actor: bool = True, critic: bool = True, imitating: bool = False
    ) -> dict[int, list[Floats]]:
        """Of the mean loss, by the parameters of each network that learns."""
        last = len(self._networks) - 1
        learning = {n for n, learns in ((0, actor), (last, critic)) if learns}
        values = {n: self._networks[n].forward(samples.seen) for n in learning}
        share = np.float32(1 / len(samples.seen))
        output_grads = {n: np.zeros_like(values[n][-1]) for n in learning}
        if actor:
            own = (
                samples.taken,
                samples.log_probs,
                samples.advantages,
                self._entropy_weight,
                imitating,
            )
            policy_gradients(
                values[0][-1], self._sizes, *own, np.empty(self._options), output_grads[0]
            )
        if critic:
            output_grads[last][:, -1] = (
                2 * _VALUE_WEIGHT * (values[last][-1][:, -1] - samples.returns)
            )
        return {n: self._networks[n].backward(values[n], output_grads[n] * share) for n in learning}

    def _standardise(self, rng: np.random.Generator) -> None:
        """Centre and scale the inputs by random play. On raw ones, some seeds never take off."""
        worlds, seen = self.worlds, []
        for _ in range(_RANDOM_STEPS):
            commands = rng.choice(worlds.actions.commands, len(worlds.slots))
            worlds.step(worlds.everyone, commands, self.out)
            seen.append(self.out.rows[::4].copy())
            self.restart(worlds.everyone[self.out.reports["terminated"]])
        rows = np.concatenate(seen)
        self._centre[:] = rows.mean(axis=0)
        self._scale[:] = _INPUT_SIZE / np.sqrt(rows.var(axis=0) + _LEAST_VARIANCE)

    def _inputs(self, seen: Floats) -> Floats:
        inputs = seen - self._centre
        inputs *= self._scale
        return inputs

    def _on_halves(self, work: Callable[[int], Any]) -> list[Any]:
        results: list[Any] = [None] * len(_HALVES)

        def run(halves: Indices) -> None:
            for half in halves.tolist():
                results[half] = work(half)

        self._threads.run(run, _HALVES)
        return results

    def _sample(self, logits: Floats, rng: np.random.Generator) -> tuple[Indices, Floats]:
        uniforms = rng.random((len(logits), len(self._sizes)))
        taken, log_probs = np.empty(uniforms.shape, np.int64), np.empty(len(logits), np.float32)
        sample(logits, self._sizes, uniforms, np.empty(self._options), taken, log_probs)
        return taken, log_probs

    def _roll_out(self, on_end: Callable[[WorldView], None], half: int) -> Samples:
        worlds, out = self.worlds, self.out
        mine, commands = np.array_split(worlds.everyone, 2)[half], np.zeros_like(worlds.everyone)
        span, steps = slice(mine[0], mine[-1] + 1), []
        for _ in range(self.settings.rollout_steps):
            seen = self._inputs(out.rows[span])
            outputs = [network.forward(seen)[-1] for network in self._networks]
            taken, log_probs = self._sample(outputs[0], self._rngs[half])
            commands[span] = worlds.actions.decode(taken - self._firsts)
            worlds.step(mine, commands, out)
            rewards, ended = self.rewards(span), out.reports["terminated"][span].copy()
            steps.append((seen, taken, log_probs, outputs[-1][:, -1], rewards, ended))
            if len(over := mine[ended]):
                for index in over[self.counts[over]].tolist():
                    on_end(worlds.world_view(index))
                self.restart(over)
        seen, taken, log_probs, values, rewards, ended = map(np.array, zip(*steps, strict=True))
        last = self._networks[-1].forward(self._inputs(out.rows[span]))[-1][:, -1]
        values = np.vstack([values, last]) * self._return_size
        advantages = self._advantages(values, rewards, ended)
        rows = seen, taken, log_probs, advantages, advantages + values[:-1]
        if not (np.isfinite(seen).all() and np.isfinite(rewards).all()):
            problem = "an observation or a reward is NaN or infinite; check_game finds which"
            raise GameError(f"{worlds.game.place}: {problem}")
        return Samples._make(each.reshape(-1, *each.shape[2:]) for each in rows)

    def _advantages(self, values: Floats, rewards: Any, ended: Any) -> Floats:
        """Generalised advantage estimates. A timeout is an end too, since agents see the clock."""
        discounts = self.settings.gamma * ~ended
        advantages = rewards + discounts * values[1:] - values[:-1]
        for step in reversed(range(len(rewards) - 1)):
            advantages[step] += self.settings.gae_lambda * discounts[step] * advantages[step + 1]
        return np.asarray(advantages, np.float32)

    def _normalise(self, halves: list[Samples]) -> None:
        """The critic learns returns as shares of their size, so any scale of reward will do."""
        advantages = np.concatenate([half.advantages for half in halves])
        returns = np.concatenate([half.returns for half in halves])
        size = np.sqrt(np.mean(returns * returns))
        self._return_size += (size - self._return_size) * (0.05 if self._return_size[0] else 1)
        for half in halves:
            half.advantages[:] = (half.advantages - advantages.mean()) / (advantages.std() + 1e-8)
            half.returns[:] /= max(self._return_size[0], 1e-8)

    def _minibatches(self, count: int) -> Iterator[Indices]:
        """Rows of each half."""
        for _ in range(self.settings.epochs):
            parts = max(1, count * len(_HALVES) // self.settings.minibatch)
            yield from np.array_split(self._rngs[0].permutation(count), parts)

    def _learn(self, halves: list[Samples], rows: Indices, share: float, *, actor: bool) -> None:
        one, other = self._on_halves(
            lambda half: self.gradients(
                Samples._make(each[rows] for each in halves[half]), actor=actor
            )
        )

        def update(half: int) -> None:
            for n, gradients in one.items():
                for index, gradient in enumerate(gradients):
                    layer = index // 2
                    if layer % 2 == half:  # each thread moves every other layer
                        self._optimisers[n].update(index, (gradient + other[n][index]) / 2, share)

        self._on_halves(update)
