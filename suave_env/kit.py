"""All that a game's rules import. `docs/kit.md` says what each name does."""

from suave_env.engine.game import BaseObservation, Carrying, Game
from suave_env.engine.commands import Controls, controls
from suave_env.engine.compiling import rule
from suave_env.engine.config.schema import BaseLevel, BaseReward, GameConfig
from suave_env.engine.config.sections import ConfigKeyError, Key, Settings, derived, index_in, not_allowed
from suave_env.engine.config.kinds import AtMost, Kind, Kinds, refuse_taken
from suave_env.engine.config.mapped import MappedConfig
from suave_env.engine.config.maps import MAX_MAP_SIDE, TextMap
from suave_env.engine.config.values import MAX_HP, SWITCH, Amount, Check, Choice, Choices, Coordinate, Duration, Hp, Name, NotAllowedError, Pause, Points, Share, Switch, Table, TimeLimit, Weight, choice, list_of, name_in, number, per_second, per_second_squared, seconds, span, whole
from suave_env.engine.records import Array, Pool, Record, Signal, dtype_of, fill, leaf_names, live
from suave_env.engine.world import COUNTS_DOWN, UNCLEARED, BaseInfo, BaseWorld, Called, Hidden, Required, Seconds, Sources, Spot, Timer, emit
from suave_env.engine.outcome import Outcome
from suave_env.engine.scenes import Given, assign, check_at_most, describe, key_of, values_of
from suave_env.engine.pools import EMPTY_RANKING, RANKS, index_at, ranked, take_out, wipe
from suave_env.engine.commands import COMPASS, FULL_TILT, MOVES, Command, aim_after, keyed, movement, pressed, quantise
from suave_env.engine.clock import TICKS_PER_SECOND, per_tick, to_seconds, to_ticks
from suave_env.engine.geometry import SLACK, clamp, closest_pass, closest_time, heading, length, path_distance_squared, polar, rotate
from suave_env.engine.rng import Rng, randint, random_share, seed_rng, uniform
from suave_env.engine.limits import InputQueue, pending
from suave_env.engine.normalize import flag, inverse_softsign, softsign
from suave_env.engine.shapes import FRAME_SIDE, Shapes, box, circle, line

__all__ = ['Amount', 'Array', 'AtMost', 'BaseInfo', 'BaseLevel', 'BaseObservation', 'BaseReward', 'BaseWorld', 'COMPASS', 'COUNTS_DOWN', 'Called', 'Carrying', 'Check', 'Choice', 'Choices', 'Command', 'ConfigKeyError', 'Controls', 'Coordinate', 'Duration', 'EMPTY_RANKING', 'FRAME_SIDE', 'FULL_TILT', 'Game', 'GameConfig', 'Given', 'Hidden', 'Hp', 'InputQueue', 'Key', 'Kind', 'Kinds', 'MAX_HP', 'MAX_MAP_SIDE', 'MOVES', 'MappedConfig', 'Name', 'NotAllowedError', 'Outcome', 'Pause', 'Points', 'Pool', 'RANKS', 'Record', 'Required', 'Rng', 'SLACK', 'SWITCH', 'Seconds', 'Settings', 'Shapes', 'Share', 'Signal', 'Sources', 'Spot', 'Switch', 'TICKS_PER_SECOND', 'Table', 'TextMap', 'TimeLimit', 'Timer', 'UNCLEARED', 'Weight', 'aim_after', 'assign', 'box', 'check_at_most', 'choice', 'circle', 'clamp', 'closest_pass', 'closest_time', 'controls', 'derived', 'describe', 'dtype_of', 'emit', 'fill', 'flag', 'heading', 'index_at', 'index_in', 'inverse_softsign', 'key_of', 'keyed', 'leaf_names', 'length', 'line', 'list_of', 'live', 'movement', 'name_in', 'not_allowed', 'number', 'path_distance_squared', 'pending', 'per_second', 'per_second_squared', 'per_tick', 'polar', 'pressed', 'quantise', 'randint', 'random_share', 'ranked', 'refuse_taken', 'rotate', 'rule', 'seconds', 'seed_rng', 'softsign', 'span', 'take_out', 'to_seconds', 'to_ticks', 'uniform', 'values_of', 'whole', 'wipe']
