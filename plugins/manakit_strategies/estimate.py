"""What a situation is worth when there is no time to search on: its odds in the mana model."""

from manakit import Goal
from manakit.kernels import (
    GameState,
    Packed,
    Plays,
    apply_play,
    compiled,
    help_from,
    land_drops_left,
    land_to_destroy,
    layout,
    least_mana,
    legal_plays,
    local,
    settle,
)
from manakit_strategies.ability_mana import mana_of_abilities
from manakit_strategies.engines import (
    IS_PROMISING,
    IS_SEEN,
    UNTAPS_LANDS,
    copy_alone,
    is_watched,
    traits_in_play,
)
from manakit_strategies.feeding import chance_to_hold, fed_by_draws, fed_from_hand
from manakit_strategies.land_in_play import chance_in_play
from manakit_strategies.mana_model import (
    imagine_land_drops,
    source_in_waiting,
    source_of_card,
    source_of_permanent,
)
from manakit_strategies.odds import MOST_HELD, Held, Source, add_supply, chance_of, count_bits, less
from manakit_strategies.planner import Planner

# What a goal is about: its spells as one, land drops, each spell in hand, spells on set turns, or a land in play.
SPELLS, LAND_DROPS, HAND, SCHEDULE, IN_PLAY = range(5)
# The model is generous to mana spells in hand and to abilities still to be used, so it is only trusted this far.
_TRUST_IN_SPELLS = 0.75
# The chance that an engine which the model cannot measure will bring one more mana.
_PROMISE = 0.25
# With more turns than this to go, the battlefield to come is too unsure to measure abilities on.
_TURNS_TO_PREPARE = 3
# The most that draws are hoped to take off a price.
_MOST_HOPED = 3
# For a price that lands cannot pay: how many times worse the odds get with each card that it lacks.
_STEEPNESS = 2.5


def style_of(goal: Goal) -> int:
    if goal.in_play:
        return IN_PLAY
    if goal.drawn != "ignored":
        return HAND
    if goal.given:
        return SCHEDULE
    return LAND_DROPS if goal.counts == "land_drops" else SPELLS


@compiled
def _promise(packed: Packed, planner: Planner, game: GameState) -> float:
    """The chance of one more mana, from what is in play and is not measured."""
    nothing_comes = 1.0
    wanted = IS_PROMISING | (IS_SEEN if is_watched(packed, planner.engines, game) else 0)
    for i in range(game.n_board):
        traits = planner.engines.traits[game.board[i] & layout.MODE] & wanted
        if traits:
            nothing_comes *= 1 - (_PROMISE if traits & IS_PROMISING else _PROMISE / 4)
    return 1 - nothing_comes


