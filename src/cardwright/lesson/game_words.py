"""Why a game goes as it does: its best play, or what its sights tell."""

from __future__ import annotations

from fractions import Fraction

from cardwright.language.script import Script
from cardwright.lesson.pictures import Picture, Table
from cardwright.prover import Proof
from cardwright.support.wording import counted, probability
from cardwright.views.crib_cells import crib_rows
from cardwright.views.strategy_words import leak_line, strategy_cribs, strategy_lines, worth_words

_MOST_ROWS = 30


def game_reasons(script: Script, proof: Proof) -> tuple[str, list[str | Picture]]:
    """The idea, and the rest."""
    if proof.strategy is None:
        if proof.leak:
            return "What is seen gives something away.", [leak_line(proof.leak)]
        return (
            "Whatever is seen, it is just as likely for one value of the secret as for another. "
            "So seeing it leaves the odds where they were."
        ), []
    best = proof.strategy._best
    worth = worth_words(best.value, True) if script.goal else probability(best.value or Fraction(0))
    idea = f"The best play {'gives' if script.goal else 'wins with probability'} {worth}."
    positions = counted(len(best.game.beliefs), "position")
    method = (
        f"What has been seen and decided can leave the player in {positions}. Working back from "
        "the end, each option is worth what follows it with the best play, and the player takes "
        "the one that is worth most. So no other way of playing does better."
    )
    cribs = (crib for crib in strategy_cribs(proof.strategy) if len(crib.rows) <= _MOST_ROWS)
    tables = [Table("", crib_rows(crib)) for crib in cribs]
    return idea, [" ".join(strategy_lines(proof.strategy)), *tables, method]
