"""Reading `[c for c in pile if test]` by trying the shuffled cards, and not every place."""

from __future__ import annotations

from cardwright.core import syntax as s
from cardwright.engine.expressions import Expressions, Scope
from cardwright.support.errors import ScriptError
from cardwright.table.legend import Mixture, Undrawn
from cardwright.table.table import LookFor, Table
from cardwright.table.values import Impossible, Pile, Value

_MOST_SOUGHT = 4


@s.node
class Found(s.Shortcut):
    """The cards of a pile that pass a test, which does not depend on where the card lies."""

    each: s.Each

    @property
    def stands_for(self) -> s.Each:
        return self.each


class Finder:
    def __init__(self, expressions: Expressions, each: s.Each, scope: Scope) -> None:
        self.place_by_place = expressions.reader(each, scope)
        self.source = expressions.reader(each.source, scope)
        self.result_for = expressions.for_one(each, scope)

    def __call__(self, table: Table) -> Value:
        pile = self.source(table)
        if not (isinstance(pile, Pile) and (mixture := _sole_shuffle(table, pile))):
            return self.place_by_place(table)
        number, place = mixture
        (pool,), cards = table.mixtures[number].rows, table.piles[pile.slot]
        try:
            hopeful = [card for card in pool if self._would_pass(table, card)]
            others = (at for at in table.cards_of(pile) if cards[at.index] != place)
            found = tuple(at for at in others if self.result_for(table, at) is not None)
        except (Impossible, ScriptError):
            return self.place_by_place(table)
        if not hopeful:
            return found
        if len(hopeful) == 1 and not found and cards.count(place) == len(pool):
            return (
                _named_in_mixture(table, number, hopeful[0]),
            )  # it is sure to be here somewhere
        if len(hopeful) <= _MOST_SOUGHT:
            raise LookFor(number, hopeful[0])
        return self.place_by_place(table)

    def _would_pass(self, table: Table, card: str) -> bool:
        trial, away = table.copy(), table.stage.away
        trial.piles[away.slot] += card
        return self.result_for(trial, away.at(trial.size(away) - 1)) is not None


def _sole_shuffle(table: Table, pile: Pile) -> tuple[int, str] | None:
    """The mixture and symbol of the pile's unnamed undrawn places, if all are of one shuffle."""
    meaning = table.stage.legend.meaning
    lying = {card: meaning[card] for card in set(table.piles[pile.slot])}
    match [
        (c, face) for c, (face, _, tag) in lying.items() if isinstance(face, Undrawn) and not tag
    ]:
        case [(place, Undrawn(mixture=number))] if table.mixtures[number].starts is None:
            pool = table.mixtures[number].rows[0]
            if not any(isinstance(meaning[card].face, Undrawn) for card in pool):
                return number, place
    return None


def _named_in_mixture(table: Table, number: int, card: str) -> Value:
    legend = table.stage.legend
    if (tag := legend.meaning[card].tag) is None:
        tag = table.last_tag = table.last_tag + 1
        named = legend.symbol[legend.meaning[card]._replace(tag=tag)]
        mixture = Mixture((table.mixtures[number].rows[0].replace(card, named),))
        table.mixtures = (*table.mixtures[:number], mixture, *table.mixtures[number + 1 :])
    return table.stage.named[tag]
