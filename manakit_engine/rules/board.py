"""Reading the battlefield: tags, grants, quantities and conditions."""

from manakit_engine.jit.functions import compiled
from manakit_engine.jit.intrinsics import call_int
from manakit_engine.rules.layout import (
    ALWAYS,
    ATTACHED,
    BOOSTED,
    CONSTANT,
    COUNTED_BY_PLUGIN,
    COUNTERS,
    COUNTERS_AT,
    ENCHANTED,
    ENTERED_THIS_TURN,
    FLOATING,
    FRESH,
    GONE,
    GRAVEYARD,
    HAND,
    IN_GRAVEYARD,
    IN_HAND,
    IS_TAPPED,
    LAND_PLAYED,
    LEAVING,
    LINK,
    MODE,
    NOBODY,
    ON_BOARD,
    OPPONENT_LANDS,
    OTHERS_ON_BOARD,
    OWN_COUNTERS,
    TAPPED,
    TURN,
    UNTAPPED_ON_BOARD,
    GameState,
    Packed,
)
from manakit_engine.rules.zones import card_in, zone_size


@compiled
def grants_on(packed: Packed, game: GameState, mode: int) -> int:
    rules = packed.modes[mode]
    return (game.granted & rules.gets) | (game.granted_twice & rules.gets_from_copy)


@compiled
def is_replaced(packed: Packed, game: GameState, mode: int) -> bool:
    """Whether a grant has taken away its own rules."""
    return game.granted & packed.replacing != 0 and grants_on(packed, game, mode) & packed.replacing != 0


@compiled
def tags_of(packed: Packed, game: GameState, mode: int) -> int:
    tags = packed.modes[mode].tags
    if game.granted:
        grants = grants_on(packed, game, mode)
        if grants & packed.replacing:
            tags, grants = 0, grants & packed.replacing
        for grant in range(packed.n_grants):
            if grants >> grant & 1:
                tags |= packed.modes[mode].granted_tags[grant]
    return tags


@compiled
def count_on_board(packed: Packed, game: GameState, tag: int, but: int) -> int:
    count = 0
    for i in range(game.n_board):
        if i != but and not game.board[i] & GONE and tags_of(packed, game, game.board[i] & MODE) & tag:
            count += 1
    return count


@compiled
def quantity(packed: Packed, game: GameState, index: int, source: int) -> int:
    """The quantity of one of `Packed.tests`, for the permanent at `source`, which may be NOBODY."""
    test = packed.tests[index]
    if test.count == ON_BOARD or test.count == OTHERS_ON_BOARD:
        return count_on_board(packed, game, test.tag, NOBODY if test.count == ON_BOARD else source)
    if test.count == IN_HAND or test.count == IN_GRAVEYARD:
        zone, count = HAND if test.count == IN_HAND else GRAVEYARD, 0
        for i in range(zone_size(game, zone)):
            count += packed.kinds[card_in(game, zone, i)].tags & test.tag != 0
        return count
    permanent = FRESH if source == NOBODY else game.board[source]
    if test.count == TURN:
        return game.turn
    if test.count == OWN_COUNTERS:
        return permanent >> COUNTERS_AT & COUNTERS
    if test.count == ENTERED_THIS_TURN:
        return 1 if permanent & FRESH else 0
    if test.count == IS_TAPPED:
        return 1 if permanent & TAPPED else 0
    if test.count == LAND_PLAYED:
        return min(game.land_played, 1)
    if test.count == OPPONENT_LANDS:
        return opponent_lands(packed, game) * test.tag
    if test.count == CONSTANT:
        return test.tag
    if test.count == UNTAPPED_ON_BOARD:
        count = 0
        for i in range(game.n_board):
            if not game.board[i] & (GONE | TAPPED) and tags_of(packed, game, game.board[i] & MODE) & test.tag:
                count += 1
        return count
    if test.count == COUNTED_BY_PLUGIN:
        rule = packed.plugin_rules[test.tag]
        return max(call_int(rule.function, (packed, game, rule, source)), 0)
    game.overflowed = 1  # Compiled code cannot raise. This has the game refused, not played wrongly.
    return 0


