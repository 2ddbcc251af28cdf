"""Planning for a price that depends on the game: what other cards take off it, and the cards that it asks for.

A card feeds a price if playing it leaves less mana to find, as an artifact does for affinity or a fetch land for
delve. That is measured by playing the card, so nothing here knows one kind of discount from another.
"""

from typing import Annotated

from manakit.kernels import (
    NOBODY,
    GameState,
    Packed,
    PackedPlay,
    Plays,
    Record,
    Short,
    add_to_hand,
    apply_play,
    compiled,
    copy_game,
    layout,
    least_mana,
    legal_plays,
    local,
    new_game,
    quantity,
)
from manakit_strategies.engines import copy_alone, put_off_cards
from manakit_strategies.odds import at_least

# How far a card in hand is counted on, against one that has been played, and a card to come against one in hand.
_TRUST_IN_HAND = 0.8
_TRUST_IN_DRAWS = 0.6
# The same for a card in hand that a condition wants on the battlefield.
_TRUST_TO_ARRIVE = 0.95
# Dearer spells than this are not counted on.
_DEAREST = 4


class Feeding(Record):
    # Whether the goal's one price can change or asks for cards; and whether any card is known to lower it.
    price_varies: int
    any_feeds: int
    # Whether cards matter to it in ways that `feeds` misses, such as a threshold to reach.
    is_unmeasured: int
    # The tags of the cards that it wants in hand.
    wanted_in_hand: int
    # By mode, what playing it takes off the price; and the average of that over the library.
    feeds: Annotated[list[Short], layout.MAX_MODES]
    per_draw: float
    # By mode, whether the start of a turn has it put a card into play.
    acts_later: Annotated[list[Short], layout.MAX_MODES]
    # By kind, the tags of all that it could put onto the battlefield.
    brings: Annotated[list[int], layout.MAX_KINDS]


@compiled
def _least_after(packed: Packed, game: GameState, play: PackedPlay, may_activate: bool) -> int:
    """The least that the goal could cost after a play, with the best choices and one ability."""
    after, plays = local(GameState), local(Plays)
    copy_game(packed, game, after)
    apply_play(packed, after, play)
    put_off_cards(packed, after)
    least = packed.prices[0].least_mana if after.n_pending else least_mana(packed, after, 0)
    legal_plays(packed, after, plays)
    for index in range(0 if after.overflowed else plays.count):
        if after.n_pending:
            # Only a search is worth trying in every way: other choices could multiply without end.
            if index == 0 or (plays.items[index].action == layout.SEARCH and after.n_board < 2):
                least = min(least, _least_after(packed, after, plays.items[index], may_activate))
        elif may_activate and plays.items[index].action == layout.ACTIVATE:
            least = min(least, _least_after(packed, after, plays.items[index], False))
    return least


@compiled
def measure_feeds(packed: Packed, feeding: Feeding) -> None:
    """Play each card on an empty battlefield. With no mana there, a spell's payment is skipped."""
    game, play = local(GameState), local(PackedPlay)
    for kind in range(packed.n_kinds):
        most = 0
        for mode in range(packed.kinds[kind].first_mode, packed.kinds[kind].end_mode):
            rules = packed.modes[mode]
            if not rules.is_land and (rules.paying == layout.NOTHING or rules.zone != layout.HAND):
                continue
            new_game(packed, game)
            game.draws = game.n_pending = game.n_hand = 0
            before = least_mana(packed, game, 0)
            add_to_hand(packed, game, kind)
            play.action, play.subject = layout.LAND if rules.is_land else layout.CAST, mode
            feeding.feeds[mode] = max(before - _least_after(packed, game, play, True), 0)
            if rules.is_land or packed.prices[rules.price].least_mana <= _DEAREST:
                most = max(most, feeding.feeds[mode])
        feeding.any_feeds |= most > 0
        feeding.per_draw += most * packed.kinds[kind].copies / packed.n_slots


