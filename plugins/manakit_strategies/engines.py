"""Planning around engines: cards whose mana comes of abilities, triggers or the rest of the board.

The mana model cannot draw them, and a plugin may bring kinds that nobody foresaw. So nothing here knows what an
effect does. It makes the play on a copy of the game, and measures the mana that there then is.
"""

from typing import Annotated

from manakit.kernels import (
    GameState,
    Packed,
    Plays,
    Record,
    Short,
    apply_play,
    can_tap,
    compiled,
    copy_game,
    key_of,
    layout,
    legal_plays,
    local,
    refresh_grants,
    settle,
    wants_card,
)
from manakit_strategies.mana_model import ManaModel, source_of_permanent
from manakit_strategies.memo import Memo, entry_for, store
from manakit_strategies.odds import LANES, Source, add_supply, lacking

# What is known of a mode, as bits.
# The model misses some of what it does, so it is tried for real.
IS_ENGINE = 1
# It can add to the mana of the turn in which it is played, or in which it is in play.
ACTS_WHEN_PLAYED = 2
ACTS_IN_PLAY = 4
# Its rules count or use up other cards of this deck; and some such rule sees it.
WATCHES = 8
IS_SEEN = 16
# It is triggered by lands that enter tapped, which is taken to mean that it untaps them.
UNTAPS_LANDS = 32
# It will bring mana in a way that an estimate does not measure.
IS_PROMISING = 64

# What an activated ability can do for the turn's mana: nothing, something with other cards, or make mana.
FOR_LATER, MAY_HELP, MAKES_MANA = range(3)

# How many abilities `mana_of_abilities` tries, one after another.
_MOST_USES = 8
# In `strength`: one more mana outweighs any colours, and this turn counts for more than the next.
_A_MANA = 8
_THIS_TURN = 3


class Engines(Record):
    # Whether the deck has any, and whether the goal's own discount looks at the board.
    any_at_all: int
    goal_watches: int
    traits: Annotated[list[Short], layout.MAX_MODES]
    # By place in `Packed.activations`.
    uses: Annotated[list[Short], layout.MAX_ACTIVATIONS]
    # The answers of `mana_of_abilities`, by battlefield.
    memo: Memo


@compiled
def traits_in_play(engines: Engines, game: GameState) -> int:
    traits = 0
    for i in range(game.n_board):
        if not game.board[i] & (layout.GONE | layout.LEAVING):
            traits |= engines.traits[game.board[i] & layout.MODE]
    return traits


@compiled
def is_watched(packed: Packed, engines: Engines, game: GameState) -> bool:
    """Whether anything in play or in hand has a use for cards that stand by."""
    traits = traits_in_play(engines, game)
    for i in range(game.n_hand):
        card = packed.kinds[game.hand[i]]
        for mode in range(card.first_mode, card.end_mode):
            traits |= engines.traits[mode]
    return engines.goal_watches != 0 or traits & WATCHES != 0


@compiled
def put_off_cards(packed: Packed, game: GameState) -> int:
    """Skip the draws and looks that a game is waiting for, and return how many there were."""
    cards = 0
    while wants_card(game):
        cards += game.draws + game.peeking
        if game.peeking:
            game.n_pending -= 1
            game.n_revealed = 0
        game.draws = game.peeking = 0
        settle(packed, game)
    return cards


@compiled
def _read_supply(packed: Packed, model: ManaModel, game: GameState, next_turn: bool, total: Source) -> None:
    """Put the mana that there is now, or will be once all untaps, into `total.mana`, and its lanes into `fills`."""
    one = local(Source)
    total.mana = total.fills = 0
    if not next_turn:
        for i in range(game.n_pool):
            total.mana += 1
            total.fills = add_supply(total.fills, model.fills[game.pool[i] & 255], 1)
    for place in range(game.n_board):
        permanent = game.board[place]
        if not permanent & (layout.GONE | layout.LEAVING) if next_turn else can_tap(packed, permanent):
            source_of_permanent(packed, model, game, place, one)
            total.mana += one.mana
            total.fills = add_supply(total.fills, one.fills, one.times)


