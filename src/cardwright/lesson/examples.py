"""An outline's facts in words, with the numbers of one run."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby, pairwise

from cardwright.explaining.episodes import Episode, fall_per_round, is_steered
from cardwright.explaining.example import Example
from cardwright.explaining.followed_cards import Company
from cardwright.explaining.legs import letters_of
from cardwright.explaining.stretches import Stretch
from cardwright.explaining.trajectories import base_written, narrowing
from cardwright.lesson.tellings import supposing
from cardwright.lesson.voice import Told, Voice
from cardwright.outline.forms import Mirror
from cardwright.outline.letters import Letter
from cardwright.support.wording import counted, joined


def mirror_example(stretch: Stretch, example: Example) -> Told:
    """Where its moves take one pair of partners."""
    mirror = next((fact for fact in stretch.kept if isinstance(fact, Mirror)), None)
    moves = [step for step, _ in stretch.moves if step in example.after]
    if not (mirror and moves):
        return
    tables = example.before[moves[0]], example.after[moves[-1]]
    was, now = (x.piles[mirror.pile.slot].translate(example.pack.labels) for x in tables)
    if {*was} == {*now} and (moved := [n for n, card in enumerate(was) if now[n] != card]):
        pair = sorted({moved[0], len(was) - 1 - moved[0]})
        starts, ends = (
            " and ".join(str(n + 1) for n in x) for x in (pair, (now.index(was[n]) for n in pair))
        )
        yield (
            f"the positions of two partners add up to {len(was) + 1}, and the moves keep that "
            f"total: in one run, for instance, they take the cards at {starts} to {ends}"
        )


def worked_example(
    every: Sequence[Episode], company: Company, example: Example, voice: Voice
) -> Told:
    """The numbers of one run, if the story has letters."""
    example.used.clear()
    ends = [
        legs[-1].end
        for one in every
        for legs in ([[x] for x in one.legs] if not one.rounds[1:] else one.rounds)
    ]
    gains = (leg.gain for one in every for leg in one.legs if leg.gain and one.form == "mounting")
    mounting = [x for gain in gains for x in gain.letters]
    example.note(mounting or (x for stage in ends for x in letters_of(stage)))
    every_gain = (leg.gain for one in every for leg in one.legs if leg.gain and not mounting)
    example.note(
        x
        for gain in every_gain
        for x in gain.letters
        if isinstance(x, Letter) and voice.is_known(x)
    )
    if tied := next((one for one in every if one.form == "tied"), None):
        told = [*_tied(tied, company)]
        example.used.clear()
    elif base := base_written(company.trajectory):
        told = [
            x for one in every if one.form == "digits" for x in _written_digits(one, base, example)
        ]
    elif steered := next((x for x in every if x.form == "narrowing" and is_steered(x)), None):
        told = [*_digits(steered, example, voice)]
    else:
        spots = filter(None, (example.spot(x.subject, x.point.step) for x in ends))
        route = [str(n) for n, _ in groupby(spot.position for spot in spots)]
        told = [f"{voice.who([company.lead])} goes from position {' to '.join(route)}"]
        is_plain = all(one.form in ("plain", "mounting", "digits") for one in every)
        is_plain &= all(map(voice.is_known, example.used))
        told *= is_plain and not company.cards[1:] and bool(example.used and route[2:])
    given = supposing(example, voice)
    yield from (f"for instance, {given and f'if {given}, '}{x}" for x in told)


def _tied(episode: Episode, company: Company) -> Told:
    """What each round adds to the running total, and takes from above the card."""
    if not (found := fall_per_round(company.trajectory)):
        return
    total, fall = found
    steps = [
        x.point.step
        for x in (episode.legs[0].start, *(legs[-1].end for legs in episode.rounds))
        if x
    ]
    runs = ({step: table for step, table, _ in x.tables} for x in company.stories.lab.samples)
    totals = ([total.read(run[x]) or 0 for x in steps if x in run] for run in runs)
    least, *more = sorted({b - a for some in totals for a, b in pairwise(some)})
    parts = [f"{n} takes {counted(fall - n, 'card')}" for n in [*more[:-4:-1], least]]
    yield f"a round that adds {', one that adds '.join(parts[:-1])}, and one that adds {parts[-1]}"


def _written_digits(episode: Episode, base: int, example: Example) -> Told:
    ends = (example.spot(x[-1].end.subject, x[-1].end.point.step) for x in episode.rounds)
    counts = [n for n, _ in groupby(x.position - 1 for x in ends if x) if n]
    example.note(letters_of(episode.whole.end))
    if counts and all(b // base == a for a, b in pairwise([0, *counts])):
        yield (
            f"the number of cards above it goes {', '.join(map(str, [0, *counts]))}, which in base "
            f"{base} is written {''.join(str(n % base) for n in counts)}"
        )


def _digits(episode: Episode, example: Example, voice: Voice) -> Told:
    """How many piles go above its own at each pick-up, and what that comes to."""
    ends = [legs[-1].end for legs in episode.rounds]
    found = [at for x in ends if (at := example.spot(x.subject, x.point.step))]
    base = narrowing([*episode.legs])[-2]
    piles = [(at.position - 1) * base // at.size for at in found]
    above, parts = found[-1].position - 1, [f"{n} × {base**at}" for at, n in enumerate(piles)]
    is_plain = above == sum(n * base**at for at, n in enumerate(piles))
    example.note(letters_of(ends[-1]))
    yield (
        f"the pick-ups put {joined([*map(str, piles)])} piles above its own, which leaves "
        f"{(' + '.join(parts) + ' = ') * is_plain}{counted(above, 'card')} above it"
    )
