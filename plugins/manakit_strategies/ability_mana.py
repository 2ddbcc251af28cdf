"""What activated abilities add to a battlefield's mana, measured by using them on a copy of it."""

from manakit.kernels import (
    GameState,
    Packed,
    Plays,
    apply_play,
    compiled,
    copy_game,
    key_of,
    layout,
    legal_plays,
    local,
    mix,
    new_game,
    refresh_grants,
)
from manakit_strategies.engines import A_MANA, MAKES_MANA, Engines, put_off_cards, read_supply, strength_after
from manakit_strategies.mana_model import ManaModel
from manakit_strategies.memo import entry_for, store
from manakit_strategies.odds import LANES, Source, lacking

# How many abilities are used for mana in one turn, and how many on the turns before to prepare for it.
_MOST_USES = 8
_MOST_PREPARED = 2


@compiled
def _resolve_greedily(packed: Packed, model: ManaModel, game: GameState) -> None:
    plays = local(Plays)
    put_off_cards(packed, game)
    while game.n_pending and not game.overflowed:
        legal_plays(packed, game, plays)
        chosen, best = 0, -(1 << 30)
        for index in range(plays.count):
            worth = strength_after(packed, model, game, plays, index) if plays.count > 1 else 0
            if worth > best:
                chosen, best = index, worth
        apply_play(packed, game, plays.items[chosen])
        put_off_cards(packed, game)


@compiled
def _worth_now(packed: Packed, model: ManaModel, game: GameState) -> int:
    supply = local(Source)
    read_supply(packed, model, game, False, supply)
    return A_MANA * supply.mana - lacking(model.short, supply.fills)


@compiled
def _untap_all(packed: Packed, game: GameState) -> None:
    """As a new turn would, but with no draw or trigger, and with each permanent left in its place."""
    game.n_pool = game.n_hand = game.land_played = game.extra_drops = 0
    for i in range(game.n_board):
        permanent = game.board[i]
        if permanent & (layout.GONE | layout.LEAVING):
            game.board[i] = layout.GONE | layout.TAPPED
        elif not packed.modes[permanent & layout.MODE].never_untaps:
            game.board[i] = permanent & layout.LASTING
    refresh_grants(packed, game)


@compiled
def _use_for_mana(packed: Packed, model: ManaModel, engines: Engines, game: GameState) -> None:
    """Use the ability that leaves the best mana, for as long as one leaves better than there is."""
    plays, after, best_game = local(Plays), local(GameState), local(GameState)
    for _ in range(_MOST_USES):
        best = start = _worth_now(packed, model, game)
        legal_plays(packed, game, plays)
        for index in range(plays.count):
            play = plays.items[index]
            if play.action != layout.ACTIVATE or engines.uses[play.activation] != MAKES_MANA:
                continue
            copy_game(packed, game, after)
            apply_play(packed, after, play)
            _resolve_greedily(packed, model, after)
            worth = _worth_now(packed, model, after)
            if worth > best:
                best = worth
                copy_game(packed, after, best_game)
        if best == start:
            return
        copy_game(packed, best_game, game)


@compiled
def _worth_next_turn(packed: Packed, model: ManaModel, engines: Engines, game: GameState) -> int:
    later = local(GameState)
    copy_game(packed, game, later)
    _untap_all(packed, later)
    _use_for_mana(packed, model, engines, later)
    return _worth_now(packed, model, later)


@compiled
def _prepare(packed: Packed, model: ManaModel, engines: Engines, game: GameState, in_play: int) -> None:
    """Spend a turn on the ability, of the first `in_play` permanents, that does most for the next turn."""
    plays, after, best_game = local(Plays), local(GameState), local(GameState)
    best = _worth_next_turn(packed, model, engines, game)
    found = False
    legal_plays(packed, game, plays)
    for index in range(plays.count):
        if plays.items[index].action != layout.ACTIVATE or plays.items[index].subject >= in_play:
            continue
        copy_game(packed, game, after)
        apply_play(packed, after, plays.items[index])
        _resolve_greedily(packed, model, after)
        worth = _worth_next_turn(packed, model, engines, after)
        # A first counter may bring nothing until there is a second.
        if worth > best or (worth == best and not found and after.n_board == game.n_board):
            best = worth
            copy_game(packed, after, best_game)
            found = True
    if found:
        copy_game(packed, best_game, game)
    _untap_all(packed, game)


@compiled
def _measure(
    packed: Packed, model: ManaModel, engines: Engines, game: GameState, in_play: int, turns: int
) -> int:
    """The mana gained, shifted above a bit for each lane that gains."""
    before, after = local(Source), local(Source)
    read_supply(packed, model, game, False, before)
    for _ in range(turns):
        _prepare(packed, model, engines, game, in_play)
    _use_for_mana(packed, model, engines, game)
    read_supply(packed, model, game, False, after)
    if after.mana < before.mana:
        return 0
    gained = after.mana - before.mana << LANES
    for lane in range(LANES):
        gained |= (after.fills >> 4 * lane & 15 > before.fills >> 4 * lane & 15) << lane
    return gained


@compiled
def _has_abilities(packed: Packed, engines: Engines, game: GameState, in_play: int, turns: int) -> bool:
    for i in range(in_play):
        mode = packed.modes[game.board[i] & layout.MODE]
        for index in range(mode.first_activation, mode.end_activation):
            if turns or engines.uses[index] == MAKES_MANA:
                return True
    return False


@compiled
def mana_of_abilities(
    packed: Packed,
    model: ManaModel,
    engines: Engines,
    future: GameState,
    in_play: int,
    turns: int,
    source: Source,
) -> None:
    """What abilities would add to the mana of a `future` battlefield, as one source.

    Its first `in_play` permanents are there already, and have some free `turns` to prepare in.
    """
    source.mana = source.times = source.fills = 0
    turns = min(turns, _MOST_PREPARED)
    if not packed.has_activations or not _has_abilities(packed, engines, future, in_play, turns):
        return
    # With a full library and nothing else but the battlefield, the answer holds for every game that has that.
    alone = local(GameState)
    new_game(packed, alone)
    alone.turn, alone.n_board = future.turn, future.n_board
    alone.draws = alone.n_pending = alone.cards_key = 0
    for i in range(future.n_board):
        alone.board[i] = future.board[i]
    _untap_all(packed, alone)
    key = key_of(alone) + mix(turns + (in_play << 8 if turns else 0))
    entry = entry_for(engines.memo, key)
    gained = int(entry.value)
    if entry.key != key:
        gained = _measure(packed, model, engines, alone, in_play, turns)
        store(engines.memo, key, float(gained))
    source.mana = gained >> LANES
    source.times = max(source.mana, 1)
    for lane in range(LANES):
        source.fills |= (gained >> lane & 1) << 4 * lane
