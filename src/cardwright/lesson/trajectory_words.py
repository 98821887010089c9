"""The argument that follows some cards from move to move."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import dropwhile

from cardwright.core import syntax as s
from cardwright.explaining.episodes import (
    Episode,
    episodes,
    is_a_decoy,
    is_dropped_under,
    without_rests,
)
from cardwright.explaining.example import Example
from cardwright.explaining.findings import Principle
from cardwright.explaining.followed_cards import Company
from cardwright.explaining.legs import Leg, depth, height, spots
from cardwright.explaining.secrets import Secret
from cardwright.explaining.trajectories import arranged
from cardwright.explaining.unnamed_cards import Follow
from cardwright.lesson.deed_words import in_a_new_order
from cardwright.lesson.episode_words import EpisodeTeller
from cardwright.lesson.examples import worked_example
from cardwright.lesson.place_words import pile_words, place_words
from cardwright.lesson.snapshots import trajectory_picture
from cardwright.lesson.tellings import Telling, cited, is_brief
from cardwright.lesson.voice import Told, Voice
from cardwright.lesson.whereabouts import is_settled
from cardwright.outline.fitting import ONE, Formula
from cardwright.outline.place_facts import After
from cardwright.outline.steps import Step
from cardwright.outline.stories import Stage, Stories, moves
from cardwright.support.wording import joined, ordinal

_OWN_OPENING = ("narrowing", "beside", "spared")
_MOST_LEGS = 6


def told_by_trajectories(secret: Secret, example: Example, voice: Voice) -> Telling:
    """The idea is the whole story if that is brief, and otherwise what the secret comes to."""
    company = Company(secret)
    every, teller = episodes(company.trajectory), EpisodeTeller(company, voice)
    is_all = is_brief(_story(every, EpisodeTeller(company, voice)), voice)
    is_all = is_all or not voice.rehearsed(_headline(every, EpisodeTeller(company, voice)))
    idea = [*_introductions(company, voice)]
    idea += voice.said(_story(every, teller) if is_all else _headline(every, teller))
    argument = cited(_argument(every, EpisodeTeller(company, voice), is_all), voice)
    is_skipped = company.meetings or teller.is_counted_between(every)
    if argument and not (is_all or is_skipped or _is_in_the_headline(every[0], every)):
        argument[0] = f"step by step: {argument[0]}"  # it goes back to the start
    argument += voice.said(worked_example(every, company, example, voice))
    is_cancelled = not teller.principles or any(one.cancelled for one in _all_episodes(company))
    is_chosen = any(step.is_free for step in company.stories.lab.steps)
    principles = [*teller.principles, *[Principle.CANCELLING] * (is_cancelled and is_chosen)]
    return Telling(idea, argument, trajectory_picture(every, company, example, voice), principles)


def _story(every: Sequence[Episode], teller: EpisodeTeller) -> Told:
    company, stages = teller.company, teller.stories.cards[teller.company.lead]
    if not company.cards[1:] and (end := _kept_end(stages, teller.stories)):
        yield teller.at_first(stages[0])
        yield f"wherever the cards are cut, it stays {end} of its own part"
        yield (
            "so the cut chooses nothing: the card that seems to be cut to is the one that began "
            f"{end}"
        )
        return
    # How deep the cards lay on the way makes no difference.
    if company.meetings or teller.is_counted_between(every):
        every = [every[0], *dropwhile(lambda x: x.form != "beside", every)]
    for at, episode in enumerate(every):
        yield from (
            teller.gist(episode) if at or not every[1:] or every[1].form not in _OWN_OPENING else ()
        )
        if at > 1 and company.cards[1:] and is_a_decoy([*every[at - 1].legs, *episode.legs]):
            them = teller.voice.who(company.cards)
            yield (
                f"so the cards that go, which the audience may take for {them}, are only the "
                "extra ones"
            )
    yield from _afterword(every, teller)


def _headline(every: Sequence[Episode], teller: EpisodeTeller) -> Told:
    """The episodes that have a gist; or else the choice that cancels out."""
    company, voice = teller.company, teller.voice
    keys = [one for one in every if one.has_a_gist]
    before = every[: every.index(keys[0])] if keys else every
    if arranged(company.lead, company.stories):
        return  # how the cards are set in order is the secret, and the story opens with that
    if not keys:
        yield from filter(None, [_cancellation(every, teller)])
    elif keys[0].form not in _OWN_OPENING:
        start = before[-1].whole.end
        yield _cancellation(before, teller, start) or (
            f"after {voice.when(start.point.step)}, {teller.state(start, by_top=True)}"
        )
    for episode in keys:
        yield from teller.gist(episode)
    if every[1:] and _is_in_the_headline(every[-1], every):
        yield teller.told(every[-1])


def _is_in_the_headline(one: Episode, every: Sequence[Episode]) -> bool:
    """The start if a gist comes next, and a last count just after one."""
    if one is every[0]:
        return any(x.has_a_gist for x in every[1:2])
    is_next = one is every[-1] and every[-2].has_a_gist and not one.has_a_gist
    return is_next and bool(one.whole.counted_off)


def _cancellation(some: Sequence[Episode], teller: EpisodeTeller, end: Stage | None = None) -> str:
    """If choices move the cards, and are made up for by the `end`."""
    voice, company = teller.voice, teller.company
    if not (last := next((x.legs[-1] for x in reversed(some) if x.cancelled), None)):
        return ""
    if last.counted_off and last.start and not end:
        doer, where = teller.doer(last), teller.where(last.start, is_alone=True)[1]
        return (
            f"whatever is chosen, {voice.who([company.lead])} lies just as deep as {doer} "
            f"{doer.do('count')}: {where}"
        )
    end = end or last.end
    places = company.places(end.point) or [end.place]
    if not all(map(is_settled, places)):
        return ""
    every = [x for x in _all_episodes(company) if x.cancelled]
    how = "the choices cancel out"
    if all(is_dropped_under(x.legs) for x in every):
        how = (
            "dealing reverses the cards, so once a card has been dealt, those that follow cannot "
            "change how many lie under it"
        )
    elif all(x.legs[1:] and x.legs[0].moves and not x.rounds[1:] for x in every):
        doing, undoing = (
            voice.doer([*{x.point.step: 0 for one in every for x in one.legs[at].moves}])
            for at in (0, -1)
        )
        how = f"{undoing} {undoing.do('undo')} {doing}"
    return f"{how}, so whatever is chosen, after {voice.when(end.point.step)} {teller.state(end)}"


def _introductions(company: Company, voice: Voice) -> Told:
    """Of cards that the script does not name."""
    steps = [x for x in company.stories.lab.steps if isinstance(x.line, Follow)]
    names = [
        f"{voice.names.of(x.name)} be the {ordinal(x.position)} card of {voice.names.pile(x.pile)}"
        for x in (step.line for step in steps)
        if isinstance(x, Follow)
    ]
    last = company.stories.lab.steps[-1].line
    are_twins = len(names) == 2 and getattr(getattr(last, "test", None), "operator", "") == "is"
    are_twins &= all(getattr(x.line, "fate", None) for x in steps)
    twins = ": those are the two that match" * are_twins
    yield from [f"after {voice.step(steps[:1])}, let {joined(names)}{twins}"] if names else ()


def _all_episodes(company: Company) -> Iterator[Episode]:
    """Of the lead, and then of the other named cards and the markers."""
    others = [x for x in company.cards if x.name and x != company.lead]
    ats = (leg.end.place.position for leg in company.trajectory)
    markers = (at.other for at in ats if isinstance(at, After) and at.other in company.markers)
    yield from episodes(company.trajectory)
    for card in dict.fromkeys([*others, *markers]):
        yield from episodes(without_rests(company.trajectories[card]))


def _afterword(every: Sequence[Episode], teller: EpisodeTeller) -> Told:
    company, voice = teller.company, teller.voice
    stories, first = company.stories, company.trajectories[company.lead][0].end
    stirring = stories.stirring(first)
    if any(leg.moves for leg in company.trajectory):
        stirring = [x for x in stirring if any(loop.is_free for loop, _ in x.step.turns)]
    if stirring:
        doer, kept = (
            voice.doer([point.step for point in stirring]),
            company.place(company.lead, stirring[0]),
        )
        where = (
            place_words(kept, voice, True)
            if kept and company.trajectory[1:]
            else "at that position"
        )
        is_one_move = len({x.step.line.id for x in stirring}) == 1
        order = in_a_new_order(stirring[0], stories) * is_one_move
        yield (
            f"{doer} {doer.do('move')} the other cards about, but always {doer.do('send')} the "
            f"card that is {where} back to the same position{order and f': each {order}'}"
        )
    ends = [company.trajectories[card][-1].end for card in company.cards]
    if company.take_turns:
        why = "each round leaves the next of them where the last began, so " * company.move_up
        yield f"{why}the same then happens to each of the others, one in each round"
    elif ends[1:] and (
        isinstance(ends[0].place.position, After)
        or (len({x.point for x in ends}) > 1 and not company.places(every[-1].whole.end.point))
    ):
        yield teller.ending()
    elif (end := every[-1].whole.end) is stories.cards[company.lead][-1]:
        if not ends[1:] and (up := _counted_from_the_bottom(end, company)):
            place = f"position {voice.sum(up)}" if up.terms else ordinal(up.constant)
            yield f"that is {place} from the bottom of {pile_words(end.place, voice)}"
        elif not company.is_by_rows and (looking := _looks_there(end, company)):
            yield f"and that is just the position that {voice.step([looking])} goes to"


def _kept_end(stages: Sequence[Stage], stories: Stories) -> str:
    """If the only choices are cuts onto other piles, and it stays at one end of its own."""
    later = stories.points[stories.points.index(stages[0].point) + 1 :]
    lines = [x.step.line for x in later if moves(x)]
    is_cut = any(x.step.is_free for x in later) and {getattr(x, "form", "")[:3] for x in lines} <= {
        "cut",
        "put",
    }
    is_parted = (
        len({x.position for x in spots(stages[-1])} | {x.size for x in spots(stages[-1])}) > 2
    )
    is_sought = stages[0].subject.name in _compared(stories.lab.steps[-1].line)
    if not (is_cut and is_parted and is_sought) or stories.lab.script.reads_minds:
        return ""
    if all(depth(x) == ONE for x in stages):
        return "on top"
    return "at the bottom" * all(x.place.from_bottom == 1 for x in stages)


def _compared(line: s.Line) -> set[str]:
    """The names that it says to be something."""
    sides = (y for x in s.walk(line) if isinstance(x, s.Compare) for y in (x.left, x.right))
    return {x.text for x in sides if isinstance(x, s.Name)}


def _counted_from_the_bottom(end: Stage, company: Company) -> Formula | None:
    """Its place, if the last claim goes by the pile's size and it has been given from the top."""
    parts = s.walk(company.stories.lab.steps[-1].line)
    is_asked = any(isinstance(x, s.Call) and x.function == "size" for x in parts)
    is_told = end.place.from_bottom == 1 or company.is_by_rows
    is_fixed = len({x.size for x in spots(end)}) == 1 and depth(end)
    return height(end) if is_fixed and is_asked and not is_told else None


