"""The steps of a game: what can be done now, and doing it. Everything that plays games goes through these.

A game is always in one of three states. It waits for a card (`wants_card`; answer with `reveal` and then
`settle`), or an effect waits for a choice, or the player is free to play a land, cast a spell or pass.
`manual_steps.py` adds the steps that only a game against an opponent needs.
"""

from manakit_engine.jit.functions import compiled
from manakit_engine.rules.board import finish_leaving, holds, refresh_grants
from manakit_engine.rules.effects import add_choices, add_play, make_choice, resolve_unasked
from manakit_engine.rules.layout import (
    CAST,
    COUNTERS,
    COUNTERS_AT,
    GONE,
    LAND,
    LEAVING,
    MODE,
    NO_CARD,
    NOTHING,
    ON_END_STEP,
    ON_LAND_DROP,
    ON_TURN,
    PASS,
    RESTING,
    TAPPED,
    GameState,
    Packed,
    PackedPlay,
    Plays,
)
from manakit_engine.rules.payment import can_pay
from manakit_engine.rules.permanents import enter, queue, trigger_all
from manakit_engine.rules.zones import add_to_hand, shuffle, take_from_hand

_NO_SOURCE = -1


@compiled
def wants_card(game: GameState) -> bool:
    return game.draws > 0 or game.peeking > 0


@compiled
def _add_from_hand(packed: Packed, game: GameState, action: int, plays: Plays) -> None:
    for i in range(game.n_hand):
        if i > 0 and game.hand[i] == game.hand[i - 1]:
            continue
        card = packed.kinds[game.hand[i]]
        for mode in range(card.first_mode, card.end_mode):
            rules = packed.modes[mode]
            if action == LAND:
                legal = rules.is_land != 0
            else:
                in_time = rules.on_turn == 0 or rules.on_turn == game.turn
                legal = rules.paying != NOTHING and in_time and can_pay(packed, game, rules.price)
            if legal:
                add_play(game, plays, action, mode)


@compiled
def legal_plays(packed: Packed, game: GameState, plays: Plays) -> None:
    """List the plays: lands, then spells. There is always one, and passing or declining comes last."""
    plays.count = 0
    if game.n_pending:
        add_choices(packed, game, plays)
        return
    if not game.land_played:
        _add_from_hand(packed, game, LAND, plays)
    _add_from_hand(packed, game, CAST, plays)
    add_play(game, plays, PASS, NOTHING)


@compiled
def settle(packed: Packed, game: GameState) -> None:
    """Do all that needs neither a choice nor an unknown card."""
    while True:
        if game.ending_turn and not game.n_pending:
            next_turn(packed, game)
        if game.draws and game.top != NO_CARD:
            game.draws -= 1
            game.lands_drawn += packed.kinds[game.top].is_land
            add_to_hand(packed, game, game.top)
            game.top = NO_CARD
        if game.draws > game.library_size:
            # The draws reach the bottomed cards, or run out. A goldfish does not lose to an empty library.
            if game.library_size == 0:
                shuffle(packed, game)
            game.draws = min(game.draws, game.library_size)
        if wants_card(game) or game.n_pending == 0 or not resolve_unasked(packed, game):
            return


@compiled
def _prime(packed: Packed, game: GameState) -> None:
    """Remember the abilities that work now, as their mana could be floated across the land drop."""
    if not packed.primes:
        return
    for i in range(game.n_board):
        mode = packed.modes[game.board[i] & MODE]
        for index in range(mode.first_ability, mode.end_ability):
            ability = packed.abilities[index]
            if ability.primed and holds(packed, game, ability.when, i):
                game.board[i] |= ability.primed


@compiled
def end_step(packed: Packed, game: GameState) -> None:
    """Queue the effects that trigger at the beginning of the end step."""
    if packed.triggers >> ON_END_STEP & 1:
        finish_leaving(packed, game)
        trigger_all(packed, game, ON_END_STEP)


@compiled
def next_turn(packed: Packed, game: GameState) -> None:
    """Begin this player's next turn: untap, ask for the turn's draws, and queue the effects that trigger."""
    kept = 0
    for i in range(game.n_board):
        permanent = game.board[i]
        if permanent & (GONE | LEAVING):
            continue
        permanent = permanent & (MODE | COUNTERS << COUNTERS_AT) | (TAPPED if permanent & RESTING else 0)
        # In sorted order, the same battlefield has the same key however it came about.
        place = kept
        while place > 0 and game.board[place - 1] > permanent:
            game.board[place] = game.board[place - 1]
            place -= 1
        game.board[place] = permanent
        kept += 1
    game.n_board = kept
    game.n_pool = game.land_played = game.ending_turn = 0
    game.turn += 1
    game.draws += packed.draws
    refresh_grants(packed, game)
    trigger_all(packed, game, ON_TURN)


@compiled
def _pass_turn(packed: Packed, game: GameState) -> None:
    """A goldfish has no opponent's turn to sit through, so its next turn follows its end step."""
    end_step(packed, game)
    while game.n_pending and resolve_unasked(packed, game):
        pass
    if not game.n_pending:
        next_turn(packed, game)
        return
    game.ending_turn = 1
    # The main phase is over, so the mana that it left cannot pay: that in the pool, or from what has gone.
    game.n_pool = 0
    for i in range(game.n_board):
        if game.board[i] & GONE:
            game.board[i] |= TAPPED


@compiled
def apply_play(packed: Packed, game: GameState, play: PackedPlay) -> None:
    """Make one of the legal plays. It is not checked."""
    packed.steps += 1
    if game.n_pending:
        make_choice(packed, game, play)
    elif play.action == PASS:
        _pass_turn(packed, game)
    else:
        rules = packed.modes[play.subject]
        take_from_hand(packed, game, rules.kind)
        game.progress += rules.progress
        if play.action == LAND:
            _prime(packed, game)
            trigger_all(packed, game, ON_LAND_DROP)
            game.land_played = 1
            enter(packed, game, play.subject, False)
        else:
            if rules.entering != NOTHING:
                queue(game, rules.entering, _NO_SOURCE)
            queue(game, rules.paying, _NO_SOURCE)
    settle(packed, game)
