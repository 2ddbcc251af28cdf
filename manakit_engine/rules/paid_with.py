"""What changes the sources that pay a price: cards that help, as with convoke and delve, and limits on mana."""

from manakit_engine.jit.functions import compiled
from manakit_engine.rules.board import can_tap, tags_of
from manakit_engine.rules.layout import (
    ANY_COLOR,
    GENERIC,
    GONE,
    GRAVEYARD,
    LEAVING,
    MODE,
    SACRIFICES,
    TAPPED,
    GameState,
    Packed,
    Price,
)
from manakit_engine.rules.mana_options import MAX_OPTIONS, ManaOptions, add_options
from manakit_engine.rules.permanents import card_of
from manakit_engine.rules.zones import take_from

# The part of a mana's mask that pays for spells.
_FOR_SPELLS = 255


@compiled
def help_from(packed: Packed, game: GameState, place: int, price: Price) -> int:
    """What tapping a permanent, not for mana, could pay of a price: the mask of one mana, or 0."""
    if game.board[place] & (TAPPED | GONE | LEAVING):
        return 0
    tags, pays = tags_of(packed, game, game.board[place] & MODE), 0
    for index in range(price.first_helper, price.end_helper):
        if packed.helpers[index].tag & tags:
            pays |= packed.helpers[index].pays
    return pays


@compiled
def pool_mana_for(game: GameState, place: int, price: Price) -> int:
    """A mana of the pool. Nothing says what made it, so a price that limits its mana cannot take it."""
    return game.pool[place] & 0xFFFF & ~(_FOR_SPELLS if price.limits_mana else 0)


@compiled
def add_options_for(packed: Packed, game: GameState, place: int, price: Price, options: ManaOptions) -> None:
    """Append all that a permanent could do toward a price."""
    permanent, first = game.board[place], options.count
    if can_tap(packed, permanent):
        add_options(packed, game, place, price.tags, options)
    if not price.changes_sources:
        return
    is_barred = price.limits_mana != 0 and not tags_of(packed, game, permanent & MODE) & price.mana_from
    # Mana is made before costs are paid, so what is sacrificed for it is in the graveyard in time for delve.
    can_be_exiled = packed.kinds[card_of(packed, permanent)].tags & price.exiles != 0
    for index in range(first, options.count):
        option = options.items[index]
        if is_barred:
            option.only_for_abilities, option.amount = 1, min(option.amount, option.own)
        if can_be_exiled and packed.abilities[option.ability].sacrifice == SACRIFICES:
            option.amount += 1
            option.is_exiled, option.simple = 1, 0
    pays = help_from(packed, game, place, price)
    if pays and options.count < MAX_OPTIONS:
        option = options.items[options.count]
        option.ability, option.colors = packed.helping, pays & ANY_COLOR | GENERIC
        option.amount = option.own = option.simple = 1
        option.snow = option.only_for_abilities = option.is_exiled = 0
        options.count += 1


@compiled
def cards_to_exile(packed: Packed, game: GameState, price: Price) -> int:
    """How many cards of the graveyard could each pay a generic mana."""
    count = 0
    for i in range(game.n_graveyard):
        count += packed.kinds[game.graveyard[i]].tags & price.exiles != 0
    return count


@compiled
def exile_for(packed: Packed, game: GameState, price: Price, most: int) -> None:
    """Exile up to `most` cards for a price. Those that another rule looks for in the graveyard go last."""
    for _ in range(min(most, cards_to_exile(packed, game, price))):
        chosen = -1
        for i in range(game.n_graveyard):
            tags = packed.kinds[game.graveyard[i]].tags
            if tags & price.exiles and (chosen < 0 or not tags & packed.graveyard_tags & ~price.exiles):
                chosen = game.graveyard[i]
        take_from(packed, game, GRAVEYARD, chosen)
