import signal

import pytest
import z3

from cardwright import LimitReached
from cardwright.support.budget import budget
from cardwright.support.solver import context, satisfiable


def pigeonhole():
    """Far too hard for Z3 to finish."""
    solver, holes = z3.SimpleSolver(context()), range(30)
    rows = [[z3.Bool(f"{bird}/{hole}", context()) for hole in holes] for bird in range(31)]
    solver.add(*map(z3.Or, rows))
    for hole in holes:
        solver.add(
            *(z3.Not(z3.And(a[hole], b[hole])) for n, a in enumerate(rows) for b in rows[:n])
        )
    return solver


def test_ctrl_c_is_not_swallowed():
    solver, before = pigeonhole(), signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        signal.setitimer(signal.ITIMER_REAL, 0.3)
        with pytest.raises(KeyboardInterrupt):
            satisfiable(solver)
    finally:
        signal.signal(signal.SIGALRM, before)


def test_it_keeps_to_its_own_time_and_to_the_limit():
    solver = pigeonhole()
    assert satisfiable(solver, 0.05) is None
    with pytest.raises(LimitReached), budget.limited(0.1, None):
        satisfiable(solver)
