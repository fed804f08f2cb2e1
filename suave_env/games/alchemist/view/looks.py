"""The colours that the figures, the effects and the HUD share."""

from suave_env.app.drawing.colours import Colour

TEAL: Colour = (31, 167, 156)
AQUA: Colour = (143, 251, 230)
GOLD: Colour = (255, 210, 87)
BRASS: Colour = (200, 142, 60)
BRONZE: Colour = (110, 70, 40)
MAGENTA: Colour = (255, 63, 180)
PINK: Colour = (255, 179, 234)
RED: Colour = (240, 66, 88)
FLAME: Colour = (255, 140, 50)
GREEN: Colour = (140, 240, 110)
STEEL: Colour = (169, 184, 212)
DUST: Colour = (226, 216, 196)
SMOKE: Colour = (92, 80, 112)
PAPER: Colour = (246, 236, 212)
NIGHT: Colour = (26, 22, 46)
