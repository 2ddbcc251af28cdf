"""Which plays are worth trying, so that large decks stay cheap."""

from typing import Annotated

from manakit.kernels import (
    GameState,
    Packed,
    PackedPlay,
    Plays,
    Record,
    Short,
    can_tap,
    compiled,
    entering_flags,
    land_drops_left,
    layout,
    least_mana,
    local,
    mana_in_reach,
)
from manakit_strategies.engines import (
    ACTS_IN_PLAY,
    ACTS_WHEN_PLAYED,
    FOR_LATER,
    IS_SEEN,
    MAKES_MANA,
    WAITS_FOR_LANDS,
    is_watched,
    strength_after,
    traits_in_play,
)
from manakit_strategies.estimate import IN_PLAY, SPELLS
from manakit_strategies.mana_model import ManaModel
from manakit_strategies.odds import count_bits, fill, open_lanes
from manakit_strategies.planner import NO_HELP, UNKNOWN_GAIN, WHOLE_GAME, Planner

# The worth of entering untapped when the mana is needed this turn. It outweighs any colour.
NEEDED_NOW = 4096
# A search counts the spells that it has cast in a turn in ones, and the abilities that made mana in these.
A_STEP = 64
# A rank below the strength of any position.
_LAST = -1000


class Shortlist(Record):
    """Places among the legal plays, in the order to try them."""

    count: int
    items: Annotated[list[Short], layout.MAX_PLAYS]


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
def _rank(index: int, worth: int, most: int, best: Shortlist, worths: Shortlist) -> None:
    """Put a play among the `most` that are worth most. Earlier plays win ties."""
    place = best.count
    while place and worths.items[place - 1] < worth:
        best.items[place], worths.items[place] = best.items[place - 1], worths.items[place - 1]
        place -= 1
    best.items[place], worths.items[place] = index, worth
    best.count = min(best.count + 1, most)


@compiled
def best_finds(
    packed: Packed,
    model: ManaModel,
    game: GameState,
    plays: Plays,
    most: int,
    untapped_worth: int,
    to_try: Shortlist,
) -> None:
    """The lands to search for that bring what is lacking. `untapped_worth` is the worth of entering untapped."""
    worths = local(Shortlist)
    short = model.short
    colors = tags = 0
    for i in range(game.n_board):
        mode = packed.modes[game.board[i] & layout.MODE]
        if not game.board[i] & layout.GONE:
            taps_for = packed.summaries[game.board[i] & layout.MODE].taps_for
            short = fill(short, model.fills[taps_for], 1)
            colors, tags = colors | taps_for, tags | mode.tags
    still = short
    for i in range(game.n_hand):
        still = fill(still, model.as_land[game.hand[i]].fills, 1)
    to_try.count = 0
    for index in range(plays.count - 1):
        subject = plays.items[index].subject
        mode = packed.modes[subject]
        taps_for = packed.summaries[subject].taps_for
        fills = model.fills[taps_for]
        # In order of weight: colours that neither battlefield nor hand has, colours that the battlefield
        # lacks, more mana, new colours, and new land types.
        worth = 128 * count_bits(open_lanes(still) & fills) + 32 * count_bits(open_lanes(short) & fills)
        worth += (
            8 * count_bits(taps_for & ~colors) + 2 * count_bits(mode.tags & ~tags) + 16 * min(mode.most, 3)
        )
        worth += untapped_worth * (entering_flags(packed, game, subject, False) != layout.TAPPED)
        worth += 2 * NEEDED_NOW * (mode.tags & packed.wanted_tag != 0)
        _rank(index, worth, most, to_try, worths)


@compiled
def _best_payments(
    packed: Packed,
    model: ManaModel,
    game: GameState,
    plays: Plays,
    turns: int,
    most: int,
    to_try: Shortlist,
) -> None:
    """The payments that leave most toward the goal, and before its turn give up no permanent."""
    worths = local(Shortlist)
    to_try.count = 0
    for index in range(plays.count):
        play, short = plays.items[index], model.short
        worth = 8 * play.n_pool - play.life
        for i in range(play.n_pool):
            short = fill(short, model.fills[play.pool[i] & 255], 1)
        for i in range(game.n_board):
            mode = packed.modes[game.board[i] & layout.MODE]
            if play.uses[i] >= 0:
                if turns > 0 and (packed.abilities[play.uses[i]].sacrifice or mode.never_untaps):
                    worth -= 256
            elif can_tap(packed, game.board[i]):
                taps_for = packed.summaries[game.board[i] & layout.MODE].taps_for
                short = fill(short, model.fills[taps_for], min(max(mode.most, 1), 3))
                worth += 8 * min(mode.most, 3) + 4 * (mode.end_activation != 0)
        while short:
            worth, short = worth - 16 * count_bits(open_lanes(short)), short - open_lanes(short)
        _rank(index, worth, most, to_try, worths)


@compiled
def _spare_mana(packed: Packed, planner: Planner, game: GameState, watched: bool) -> int:
    """How much more mana than the goal needs this turn could have, at the very most."""
    mana = mana_in_reach(packed, game) + land_drops_left(packed, game) * planner.best_land_gain
    if planner.engines.any_at_all and traits_in_play(planner.engines, game) & ACTS_IN_PLAY:
        mana += packed.enough_mana  # It may loop.
    for i in range(game.n_hand):
        card, gain = packed.kinds[game.hand[i]], 0
        for mode in range(card.first_mode, card.end_mode):
            if not packed.modes[mode].is_land:
                gain = max(gain, planner.gain[mode])
            if watched and planner.engines.traits[mode] & IS_SEEN:
                gain = UNKNOWN_GAIN
        mana += gain
    return mana - least_mana(packed, game, 0)


