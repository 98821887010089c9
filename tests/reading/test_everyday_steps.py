"""Everyday steps are read as a person would do them, or else asked about."""

import pytest

from cardwright import parse, prove, read_steps


@pytest.mark.parametrize(
    ("words", "times"),
    [(", and again", 2), (", then again", 2), (", and again, and again", 3), (" again", 1)],
)
def test_again_after_a_move_is_one_more(words, times):
    found = read_steps(f"Take 12 cards. Move the top card to the bottom{words}.")
    assert found.script.count("put top(deck) under deck") == times


def test_again_before_a_move_repeats_nothing():
    found = read_steps("Take 12 cards. Cut them. Deal three cards. Again, cut the deck.")
    assert found.script.count("deal 3") == 1


def test_cards_that_are_taken_out_may_leave_the_deck_behind():
    assert read_steps("Remove the aces. Shuffle the deck. Deal 4 cards.").steps[0].question
    assert read_steps("Remove the aces. Shuffle them. Deal 2 cards.").script


@pytest.mark.parametrize("first", ["20 card packet", "hearts only", "two decks", "jokers in"])
def test_a_first_line_that_says_which_cards_is_no_title(first):
    assert read_steps(f"{first}\nshuffle").steps[0].text == first


def test_everyone_who_takes_a_card_is_not_one_person():
    assert read_steps("Take a deck. Everyone takes a card.").steps[-1].question


def test_dealing_stops_when_the_cards_run_out_in_the_middle_of_a_round():
    found = read_steps(
        "Take the ace to five of spades and arrange them from the top: ace, 5, 2, 4, 3.\n"
        "Deal the top card face up onto the table.\nPut the next one on the bottom.\n"
        "Repeat steps 2 and 3 until all the cards have been dealt.\n"
        "They come out in order, ace to five."
    )
    assert prove(parse(found.script)).verdict == "proved"


@pytest.mark.parametrize(
    ("words", "line"),
    [
        ("Cut off more than 20 cards.", "choose n from 20 + 1..size(deck) - 1"),
        ("Cut the deck if you like.", "choose n from 0..1"),
        (
            "Deal it in two piles. Toss away the pile that got the first card.",
            "put pile1 on discards",
        ),
        (
            "Deal five cards into a pile. Deal two off the pile. Look at the next card.",
            "top(dealt)",
        ),
        ("Deal a card to the table. Deal the next card beside the first.", "from deck to pile2"),
    ],
)
def test_everyday_wordings(words, line):
    assert line in read_steps(f"Take a deck. {words}").script


def test_a_number_of_cards_that_is_given_must_be_right():
    assert read_steps("Take out the jacks and kings, 8 cards in all.").script
    assert not read_steps("Take out the jacks and kings, 9 cards in all.").script


def test_the_order_of_piles_is_asked_only_if_it_matters():
    steps = "Take 8 cards. Look at the top card. Deal them into two piles. Stack the piles. {}"
    assert read_steps(steps.format("Their card is not on top.")).script
    assert not read_steps(steps.format("Their card is at the bottom.")).script


@pytest.mark.parametrize(
    ("again", "gathers"),
    [("Deal and ask again.", 1), ("Deal and ask again.\nFlip and collect them the same way.", 2)],
)
def test_only_what_is_named_is_done_again(again, gathers):
    script = read_steps(
        "Take 9 cards.\nThink of one.\nDeal them face up into 3 piles and ask which holds it.\n"
        f"Flip each pile face down and collect them with your card's pile second.\n{again}"
    ).script
    assert (script.count("\ndeal all"), script.count("\ngather")) == (2, gathers)


def test_cards_that_a_spectator_keeps_are_not_dealt_from():
    steps = "The spectator takes between 1 and 15 cards from the top and keeps them. Deal 20 cards."
    assert "deal 20 from deck" in read_steps(f"Take a deck. {steps}").script


def test_a_row_is_not_taken_for_a_column():
    steps = "Use 25 cards. Deal them face up in five rows of five. A pupil thinks of a card and {}."
    assert read_steps(steps.format("tells you its column")).script
    assert not read_steps(steps.format("tells you its row")).script


def test_of_three_piles_none_is_the_top_one():
    steps = "Take a deck. Deal three piles of five, one card to each in turn. Shuffle the top pile."
    assert not read_steps(steps).script


@pytest.mark.parametrize(
    ("steps", "line"),
    [
        ("Deal twelve cards onto the table. Nothing is left.", "claim size(deck) is 0"),
        ("Deal three cards face down in a row. Turn over the third card.", "turn over top(pile3)"),
    ],
)
def test_what_a_person_would_do(steps, line):
    assert line in read_steps(f"Take 12 cards. {steps}").script


@pytest.mark.parametrize(
    "steps",
    [
        "Deal two cards onto the table until the cards run out.",
        "Deal one card to the table and move one to the bottom until the cards run out.",
        "Deal them into three columns. Turn over the second row.",
        "Deal two piles of three cards, one to each in turn. Turn all six cards over.",
        "Deal five cards to your friend. Give them the top card of the deck.",
        "Turn over the top card. Turn over one more.",
        "Turn over the bottom card. Turn over the next card.",
    ],
)
def test_what_a_person_might_not_do_is_asked(steps):
    assert not read_steps(f"Take 12 cards. {steps}").script


def test_back_in_order_is_as_they_began():
    found = read_steps(
        "Take the king, queen and jack of spades. Move the top card to the bottom three times. "
        "They are back in order."
    )
    assert not read_steps("Take the 3, 2 and ace of hearts. Cut. Put them back in order.").script
    assert prove(parse(found.script)).verdict == "proved"


@pytest.mark.parametrize(
    "steps",
    [
        "Take the four kings.",
        "Take the jacks, queens and kings. Put the four kings on top.",
        "Take a deck. Put the four kings on top.",
        "Take 10 cards with the four kings on top.",
        "Take a deck. Put the four kings at positions 1, 3, 5 and 7.",
        "Take the queens and kings. Put the four kings in a row. Put pile 1 on the deck.",
    ],
)
@pytest.mark.parametrize(("card", "verdict"), [("a king", "proved"), ("KC", "refuted")])
def test_no_proof_rests_on_an_order_that_was_never_said(steps, card, verdict):
    script = read_steps(f"{steps} The top card is {card}.").script
    assert prove(parse(script)).verdict == verdict


@pytest.mark.parametrize(("order", "verdict"), [("", "refuted"), (" in order", "proved")])
def test_a_suit_is_in_order_only_if_that_is_said(order, verdict):
    script = read_steps(f"Take the thirteen hearts{order}. The top card is AH.").script
    assert prove(parse(script)).verdict == verdict


@pytest.mark.parametrize(
    ("ending", "is_shuffled"),
    [("Each pile holds four of a kind.", False), ("The top card of pile 1 is JD.", True)],
)
def test_orders_too_many_to_count_are_sampled(ending, is_shuffled):
    steps = (
        "Take out the jacks, queens, kings and aces. "
        "Stack them in the order jack, queen, king, ace, four times over. "
        "Deal the cards round into four piles."
    )
    assert ("shuffle deck" in read_steps(f"{steps} {ending}").script) == is_shuffled


def test_cards_in_no_set_order_can_come_back_to_it():
    steps = "Take the four kings. Deal them into a pile. Deal them into a pile."
    script = read_steps(f"{steps} The cards are in their original order.").script
    assert prove(parse(script)).verdict == "proved"
