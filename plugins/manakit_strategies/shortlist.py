"""Which plays are worth trying, so that large decks stay cheap."""

from manakit.kernels import (
    GameState,
    Packed,
    PackedPlay,
    Plays,
    Record,
    compiled,
    land_drops_left,
    layout,
    least_mana,
    local,
    mana_at_hand,
    mana_in_reach,
)
from manakit_strategies.engines import (
    ACTS_IN_PLAY,
    ACTS_WHEN_PLAYED,
    FOR_LATER,
    IS_SEEN,
    MAKES_MANA,
    WAITS_FOR_LANDS,
    WATCHES,
    is_watched,
    traits_at_hand,
)
from manakit_strategies.estimate import IN_PLAY, SPELLS
from manakit_strategies.planner import NO_HELP, UNKNOWN_GAIN, WHOLE_GAME, Planner
from manakit_strategies.ranking import NEEDED_NOW, Shortlist, best_by_trying, best_finds, best_payments

# A search counts the spells that it has cast in a turn in ones, and the abilities that made mana in these.
A_STEP = 64
# As spare mana: more than any goal could be short of.
_PLENTY = 999


class _Limits(Record):
    """What decides which plays are skipped. The first three are the arguments of `shortlist`."""

    turns: int
    casts: int
    width: int
    # On the goal's turn: the most mana that could be left over, and the place of the cheapest spell that gains any.
    spare: int
    gainer: int
    # Whether anything has a use for cards that stand by. If not, the cheapest is still cast with spare mana,
    # as such a card may yet be drawn.
    watched: int
    bystander: int
    # On the goal's turn: the most that is worth paying for a card that is only of use by being seen.
    for_being_seen: int
    # Far from the goal, only what a land can set off is worth playing before the land.
    lands_first: int


@compiled
def is_idle(packed: Packed, plays: Plays, index: int) -> bool:
    """Whether this is a pass that holds back a harmless land, which only a full search finds a use for."""
    if plays.items[index].action != layout.PASS or plays.items[0].action != layout.LAND:
        return False
    first = packed.modes[plays.items[0].subject]
    return not (first.legend or first.end_effect or packed.triggers >> layout.ON_LAND_DROP & 1)


@compiled
def holds_spell(packed: Packed, game: GameState) -> bool:
    spells = 0
    for i in range(game.n_hand):
        card = packed.kinds[game.hand[i]]
        for mode in range(card.first_mode, card.end_mode):
            spells += packed.modes[mode].paying != layout.NOTHING and packed.modes[mode].zone == layout.HAND
    return spells > 0


@compiled
def _measure_hope(packed: Packed, planner: Planner, game: GameState, limits: _Limits) -> None:
    """On the goal's turn: how much more mana than the goal needs there could be, and what watchers could add."""
    least, price = _PLENTY, 0
    while price != layout.NOTHING:
        least, price = min(least, least_mana(packed, game, price)), packed.prices[price].otherwise
    drops = land_drops_left(packed, game)
    spare = mana_in_reach(packed, game) + drops * planner.best_land_gain - least
    spare += UNKNOWN_GAIN * planner.feeding.is_unmeasured
    # What a card does for the goal's price is in its gain, if that could be measured, but not what it does with others.
    feeds_unseen = planner.engines.goal_watches != 0
    if planner.feeding.any_feeds and not planner.feeding.is_unmeasured:
        feeds_unseen = traits_at_hand(packed, planner.engines, game) & WATCHES != 0
    watchers = engines = surplus = 0
    if planner.engines.any_at_all:
        surplus = mana_at_hand(packed, game) + drops - least if limits.watched else 0
        for i in range(game.n_board):
            mode = game.board[i] & layout.MODE
            if not game.board[i] & (layout.GONE | layout.LEAVING):
                traits = planner.engines.traits[mode]
                spare += planner.gain_in_play[mode]
                helps = traits & ACTS_IN_PLAY != 0 or packed.modes[mode].most + packed.modes[mode].gives != 0
                watchers += helps and traits & WATCHES != 0
                engines += traits & (ACTS_IN_PLAY | WATCHES) == ACTS_IN_PLAY
    for i in range(game.n_hand):
        card, gain, traits = packed.kinds[game.hand[i]], 0, 0
        for mode in range(card.first_mode, card.end_mode):
            if not packed.modes[mode].is_land:
                gain = max(gain, planner.gain[mode])
            is_usable = drops > 0 if packed.modes[mode].is_land else planner.gain[mode] + max(surplus, 0) >= 0
            if is_usable:
                traits |= planner.engines.traits[mode]
            if feeds_unseen and planner.engines.traits[mode] & IS_SEEN:
                gain = UNKNOWN_GAIN
        spare += gain
        watchers += traits & WATCHES != 0
        engines += traits & (ACTS_WHEN_PLAYED | WATCHES) == ACTS_WHEN_PLAYED or 0 < gain < UNKNOWN_GAIN
    limits.spare = spare
    # A card that is seen is taken to bring a mana through each watcher, and again through each other engine.
    limits.watched = feeds_unseen or watchers > 0
    limits.for_being_seen = _PLENTY if feeds_unseen else watchers + engines + max(surplus, 0)


