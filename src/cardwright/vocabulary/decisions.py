"""The words for a player who sees only part of what happens. `deciding` gives them meaning."""

from cardwright.support.errors import ScriptError
from cardwright.table.coercions import snapshot
from cardwright.table.offers import Fork
from cardwright.table.table import Table
from cardwright.table.values import FALSE, TRUE, Value
from cardwright.vocabulary.choices import choose
from cardwright.vocabulary.functions import Gives, Reads, function
from cardwright.vocabulary.moves import Freedom, move
from cardwright.vocabulary.operands import Choices, Slot
from cardwright.vocabulary.traffic import Names

DECIDE, HIDES, LOOK_UP, NOTED = "decide {name} from {options}", "hides", "look up", "as noted"


@move(
    DECIDE,
    help="the player's own choice, made as well as can be from what was observed and decided",
    example=("decide X from p; turn over X", "p: 1 2 3 4 5 [6]"),
    sentence="Decide on {name}, from {options}.",
    sends=lambda table, card, *operands: card,
    traffic=Names("options"),
    freedom=Freedom("Your decision:", meaning="the number decided on"),
)
def decide(table: Table, name: Slot, options: Choices) -> Fork:
    return choose(table, name, options)


class Chart(str):
    """A large table that passes through a script as one short constant."""

    entries: dict[Value, Value]


@function(f"{LOOK_UP}(CHART, KEY)", rule=None, reads=(Reads.FACES,), gives=Gives.PLAIN)
def look_up(table: Table, chart: Chart, key: Value) -> Value:
    return chart.entries.get(snapshot(table, key), 0)


@function(f"{NOTED}(VALUE)", rule=None, reads=(Reads.FACES,))
def noted(table: Table, value: Value) -> Value:
    return snapshot(table, value)


@function(
    f"{HIDES}(VALUE[, LEAK])",
    rule=None,
    reads=(Reads.FACES,),
    gives=Gives.PLAIN,
)
def hides(table: Table, value: Value, leak: "Value | None" = None) -> Value:
    """No one run can tell, so it is handed what its sights give away, if anything."""
    if leak is None:
        raise ScriptError("hides(…) is about all the runs at once", "Use `prove`.")
    return FALSE if leak else TRUE
