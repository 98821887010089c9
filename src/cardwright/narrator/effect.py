"""The effect of a trick whose script does not say what it is: its last claim, in words."""

from __future__ import annotations

from collections.abc import Mapping

from cardwright.core import syntax as s
from cardwright.language.checks import is_free_choice
from cardwright.language.names import free_names
from cardwright.language.script import Script
from cardwright.narrator.english import capital
from cardwright.narrator.phrases import Phrases
from cardwright.support.wording import joined


def effect(script: Script, is_proved: bool, phrases: Phrases, steps: Mapping[int, str]) -> str:
    claims = [part for part in script.parts if isinstance(part, s.Claim)]
    if not claims:
        values = [phrases.noun(part.value) for part in script.parts if isinstance(part, s.Report)]
        return f"The question is: what is {values[-1]}?" if values else ""
    last, lines = claims[-1], [part for part in script.parts if isinstance(part, s.Line)]
    claim, step = phrases.clause(last.test), steps.get(last.id, "")
    if not any(line is last for line in script.statements):
        claim = f"whenever you come to step {step}, {claim}"
    elif any(isinstance(line, s.Move | s.NewPile) and line.id > last.id for line in lines):
        claim = f"at step {step}, {claim}"
    else:
        claim = f"in the end {claim}"
    names = dict.fromkeys(phrases.names.of(name.text) for name in free_names(last.test))
    if strange := [name for name in names if " " not in name or name.startswith("“")]:
        claim += f" ({joined(strange)} {'are' if strange[1:] else 'is'} explained in the steps)"
    if not is_proved:
        return f"The hope is that {claim}."
    if script.has(s.Assume):
        return f"As long as the steps let you go on, {claim}."
    return (
        f"Whatever is chosen, {claim}." if any(map(is_free_choice, lines)) else f"{capital(claim)}."
    )
