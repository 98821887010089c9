"""What to say about a theorem, in whichever medium."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from itertools import groupby

from cardwright.language.trick import script_of
from cardwright.prover import Theorem
from cardwright.support.wording import counted, joined
from cardwright.views.claims import what_is_proved

_OUTCOMES = {
    "proved": "works",
    "refuted": "fails",
    "undecided": "undecided",
    "no run": "has no run",
}
_BOUNDS = {
    "x <= #": "up to {0}",
    "x < #": "less than {0}",
    "x >= #": "{0} or more",
    "x is #": "{0}",
    "x >= # and x <= #": "{0} to {1}",
    "# <= x and x <= #": "{0} to {1}",
}
_MOST_RUNS, _MOST_ROWS = 14, 12


def setting_text(setting: Mapping[str, object], labels: Mapping[str, str] = {}) -> str:
    def one(name: str, value: object) -> str:
        if name not in labels:
            return f"{name} = {value}"
        return f"{value} " + (
            re.sub(r"^(\w+)s\b", r"\1", labels[name]) if value == 1 else labels[name]
        )

    return ", ".join(one(*pair) for pair in setting.items())


def _labels(theorem: Theorem) -> Mapping[str, str]:
    return script_of(theorem.trick).labels if theorem.trick else {}


def extent(theorem: Theorem) -> str:
    def one(name: str, text: str) -> str:
        first, _, last = (end.strip() for end in text.partition(".."))
        if label := _labels(theorem).get(name):
            return f"{first} {f'to {last}' if last else 'or more'} {label}"
        return f"every {name} from {first} {f'to {last}' if last else 'up'}"

    return joined([one(*pair) for pair in theorem.ranges.items()])


def condition_words(theorem: Theorem) -> str:
    """To follow "It works". A param with a label goes by that."""
    condition, (name, *others) = theorem.condition or "true", theorem.ranges
    if others or not (label := _labels(theorem).get(name)):
        return f"exactly when {condition}"
    for shape, words in _BOUNDS.items():
        if found := re.fullmatch(
            shape.replace("x", re.escape(name)).replace("#", r"(\d+)"), condition
        ):
            return f"with {words.format(*found.groups())} {label}, and with no other number"
    return f"with n {label} exactly when " + re.sub(rf"\b{re.escape(name)}\b", "n", condition)


def headline(theorem: Theorem) -> str:
    if theorem.verdict == "proved":
        lead = "Proved" if theorem.claims else "No claim to prove. Every move is possible,"
        return f"{lead} for {extent(theorem)}."
    if theorem.condition:
        is_never = theorem.condition == "false"
        return "It never works." if is_never else f"It works {condition_words(theorem)}."
    if theorem.verdict == "refuted":
        return "Refuted: it does not always work."
    return "Undecided: no setting was seen to fail, but that is no proof."


def remarks(theorem: Theorem, cites: bool = True) -> Iterator[str]:
    if theorem.condition and theorem.verdict != "proved":
        yield f"That is proved for {extent(theorem)}."
    if theorem.condition not in (None, "false"):
        yield from what_is_proved(theorem, cites)
    if empty := next((x for x, verdict in theorem.checked if verdict == "no run"), None):
        yield f"With {setting_text(empty)}, `assume` drops every run, so it does not work."
    if theorem.guess:
        fixed = {"true": "it always works", "false": "it never works"}
        yield f"A guess, not proved: {fixed.get(theorem.guess, f'it works when {theorem.guess}')}."
    if theorem.reason:
        yield f"There is no theorem, because {theorem.reason}."
    if theorem.first_failure:
        which = "The first that fails" if theorem.is_first else "The first that was seen to fail"
        yield f"{which} is {setting_text(theorem.first_failure, _labels(theorem))}."
    if theorem.condition:
        decided = sum(verdict != "undecided" for _, verdict in theorem.checked)
        yield f"It agrees with {counted(decided, 'setting')} tried one by one."


def table(theorem: Theorem) -> Iterator[str]:
    """The settings that were tried, by the values of the last name. It is for want of a theorem."""
    if theorem.condition:
        return
    yield f"Tried one by one, {counted(len(theorem.checked), 'setting')}:"
    *earlier, last = theorem.ranges
    rows: dict[tuple[str, str], list[int]] = {}
    for setting, verdict in theorem.checked:
        start = setting_text({name: setting[name] for name in earlier})
        rows.setdefault((start, verdict), []).append(setting[last])
    for (start, verdict), values in list(rows.items())[:_MOST_ROWS]:
        these = setting_text({last: _in_runs(values)}, _labels(theorem))
        yield f"  {start}{': ' * bool(start)}{_OUTCOMES[verdict]} for {these}"
    if len(rows) > _MOST_ROWS:
        yield f"  … and {counted(len(rows) - _MOST_ROWS, 'more row')}; the JSON has them all"


def _in_runs(numbers: list[int]) -> str:
    texts: list[str] = []
    for _, pairs in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        run = [number for _, number in pairs]
        texts += [f"{run[0]}..{run[-1]}"] if len(run) > 2 else map(str, run)
    more = [f"… {texts[-1]}"] if len(texts) > _MOST_RUNS else []
    return ", ".join(texts[:_MOST_RUNS] + more)
