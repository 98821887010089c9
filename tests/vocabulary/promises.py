"""What every declared word must live up to, checked on generated scripts."""

from collections import Counter
from contextlib import suppress
from random import Random

from cardwright import ScriptError, parse
from cardwright.core import syntax as s
from cardwright.counting.passes.shortcuts import Shortcuts, with_enough_kept
from cardwright.counting.plan import Plan
from cardwright.engine.actions import Actions
from cardwright.engine.program import Play, Program, past
from cardwright.language.trick import script_of
from cardwright.table.legend import Forgotten
from cardwright.table.offers import Fork, Mixing
from cardwright.table.table import Table
from cardwright.table.values import Ending
from cardwright.vocabulary import MOVES
from cardwright.vocabulary.moves import Declared
from cardwright.vocabulary.places import Place
from tests.prover.scripts import ScriptWriter

# Each looks at little, so that there is much to forget.
GLIMPSES = [
    *["value({pile}[{small}])", "value(bottom({pile}))", "face_up(top({pile}))", "size({pile})"],
    *["count(face_up(x) for x in {pile})", "sum(value(x) for x in {pile})", "{pile}"],
    *["count(face_up(x) and value(x) > 1 for x in {pile})", "{truth}", "{number}"],
]
USES = ["v", "v", "top(v)", "face_up(top(v))", "position(top(v), a)", "face_up(v)", "size(v)"]


def scripts_for(word, count):
    """Scripts in which `word` meets many different tables, and is followed by a glimpse."""
    for seed in range(count):
        writer = ScriptWriter(Random(seed))
        lines = writer.opening()
        lines += ["pile a = [3C, AS, 2H, 2D]"] * writer.sometimes(4)
        lines += writer.one(["reverse a"], ["faro a in"], ["turn over top(a)", "cut a at 1"])
        lines += writer.naming() if writer.sometimes(4) else []
        if isinstance(word, Declared):
            lines += [
                writer.declared_move(word),
                f"report r = {writer.fill(writer.one(*GLIMPSES))}",
            ]
        else:
            lines += [f"let v = {writer.declared_call(word)}", f"report r = {writer.one(*USES)}"]
        with suppress(ScriptError):
            yield script_of(parse("\n".join(lines)))


def _outcomes(plan, table, index):
    """The states that one instruction leads to, each with its number of cases."""
    try:
        to, obstacle = plan.program.advance(table, index)
    except ScriptError:
        return "a mistake"
    if not isinstance(obstacle, Fork):
        return type(obstacle) if obstacle else Counter([plan.forgetting.state(table, to)])
    states = Counter()
    for case in range(obstacle.offer.cases):
        to = past(obstacle, after := table.copy(), index, obstacle.offer.outcome(case))
        states[plan.forgetting.state(after, to)] += 1
    return states


def _forgets_safely(plan):
    """False if forgetting changes what is kept; None if the run does not come to the end."""
    play = Play(plan.program, lambda fork: fork.offer.cases // 2)
    while not play.is_over:
        piles, _, values = plan.forgetting.state(play.table, play.index)
        forgotten = Table(plan.stage, list(piles), list(values), (), play.table.laps)
        try:
            kept = _outcomes(plan, forgotten, play.index)
        except Forgotten:
            return False
        if kept != _outcomes(plan, play.table.copy(), play.index):
            return False
        try:
            play.step()
        except (Ending, ScriptError):
            return None
    return True


def forgetting(word, count=120):
    """How many scripts ran through, and those in which forgetting changed what was kept."""
    plain = Shortcuts(guess_sizes=False)
    results = [
        (with_enough_kept(lambda cuts, one=script: _forgets_safely(Plan(one, cuts)), plain), script)
        for script in scripts_for(word, count)
    ]
    return sum(ok is True for ok, _ in results), [one.source for ok, one in results if ok is False]


def _places(table):
    meaning, piles = table.stage.legend.meaning, zip(table.stage.piles, table.piles, strict=False)
    return {
        meaning[card].tag: Place(pile, position, meaning[card].facing)
        for pile, cards in piles
        for position, card in enumerate(cards, 1)
    }


def journeys(declared, count=60):
    """For each card in real uses of a move: all that `sends` takes, and where the card went."""
    for seed, script in enumerate(scripts_for(declared, count)):
        program, random = Program.as_written(script), Random(seed)
        play = Play(program, lambda fork, random=random: fork.offer.random_case(random))
        with suppress(Ending, ScriptError):
            while not play.is_over:
                line, before = program.code[play.index], play.table.copy()
                made = play.step()
                if isinstance(line, s.Move) and MOVES[line.form] is declared:
                    given = [read(before) for read in Actions(program.expressions).operands(line)]
                    given += [_as_sends_takes(*made)] if made else []
                    after = _places(play.table)
                    for tag, place in _places(before).items():
                        yield before, place, given, after[tag]


def _as_sends_takes(fork, outcome):
    if not isinstance(fork.offer, Mixing):
        return outcome
    return lambda rank: outcome.index(fork.offer.cards[int(rank) - 1]) + 1
