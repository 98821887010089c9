"""The jobs behind the list of steps."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from random import Random

from cardwright.core import syntax as s
from cardwright.engine.performance import perform
from cardwright.engine.program import Program
from cardwright.engine.record import Step, TableCard
from cardwright.language.script import read
from cardwright.language.trick import parse, script_of
from cardwright.narrator.naming import Names
from cardwright.prover.claim_probes import claimed
from cardwright.reading.drafting import Draft, Offer, is_numbered
from cardwright.reading.finishing import finished
from cardwright.reading.rows import Edits, rows_of
from cardwright.reading.sentences import Slot
from cardwright.support.errors import CardwrightError, ScriptError
from cardwright.table.values import Dropped
from cardwright.views import reference
from cardwright.views.data import Data, value_data
from cardwright.views.endings import offered
from cardwright.web.request import Given

_SEEDS = 20


def _table(source: str, line: int) -> Data:
    """In one run, once it is first past the step at that line. A mistake leaves it empty."""
    with suppress(ScriptError):
        script, last = read(source, ""), Edits(source, line).place[0]
        program = Program.as_written(script, settings={} if script.gaps else None)
        random = Random(1)
        for _ in range(_SEEDS):
            with suppress(Dropped):
                run = perform(script, program, lambda fork: fork.offer.random_case(random))
                lines = [(*step.used_at[-1:], step.line)[0] for step in run.steps]
                start = next((n for n, x in enumerate(lines) if x >= line), len(lines))
                past = (n for n in range(start, len(lines)) if not line <= lines[n] <= last)
                if end := next(past, len(lines)):
                    return _tableau(run.steps[end - 1], Names(script))
                break
    return {"piles": {}, "tags": [], "labels": {}}


def _tableau(step: Step, names: Names) -> Data:
    def lying(card: TableCard) -> Data:
        return {"id": card.id, "card": value_data(card.card), "face_up": card.face_up}

    return {
        "piles": {
            x: list(map(lying, cards)) for x, cards in {**step.piles, "(held)": step.held}.items()
        },
        "tags": [[card, names.of(name)] for name, card in step.names.items()],
        "labels": {name: names.pile(name).removeprefix("the ") for name in step.piles},
    }


def _offers(source: str, line: int, offers: Iterable[Offer]) -> list[Data]:
    def one(offer: Offer) -> Data:
        return {**offer._asdict(), "table": _table(*Edits(source, line).added(offer.lines or "#"))}

    return list(map(one, offers))


def _in_hand(given: Given) -> tuple[str, int]:
    """The script and a row of it. If that row has gone, the last before it that is in no block."""
    source, line = given.get("source", str), given.get("line", int)
    rows = (x.first for x in rows_of(source) if x.first == line or (x.first < line and not x.depth))
    return source, max(rows, default=0)


def _steps(given: Given) -> Data:
    source, line = _in_hand(given)
    draft, rows, lines = Draft(source), rows_of(source), source.splitlines()
    piles, asking = [], None
    with suppress(ScriptError):
        names = Names(read(source, ""))
        spare = next(
            x for x in ("table", *(f"pile{n}" for n in range(1, 999))) if x not in names.sorts
        )
        piles = [
            *([x, names.of(x)] for x in names.sorts if x in names.places),
            [spare, "a new pile"],
        ]
        if (number := draft.next_sentence()) is not None:
            offers, question = draft.readings_of(number)
            asking = {
                "number": number,
                "question": question,
                "offers": _offers(source, draft.last_step, offers),
            }
    return {
        "rows": [
            {
                **row._asdict(),
                "parts": [x if isinstance(x, str) else x._asdict() for x in row.parts],
                "numbered": is_numbered(row.depth, row.kind, lines[row.first - 1]),
            }
            for row in rows
        ],
        "line": line,
        "table": _table(source, line),
        "piles": piles,
        "text": draft.text(),
        "asking": asking,
    }


def _offer(given: Given) -> Data:
    (source, line), question = _in_hand(given), None
    draft = Draft(source)
    if words := given.get("words", str, ""):
        offers, question = draft.readings(line, words)
    elif pile := given.get("pile", str, ""):
        offers = draft.for_card(line, pile, given.get("position", int))
    else:
        offers = draft.menu(line)
    return {"question": question, "offers": _offers(source, line, offers)}


def _slot(given: Given) -> Slot:
    start = given.get("start", int)
    rows = rows_of(given.get("source", str))
    for part in (part for row in rows for part in row.parts):
        if isinstance(part, Slot) and part.start == start:
            return part
    raise CardwrightError("That step has changed. Try again.")


def _pasted(draft: Draft, text: str) -> Draft:
    """A script takes the place of the steps. The text stays, to check it against."""
    fenced = re.search(r"```\w*\n(.*?)```", text, re.DOTALL)
    try:
        parse(fenced[1] if fenced else text)
    except ScriptError:
        if fenced:
            raise
        return draft.with_text(text).read_on()
    kept = Draft((fenced[1] if fenced else text).rstrip() + "\n\n")
    return Draft(kept.source + "".join(f"#? {sentence}\n" for sentence, _ in draft.text()))


def _is_sound(source: str) -> bool:
    with suppress(ScriptError):
        return bool(read(source, ""))
    return False


def _edit(given: Given) -> Data:
    (source, line), value = _in_hand(given), given.get("value", str, "")
    edits, draft, end = Edits(source, line), Draft(source), 1 << 30
    match action := given.get("action", str):
        case "add":
            source, line = edits.added(value)
            with suppress(ScriptError):
                longer = finished(source)
                source, line = longer, line + longer.count("\n") - source.count("\n")
        case "set":
            slot = _slot(given)
            value = re.sub(r'["\\]', "", value)
            source = source[: slot.start] + value + source[slot.end :]
        case "free":
            taken = set(re.findall(r"\w+", source))
            name = next(x for x in (*"nmkjh", *(f"n{n}" for n in range(2, 999))) if x not in taken)
            source, line = edits.left_to_the_spectator(source, _slot(given), name)
        case "paste":
            source, line = _pasted(draft, value).source, end
        case "take":
            source, line = draft.built(given.get("number", int), value).read_on().source, end
        case "tick" | "untick":
            source = draft.ticked(given.get("number", int), action == "tick").source
        case "up" | "down":
            source, line = edits.moved(action == "down")
        case "delete":
            source, line = edits.deleted()
            if _is_sound(draft.source) and not _is_sound(source):
                raise CardwrightError("A later step needs this one. Change or delete that first.")
        case "wrap":
            source, line = edits.wrapped(value)
    return {"source": source, "line": line}


def _endings(given: Given) -> Data:
    script = script_of(parse(given.get("source", str)))
    is_wanted = not (claimed(*script.statements) or script.unknowns) and script.has(s.Move)
    return {"endings": [list(one) for one in offered(script)] if is_wanted else []}


def _guide(given: Given) -> Data:
    text = "\n".join(sentence for sentence, _ in Draft(given.get("source", str)).text())
    return {"text": reference.for_an_assistant(text)}


JOBS: dict[str, Callable[[Given], Data]] = {
    "steps": _steps,
    "offer": _offer,
    "edit": _edit,
    "endings": _endings,
    "guide": _guide,
}
