"""The pytest plugin: a failed test shows its scene's last events and a command that plays it.

pytest loads it for every project in the environment. It stands outside `suave_env`, whose import
loads Gymnasium, so that it costs nothing until a test has imported the test helpers itself.
"""

import sys
import tempfile
from collections.abc import Generator
from pathlib import Path
from typing import Any

import pytest


def _rehearsals() -> Any:
    return getattr(sys.modules.get("suave_env.envs.rehearsal"), "RECENT", [])


def pytest_runtest_logstart() -> None:
    _rehearsals().clear()


@pytest.hookimpl(hookwrapper=True, tryfirst=True)  # the older form, which every pytest can load
def pytest_runtest_makereport(item: "pytest.Item") -> Generator[None, Any, None]:
    report = (yield).get_result()
    if report.failed and _rehearsals() and hasattr(report.longrepr, "addsection"):
        from suave_env.envs.failed_tests import explain

        for title, text in explain(item.name, f"{item.path}{item.nodeid}", lambda: _folder(item)):
            report.longrepr.addsection(title, text)


def _folder(item: "pytest.Item") -> Path:
    cache: pytest.Cache | None = getattr(item.config, "cache", None)  # which can be turned off
    return cache.mkdir("suave") if cache else Path(tempfile.mkdtemp(prefix="suave-"))
