"""The second Gilbreath principle, encoded by hand for two general tools.

Suits run 0, 1, 2, 3, 0, … down the deck. After k cards are dealt, the dealt packet shows
k-1, k-2, … and the rest shows k, k+1, …, all mod 4.
"""

import tempfile
from pathlib import Path

import stormpy
import z3

CARDS = 52

# Reduced by hand to the cards taken from each packet and the suits seen in this group: renaming
# the suits removes k. The next card may come from either packet, as only a clash matters.
PRISM_MODEL = f"""
mdp
formula dealt = pow(2, 3 - mod(a, 4));
formula rest = pow(2, mod(b, 4));
formula last = mod(a + b, 4) = 3;
module riffle
    a : [0..{CARDS}];
    b : [0..{CARDS}];
    seen : [0..15];
    clash : bool;
    [] !clash & a + b < {CARDS} -> (a'=a + 1) & (clash'=mod(floor(seen / dealt), 2) = 1)
        & (seen'=last ? 0 : min(15, seen + dealt));
    [] !clash & a + b < {CARDS} -> (b'=b + 1) & (clash'=mod(floor(seen / rest), 2) = 1)
        & (seen'=last ? 0 : min(15, seen + rest));
    [] clash | a + b = {CARDS} -> true;
endmodule
"""


def storm_proves():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "gilbreath.nm")
        path.write_text(PRISM_MODEL)
        program = stormpy.parse_prism_program(str(path))
    properties = stormpy.parse_properties("Pmax=? [F clash]", program)
    model = stormpy.build_model(program, properties)
    result = stormpy.model_checking(model, properties[0])
    return all(result.get_value(state) == 0 for state in model.initial_states)


def suit_by_lookup(place):
    """The trick as written: the suit is read from a table of the deck."""
    suit = z3.BitVecVal(0, 2)
    for index in range(CARDS):
        suit = z3.If(place == index, z3.BitVecVal(index % 4, 2), suit)
    return suit


def suit_by_insight(place):
    """Half the proof done by hand: the suit is the place mod 4."""
    return z3.Extract(1, 0, place)


def z3_proves(suit_at, seconds):
    """False if Z3 has not finished in that time."""
    k = z3.BitVec("k", 6)
    from_dealt = z3.Bools([f"from_dealt_{i}" for i in range(CARDS)])
    a, b, suits = z3.BitVecVal(0, 6), z3.BitVecVal(0, 6), []
    for choice in from_dealt:
        suits.append(suit_at(z3.If(choice, k - 1 - a, k + b)))
        a, b = z3.If(choice, a + 1, a), z3.If(choice, b, b + 1)
    solver = z3.Solver()
    solver.add(a == k)
    solver.add(z3.Or([z3.Not(z3.Distinct(suits[i : i + 4])) for i in range(0, CARDS, 4)]))
    solver.set(timeout=1000 * seconds)
    answer = solver.check()
    assert answer != z3.sat
    return answer == z3.unsat
