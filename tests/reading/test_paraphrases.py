"""Steps that the grammar reads only in other words, or with some words passed over."""

import pytest

from cardwright import read_steps

PICKED = "Take 9 cards. They pick a card. "
DEALT = "Take 9 cards. Ask a friend to think of one. Deal them face up into three piles. "


def last(steps):
    return read_steps(steps).steps[-1]


@pytest.mark.parametrize(
    ("before", "plain", "other"),
    [
        (PICKED, "They put it on top.", "Have it placed on top."),
        (PICKED, "They shuffle the deck.", "The deck is shuffled by a member of the audience."),
        (PICKED, "They shuffle the deck.", "I ask my friend to shuffle the deck."),
        (PICKED, "Spell LUCKY onto the table.", "Next we spell L-U-C-K-Y onto the table."),
        (
            PICKED,
            "Deal 3 cards into a pile.",
            "Deal 3 cards into a pile, which reverses their order.",
        ),
        ("", "Take 25 cards.", "Materials: 25 playing cards."),
        (PICKED, "Put the card on the bottom.", "The card is moved to the bottom."),
        (PICKED, "Discard the top two cards.", "Ok so now we chuck the top two."),
        (PICKED, "The spectator shuffles the cards.", "My daughter shuffles the cards."),
        ("Take a deck. ", "Put the four nines on top.", "Put the four 9s on top."),
        ("Take a deck. ", "Deal five cards to the spectator.", "Deal her five cards."),
        (DEALT, "Ask which pile their card is in.", "They tell us which heap holds the card."),
        (DEALT, "Repeat steps 1 and 2.", "Redo (1) and (2)."),
    ],
)
def test_other_words_for_a_step_give_the_same_reading(before, plain, other):
    assert not last(before + other).question
    assert last(before + other).readings == last(before + plain).readings


def test_someone_who_is_asked_to_cut_is_not_cut():
    assert last(PICKED + "Ok, have the spectator cut the cards.").readings == ("cut deck anywhere",)


def test_words_that_are_passed_over_are_named_in_a_question():
    found = last("Take a deck. Deal five cards by hand face up into a pile.")
    assert "“by hand”" in found.question
    assert found.readings == ("deal 5 face up from deck to dealt",)


@pytest.mark.parametrize("words", ["but not the top one", "from the bottom half twice over"])
def test_words_that_say_which_cards_are_never_passed_over(words):
    assert "passed over" not in last(f"Take a deck. Deal five cards {words} into a pile.").question


@pytest.mark.parametrize(("ending", "is_read"), [("bottom", True), ("top", False)])
def test_a_vague_amount_needs_no_answer_only_if_every_reading_works(ending, is_read):
    found = read_steps(
        "Take a deck. Look at the top card. They deal about half the cards into a pile. "
        f"Your card is on the {ending} of that pile."
    )
    assert (found.script is not None) is is_read
    assert any(step.question for step in found.steps) is not is_read


def test_a_vague_amount_is_asked_about_if_only_the_narrow_reading_works():
    steps = (
        "Take a deck. They deal about half the cards into a pile. The pile has no more than {} "
        "cards."
    )
    assert read_steps(steps.format(31)).script
    assert not read_steps(steps.format(28)).script


@pytest.mark.parametrize(
    "marks", [("#1", "#2", "#3"), ("Step one.", "Step two.", "Step three."), ("->", "->", "->")]
)
def test_steps_may_be_marked_in_other_ways(marks):
    steps = "Take 5 cards.", "Look at the top card.", "Your card is on top."
    found = read_steps("\n".join(f"{mark} {step}" for mark, step in zip(marks, steps, strict=True)))
    assert tuple(step.text for step in found.steps) == steps


@pytest.mark.parametrize(
    ("first", "steps"), [("easy one for beginners", 1), ("shuffle the cards", 2), ("27 cards\n", 1)]
)
def test_a_first_line_that_does_nothing_is_the_title(first, steps):
    assert len(read_steps(f"{first}\ntake the top card").steps) == steps


@pytest.mark.parametrize(
    ("steps", "line"),
    [
        ("Deal 15 cards off a deck and discard the remainder. Cut them.", "cards\n# 2"),
        ("Deal nine cards face up into three piles. A player chooses a card.", "from pile1 +"),
        ("Take 9 cards. A student silently picks one of the 9.", "choose X from deck"),
        ("Pick any six cards. Cut them.", "standard[1..6]"),
        ("Take a deck. Deal yourself five cards.", "to mine"),
        (
            "Take 9 cards. Deal three piles of three. Move a card from the left pile to the right "
            "pile. Count the middle pile. It has three cards.",
            "claim size(pile2) is 3",
        ),
        (
            "Take 5 cards. Put the top card on the bottom. Deal a card. Carry on, one under and "
            "one down, until all five are dealt.",
            "is 0:\n    put top(deck) under deck",
        ),
        (
            "Take 9 cards. Deal them into three piles. Stack the left pile on the middle pile, "
            "then put both on the right pile.",
            "put pile2 on pile3",
        ),
        (DEALT + "Pick them up with theirs on the bottom.", "with pile_of(X) at 3"),
    ],
)
def test_what_is_spoken_of_is_what_is_handled(steps, line):
    assert line in read_steps(steps).script


def test_cards_that_were_dealt_and_looked_at_may_be_the_ones_that_are_moved():
    steps = (
        "Deal yourself five cards. Look at the top one of the five. Move two cards to the bottom."
    )
    assert {*last(f"Take a deck. {steps}").readings} == {"cut deck at 2", "cut mine at 2"}


@pytest.mark.parametrize(
    "steps",
    [
        "Take 10 cards. Cut off four cards. Shuffle the ones you are holding.",
        "Take 20 cards. Deal five cards to Partner A. Partner A shuffles their cards.",
        "You have got 10 cards. Deal four cards.",
        "Take a deck. Assume that the deck has 20 cards.",
    ],
)
def test_words_that_could_mislead_are_asked_about(steps):
    assert read_steps(steps).script is None
