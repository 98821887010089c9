"""Building a trick as the page does, through its jobs."""

from cardwright.web.jobs import answer
from cardwright.web.request import Given

AT_THE_END = 1 << 30


def job(name, **given):
    found = answer(name, Given(given, print))
    assert "error" not in found, found
    return found["result"]


class Builder:
    def __init__(self, source='trick "My trick"\n'):
        self.source, self.line = source, AT_THE_END

    @property
    def view(self):
        return job("steps", source=self.source, line=self.line)

    @property
    def sentences(self):
        rows = self.view["rows"]
        return ["".join(x if isinstance(x, str) else x["words"] for x in r["parts"]) for r in rows]

    def edit(self, action, **given):
        made = job("edit", source=self.source, line=self.view["line"], action=action, **given)
        self.source, self.line = made["source"], made["line"]

    def say(self, words, reading=None):
        """With no `reading` to pick, there must be no question."""
        found = job("offer", source=self.source, line=self.view["line"], words=words)
        assert (found["question"] is None) == (reading is None), (words, found["question"])
        self.edit("add", value=found["offers"][reading or 0]["lines"] or f"# {words}")
