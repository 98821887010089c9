"""Every job that the page can ask for, wherever it runs: in a worker process or in the browser."""

from __future__ import annotations

import json
from collections.abc import Callable

from cardwright.reading.hints import add_readings
from cardwright.support import limits
from cardwright.support.budget import budget
from cardwright.support.errors import CardwrightError
from cardwright.support.limits import LimitReached
from cardwright.views.data import Data, error_data
from cardwright.web import deal_jobs, gallery, monte_jobs, route_jobs, step_jobs, trick_jobs
from cardwright.web.request import Given

_SCREENS = gallery, trick_jobs, step_jobs, deal_jobs, route_jobs, monte_jobs
JOBS = {name: job for screen in _SCREENS for name, job in screen.JOBS.items()}


def reply(request: str, send: Callable[[str], None], megabytes: int = limits.MEGABYTES) -> None:
    """Sends lines of JSON: any progress, and then a result or an error."""
    asked = json.loads(request)

    def progress(text: str, **more: object) -> None:
        send(json.dumps({"progress": text, **more}))

    send(json.dumps(answer(asked["job"], Given(asked["given"], progress, megabytes))))


def answer(job: str, given: Given) -> Data:
    try:
        if job not in JOBS:
            raise CardwrightError("there is no such job")
        with budget.limited(limits.SECONDS, given.megabytes):
            return {"result": JOBS[job](given)}
    except CardwrightError as error:
        error.hint = error._page_hint or error.hint
        add_readings(error)
        return error_data(error)
    except LimitReached as reached:
        return {"error": {"message": f"Undecided: {reached}."}}
    except MemoryError:
        return {"error": {"message": "Undecided: the memory limit ran out."}}
