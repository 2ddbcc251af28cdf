"""What a plugin's kind of rule can see and do. Its kernel calls these; plain Python goes through `plugin_step`."""

from typing import Annotated

from manakit_engine.jit.functions import compiled
from manakit_engine.jit.intrinsics import call_int, local, record_at
from manakit_engine.jit.records import Record
from manakit_engine.rules.board import opponent_lands, tags_of
from manakit_engine.rules.hashing import mix
from manakit_engine.rules.layout import (
    BATTLEFIELD,
    COUNTERS,
    COUNTERS_AT,
    FRESH,
    GONE,
    MAX_HAND,
    MODE,
    NOBODY,
    NOTHING,
    TAPPED,
    GameState,
    Packed,
    PluginRule,
)
from manakit_engine.rules.permanents import (
    add_counters,
    add_to_pool,
    attach,
    become_copy,
    give_haste,
    give_up,
    untap,
)
from manakit_engine.rules.zones import card_in, zone_size

# The steps that plain Python can ask for.
LOOK, UNTAP, GIVE_UP, ADD_COUNTERS, ADD_MANA, DRAW_CARDS, BECOME_COPY, ATTACH, ADD_LAND_DROP, GIVE_HASTE = (
    range(10)
)
_REMEMBERED = 1 << 14
# All that a rule is shown of a permanent's own state.
_SHOWN = TAPPED | FRESH | COUNTERS << COUNTERS_AT


class Seen(Record):
    """A card as a rule sees it. `permanent` is 0 for one that is not on the battlefield."""

    place: int
    measure: int
    tags: int
    permanent: int


class SeenCards(Record):
    turn: int
    lands_played: int
    opponent_lands: int
    count: int
    items: Annotated[list[Seen], MAX_HAND + 2]


class RememberedCounts(Record):
    """A quantity in plain Python, and its latest answers by a hash of all that it was shown."""

    function: int
    keys: Annotated[list[int], _REMEMBERED]
    counts: Annotated[list[int], _REMEMBERED]


@compiled
def _see_permanent(packed: Packed, game: GameState, rule: PluginRule, place: int, seen: Seen) -> None:
    seen.place = place
    seen.measure = seen.tags = 0
    seen.permanent = FRESH if place == NOBODY else game.board[place]
    if place != NOBODY and rule.zone == BATTLEFIELD:
        mode = seen.permanent & MODE
        seen.tags = tags_of(packed, game, mode) & rule.tags
        if seen.tags:
            seen.measure = 1 if rule.measure == NOTHING else packed.modes[mode].measures[rule.measure]


@compiled
def look(packed: Packed, game: GameState, rule: PluginRule, cards: SeenCards) -> None:
    """List the cards that a rule sees."""
    cards.turn, cards.lands_played = game.turn, game.land_played
    cards.opponent_lands = opponent_lands(packed, game)
    cards.count = 0
    for i in range(game.n_board if rule.zone == BATTLEFIELD else zone_size(game, rule.zone)):
        seen = cards.items[cards.count]
        if rule.zone == BATTLEFIELD:
            _see_permanent(packed, game, rule, i, seen)
        else:
            card = packed.kinds[card_in(game, rule.zone, i)]
            seen.place, seen.tags, seen.permanent = NOBODY, card.tags & rule.tags, 0
            seen.measure = 1 if rule.measure == NOTHING else card.measures[rule.measure]
        cards.count += seen.tags != 0 and seen.measure != 0 and not seen.permanent & GONE


@compiled
def remembered_count(packed: Packed, game: GameState, rule: PluginRule, source: int) -> int:
    """A quantity is asked for in every payment, so Python is called only for what it has not been shown before."""
    memory, cards = record_at(RememberedCounts, rule.memory), local(SeenCards)
    look(packed, game, rule, cards)
    _see_permanent(packed, game, rule, source, cards.items[cards.count])
    key = mix(cards.turn + (cards.lands_played << 8) + 1)
    for i in range(cards.count + 1):
        seen = cards.items[i]
        key = mix(
            mix(key ^ seen.tags) ^ (seen.permanent & _SHOWN) ^ seen.measure << 32 ^ (seen.place == source)
        )
    place = key & (_REMEMBERED - 1)
    if memory.keys[place] != key:
        memory.counts[place] = call_int(memory.function, (packed, game, rule, source))
        memory.keys[place] = key
    return memory.counts[place]


@compiled
def plugin_step(
    packed: Packed, game: GameState, rule: PluginRule, step: int, one: int, two: int, three: int
) -> int:
    """One entry point for all the steps, so that a first run compiles only one. Each reads its own arguments."""
    if step == LOOK:
        # The rule's own permanent and its target follow the cards that it sees.
        cards = record_at(SeenCards, one)
        look(packed, game, rule, cards)
        _see_permanent(packed, game, rule, two, cards.items[cards.count])
        _see_permanent(packed, game, rule, three, cards.items[cards.count + 1])
    elif step == UNTAP:
        untap(packed, game, one)
    elif step == GIVE_UP:
        give_up(packed, game, two, one, False)
    elif step == ADD_COUNTERS:
        add_counters(game, one, two)
    elif step == ADD_MANA:
        add_to_pool(game, one)
    elif step == DRAW_CARDS:
        game.draws += one
    elif step == BECOME_COPY:
        become_copy(packed, game, one, two, three != 0)
    elif step == ATTACH:
        attach(packed, game, one, two)
    elif step == ADD_LAND_DROP:
        game.extra_drops += 1
    elif step == GIVE_HASTE:
        give_haste(packed, game, one)
    else:
        game.overflowed = 1
    return 0
