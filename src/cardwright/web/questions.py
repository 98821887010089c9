"""What to ask a spectator at a free choice."""

from __future__ import annotations

import re

from cardwright.core import flow
from cardwright.core import syntax as s
from cardwright.deciding.best_play import BestPlay
from cardwright.deciding.games import Turn
from cardwright.engine.step_notes import noted, told
from cardwright.narrator.captions import aloud
from cardwright.narrator.english import capital
from cardwright.table.coercions import plain
from cardwright.table.offers import Fork, Gamble, Mixing
from cardwright.table.values import At, Pile
from cardwright.views.data import Data
from cardwright.views.strategy_words import cell, worth_words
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
    asked |= {
        "turn": _turn(showing),
        "secret": showing.role == "secret",
        "shows": [],
        "options": [],
        "random": "Any",
    }
    freedom = MOVES[statement.form].freedom if isinstance(statement, s.Move) else None
    asked["sentence"] = re.sub(r"(, and complete the cut)?: .*", ".", asked["sentence"])
    if isinstance(offer, Gamble):
        asked["sentence"] = "That is a matter of luck."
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
            option["cards"] = [cards[offer.outcome(case)].id]
        asked["touch"] = "Touch the pile where you want to cut it."
    if isinstance(how := MOVES[statement.form].traffic, Names):
        asked |= _naming(showing, fork, statement, how, asked["options"])
    if showing.player and showing.turn:
        asked |= _deciding(showing.player.best, showing.turn, asked["options"])
    return asked


def _deciding(best: BestPlay, turn: Turn, options: list[Data]) -> Data:
    """No card is turned up for it, and each option says what it is worth."""
    for option, value, after in zip(options, turn.options, turn.after, strict=False):
        worth = worth_words(best.worth(after), bool(best.game.goal))
        option["label"] = f"{capital(cell(plain(value)))}: {worth}"
    return {"sentence": "Your decision.", "shows": [], "random": None}


def _option(showing: Showing, fork: Fork, case: int) -> Data:
    table, item = showing.table, fork.offer.outcome(case)
    option: Data = {"answer": f"{case:x}", "cards": []}
    if isinstance(item, At):
        tag = table.stage.legend.meaning[table.symbol_at(item)].tag
        return {**option, "label": str(item.index + 1), "cards": [tag]}
    if isinstance(item, bool):
        return {**option, "label": "Again" if item else "Stop"}
    if isinstance(item, Pile):
        return {**option, "label": showing.captions.names.pile(item.name)}
    return {**option, "label": aloud(noted(table, item))}


def _naming(showing: Showing, fork: Fork, move: s.Move, how: Names, options: list[Data]) -> Data:
    """No name from the script is given to a spectator."""
    names, offer = showing.captions.names, fork.offer
    source = MOVES[move.form].operands(move)[how.options][0]
    if cards := [card for option in options for card in option["cards"]]:
        which = f"any card of {names.pile(offer.outcome(0).pile.name)}"
        which = which if names.sort(source) == "pile" else "any of the outlined cards"
        # One cannot think of a card without seeing it.
        asked = {"sentence": f"{'Take' if how.holds else 'Choose'} {which}.", "touch": "Touch it."}
        return {**asked, "shows": [] if how.holds else cards}
    if not isinstance(source, s.Range):
        return {"sentence": "Which will it be?"}
    first, last = (told(showing.table, offer.outcome(case)) for case in (0, offer.cases - 1))
    verb = "Think of" if showing.role == "secret" else "Choose"
    asked = {"sentence": f"{verb} a number from {first} to {last}."}
    return asked | _on_the_cards(showing, fork, move, options, f"{first} to {last}")


def _on_the_cards(
    showing: Showing, fork: Fork, choice: s.Move, options: list[Data], extent: str
) -> Data:
    """A number that at once counts cards off a pile, or into one, is given by touching the pile."""
    later = showing.play.program.code[showing.play.index + 1 :]
    move = next((line for line in later if not isinstance(line, s.Say | s.Remark)), None)
    if not isinstance(move, s.Move):
        return {}
    declared, name = MOVES[move.form], s.Name(choice.name or "", span=choice.span)
    operands = declared.operands(move)
    counts = (
        operands.get("count") == [name] and "bottom" not in move.form and declared.verb != "bring"
    )
    pile = operands.get("source") or operands.get("pile") if counts else operands.get("target")
    if not (pile and (counts or operands.get("position") == [name])):
        return {}
    cards = showing.words.cards_named(pile[0], {})
    for case, option in enumerate(options):
        number = fork.offer.outcome(case)
        option["cards"] = cards[number - 1 : number] if number > 0 else []
    how = f"{capital(move.form.partition(' {')[0])} as many cards as you like, from {extent}."
    if not counts:
        return {"sentence": f"Choose a position from {extent}.", "touch": "Touch the place."}
    return {"sentence": how, "touch": "Touch the last of them."}


def _turn(showing: Showing) -> str:
    """Which time round it is, in the innermost loop that knows its length."""
    index, code = showing.play.index, showing.play.program.code
    heads = [n for n, p in enumerate(code[:index]) if isinstance(p, flow.NextLap) and p.to > index]
    if not heads:
        return ""
    done = showing.laps_run[heads[-1]]
    return f"{done} of {done + showing.table.laps[-1]}"
