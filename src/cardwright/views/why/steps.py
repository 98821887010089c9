"""Telling how cards are followed, a move at a time."""

from __future__ import annotations

from collections.abc import Sequence

from cardwright import syntax as s
from cardwright.explaining.findings import Subject
from cardwright.explaining.principles import bars, steps, story, stretches, trails
from cardwright.explaining.principles.steps import Cause, Moved
from cardwright.explaining.walk.deeds import Deed
from cardwright.explaining.walk.letters import Sum
from cardwright.explaining.walk.timeline import Spot
from cardwright.explaining.walk.working import brackets
from cardwright.felt.values import Pile
from cardwright.views.why.pictures import MARKED, Block, Strip
from cardwright.views.why.voice import Told, Voice, tell
from cardwright.views.why.words import Who, capital, equation, spans
from cardwright.wording import joined, ordinal

_MOST_STOPS, _MOST_DEALT = 6, 30


@tell.register
def _starts(found: trails.Starts, voice: Voice) -> Told:
    subjects, cards = zip(*found.cards, strict=True)
    if found.has_company:
        voice.label(subjects)
    who, since, letter = voice.who(subjects), found.since, cards[0].position.lone
    if who.number == 1 and letter and letter.meaning and letter.meaning.is_position:
        is_used = found.is_worked or not subjects[0].name
        symbol, pile = (
            is_used and voice.symbol(letter, is_explained=True),
            voice.pile(cards[0].pile),
        )
        if subjects[0].name and not found.is_worked:
            yield f"{capital(who.name)} may start anywhere in {pile}."
        elif subjects[0].name:
            yield f"{capital(who.name)} may start anywhere in {pile}: call its position {symbol}."
        else:
            yield f"Take the card at any position {symbol} of {pile}."
    elif isinstance(since, s.Let) and (step := voice.steps.get(since.id, "")).isdigit():
        yield f"At step {step}, {who.name} {who.do('are')} {voice.places(cards)}."
    elif all(one.name or one.face for one in subjects):
        yield f"{capital(who.name)} {who.do('start')} {voice.places(cards)}."
    else:
        is_move = isinstance(since, Deed) and since.declared
        when = (
            f"after you {voice.deed(since)}"
            if isinstance(since, Deed) and is_move
            else "at the start"
        )
        called = f", and call {who.them} {who}" if found.has_company else ""
        yield (
            f"Follow the {who.own('card')} that {who.do('lie')} {voice.places(cards)} "
            f"{when}{called}."
        )


@tell.register
def _awaited(found: stretches.Awaited, voice: Voice) -> Told:
    yield "Follow the card that will be looked at in the end."


@tell.register
def _holds(found: steps.Holds, voice: Voice) -> Told:
    def signed(change: Sum) -> str:
        is_loss = change.constant <= 0 and all(times < 0 for _, times in change.terms)
        return f"− {voice.bracketed(change * -1)}" if is_loss else f"+ {voice.bracketed(change)}"

    size, working = voice.sum(found.size), " ".join(map(signed, found.changes)).removeprefix("+ ")
    held = equation(working, size) if len(found.changes) > 1 else size
    if held != size or not found.size.lone:
        yield f"{capital(voice.pile(found.pile))} now holds {held} cards."


@tell.register
def _step(found: steps.Step, voice: Voice) -> Told:
    groups: dict[object, list[Moved]] = {}
    for one in found.moves:
        others = [(term.inner, n) for term, n in brackets(one.working) if term.role != "position"]
        is_shared = one.cause in (Cause.DEALT_ROUND, Cause.PATTERN, Cause.OTHER)
        rule = None if is_shared else (one.after.pile, one.working.constant, *others)
        groups.setdefault((one.cause, one.before.pile, rule), []).append(one)
    first, *later = (_Effect(found.deed, moves, voice).words() for moves in groups.values())
    voice.is_again([one.subject for one in found.moves])
    done = voice.deed(found.deed, with_outcome=True)
    yield f"When you {done}, {first}." if first else f"You {done}."
    yield from (f"Meanwhile {effect}." for effect in later if effect)
    for one in found.moves:
        if one.reads_facing and one.before.up != one.after.up and one.after.up.fixed is not None:
            yield (
                f"That turns {voice.subject(one.subject)} face "
                f"{'up' if one.after.up.fixed else 'down'}."
            )


