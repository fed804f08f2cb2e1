"""The manual's samples and commands, run in order in one folder, with tiny budgets."""

import re
import runpy
import shlex
from pathlib import Path

import pytest
from making import edit

from suave_env.app import launch
from suave_env.cli.main import main

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
TEMPLATE = ROOT / "suave_env/templates/flier.py"
READ_FIRST = {"playing.md": "config.md", "files.md": "playing.md"}
TINY = {
    "train": ["--steps=1", "--episodes=2"],
    "evaluate": ["--episodes=1"],
    "balance": ["--episodes=4"],
    "campaign": ["--episodes=2"],
    "calibrate": ["--episodes=4"],
    "compare": ["--episodes=4"],
    "sweep": ["--episodes=4"],
    "tune": ["--episodes=50", "--trials=6"],
}


@pytest.fixture(autouse=True)
def brief_windows(monkeypatch):
    """A window is closed once it has left its loading screen."""

    def run(app):
        while not app.warmup.done:
            app.frame(1 / 60)
        for _ in range(5):
            app.frame(1 / 60)
        app.close()

    monkeypatch.setattr(launch, "run", run)


def run_command(line):
    words = shlex.split(line, comments=True)
    if words[:1] == ["pytest"]:  # in this process, which has the rules compiled
        tests = [test for name, test in runpy.run_path(words[1]).items() if name[:5] == "test_"]
        assert tests
        for test in tests:
            test()
    if words[:1] == ["suave"] and "--cluster" not in words:  # a cluster has tests of its own
        with pytest.raises(SystemExit) as ended:
            main([*words[1:], *TINY.get(words[1], []) * ("--precision" not in words)])
        assert ended.value.code == (1 if "# exits 1" in line else 0), line


def follow(page):
    """Returns how many samples the page has."""
    if page.name in READ_FIRST:
        follow(page.with_name(READ_FIRST[page.name]))
    names, samples = (
        {},
        re.findall(r"^```(\w+)\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S),
    )
    for language, code in samples:
        if continued := re.match(r"# (\w+\.py), continued\n", code):
            with Path(continued[1]).open("a", encoding="utf-8") as file:
                file.write(code)
        elif language == "toml" or re.match(r"# \w+\.py\n", code):
            Path(re.match(r"# (\S+)", code)[1]).write_text(code, encoding="utf-8")
        elif language == "python":
            exec(code, names)
        elif language == "py":  # a piece of the template
            assert set(code.splitlines()) <= set(TEMPLATE.read_text(encoding="utf-8").splitlines())
        elif language == "diff":
            for path, old, new in re.findall(r"--- (.*)\n (.*\n)\+(.*\n)", code):
                edit(path, {old: old + new})
        elif language == "sh":
            for line in code.splitlines():
                run_command(line)
    return len(samples)


@pytest.mark.slow
@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if re.search(r"```(sh|python|toml)", page.read_text(encoding="utf-8"))],
    ids=lambda page: page.name,
)
def test_the_samples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MINARI_DATASETS_PATH", str(tmp_path / "datasets"))
    assert follow(page) > 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\(([^)#]*)#?(.*?)\)", page.read_text(encoding="utf-8")):
        target = page.parent / (name or page.name)
        assert target.exists()
        is_generated = anchor.startswith("suave") and target.parent.name == "reference"
        assert not anchor or is_generated or anchor in anchors_of(target)  # MkDocs checks those


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.M)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("name", ["play.gif", "editor.gif"])
def test_the_readmes_gifs_are_small(name):
    assert (ROOT / "docs/images" / name).stat().st_size < 3_000_000
