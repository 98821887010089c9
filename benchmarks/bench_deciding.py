"""The best play, against Storm on a model reduced by hand."""

import tempfile
from pathlib import Path

import stormpy
from timing import Scorecard, side_by_side, whole_process

from cardwright import load, odds
from cardwright.deciding.best_play import best_play

# Only the numbers of red and black cards that are left. Stopping pays what has been won.
STOPPING = """
mdp
module game
    r : [0..26] init 26;
    b : [0..26] init 26;
    done : bool;
    [draw] !done & r + b > 0 -> r / (r + b) : (r'=max(0, r - 1)) + b / (r + b) : (b'=max(0, b - 1));
    [stop] !done -> (done'=true);
    [] done -> true;
endmodule
rewards
    [stop] true : 26 + b - r;
endrewards
"""


def by_storm():
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "stopping.nm")).write_text(STOPPING)
        program = stormpy.parse_prism_program(str(path))
    properties = stormpy.parse_properties("Rmax=? [F done]", program)
    model = stormpy.build_model(program, properties)
    return stormpy.model_checking(model, properties[0]).get_value(model.initial_states[0])


def ours():
    best_play.cache_clear()
    return odds(load("stop-when-you-like")).value


card = Scorecard()
assert abs(by_storm() - 26 - ours()) < 1e-4
mine, storm = side_by_side(5, ours, by_storm)
card.at_most("the stopping game, against Storm", mine / storm, 3, "x", f"{mine:.2f} s")
for game in "stop-when-you-like", "three-doors", "best-reply", "five-card-secret":
    card.at_most(game, whole_process("odds", game, "--json")[0], 5, "s")
moved = str(Path(__file__).with_name("moved-card.trick"))
card.at_most("the moved card, of 7", whole_process("odds", moved, "--json")[0], 5, "s")
stated = "--set", "n=52", "--set", "riffles=3", "--play", "guess=most_astray(seen[1])"
print(whole_process("odds", moved, *stated, "--samples", "2000", "--timeout", "300")[2])
card.finish()
