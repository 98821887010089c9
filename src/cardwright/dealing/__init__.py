"""The mathematics of dealing: some cards go under the packet, one is dealt, and so on.

>>> Pattern("UD").stack(13)
[7, 1, 12, 2, 8, 3, 11, 4, 9, 5, 13, 6, 10]
>>> sequence("A006257", terms=8).terms
(0, 1, 1, 3, 1, 3, 5, 7)
"""

from cardwright.dealing.arrangement import Arrangement
from cardwright.dealing.formulas import Formula
from cardwright.dealing.pattern import Pattern
from cardwright.dealing.sequences import Terms, sequence

__all__ = ["Arrangement", "Formula", "Pattern", "Terms", "sequence"]
