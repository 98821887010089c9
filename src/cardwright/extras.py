"""Libraries that may be missing: the extras, and those that a browser cannot run."""

from __future__ import annotations

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from cardwright.errors import CardwrightError


@cache
def is_installed(module: str) -> bool:
    return find_spec(module) is not None


def require(module: str, extra: str, purpose: str) -> Any:
    try:
        return import_module(module)
    except ImportError:
        raise CardwrightError(
            f"{purpose} needs {module}, which is not installed",
            f'Install it with: pip install "cardwright[{extra}]"',
        ) from None
