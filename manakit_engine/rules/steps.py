"""The steps of a game: what can be done now, and doing it. Everything that plays games goes through these.

A game is always in one of three states. It waits for a card (`wants_card`; answer with `reveal` and then
`settle`), or an effect waits for a choice, or the player is free to play a card, use an ability or pass.
`manual_steps.py` adds the steps that only a game against an opponent needs.
"""

from manakit_engine.jit.functions import compiled
from manakit_engine.rules.activation import activate, add_activations
from manakit_engine.rules.board import land_drops_left, spare_mana
from manakit_engine.rules.casting import add_casts, add_lands, cast, play_land
from manakit_engine.rules.choices import add_play
from manakit_engine.rules.effects import add_choices, make_choice, resolve_unasked
from manakit_engine.rules.layout import (
    ACTIVATE,
    CAST,
    GRAVEYARD,
    HAND,
    LAND,
    LAST_TURN,
    NO_CARD,
    NOTHING,
    ON_END_STEP,
    PASS,
    GameState,
    Packed,
    PackedPlay,
    Plays,
)
from manakit_engine.rules.turns import end_step, lose_mana, next_turn
from manakit_engine.rules.zones import add_to_hand, shuffle

# Only on a battlefield with many filters does listing every payment take more turnings than this.
PATIENCE = 2048


@compiled
def wants_card(game: GameState) -> bool:
    return game.draws > 0 or game.peeking > 0


@compiled
def list_plays(packed: Packed, game: GameState, patience: int, plays: Plays) -> None:
    """As `legal_plays`, but the search for payments makes do with those found in so many turnings, or the first."""
    plays.count = 0
    if game.n_pending:
        add_choices(packed, game, patience, plays)
        return
    if land_drops_left(packed, game):
        add_lands(packed, game, plays)
    add_casts(packed, game, HAND, plays)
    if packed.plays_from_graveyard:
        add_casts(packed, game, GRAVEYARD, plays)
    if packed.has_activations:
        add_activations(packed, game, plays)
    add_play(game, plays, PASS, NOTHING)


@compiled
def legal_plays(packed: Packed, game: GameState, plays: Plays) -> None:
    """List the plays: lands, spells, then abilities. There is always one: passing or declining comes last."""
    list_plays(packed, game, PATIENCE, plays)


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
def _pass_turn(packed: Packed, game: GameState) -> None:
    """A goldfish has no opponent's turn to sit through, so its next turn follows its end step."""
    game.ending_turn = 1
    worth = packed.spare_worth[min(game.turn, LAST_TURN)]
    if worth:
        game.progress += worth * spare_mana(packed, game)
    if packed.triggers >> ON_END_STEP & 1:
        lose_mana(game)
        end_step(packed, game)


@compiled
def apply_play(packed: Packed, game: GameState, play: PackedPlay) -> None:
    """Make one of the legal plays. It is not checked."""
    packed.steps += 1
    if game.n_pending:
        make_choice(packed, game, play)
    elif play.action == PASS:
        _pass_turn(packed, game)
    elif play.action == LAND:
        play_land(packed, game, play.subject)
    elif play.action == CAST:
        cast(packed, game, play.subject)
    elif play.action == ACTIVATE:
        activate(packed, game, play.subject, play.activation)
    else:
        game.overflowed = 1  # Compiled code cannot raise. This has the game refused, not played wrongly.
    settle(packed, game)
