"""The argument that follows some cards from move to move."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import dropwhile

from cardwright.explaining.episodes import (
    Episode,
    abridged,
    episodes,
    in_short,
    is_steered,
    without_rests,
)
from cardwright.explaining.example import Example
from cardwright.explaining.findings import Principle
from cardwright.explaining.followed_cards import Company
from cardwright.explaining.secrets import Secret
from cardwright.explaining.trajectories import Leg, depth, letters_of
from cardwright.explaining.unnamed_cards import Follow
from cardwright.lesson.episode_words import EpisodeTeller
from cardwright.lesson.examples import digits_example, tied_example
from cardwright.lesson.place_words import pile_words
from cardwright.lesson.snapshots import trajectory_picture
from cardwright.lesson.tellings import Telling, cited, worked_example
from cardwright.lesson.voice import Told, Voice
from cardwright.outline.columns import Subject
from cardwright.outline.place_facts import After
from cardwright.support.wording import joined, ordinal

_OWN_OPENING = ("narrowing", "beside", "spared")
_TWO_CLAUSES = ("narrowing", "beside", "tied", "mounting", "halving", "digits", "spared")
_MOST_LEGS = 6


def told_by_trajectories(secret: Secret, example: Example, voice: Voice, room: int) -> Telling:
    """If the idea leaves nothing out, the argument is only an example."""
    company = Company(secret)
    every = episodes(company.trajectory)
    room -= sum(x.form in _TWO_CLAUSES for x in every) + company.take_turns
    room += any(x.form in _OWN_OPENING for x in every[1:2])
    teller = EpisodeTeller(company, voice)
    idea = [*_introductions(company, voice)]
    room -= len(idea)
    idea += voice.said(_idea(short := abridged(every, max(2, room)), teller))

    lost = [x for x in every if x not in short and x.weight > 2]
    if lost or any(x.form == "rounds" for x in every if x not in short):
        told = cited(_argument(every, EpisodeTeller(company, voice)), voice)
    elif hard := [one for one in every if _needs_working(one, company)]:
        others = [x for card in company.cards for x in _cancelling(company, card)]
        told = cited(_argument([*others, *hard], EpisodeTeller(company, voice)), voice)
    elif any(one.form == "beside" for one in every):
        later = every[max(n for n, one in enumerate(every) if one.form == "beside") + 1 :]
        is_lost = any(one not in short for one in later)
        ats = (leg.end.place.position for leg in company.trajectory)
        markers = dict.fromkeys(at.other for at in ats if isinstance(at, After))
        marking = [x for card in markers if card in company.markers for x in _undone(company, card)]
        told = cited(_argument([*marking, *later * is_lost], EpisodeTeller(company, voice)), voice)
    elif not any(leg.moves for leg in company.trajectory) or any(map(_is_long_narrowing, every)):
        told = []  # the picture is example enough
    else:
        is_varied = short != every or any(one.form == "tied" for one in every)
        varied = [*dropwhile(lambda one: short == every and _is_the_same_in_all_runs(one), every)]
        told = worked_example(
            _argument(varied or every, EpisodeTeller(company, voice)), example, voice, is_varied
        )
    is_cancelled = not teller.principles or any(one.weight == 3 for one in every)
    is_chosen = any(step.is_free for step in company.stories.lab.steps)
    principles = [*teller.principles, *[Principle.CANCELLING] * (is_cancelled and is_chosen)]
    return Telling(idea, told, trajectory_picture(every, company, example, voice), principles)


def _introductions(company: Company, voice: Voice) -> Told:
    """Of cards that the script does not name."""
    steps = [x for x in company.stories.lab.steps if isinstance(x.line, Follow)]
    names = [
        f"{voice.names.of(x.name)} be the {ordinal(x.position)} card of {voice.names.pile(x.pile)}"
        for x in (step.line for step in steps)
        if isinstance(x, Follow)
    ]
    yield from [f"after {voice.step(steps[:1])}, let {joined(names)}"] if names else ()


def told_by_pile(secret: Secret, voice: Voice) -> Telling:
    """All that matters of some cards is where they end, and how they differ from the rest."""
    who, pack = voice.who([*secret.trajectories]), secret.outline.lab.pack
    piles = dict.fromkeys(
        pile_words(trajectory[-1].end.place, voice) for trajectory in secret.trajectories.values()
    )
    idea = [
        f"the other cards may go anywhere, but whatever is chosen, {who} {who.do('end')} in "
        f"{joined([*piles])}"
    ]
    values = Counter(face.value for face in pack.faces)
    are_loners = {values.pop(card.face[0].value, 0) for card in secret.trajectories} == {1}
    if (
        are_loners
        and (kin := min(values.values(), default=0)) == max(values.values(), default=0) > 1
    ):
        idea += [
            f"the others make {len(values)} sets of {kin} of a kind, and {who} "
            f"{who.do('match')} nothing",
            f"so {joined([*piles])} always holds a card that can never help to make a pair",
        ]
    return Telling(idea, (), (), [Principle.COUNTING])


def _cancelling(company: Company, card: Subject) -> list[Episode]:
    """Those in which a choice moves one of the other cards, and is undone."""
    every = (
        episodes(without_rests(company.trajectories[card]))
        if card.name and card != company.lead
        else []
    )
    return [one for one in every if one.form == "plain" and one.weight == 3 and one.legs[1:]]


def _undone(company: Company, marker: Subject) -> list[Episode]:
    """Those in which choices move it, if it then comes to a fixed place again."""
    every = episodes(without_rests(company.trajectories[marker]))
    moving = [one for one in every if one.form == "plain" and one.weight == 3]
    return moving if moving and not [*letters_of(moving[-1].whole.end)] else []


def _is_the_same_in_all_runs(episode: Episode) -> bool:
    return episode.form == "plain" and not any(
        [*letters_of(x.end)] or x.end.place.spread > 1 for x in episode.legs
    )


def _is_long_narrowing(episode: Episode) -> bool:
    return (
        episode.form == "narrowing" and bool(episode.legs[_MOST_LEGS:]) and not is_steered(episode)
    )


def _needs_working(episode: Episode, company: Company) -> bool:
    if episode.form == "narrowing":
        return bool(episode.rounds[1:]) and not (is_steered(episode) or _is_long_narrowing(episode))
    if episode.form == "rounds":
        return episode.whole.end.place != (episode.whole.start or episode.whole.end).place
    is_many = episode.form == "halving" and bool(company.cards[1:])
    return is_many or episode.form == "multiplied" or bool(_survivors(episode.whole))


def _idea(short: Sequence[Episode], teller: EpisodeTeller) -> Told:
    company, voice = teller.company, teller.voice
    is_opened = short[1:] and short[1].form in _OWN_OPENING
    for episode in short[1:] if is_opened else short:
        yield from teller.gist(episode)
    stories, first = company.stories, company.trajectories[company.lead][0].end
    stages = [stage for card in company.cards for stage in stories.cards[card]]
    free = [
        x.step
        for x in stories.points[stories.points.index(first.point) + 1 :]
        if x.step.is_free and stories.lab.script.roles.get(x.step.line.id) != "beforehand"
    ]
    if not any(leg.moves for leg in company.trajectory) and (stirring := stories.stirring(first)):
        doer = voice.doer([point.step for point in stirring])
        yield (
            f"{doer} {doer.do('move')} the other cards about, but always {doer.do('send')} the "
            "card at that position back to the same position"
        )
    elif free and not teller.is_carried and all((at := depth(x)) and not at.terms for x in stages):
        is_plain = all(leg.kind != "other" for leg in company.trajectory)
        is_plain &= not any(x.start and not x.moves for x in company.trajectory[1:2])
        yield from [
            f"nothing that is chosen in {voice.step(free)} changes those positions"
        ] * is_plain
    ends = [company.trajectories[card][-1].end for card in company.cards]
    if company.take_turns:
        yield "the same then happens to each of the others, one in each round"
    elif ends[1:] and (
        isinstance(ends[0].place.position, After)
        or (len({x.point for x in ends}) > 1 and not company.places(short[-1].whole.end.point))
    ):
        yield teller.ending()


def _argument(every: Sequence[Episode], teller: EpisodeTeller) -> Told:
    voice = teller.voice
    for episode in every:
        is_short = len(episode.legs) <= _MOST_LEGS and not (
            teller.company.cards[1:] and episode.rounds[2:]
        )
        if episode.form == "tied" and voice.example:
            yield from tied_example(episode, teller.company, voice.example, voice)
        elif episode.form == "narrowing" and is_steered(episode) and voice.example:
            yield from digits_example(episode, voice.example, voice)
        elif episode.form in ("digits", "halving"):
            yield from teller.later_rounds(episode)
        elif episode.form in ("narrowing", "multiplied", "rounds") and is_short:
            for legs in episode.rounds:
                opening = voice.round(legs[0].end.point.step).strip().partition(",")[0]
                for part in (
                    in_short(legs)
                    if episode.form == "rounds"
                    else (Episode("plain", [x]) for x in legs)
                ):
                    yield f"{opening and f'{opening}, '}{teller.told(part)}"
                    opening = ""
        elif episode.form in ("narrowing", "multiplied"):
            yield from teller.later_rounds(episode)
        else:
            yield from _survivors(episode.whole)
            yield from teller.gist(episode)


def _survivors(leg: Leg) -> list[str]:
    """If it is the card that is left when every second one is dealt."""
    left = leg.survivors
    rests = {size: size - 2 ** (size.bit_length() - 1) for size in left}
    for first, words in (1, "2r + 1"), (0, "2r"):
        if len(left) > 2 and all(at == (2 * rests[n] + first or n) for n, at in left.items()):
            size = next((n for n in left if rests[n] > 1), max(left))
            return [
                "with 2, 4, 8, 16 … cards, each pass through the pile deals half of them and "
                f"spares the {'top' if first else 'bottom'} card",
                "with r cards more than such a number, r dealt and r put under bring the pile down "
                f"to it, and the card that is then {'on top' if first else 'at the bottom'} began "
                f"at position {words}",
                f"for instance, {size} is {size - rests[size]} + {rests[size]}, which gives "
                f"position {left[size]}",
            ]
    return []
