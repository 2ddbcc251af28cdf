"""What activated abilities add to a battlefield's mana, measured by using them on a copy of it."""

from manakit.kernels import (
    GameState,
    Packed,
    Plays,
    add_to_hand,
    apply_play,
    compiled,
    copy_game,
    key_of,
    layout,
    list_plays,
    local,
    mix,
    new_game,
    refresh_grants,
)
from manakit_strategies.engines import (
    A_MANA,
    IS_A_BURST,
    MAKES_MANA,
    Engines,
    put_off_cards,
    read_supply,
    strength_after,
)
from manakit_strategies.mana_model import MOST_IN_LANE, ManaModel
from manakit_strategies.memo import entry_for, store
from manakit_strategies.odds import LANES, Source, lacking

# How many abilities are used for mana in one turn, and how many on the turns before to prepare for it.
_MOST_USES = 8
_MOST_PREPARED = 2
# How many ways to pay for one are weighed.
_MOST_PAYMENTS = 4
# The turnings that the search for them may take.
_PATIENCE = 32
# As the lands played: so many that no more are offered.
_NO_LAND_DROP = 99


@compiled
def _resolve_greedily(packed: Packed, model: ManaModel, game: GameState) -> None:
    plays = local(Plays)
    put_off_cards(packed, game)
    while game.n_pending and not game.overflowed:
        list_plays(packed, game, _PATIENCE, plays)
        chosen, best = 0, -(1 << 30)
        for index in range(
            min(plays.count, _MOST_PAYMENTS) if plays.items[0].action == layout.PAY else plays.count
        ):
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
    game.n_pool = game.extra_drops = 0
    game.land_played = _NO_LAND_DROP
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
        list_plays(packed, game, _PATIENCE, plays)
        for index in range(plays.count):
            play = plays.items[index]
            makes_mana = play.action == layout.ACTIVATE and engines.uses[play.activation] == MAKES_MANA
            if not (makes_mana or (play.action == layout.CAST and engines.traits[play.subject] & IS_A_BURST)):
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
    list_plays(packed, game, _PATIENCE, plays)
    for index in range(plays.count):
        if plays.items[index].action != layout.ACTIVATE or plays.items[index].subject >= in_play:
            continue
        if engines.uses[plays.items[index].activation] == MAKES_MANA:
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
def _has_abilities(packed: Packed, engines: Engines, game: GameState, in_play: int, for_later: bool) -> bool:
    for i in range(in_play):
        mode = packed.modes[game.board[i] & layout.MODE]
        for index in range(mode.first_activation, mode.end_activation):
            if (engines.uses[index] == MAKES_MANA) != for_later:
                return True
    return False


@compiled
def _is_a_burst(packed: Packed, engines: Engines, kind: int) -> bool:
    traits = 0
    for mode in range(packed.kinds[kind].first_mode, packed.kinds[kind].end_mode):
        traits |= engines.traits[mode]
    return traits & IS_A_BURST != 0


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
    """What abilities, and bursts in hand, would add to the mana of a `future` battlefield, as one source.

    Its first `in_play` permanents are there already, and with no free `turns` to prepare in only they count.
    """
    source.mana = source.made = source.fills = 0
    turns = min(turns, _MOST_PREPARED)
    bursts = 0
    for i in range(future.n_hand):
        bursts += _is_a_burst(packed, engines, future.hand[i])
    can_prepare = turns > 0 and _has_abilities(packed, engines, future, in_play, True)
    if not (bursts or can_prepare or _has_abilities(packed, engines, future, in_play, False)):
        return
    # With a full library and nothing else but those cards, the answer holds for every game that has them.
    alone = local(GameState)
    new_game(packed, alone)
    alone.turn, alone.n_board = future.turn, future.n_board if turns else in_play
    alone.draws = alone.n_pending = alone.n_hand = alone.cards_key = 0
    for i in range(alone.n_board):
        alone.board[i] = future.board[i]
    for i in range(future.n_hand):
        if _is_a_burst(packed, engines, future.hand[i]):
            add_to_hand(packed, alone, future.hand[i])
    turns = turns if can_prepare else 0
    _untap_all(packed, alone)
    key = key_of(alone) + mix(turns + (in_play << 8 if turns else 0))
    entry = entry_for(engines.memo, key)
    gained = int(entry.value)
    if entry.key != key:
        gained = _measure(packed, model, engines, alone, in_play, turns)
        store(engines.memo, key, float(gained))
    source.mana = gained >> LANES
    source.made = max(source.mana, 1)
    for lane in range(LANES):
        source.fills |= (gained >> lane & 1) * min(source.made, MOST_IN_LANE) << 4 * lane
