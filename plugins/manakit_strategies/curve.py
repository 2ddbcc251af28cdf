"""Playing to spend the most mana. Each play is made for real; the turns after it are planned in the mana model.

The plan tries every order of the lands in hand, and each turn casts the spells that use the most mana.
"""

from typing import Annotated

from manakit.kernels import (
    GameState,
    Packed,
    PackedPlay,
    Plays,
    Record,
    Seat,
    apply_play,
    can_tap,
    compiled,
    copy_game,
    land_drops_left,
    layout,
    least_mana,
    legal_plays,
    local,
    record_at,
)
from manakit_strategies.ability_mana import mana_of_abilities
from manakit_strategies.engines import (
    IS_ENGINE,
    IS_PROMISING,
    IS_SEEN,
    is_watched,
    put_off_cards,
)
from manakit_strategies.mana_model import ManaModel, imagine_land_drops, source_of_card, source_of_permanent
from manakit_strategies.odds import LOW_BITS, Source, add_supply, lacking
from manakit_strategies.planner import Planner
from manakit_strategies.shortlist import NEEDED_NOW, Shortlist, best_finds, is_idle

# A plan holds this many lands from the hand.
_MOST_LANDS = 8
# And this many spells.
_MOST_SPELLS = 16
# It looks this many turns ahead, counting this one.
_MOST_TURNS = 5
# Each card in hand has one bit of an integer.
_MOST_CARDS = 62
# The top bit of every lane. Set before subtracting, it stays set only if the lane had enough.
_GUARDS = LOW_BITS * 8

# A plan's worth is counted in mana spent now. One mana spent a turn later is worth this much.
_LATER = 0.97
# Mana left over on a later turn, which a spell drawn by then may use.
_SPARE = 0.12
# The loss for each colour that the deck needs and still lacks.
_LACKING = 0.06
# The loss for each point of life paid.
_LIFE = 0.01
# An extra card drawn or looked at.
_CARD = 0.2
# The loss for using an ability, so that one is used only for a gain.
_NEEDLESS = 0.001
# What an engine that the plan cannot measure is taken to add to each later turn.
_PROMISE = 0.4
# How many ways to play more lands, and to make the choices of effects, are tried after a play in a deck with engines.
_LINES = 8


class _PlannedSpell(Record):
    mode: int
    # The card's bit, shared by its faces, so that it is used once.
    card: int
    needs: int
    # The mana that it counts as, and what it costs after any discount.
    mana: int
    cost: int
    source: Source


class _PlannedLand(Record):
    kind: int
    card: int
    by_turn: Annotated[list[Source], _MOST_TURNS]


class _Plan(Record):
    turns: int
    n_lands: int
    n_spells: int
    has_discounts: int
    # The spells that `_spend` last chose, by their place in `spells`.
    chosen: int
    lands: Annotated[list[_PlannedLand], _MOST_LANDS]
    spells: Annotated[list[_PlannedSpell], _MOST_SPELLS]


@compiled
def _spend(plan: _Plan, first: int, supply: int, mana: int, used: int) -> int:
    """The most mana that the spells from `first` on can use. Earlier spells win ties."""
    best = chosen = 0
    for i in range(first, plan.n_spells):
        spell = plan.spells[i]
        if spell.card & used or spell.cost > mana or (supply | _GUARDS) - spell.needs & _GUARDS != _GUARDS:
            continue
        spent = spell.mana + _spend(plan, i + 1, supply - spell.needs, mana - spell.cost, used | spell.card)
        if spent > best or not chosen:
            best, chosen = spent, plan.chosen | 1 << i
        if best >= mana and not plan.has_discounts:
            break
    plan.chosen = chosen
    return best


@compiled
def _turn_worth(plan: _Plan, turn: int, now: int, mana_now: int, supply: int, mana: int, used: int) -> float:
    """Spend what there is `now`, then go on to the best land for the next turn."""
    spent = _spend(plan, 0, now, mana_now, used)
    worth = spent + (_SPARE * max(mana_now - spent, 0) if turn else 0.0)
    if turn + 1 == plan.turns:
        return worth
    for i in range(plan.n_spells):
        spell = plan.spells[i]
        if plan.chosen >> i & 1:
            used |= spell.card
            if not spell.source.fleeting:
                supply = add_supply(supply, spell.source.fills, spell.source.times)
                mana += spell.source.mana
    best, tried = -1.0, -1
    for i in range(plan.n_lands):
        land = plan.lands[i]
        if land.card & used or land.kind == tried:
            continue
        source, tried = land.by_turn[turn + 1], land.kind
        at_once = add_supply(supply, source.fills_at_once, source.times)
        later = add_supply(supply, source.fills, source.times)
        ready = mana + (0 if source.tapped else source.mana)
        best = max(
            best, _turn_worth(plan, turn + 1, at_once, ready, later, mana + source.mana, used | land.card)
        )
    if best < 0:
        best = _turn_worth(plan, turn + 1, supply, mana, supply, mana, used)
    return worth + _LATER * best


