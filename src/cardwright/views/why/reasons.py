"""The argument for a trick that works, from whichever parts of its outline bear it."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain

from cardwright import syntax as s
from cardwright.explaining.circuits import circuits
from cardwright.explaining.codes import Code
from cardwright.explaining.leads import Follow
from cardwright.explaining.secrets import Secret
from cardwright.explaining.trails import letters_of, narrowing
from cardwright.language.checks import is_free_choice
from cardwright.outline.patterns import Count, is_parity
from cardwright.outline.places import After, Multiple
from cardwright.views.why.amounts import told_by_amounts
from cardwright.views.why.cases import told_by_cases, told_by_outs
from cardwright.views.why.chains import ChainTeller
from cardwright.views.why.codes import told_by_code
from cardwright.views.why.conclusions import conclusion
from cardwright.views.why.ideas import ideas
from cardwright.views.why.orders import (
    told_by_circuits,
    told_by_kinds,
    told_by_order,
)
from cardwright.views.why.pointers import told_by_pointer
from cardwright.views.why.strides import told_by_stride
from cardwright.views.why.sums import told_by_sums
from cardwright.views.why.trails import TrailTeller
from cardwright.views.why.voice import Telling, Voice


def reasons(secret: Secret | None, code: Code | None, voice: Voice) -> Telling:
    is_coded = code is not None and secret is not None and not _leads_to_a_code(secret, code)
    parts = [] if secret is None or is_coded else list(_parts(secret, voice))
    if code:
        parts.append(told_by_code(code, secret is not None and _is_only_cut(secret), voice))
    elif parts and secret is not None:
        last = "".join(parts[-1].sentences[-1:])
        closing = [text for text in conclusion(secret, voice) if not last.endswith(text[2:])]
        parts.append(Telling(sentences=closing))
    idea, sentences, pictures, principles = (
        [*chain(*column)] for column in zip(Telling(), *parts, strict=True)
    )
    if secret and secret.links and not code:
        idea = [*parts[0].idea]
        idea = [idea[0], *parts[1].idea[:2]] if secret.outline.lab.script.has(Follow) else idea
    if code and len(parts) > 1:
        idea = [*parts[0].idea[: 0 if code.digits else 3 - len(parts[-1].idea)], *parts[-1].idea]
    return Telling(idea[:3], sentences, pictures[-1:] if code else pictures[:1], principles)


def _leads_to_a_code(secret: Secret, code: Code) -> bool:
    """Whether the outline says why what is seen gives the answer away."""
    is_stacked = any(
        fact.is_a_shape or is_parity(fact) or (isinstance(fact, Count) and not fact.trait.test)
        for x in secret.links
        for fact in x.after
    )
    is_found = any(
        isinstance(x[-1].end.place.position, After) or not [*letters_of(x[-1].end)] or narrowing(x)
        for x in secret.trails.values()
    )
    return bool(secret.amounts or secret.pointer or is_stacked or (is_found and not code.digits))


def _parts(secret: Secret, voice: Voice) -> Iterator[Telling]:
    if secret.stride:
        yield told_by_stride(secret.stride, voice)
        return
    if secret.is_a_sham:
        yield told_by_kinds(secret.outline, voice)
        return
    is_multiplied = any(
        isinstance(x.end.place.position, Multiple)
        for trail in secret.trails.values()
        for x in trail
    )
    if not (secret.links or is_multiplied) and (circling := circuits(secret.outline)):
        yield told_by_circuits(circling, voice)
        return
    if secret.links:
        yield ChainTeller(secret, voice).telling()
    if secret.trails:
        insights = ideas(secret, voice)
        teller = TrailTeller(secret, voice, any(one.covers_rounds for one in insights))
        yield Telling.of(insights, voice.said(teller.sentences()), teller.picture())
    if secret.pointer:
        yield told_by_pointer(secret.pointer, voice)
    if secret.amounts:
        yield told_by_amounts(secret, voice)
    if not secret:
        outline = secret.outline
        yield from (
            [*told_by_outs(outline, voice)]
            or [*told_by_order(outline, voice)]
            or [*told_by_cases(outline, voice)]
            or told_by_sums(outline.stories, voice)
        )


def _is_only_cut(secret: Secret) -> bool:
    moves = [
        x for x in secret.outline.lab.script.parts if isinstance(x, s.Move) and is_free_choice(x)
    ]
    cuts = [x for x in moves if x.form.startswith("cut")]
    return bool(moves) and cuts == moves
