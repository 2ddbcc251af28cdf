"""What a situation is worth when there is no time to search on: the odds of its sketch."""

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
from manakit_strategies.odds import LOW_BITS, MOST_HELD, Held, Source, chance_of, fill
from manakit_strategies.sketch import Sketcher, imagine, sketch_card, sketch_permanent

# What a goal is about: its spells as one, land drops, each spell in hand, or spells on set turns.
SPELLS, LAND_DROPS, HAND, SCHEDULE = range(4)
# The sketch is generous to mana spells in hand, so it is only trusted this far.
_TRUST_IN_SPELLS = 0.75


def style_of(goal: Goal) -> int:
    if goal.drawn != "ignored":
        return HAND
    if goal.given:
        return SCHEDULE
    return LAND_DROPS if goal.counts == "land_drops" else SPELLS


@compiled
def _odds(
    packed: Packed, sketcher: Sketcher, game: GameState, final: GameState, short: int, need: int, looks: int
) -> float:
    """The odds of having this mana on the turn of the `final` battlefield."""
    held, source, missing = local(Held), local(Source), need
    for place in range(min(game.n_board, final.n_board)):
        sketch_permanent(packed, sketcher, final, place, source)
        short, missing = fill(short, source.fills, source.times), missing - source.mana
    turns, draws, missing = final.turn - game.turn + 1, min(game.draws + looks, 3), max(missing, 0)
    held.count = 0
    for i in range(game.n_hand):
        if packed.kinds[game.hand[i]].is_land and held.count < MOST_HELD - 3:
            held.sources[held.count] = sketch_card(packed, sketcher, final, game.hand[i], True, source)
            held.count += 1
    by_lands, lands = chance_of(sketcher.odds, short, missing, need, held, turns, draws), held.count
    for i in range(game.n_hand if by_lands < 1 else 0):
        if not packed.kinds[game.hand[i]].is_land and held.count < lands + (2 if turns <= 4 else 1):
            held.sources[held.count] = sketch_card(packed, sketcher, final, game.hand[i], False, source)
            held.count += held.sources[held.count].times > 0 and _in_colors(packed, game, final, game.hand[i])
    if held.count == lands:
        return by_lands
    by_spells = chance_of(sketcher.odds, short, missing, need, held, turns, draws)
    return by_lands + _TRUST_IN_SPELLS * max(by_spells - by_lands, 0.0)


@compiled
def _in_colors(packed: Packed, game: GameState, final: GameState, kind: int) -> bool:
    """Whether the lands in sight make each colour that a spell needs."""
    price, colors = packed.modes[packed.kinds[kind].first_mode].price, layout.GENERIC
    for i in range(final.n_board):
        colors |= packed.summaries[final.board[i] & layout.MODE].colors
    way = packed.ways[packed.prices[max(price, 0)].first_way]
    return way.end_pip == way.first_pip or packed.pips[way.end_pip - 1] & colors != 0


@compiled
def _hand_odds(packed: Packed, sketcher: Sketcher, game: GameState, final: GameState, looks: int) -> float:
    """The share of the hand's spells to expect castable. The deck's colours stand in for those to come."""
    total, spells = (
        game.progress + _odds(packed, sketcher, game, final, sketcher.short, 0, looks),
        game.progress + 1,
    )
    for i in range(game.n_hand):
        card, best = packed.kinds[game.hand[i]], 0.0
        for mode in range(card.first_mode, 0 if card.is_land else card.end_mode):
            price = packed.modes[mode].price
            mana = packed.prices[price].least_mana
            best = max(best, _odds(packed, sketcher, game, final, sketcher.needs[price], mana, looks))
        total, spells = total + best, spells + (not card.is_land)
    return total / spells


@compiled
def _schedule_odds(packed: Packed, sketcher: Sketcher, game: GameState, looks: int) -> float:
    """The odds of each turn's spells, as if the turns had nothing to do with each other."""
    final, odds = local(GameState), 1.0
    for turn in range(1, packed.turn + 1):
        short = mana = due = 0
        for i in range(game.n_hand):
            mode = packed.modes[packed.kinds[game.hand[i]].first_mode]
            if game.hand[i] >= packed.n_kinds - packed.n_given and (mode.on_turn or packed.turn) == turn:
                short = (short & LOW_BITS * 7) + sketcher.needs[mode.price]
                mana, due = mana + packed.prices[mode.price].least_mana, 1
        if due and turn < game.turn:
            return 0.0
        if due:
            imagine(packed, game, turn - game.turn, final)
            odds *= _odds(packed, sketcher, game, final, short, mana, looks)
    return odds


@compiled
def _lasts(packed: Packed, game: GameState, place: int, turns: int) -> bool:
    """Whether a permanent that is left to itself is still there to tap after some turns."""
    alone, plays = local(GameState), local(Plays)
    copy_game(packed, game, alone)
    alone.board[0], alone.n_board, alone.n_hand = game.board[place], 1, 0
    alone.n_pending = 0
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
def _drop_expired(packed: Packed, game: GameState, final: GameState) -> None:
    """Blank the permanents whose own text takes them away before the `final` turn."""
    turns, later = final.turn - game.turn, packed.triggers & (1 << layout.ON_TURN | 1 << layout.ON_LAND_DROP)
    for place in range(min(game.n_board, final.n_board) if later and turns else 0):
        summary = packed.summaries[game.board[place] & layout.MODE]
        if summary.leaves_on_land_drop or (summary.leaves_in_time and not _lasts(packed, game, place, turns)):
            final.board[place] = packed.some_land


@compiled
def _promise(packed: Packed, game: GameState) -> int:
    """Breaks ties: more in play, more types among it, and no card wasted."""
    tags, promise = 0, 2 * game.n_board + game.n_hand
    for i in range(game.n_board):
        tags |= packed.modes[game.board[i] & layout.MODE].tags
    while tags:
        tags, promise = tags & (tags - 1), promise + 1
    return promise


@compiled
def estimate(
    packed: Packed, sketcher: Sketcher, game: GameState, style: int, target: int, looks: int
) -> float:
    """The score to expect on turn `target`, as a turn begins. `looks` are extra cards that were not drawn."""
    final = local(GameState)
    if style == LAND_DROPS and game.progress < game.turn - 1:
        return 0.0
    if style == SCHEDULE:
        odds = _schedule_odds(packed, sketcher, game, looks)
    else:
        imagine(packed, game, target - game.turn, final)
        _drop_expired(packed, game, final)
        if style == HAND:
            odds = _hand_odds(packed, sketcher, game, final, looks)
        else:
            odds = _odds(packed, sketcher, game, final, sketcher.short, sketcher.mana, looks)
    return odds + (1 - odds) * 1e-6 * _promise(packed, game)