@compiled
def helps_at_once(packed: Packed, planner: Planner, game: GameState, kind: int) -> bool:
    """Whether a card that is drawn now could add to this turn's mana."""
    helps = False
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
def _best_by_trying(
    packed: Packed, model: ManaModel, game: GameState, plays: Plays, most: int, to_try: Shortlist
) -> None:
    """The choices of an effect that leave the best mana."""
    worths = local(Shortlist)
    to_try.count = 0
    for index in range(plays.count):
        _rank(index, strength_after(packed, model, game, plays, index), most, to_try, worths)


@compiled
def _skips_ability(
    packed: Packed, planner: Planner, game: GameState, play: PackedPlay, turns: int, casts: int, width: int
) -> bool:
    use = planner.engines.uses[play.activation]
    if turns == 0:
        return use == FOR_LATER and planner.style != IN_PLAY
    if use == MAKES_MANA:
        # Its mana may pay for a spell. It may also change the battlefield for good, which a real choice weighs.
        if width == 1 and not holds_spell(packed, game):
            return True
        return casts >= planner.casts * A_STEP or casts % A_STEP >= planner.casts
    return casts % A_STEP >= planner.casts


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
        _best_payments(packed, planner.model, game, plays, turns, width, to_try)
        return
    if prunes and first == layout.TARGET and plays.count > width and planner.style != IN_PLAY:
        _best_by_trying(packed, planner.model, game, plays, width, to_try)
        return
    is_free = prunes and not game.n_pending
    watched = is_free and planner.engines.any_at_all != 0 and is_watched(packed, planner.engines, game)
    spare, gainer, bystander = 999, -1, -1
    if is_free and turns == 0:
        spare = _spare_mana(packed, planner, game, watched) if packed.pays_one_cost else spare
        gainer = -1 if first == layout.LAND else _cheapest_gain(packed, planner, plays)
    elif is_free and planner.engines.any_at_all and width > 1 and first != layout.LAND:
        # What stands by is cast with spare mana even while nothing watches, as that may yet be drawn.
        bystander = _cheapest_bystander(packed, plays)
    # Passing, which is listed last, is tried before spells and abilities: a game that is already won needs none.
    passes_first = not game.n_pending and first != layout.LAND
    to_try.count = 0
    for nth in range(plays.count):
        index = nth
        if passes_first:
            index = nth - 1 if nth else plays.count - 1
        play = plays.items[index]
        if play.action == layout.PAY:
            skipped = index > 0 and turns > 0 and casts % A_STEP >= planner.casts
        elif game.n_pending:
            skipped = False
        elif (
            first == layout.LAND
            and turns > 1
            and play.action != layout.PASS
            and play.action != layout.LAND
            and planner.engines.any_at_all
        ):
            # Far from the goal, only what a land can set off is worth playing before the land.
            skipped = (
                play.action != layout.CAST
                or not planner.engines.traits[play.subject] & WAITS_FOR_LANDS
                or casts > 0
            )
        elif play.action == layout.CAST and turns:
            is_idle_body = (
                packed.modes[play.subject].stands_by != 0 and not packed.modes[play.subject].progress
            )
            is_given = packed.modes[play.subject].kind >= packed.n_kinds - packed.n_given
            skipped = casts % A_STEP >= planner.casts or (
                is_idle_body and not (watched or is_given or index == bystander)
            )
        elif play.action == layout.CAST and one_goal:
            gain, traits = planner.gain[play.subject], planner.engines.traits[play.subject]
            if traits & ACTS_WHEN_PLAYED or (watched and traits & IS_SEEN):
                skipped = spare < 0
            elif gain <= 0:
                skipped = gain == NO_HELP or spare + gain < 0 or casts > 0
            else:
                skipped = spare < 0 or (index != gainer and (width == 1 or gainer < 0))
        elif play.action == layout.ACTIVATE:
            skipped = spare < 0 or _skips_ability(packed, planner, game, play, turns, casts, width)
        else:
            skipped = is_idle(packed, plays, index) or (
                spare < 0 and index > 0 and play.action == layout.LAND
            )
        if not (prunes and skipped):
            to_try.items[to_try.count] = index
            to_try.count += 1


@compiled
def share_lines(
    packed: Packed, planner: Planner, game: GameState, plays: Plays, lines: int, to_try: Shortlist
) -> int:
    """Cut the plays to try down to the best `lines`, besides passing, and return each one's share of them."""
    passes = (
        not game.n_pending
        and to_try.count > 0
        and plays.items[max(to_try.items[0], to_try.items[to_try.count - 1])].action == layout.PASS
    )
    others = to_try.count - passes
    if others <= lines:
        return lines // max(others, 1)
    if plays.items[0].action == layout.SEARCH:
        best_finds(packed, planner.model, game, plays, lines, 1, to_try)
        return 1
    best, worths = local(Shortlist), local(Shortlist)
    best.count = 0
    for nth in range(to_try.count):
        index = to_try.items[nth]
        action = plays.items[index].action
        if action == layout.CAST or action == layout.ACTIVATE:
            # What they bring shows only once they are paid for. Abilities cost no card, so they come first.
            _rank(index, _LAST + (action == layout.ACTIVATE), lines, best, worths)
        elif action != layout.PASS:
            _rank(index, strength_after(packed, planner.model, game, plays, index), lines, best, worths)
    to_try.count = best.count + passes
    for nth in range(best.count):
        to_try.items[nth] = best.items[nth]
    to_try.items[best.count] = plays.count - 1
    return 1
