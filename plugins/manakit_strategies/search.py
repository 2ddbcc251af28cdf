"""Expectimax on the engine's own steps: the best play to choose, and the average over what the library holds."""

from manakit.kernels import (
    PATIENCE,
    GameState,
    Packed,
    Plays,
    Seat,
    apply_play,
    compiled,
    copy_game,
    key_of,
    land_drops_left,
    layout,
    list_plays,
    local,
    mix,
    new_game,
    record_at,
    reveal,
    score_of,
    settle,
    wants_card,
)
from manakit_strategies.engines import mill_typical_cards, put_off_cards, traits_in_play
from manakit_strategies.estimate import SPELLS, estimate
from manakit_strategies.memo import clear, entry_for, store
from manakit_strategies.odds import take_steps
from manakit_strategies.planner import RECENT, WHOLE_GAME, Planner
from manakit_strategies.quick_pick import UNSURE, quick_pick
from manakit_strategies.ranking import Shortlist, least_painful, share_lines, wears
from manakit_strategies.shortlist import A_STEP, helps_at_once, holds_spell, shortlist, uses_a_cast

# How many payments, or finds in a large deck, to weigh when really choosing. Looking ahead, it takes the best.
_WIDTH = 3
# However many plays share a choice's lines of play, each gets this many.
_FEWEST_LINES = 3
# An estimate below this is not checked; and one that needs a draw after all is trusted this far.
_HOPELESS = 0.02
_TRUST_IF_SHORT = 0.7
# A depth is tried on this many hands. Short of the whole game, their first turns may take this many steps each.
_TRIAL_HANDS = 16
_STEPS_A_HAND = 2000
# Looking ahead, the search for payments takes this many turnings.
_HASTE = 64


@compiled
def _lines_with(planner: Planner, turns: int) -> int:
    """A choice has a quarter as many lines on each of the two turns before the goal's."""
    return planner.lines >> 2 * min(turns, 2)


@compiled
def _key(game: GameState, target: int, horizon: int, looks: int, casts: int, lines: int) -> int:
    return key_of(game) + mix(target + (horizon << 8) + (looks << 16) + (casts << 32) + (lines << 48))


@compiled
def _shorten_dig(packed: Packed, game: GameState) -> None:
    """Have a dig or a mill that waits for a card end with that card, as each one more multiplies the search."""
    if game.peeking and not game.draws:
        waiting = game.pending[game.n_pending - 1]
        effect = packed.effects[waiting.effect]
        if effect.action == layout.DIG or effect.action == layout.MILL:
            mill_typical_cards(packed, game, 1)
            waiting.cracked = effect.subject - 1


@compiled
def _sort_board(game: GameState) -> None:
    """Give one key to every order of playing the same cards. No effect may be waiting, as those know places."""
    for i in range(1, game.n_board):
        permanent, place = game.board[i], i
        while place > 0 and game.board[place - 1] > permanent:
            game.board[place] = game.board[place - 1]
            place -= 1
        game.board[place] = permanent


@compiled
def _estimated(packed: Packed, planner: Planner, game: GameState, target: int, looks: int) -> float:
    """The choices of one turn come to many of the same positions, so the latest estimates are remembered."""
    key = _key(game, target, 0, looks, 0, 0)
    entry = planner.estimates[key & RECENT - 1]
    if entry.key != key:
        entry.key, entry.value = key, estimate(packed, planner, game, target, looks)
    return entry.value


@compiled
def _list_plays_ahead(
    packed: Packed, planner: Planner, game: GameState, turns: int, casts: int, plays: Plays
) -> None:
    """List the plays, but for those that looking ahead would be sure to skip."""
    if planner.depth == WHOLE_GAME:
        list_plays(packed, game, PATIENCE, plays)
        return
    # Before the goal's turn, nothing follows the last spell that is looked at but a land.
    is_done = turns > 0 and casts % A_STEP >= planner.casts
    if is_done and not game.n_pending and not land_drops_left(packed, game):
        plays.count, plays.items[0].action, plays.items[0].subject = 1, layout.PASS, layout.NOTHING
        return
    list_plays(packed, game, 0 if is_done else _HASTE, plays)
    if is_done and plays.items[0].action == layout.PAY and wears(packed, game, plays.items[0]):
        list_plays(packed, game, _HASTE, plays)


