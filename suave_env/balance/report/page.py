"""`report.html`: one page with its plots inside it, and no script."""

import base64
import io
import warnings
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import suave_env
from suave_env.engine.storage import write_atomically

if TYPE_CHECKING:
    from matplotlib.figure import Figure


_TITLES = {
    "balance": "How hard are the levels?",
    "campaign": "Where do players quit?",
    "calibrate": "How good are the testers?",
    "compare": "What does the change do?",
    "sweep": "What does this number do?",
    "tune": "Which numbers meet the targets?",
}


class Marked(str):
    """A cell of a table that deserves a second look."""


class Verbatim(str):
    """Text with a user's own words in it, in which a backquote marks no code."""


class Grid(NamedTuple):
    """A table, as text."""

    headings: list[str]
    rows: list[list[str]]
    caption: str = ""


@dataclass
class Section:
    title: str
    text: str
    figures: list["Figure"] = field(default_factory=list)
    grids: list[Grid] = field(default_factory=list)
    maps: list[Any] = field(default_factory=list)
    """Each a `maps.Picture`."""
    pins: list[str] = field(default_factory=list)
    """What the numbers on the maps stand for."""
    are_maps_paired: bool = False
    """Whether the maps stand side by side in twos, if they are not too wide for that."""


def write_report(study: Any, sections: list[Section], command: str, path: Path) -> None:
    """The template reads the `Study`'s name, config and findings."""
    import jinja2

    pages = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    pages.filters["picture"] = _as_data_url
    pages.tests["marked"] = lambda cell: isinstance(cell, Marked)
    pages.tests["verbatim"] = lambda text: isinstance(text, Verbatim)
    page = pages.get_template("page.html").render(
        title=study.title or _TITLES[study.name],
        study=study,
        sections=sections,
        command=command,
        episodes=sum(map(len, study.played.values())),
        policies={
            player.digest: player.name + (f" for level {player.level}" if player.is_copy else "")
            for player in (cell.player for cell in study.played)
            if player.digest
        },
        version=suave_env.__version__,
    )
    write_atomically(path, page.encode())


def _as_data_url(figure: "Figure") -> str:
    """An SVG whose text the browser sets, since it has fonts for every script and we do not."""
    from matplotlib import rc_context

    picture = io.BytesIO()
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "same"}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        figure.savefig(picture, format="svg", dpi=150, metadata={"Creator": None, "Date": None})
    return f"data:image/svg+xml;base64,{base64.b64encode(picture.getvalue()).decode()}"