@compiled
def _fed_in_time(packed: Packed, game: GameState, place: int, turn: int) -> int:
    """What a permanent that is left to itself takes off the price by a turn, as a Saga may."""
    alone, plays = local(GameState), local(Plays)
    copy_alone(packed, game, place, alone)
    before = least_mana(packed, alone, 0)
    while not alone.overflowed:
        put_off_cards(packed, alone)
        if alone.turn >= turn and not alone.n_pending:
            break
        legal_plays(packed, alone, plays)
        apply_play(packed, alone, plays.items[0 if alone.n_pending else plays.count - 1])
    return max(before - least_mana(packed, alone, 0), 0)


@compiled
def fed_from_hand(packed: Packed, feeding: Feeding, game: GameState, future: GameState) -> float:
    """What the cards at hand may yet take off the price by the turn of `future`, which has that turn's lands."""
    turns = future.turn - game.turn
    fed, mana, drops = 0, 0, turns + 1
    for i in range(game.n_board):
        mana += turns * min(packed.modes[game.board[i] & layout.MODE].most, 1)
        if feeding.acts_later[game.board[i] & layout.MODE]:
            fed += _fed_in_time(packed, game, i, future.turn)
    mana += turns * (turns + 1) // 2
    for cost in range(_DEAREST + 1):
        for i in range(game.n_hand):
            card = packed.kinds[game.hand[i]]
            if card.first_mode == card.end_mode or not feeding.feeds[card.first_mode]:
                continue
            mode, feeds = packed.modes[card.first_mode], feeding.feeds[card.first_mode]
            if mode.is_land:
                # What it does as it enters is all that the future battlefield lacks.
                if cost == 0 and drops and mode.end_effect:
                    fed, drops = fed + 1, drops - 1
            elif least_mana(packed, future, mode.price) == cost:
                # On the goal's own turn, its mana is the goal's.
                fed += feeds if cost <= mana else max(feeds - cost, 0)
                mana -= cost
    return _TRUST_IN_HAND * fed


@compiled
def fed_by_draws(feeding: Feeding, draws: int) -> float:
    return _TRUST_IN_DRAWS * feeding.per_draw * draws


@compiled
def _chance_to_pass(
    packed: Packed, feeding: Feeding, game: GameState, condition: int, turns: int, draws: int
) -> float:
    """The chance that one test which counts cards will find enough."""
    test = packed.tests[condition]
    found = quantity(packed, game, condition, NOBODY)
    if found >= test.least:
        return 1.0 if found <= test.most else 0.0
    in_play = test.count != layout.IN_HAND and test.count != layout.IN_GRAVEYARD
    lacking, trust, to_draw, are_lands = test.least - found, 1.0, 0, in_play
    for kind in range(packed.n_kinds):
        if (feeding.brings[kind] if in_play else packed.kinds[kind].tags) & test.tag:
            to_draw += game.library[kind]
            are_lands &= packed.kinds[kind].is_land != 0
    if are_lands and lacking > turns:
        return 0.0
    for i in range(0 if test.count == layout.IN_HAND else game.n_hand):
        kind = game.hand[i]
        if lacking and (feeding.brings[kind] if in_play else packed.kinds[kind].tags) & test.tag:
            lacking, trust = lacking - 1, trust * _TRUST_TO_ARRIVE
    return trust * at_least(lacking, draws, to_draw / max(game.library_size, 1))


@compiled
def chance_to_hold(
    packed: Packed, feeding: Feeding, game: GameState, future: GameState, condition: int, draws: int
) -> float:
    """The chance that a condition holds on the turn of the `future` battlefield, after so many more draws."""
    if condition <= layout.ALWAYS:
        return float(condition)
    test = packed.tests[condition]
    if test.count in (layout.ON_BOARD, layout.UNTAPPED_ON_BOARD, layout.IN_HAND, layout.IN_GRAVEYARD):
        passes = _chance_to_pass(packed, feeding, game, condition, future.turn - game.turn + 1, draws)
    else:
        passes = 1.0 if test.least <= quantity(packed, future, condition, NOBODY) <= test.most else 0.0
    if_so = chance_to_hold(packed, feeding, game, future, test.then, draws)
    return passes * if_so + (1 - passes) * chance_to_hold(
        packed, feeding, game, future, test.otherwise, draws
    )
