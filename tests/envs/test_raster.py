"""The shapes that pixel observations are drawn with."""

import numpy as np
import pytest

from suave_env.parts.raster import RED, SIDE, fit, square


@pytest.mark.parametrize("tiles", [17, 64, 100])
def test_every_tile_lights_a_pixel_of_the_map(tiles):
    for index in range(tiles):
        frame = np.zeros((SIDE, SIDE, 3), np.uint8)
        square(fit(frame, tiles, tiles), index, index, RED, 255)
        assert frame[:80].any()
        assert not frame[80:].any()
