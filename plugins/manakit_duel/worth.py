"""Rough values, on one scale, for the built-in agents and effects."""

from math import exp, sqrt

from manakit import matches
from manakit_duel.cards.card import Creature, DuelCard, DuelPermanent
from manakit_duel.cards.stats import Stats
from manakit_duel.cards.ways import MADNESS
from manakit_duel.moves import BuriedCard, OnStack, PlacedLand, Thing
from manakit_duel.rules.continuous import CurrentStats, current_stats
from manakit_duel.state.duel_state import DuelState
from manakit_duel.state.player import Player

# Far more than any table is worth, so that winning or losing outweighs everything else.
WINNING = 1000.0
# A spell in hand. For scale, a 2/2 on the battlefield is worth 4.
CARD = 2.5
# A card that is drawn, which may be a land.
DRAW = 1.5
# Being the monarch, which draws a card each turn for as long as it lasts.
EMBLEM = 4.0
# Beyond this many, another land adds little.
ENOUGH_LANDS = 6
# A card in the graveyard that takes a mana off a spell.
_FUEL = 0.5
# With no more cards than this in the library, running out matters more than a full graveyard.
_SHORT_LIBRARY = 10
# A lead of this much is taken to win about three games in four.
_CLEAR_LEAD = 10
_DRAWBACKS = frozenset({"can't block", "defender", "can't attack"})


def of_stats(stats: Stats) -> float:
    power = 0 if "can't attack" in stats.keywords else stats.power
    return 0.5 + power + 0.75 * stats.toughness + 0.5 * len(stats.keywords) - len(stats.keywords & _DRAWBACKS)


def of_permanent(permanent: DuelPermanent, stats: CurrentStats) -> float:
    card = permanent.card
    body = of_stats(stats[permanent]) if isinstance(permanent, Creature) else 0.5
    if not (card.triggers or card.abilities or card.script.statics or card.rules.for_the_engine):
        return body
    lasting = sum(trigger.script.on != ("enter",) or bool(trigger.script.about) for trigger in card.triggers)
    return (
        body
        + lasting
        + 0.4 * len(card.abilities)
        + 0.5 * bool(card.script.statics or card.rules.for_the_engine)
    )


def of_thing(game: DuelState, thing: Thing) -> float:
    """What its player would lose if it went away."""
    if isinstance(thing, DuelPermanent):
        return of_permanent(thing, current_stats(game))
    if isinstance(thing, PlacedLand):
        # The fewer lands like it they have, the more it is missed.
        return 1 + 2 / max(
            sum(land.colors == thing.land.colors for land in game.players[thing.seat].lands), 1
        )
    if isinstance(thing, OnStack):
        return CARD + 0.7 * thing.card.mana_value
    return _in_graveyard(thing.card) if isinstance(thing, BuriedCard) else 0


def _in_graveyard(card: DuelCard) -> float:
    return 1.0 if _acts_from_graveyard(card) else 0.05


def _acts_from_graveyard(card: DuelCard) -> bool:
    return card.has_flashback or _triggers_from_graveyard(card)


def _triggers_from_graveyard(card: DuelCard) -> bool:
    return any(each.script.zone == "graveyard" for each in card.triggers)


def of_a_milled_card(player: Player) -> float:
    """To its owner: the library is shorter, and the card may be of use in the graveyard."""
    library, uses = player.library, player.deck.graveyard_uses
    loss = 2 / max(len(library), 1)
    if len(library) <= _SHORT_LIBRARY:
        return -loss
    fuel = sum(any(matches(use, card.tags) for use in uses) for card in library)
    return (_FUEL * fuel + sum(map(_acts_from_graveyard, library))) / len(library) - loss


def untapped_lands(player: Player) -> int:
    return sum(not land.tapped for land in player.lands)


def lands_in_play_or_hand(player: Player) -> int:
    return len(player.lands) + sum(card.is_land for card in player.hand)


def usefulness(player: Player, card: DuelCard, held: bool) -> float:
    """How welcome a card is, where a random one is 1. `held` says that it is already in the hand."""
    lands = lands_in_play_or_hand(player)
    if card.is_land:
        other_lands = lands - 1 if held else lands
        is_the_next_drop = other_lands == len(player.lands) < 5
        if other_lands < 3 or is_the_next_drop:
            return 5
        return 1.5 if other_lands < 5 else 0.2
    if not card.spell:
        return 0
    if card.has_plain_cost:
        return 3 - 0.6 * max(card.mana_value - lands, 0) + 0.1 * card.mana_value
    # Its printed cost says little of when it can be cast.
    return 3 - 0.2 * max(card.mana_value - lands, 0)


def lost_by_discarding(player: Player, card: DuelCard, spare_lands: int) -> float:
    """`spare_lands` are those that will still be untapped, with which madness could be paid."""
    madness = card.rules.ways.get(MADNESS)
    if madness and madness.mana.spell.cost.mana_value <= spare_lands:
        return -1
    if _triggers_from_graveyard(card):
        return 0
    return usefulness(player, card, True) - (1.2 if card.has_flashback else 0)


def of_life(life: int) -> float:
    """Each point matters more as fewer are left."""
    return 5 * sqrt(life) if life > 0 else -WINNING


def of_losing_life(player: Player, amount: int) -> float:
    return of_life(player.life) - of_life(player.life - amount) if amount else 0


def hurts_enough(one: Stats, other: Stats, damage: int = 0) -> bool:
    """Whether one's damage would destroy the other, which has `damage` on it already."""
    needed = 1 if "deathtouch" in one.keywords else other.toughness - damage
    return one.power >= needed and "indestructible" not in other.keywords


def kills(one: Stats, other: Stats) -> bool:
    early = {"first strike", "double strike"}
    is_struck_first = not early.isdisjoint(other.keywords) and early.isdisjoint(one.keywords)
    return hurts_enough(one, other) and not (is_struck_first and hurts_enough(other, one))


def of_fight(own: Stats, other: Stats) -> float:
    """What the first one's side gains in creatures if these two fight."""
    gain = of_stats(other) if kills(own, other) else 0
    return gain - of_stats(own) if kills(other, own) else gain


def _of_side(player: Player, stats: CurrentStats) -> float:
    lands = len(player.lands)
    worth = of_life(player.life) + 1.5 * min(lands, ENOUGH_LANDS) + 0.3 * lands
    spare_land = 0.8 if lands < ENOUGH_LANDS else 0.1
    for card in player.hand:
        worth += CARD if card.spell else spare_land
    worth += sum([of_permanent(each, stats) for each in player.nonlands])
    if player.is_watched:
        worth += EMBLEM * len(player.emblems) + DRAW * len(player.permissions) + 0.1 * player.energy
        worth += sum(map(_in_graveyard, player.graveyard))
    return worth


def chance_to_win(game: DuelState, seat: int) -> float:
    """Exact once the game is over, with a draw as a half. Before that, a guess from the table."""
    if game.outcome:
        return 0.5 if game.outcome.winner is None else float(game.outcome.winner == seat)
    stats = current_stats(game)
    lead = _of_side(game.players[seat], stats) - _of_side(game.players[1 - seat], stats)
    # The cap keeps the exponential from overflowing.
    return 1 / (1 + exp(min(-lead / _CLEAR_LEAD, 30)))
