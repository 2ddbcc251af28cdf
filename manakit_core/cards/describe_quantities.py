"""Quantities and conditions in plain words."""

from typing import assert_never

from manakit_core.cards.quantities import Condition, Fact, Quantity
from manakit_core.cards.rule_kind import description_of
from manakit_core.cards.wording import card_words, counted, plural, with_article

# What each fact counts, as it follows "for each".
_COUNTED: dict[Fact, str] = {
    "turn": "turn so far",
    "counters": "counter on it",
    "opponents": "opponent",
    "opponent_lands": "land that one opponent has",
    "all_opponent_lands": "land that your opponents have",
}


def multiplied_by(quantity: Quantity | None) -> str:
    """What follows an amount, such as " for each creature you control"."""
    if quantity is None:
        return ""
    other = "other " if quantity.other else ""
    if quantity.control:
        return f" for each {other}{card_words(quantity.control)} you control"
    if quantity.in_hand:
        return f" for each {card_words(quantity.in_hand)} card in your hand"
    if quantity.in_graveyard:
        return f" for each {card_words(quantity.in_graveyard)} card in your graveyard"
    if quantity.count:
        return f" times {description_of(quantity.count)}"
    assert quantity.fact is not None, "a quantity has exactly one subject"
    if quantity.fact in _COUNTED:
        return f" for each {_COUNTED[quantity.fact]}"
    return f" if {_fact(quantity.fact, 1, None)}"


def condition_words(test: Condition, nested: bool = False) -> str:
    if parts := test.all_of or test.any_of or test.none_of:
        text = (" and " if test.all_of else " or ").join(condition_words(part, nested=True) for part in parts)
        text = f"it is not so that {text}" if test.none_of else text
        return f"({text})" if nested else text
    least, most = test.bounds
    other = "other " if test.other else ""
    if test.control:
        return f"you control {_bounded(least, most, other + card_words(test.control))}"
    if test.in_hand:
        return f"you hold {_bounded(least, most, f'{other}{card_words(test.in_hand)} card')}"
    if test.in_graveyard:
        return f"your graveyard has {_bounded(least, most, f'{card_words(test.in_graveyard)} card')}"
    if test.count:
        return f"{description_of(test.count)} is {_between(least, most)}"
    assert test.fact is not None, "a condition has exactly one subject"
    return _fact(test.fact, least, most)


def _fact(fact: Fact, least: int, most: int | None) -> str:
    # A fact that is true or false counts as 1 or 0.
    must_be_false = most == 0
    match fact:
        case "on_the_play":
            return "you are on the draw" if must_be_false else "you are on the play"
        case "entered_this_turn":
            return "it entered on an earlier turn" if must_be_false else "it entered this turn"
        case "land_played":
            return f"you have {'not ' if must_be_false else ''}played a land this turn"
        case "tapped":
            return "it is untapped" if must_be_false else "it is tapped"
        case "opponent_colors":
            return f"your opponents' lands {'do not ' if must_be_false else ''}make every colour"
        case "opponent_lands":
            return f"an opponent has {_bounded(least, most, 'land')}"
        case "all_opponent_lands":
            return f"your opponents have {_bounded(least, most, 'land')}"
        case "turn":
            return f"it is turn {_turns(least, most)}"
        case "opponents":
            return f"you have {_bounded(least, most, 'opponent')}"
        case "counters":
            return f"it has {_bounded(least, most, 'counter')}"
        case _:
            assert_never(fact)


def _between(least: int, most: int | None) -> str:
    if most is None:
        return f"{least} or more"
    if not least:
        return f"{most} or less"
    return str(least) if least == most else f"{least} to {most}"


def _turns(first: int, last: int | None) -> str:
    if last is None:
        return f"{first} or later"
    if not first:
        return f"{last} or earlier"
    return str(first) if first == last else f"{first} to {last}"


def _bounded(least: int, most: int | None, noun: str) -> str:
    if most is None:
        return with_article(noun) if least == 1 else f"{least} or more {plural(noun)}"
    if not least:
        return f"{most} or fewer {plural(noun)}" if most else f"no {plural(noun)}"
    return f"exactly {counted(most, noun)}" if least == most else f"{least} to {most} {plural(noun)}"