@compiled
def _list_spells(packed: Packed, model: ManaModel, game: GameState, future: GameState, plan: _Plan) -> None:
    """The spells in hand: those that make mana first while there is time to use it, then the dearest."""
    spell = local(_PlannedSpell)
    plan.n_spells = 0
    plan.has_discounts = packed.has_discounts
    for i in range(min(game.n_hand, _MOST_CARDS)):
        card = packed.kinds[game.hand[i]]
        for mode in range(card.first_mode, card.end_mode):
            rules = packed.modes[mode]
            if rules.paying == layout.NOTHING or rules.zone != layout.HAND or plan.n_spells == _MOST_SPELLS:
                continue
            spell.mode = mode
            spell.card = 1 << i
            spell.needs = model.needs[rules.price]
            spell.mana = rules.progress
            spell.cost = least_mana(packed, game, rules.price)
            spell.source.fills = spell.source.times = spell.source.mana = spell.source.fleeting = 0
            if rules.entering != layout.NOTHING:
                spell.source = source_of_card(packed, model, future, game.hand[i], False, spell.source)
            if spell.mana < packed.prices[rules.price].least_mana or not (spell.mana or spell.source.mana):
                continue
            place = plan.n_spells
            while place and _rank(plan.spells[place - 1]) < _rank(spell):
                plan.spells[place] = plan.spells[place - 1]
                place -= 1
            plan.spells[place] = spell
            plan.n_spells += 1


@compiled
def _rank(spell: _PlannedSpell) -> int:
    return (spell.source.mana << 16) + (spell.mana << 8) + lacking(spell.needs, 0)


@compiled
def _plan_worth(packed: Packed, planner: Planner, game: GameState, turns: int, plan: _Plan) -> float:
    """The mana to expect from here, with this turn's land drop behind us. Leaves this turn's spells chosen."""
    future, source, model = local(GameState), local(Source), planner.model
    plan.turns, plan.n_lands = min(turns, _MOST_TURNS), 0
    for i in range(min(game.n_hand, _MOST_CARDS)):
        if turns > 1 and packed.kinds[game.hand[i]].is_land and plan.n_lands < _MOST_LANDS:
            plan.lands[plan.n_lands].kind, plan.lands[plan.n_lands].card = game.hand[i], 1 << i
            plan.n_lands += 1
    imagine_land_drops(packed, game, 0, future)
    _list_spells(packed, model, game, future, plan)
    now = mana_now = supply = mana = 0
    for i in range(game.n_pool):
        now, mana_now = add_supply(now, model.fills[game.pool[i] & 255], 1), mana_now + 1
    for place in range(future.n_board):
        source_of_permanent(packed, model, future, place, source)
        if can_tap(packed, game.board[place]):
            now, mana_now = add_supply(now, source.fills, source.times), mana_now + source.mana
        if not game.board[place] & (layout.GONE | layout.LEAVING):
            supply, mana = add_supply(supply, source.fills, source.times), mana + source.mana
    promise = 0.0
    if planner.engines.any_at_all and turns > 1:
        held_cards, future.n_hand = future.n_hand, 0  # The plan spends its spells once each, by itself.
        mana_of_abilities(packed, model, planner.engines, future, future.n_board, 0, source)
        future.n_hand = held_cards
        supply, mana = add_supply(supply, source.fills, source.times), mana + source.mana
        for place in range(game.n_board):
            if (
                planner.engines.traits[game.board[place] & layout.MODE] & IS_PROMISING
                and not game.board[place] & layout.GONE
            ):
                promise += _PROMISE * (turns - 1)
    held = supply
    for turn in range(1, plan.turns):
        if plan.n_lands == 0:
            break
        imagine_land_drops(packed, game, turn - 1, future)
        future.turn += 1
        for i in range(plan.n_lands):
            plan.lands[i].by_turn[turn] = source_of_card(
                packed, model, future, plan.lands[i].kind, True, source
            )
    for i in range(plan.n_lands):
        held = add_supply(held, plan.lands[i].by_turn[1].fills, plan.lands[i].by_turn[1].times)
    worth = _turn_worth(plan, 0, now, mana_now, supply, mana, 0)
    _spend(plan, 0, now, mana_now, 0)
    lacks = 0.0
    if turns > 1:
        lacks = lacking(model.short, held) + 0.25 * lacking(model.short, supply)
    return game.progress + worth + promise - _LIFE * game.life_paid - _LACKING * lacks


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
def _worth(packed: Packed, planner: Planner, game: GameState, turns: int, lines: int) -> float:
    """The best plan once the waiting effects are settled, and any land drops that are left are made.

    The game is used up. In a deck with engines, no more than `lines` ways to get there are tried.
    """
    cards = put_off_cards(packed, game)
    has_engines = planner.engines.any_at_all != 0
    best = -1e9
    if not game.n_pending:
        best = _plan_worth(packed, planner, game, turns, local(_Plan))
        if not (has_engines and land_drops_left(packed, game) and _has_land(packed, game)):
            return best + _CARD * cards
    plays, to_try, after = local(Plays), local(Shortlist), local(GameState)
    legal_plays(packed, game, plays)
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
def _is_tried_for_real(packed: Packed, planner: Planner, game: GameState, play: PackedPlay) -> bool:
    """Whether a play is an engine's, or a spell that one counts, so that the plan misses what it brings."""
    if play.action != layout.CAST:
        return play.action == layout.ACTIVATE
    traits = planner.engines.traits[play.subject]
    return traits & IS_ENGINE != 0 or (traits & IS_SEEN != 0 and is_watched(packed, planner.engines, game))


