"""Finding the things that a selector means, and working out conditions and amounts.

Each is judged for a `StackItem`, which says who "you" are and what "this" and "that" mean.
"""

from collections.abc import Iterator, Mapping
from functools import cache

from manakit import Condition, Quantity, matches
from manakit_duel.cards.card import DuelPermanent
from manakit_duel.cards.conditions import DuelCondition, VaryingAmount
from manakit_duel.cards.selector import KEYWORD_WORDS, Selector, sought
from manakit_duel.cards.stats import Stats
from manakit_duel.moves import BuriedCard, OnStack, PlacedLand, Seat, Thing
from manakit_duel.state.duel_state import DuelState
from manakit_duel.state.land_state import LazyDict
from manakit_duel.state.stack import StackItem

SEATS = (Seat(0), Seat(1))
_YOU = frozenset({"player", "you"})
_OPPONENT = frozenset({"player", "opponent"})

# Each permanent's stats as they are now. Without them, a selector goes by what is printed.
StatsNow = Mapping[DuelPermanent, Stats] | None


def select(game: DuelState, item: StackItem, selector: Selector, stats: StatsNow = None) -> list[Thing]:
    """Players come first, and within each kind of thing seat 0's come before seat 1's."""
    if selector == "that":
        that = item.that and as_it_is_now(game, item.that)
        return [that] if that else []
    if selector == "this":
        return [item.source] if item.source and as_it_is_now(game, item.source) else []
    places = sought(selector)
    one, other = game.players
    found: list[Thing] = [*_players(places.players, item.seat)]
    if places.permanents:
        nonlands = (*one.creatures, *other.creatures, *one.noncreatures, *other.noncreatures)
        if places.reads_state:
            found += [each for each in nonlands if fits(game, item, selector, each, stats)]
        else:
            fitting = _fitting_tags(places.permanents)
            tapped = one.tapped | other.tapped
            found += [
                each for each in nonlands if fitting[each.card.tags, each.seat == item.seat, each in tapped]
            ]
    if places.lands and not places.reads_state:
        fitting = _fitting_tags(places.lands)
        for player in (one, other):
            tags, is_yours = player.mana.tags, player.seat == item.seat
            found += [
                each
                for each in player.mana.placed[player.seat]
                if fitting[tags[each.land.code], is_yours, each.land.tapped]
            ]
    others: list[Thing] = []
    if places.lands and places.reads_state:
        others += one.mana.placed[0] + other.mana.placed[1]
    if places.spells:
        others += [each.place for each in game.stack if each.is_spell and each.place]
    if places.graveyard_cards:
        others += [
            BuriedCard(each.seat, card) for each in (one, other) for card in dict.fromkeys(each.graveyard)
        ]
    return found + [each for each in others if fits(game, item, selector, each, stats)] if others else found


@cache
def _players(phrases: tuple[str, ...], seat: int) -> tuple[Seat, ...]:
    return tuple(each for each in SEATS if matches(phrases, _YOU if each.seat == seat else _OPPONENT))


@cache
def _fitting_tags(phrases: tuple[str, ...]) -> LazyDict[tuple[frozenset[str], bool, bool], bool]:
    """For phrases that read no state: whether they fit, by a thing's tags, whether it is yours, and if it is tapped."""

    def fit(key: tuple[frozenset[str], bool, bool]) -> bool:
        tags, is_yours, is_tapped = key
        return matches(phrases, tags | {"yours" if is_yours else "theirs", "tapped" if is_tapped else ""})

    return LazyDict(fit)


