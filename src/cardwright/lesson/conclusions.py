"""The last sentence of an argument, which comes to the claims."""

from __future__ import annotations

from collections.abc import Container, Sequence

from cardwright.core import syntax as s
from cardwright.explaining.secrets import ANY_CARD, Secret
from cardwright.lesson.voice import Told, Voice
from cardwright.outline.steps import sight_of
from cardwright.support.wording import joined

_LONGEST = 90  # characters


def conclusion(secret: Secret, voice: Voice) -> Told:
    """The argument settles a check only if the step to it was proved from the outline."""
    script, names = secret.outline.lab.script, {subject.name for subject in secret.trajectories}
    claims = [x for x in script.parts if isinstance(x, s.Claim) and not sight_of(x)]
    is_named = bool(names) and not (secret.links or names & {"", ANY_CARD})
    names |= {x.name for x in script.parts if isinstance(x, s.Let) and _mentions(x.value, names)}
    argued = [x for x in claims if not is_named or _mentions(x, names)] or claims
    for case in voice.asides:
        yield f"the case in which {case} ends in the same way, as going through it confirms"
    is_settled = secret.is_a_proof and bool(secret or not claims[1:])  # a table suits only one
    if is_settled and secret and len(argued) == 1 and argued[0].id in voice.steps:
        claim = voice.phrases.claim(argued[0].test)
        yield from [f"that is why, at step {voice.steps[argued[0].id]}, {claim}"] * (
            len(claim) < _LONGEST
        )
    if rest := _checks([x for x in claims if x not in argued or not is_settled], voice):
        yield f"going through every case confirms {rest}"


def _mentions(part: s.Node, names: Container[str]) -> bool:
    return any(isinstance(x, s.Name) and x.text in names for x in s.walk(part))


def _checks(claims: Sequence[s.Claim], voice: Voice) -> str:
    steps = [*dict.fromkeys(voice.steps[x.id] for x in claims if x.id in voice.steps)]
    many = "s" * bool(steps[1:])
    return f"the check{many} in step{many} {joined(steps)}" if steps else ""