@compiled
def _odds(
    packed: Packed, planner: Planner, game: GameState, future: GameState, short: int, need: int, looks: int
) -> float:
    """The odds of having this mana on the turn of the `future` battlefield."""
    held, source, model = local(Held), local(Source), planner.model
    missing = need
    for place in range(min(game.n_board, future.n_board)):
        if future.board[place] & layout.GONE:
            continue
        if packed.modes[future.board[place] & layout.MODE].delay:
            source_in_waiting(packed, model, future, place, future.turn - game.turn + 1, source)
        else:
            source_of_permanent(packed, model, future, place, source)
        short, missing = less(short, source.fills), missing - source.mana
    turns = future.turn - game.turn + 1
    draws = min(game.draws + looks, 3)
    held.count = 0
    for i in range(game.n_hand):
        if packed.kinds[game.hand[i]].is_land and held.count < MOST_HELD - 3:
            held.sources[held.count] = source_of_card(packed, model, future, game.hand[i], True, source)
            held.count += 1
    promise = 0.0
    prepared = local(Source)
    prepared.mana = prepared.fills = 0
    if planner.engines.any_at_all:
        in_play = min(game.n_board, future.n_board)
        mana_of_abilities(packed, model, planner.engines, future, in_play, 0, source)
        short, missing = less(short, source.fills), missing - source.mana
        if 1 < turns <= _TURNS_TO_PREPARE:
            mana_of_abilities(packed, model, planner.engines, future, in_play, turns - 1, prepared)
            prepared.mana = max(prepared.mana - source.mana, 0)
            prepared.fills = less(prepared.fills, source.fills)
        promise = _promise(packed, planner, game)
        if traits_in_play(planner.engines, game) & UNTAPS_LANDS:
            for i in range(held.count):
                held.sources[i].tapped, held.sources[i].fills_at_once = 0, held.sources[i].fills
        # Lands that the usual land drops leave over are as good as in play, if there are more drops.
        for _ in range(min(turns * (land_drops_left(packed, future) - 1), held.count - turns)):
            held.count -= 1
            short = less(short, held.sources[held.count].fills)
            missing -= held.sources[held.count].mana
    missing = max(missing, 0)
    by_lands = chance_of(model.odds, short, missing, need, held, turns, draws)
    if by_lands >= 1:
        return by_lands
    if prepared.mana or prepared.fills:
        left = less(short, prepared.fills)
        after_preparing = chance_of(
            model.odds, left, max(missing - prepared.mana, 0), need, held, turns, draws
        )
        by_lands += _TRUST_IN_SPELLS * (after_preparing - by_lands)
    if promise and missing:
        by_lands += promise * (chance_of(model.odds, short, missing - 1, need, held, turns, draws) - by_lands)
    # See whether a mana spell or two from the hand would do better.
    lands = held.count
    for i in range(game.n_hand):
        if not packed.kinds[game.hand[i]].is_land and held.count < lands + (2 if turns <= 4 else 1):
            held.sources[held.count] = source_of_card(packed, model, future, game.hand[i], False, source)
            held.count += held.sources[held.count].made > 0 and _has_colors_for(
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
def _draws_until(packed: Packed, game: GameState, future: GameState, looks: int) -> int:
    return game.draws + looks + (future.turn - game.turn) * packed.draws


@compiled
def _chance_offered(
    packed: Packed, planner: Planner, game: GameState, future: GameState, price: int, looks: int
) -> float:
    """The chance of having all that a price asks for but mana."""
    draws = _draws_until(packed, game, future, looks)
    return chance_to_hold(packed, planner.feeding, game, future, packed.prices[price].when, draws)


@compiled
def _odds_when_fed(
    packed: Packed, planner: Planner, game: GameState, future: GameState, price: int, looks: int
) -> float:
    """The odds of a price's mana, averaged over how much the hand and the draws may yet take off it."""
    rules, short, need = packed.prices[price], planner.model.needs[price], least_mana(packed, future, price)
    for place in range(future.n_board if rules.end_helper else 0):
        mode = packed.modes[future.board[place] & layout.MODE]
        if not mode.most:
            short = less(short, planner.model.fills[help_from(packed, future, place, rules)])
        elif rules.limits_mana and help_from(packed, future, place, rules):
            need -= 1
    for place in range(future.n_board if rules.mana_from else 0):
        mode = packed.modes[future.board[place] & layout.MODE]
        need -= min(mode.most, 2) if mode.tags & rules.mana_from else 0
    colored = 0 if rules.limits_mana else rules.least_mana - packed.ways[rules.first_way].n_generic
    sure = hoped = 0.0
    if planner.feeding.any_feeds:
        sure = fed_from_hand(packed, planner.feeding, game, future)
        hoped = fed_by_draws(planner.feeding, _draws_until(packed, game, future, looks))
    if rules.limits_mana:
        # The model takes any mana, so all that it can say is that lands are needed to cast what may pay.
        by_lands = _odds(packed, planner, game, future, planner.model.needs[price], 3, looks)
        return (0.8 + 0.2 * by_lands) / (1 + _STEEPNESS ** (need - sure - hoped)) if need > 0 else 1.0
    # The hand's part is split between the whole numbers beside it, and that of the draws is Poisson.
    whole = int(sure)
    share, by_draws, by_one_fewer = sure - whole, 2.718281828**-hoped, 0.0
    odds, left = 0.0, 1.0
    for more in range(_MOST_HOPED + 1):
        lowered = max(need - whole - more, min(colored, need))
        is_last = more == _MOST_HOPED or lowered <= colored
        chance = left if is_last else (1 - share) * by_draws + share * by_one_fewer
        with_that = _odds(packed, planner, game, future, short, lowered, looks)
        if is_last or with_that >= 1 or left - chance < 1e-9:
            # Being fed already is better than counting on it.
            return (odds + left * with_that) * (1 - 1e-4 * (whole > 0))
        odds, left = odds + chance * with_that, left - chance
        by_one_fewer, by_draws = by_draws, by_draws * hoped / (more + 1)
    return odds


@compiled
def _odds_of_any_way(
    packed: Packed, planner: Planner, game: GameState, future: GameState, looks: int
) -> float:
    """The odds of the goal's one spell, as if its ways to be cast had nothing to do with each other."""
    price, all_fail = 0, 1.0
    while price != layout.NOTHING:
        offered = _chance_offered(packed, planner, game, future, price, looks)
        if offered > 0:
            all_fail *= 1 - offered * _odds_when_fed(packed, planner, game, future, price, looks)
        price = packed.prices[price].otherwise
    return 1 - all_fail


@compiled
def _hand_odds(packed: Packed, planner: Planner, game: GameState, future: GameState, looks: int) -> float:
    """The share of the hand's spells to expect castable. The deck's colours stand in for those to come."""
    total = game.progress + _odds(packed, planner, game, future, planner.model.short, 0, looks)
    spells = game.progress + 1
    for i in range(game.n_hand):
        card = packed.kinds[game.hand[i]]
        if card.is_land:
            continue
        best = 0.0
        for mode in range(card.first_mode, card.end_mode):
            price = packed.modes[mode].price
            mana = least_mana(packed, future, price)
            odds = _odds(packed, planner, game, future, planner.model.needs[price], mana, looks)
            best = max(best, odds * _chance_offered(packed, planner, game, future, price, looks))
        total += best
        spells += 1
    return total / spells


@compiled
def _likeliest_price(
    packed: Packed, planner: Planner, game: GameState, future: GameState, kind: int, looks: int
) -> int:
    """Of a card's ways to be cast, a cheap one that is likely to be offered."""
    chosen, best = 0, -1.0
    for mode in range(packed.kinds[kind].first_mode, packed.kinds[kind].end_mode):
        price = packed.modes[mode].price
        worth = _chance_offered(packed, planner, game, future, price, looks) / (
            4 + least_mana(packed, future, price)
        )
        if worth > best:
            chosen, best = price, worth
    return chosen


@compiled
def _schedule_odds(packed: Packed, planner: Planner, game: GameState, looks: int) -> float:
    """The odds of each turn's spells, as if the turns had nothing to do with each other."""
    future = local(GameState)
    odds = 1.0
    for turn in range(1, packed.turn + 1):
        short = mana = due = 0
        for i in range(game.n_hand):
            mode = packed.modes[packed.kinds[game.hand[i]].first_mode]
            if game.hand[i] >= packed.n_kinds - packed.n_given and (mode.on_turn or packed.turn) == turn:
                if turn < game.turn:
                    return 0.0
                if not due:
                    imagine_land_drops(packed, game, turn - game.turn, future)
                price = _likeliest_price(packed, planner, game, future, game.hand[i], looks)
                odds *= _chance_offered(packed, planner, game, future, price, looks)
                short = add_supply(short, planner.model.needs[price])
                mana += least_mana(packed, future, price)
                due = 1
        if due:
            odds *= _odds(packed, planner, game, future, short, mana, looks)
    return odds


@compiled
def _lasts(packed: Packed, game: GameState, place: int, turns: int) -> bool:
    """Whether a permanent that is left to itself is still there to tap after some turns."""
    alone, plays = local(GameState), local(Plays)
    copy_alone(packed, game, place, alone)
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
def _tie_break(packed: Packed, planner: Planner, game: GameState) -> int:
    """Breaks ties: more in play, more types and abilities among it, and no card wasted.

    A tapped land is best in play, where it can be neither drawn nor left to play on the goal's turn. So is a
    card that one still to be drawn would count.
    """
    tags = abilities = 0
    for i in range(game.n_board):
        mode = packed.modes[game.board[i] & layout.MODE]
        tags |= mode.tags
        abilities += 2 * (mode.is_land & planner.model.as_land[mode.kind].tapped & (mode.most > 0))
        abilities += planner.engines.traits[game.board[i] & layout.MODE] & IS_SEEN != 0
        if mode.end_activation:
            abilities += 1 + min(game.board[i] >> layout.COUNTERS_AT & layout.COUNTERS, 4)
    return abilities + 2 * game.n_board + game.n_hand + count_bits(tags)


@compiled
def estimate(packed: Packed, planner: Planner, game: GameState, target: int, looks: int) -> float:
    """The score to expect on turn `target`, as a turn begins. `looks` are extra cards that were not drawn."""
    future, style = local(GameState), planner.style
    if style == LAND_DROPS and game.progress < game.turn - 1:
        return 0.0
    if game.n_pending and game.pending[0].effect == packed.ending_upkeep:
        looks += packed.draws  # The turn's draws are not asked for until the upkeep is over.
    if style == IN_PLAY:
        odds = chance_in_play(packed, game, target, looks)
    elif style == SCHEDULE:
        odds = _schedule_odds(packed, planner, game, looks)
    else:
        imagine_land_drops(packed, game, target - game.turn, future)
        _drop_expired(packed, game, future)
        doomed = land_to_destroy(packed, game) if game.turn < packed.against_turn <= target else layout.NOBODY
        if doomed != layout.NOBODY:
            future.board[doomed] = packed.some_land
        if style == HAND:
            odds = _hand_odds(packed, planner, game, future, looks)
        elif planner.feeding.price_varies:
            odds = _odds_of_any_way(packed, planner, game, future, looks)
        else:
            odds = _odds(packed, planner, game, future, planner.model.short, planner.model.mana, looks)
    return odds + (1 - odds) * 1e-6 * _tie_break(packed, planner, game)
