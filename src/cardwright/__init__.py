"""A workbench for the mathematics of card tricks.

>>> import cardwright
>>> cardwright.prove(cardwright.load("final-three")).cases
33945600
"""

from importlib import import_module as _import_module

from cardwright.support.notebook import Drawable as _Drawable

TYPE_CHECKING = False  # importing `typing` for it would come before the command's guard for Ctrl-C

if TYPE_CHECKING:
    from cardwright.cards.card import Card as Card
    from cardwright.catalogue import load as load
    from cardwright.catalogue import tricks as tricks
    from cardwright.chances.mixing import Mix as Mix
    from cardwright.chances.mixing import MixRow as MixRow
    from cardwright.chances.mixing import mix as mix
    from cardwright.chances.odds import Odds as Odds
    from cardwright.chances.odds import odds as odds
    from cardwright.deciding.leaks import Leak as Leak
    from cardwright.deciding.strategy import Decision as Decision
    from cardwright.deciding.strategy import Strategy as Strategy
    from cardwright.engine.record import Choice as Choice
    from cardwright.engine.record import Failure as Failure
    from cardwright.engine.record import Run as Run
    from cardwright.engine.record import Step as Step
    from cardwright.engine.record import TableCard as TableCard
    from cardwright.explaining.scenes import Pictured as Pictured
    from cardwright.inventing.repairing import Repair as Repair
    from cardwright.inventing.repairing import Repairs as Repairs
    from cardwright.inventing.repairing import repair as repair
    from cardwright.inventing.solving import Solutions as Solutions
    from cardwright.inventing.solving import solve as solve
    from cardwright.language.trick import Trick as Trick
    from cardwright.language.trick import parse as parse
    from cardwright.lesson.checkpoints import Checkpoint as Checkpoint
    from cardwright.lesson.checkpoints import Fact as Fact
    from cardwright.lesson.explain import explain as explain
    from cardwright.monte.game import AccuracyEstimate as AccuracyEstimate
    from cardwright.monte.game import Monte as Monte
    from cardwright.monte.game import MonteRow as MonteRow
    from cardwright.monte.game import MonteTable as MonteTable
    from cardwright.prover import Claim as Claim
    from cardwright.prover import Counterexample as Counterexample
    from cardwright.prover import Crib as Crib
    from cardwright.prover import Proof as Proof
    from cardwright.prover import Theorem as Theorem
    from cardwright.prover import prove as prove
    from cardwright.prover.single_run import run as run
    from cardwright.reading.reader import Reading as Reading
    from cardwright.reading.reader import ReadStep as ReadStep
    from cardwright.reading.reader import read_steps as read_steps
    from cardwright.routes.cycles import Cycles as Cycles
    from cardwright.routes.cycles import cycles as cycles
    from cardwright.routes.route import route as route
    from cardwright.support.errors import CardwrightError as CardwrightError
    from cardwright.support.errors import ScriptError as ScriptError
    from cardwright.support.limits import LimitReached as LimitReached
    from cardwright.views.explanation import Explanation as Explanation
    from cardwright.views.explanation import Moment as Moment
    from cardwright.views.explanation import Quantity as Quantity
    from cardwright.views.explanation import Whereabouts as Whereabouts
    from cardwright.views.route_words import Route as Route

# The whole public face, with `cardwright.dealing`. Each name is imported on first use.
_HOMES = {
    "cards.card": ["Card"],
    "catalogue": ["load", "tricks"],
    "chances.mixing": ["Mix", "MixRow", "mix"],
    "chances.odds": ["Odds", "odds"],
    "deciding.leaks": ["Leak"],
    "deciding.strategy": ["Decision", "Strategy"],
    "engine.record": ["Choice", "Failure", "Run", "Step", "TableCard"],
    "support.errors": ["CardwrightError", "ScriptError"],
    "explaining.scenes": ["Pictured"],
    "lesson.explain": ["explain"],
    "inventing.repairing": ["Repair", "Repairs", "repair"],
    "inventing.solving": ["Solutions", "solve"],
    "language.trick": ["Trick", "parse"],
    "support.limits": ["LimitReached"],
    "monte.game": ["AccuracyEstimate", "Monte", "MonteRow", "MonteTable"],
    "prover": ["Claim", "Counterexample", "Crib", "Proof", "Theorem", "prove"],
    "reading.reader": ["Reading", "ReadStep", "read_steps"],
    "routes.cycles": ["Cycles", "cycles"],
    "routes.route": ["route"],
    "prover.single_run": ["run"],
    "views.explanation": ["Explanation", "Moment", "Quantity", "Whereabouts"],
    "views.route_words": ["Route"],
    "lesson.checkpoints": ["Checkpoint", "Fact"],
}

_Drawable._painter = lambda result: _import_module("cardwright.views.html").fragment(result)

if not TYPE_CHECKING:
    __all__ = sorted(name for names in _HOMES.values() for name in names)

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                return getattr(_import_module(f"cardwright.{home}"), name)
        raise AttributeError(f"module 'cardwright' has no attribute '{name}'")

    def __dir__() -> list[str]:
        return __all__
