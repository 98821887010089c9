"""Each move, free choice and function, declared once. docs/adding-a-move.md shows how.

The grammar, the reference, the narration, the prover and the tests all draw on these tables.
"""

from cardwright.vocabulary import card_functions as card_functions
from cardwright.vocabulary import choices as choices
from cardwright.vocabulary import deals as deals
from cardwright.vocabulary import decisions as decisions
from cardwright.vocabulary import list_functions as list_functions
from cardwright.vocabulary import placings as placings
from cardwright.vocabulary import poker_functions as poker_functions
from cardwright.vocabulary import reorderings as reorderings
from cardwright.vocabulary.functions import FUNCTIONS as FUNCTIONS
from cardwright.vocabulary.moves import MOVES as MOVES
