"""The last sentence of an argument, which comes to the claims."""

from __future__ import annotations

from collections.abc import Container, Iterator, Sequence

from cardwright import syntax as s
from cardwright.explaining.secrets import ANY_CARD, Secret
from cardwright.language.script import Script
from cardwright.outline.steps import sight_of
from cardwright.views.why.voice import Voice
from cardwright.wording import joined

_LONGEST_CLAIM = 130


def conclusion(secret: Secret, voice: Voice) -> Iterator[str]:
    """It says "so" only if the step to the claims was proved from the outline."""
    script, names = secret.outline.lab.script, {subject.name for subject in secret.trails}
    claims = [x for x in script.parts if isinstance(x, s.Claim) and not sight_of(x)]
    is_named = bool(names) and not (secret.links or names & {"", ANY_CARD})
    names |= {x.name for x in script.parts if isinstance(x, s.Let) and _mentions(x.value, names)}
    if argued := [x for x in claims if not is_named or _mentions(x, names)] or claims:
        opening = "So" if secret.is_a_proof else "Going through every case shows that"
        yield f"{opening} {_claims(argued, script, voice)}."
    if others := [x for x in claims if x not in argued]:
        yield f"Going through every case also shows that {_claims(others, script, voice)}."


def _mentions(part: s.Node, names: Container[str]) -> bool:
    return any(isinstance(x, s.Name) and x.text in names for x in s.walk(part))


def _claims(claims: Sequence[s.Claim], script: Script, voice: Voice) -> str:
    words = ", and ".join(dict.fromkeys(voice.phrases.claim(claim.test) for claim in claims))
    steps = [*dict.fromkeys(voice.steps[x.id] for x in claims if x.id in voice.steps)]
    are_plain = not any(
        x in claims for arm in script.parts if isinstance(arm, s.Arm) for x in s.walk(arm)
    )
    between = [
        x for x in script.parts if isinstance(x, s.Move) and claims[0].id < x.id < claims[-1].id
    ]
    if (len(words) <= _LONGEST_CLAIM and are_plain and not between) or not steps:
        return words
    return (
        f"the checks in steps {joined(steps)} always succeed"
        if steps[1:]
        else f"the check in step {steps[0]} always succeeds"
    )
