"""What to ask a spectator at a free choice."""

from __future__ import annotations

from cardwright.core import flow
from cardwright.core import syntax as s
from cardwright.engine.step_notes import noted, told
from cardwright.narrator.captions import aloud
from cardwright.table.offers import Fork, Gamble, Mixing
from cardwright.table.values import At, Pile
from cardwright.views.data import Data
from cardwright.vocabulary import MOVES
from cardwright.vocabulary.traffic import Names
from cardwright.web.showing import Showing

_MOST_OPTIONS = 2_000


def question(showing: Showing, fork: Fork) -> Data:
    """`shows` are the cards to turn up for it, and `touch` says how to answer on the table."""
    script, offer = showing.script, fork.offer
    statement = showing.play.program.code[showing.play.index]
    line, text = script.line(statement), script.text(statement)
    asked: Data = {"line": line, "statement": text, **showing.captions.of(line, text)}
    asked |= {"turn": _turn(showing), "shows": [], "options": [], "random": "Any"}
    freedom = MOVES[statement.form].freedom if isinstance(statement, s.Move) else None
    if isinstance(offer, Mixing | Gamble):
        verb = freedom.prompt if freedom else "Try your luck"
        return {**asked, "prompt": showing.prompt, "random": verb}
    asked["prompt"] = showing.prompt or (freedom.prompt if freedom else "Another turn?")
    cases = range(min(offer.cases, _MOST_OPTIONS))
    asked["options"] = [_option(showing, fork, case) for case in cases]
    if offer.cases > _MOST_OPTIONS:
        asked["more"] = (
            f"The first {_MOST_OPTIONS:,} of {offer.cases:,} are listed. “Any” draws from them all."
        )
    if not isinstance(statement, s.Move):
        return {**asked, "sentence": "Will you have another turn?"}
    if freedom and freedom.is_depth:
        cards = showing.so_far.piles[showing.operands(statement, showing.table)[0].name]
        for case, option in enumerate(asked["options"]):
            option["card"] = cards[offer.outcome(case)].id
        asked["touch"] = "Touch the card to cut to, or say how many cards to lift."
    if isinstance(how := MOVES[statement.form].traffic, Names):
        asked |= _naming(showing, fork, statement, how, asked["options"])
    return asked


def _option(showing: Showing, fork: Fork, case: int) -> Data:
    table, item = showing.table, fork.offer.outcome(case)
    option: Data = {"answer": f"{case:x}"}
    if isinstance(item, At):
        tag = table.stage.legend.meaning[table.symbol_at(item)].tag
        return {**option, "label": str(item.index + 1), "card": tag}
    if isinstance(item, bool):
        return {**option, "label": "Again" if item else "Stop"}
    if isinstance(item, Pile):
        return {**option, "label": showing.captions.names.pile(item.name)}
    return {**option, "label": aloud(noted(table, item))}


def _naming(showing: Showing, fork: Fork, move: s.Move, how: Names, options: list[Data]) -> Data:
    names, offer = showing.captions.names, fork.offer
    name, source = names.of(move.name or ""), MOVES[move.form].operands(move)[how.options][0]
    if cards := [option["card"] for option in options if "card" in option]:
        # One cannot think of a card without seeing it.
        asked: Data = {"shows": [] if how.holds else cards}
        if names.sort(source) != "pile":
            asked["sentence"] = "Choose any of the outlined cards."
        return {**asked, "touch": "Touch a card, or give its position."}
    if not isinstance(source, s.Range):
        return {}
    first, last = (told(showing.table, offer.outcome(case)) for case in (0, offer.cases - 1))
    return {
        "sentence": f"Choose any number from {first} to {last}, and call it {name}.",
        "then": _next_use(showing, move),
    }


def _next_use(showing: Showing, choice: s.Move) -> str:
    """The move that the number is for, if that comes straight after."""
    later = showing.play.program.code[showing.play.index + 1 :]
    move = next((line for line in later if not isinstance(line, s.Say)), None)
    if not (isinstance(move, s.Move) and any(_is_name(p, choice.name) for p in s.walk(move))):
        return ""
    return str(
        showing.captions.of(showing.script.line(move), showing.script.text(move))["sentence"]
    )


def _is_name(node: object, name: str | None) -> bool:
    return isinstance(node, s.Name) and node.text == name


def _turn(showing: Showing) -> str:
    """Which time round it is, in the innermost loop that knows its length."""
    index, code = showing.play.index, showing.play.program.code
    heads = [n for n, p in enumerate(code[:index]) if isinstance(p, flow.NextLap) and p.to > index]
    if not heads:
        return ""
    done = showing.laps_run[heads[-1]]
    return f"{done} of {done + showing.table.laps[-1]}"
