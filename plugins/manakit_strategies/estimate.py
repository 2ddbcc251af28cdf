"""What a situation is worth when there is no time to search on: its odds in the mana model."""

from manakit import Goal
from manakit.kernels import (
    GameState,
    Packed,
    Plays,
    apply_play,
    compiled,
    copy_game,
    layout,
    legal_plays,
    local,
    settle,
)
from manakit_strategies.mana_model import ManaModel, imagine_land_drops, source_of_card, source_of_permanent
from manakit_strategies.odds import LOW_BITS, MOST_HELD, Held, Source, chance_of, count_bits, fill

# What a goal is about: its spells as one, land drops, each spell in hand, or spells on set turns.
SPELLS, LAND_DROPS, HAND, SCHEDULE = range(4)
# The model is generous to mana spells in hand, so it is only trusted this far.
_TRUST_IN_SPELLS = 0.75


def style_of(goal: Goal) -> int:
    if goal.drawn != "ignored":
        return HAND
    if goal.given:
        return SCHEDULE
    return LAND_DROPS if goal.counts == "land_drops" else SPELLS


@compiled
def _odds(
    packed: Packed, model: ManaModel, game: GameState, future: GameState, short: int, need: int, looks: int
) -> float:
    """The odds of having this mana on the turn of the `future` battlefield."""
    held, source = local(Held), local(Source)
    missing = need
    for place in range(min(game.n_board, future.n_board)):
        source_of_permanent(packed, model, future, place, source)
        short, missing = fill(short, source.fills, source.times), missing - source.mana
    missing = max(missing, 0)
    turns = future.turn - game.turn + 1
    draws = min(game.draws + looks, 3)
    held.count = 0
    for i in range(game.n_hand):
        if packed.kinds[game.hand[i]].is_land and held.count < MOST_HELD - 3:
            held.sources[held.count] = source_of_card(packed, model, future, game.hand[i], True, source)
            held.count += 1
    by_lands = chance_of(model.odds, short, missing, need, held, turns, draws)
    if by_lands >= 1:
        return by_lands
    # See whether a mana spell or two from the hand would do better.
    lands = held.count
    for i in range(game.n_hand):
        if not packed.kinds[game.hand[i]].is_land and held.count < lands + (2 if turns <= 4 else 1):
            held.sources[held.count] = source_of_card(packed, model, future, game.hand[i], False, source)
            held.count += held.sources[held.count].times > 0 and _has_colors_for(
                packed, game, future, game.hand[i]
            )
    if held.count == lands:
        return by_lands
    by_spells = chance_of(model.odds, short, missing, need, held, turns, draws)
    return by_lands + _TRUST_IN_SPELLS * max(by_spells - by_lands, 0.0)


@compiled
def _has_colors_for(packed: Packed, game: GameState, future: GameState, kind: int) -> bool:
    """Whether the lands in sight make each colour that a spell needs."""
    price, colors = packed.modes[packed.kinds[kind].first_mode].price, layout.GENERIC
    for i in range(future.n_board):
        colors |= packed.summaries[future.board[i] & layout.MODE].taps_for
    way = packed.ways[packed.prices[max(price, 0)].first_way]
    return way.end_pip == way.first_pip or packed.pips[way.end_pip - 1] & colors != 0


@compiled
def _hand_odds(packed: Packed, model: ManaModel, game: GameState, future: GameState, looks: int) -> float:
    """The share of the hand's spells to expect castable. The deck's colours stand in for those to come."""
    total = game.progress + _odds(packed, model, game, future, model.short, 0, looks)
    spells = game.progress + 1
    for i in range(game.n_hand):
        card = packed.kinds[game.hand[i]]
        if card.is_land:
            continue
        best = 0.0
        for mode in range(card.first_mode, card.end_mode):
            price = packed.modes[mode].price
            mana = packed.prices[price].least_mana
            best = max(best, _odds(packed, model, game, future, model.needs[price], mana, looks))
        total += best
        spells += 1
    return total / spells


@compiled
def _schedule_odds(packed: Packed, model: ManaModel, game: GameState, looks: int) -> float:
    """The odds of each turn's spells, as if the turns had nothing to do with each other."""
    future = local(GameState)
    odds = 1.0
    for turn in range(1, packed.turn + 1):
        short = mana = due = 0
        for i in range(game.n_hand):
            mode = packed.modes[packed.kinds[game.hand[i]].first_mode]
            if game.hand[i] >= packed.n_kinds - packed.n_given and (mode.on_turn or packed.turn) == turn:
                short = (short & LOW_BITS * 7) + model.needs[mode.price]
                mana += packed.prices[mode.price].least_mana
                due = 1
        if due and turn < game.turn:
            return 0.0
        if due:
            imagine_land_drops(packed, game, turn - game.turn, future)
            odds *= _odds(packed, model, game, future, short, mana, looks)
    return odds


@compiled
def _lasts(packed: Packed, game: GameState, place: int, turns: int) -> bool:
    """Whether a permanent that is left to itself is still there to tap after some turns."""
    alone, plays = local(GameState), local(Plays)
    copy_game(packed, game, alone)
    alone.board[0] = game.board[place]
    alone.n_board = 1
    alone.n_hand = alone.n_pending = 0
    for nth in range(game.n_pending):
        if game.pending[nth].source == place:
            alone.pending[alone.n_pending] = game.pending[nth]
            alone.pending[alone.n_pending].source = 0
            alone.n_pending += 1
    while alone.n_board and alone.turn < game.turn + turns:
        alone.draws = alone.peeking = 0
        settle(packed, alone)
        legal_plays(packed, alone, plays)
        apply_play(packed, alone, plays.items[plays.count - 1])
    return alone.n_board > 0


@compiled
def _drop_expired(packed: Packed, game: GameState, future: GameState) -> None:
    """Blank the permanents whose own text takes them away before the `future` turn."""
    turns = future.turn - game.turn
    if turns == 0 or not packed.triggers & (1 << layout.ON_TURN | 1 << layout.ON_LAND_DROP):
        return
    for place in range(min(game.n_board, future.n_board)):
        summary = packed.summaries[game.board[place] & layout.MODE]
        if summary.leaves_on_land_drop or (summary.leaves_in_time and not _lasts(packed, game, place, turns)):
            future.board[place] = packed.some_land


@compiled
def _tie_break(packed: Packed, game: GameState) -> int:
    """Breaks ties: more in play, more types among it, and no card wasted."""
    tags = 0
    for i in range(game.n_board):
        tags |= packed.modes[game.board[i] & layout.MODE].tags
    return 2 * game.n_board + game.n_hand + count_bits(tags)


@compiled
def estimate(packed: Packed, model: ManaModel, game: GameState, style: int, target: int, looks: int) -> float:
    """The score to expect on turn `target`, as a turn begins. `looks` are extra cards that were not drawn."""
    future = local(GameState)
    if style == LAND_DROPS and game.progress < game.turn - 1:
        return 0.0
    if style == SCHEDULE:
        odds = _schedule_odds(packed, model, game, looks)
    else:
        imagine_land_drops(packed, game, target - game.turn, future)
        _drop_expired(packed, game, future)
        if style == HAND:
            odds = _hand_odds(packed, model, game, future, looks)
        else:
            odds = _odds(packed, model, game, future, model.short, model.mana, looks)
    return odds + (1 - odds) * 1e-6 * _tie_break(packed, game)