@compiled
def helps_at_once(packed: Packed, planner: Planner, game: GameState, kind: int) -> bool:
    """Whether a card that is drawn now could add to this turn's mana, or be what the goal's price asks for."""
    helps = packed.kinds[kind].tags & planner.feeding.wanted_in_hand != 0
    helps |= planner.feeding.is_unmeasured != 0 and planner.feeding.brings[kind] != 0
    for mode in range(packed.kinds[kind].first_mode, packed.kinds[kind].end_mode):
        if packed.modes[mode].is_land:
            helps |= planner.gain[mode] != NO_HELP and land_drops_left(packed, game) > 0
        else:
            helps |= planner.gain[mode] > 0
    return helps


@compiled
def _cheapest_gain(packed: Packed, planner: Planner, plays: Plays) -> int:
    """The place of the cheapest spell that makes more mana this turn than it costs, or -1."""
    chosen, least = -1, 999
    for index in range(plays.count):
        play = plays.items[index]
        if (
            play.action == layout.CAST
            and planner.gain[play.subject] > 0
            and not planner.engines.traits[play.subject] & ACTS_WHEN_PLAYED
        ):
            cost = packed.prices[packed.modes[play.subject].price].least_mana
            if cost < least:
                chosen, least = index, cost
    return chosen


@compiled
def uses_a_cast(planner: Planner, play: PackedPlay, turns: int) -> int:
    """What a play adds to the count of those that a search looks at together. Last-turn gains are free."""
    if play.action == layout.ACTIVATE and turns > 0:
        return A_STEP if planner.engines.uses[play.activation] == MAKES_MANA else 1
    if play.action != layout.CAST:
        return 0
    return (
        1
        if turns > 0
        or (
            planner.gain[play.subject] <= 0
            and not planner.engines.traits[play.subject] & (ACTS_WHEN_PLAYED | IS_SEEN)
        )
        else 0
    )


@compiled
def _cheapest_bystander(packed: Packed, plays: Plays) -> int:
    chosen, least = -1, 999
    for index in range(plays.count):
        play = plays.items[index]
        if play.action == layout.CAST and packed.modes[play.subject].stands_by:
            cost = packed.prices[packed.modes[play.subject].price].least_mana
            if cost < least:
                chosen, least = index, cost
    return chosen


@compiled
def _set_limits(packed: Packed, planner: Planner, game: GameState, plays: Plays, limits: _Limits) -> None:
    has_engines = planner.engines.any_at_all != 0
    limits.watched = has_engines and is_watched(packed, planner.engines, game)
    limits.for_being_seen = _PLENTY
    limits.spare, limits.gainer, limits.bystander, limits.lands_first = _PLENTY, -1, -1, False
    if limits.turns == 0:
        if packed.pays_one_cost:
            _measure_hope(packed, planner, game, limits)
        if plays.items[0].action != layout.LAND:
            limits.gainer = _cheapest_gain(packed, planner, plays)
    elif has_engines and is_idle(packed, plays, plays.count - 1):
        limits.lands_first = limits.turns > 1
    elif has_engines and limits.width > 1:
        limits.bystander = _cheapest_bystander(packed, plays)


@compiled
def _skips_ability(
    packed: Packed, planner: Planner, game: GameState, play: PackedPlay, limits: _Limits
) -> bool:
    use = planner.engines.uses[play.activation]
    if limits.turns == 0:
        return limits.spare < planner.loss[play.activation] or (use == FOR_LATER and planner.style != IN_PLAY)
    if limits.lands_first or limits.casts % A_STEP >= planner.casts:
        return True
    if use != MAKES_MANA:
        return False
    # Its mana may pay for a spell. It may also change the battlefield for good, which a real choice weighs.
    return limits.casts >= planner.casts * A_STEP or (limits.width == 1 and not holds_spell(packed, game))


