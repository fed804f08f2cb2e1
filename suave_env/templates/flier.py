"""Tap to flap, and steer through the gates. `docs/own-game.md` in Suave's manual explains it."""

from enum import IntEnum
from typing import Annotated

from suave_env import kit
from suave_env.kit import Command, Outcome, Signal, rule

WIDTH, HEIGHT, GATE_WIDTH, MAX_GATES = 1280.0, 720.0, 70.0, 40
FLAP = 0  # the first button

Pixels = Annotated[float, kit.number(1, 2000)]
Speed = Annotated[float, kit.per_second(-3000, 3000)]


# Settings are written in seconds and pixels per second. Rules read them in ticks of 1/60 s.
class Bird(kit.Settings):
    hp: kit.Hp = 3
    radius: Pixels = 20
    gravity: Annotated[float, kit.per_second_squared(0, 9000)] = 1100
    flap_speed: Speed = 380
    flap_cooldown: kit.Duration


class Level(kit.BaseLevel):
    gates: Annotated[int, kit.whole(1, MAX_GATES)] = 10
    opening: Pixels = 300
    spacing: Pixels = 480
    climb: Pixels = 130  # the most that an opening lies above or below the one before
    speed: Speed = 260


class Reward(kit.BaseReward):
    gate: kit.Weight = 0.3
    hurt: kit.Weight = -0.5


class Config(kit.GameConfig[Level]):
    bird: Bird
    reward: Reward


# The world is all that changes in an episode. Tests can set each field that has a range.
class Player(kit.Spot):
    hp: kit.Hp
    vy: Speed
    flap_cooldown: kit.Timer  # counts down by itself


class Gate(kit.Spot):  # the middle of its opening
    struck: kit.Switch


class Stats(kit.Record):
    flaps: int
    clean_gates: int


class World(kit.BaseWorld):
    player: Player
    next_gate: Annotated[int, kit.whole(0, MAX_GATES)]
    gate_count: int
    gates: Annotated[kit.Array[Gate], kit.Pool(MAX_GATES, "gate_count")]
    stats: Stats
    earned: Reward


class Event(IntEnum):
    FLAP = 0
    HIT = 1
    GATE = 2


@rule
def reset(world: World, params: Config) -> None:
    level, player = params.level, world.player
    player.x, player.y, player.hp = 260.0, HEIGHT / 2, params.bird.hp
    world.gate_count, y = level.gates, HEIGHT / 2
    for i in range(level.gates):
        y = kit.clamp(y + kit.uniform(world.rng, -level.climb, level.climb), 170.0, HEIGHT - 170.0)
        gate = world.gates[i]
        gate.x, gate.y, gate.struck = 900.0 + i * level.spacing, y, False


@rule
def tick(world: World, command: Command, params: Config) -> None:
    player = world.player
    if kit.pressed(command, FLAP) and player.flap_cooldown == 0:
        player.vy, player.flap_cooldown = -params.bird.flap_speed, params.bird.flap_cooldown
        world.stats.flaps += 1
        kit.emit(world, Event.FLAP, player.x, player.y, 0.0)
    player.y, player.vy = fall(player.y, player.vy, params.bird)
    for i in range(world.gate_count):
        world.gates[i].x -= params.level.speed
    if world.next_gate < world.gate_count:
        meet_gate(world, world.gates[world.next_gate], params)
    if player.hp == 0:
        world.outcome = Outcome.DIED
    elif world.next_gate >= world.gate_count:
        world.outcome = Outcome.WON


@rule
def fall(y: float, vy: float, bird: Bird) -> tuple[float, float]:
    """The height and speed one tick later. The ground and the sky stop the bird."""
    vy += bird.gravity
    margin = min(bird.radius, HEIGHT / 2)
    stopped = kit.clamp(y + vy, margin, HEIGHT - margin)
    return stopped, vy if stopped == y + vy else 0.0


@rule
def meet_gate(world: World, gate: Gate, params: Config) -> None:
    player, reach = world.player, GATE_WIDTH / 2 + params.bird.radius
    is_off_centre = abs(player.y - gate.y) > params.level.opening / 2 - params.bird.radius
    if gate.x < player.x - reach:
        world.next_gate += 1
        if not gate.struck:
            world.stats.clean_gates += 1
            world.earned.gate += 1
            kit.emit(world, Event.GATE, gate.x, gate.y, 1.0)
    elif gate.x < player.x + reach and is_off_centre and not gate.struck:
        gate.struck, player.hp = True, player.hp - 1
        world.earned.hurt += 1
        kit.emit(world, Event.HIT, player.x, player.y, 1.0)


class Observation(kit.BaseObservation):
    vy: Signal
    gate_ahead: Signal
    gate_below: Signal
    opening: Signal


@rule
def observe(world: World, params: Config, seen: Observation, inputs: kit.InputQueue) -> None:
    """People react late, so show where the presses that are still on their way will lead."""
    y, vy, cooldown = world.player.y, world.player.vy, world.player.flap_cooldown
    for ahead in range(inputs.delay_ticks):
        cooldown -= 1
        if kit.pressed(kit.pending(inputs, world.tick, ahead), FLAP) and cooldown <= 0:
            vy, cooldown = -params.bird.flap_speed, params.bird.flap_cooldown
        y, vy = fall(y, vy, params.bird)
    x, i = world.player.x + inputs.delay_ticks * params.level.speed, 0
    while i < world.gate_count - 1 and world.gates[i].x + GATE_WIDTH / 2 + params.bird.radius < x:
        i += 1
    seen.vy = kit.softsign(vy, 6.0)
    seen.gate_ahead = kit.softsign(world.gates[i].x - x, 200.0)
    seen.gate_below = kit.softsign(world.gates[i].y - y, 80.0)
    seen.opening = kit.softsign(params.level.opening, 200.0)


@rule
def draw(world: World, params: Config, shapes: kit.Shapes) -> None:
    player, half = world.player, params.level.opening / 2
    for i in range(world.gate_count):
        gate = world.gates[i]
        left, colour = gate.x - GATE_WIDTH / 2, 0xFF5A6E if gate.struck else 0x3FD0B0
        kit.box(shapes, left, 0.0, GATE_WIDTH, gate.y - half, colour)
        kit.box(shapes, left, gate.y + half, GATE_WIDTH, HEIGHT - gate.y - half, colour)
    kit.circle(shapes, player.x, player.y, params.bird.radius, 0xFFC94D)
    kit.line(shapes, player.x - 6, player.y, player.x - 36, player.y - 3 * player.vy, 0xFFFFFF)


GAME = kit.Game(
    name="flier",
    description="Tap to flap, and steer through the gates.",
    config=Config,
    world=World,
    controls=kit.controls("flap"),
    events=Event,
    progress="clean_gates",
    reset=reset,
    tick=tick,
    observe=observe,
    draw=draw,
    training_steps=1_000_000,
    defaults={
        "bird": {"flap_cooldown": 0.2},
        "levels.1": {"target": {"casual": [0.8, 1]}},
        "levels.2": {"gates": 14, "opening": 240, "climb": 180, "target": {"casual": [0.3, 0.8]}},
        "levels.3": {"gates": 18, "opening": 190, "climb": 220, "speed": 320},
    },
)