def _looks_there(end: Stage, company: Company) -> Step | None:
    """A last claim that the card is at some position, which has only been given in letters."""
    at, step = depth(end), company.stories.lab.steps[-1]
    match step.line:
        case s.Claim(s.Compare(s.Index(_, position), "is", s.Name(company.lead.name))):
            is_worked_out = any(isinstance(x, s.Call | s.Arithmetic) for x in s.walk(position))
            return step if at and at.terms and is_worked_out else None
    return None


def _argument(every: Sequence[Episode], teller: EpisodeTeller, is_told: bool) -> Told:
    """Move by move, with no gist said again. If the story `is_told`, only the working."""
    company = teller.company
    others = [
        x for x in _all_episodes(company) if x.cancelled and x.whole.end.subject != company.lead
    ]
    if company.meetings:  # how deep the cards lay on the way makes no difference
        yield from teller.meetings()
    if company.meetings or teller.is_counted_between(every):
        every = [*dropwhile(lambda x: x.form != "beside", every)]
        others *= bool(company.meetings)
    for one in every:
        if one.has_a_gist:
            when = company.stories.points.index
            earlier = (x for x in others if when(x.whole.end.point) <= when(one.whole.end.point))
            yield from (teller.told(x) for x in earlier if x.legs[1:] or one.form == "beside")
            yield from _working(one, teller)
            others = []
        elif not (is_told or _is_in_the_headline(one, every)):
            yield from teller.gist(one)
    yield from () if is_told or company.meetings else _afterword(every, teller)


def _working(episode: Episode, teller: EpisodeTeller) -> Told:
    yield from _survivors(episode.whole)
    if episode.form == "multiplied" and not episode.legs[_MOST_LEGS:]:
        yield from (teller.told(Episode("plain", [leg])) for leg in episode.legs)
    elif episode.form == "multiplied" or (episode.form == "halving" and teller.company.cards[1:]):
        yield from teller.later_rounds(episode)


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
                f"at position {words}: {size} is {size - rests[size]} + {rests[size]}, which gives "
                f"position {left[size]}",
            ]
    return []
