"""What every worker process needs: to be deaf to Ctrl-C, and to end when its parent does."""

from __future__ import annotations

import os
import subprocess
import sys
import time
from contextlib import suppress
from threading import Thread
from typing import Any

_WATCH_SECONDS = 0.2

# For starting one. Ctrl-C is for the parent, which keeps what has been found and stops the rest.
if sys.platform == "win32":
    APART: dict[str, Any] = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
else:
    APART: dict[str, Any] = {"start_new_session": True}


def end_with(parent: int) -> None:
    """A thread that waited for the input to end would hang NumPy's import on Windows."""
    import psutil

    def watch() -> None:
        with suppress(psutil.Error):
            process = psutil.Process(parent)
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(_WATCH_SECONDS)
        os._exit(0)

    Thread(target=watch, daemon=True).start()
