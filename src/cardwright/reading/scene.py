"""The trick so far: its script, a few runs of it, and what its words now point to."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from random import Random

from cardwright.core import flow
from cardwright.core import syntax as s
from cardwright.engine.program import Play, Program
from cardwright.language.definitions import written_out
from cardwright.language.names import ABOUT_ALL_RUNS, free_names
from cardwright.language.parser import parse_script
from cardwright.language.script import Script, read
from cardwright.narrator.sorts import Sort, Sorts
from cardwright.support.errors import ScriptError
from cardwright.table.coercions import snapshot
from cardwright.table.offers import Fork
from cardwright.table.values import CONSTANTS, Dropped, FalseClaim, Impossible, Pile, Value
from cardwright.vocabulary import MOVES
from cardwright.vocabulary.traffic import Inserts, Lifts, Names

# What a step may change in the telling, without moving a card. A script keeps it as a comment.
HINT = re.compile(r"# (holding|aside|handed|that card|that pile|row|crossed): (.+)")
OUT_OF_PLAY = ("discards", "fingers", "pocket", "spare")
OPENING = "pile deck = standard  # in any order"
UNORDERED = "  # in no set order"  # marks cards whose order the words did not give

_RUNS, _MOST_STEPS = 5, 3_000


@dataclass(frozen=True)
class Focus:
    """Piles, cards and numbers are as a script writes them."""

    home: str = "deck"  # the pile in hand
    worked: str = ""  # the last that was drawn on, or reordered
    pile: str = ""  # "that pile"
    card: str = ""  # "that card"
    it: str = ""  # whichever of those two was mentioned last
    is_part: bool = False  # whether the cards last handled are only some of that pile
    is_in_place: bool = False  # and whether they were seen or turned where they lie
    taken: str = ""  # where cards last went from a pile, and what was left behind
    left: str = ""
    row: tuple[str, ...] = ()  # the piles on the table, in the order in which they were made
    aside: tuple[str, ...] = ()
    handed: str = ""  # to the spectator, while there were other piles
    cards: tuple[tuple[str, str], ...] = ()  # each named card, and who has seen it
    numbers: tuple[str, ...] = ()
    chosen: tuple[str, ...] = ()  # the names that the spectator has chosen


@dataclass
class Scene:
    """It `is_open` if more may be added to the block that its script ends in."""

    source: str = ""
    focus: Focus = field(default_factory=Focus)
    is_open: bool = False

    @cached_property
    def script(self) -> Script:
        last = next((x for x in reversed(self.source.splitlines()) if x.strip()[:1] not in "#"), "")
        body = " " * (len(last) - len(last.lstrip()) + 4) * last.rstrip().endswith(":")
        return read(f'{self.source}\n{body}say ""' if body or not last else self.source, "")

    @property
    def has_deck(self) -> bool:
        return self.script.has(s.NewPile)

    @cached_property
    def sorts(self) -> dict[str, Sort]:
        return Sorts(self.script).sorts

    @cached_property
    def runs(self) -> list[Play]:
        """Those that get through the last line once. They go on past a false claim."""
        program = Program.as_written(self.script, settings={} if self.script.gaps else None)
        for name in (*self.sorts, *CONSTANTS):
            program.stage.variable(name)  # so that any of them can be asked about
        ends = (n for n, line in enumerate(program.code) if not isinstance(line, flow.Jump))
        last, ending = max(ends), self.source.rstrip().rpartition("\n")[2]
        is_inside = ending.startswith(" ") or ending.endswith(":")
        runs = []
        for random in map(Random, range(_RUNS)):

            def decide(fork: Fork, random: Random = random) -> int:
                return fork.offer.random_case(random)

            play = Play(program, decide)
            with suppress(Impossible):
                while not play.is_over and play.steps < _MOST_STEPS:
                    index = play.index
                    try:
                        if _is_about_all_runs(program.code[index]):
                            play.index += 1
                        else:
                            play.step()
                    except (FalseClaim, Dropped):
                        play.index += 1
                    if index == last and is_inside and self.is_open:
                        break
                runs += [play] * (play.steps < _MOST_STEPS)
        return runs

    def values(self, text: str) -> list[Value]:
        """In each run in which it has one. A pile stays a pile."""
        found: list[Value] = []
        try:
            (line,) = written_out(parse_script(f"observe {text}"))
        except ScriptError:
            return []
        (node,) = s.expressions(line)
        for run in self.runs if not any(free_names(node, self.sorts.keys())) else ():
            with suppress(ScriptError, Impossible):
                value = run.program.expressions.reader(node)(run.table)
                found.append(value if isinstance(value, Pile) else snapshot(run.table, value))
        return found

    def has_cards(self, pile: str) -> bool:
        return bool(pile) and any(self.values(f"size({pile})"))

    @cached_property
    def behaviour(self) -> Hashable:
        """Readings that agree in this do the same thing."""
        tables = [(tuple(run.cases), sorted(filter(None, run.table.piles))) for run in self.runs]
        lines = (self.script.text(x) for x in self.script.parts if _is_not_seen_on_the_table(x))
        asked = [sorted(line.removeprefix("claim ").split(" is ", 1)) for line in lines]
        pile = self.focus.pile or self.focus.home
        home = self.focus.home if self.has_cards(self.focus.home) else pile
        sizes = self.values(f"[size({home}), size({pile})]")
        return repr(
            (
                tables,
                asked,
                sizes,
                self.values(f"[{', '.join(f'copy({x})' for x in self.focus.row[1:])}]"),
            )
        )

    def then(self, lines: str, is_open: bool = False) -> Scene:
        """It raises `ScriptError` if these lines have a mistake."""
        after = Scene(f"{self.source}{lines}\n" if lines else self.source, self.focus, is_open)
        first, focus = self.source.count("\n") + 1, self.focus
        parts = [x for x in after.script.parts if isinstance(x, s.Line) and not x.span.via]
        for number, line in enumerate(lines.splitlines(), first):
            if hint := HINT.fullmatch(line.strip()):
                focus = _hinted(focus, hint[1], hint[2])
            for part in (x for x in parts if after.script.line(x) == number):
                focus = after._followed(focus, part, self)
        after.focus = focus
        return after

    def _followed(self, focus: Focus, line: s.Line, before: Scene) -> Focus:
        match line:
            case s.NewPile(name) if not before.has_cards(focus.home) or name == "deck":
                return replace(focus, home=name, pile=name, it=name)
            case s.Move(form, _, str(name)) if isinstance(MOVES[form].traffic, Names):
                return self._naming(replace(focus, chosen=(*focus.chosen, name)), name, "spectator")
            case s.Let(name, s.Call("size", (s.Name(pile),))) if self.sorts.get(pile) == "pile":
                return self._naming(_hinted(focus, "that pile", pile), name, "")
            case s.Let(name):
                return self._naming(focus, name, "")
            case s.Cue((s.Name(name),), "show") if self.sorts.get(name) == "pile":
                return _hinted(focus, "that pile", name)
            case s.Observe(s.Name(name)) | s.Cue((s.Name(name),), "show" | "predict"):
                who = "spectator" if getattr(line, "kind", "") == "show" else "performer"
                is_foretold = getattr(line, "kind", "") == "predict"
                cards = tuple(
                    (x, who if x == name and (is_foretold or not seen) else seen)
                    for x, seen in focus.cards
                )
                return replace(focus, cards=cards)
            case s.Claim(s.Compare(s.Call("size", (s.Name(pile),)), "is", s.Literal(size))) if size:
                return _hinted(
                    focus, *(("that card", f"top({pile})") if size == 1 else ("that pile", pile))
                )
            case s.Move():
                return self._moved(focus, line, before)
            case s.Branch((s.Arm(s.Node() as test), *_)):
                tested = (x for x in s.walk(test) if self._is_a_card(x, before))
                card = next(map(self.script.text, tested), "")
                return replace(focus, card=card, it=card) if card else focus
        return focus

    def _is_a_card(self, part: s.Node, before: Scene) -> bool:
        is_a_place = isinstance(part, s.Name | s.Index | s.Call) and not part.span.via
        return is_a_place and bool(before.values(f"pile_of({self.script.text(part)})"))

    def _naming(self, focus: Focus, name: str, who: str) -> Focus:
        match self.sorts[name]:
            case "card":
                others = tuple(card for card in focus.cards if card[0] != name)
                return replace(_pointing_at(focus, name), cards=(*others, (name, who)))
            case "number":
                return replace(focus, numbers=(*focus.numbers, name))
            case "pile":
                return replace(focus, pile=name, it=name)
        return focus

    def _moved(self, focus: Focus, move: s.Move, before: Scene) -> Focus:
        declared = MOVES[move.form]
        given = {
            name: [self.script.text(x) for x in parts]
            for name, parts in declared.operands(move).items()
        }
        if any(
            isinstance(x, s.Loop) and x.name in {*_each(given.values())} for x in self.script.parts
        ):
            return replace(focus, is_part="c" in given.get("thing", ()), is_in_place=False)
        source = "".join(given.get("source", given.get("pile", [])))
        targets, thing = (
            given.get("targets", given.get("target", [])),
            "".join(given.get("thing", "")),
        )
        is_a_pile = any(
            isinstance(value, Pile)
            for value in before.values(thing or "0") or self.values(thing or "0")
        )
        if source and (source == focus.worked or not before.has_cards(focus.home)):
            focus = replace(focus, home=source)
        pile = (
            targets[0] if targets and not targets[1:] else source or thing * is_a_pile or focus.pile
        )
        pile = focus.pile if pile in OUT_OF_PLAY[:2] else pile
        card = focus.card
        if thing and not is_a_pile:
            end = "top" if getattr(declared.traffic, "on_top", False) else "bottom"
            is_moved = isinstance(declared.traffic, Inserts) and not thing.isidentifier()
            branches = (x for x in self.script.parts if isinstance(x, s.Branch))
            may_not_be = is_moved and any(move in s.walk(x) for x in branches)
            card = "" if may_not_be else f"{end}({targets[0]})" if is_moved else thing
        elif given.get("count") == ["1"] and isinstance(declared.traffic, Lifts):
            thing, card = "a card", f"top({targets[0]})"
        elif not card.isidentifier():
            card = ""
        if isinstance(declared.traffic, Lifts) and not targets[1:]:
            focus = replace(focus, taken=targets[0], left=source)
        # A pile keeps its number while others are emptied, until a new one is made.
        known = (focus.home, *OUT_OF_PLAY, *focus.row, *focus.chosen)
        made = [x for x in targets if x not in known]
        is_one_pile = self.has_cards(focus.home) and targets == [focus.home]
        is_joined = is_a_pile and any(map(before.has_cards, targets))
        is_part = bool(thing and not is_a_pile) or is_joined or (not targets and len(given) > 1)
        row = (
            [*(filter(self.has_cards, focus.row) if made or is_one_pile else focus.row), *made]
            if len(targets) == 1
            else targets * (not {*targets} < {*focus.row})
        )
        return replace(
            focus,
            worked=source or pile * (declared.verb == "gather") or focus.worked,
            pile=pile,
            card=card,
            is_part=is_part,
            is_in_place=is_part and declared.verb == "turn",
            it=card if thing and not is_a_pile else pile,
            row=tuple(dict.fromkeys(row or focus.row)),
            handed=focus.handed * self.has_cards(focus.handed),
            aside=tuple(x for x in focus.aside if x not in (source, thing) and self.has_cards(x)),
        )


def _is_about_all_runs(line: flow.Instruction) -> bool:
    return isinstance(line, s.Claim) and getattr(line.test, "function", "") in ABOUT_ALL_RUNS


def _each(lists: Iterable[list[str]]) -> Iterable[str]:
    return (item for items in lists for item in items)


def _is_not_seen_on_the_table(part: s.Node) -> bool:
    is_choice = isinstance(part, s.Move) and MOVES[part.form].freedom is not None
    if isinstance(part, s.Loop) and isinstance(part.over, s.Call):
        return part.over.function != "letters"
    return is_choice or isinstance(part, s.Claim | s.Assume | s.Let | s.Observe | s.Loop | s.Report)


def _pointing_at(focus: Focus, card: str) -> Focus:
    return replace(focus, card=card, it=card, is_part=True, is_in_place=True)


def _hinted(focus: Focus, hint: str, what: str) -> Focus:
    match hint:
        case "holding":
            aside = tuple(pile for pile in focus.aside if pile != what)
            if what == focus.taken and focus.left in focus.row:  # it was never on the table
                focus = replace(focus, row=tuple(x for x in focus.row if x != what))
            focus = replace(focus, home=what, worked=what, aside=aside)
        case "aside":
            return replace(focus, aside=(*focus.aside, what))
        case "handed":
            return replace(focus, handed=what)
        case "row":
            return replace(focus, row=tuple(what.split(", ")))
        case "crossed":
            upper, lower = what.split(", ")
            return replace(focus, taken=upper, left=lower)
        case "that card":
            return _pointing_at(focus, what)
    return replace(focus, pile=what, it=what, is_part=False, is_in_place=False)
