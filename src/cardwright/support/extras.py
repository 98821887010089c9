"""The libraries that come only with an extra."""

from __future__ import annotations

from importlib import import_module
from typing import Any

from cardwright.support.errors import CardwrightError


def require(module: str, extra: str, purpose: str) -> Any:
    try:
        return import_module(module)
    except ImportError:
        raise CardwrightError(
            f"{purpose} needs {module}, which is not installed",
            f'Install it with: pip install "cardwright[{extra}]"',
        ) from None