@compiled
def strength(packed: Packed, model: ManaModel, game: GameState) -> int:
    """A rough rank of a position by its mana, now and next turn."""
    now, later = local(Source), local(Source)
    _read_supply(packed, model, game, False, now)
    _read_supply(packed, model, game, True, later)
    worth_now = _A_MANA * now.mana - lacking(model.short, now.fills)
    return _THIS_TURN * worth_now + _A_MANA * later.mana - lacking(model.short, later.fills)


@compiled
def strength_after(packed: Packed, model: ManaModel, game: GameState, plays: Plays, index: int) -> int:
    after = local(GameState)
    copy_game(packed, game, after)
    apply_play(packed, after, plays.items[index])
    return strength(packed, model, after)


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
def _use_best_ability(packed: Packed, model: ManaModel, engines: Engines, game: GameState) -> bool:
    """Use the ability that leaves the most mana. False if none leaves better mana than there is."""
    plays, after, best_game, supply = local(Plays), local(GameState), local(GameState), local(Source)
    _read_supply(packed, model, game, False, supply)
    best = start = _A_MANA * supply.mana - lacking(model.short, supply.fills)
    legal_plays(packed, game, plays)
    for index in range(plays.count):
        play = plays.items[index]
        if play.action != layout.ACTIVATE or engines.uses[play.activation] != MAKES_MANA:
            continue
        copy_game(packed, game, after)
        apply_play(packed, after, play)
        _resolve_greedily(packed, model, after)
        _read_supply(packed, model, after, False, supply)
        worth = _A_MANA * supply.mana - lacking(model.short, supply.fills)
        if worth > best:
            best = worth
            copy_game(packed, after, best_game)
    if best > start:
        copy_game(packed, best_game, game)
    return best > start


@compiled
def _measure_abilities(packed: Packed, model: ManaModel, engines: Engines, game: GameState) -> int:
    """The mana gained, shifted above a bit for each lane that gains."""
    before, after = local(Source), local(Source)
    _read_supply(packed, model, game, False, before)
    for _ in range(_MOST_USES):
        if not _use_best_ability(packed, model, engines, game):
            break
    _read_supply(packed, model, game, False, after)
    gained = max(after.mana - before.mana, 0) << LANES
    for lane in range(LANES):
        gained |= (after.fills >> 4 * lane & 15 > before.fills >> 4 * lane & 15) << lane
    return gained


@compiled
def _has_mana_abilities(packed: Packed, engines: Engines, game: GameState) -> bool:
    for i in range(game.n_board):
        mode = packed.modes[game.board[i] & layout.MODE]
        for index in range(mode.first_activation, mode.end_activation):
            if engines.uses[index] == MAKES_MANA:
                return True
    return False


@compiled
def mana_of_abilities(
    packed: Packed, model: ManaModel, engines: Engines, game: GameState, source: Source
) -> None:
    """What activated abilities would add to the mana of this battlefield on a later turn, as one source."""
    source.mana = source.times = source.fills = 0
    if not packed.has_activations or not _has_mana_abilities(packed, engines, game):
        return
    # With nothing but the battlefield left, the answer can be remembered for every game that has it.
    alone = local(GameState)
    copy_game(packed, game, alone)
    alone.n_board = alone.n_hand = alone.n_pool = alone.n_pending = alone.n_bottom = alone.n_graveyard = 0
    alone.draws = alone.peeking = alone.progress = alone.cards_key = alone.library_size = alone.n_revealed = 0
    alone.land_played = alone.extra_drops = alone.ending_turn = 0
    alone.top = layout.NO_CARD
    for kind in range(packed.n_kinds):
        alone.library[kind] = 0
    for i in range(game.n_board):
        permanent = game.board[i]
        if not permanent & (layout.GONE | layout.LEAVING):
            kept = layout.LASTING | (
                layout.TAPPED if packed.modes[permanent & layout.MODE].stays_tapped else 0
            )
            alone.board[alone.n_board] = permanent & kept
            alone.n_board += 1
    refresh_grants(packed, alone)
    key = key_of(alone)
    entry = entry_for(engines.memo, key)
    gained = int(entry.value)
    if entry.key != key:
        gained = _measure_abilities(packed, model, engines, alone)
        store(engines.memo, key, float(gained))
    source.mana = gained >> LANES
    source.times = max(source.mana, 1)
    for lane in range(LANES):
        source.fills |= (gained >> lane & 1) << 4 * lane