class _Effect:
    """What one deed does to some cards, for the same reason."""

    def __init__(self, deed: Deed, moves: Sequence[Moved], voice: Voice) -> None:
        self.deed, self.moves, self.first, self.voice = deed, moves, moves[0], voice
        subjects = [one.subject for one in moves]
        self.who = self.whom = voice.who(subjects)
        if len(moves) > 1 and not subjects[0].name and voice.is_again(subjects):
            self.who, self.whom = Who("they", len(moves)), Who("them", len(moves))

    def words(self) -> str:
        first, who, voice = self.first, self.who, self.voice
        gained = first.after.position - first.before.position
        match first.cause:
            case Cause.PLACED if first.subject.name and who.name in voice.deed(self.deed):
                return ""
            case Cause.PLACED:
                return f"{who} is then {self._places()}"
            case Cause.CARRIED if first.after.pile is first.before.pile:
                return f"{who} {who.do('stay')} {self._places()}"
            case Cause.CARRIED:
                return f"{who} {who.do('go')} along, and {who.do('are')} now {self._places()}"
            case Cause.COVERED:
                return (
                    f"{self._cover(gained)} above {self.whom}, which takes {who.them} to "
                    f"{self._ends()}"
                )
            case Cause.BURIED:
                return f"{who} {who.do('go')} under {voice.cards(gained)} more, to {self._ends()}"
            case Cause.UNCOVERED:
                taken = f"{voice.cards(gained * -1)} {'is' if gained.fixed == -1 else 'are'} taken"
                return (
                    f"{taken} from above {self.whom}, so {who.they} {who.do('rise')} to "
                    f"{self._ends()}"
                )
            case Cause.WRAPPED:
                return (
                    f"{who} {who.do('move')} up a place for each, going round to the bottom on "
                    f"reaching the top, and so {who.do('end')} at {self._ends()}"
                )
            case Cause.REVERSED:
                return self._reversed()
            case Cause.WOVEN:
                return (
                    f"the weave spreads each half over every second place, and {who} "
                    f"{who.do('go')} to {self._ends()}"
                )
            case Cause.DEALT_ROUND:
                return self._dealt_round()
            case Cause.PATTERN if (size := self.deed.size(first.before.pile).fixed) and (
                how := pattern_words(self.deed, [size], voice)
            ):
                return (
                    f"it is always the same positions that are dealt. {how} So {who}, from "
                    f"{self._starts()}, "
                    f"{who.do('end')} {self._places()}"
                )
        return f"{who} {who.do('go')} from {self._starts()} to {self._ends()}"

    def _places(self) -> str:
        return self.voice.places([one.after for one in self.moves])

    def _starts(self) -> str:
        positions = [self.voice.sum(one.before.position) for one in self.moves]
        return f"{self.who.own('position')} {joined(positions)}"

    def _ends(self) -> str:
        """With the working, where there is any to see."""
        voice, moves = self.voice, self.moves
        has_letters = any(term.inner.terms for one in moves for term, _ in brackets(one.working))
        is_worked = has_letters or self.first.cause in (Cause.REVERSED, Cause.WOVEN)
        ends = [
            voice.worked(x.working if is_worked else x.after.position, x.after.position)
            for x in moves
        ]
        if len({one.after.pile for one in moves}) > 1:
            ends = [
                f"{end} of {voice.pile(x.after.pile)}" for end, x in zip(ends, moves, strict=True)
            ]
        elif self.first.after.pile is not self.first.before.pile:
            ends[-1] += f" of {voice.pile(self.first.after.pile)}"
        return f"{self.who.own('position')} {joined(ends)}"

    def _cover(self, gained: Sum) -> str:
        *above, _ = brackets(self.first.working)
        piles = [self.voice.pile(term.role) for term, _ in above if isinstance(term.role, Pile)]
        if len(piles) == len(above) > 1 and not self.first.working.constant:
            return f"{joined(piles)} land"
        return f"{self.voice.cards(gained)} {'lands' if gained.fixed == 1 else 'land'}"

    def _reversed(self) -> str:
        who, voice = self.who, self.voice
        so = f"and so {who.do('go')} to {self._ends()}"
        if voice.has_said("reversal"):
            return f"{who} {who.do('are')} among the cards that are reversed, {so}"
        symbol = voice.any_position()
        rule = (
            f"which sends any position {symbol} among them to "
            f"{voice.sum(self.first.working, symbol)}"
        )
        return (
            f"the order of those cards is reversed, {rule}. {capital(who.name)} {who.do('are')} "
            f"among them, {so}"
        )

    def _dealt_round(self) -> str:
        who, there, piles = self.who, self.first.after.pile, steps.dealt_to(self.deed)
        count = (self.deed.after[there] - self.deed.size(there)).fixed or 1
        turns = [count + 1 - (one.after.position.fixed or count + 1) for one in self.moves]
        is_one_pile = {one.after.pile for one in self.moves} == {there} and piles.count(there) == 1
        turn, sources = piles.index(there) + 1, [one.before.position.fixed for one in self.moves]
        if count == 1 or not is_one_pile or sources != [turn + (n - 1) * len(piles) for n in turns]:
            return f"{who} {who.do('land')} {self._places()}"
        given = ", ".join(str(turn + n * len(piles)) for n in range(min(3, count))) + " …" * (
            count > 3
        )
        return (
            f"{self.voice.pile(there)} gets the {count} cards from positions {given}, in reverse "
            "order. "
            f"{capital(who.name)} {who.do('are')} the {joined(list(map(ordinal, turns)))} of "
            f"these, and so {who.do('end')} {self._places()}"
        )


