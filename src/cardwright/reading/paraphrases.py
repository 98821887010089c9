"""A step in plainer words, by the rules of `paraphrases.txt`."""

from __future__ import annotations

import re
from functools import cache
from pathlib import Path

from cardwright.cards.card import RANKS

_VERBS = {
    "taken": "take", "chosen": "choose", "drawn": "draw", "dealt": "deal", "laid": "lay",
    "shown": "show", "put back": "put", "put": "put", "cut": "cut", "looked at": "look at",
    "peeked at": "peek at", "thought of": "think of", "dropped": "drop", "flipped": "flip",
    "spelt": "spell", "buried": "bury", "thrown": "throw", "hidden": "hide",
    **{f"{x}d": x for x in ("place", "replace", "move", "remove", "shuffle", "note", "memorise")},
    **{f"{x}ed": x for x in ("pick", "select", "return", "turn", "remember", "gather", "discard")},
    **{f"{x}ed": x for x in ("count", "push", "insert")},
}  # fmt: skip


@cache
def _rules() -> list[tuple[re.Pattern[str], str]]:
    text = Path(__file__).with_suffix(".txt").read_text(encoding="utf-8")
    macros = {"DONE": "|".join(_VERBS), **dict(re.findall(r"(?m)^([A-Z]+) = (.*)$", text))}
    return [
        (re.compile(re.sub("|".join(macros), lambda x: macros[x[0]], old), re.I), new.strip())
        for old, new in re.findall(r"(?m)^(?!//)(.+) =>(.*)$", text)
    ]


def paraphrase(text: str) -> str:
    """A verb that a rule has moved is made active, and "9 PLURAL" becomes "nines"."""
    text = text.replace("’", "'")
    for pattern, new in _rules():

        def changed(found: re.Match[str], new: str = new) -> str:
            parts = [_VERBS.get(part.lower(), part) for part in found.groups("")]
            return " " + re.sub(r"\\(\d)", lambda n: parts[int(n[1]) - 1], new) + " "

        text = re.sub(r" (?=[.,;!]|'s)", "", " ".join(pattern.sub(changed, text).split()))
    return re.sub(r"(\d+) PLURAL", lambda n: f"{RANKS[int(n[1]) - 1]}s".replace("xs", "xes"), text)
