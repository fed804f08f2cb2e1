"""What is public keeps working. `interface/` records it, one promise a line."""

import pytest
from api_snapshot import PARTS, RECORD, recorded, surveyed

BROKEN = (
    "Users rely on these, so removing or changing one breaks a promise. Bring them back. A change "
    "to a space or an observation takes a new id beside the old one."
)
NEW = (
    "These are new, which is fine. If they are meant to be public for good, describe them in the "
    "manual and record them with `python tests/api_snapshot.py`."
)


@pytest.mark.parametrize("part", PARTS)
def test_the_interface_is_as_recorded(part):
    promised, found = recorded(part), surveyed(part)
    gone = [fact for fact in promised if fact not in found]
    new = [fact for fact in found if fact not in promised]
    assert not gone, "\n".join([BROKEN, *gone])
    assert not new, "\n".join([NEW, *new])


def test_no_recorded_part_has_gone():
    assert {path.stem for path in RECORD.iterdir()} <= set(PARTS), BROKEN
