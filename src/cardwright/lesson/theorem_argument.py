"""Telling a theorem for every size."""

from __future__ import annotations

from cardwright.core import syntax as s
from cardwright.explaining.argument import Argument
from cardwright.language.parser import parse_value
from cardwright.narrator.phrases import Phrases
from cardwright.prover import Theorem
from cardwright.support.wording import joined, spans
from cardwright.views import theorem_words


def statement(theorem: Theorem, phrases: Phrases) -> str:
    if theorem.verdict == "proved":
        return f"It works for {theorem_words.extent(theorem)}."
    if theorem.condition and theorem.condition != "false":
        extent = theorem_words.extent(theorem)
        return f"For {extent}, it works exactly when {_condition(theorem, phrases)}."
    return " ".join([theorem_words.headline(theorem), *theorem_words.remarks(theorem)])


def _condition(theorem: Theorem, phrases: Phrases) -> str:
    with phrases.calling_all({name: name for name in theorem.ranges}):
        return phrases.clause(parse_value(theorem.condition or "true"))


def scope(argument: Argument, phrases: Phrases) -> str:
    """The settings for which the argument that follows was worked out."""
    assert argument.theorem
    if argument.in_general:
        tried = [
            f"{name} = {spans(values)}"
            for name, values in argument.in_general.choices(argument.theorem.ranges).items()
        ]
        return (
            "The argument has letters for the sizes, and its facts were checked for "
            f"{joined(tried)}."
        )
    params = (
        p
        for p in argument.script.statements
        if isinstance(p, s.Param) and p.name in argument.theorem.ranges
    )
    values = [f"{param.name} = {phrases.noun(param.value)}" for param in params]
    return f"To see why, take {joined(values)}. What follows is worked out for that one setting."
