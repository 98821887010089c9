"""Choosing, from a trick's outline, what the argument should follow."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import takewhile

from cardwright import syntax as s
from cardwright.explaining.leads import Follow
from cardwright.explaining.leaps import leap
from cardwright.explaining.pointers import Pointer, pointer
from cardwright.explaining.probes import tried
from cardwright.explaining.trails import (
    Stride,
    Trail,
    arranged,
    is_in_a_ring,
    starts_late,
    stride,
    trails,
)
from cardwright.felt.values import Pile
from cardwright.language.script import Script
from cardwright.outline.amounts import Amount, Gap, amounts
from cardwright.outline.chain import Chain, Link
from cardwright.outline.columns import Subject
from cardwright.outline.exploring import Point
from cardwright.outline.finding import Outline, outline_of
from cardwright.outline.fitting import Formula
from cardwright.outline.letters import Lettering
from cardwright.outline.pack import Faces
from cardwright.outline.patterns import Alike, Groups, Pattern, Score
from cardwright.outline.places import Among, At, Multiple
from cardwright.outline.steps import sight_of
from cardwright.outline.stories import Stories, moves
from cardwright.outline.terms import FACING, Quantity, Size
from cardwright.vocabulary import MOVES

ANY_CARD = s.own_name("the argument", "any")

_EFFORT, _EXPLORING = 7_000_000, 2_500_000


@dataclass(frozen=True)
class Secret:
    """It `is_a_proof` if each step from the start to the claims was proved in this outline."""

    outline: Outline
    trails: Mapping[Subject, Trail] = field(default_factory=dict)
    stride: Stride | None = None
    amounts: Mapping[Quantity, Sequence[Amount]] = field(default_factory=dict)
    links: Sequence[Link] = ()
    pointer: Pointer | None = None
    is_a_proof: bool = False
    is_by_pile: bool = False  # all that matters of the trails is the pile in which they end
    is_a_sham: bool = False  # every choice is between cards of one kind

    def __bool__(self) -> bool:
        parts = self.trails, self.amounts, self.links, self.stride, self.pointer, self.is_a_sham
        return any(parts)

    def choices(self, names: Iterable[str]) -> dict[str, list[int]]:
        """The values that these names take in runs that go on."""
        stories, found = self.outline.stories, dict[str, list[int]]()
        for point in stories.points:
            values = stories.columns[point].values
            found |= {name: sorted(set(values[name])) for name in names if name in values}
        return found


def secret_of(script: Script) -> Secret | None:
    """Cards and numbers make the plainest argument, then patterns, and then the last resorts."""
    secret = tried(lambda: _secret(script), _EFFORT)
    if secret and not secret.links and any(map(starts_late, secret.trails.values())):
        secret = tried(partial(_from_where_it_began, secret), _EFFORT // 4) or secret
    if secret is not None and not (
        secret.outline.is_blank or secret.outline.special or secret.amounts
    ):
        secret = tried(partial(_by_a_force, secret), _EFFORT // 4) or secret
    for way in (
        _by_a_pointer,
        _from_where_it_began,
        _by_teams,
        _by_a_riffle,
        _by_steady_cards,
        _by_counting,
    ):
        if secret is not None and not secret:
            secret = tried(partial(way, secret), _EFFORT // 2) or secret
    return secret


def outlined(
    script: Script,
    lettering: Lettering = Lettering.NUMBERS,
    special: Faces = (),
    are_alike: bool = False,
) -> Outline | None:
    leads = {part.name for part in script.parts if isinstance(part, Follow)}
    return outline_of(script, lettering, {ANY_CARD, *leads}, leap, _EXPLORING, special, are_alike)


def _secret(script: Script) -> Secret | None:
    if not (outline := outlined(script)):
        return None
    stories, is_a_proof = outline.stories, outline.explorer.is_a_proof
    followed = trails(stories)
    if turning := next(filter(None, map(stride, stories.cards.values())), None):
        return Secret(outline, followed, turning, is_a_proof=is_a_proof)
    if outline.is_a_sham:
        return Secret(outline, is_a_proof=True, is_a_sham=True)
    is_led = outline.lab.script.has(Follow)
    by_faces = FACING in outline.aspects or is_led or not (followed or outline.is_blank)
    counted = {} if followed or _has_teams(outline) else _counted(stories)
    is_enough = (followed or counted) and is_a_proof and not by_faces
    is_marked = any(is_in_a_ring(trail[-1].end) for trail in followed.values())
    if not (
        is_enough or is_marked or outline.is_settled or outline.is_still or _has_teams(outline)
    ):
        if (chain := outline.chain) and chain.is_whole and _follows_moves(chain):
            is_clear = all(leg.end.place.spread == 1 for x in followed.values() for leg in x)
            is_clear &= not any(
                isinstance(x, Alike) and x.cards.name for link in chain.links for x in link.after
            )
            if is_led and is_clear and is_a_proof and followed:
                links = [
                    *takewhile(
                        lambda x: not any(isinstance(step.line, Follow) for step in x.steps),
                        chain.links,
                    )
                ]
                return Secret(
                    outline,
                    followed,
                    links=links if any(x.before for x in links) else (),
                    is_a_proof=True,
                )
            followed = followed if is_clear and is_a_proof else {}
            return Secret(outline, followed, links=chain.links, is_a_proof=True)
        is_a_proof |= bool(chain and chain.is_whole)
    return Secret(outline, followed, amounts=counted, is_a_proof=is_a_proof)


def _follows_moves(chain: Chain) -> bool:
    """Whether it does more than restate the set-up."""
    points = chain.explorer.points
    steps = (step for link in chain.links if link.after for step in link.steps)
    return any(moves(points[step]) for step in steps if step in points)


def _counted(stories: Stories) -> dict[Quantity, Sequence[Amount]]:
    return {x: story for x, story in amounts(stories).items() if _tells(story)}


def _has_teams(outline: Outline) -> bool:
    """Whether some cards always end the other way up, though the view does not tell which."""
    is_exact = not outline.explorer.layouts.view or not outline.explorer.is_a_proof
    team = outline.lab.team
    return bool(team) and is_exact and outline.special in ((), team) and not outline.is_blank


def _by_teams(secret: Secret) -> Secret | None:
    """Why a few cards always end up facing the other way from the rest."""
    if not (team := secret.outline.lab.team) or secret.outline.is_blank:
        return None
    again = outlined(secret.outline.lab.script, special=team, are_alike=True)
    last = [point for point in again.stories.points if moves(point)][-1:] if again else []
    return (
        _to_a_goal(again, last, lambda x: isinstance(x, Score) and bool(x.team)) if again else None
    )


def _by_a_riffle(secret: Secret) -> Secret | None:
    """What a riffle leaves in each group, when the claim asks more than patterns can tell."""
    stories = secret.outline.stories
    riffles = [
        point for point in stories.points if moves(point) and stories.habits[point] == "riffle"
    ]
    return _to_a_goal(secret.outline, riffles, lambda fact: isinstance(fact, Groups))


def _to_a_goal(
    outline: Outline, points: Sequence[Point], is_wanted: Callable[[Pattern], bool]
) -> Secret | None:
    links = outline.links_to(points[-1].step, is_wanted) if points else []
    return Secret(outline, links=links) if links else None


def _by_a_force(secret: Secret) -> Secret | None:
    """Following the card that is always arrived at, however the choices go."""
    lab = secret.outline.lab
    is_free = any(step.is_free for step in lab.steps)
    if not (lab.forced and is_free and (again := outlined(lab.script, special=lab.forced))):
        return None
    early = [*takewhile(lambda point: not point.step.claims, again.stories.points)]
    every = trails(again.stories).items()
    cut = {card: [x for x in trail if x.end.point in early] for card, trail in every if card.face}
    found = {card: trail for card, trail in cut.items() if trail[1:]}
    return Secret(again, found, is_a_proof=again.explorer.is_a_proof)


def _by_a_pointer(secret: Secret) -> Secret:
    return Secret(secret.outline, pointer=pointer(secret.outline))


def _by_steady_cards(secret: Secret) -> Secret | None:
    """Those few that end in the same pile in every sample run, though the rest do not."""
    if (
        secret.outline.is_blank
        or not (steady := secret.outline.lab.steady)
        or not (again := outlined(secret.outline.lab.script, special=steady))
    ):
        return None
    return Secret(again, trails(again.stories, pile_is_enough=True), is_by_pile=True)


def _by_counting(secret: Secret) -> Secret:
    stories = amounts(secret.outline.stories).items()
    sizes: dict[Quantity, Sequence[Amount]] = {
        x: story
        for x, story in stories
        if isinstance(x, Size) and story[1:] and all(one.value for one in story[-2:])
    }
    claims = (part for part in secret.outline.lab.script.parts if isinstance(part, s.Claim))
    is_all = all(part.function == "size" for part in s.walk(*claims) if isinstance(part, s.Call))
    return replace(secret, amounts=sizes if secret.is_a_proof and is_all else {})


def _tells(story: Sequence[Amount]) -> bool:
    """Whether it is built up by sums, and so is more than a name for one choice or fixed number."""
    values = [one.value for one in story if isinstance(one.value, Formula)]
    is_built = any(one.letters and (one.change or story[2:]) for one in story[:-1]) or any(
        one.change and one.letters for one in story
    )
    return (
        (is_built and bool(story[1:]) and story[-1].value is not None and bool(values))
        or (len(values) == len(story) == 1 and bool(values[0].terms[1:]))
        or any(isinstance(one.value, Gap | Among) for one in story)
    )


def _from_where_it_began(secret: Secret) -> Secret | None:
    """With a letter for the position of a chosen card. If there is none, any card is chosen."""
    outline, script = secret.outline, secret.outline.lab.script
    if not outline.explorer.is_a_proof:
        return None
    choices = (x for x in script.parts if isinstance(x, s.Move) and x.name)
    if outline.stories.cards and not any(
        Subject(x.name or "") in outline.stories.cards for x in choices
    ):
        return None
    if not outline.stories.cards:
        if (
            outline.lab.looking - {x for x in outline.lab.steps if x.claims}
            or FACING in outline.aspects
        ):
            return None
        made = (line for line in script.statements if isinstance(line, s.NewPile))
        if not (first := next(made, None)) or any(map(sight_of, script.parts)):
            return None
        pile, lines = s.Name(first.name, span=first.span), script.statements
        form = next(form for form in MOVES if form.startswith("choose"))
        choice = s.Move(form, (None, pile), ANY_CARD, span=first.span, id=first.id)
        after = next(at for at, line in enumerate(lines) if line is first) + 1
        script = script.with_statements((*lines[:after], choice, *lines[after:]))
    again = outlined(script, Lettering.POSITIONS)
    every = trails(again.stories).items() if again else ()
    found = {
        x: trail
        for x, trail in every
        if again and (any(leg.moves for leg in trail) or arranged(x, again.stories))
    }
    ends = [trail[-1].end.place for trail in found.values()]
    if not again or not all(
        isinstance(x.pile, Pile) and isinstance(x.position, At | Multiple) for x in ends
    ):
        return None
    return Secret(again, found, is_a_proof=again.explorer.is_a_proof)