def fits(
    game: DuelState,
    item: StackItem,
    selector: Selector,
    thing: Thing,
    stats: StatsNow = None,
    land_tags: frozenset[str] | None = None,
) -> bool:
    """The thing may have left the battlefield. A land that has left needs its `land_tags`."""
    places = sought(selector)
    is_yours = thing.seat == item.seat
    if isinstance(thing, Seat):
        return thing in _players(places.players, item.seat)
    words = ["yours" if is_yours else "theirs"]
    if isinstance(thing, DuelPermanent):
        tags = thing.card.tags
        if places.reads_keywords:
            tags = tags - KEYWORD_WORDS | (stats[thing] if stats is not None else thing.stats).keywords
        return matches(places.permanents, tags.union(words, _standing(game, item, thing)))
    if isinstance(thing, PlacedLand):
        tags = land_tags or game.players[thing.seat].mana.tags[thing.land.code]
        return matches(
            places.lands, tags.union(words, ("other", "tapped") if thing.land.tapped else ("other",))
        )
    if isinstance(thing, OnStack):
        return matches(places.spells, thing.card.tags.union(words, ("spell",)))
    words.append("this" if is_yours and thing.card is item.card else "other")
    return matches(places.graveyard_cards, thing.card.tags.union(words, ("card",)))


def _standing(game: DuelState, item: StackItem, permanent: DuelPermanent) -> Iterator[str]:
    """The words for what a permanent is doing, and for what it is to the item."""
    yield "this" if permanent is item.source else "other"
    if permanent in game.players[permanent.seat].tapped:
        yield "tapped"
    if item.source and game.players[item.seat].attached.get(item.source) is permanent:
        yield "attached"
    if permanent in game.attackers:
        yield "attacking"
    elif any(permanent in blockers for blockers in game.attackers.values()):
        yield "blocking"


def as_it_is_now(game: DuelState, thing: Thing) -> Thing | None:
    """None if it has left where it was. A land is known by its state, so one that was since tapped is found anew."""
    player = game.players[thing.seat]
    if isinstance(thing, PlacedLand):
        alike = [land for land in player.lands if land.name == thing.land.name]
        if thing.land in alike or not alike:
            return thing if alike else None
        return PlacedLand(thing.seat, alike[0])
    if isinstance(thing, DuelPermanent):
        is_there = thing in player.creatures or thing in player.noncreatures
    elif isinstance(thing, OnStack):
        is_there = any(item.place == thing for item in game.stack)
    else:
        is_there = isinstance(thing, Seat) or thing.card in player.graveyard
    return thing if is_there else None


def count(game: DuelState, item: StackItem, quantity: Quantity) -> int:
    player = game.players[item.seat]
    if quantity.control:
        spared, lands = item.source if quantity.other else None, player.mana.tags
        tags = [each.card.tags for each in player.nonlands if each is not spared]
        tags += [lands[land.code] for land in player.lands]
    else:
        tags = [card.tags for card in (player.hand if quantity.in_hand else player.graveyard)]
    fitting = _fitting_tags(quantity.control or quantity.in_hand or quantity.in_graveyard or ())
    return sum([fitting[each, True, False] for each in tags])


def holds(game: DuelState, item: StackItem, condition: Condition | None) -> bool:
    if condition is None:
        return True
    if isinstance(condition, DuelCondition):
        if condition.way is not None:
            return item.way == condition.way
        if condition.gave_up:
            return any(matches(condition.gave_up, card.tags) for card in item.gave_up)
        if condition.agreed is not None:
            return item.agreed == condition.agreed
    if condition.all_of:
        return all(holds(game, item, each) for each in condition.all_of)
    if condition.any_of:
        return any(holds(game, item, each) for each in condition.any_of)
    if condition.none_of:
        return not any(holds(game, item, each) for each in condition.none_of)
    least, most = condition.bounds
    number = count(game, item, condition)
    return least <= number and (most is None or number <= most)


def amount_of(game: DuelState, amount: int | VaryingAmount) -> int:
    """For the item that is resolving."""
    if isinstance(amount, int):
        return amount
    item = game.current
    base = amount.instead if amount.instead is not None and holds(game, item, amount.when) else amount.base
    return base * count(game, item, amount.times) if amount.times else base
