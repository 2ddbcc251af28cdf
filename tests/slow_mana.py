"""Mana the slow, obvious way: a literal pool, and every way of spending from it."""

from functools import cache
from itertools import product
from typing import NamedTuple

from manakit import Cost
from slow_state import minus

GENERIC = "*"


class Unit(NamedTuple):
    """One mana in the pool."""

    kind: str
    snow: bool = False
    only_for: tuple[str, ...] = ()
    # Each spell's `mana_from` that its source fits.
    fits: tuple[tuple[str, ...], ...] = ()


@cache
def fits(phrases, tags):
    def has(word):
        return word[4:] not in tags if word.startswith("non-") else word in tags

    return any(all(map(has, phrase.lower().split())) for phrase in phrases)


@cache
def with_choice(phrases, chosen):
    """The phrases, with the type that was chosen in place of the word."""
    return tuple(phrase.replace("chosen", chosen or "-") for phrase in phrases or ())


@cache
def spend(pool, cost, tags=frozenset({"ability"})):
    """Every pool that paying can leave. What is no spell has the `tags` of an ability."""

    def may_pay(only_for):
        return "ability" in only_for if "ability" in tags else tags and fits(only_for, tags)

    def take(pools, kinds):
        return {
            minus(each, unit)
            for each in pools
            for unit in each
            if kinds is None or unit.kind in kinds or ("S" in kinds and unit.snow)
            if not unit.only_for or may_pay(unit.only_for)
        }

    pools = {pool}
    for symbol in cost.symbols:
        if symbol.endswith("/P"):
            pools = pools | take(pools, symbol)
        elif symbol.startswith("2/"):
            pools = take(pools, symbol) | take(take(pools, None), None)
        elif symbol != "X":
            pools = take(pools, symbol)
    for _ in range(generic_part(cost)):
        pools = take(pools, None)
    return pools


def generic_part(cost):
    return cost.generic + cost.x * cost.symbols.count("X")


def reduced(cost, amount):
    symbols = tuple(symbol for symbol in cost.symbols if symbol != "X")
    return Cost(max(generic_part(cost) - amount, 0), symbols)


@cache
def price(text, x=1):
    return Cost.parse(text or "0", x)


@cache
def outputs(text, chosen, identity):
    """Each run of single mana that an `add` can come to."""
    words = {"any": "WUBRG", "chosen": chosen, "identity": identity, "generic": GENERIC}
    for word, kinds in words.items():
        text = text.replace(f"{{{word}}}", word).replace(word, f"{{{kinds}}}")
    choices = []
    while text:
        one, text = text[1:].split("}", 1) if text[0] == "{" else (text[0], text[1:])
        # With no colour chosen, as on a copy, there is no mana to make.
        if one:
            choices.append(one.replace("/", ""))
    return sorted({tuple(sorted(run)) for run in product(*choices)})