@compiled
def _worth(
    packed: Packed, game: GameState, seat: Seat, target: int, horizon: int, looks: int, casts: int, lines: int
) -> float:
    """The score to expect on turn `target`, searching until turn `horizon` is over. The game is used up.

    `looks` counts the cards that were to be drawn or looked at but were skipped, and `casts` this turn's spells.
    `lines` is how many ways to play out the turn may still be tried, or 0 in a search of the whole game.
    """
    planner, after = record_at(Planner, seat.chooser_memory), local(GameState)
    if game.turn > horizon:
        guess = _estimated(packed, planner, game, target, looks)
        if game.turn != target or not planner.feeding.any_feeds or guess < _HOPELESS:
            return guess
        # An estimate knows only roughly what the hand takes off a price, so see whether it is enough by itself.
        put_off_cards(packed, game)
        is_enough = _worth(packed, game, seat, target, target, 1, 0, _lines_with(planner, 1)) >= 1
        # A typical mill may have helped it, so the estimate still breaks ties.
        return 0.999 + 0.001 * guess if is_enough else _TRUST_IF_SHORT * guess
    if seat.stop or planner.searched > planner.most_searched > 0 or packed.steps > planner.last_step > 0:
        return 0.0
    if planner.adds_up and game.progress and wants_card(game):
        # What is to come does not depend on the score so far, so games that differ only in that are searched once.
        so_far, game.progress = score_of(packed, game, seat), 0
        return so_far + _worth(packed, game, seat, target, horizon, looks, casts, lines)
    if wants_card(game):
        if planner.depth < WHOLE_GAME:
            # Of a spell that draws several cards, one is searched.
            game.draws = min(game.draws, max(packed.draws, 1))
            _shorten_dig(packed, game)
        key = _key(game, target, horizon, looks, casts, lines)
        entry = entry_for(planner.memo, key)
        if entry.key == key:
            return entry.value
        planner.searched += 1
        total = 0.0
        # Every card that is no help on the last turn is worth the same, so only the first is searched.
        if_useless = -1.0
        if planner.depth < WHOLE_GAME and game.turn == horizon and looks:
            lines = max(lines // 4, 1)
        is_last = game.turn == target and looks > 0 and planner.style == SPELLS
        for kind in range(packed.n_kinds):
            if not game.library[kind]:
                continue
            useless = is_last and not helps_at_once(packed, planner, game, kind)
            worth = if_useless
            if worth < 0 or not useless:
                copy_game(packed, game, after)
                reveal(packed, after, kind)
                settle(packed, after)
                worth = _worth(packed, after, seat, target, horizon, looks, casts, lines)
            if kind == layout.BLANK and worth >= 1 and planner.trusts_blanks and planner.depth < WHOLE_GAME:
                return store(planner.memo, key, worth)
            if useless:
                if_useless = worth
            total += game.library[kind] * worth
        return store(planner.memo, key, total / game.library_size)

    best = 0.0 if game.n_pending else score_of(packed, game, seat)
    if best >= 1:
        return best
    turn = game.turn
    if turn != target:
        best = 0.0  # Only on the target turn can the player stop and keep the score.
    # Engines reach one position by many orders of play, so positions within a turn are remembered too.
    key = 0
    has_orders = planner.engines.any_at_all | planner.adds_up
    if has_orders and not game.n_pending and (turn == target or planner.depth == WHOLE_GAME):
        _sort_board(game)
        key = _key(game, target, horizon, looks, casts, lines)
        entry = entry_for(planner.memo, key)
        if entry.key == key:
            return entry.value
        planner.searched += 1
    plays = local(Plays)
    _list_plays_ahead(packed, planner, game, target - turn, casts, plays)
    to_try = local(Shortlist)
    shortlist(packed, planner, game, plays, target - turn, casts, 1, to_try)
    if lines:
        lines = share_lines(packed, planner, game, plays, lines, to_try)
    for nth in range(to_try.count):
        index = to_try.items[nth]
        action = plays.items[index].action
        if best >= 1 or (action == layout.PASS and turn == target):
            continue
        if nth == to_try.count - 1:
            after = game  # The last play to try needs no copy.
        else:
            copy_game(packed, game, after)
        apply_play(packed, after, plays.items[index])
        seen, cast = looks, 0
        if action != layout.PASS and planner.depth < WHOLE_GAME:
            cast = casts + uses_a_cast(planner, plays.items[index], target - turn)
        if action != layout.PASS and turn == horizon and planner.depth < WHOLE_GAME:
            # On the last turn one draw is worth searching, as it may be the only way left.
            seen += put_off_cards(packed, after) if turn < target or looks else wants_card(after)
        left = lines
        if action == layout.PASS and lines:
            left = max(
                lines if planner.engines.any_at_all else 0, _lines_with(planner, target - turn - 1) // 4
            )
        best = max(best, _worth(packed, after, seat, target, horizon, seen, cast, left))
    return store(planner.memo, key, best) if key else best


@compiled
def _depth(packed: Packed, game: GameState, planner: Planner) -> int:
    """How many turns after this one to search."""
    if not planner.extra_depth:
        return planner.depth
    deeper = False
    for i in range(game.n_hand):
        deeper |= planner.search_deeper[game.hand[i]] != 0
    for i in range(game.n_board):
        deeper |= planner.search_deeper[packed.modes[game.board[i] & layout.MODE].kind] != 0
    return planner.depth + planner.extra_depth if deeper else planner.depth


@compiled
def _thins_library(packed: Packed, plays: Plays, index: int) -> bool:
    play = plays.items[index]
    return play.action == layout.LAND and packed.summaries[play.subject].n_searches > 0


@compiled
def _any_payment_will_do(packed: Packed, planner: Planner, game: GameState, plays: Plays) -> bool:
    """Before the last turn, a payment matters only to another spell or to a source that wears out."""
    if plays.items[plays.count - 1].action != layout.PAY or planner.wears_out or planner.depth == WHOLE_GAME:
        return False
    return (
        game.turn < packed.turn
        and not holds_spell(packed, game)
        and not traits_in_play(planner.engines, game)
    )


@compiled
def _search(packed: Packed, game: GameState, plays: Plays, seat: Seat) -> int:
    planner, after = record_at(Planner, seat.chooser_memory), local(GameState)
    to_try = local(Shortlist)
    chosen = 0
    if _any_payment_will_do(packed, planner, game, plays):
        return least_painful(plays)
    # When this turn cannot meet the goal and the game goes on, play for the next.
    for target in range(max(packed.turn, game.turn + game.ending_turn), packed.last_turn + 1):
        horizon = (
            min(game.turn + _depth(packed, game, planner), target) if target == packed.turn else game.turn
        )
        at_horizon = game.turn == horizon
        chosen, best = 0, -1.0
        turns = target - game.turn
        # Far from the goal, a deck with engines has too many choices to weigh the small ones.
        is_hasty = (
            planner.engines.any_at_all != 0
            and turns > 1
            and plays.items[plays.count - 1].action == layout.PAY
        )
        shortlist(packed, planner, game, plays, turns, 0, 1 if is_hasty else _WIDTH, to_try)
        lines = max(_lines_with(planner, turns) // to_try.count, _FEWEST_LINES)
        if planner.depth == WHOLE_GAME:
            lines = 0
        if to_try.count == 1 and (game.turn < target or target == packed.last_turn):
            return to_try.items[0]
        for nth in range(to_try.count):
            index = to_try.items[nth]
            action = plays.items[index].action
            if action == layout.PASS and game.turn == target:
                worth = score_of(packed, game, seat)
            else:
                copy_game(packed, game, after)
                apply_play(packed, after, plays.items[index])
                looks = casts = 0
                if action != layout.PASS and at_horizon and horizon < target:
                    looks = put_off_cards(packed, after)
                elif action != layout.PASS and at_horizon and planner.depth < WHOLE_GAME:
                    looks += wants_card(after)
                if planner.depth < WHOLE_GAME:
                    casts += uses_a_cast(planner, plays.items[index], target - game.turn)
                worth = _worth(packed, after, seat, target, horizon, looks, casts, lines)
            if horizon < target and _thins_library(packed, plays, index):
                worth -= planner.thinning * worth * (1 - worth)
            if worth > best + 1e-12:
                chosen, best = index, worth
            if best >= 1:
                break
        if best > 0:
            break
    return chosen


@compiled
def _passes_trial(packed: Packed, planner: Planner, seat: Seat) -> bool:
    """Whether the first turn of a few hands can be searched in the steps allowed."""
    game, is_whole = local(GameState), planner.depth == WHOLE_GAME
    planner.last_step = packed.steps + (
        planner.whole_game_steps if is_whole else _TRIAL_HANDS * _STEPS_A_HAND
    )
    for hand in range(_TRIAL_HANDS):
        new_game(packed, game)
        game.draws += planner.hand_size
        for nth in range(min(game.draws, game.library_size)):
            place, kind = (mix((hand << 8) + nth + 1) & 0xFFFFFF) % game.library_size, -1
            while place >= 0:
                kind += 1
                place -= game.library[kind]
            reveal(packed, game, kind)
        settle(packed, game)
        horizon = min(1 + _depth(packed, game, planner), packed.turn)
        _worth(
            packed,
            game,
            seat,
            packed.turn,
            horizon,
            0,
            0,
            0 if is_whole else _lines_with(planner, packed.turn - 1),
        )
    passes, planner.last_step = packed.steps <= planner.last_step, 0
    return passes


@compiled
def _settle_depth(packed: Packed, planner: Planner, seat: Seat) -> None:
    """Search less and less deeply until a trial is passed.

    Its hands are always the same, and the memos start empty, so the verdict depends on the question alone.
    """
    planner.is_on_trial = 0
    while planner.depth + planner.extra_depth and not _passes_trial(packed, planner, seat):
        clear(planner.memo)  # A search that was given up leaves false values.
        if planner.depth == WHOLE_GAME:
            planner.depth, planner.extra_depth = planner.lesser_depth, planner.lesser_extra_depth
        elif planner.extra_depth:
            planner.extra_depth = 0
        else:
            planner.depth -= 1


@compiled
def choose_by_search(packed: Packed, game: GameState, plays: Plays, seat: Seat) -> int:
    planner = record_at(Planner, seat.chooser_memory)
    if planner.is_on_trial:
        _settle_depth(packed, planner, seat)
    chosen = quick_pick(packed, planner, game, plays) if planner.quick_picks.n_entries else UNSURE
    if chosen == UNSURE:
        chosen = _search(packed, game, plays, seat)
    packed.steps += take_steps(planner.model.odds)
    return chosen
