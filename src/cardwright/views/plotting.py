"""What all plots share: matplotlib as an optional extra, one look, and saving."""

from __future__ import annotations

import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cardwright.support.errors import CardwrightError
from cardwright.support.extras import require
from cardwright.support.files import write_file

if TYPE_CHECKING:
    from matplotlib.figure import Figure

INK, RED, GREEN, GOLD = "#1f3a5f", "#c62828", "#2e7d5b", "#b8860b"

_STYLE: dict[Any, Any] = {
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlelocation": "left",
    "text.parse_math": False,  # a user's $ is a dollar sign
    "svg.hashsalt": "cardwright",
}


def check_can_plot(path: Path) -> None:
    if path.suffix.lower() not in (".svg", ".png"):
        raise CardwrightError(f"--plot writes .svg or .png, and '{path.name}' is neither")
    require("matplotlib", "plot", "--plot")


@contextmanager
def figure(path: Path, width: float = 8, height: float = 5) -> Iterator[Figure]:
    """A figure to draw on, which is then saved to `path`."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    with rc_context(_STYLE):
        drawing, image = Figure((width, height), dpi=150, layout="constrained"), io.BytesIO()
        yield drawing
        drawing.savefig(image, format=path.suffix[1:].lower())
    write_file(path, image.getvalue())