@compiled
def _skips_early_spell(packed: Packed, planner: Planner, plays: Plays, index: int, limits: _Limits) -> bool:
    """For a spell before the goal's turn."""
    subject = plays.items[index].subject
    mode = packed.modes[subject]
    if limits.lands_first and (limits.casts or not planner.engines.traits[subject] & WAITS_FOR_LANDS):
        return True
    is_for_the_goal = mode.progress != 0 or mode.kind >= packed.n_kinds - packed.n_given
    if mode.stands_by and not (is_for_the_goal or limits.watched or index == limits.bystander):
        return True
    return limits.casts % A_STEP >= planner.casts


@compiled
def _skips_last_spell(
    packed: Packed, planner: Planner, game: GameState, plays: Plays, index: int, limits: _Limits
) -> bool:
    """For a spell on the turn that the goal's one cost is due."""
    subject = plays.items[index].subject
    gain, traits = planner.gain[subject], planner.engines.traits[subject]
    if limits.watched and traits & IS_SEEN:
        cost = least_mana(packed, game, packed.modes[subject].price)
        if min(cost, -gain) <= limits.for_being_seen:
            return limits.spare < 0
    if traits & ACTS_WHEN_PLAYED:
        return limits.spare + min(gain, 0) < 0
    if gain <= 0:
        return gain == NO_HELP or limits.spare + gain < 0 or limits.casts > 0
    return limits.spare < 0 or (index != limits.gainer and (limits.width == 1 or limits.gainer < 0))


@compiled
def _is_skipped(
    packed: Packed, planner: Planner, game: GameState, plays: Plays, index: int, limits: _Limits
) -> bool:
    action = plays.items[index].action
    if game.n_pending:
        return (
            action == layout.PAY and index > 0 and limits.turns > 0 and limits.casts % A_STEP >= planner.casts
        )
    if action == layout.LAND:
        return limits.spare < 0 and index > 0
    if action == layout.ACTIVATE:
        return _skips_ability(packed, planner, game, plays.items[index], limits)
    if action == layout.CAST and limits.turns:
        return _skips_early_spell(packed, planner, plays, index, limits)
    if action == layout.CAST:
        return planner.style == SPELLS and _skips_last_spell(packed, planner, game, plays, index, limits)
    return is_idle(packed, plays, index)


@compiled
def shortlist(
    packed: Packed,
    planner: Planner,
    game: GameState,
    plays: Plays,
    turns: int,
    casts: int,
    width: int,
    to_try: Shortlist,
) -> None:
    """`turns` are left after this one. `width` is how many searches, payments or targets to weigh.

    A search looks one spell ahead. On the last turn it also chains those that gain mana, after the land
    drop and the cheapest first, and any engine. Only a search of the whole game tries everything.
    """
    first = plays.items[0].action
    prunes = planner.depth < WHOLE_GAME
    one_goal = planner.style == SPELLS
    if prunes and first == layout.SEARCH and planner.model.has_many_lands:
        if turns == 0:
            untapped_worth = NEEDED_NOW
        elif holds_spell(packed, game):
            untapped_worth = 1
        else:
            untapped_worth = -1  # With nothing to cast, this is the time to find a tapped land.
        best_finds(packed, planner.model, game, plays, width, untapped_worth, to_try)
        return
    if prunes and one_goal and plays.items[plays.count - 1].action == layout.PAY:
        best_payments(packed, planner.model, game, plays, turns, width, to_try)
        return
    if prunes and first == layout.TARGET and plays.count > width and planner.style != IN_PLAY:
        best_by_trying(packed, planner.model, game, plays, width, to_try)
        return
    # Passing, which is listed last, is tried before spells and abilities: a game that is already won needs none.
    passes_first = not game.n_pending and first != layout.LAND
    limits = local(_Limits)
    limits.turns, limits.casts, limits.width = turns, casts, width
    if prunes and not game.n_pending:
        _set_limits(packed, planner, game, plays, limits)
    to_try.count = 0
    for nth in range(plays.count):
        index = nth
        if passes_first:
            index = nth - 1 if nth else plays.count - 1
        if not (prunes and _is_skipped(packed, planner, game, plays, index, limits)):
            to_try.items[to_try.count] = index
            to_try.count += 1
