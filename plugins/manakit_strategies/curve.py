"""Playing to spend the most mana. Each play is made for real, and the turns after it are planned."""

from manakit.kernels import (
    GameState,
    Packed,
    PackedPlay,
    Plays,
    Seat,
    apply_play,
    compiled,
    copy_game,
    key_of,
    land_drops_left,
    layout,
    least_mana,
    list_plays,
    local,
    mana_in_reach,
    mix,
    record_at,
)
from manakit_strategies.curve_plan import CurvePlan, plan_worth
from manakit_strategies.engines import (
    IS_ENGINE,
    IS_SEEN,
    is_watched,
    put_off_cards,
    traits_at_hand,
)
from manakit_strategies.mana_model import ManaModel
from manakit_strategies.planner import RECENT, Planner
from manakit_strategies.ranking import NEEDED_NOW, Shortlist, best_finds, least_painful, wears
from manakit_strategies.shortlist import is_idle

# These are in mana spent, as a plan's worth is.
# An extra card drawn or looked at.
_CARD = 0.2
# The loss for using an ability, so that one is used only for a gain.
_NEEDLESS = 0.001
# The loss for a land drop that is not made. A plan draws no lands, so it would hold a fetch land back for its choice.
_MISSED_DROP = 0.5
# How many ways to play more lands, and to make the choices of effects, are tried after a play in a deck with engines.
_LINES = 8


@compiled
def _shortlist(
    packed: Packed, model: ManaModel, game: GameState, plays: Plays, finds: int, to_try: Shortlist
) -> None:
    """Of the lands in a large deck, the best few to find, and the best few of those that enter untapped."""
    if plays.items[0].action != layout.SEARCH or not model.has_many_lands:
        to_try.count = plays.count
        for index in range(plays.count):
            to_try.items[index] = index
        return
    untapped = local(Shortlist)
    best_finds(packed, model, game, plays, finds, 0, to_try)
    best_finds(packed, model, game, plays, finds, NEEDED_NOW, untapped)
    for nth in range(untapped.count):
        listed = False
        for other in range(to_try.count):
            listed |= to_try.items[other] == untapped.items[nth]
        if not listed:
            to_try.items[to_try.count] = untapped.items[nth]
            to_try.count += 1


@compiled
def _planned(packed: Packed, planner: Planner, game: GameState, turns: int) -> float:
    """A plan's worth. The choices of one turn come to many of the same positions, so it is remembered."""
    key = key_of(game) + mix(turns + (game.life_paid << 8))
    entry = planner.estimates[key & RECENT - 1]
    if entry.key != key:
        entry.key, entry.value = key, plan_worth(packed, planner, game, turns, local(CurvePlan))
    return entry.value