@compiled
def _next_spell(packed: Packed, planner: Planner, game: GameState, plays: Plays) -> int:
    """The first spell of this turn's plan that can really be cast; failing that any spell, or else pass."""
    plan = local(_Plan)
    _plan_worth(packed, planner, game, 1, plan)
    fallback = passing = plays.count - 1
    for i in range(plan.n_spells - 1, -1, -1):
        for index in range(plays.count):
            if plays.items[index].action == layout.CAST and plays.items[index].subject == plan.spells[i].mode:
                is_ability = (
                    not plan.spells[i].mana and planner.engines.traits[plan.spells[i].mode] & IS_ENGINE != 0
                )
                planned = plan.chosen >> i & 1 or not plan.spells[i].mana
                if (planned or fallback == passing) and not (
                    is_ability and packed.summaries[plan.spells[i].mode].once_amount
                ):
                    fallback = index
    if fallback == passing and not _has_land(packed, game):
        # Mana is going spare, so cycle for a land if there is a card to.
        for index in range(plays.count):
            play = plays.items[index]
            if play.action == layout.CAST and not planner.engines.traits[play.subject] & IS_ENGINE:
                fallback = index
    return fallback


@compiled
def choose_by_curve(packed: Packed, game: GameState, plays: Plays, seat: Seat) -> int:
    planner, after = record_at(Planner, seat.chooser_memory), local(GameState)
    action, turns = plays.items[0].action, packed.turn - game.turn + 1
    if action == layout.SCRY or action == layout.SURVEIL:
        # Keep a land when the hand has none, and a spell when it has one.
        return 1 if packed.kinds[game.top].is_land != _has_land(packed, game) else 0
    # A spell's payment matters to later turns only if it wears a source out.
    mandatory = action == layout.PAY and plays.items[plays.count - 1].action == layout.PAY
    if mandatory and not planner.wears_out:
        turns = 1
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
        if play.action == layout.PASS and kept == 1:
            break
        copy_game(packed, game, after)
        after.life_paid = 0
        if play.action == layout.PASS:
            worth = _plan_worth(packed, planner, after, turns, local(_Plan))
        else:
            apply_play(packed, after, play)
            worth = _worth(packed, planner, after, turns, _LINES)
        if play.action == layout.ACTIVATE or (
            play.action == layout.CAST
            and not packed.modes[play.subject].progress
            and not game.n_pending
            and not packed.modes[play.subject].stays
        ):
            worth -= _NEEDLESS
        if worth > best + 1e-9:
            chosen, best = index, worth
    if plays.items[chosen].action == layout.PASS:
        return _next_spell(packed, planner, game, plays)
    return chosen
