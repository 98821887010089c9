"""Tests that every word gets as soon as it is declared."""

import operator
import re
from pathlib import Path

import pytest

from cardwright import explain, parse, prove, run
from cardwright.engine.performance import perform
from cardwright.engine.program import Program
from cardwright.language import grammar, statements
from cardwright.language.trick import script_of
from cardwright.table.coercions import written
from cardwright.table.handling import lay, lift
from cardwright.views import reference
from cardwright.vocabulary import FUNCTIONS, MOVES, reorderings
from cardwright.vocabulary.decisions import DECIDE
from cardwright.vocabulary.functions import Gives, Reads, function
from cardwright.vocabulary.list_functions import in_order
from cardwright.vocabulary.moves import OPERAND, move
from cardwright.vocabulary.operands import NAME, RHYTHM, Source, Target
from cardwright.vocabulary.places import when
from cardwright.vocabulary.traffic import Reorders
from tests.helpers import script
from tests.vocabulary.promises import forgetting, journeys

NAMED_FUNCTIONS = {name: one for name, one in FUNCTIONS.items() if one.help}


@pytest.mark.parametrize("form", MOVES)
def test_the_example_of_a_move(form):
    line, shows = MOVES[form].example
    trick = script(f"pile p = 1..6; {line}")
    program = Program.as_written(script_of(trick))
    piles = perform(script_of(trick), program, lambda fork: fork.offer.cases - 1).piles
    lying = {n: [f"[{c.card}]" if c.face_up else str(c.card) for c in p] for n, p in piles.items()}
    assert sorted(f"{n}: {' '.join(p)}" for n, p in lying.items() if p) == sorted(shows.split("; "))
    assert form in [getattr(part, "form", None) for part in script_of(trick).statements]
    lesson = explain(trick)  # a game's has no formulas line by line
    said = lesson._lesson.instructions[0].text if form == DECIDE else lesson.steps[-1].sentence
    assert not re.search("[{}]", said)


@pytest.mark.parametrize("name", NAMED_FUNCTIONS)
def test_the_example_of_a_function(name):
    call, shows = FUNCTIONS[name].example
    assert written(run(script(f"pile p = [KD, 3S, AC]; report r = {call}")).reports["r"]) == shows


@pytest.mark.long
@pytest.mark.parametrize("word", [*MOVES, *NAMED_FUNCTIONS])
def test_forgetting_before_a_word_never_changes_what_is_kept_after_it(word):
    reached, wrong = forgetting(MOVES.get(word) or FUNCTIONS[word])
    assert (wrong, reached >= 3) == ([], True)


class Unknown:
    """A number that can be reckoned with and given to `when`, but not branched on."""

    def __init__(self, value):
        self.value = value

    def __bool__(self):
        raise AssertionError("a position map must decide through `when`")

    def __int__(self):
        return self.value


def known(value):
    return value.value if isinstance(value, Unknown) else value


for _name in "add", "sub", "mul", "floordiv", "mod", "eq", "lt", "le", "gt", "ge":
    _op = getattr(operator, _name)
    setattr(Unknown, f"__{_name}__", lambda a, b, op=_op: Unknown(op(a.value, known(b))))
    setattr(Unknown, f"__r{_name}__", lambda a, b, op=_op: Unknown(op(known(b), a.value)))
Unknown.__neg__ = lambda a: Unknown(-a.value)
when.register(Unknown, lambda condition, then, otherwise: then if condition.value else otherwise)


class OnlySizes:
    def __init__(self, table):
        self.stage, self.size = table.stage, lambda pile: Unknown(table.size(pile))


@pytest.mark.parametrize("form", MOVES)
def test_a_position_map_agrees_with_its_move(form):
    declared, seen = MOVES[form], 0
    for table, place, given, arrived in journeys(declared):
        assert declared.sends(table, place, *given) == arrived
        if RHYTHM not in declared.kinds.values():
            hidden = [Unknown(one) if type(one) is int else one for one in given]
            blind = declared.sends(OnlySizes(table), place.down(Unknown(0)), *hidden)
            assert tuple(map(known, blind)) == arrived
        seen += 1
    assert seen >= 8


