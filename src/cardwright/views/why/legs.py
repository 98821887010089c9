"""One leg of a trail in words: what its moves do to the cards, and the sum that shows it."""

from __future__ import annotations

from collections.abc import Iterator

from cardwright.explaining.trails import Leg, depth, spots
from cardwright.felt.values import Pile
from cardwright.outline.fitting import ONE, Formula
from cardwright.outline.motions import SIZE
from cardwright.outline.places import After
from cardwright.outline.terms import Size
from cardwright.views.why.voice import Voice
from cardwright.views.why.words import Who, every, in_brackets
from cardwright.wording import joined

COUNTED = ("added", "taken")
_MOST_CASES = 6


def is_lettered(formula: Formula) -> bool:
    return not any(isinstance(term, Size) for term in formula.letters)


def deed(leg: Leg, doer: Who, them: str, who: Who, voice: Voice) -> str:
    """Words to follow the `doer`, if it can be put simply. They call the cards `them`."""
    motion, gain, do = leg.motion, leg.gain, doer.do
    kinds = {stage.motion.kind if stage.motion else "" for stage in leg.moves}
    amount = motion.amount if motion and motion.amount and is_lettered(motion.amount) else None
    match kinds.pop() if len(kinds) == 1 else "":
        case "turned" if isinstance(leg.end.place.position, After) or not amount:
            return f"only {do('turn')} the cards round like a ring"
        case "turned" if amount:
            net = "in effect " * (not doer.name.startswith("the cut"))
            is_wrapped = gain is None or gain.plus(amount) != Formula()
            back = f", which takes {them} that many places back round the ring" * is_wrapped
            return f"{net}{do('move')} {voice.cards(amount)} from the top to the bottom{back}"
        case "last" if amount:
            return f"{do('count')} off {voice.cards(amount)} and {do('stop')} on {them}"
        case "taken" if gain:
            return f"{do('take')} {voice.cards(-gain)} from above {them}"
        case "added" if gain:
            is_whole = leg.start is not None and leg.start.place.spread > 1
            return (
                f"{do('put')} {voice.cards(gain)} above {'the pile that holds ' * is_whole}{them}"
            )
        case "reversed" if amount:
            return f"{do('reverse')} {voice.cards(amount)}, including {them}"
        case "dealt" if motion and amount and not amount.terms:
            own = "its" if who.number == 1 else "their"
            pile = f"{own} pile" if them == who.them else f"the pile with {them}"
            order = ", in reverse order" * motion.is_upturned
            return f"{do('give')} {pile} {every(amount.constant)} card{order}"
    if count := _counted_off(leg):
        return f"{do('count')} off {voice.cards(count)} and {do('stop')} on {them}"
    return _by_a_rule(leg, doer, them, voice)


def _counted_off(leg: Leg) -> Formula | None:
    """If it ends on top of another pile, which has gained as many cards as it lay deep."""
    if not (
        leg.start and isinstance(pile := leg.end.place.pile, Pile) and pile != leg.start.place.pile
    ):
        return None
    was, now = (x.columns.formula(x.columns.size(pile) or [-1]) for x in (leg.start, leg.end))
    is_on_top = depth(leg.end) == ONE and all(x.point.step.is_cyclic for x in leg.moves)
    return (
        count
        if is_on_top and was and now and (count := now.plus(was, -1)) == depth(leg.start)
        else None
    )


def _by_a_rule(leg: Leg, doer: Who, them: str, voice: Voice) -> str:
    if not (leg.motion and leg.start):
        return ""
    rule, is_woven = leg.motion.rule, leg.kind == "woven"
    size = leg.start.columns.formula([spot.size for spot in spots(leg.start)])
    if not (rule and size and is_lettered(size)):
        return f"{doer.do('weave')} two packets together, one card for one" * is_woven
    to = voice.sum(rule).replace("(the size)", in_brackets(voice.sum(size)))
    among = f", there being {voice.cards(size)}" * (SIZE in rule.letters)
    if is_woven:
        return (
            f"{doer.do('double')} how deep a card lies in its own half (position x goes to "
            f"{to}{among})"
        )
    return f"{doer.do('send')} the cards near {them} from any position x to {to}{among}"


def both_places(leg: Leg, voice: Voice) -> str:
    """Where each of two cards is, when the one comes to be counted from the other."""
    at, stage = leg.end.place.position, leg.end
    if not isinstance(at, After) or at.ring or abs(at.gap.constant) < 2:
        return ""
    if leg.start and isinstance(leg.start.place.position, After):
        return ""
    both = [stage.columns.spots(card) or [] for card in (stage.subject, at.other)]
    own, other = (stage.columns.formula([spot.position for spot in x]) for x in both)
    if not (own and other and own.terms and is_lettered(own) and is_lettered(other)):
        return ""
    return (
        f"That is because it is now at position {voice.sum(own)}, and {voice.who([at.other])} at "
        f"{voice.sum(other)}."
    )


def working(leg: Leg, voice: Voice) -> str:
    """The sum in which a letter drops out."""
    was, now, gain = leg.start and depth(leg.start), depth(leg.end), leg.gain
    amount = leg.motion.amount if leg.motion else None
    if not (was and now and was.terms):
        return ""
    old = in_brackets(voice.sum(was))
    if (
        leg.kind == "reversed"
        and amount
        and is_lettered(amount)
        and (amount + 1).plus(was, -1) == now
        and (was.constant or was.terms[1:])
    ):
        return f"{in_brackets(voice.sum(amount + 1))} − {old}"
    if (
        not gain
        or set(was.letters) <= set(now.letters)
        or was.plus(gain) != now
        or leg.kind not in COUNTED
        or leg.survivors
    ):
        return ""
    if leg.kind == "added":
        return f"{old} + {in_brackets(voice.sum(gain))}"
    return f"{old} − {in_brackets(voice.sum(-gain))}"


def survivors(leg: Leg, voice: Voice) -> Iterator[str]:
    if not (left := leg.survivors) or leg.kind == "dealt":
        return
    rests = {size: size - 2 ** (size.bit_length() - 1) for size in left}
    for first, words in (1, "2r + 1"), (0, "2r"):
        if len(left) > 2 and all(at == (2 * rests[n] + first or n) for n, at in left.items()):
            yield (
                "With 2, 4, 8, 16 … cards, each pass through the pile deals half of them and "
                f"spares the {'top' if first else 'bottom'} card. With r cards more than such a "
                "number, r dealt and r put under bring the pile down to it, so the card that is "
                f"left began at position {words}."
            )
    cases = [f"{at} out of {size}" for size, at in left.items()]
    listed = joined(cases if len(cases) <= _MOST_CASES else [*cases[:_MOST_CASES], "so on"])
    yield (
        "The dealing takes no notice of the faces, and always leaves the one from position "
        f"{listed}, which is just where {voice.who([leg.end.subject])} lies."
    )
