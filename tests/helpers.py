import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from textwrap import dedent

import psutil
import pytest

from cardwright import ScriptError, Trick, parse, prove, run, tricks
from cardwright.language.script import read


def script(text):
    """A trick from indented lines, or from one line with `;` between statements."""
    return parse(dedent(text).strip().replace("; ", "\n"))


def unvetted(text):
    """A generated trick. The engine must get right even the slips that `parse` would refuse."""
    return Trick("<script>", text, None, None, (), read(text, "<script>"))


def piles_after(text):
    """Each pile as text, with `^` after a card that is face up."""
    performance = run(script(text), seed=0)
    assert performance.ok, performance.failure
    return {
        name: " ".join(c.card.code + "^" * c.face_up for c in cards)
        for name, cards in performance.piles.items()
    }


def mistake(text):
    with pytest.raises(ScriptError) as caught:
        prove(script(text))
    return caught.value


@contextmanager
def command_running(*arguments):
    """The command as a process that answers to Ctrl-C, even if the tests run in the background."""
    with subprocess.Popen(
        [sys.executable, "-m", "cardwright", *arguments],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def has_ended(process):
    """Whether a psutil process ends within a minute."""
    for _ in range(600):
        with suppress(psutil.NoSuchProcess):
            if process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.1)
                continue
        return True
    return False


def catalogue(but=()):
    """Its names, as parameters. All but a few are left to the long tests."""
    few = "baby-hummer", "clock", "final-three", "key-card", "si-stebbins", "twenty-one"
    names = (name for name in tricks() if name not in but)
    return [pytest.param(name, marks=[pytest.mark.long] * (name not in few)) for name in names]
