"""Python runs this at the start of every process that the tests start. See `conftest.py`.

Importing and compiling make many objects that stay alive. With the default thresholds, the garbage
collector walks through them again and again.
"""

import gc

gc.set_threshold(20_000, 10, 10)
