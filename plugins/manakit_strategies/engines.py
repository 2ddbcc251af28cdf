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
    bury,
    can_tap,
    compiled,
    copy_game,
    layout,
    local,
    settle,
    wants_card,
)
from manakit_strategies.mana_model import ManaModel, source_of_permanent
from manakit_strategies.memo import Memo
from manakit_strategies.odds import Source, add_supply, lacking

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
# It does something when a land enters, or finds or draws one, and so may be best played before the land drop.
WAITS_FOR_LANDS = 128
# It is a spell that leaves nothing behind, and whose mana depends on the battlefield, as an untapper's does.
IS_A_BURST = 256

# What an activated ability can do for the turn's mana: nothing, something that may also last, or just make mana.
FOR_LATER, MAY_HELP, MAKES_MANA = range(3)

# In `strength`: one more mana outweighs any colours, and this turn counts for more than the next.
A_MANA = 8
_THIS_TURN = 3


class Engines(Record):
    # Whether the deck has any, and whether the goal's own price looks at the board.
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
def traits_at_hand(packed: Packed, engines: Engines, game: GameState) -> int:
    """Those of all that is in play or in hand."""
    traits = traits_in_play(engines, game)
    for i in range(game.n_hand):
        card = packed.kinds[game.hand[i]]
        for mode in range(card.first_mode, card.end_mode):
            traits |= engines.traits[mode]
    return traits


@compiled
def is_watched(packed: Packed, engines: Engines, game: GameState) -> bool:
    """Whether the goal, or anything in play or in hand, has a use for cards that stand by."""
    return engines.goal_watches != 0 or traits_at_hand(packed, engines, game) & WATCHES != 0


@compiled
def copy_alone(packed: Packed, game: GameState, place: int, alone: GameState) -> None:
    """Copy a game with no hand, and with only one permanent and its waiting effects."""
    copy_game(packed, game, alone)
    alone.board[0] = game.board[place]
    alone.n_board = 1
    alone.n_hand = alone.n_pending = 0
    for nth in range(game.n_pending):
        if game.pending[nth].source == place:
            alone.pending[alone.n_pending] = game.pending[nth]
            alone.pending[alone.n_pending].source = 0
            alone.n_pending += 1


@compiled
def mill_typical_cards(packed: Packed, game: GameState, left: int) -> None:
    """If a mill is waiting, skip all but `left` of its cards, and bury a spread of the deck's in their place."""
    waiting = game.pending[game.n_pending - 1]
    effect = packed.effects[waiting.effect]
    cards = effect.subject - waiting.cracked - left
    if effect.action != layout.MILL or not game.library_size:
        return
    for nth in range(cards):
        place, kind = (2 * nth + 1) * packed.n_slots // (2 * cards), -1
        while place >= 0:
            kind += 1
            place -= packed.kinds[kind].copies
        bury(packed, game, kind)


@compiled
def put_off_cards(packed: Packed, game: GameState) -> int:
    """Skip the draws and looks that a game is waiting for, and return how many there were."""
    cards = 0
    while wants_card(game):
        cards += game.draws
        if game.peeking:
            cards += packed.effects[game.pending[game.n_pending - 1].effect].action != layout.MILL
            mill_typical_cards(packed, game, 0)
            game.n_pending -= 1
            game.n_revealed = 0
        game.draws = game.peeking = 0
        settle(packed, game)
    return cards


@compiled
def read_supply(packed: Packed, model: ManaModel, game: GameState, next_turn: bool, total: Source) -> None:
    """Put the mana that there is now, or will be once all untaps, into `total.mana`, and its lanes into `fills`."""
    one = local(Source)
    total.mana = total.fills = 0
    if not next_turn:
        for i in range(game.n_pool):
            total.mana += 1
            total.fills = add_supply(total.fills, model.fills[game.pool[i] & 255])
    for place in range(game.n_board):
        permanent = game.board[place]
        if not permanent & (layout.GONE | layout.LEAVING) if next_turn else can_tap(packed, permanent):
            source_of_permanent(packed, model, game, place, one)
            total.mana += one.mana
            total.fills = add_supply(total.fills, one.fills)


@compiled
def strength(packed: Packed, model: ManaModel, game: GameState) -> int:
    """A rough rank of a position by its mana, now and next turn."""
    now, later = local(Source), local(Source)
    read_supply(packed, model, game, False, now)
    read_supply(packed, model, game, True, later)
    worth_now = A_MANA * now.mana - lacking(model.short, now.fills)
    return _THIS_TURN * worth_now + A_MANA * later.mana - lacking(model.short, later.fills)


@compiled
def strength_after(packed: Packed, model: ManaModel, game: GameState, plays: Plays, index: int) -> int:
    after = local(GameState)
    copy_game(packed, game, after)
    apply_play(packed, after, plays.items[index])
    return strength(packed, model, after)