@compiled
def opponent_lands(packed: Packed, game: GameState) -> int:
    """The lands that each opponent is taken to have."""
    return max(game.turn - packed.opponents_behind, 0) * packed.opponent_drops


@compiled
def holds(packed: Packed, game: GameState, condition: int, source: int) -> bool:
    """Judge a condition for the permanent at `source`, which is NOBODY for a land still to enter."""
    while condition > ALWAYS:
        test = packed.tests[condition]
        within = test.least <= quantity(packed, game, condition, source) <= test.most
        condition = test.then if within else test.otherwise
    return condition == ALWAYS


@compiled
def refresh_grants(packed: Packed, game: GameState) -> None:
    """Work out which grants are in force. Call it whenever the battlefield changes."""
    if not packed.n_grants | packed.has_boosts:
        game.granted = game.granted_twice = 0
        return
    _find_grants(packed, game)
    if game.granted & packed.replacing:
        _find_grants(packed, game)  # Permanents that have now lost their rules give nothing.
    if game.granted & packed.hasting:
        for i in range(game.n_board):
            mode = game.board[i] & MODE
            if packed.modes[mode].sick and grants_on(packed, game, mode) & packed.hasting:
                game.board[i] &= ~FRESH


@compiled
def _find_grants(packed: Packed, game: GameState) -> None:
    once, twice = packed.against_gives if game.turn >= packed.against_turn else 0, 0
    for i in range(game.n_board):
        mode = game.board[i] & MODE
        rules = packed.modes[mode]
        # An Aura that has just left still adds to the mana that its land could have floated.
        if rules.boosts:
            once |= BOOSTED
        if game.board[i] & GONE or (is_replaced(packed, game, mode) and not rules.gives & packed.replacing):
            continue
        for grant in range(packed.n_grants):
            if rules.gives >> grant & 1 and holds(packed, game, packed.grants[grant].when, i):
                twice |= once & 1 << grant
                once |= 1 << grant
    game.granted, game.granted_twice = once, twice


@compiled
def is_about(packed: Packed, game: GameState, about: int, watcher: int, subject: int) -> bool:
    """Whether the permanent at `subject` is one that a rule of the permanent at `watcher` is about."""
    own, other = game.board[watcher], game.board[subject]
    if own & FLOATING:
        return False
    if about == ENCHANTED:
        is_linked = own & ATTACHED != 0 and other & ATTACHED == 0 and own & LINK == other & LINK
        return is_linked and (own & GONE == 0 or other & GONE != 0)
    if (own & GONE and watcher != subject) or is_replaced(packed, game, own & MODE):
        return False
    return tags_of(packed, game, other & MODE) & about != 0


@compiled
def land_drops_left(packed: Packed, game: GameState) -> int:
    left = 1 + game.extra_drops - game.land_played
    if packed.has_land_drops:
        for i in range(game.n_board):
            mode = game.board[i] & MODE
            if not game.board[i] & (GONE | LEAVING) and not is_replaced(packed, game, mode):
                left += packed.modes[mode].land_drops
    return max(left, 0)


@compiled
def finish_leaving(packed: Packed, game: GameState) -> None:
    """Stop counting what was tapped in response to leaving, since something else now happens."""
    for i in range(game.n_board):
        if game.board[i] & LEAVING:
            game.board[i] |= GONE
    refresh_grants(packed, game)


@compiled
def can_tap(packed: Packed, permanent: int) -> bool:
    return not permanent & TAPPED and not (permanent & FRESH and packed.modes[permanent & MODE].sick)


@compiled
def spare_mana(packed: Packed, game: GameState) -> int:
    """What lasting sources could still make this turn."""
    mana = 0
    for i in range(game.n_board):
        mode = game.board[i] & MODE
        if can_tap(packed, game.board[i]) and not game.board[i] & (GONE | LEAVING):
            mana += 1 if is_replaced(packed, game, mode) else packed.modes[mode].spare
    return mana