@compiled
def _worth(packed: Packed, planner: Planner, game: GameState, turns: int, lines: int) -> float:
    """The best plan once the waiting effects are settled, and any land drops that are left are made.

    The game is used up. In a deck with engines, no more than `lines` ways to get there are tried.
    """
    cards = put_off_cards(packed, game)
    has_engines = planner.engines.any_at_all != 0
    best = -1e9
    if not game.n_pending:
        best = _planned(packed, planner, game, turns)
        if not (has_engines and land_drops_left(packed, game) and _has_land(packed, game)):
            return best + _CARD * cards
    plays, to_try, after = local(Plays), local(Shortlist), local(GameState)
    list_plays(packed, game, 0, plays)
    _shortlist(packed, planner.model, game, plays, 1, to_try)
    # Looking ahead, the first way to pay will do: filters give hundreds.
    kept = 0
    for nth in range(to_try.count):
        action = plays.items[to_try.items[nth]].action
        is_due = action == layout.LAND if not game.n_pending else action != layout.PAY or nth == 0
        if is_due and (kept < lines or not has_engines):
            to_try.items[kept] = to_try.items[nth]
            kept += 1
    for nth in range(kept):
        copy_game(packed, game, after)
        apply_play(packed, after, plays.items[to_try.items[nth]])
        best = max(best, _worth(packed, planner, after, turns, max(lines // kept, 1)))
    return best + _CARD * cards


@compiled
def _has_land(packed: Packed, game: GameState) -> bool:
    lands = 0
    for i in range(game.n_hand):
        lands += packed.kinds[game.hand[i]].is_land
    return lands > 0


@compiled
def _offers_a_plain_land(packed: Packed, plays: Plays) -> bool:
    """Whether a land could be played that is of no use as a spell."""
    for index in range(plays.count):
        if plays.items[index].action == layout.LAND:
            card = packed.kinds[packed.modes[plays.items[index].subject].kind]
            progress = 0
            for mode in range(card.first_mode, card.end_mode):
                progress |= packed.modes[mode].progress
            if not progress:
                return True
    return False


@compiled
def _wants_land(packed: Packed, planner: Planner, game: GameState) -> bool:
    """Whether a land would be a better draw than a spell."""
    wanted, lands = planner.stakes.enough_lands, 0
    for i in range(game.n_hand):
        card = packed.kinds[game.hand[i]]
        if card.is_land:
            return False
        if card.first_mode < card.end_mode and packed.modes[card.first_mode].paying != layout.NOTHING:
            wanted = max(wanted, least_mana(packed, game, packed.modes[card.first_mode].price))
    for i in range(game.n_board):
        lands += packed.modes[game.board[i] & layout.MODE].most > 0
    return lands < wanted


@compiled
def _is_tried_for_real(packed: Packed, planner: Planner, game: GameState, play: PackedPlay) -> bool:
    """Whether a turn's plan misses what a play brings: it is an engine's, one counts it, or it is only for mana."""
    if play.action != layout.CAST:
        return play.action == layout.ACTIVATE
    if planner.adds_up and packed.modes[play.subject].progress == layout.ONLY_FOR_MANA:
        return True
    traits = planner.engines.traits[play.subject]
    return traits & IS_ENGINE != 0 or (traits & IS_SEEN != 0 and is_watched(packed, planner.engines, game))


@compiled
def _is_ability_of_a_card(packed: Packed, play: PackedPlay) -> bool:
    """Whether it uses a card from the hand in a way that spends no mana that counts, and leaves nothing."""
    return play.action == layout.CAST and not (
        packed.modes[play.subject].progress or packed.modes[play.subject].stays
    )


@compiled
def _next_spell(packed: Packed, planner: Planner, game: GameState, plays: Plays) -> int:
    """The first spell of this turn's plan that can really be cast; failing that any spell, or else pass."""
    plan = local(CurvePlan)
    plan_worth(packed, planner, game, 1, plan)
    fallback = passing = plays.count - 1
    for i in range(plan.n_spells - 1, -1, -1):
        for index in range(plays.count):
            if plays.items[index].action == layout.CAST and plays.items[index].subject == plan.spells[i].mode:
                planned = plan.chosen >> i & 1 or not plan.spells[i].mana
                # Free mana from the hand has been weighed by itself, and is kept for when it pays for something.
                is_kept = _is_ability_of_a_card(packed, plays.items[index]) and _is_tried_for_real(
                    packed, planner, game, plays.items[index]
                )
                if (planned or fallback == passing) and not is_kept:
                    fallback = index
    if fallback == passing and not _has_land(packed, game):
        # Mana is going spare, so cycle for a land if there is a card to.
        for index in range(plays.count):
            play = plays.items[index]
            if play.action == layout.CAST and not planner.engines.traits[play.subject] & IS_ENGINE:
                fallback = index
    return fallback


@compiled
def _may_spend_more(packed: Packed, planner: Planner, game: GameState) -> bool:
    """Whether the mana that the waiting payment leaves could be of use this turn."""
    if (
        packed.has_discounts
        or game.n_pending > 2
        or traits_at_hand(packed, planner.engines, game) & IS_ENGINE
    ):
        return True
    paying = packed.effects[game.pending[game.n_pending - 1].effect]
    left = mana_in_reach(packed, game) - packed.prices[paying.subject].least_mana
    if land_drops_left(packed, game) and _has_land(packed, game):
        return True
    if game.n_pending == 2:
        # The spell may bring mana itself.
        entering = packed.effects[game.pending[0].effect]
        spell = packed.modes[entering.subject if entering.action == layout.ENTER else 0]
        if entering.action != layout.ENTER or spell.most | spell.end_effect | spell.gives:
            return True
    for i in range(game.n_hand):
        card = packed.kinds[game.hand[i]]
        for mode in range(card.first_mode, card.end_mode):
            rules = packed.modes[mode]
            if rules.paying != layout.NOTHING and packed.prices[rules.price].least_mana <= left:
                return True
    return False


@compiled
def choose_by_curve(packed: Packed, game: GameState, plays: Plays, seat: Seat) -> int:
    planner, after = record_at(Planner, seat.chooser_memory), local(GameState)
    action, turns = plays.items[0].action, packed.turn - game.turn + 1
    if action == layout.SCRY or action == layout.SURVEIL:
        return 1 if packed.kinds[game.top].is_land == _wants_land(packed, planner, game) else 0
    # A spell's payment matters to later turns only if it wears a source out.
    mandatory = action == layout.PAY and plays.items[plays.count - 1].action == layout.PAY
    if mandatory:
        any_wears = False
        for index in range(plays.count if planner.wears_out else 0):
            any_wears |= wears(packed, game, plays.items[index])
        turns = turns if any_wears else 1
        if not (any_wears or planner.adds_up or _may_spend_more(packed, planner, game)):
            return least_painful(plays)
    to_try = local(Shortlist)
    _shortlist(packed, planner.model, game, plays, 3, to_try)
    kept = 0
    for nth in range(to_try.count):
        play = plays.items[to_try.items[nth]]
        is_planned = (
            play.action == layout.CAST
            and not game.n_pending
            and not _is_tried_for_real(packed, planner, game, play)
        )
        if not is_planned and not is_idle(packed, plays, to_try.items[nth]):
            to_try.items[kept] = to_try.items[nth]
            kept += 1
    chosen, best = to_try.items[0], -1e9
    for nth in range(kept):
        index = to_try.items[nth]
        play = plays.items[index]
        if kept == 1:
            break
        copy_game(packed, game, after)
        after.life_paid = 0
        if play.action == layout.PASS:
            worth = _planned(packed, planner, after, turns)
            worth -= _MISSED_DROP * (turns > 1 and _offers_a_plain_land(packed, plays))
        else:
            apply_play(packed, after, play)
            worth = _worth(packed, planner, after, turns, _LINES)
        if play.action == layout.ACTIVATE or (not game.n_pending and _is_ability_of_a_card(packed, play)):
            worth -= _NEEDLESS
        if worth > best + 1e-9:
            chosen, best = index, worth
    if plays.items[chosen].action == layout.PASS:
        return _next_spell(packed, planner, game, plays)
    return chosen
