"""The questions of `hands/`, as icepool would be asked them. Each gives its answers' shares."""

from fractions import Fraction
from itertools import pairwise

from icepool import Deck, multiset_function

RANKS = Deck(range(1, 14), times=4)


def shares(die):
    return [Fraction(ways, die.denominator()) for ways in die.quantities()]


def all_ranks():
    by_then = [(RANKS.deal(n).unique().size() == 13).probability(True) for n in range(12, 50)]
    return [later - earlier for earlier, later in pairwise(by_then)]


def hand_total():
    return shares(RANKS.deal(13).sum())


def hand_values():
    return shares(RANKS.deal(13).unique().size())


def higher_total():
    sums = multiset_function(lambda hands: (hands[0].sum(), hands[1].sum()))
    both = sums(RANKS.deal((5, 5)))
    return [both.map(lambda mine, yours: mine > yours, star=True).probability(True)]


def largest_set():
    return shares(RANKS.deal(7).largest_count())


def longest_run():
    return shares(RANKS.deal(7).largest_straight())


def pairs():
    return shares(RANKS.deal(13).keep_counts("==", 2).unique().size())


def ranks_of_two_hands():
    @multiset_function
    def own(hands):
        a, b = hands[0].unique(), hands[1].unique()
        return (a - b).size(), (b - a).size()

    return shares(own(RANKS.append(14, 2).deal((5, 4))))


def shared_cards():
    shared = multiset_function(lambda hands: (hands[0] & hands[1]).size())
    return shares(shared(Deck(range(5), times=4).deal((5, 5))))


def straight():
    return [(RANKS.deal(5).largest_straight() == 5).probability(True)]


def suit_pattern():
    return shares(Deck(range(4), times=13).deal(13).all_counts())


def wild_set():
    @multiset_function
    def parts(hand):
        return hand.drop_outcomes([0]).largest_count(), hand.keep_outcomes([0]).size()

    return shares(parts(RANKS.append(0, 2).deal(5)).map(sum, star=False))
