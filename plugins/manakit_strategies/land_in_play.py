"""A rough chance of having the land that the goal wants in play in time, for the end of a search."""

from manakit.kernels import GameState, Packed, compiled, layout
from manakit_strategies.odds import at_least

# How much of a wanted land each of these is worth: a card that can search for one, and one that might copy one.
_A_TUTOR = 0.7
_A_COPIER = 0.5
# What is left of the chance for each land drop too few, as a spell may yet give one.
_A_DROP_SHORT = 0.1


@compiled
def _wanted_mode(packed: Packed, kind: int) -> int:
    for mode in range(packed.kinds[kind].first_mode, packed.kinds[kind].end_mode):
        if packed.modes[mode].tags & packed.wanted_tag:
            return mode
    return layout.NOTHING


@compiled
def _worth_of(packed: Packed, index: int, wanted_tags: int, in_play: bool) -> float:
    """How much of a wanted land a mode is, by what it can search for or copy."""
    mode, worth = packed.modes[index], 0.0
    for nth in range(mode.first_activation - 1, mode.end_activation):
        # First the mode's own effects, and then each ability's.
        own = nth < mode.first_activation
        if own and in_play:
            continue
        first = mode.first_effect if own else packed.activations[nth].first_step
        for step in range(first, mode.end_effect if own else packed.activations[nth].end_step):
            effect = packed.effects[step]
            if effect.action == layout.SEARCH and effect.tag & wanted_tags:
                worth = max(worth, _A_TUTOR)
            if (
                effect.action == layout.TARGET
                and packed.plugin_rules[effect.subject].makes_copies
                and packed.n_wanted > 1
            ):
                worth = max(worth, _A_COPIER)
    return worth


@compiled
def _worth_of_card(packed: Packed, kind: int, wanted_tags: int) -> float:
    if _wanted_mode(packed, kind) != layout.NOTHING:
        return 1.0
    worth = 0.0
    for mode in range(packed.kinds[kind].first_mode, packed.kinds[kind].end_mode):
        worth = max(worth, _worth_of(packed, mode, wanted_tags, False))
    return worth


@compiled
def chance_in_play(packed: Packed, game: GameState, target: int, looks: int) -> float:
    """The chance of getting the cards, times that of the land drops and other lands that they take."""
    wanted_tags = lands_lost = 0
    for kind in range(packed.n_kinds):
        mode = _wanted_mode(packed, kind)
        if mode != layout.NOTHING:
            wanted_tags, lands_lost = packed.kinds[kind].tags, packed.summaries[mode].permanents_lost
    to_go, other_lands, lands_held = packed.n_wanted, 0, 0
    at_hand = copiers = 0.0
    for i in range(game.n_board):
        mode = game.board[i] & layout.MODE
        if packed.modes[mode].tags & packed.wanted_tag:
            to_go -= 1
        else:
            other_lands += packed.modes[mode].is_land
            worth = _worth_of(packed, mode, wanted_tags, True)
            at_hand += worth
            copiers += worth == _A_COPIER
    for i in range(game.n_hand):
        # A copier is worth more in play, where it has had its land drop.
        worth = _worth_of_card(packed, game.hand[i], wanted_tags)
        at_hand += 0.8 * worth if worth == _A_COPIER else worth
        copiers += worth == _A_COPIER
        lands_held += packed.kinds[game.hand[i]].is_land and worth < 1
    if to_go <= 0:
        return 1.0

    turns = target - game.turn + 1
    draws = game.draws + looks + (turns - 1) * packed.draws
    hits = lands = 0.0
    for kind in range(packed.n_kinds):
        hits += game.library[kind] * _worth_of_card(packed, kind, wanted_tags)
        lands += game.library[kind] * packed.kinds[kind].is_land
    size = max(game.library_size, 1)
    short = max(to_go - at_hand, 0.0)
    whole = int(short)
    cards = at_least(whole, draws, hits / size)
    cards += (short - whole) * (at_least(whole + 1, draws, hits / size) - cards)

    # The first must be played, and any other that no copier stands in for.
    to_play = max(to_go - int(copiers), 1 if to_go == packed.n_wanted else 0)
    others_to_play = max(to_play * lands_lost + to_go - to_play - other_lands, 0)
    drops: float = _A_DROP_SHORT ** float(max(to_play + others_to_play - turns, 0))
    # Nothing is sure before it is in play, and a land drop that is made is one fewer to make.
    unsure: float = 0.999 ** float(to_go + others_to_play)
    return unsure * cards * drops * at_least(others_to_play - lands_held, draws, lands / size)
