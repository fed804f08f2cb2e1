"""A Dask cluster on this machine, and the processes that use it."""

import hashlib
import json
import subprocess
import sys
import time

LOCAL = ["--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]
NO_PACKAGE = "import sys; sys.modules['suave_env'] = None"


def start(stack, *arguments, **options):
    process = stack.enter_context(
        subprocess.Popen([sys.executable, "-m", *map(str, arguments)], **options)
    )
    stack.callback(process.kill)
    return process


def wait_until(condition, process):
    deadline = time.monotonic() + 300
    while not condition():
        assert process.poll() is None
        assert time.monotonic() < deadline
        time.sleep(0.01)


class Cluster:
    """A real scheduler, which cannot import this package, and its workers."""

    def __init__(self, stack, folder):
        self._stack, self._folder = stack, folder
        contact = folder / "scheduler.json"
        self.scheduler = self._start(
            NO_PACKAGE, "scheduler", "--port=0", f"--scheduler-file={contact}"
        )
        wait_until(lambda: contact.exists() and contact.read_text().endswith("}"), self.scheduler)
        self.address = json.loads(contact.read_text())["address"]

    def add_worker(self, prelude=""):
        return self._start(prelude, "worker", self.address, "--nthreads=1", "--no-nanny")

    def study(self, out, cwd, study):
        command = ["suave_env", *study.split(), f"--cluster={self.address}", f"--out={out}"]
        return start(self._stack, *command, cwd=cwd, stderr=subprocess.PIPE, text=True)

    def _start(self, prelude, *arguments):
        script = self._folder / f"start_{hashlib.sha256(prelude.encode()).hexdigest()}.py"
        script.write_text(f"{prelude}\nfrom dask.__main__ import main\nmain()")
        return start(self._stack, script.stem, *arguments, *LOCAL, cwd=self._folder)
