"""Reports in a real browser, and users' text in them."""

import base64
import os
import re
import shutil
from pathlib import Path

import pandas as pd
import pytest
from playwright.sync_api import sync_playwright

import suave_env

POLICY = Path(suave_env.__file__).parent / "games" / "suave" / "policy.npz"
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium and not os.environ.get("CI"):
        pytest.skip("needs chromium")
    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=chromium, args=QUIET)
        yield browser
        browser.close()


def opened(browser, path):
    """The page, once it has loaded with no complaint and fetched nothing."""
    page, complaints, fetched = browser.new_page(), [], []
    page.on("console", lambda message: complaints.append(message.text))
    page.on("pageerror", complaints.append)
    page.on("request", lambda request: fetched.append(request.url))
    page.goto(Path(path).resolve().as_uri())
    assert complaints == []
    assert [url for url in fetched if not url.startswith("data:")] == [page.url]
    return page


@pytest.mark.slow
@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("balance --level 5", 0),
        ("balance --check --level 5 --agent idle --set levels.5.target.idle=[0.9,1]", 1),
        ("compare --set enemies.boss.hp=50 --agent masher", 0),
        ("sweep --vary enemies.boss.hp=50:150:50 --agent masher", 0),
        (
            "sweep --vary enemies.boss.hp=50:150:50 --vary player.hp=5:9:4 --level 5 "
            "--agent masher",
            0,
        ),
        (
            "tune --level 1 --free enemies.grunt.hp --agent masher "
            "--set enemies.grunt.hp=20 --set levels.1.target.masher=[0.4,1] --trials 4",
            0,
        ),
    ],
)
def test_a_report_leads_with_findings_and_needs_nothing_else(line, status, browser, suave):
    printed = suave(f"{line} --episodes 8 --out study", status)
    page = opened(browser, "study/report.html")
    assert page.locator("h2").first.inner_text() == "Findings"
    findings = page.locator("li").all_inner_texts()
    assert findings
    assert all(finding in printed.out for finding in findings)
    widths = [image.evaluate("image => image.naturalWidth") for image in page.locator("img").all()]
    assert min(widths) > 500


@pytest.mark.parametrize("name", ["<b>x</b>", "=cmd()", "+1", "@x", "-x"])
def test_a_kind_named_like_a_tag_or_a_formula_is_refused(name, suave):
    Path("odd.toml").write_text(f'[enemies."{name}"]\nlike = "grunt"', encoding="utf-8")
    assert "it must be a name" in suave("balance --config odd.toml", 2).err


@pytest.mark.slow
def test_an_agent_named_like_a_tag_or_a_formula_stays_text(browser, suave):
    name = "=<img src=x>$^$.npz"
    shutil.copy(POLICY, name)
    suave(f"balance --level 5 --agent '{name}' --skill novice --episodes 4 --out study")
    assert name in opened(browser, "study/report.html").locator("li").first.inner_text()
    assert set(pd.read_csv("study/episodes.csv")["agent"]) == {f"'{name}"}
    assert suave("watch study/episodes.csv --row 0 --save a.replay").err == ""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("typed", "name"),
    [("狙击手", "狙击手"), ("İblis", "iblis"), ("निशानची", "निशानची"), ("พลซุ่มยิง", "พลซุ่มยิง")],
)
def test_a_kind_may_be_named_in_any_script_and_plots_leave_it_to_the_browser(typed, name, suave):
    config = f'enemies."{typed}".like = "sniper"\nlevels.1.enemies = ["{typed}"]'
    Path("own.toml").write_text(config, encoding="utf-8")
    change = f"--set enemies.{typed}.dmg=9"
    suave(f"balance --config own.toml {change} --level 1 --agent idle --episodes 2 --out study")
    plots = re.findall(r"svg\+xml;base64,([^\"]+)", Path("study/report.html").read_text("utf-8"))
    assert any(f">{name}</text>" in base64.b64decode(plot).decode() for plot in plots)


def test_a_swept_name_is_not_read_as_mathematics_in_a_heat_map(suave):
    vary = "--vary 'levels.1.title=$^$,b' --vary player.hp=1:2:1"
    suave(f"sweep --set levels.1.title=a {vary} --level 1 --agent idle --episodes 1 --out study")
    plots = re.findall(r"svg\+xml;base64,([^\"]+)", Path("study/report.html").read_text("utf-8"))
    assert any(">$^$</text>" in base64.b64decode(plot).decode() for plot in plots)
