"""The manual as MkDocs builds it: its reference covers the interface that `interface/` records."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from api_snapshot import RECORD
from bs4 import BeautifulSoup

ROOT = Path(__file__).parent.parent
FACTS = [line for path in RECORD.iterdir() for line in path.read_text("utf-8").splitlines()]
CLASSES = {
    "env": "GameEnv",
    "batch": "GameBatch",
    "agent": "Agent",
    "config": "GameConfig",
    "replay": "Replay",
    "transitions": "Transitions",
    "Progression": "Progression",
    "rehearsal": "Rehearsal",
    "result": "Result",
    "event": "GameEvent",
}
"""The classes behind the record's names for objects."""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("manual")
    build = [sys.executable, "-m", "mkdocs", "build", "--strict", f"--site-dir={folder}"]
    subprocess.run(build, cwd=ROOT, check=True)
    return folder


def described_in(site):
    """The full name of each entry that has a docstring, and of each attribute that one lists."""
    for path in site.glob("reference/*.html"):
        for entry in BeautifulSoup(path.read_bytes(), "html.parser").select(".doc-object"):
            heading = entry.select_one(":scope > .doc-heading")
            if heading and entry.select_one(":scope > .doc-contents > p"):
                yield heading["id"]
                listed = entry.select(":scope > .doc-contents > ul > .field-body > b > code")
                yield from (f"{heading['id']}.{each.get_text(strip=True)}" for each in listed)


def missing_names(site):
    described = set(described_in(site))
    for name in {found[0] for fact in FACTS if (found := re.match(r"suave_env\.[\w.]+", fact))}:
        same = {
            name,
            name.replace("suave_env.testing", "suave_env.games.suave.testing"),
            name.replace("kit.Outcome", "Outcome"),
        }
        if same.isdisjoint(described) and name != "suave_env.__version__":
            yield name
    members = {".".join(name.split(".")[-2:]) for name in described}
    members.add("GameBatch.close")  # Gymnasium's own
    for fact in (RECORD / "python.txt").read_text("utf-8").splitlines():
        owner, member = re.match(r"(\w+)\.?(\w*)", fact).groups()
        if owner in CLASSES and (name := f"{CLASSES[owner]}.{member}") not in members:
            yield name


def missing_options(site):
    page = BeautifulSoup((site / "reference/commands.html").read_bytes(), "html.parser")
    for fact in FACTS:
        if found := re.match(r"suave ([a-z]+)(?: (--[\w-]+))?", fact):
            heading = page.find(id=f"suave-{found[1]}")
            if not heading or (found[2] or "") not in heading.find_next("table").get_text():
                yield found[0]


def outside_requests(site):
    for path in site.rglob("*.html"):
        yield from re.findall(
            r'<(?:script|link|img)[^>]+"(?:https?:)?//[^"]+', path.read_text("utf-8")
        )


@pytest.mark.slow
def test_the_site_describes_every_public_name_and_asks_no_other_host(site):
    """One test, since each of pytest's workers would otherwise build the site again."""
    assert sorted(set(missing_names(site))) == []
    assert list(missing_options(site)) == []
    assert list(outside_requests(site)) == []
