"""Dense pools: an array of records, of which the first so many are alive."""

from typing import TypeVar

from suave_env.engine.compiling import rule
from suave_env.engine.records import Array

T = TypeVar("T")


@rule
def take_out(pool: Array[T], count: int, index: int) -> int:
    """Returns the new count. The last one fills the gap, so a loop that removes runs backward."""
    pool[index] = pool[count - 1]
    return count - 1
