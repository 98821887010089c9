"""Playing many random runs with real cards, by compiling the script to Python.

The compiled run only ever finishes a run or gives up on it. Whatever it gives up on, a mistake
included, is played again by the plain engine with the same choices.
"""

from cardwright.engine.sampler.sampling import Outcome, Sampler

__all__ = ["Outcome", "Sampler"]