@pytest.mark.parametrize("word", sorted({*statements.forms(), *statements.links()} - {"not"}))
def test_a_keyword_is_a_name_wherever_a_value_can_stand(word):
    for declared in MOVES.values():
        kinds, form = declared.kinds, re.sub(r"\[{facing}\]|[\[\]]", "", declared.form)
        line = OPERAND.sub(lambda o, kinds=kinds: "x" if kinds[o[1]] is NAME else "q", form)
        for blank in re.finditer(r"\bq\b", line):
            text = f"let q = 1\nlet {word} = 1\n{line[: blank.start()]}{word}{line[blank.end() :]}"
            # Here the words after `deal` have always been read the other way.
            if not re.search(r"^deal (all|pattern (div|mod|from|face)) ", text, re.MULTILINE):
                assert script_of(parse(text)).statements[-1].form == declared.form, text


def test_the_reference_is_up_to_date():
    page = Path(__file__).parents[2] / "docs" / "words.md"
    assert page.read_text(encoding="utf-8") == reference.markdown(), "run `make words`"


@pytest.fixture
def new_words(monkeypatch, tmp_path):
    """Words declared in the test are gone after it."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    before = [(table, dict(table)) for table in (MOVES, FUNCTIONS)]
    grammar.lark.cache_clear()
    yield
    grammar.lark.cache_clear()
    for table, entries in before:
        table.clear()
        table.update(entries)


def test_the_move_in_the_manual_needs_only_its_declaration(new_words):
    page = (Path(__file__).parents[2] / "docs" / "adding-a-move.md").read_text(encoding="utf-8")
    exec(re.search(r"```py\n(.*?)```", page, re.DOTALL)[1], dict(vars(reorderings)))
    *_, form = MOVES
    test_the_example_of_a_move(form)
    test_a_position_map_agrees_with_its_move(form)
    test_forgetting_before_a_word_never_changes_what_is_kept_after_it(form)
    assert MOVES[form].shown in reference.markdown()


FACTS = {"help": "for a test", "example": ("", ""), "sentence": "", "sends": None}


def flip_each(**promise):
    @move("flip {pile}", **FACTS, **promise)
    def flip(table, pile: Source):
        cards, turned = table.piles[pile.slot], table.stage.legend.turned_over
        table.piles[pile.slot] = turned(cards[:1]) + cards[1:]

    return MOVES[
        "flip {pile}"
    ], "pile p = 1..2; flip p; claim count(face_up(c) and c is 1 for c in p) is 1"


def trade(**promise):
    @move("trade {pile} with {other}", **FACTS, **promise)
    def trade_tops(table, pile: Source, other: Target):
        lay(table, lift(table, pile, 1), other)

    return MOVES["trade {pile} with {other}"], "pile p = 1..2; trade p with q; claim top(q) is 1"


def tidied(**promise):
    function("tidied(LIST)", rule=None, help="for a test", **promise)(in_order)
    return FUNCTIONS["tidied"], "pile p = [2, 1]; claim face_up(top(tidied(p))) is false"


FAULTS = {
    flip_each: {"traffic": Reorders("pile")},
    trade: {"traffic": Reorders("pile")},
    tidied: {"reads": (Reads.PASSED,), "gives": Gives.ITEMS},
}


@pytest.mark.parametrize("declare", FAULTS)
@pytest.mark.long
def test_a_false_promise_is_caught(declare, new_words):
    word, _ = declare(**FAULTS[declare])
    assert forgetting(word)[1]


@pytest.mark.parametrize("declare", FAULTS)
def test_a_word_that_promises_nothing_is_safe(declare, new_words):
    word, text = declare()
    reached, wrong = forgetting(word)
    assert (wrong, reached > 20) == ([], True)
    assert prove(script(text)).verdict == "proved"
    assert prove(script(text.replace("claim ", "claim not "))).verdict == "refuted"
