"""The tricks that come with Cardwright, and loading any trick by name or path."""

from __future__ import annotations

import os
from pathlib import Path

from cardwright.language.trick import Trick, parse
from cardwright.support import limits
from cardwright.support.errors import CardwrightError, did_you_mean
from cardwright.support.files import read_text

_FOLDER = Path(__file__).parent


def tricks() -> list[str]:
    """The names of the tricks in the catalogue."""
    return sorted(file.stem for file in _FOLDER.glob("*.trick"))


def load(trick: str | os.PathLike[str]) -> Trick:
    """The trick in the file at that path or, if there is none, in the catalogue by that name."""
    name = os.fspath(trick)
    if name in tricks() and not os.path.isfile(name):
        return parse((_FOLDER / f"{name}.trick").read_text(encoding="utf-8"), name)
    if not os.path.exists(name):
        folder = Path(name).parent
        files = [str(file) for file in folder.glob("*.trick")] if os.path.isdir(folder) else []
        hint = did_you_mean(name, [*tricks(), *files]) or "`cardwright list` shows the catalogue."
        raise CardwrightError(f"there is no file or catalogue trick called '{name}'", hint)
    return parse(read_text(Path(name), limits.SCRIPT_CHARACTERS), name)