def pattern_words(deed: Deed, sizes: Sequence[int], voice: Voice) -> str:
    """What a pattern does to piles of these sizes, in whole sentences, if that is short."""
    if first := steps.under_down(deed):
        end = "top" if first == 2 else "bottom"
        spared = "2r + 1" if first == 2 else "2r"
        powers = [1 << size.bit_length() - 1 for size in sizes]
        kept = [2 * (n - power) + first - 1 or n for n, power in zip(sizes, powers, strict=True)]
        cases = [
            f"{k} for {n} cards ({p} + {n - p})"
            for k, n, p in zip(kept, sizes, powers, strict=True)
        ]
        words = (
            "With 2, 4, 8, 16 … cards, each pass through the pile deals half of them and spares "
            f"the {end} card, so that card is the last."
        )
        if sizes != powers:
            words += (
                " With r cards more than such a number, the pile is down to that number once r "
                "cards are "
                f"dealt and r put under, and its {end} card is then the one from position "
                f"{spared}."
            )
            words += (
                f" That is position {'; '.join(cases[:4])}{'; and so on' if cases[4:] else ''}."
            )
        return words
    orders = [steps.dealing_order(deed, size) for size in sizes]
    if sum(sizes) > 2 * _MOST_DEALT or None in orders:
        return ""
    told = [
        f"of {size} cards it deals positions {', '.join(map(str, dealt))}"
        + (f", and keeps {joined(list(map(str, left)))}" if left else "")
        for size, (dealt, left) in zip(sizes, filter(None, orders), strict=True)
    ]
    return f"{capital('; '.join(told))}."


@tell.register
def _later_rounds(found: story.LaterRounds, voice: Voice) -> Told:
    ends, who = found.ends, voice.who(found.subjects)
    shown = [*ends[:2], ends[-1]] if len(ends) > _MOST_STOPS else ends
    stops = [
        f"{voice.places(cards)}{_among(found, cards[0], voice)} after round {lap.number}"
        for lap, cards in shown
    ]
    stops[-1] = f"and so on, until {stops[-1]}" if len(shown) < len(ends) else stops[-1]
    reasoning = "By the same reasoning" if found.is_alike else "Following the later rounds too"
    yield f"{reasoning}, {who} {who.do('are')} {'; '.join(stops)}."


def _among(found: story.LaterRounds, card: Spot, voice: Voice) -> str:
    size = found.sizes.get(card)
    return f" ({voice.cards(size)})" if size and size.fixed else ""


@tell.register
def _checked(found: stretches.Checked, voice: Voice) -> Told:
    who = voice.subject(found.subject)
    yield f"Now you {voice.deeds(found.deeds)}."
    if found.tracker:
        number = voice.names.of(found.tracker)
        yield (
            f"The number {number} is kept in step with those moves, so that it follows one card: "
            f"in every case, {who} ends at position {number}."
        )
        return
    piles = (
        joined(list(map(voice.pile, found.piles)), "or")
        if len(found.piles) < 4
        else "one of the piles"
    )
    where = (
        voice.place(found.after)
        if found.after.is_plain
        else f"in {piles}, at position {spans(found.positions)}"
    )
    yield (
        f"Going through every case shows that {who} is then {where}, though no shorter reason for "
        "this was found."
    )


@tell.register
def _bars(found: bars.Bars, voice: Voice) -> Told:
    def block(piece: Sum | Subject, length: float) -> Block:
        if isinstance(piece, Subject):
            return Block(voice.tag(piece), MARKED)
        return Block(voice.sum(piece) if voice.knows(piece) else "…", length=length or 0.5)

    def label(bar: bars.Bar) -> str:
        turn = "".join(f" in round {lap.number}" for lap in bar.deed.laps[:1])
        when = "earlier" if bar.is_before else "later"
        if step := voice.steps.get(bar.deed.line.id):
            when = f"{'before' if bar.is_before else 'after'} step {step}{turn}"
        return f"{capital(voice.pile(bar.pile))}, {when}"

    rows = [(label(bar), [block(*piece) for piece in bar.pieces]) for bar in found.bars]
    caption = "The top of each pile is on the left. The numbers count the other cards."
    stars = [
        x
        for bar in found.bars
        for x, _ in bar.pieces
        if isinstance(x, Subject) and voice.tag(x) == "★"
    ]
    yield Strip(caption + "".join(f" ★ is {voice.subject(one)}." for one in stars[:1]), rows)
