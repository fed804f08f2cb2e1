"""Commands, written so that the user's shell takes them back."""

import shlex
import subprocess
import sys


def quoted(*arguments: object) -> str:
    words = list(map(str, arguments))
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)
