"""The mana that a position can go on to spend, planned in the mana model.

The plan tries every order of the lands in hand, and each turn casts the spells that use the most mana.
"""

from typing import Annotated

from manakit.kernels import (
    GameState,
    Packed,
    Record,
    can_pay,
    can_tap,
    compiled,
    land_to_destroy,
    layout,
    least_mana,
    local,
    refresh_grants,
)
from manakit_strategies.ability_mana import mana_of_abilities
from manakit_strategies.engines import (
    IS_PROMISING,
)
from manakit_strategies.mana_model import imagine_land_drops, source_of_card, source_of_permanent
from manakit_strategies.odds import GUARDS, Source, add_supply, lacking, sum_of_lanes
from manakit_strategies.planner import Planner
from manakit_strategies.stakes import MOST_TURNS, Stakes

# A plan holds this many lands from the hand.
_MOST_LANDS = 8
# And this many spells.
_MOST_SPELLS = 16
# Each card in hand has one bit of an integer.
_MOST_CARDS = 62
# So many turns of a plan take about as long as a step of the engine.
_VISITS_A_STEP = 8

# A plan's worth is counted in mana spent now. This is for mana left over on a later turn, which a spell drawn by
# then may use.
_SPARE = 0.12
# The loss for each colour that the deck needs and still lacks.
_LACKING = 0.06
# In a whole game, a one-mana spell in hand that lacks its colour counts so many times that, and a dearer one less.
_IN_HAND = 8
# The loss for having a land that an opponent is going to destroy.
_LOST_LAND = 1.0
# What an engine that the plan cannot measure is taken to add to each later turn.
_PROMISE = 0.4


class _PlannedSpell(Record):
    mode: int
    # The card's bit, shared by its faces, so that it is used once.
    card: int
    needs: int
    # The mana that it counts as, and what it costs after any discount.
    mana: int
    cost: int
    # What it adds to the game's progress, before the turn's weight.
    progress: int
    source: Source


class _PlannedLand(Record):
    kind: int
    card: int
    by_turn: Annotated[list[Source], MOST_TURNS]


class CurvePlan(Record):
    first_turn: int
    turns: int
    n_lands: int
    n_spells: int
    # The bits of the cards that are among the spells.
    spell_cards: int
    # Whether spending all the mana is sure to be best, as it is not with discounts or if spells have a worth.
    is_all_mana: int
    # The spells that `_spend` last chose, by their place in `spells`.
    chosen: int
    # The turns that have been planned, in one order of the lands or another.
    visits: int
    lands: Annotated[list[_PlannedLand], _MOST_LANDS]
    spells: Annotated[list[_PlannedSpell], _MOST_SPELLS]


@compiled
def _spend(plan: CurvePlan, first: int, supply: int, mana: int, used: int) -> int:
    """The most mana that the spells from `first` on can use. Earlier spells win ties."""
    best = chosen = 0
    for i in range(first, plan.n_spells):
        spell = plan.spells[i]
        if spell.card & used or spell.cost > mana or (supply | GUARDS) - spell.needs & GUARDS != GUARDS:
            continue
        spent = spell.progress + _spend(
            plan, i + 1, supply - spell.needs, mana - spell.cost, used | spell.card
        )
        if spent > best or not chosen:
            best, chosen = spent, plan.chosen | 1 << i
        if best >= mana and plan.is_all_mana:
            break
    plan.chosen = chosen
    return best


@compiled
def _is_like_an_earlier(plan: CurvePlan, place: int, first_turn: int, lanes: int, used: int) -> bool:
    """Whether a land that is tried before this one brings the same to these lanes, on each turn to come."""
    for i in range(place):
        # A land that is a spell too is like no other kind.
        are_both_plain = not (plan.lands[i].card | plan.lands[place].card) & plan.spell_cards
        is_alike = not plan.lands[i].card & used and (
            are_both_plain or plan.lands[i].kind == plan.lands[place].kind
        )
        for turn in range(first_turn, plan.turns if is_alike else 0):
            one, other = plan.lands[i].by_turn[turn], plan.lands[place].by_turn[turn]
            differs = (one.fills ^ other.fills | one.fills_at_once ^ other.fills_at_once) & lanes * 7
            is_alike &= not differs | one.tapped ^ other.tapped | one.mana ^ other.mana
        if is_alike:
            return True
    return False


@compiled
def _turn_worth(
    stakes: Stakes, plan: CurvePlan, turn: int, now: int, mana_now: int, supply: int, mana: int, used: int
) -> float:
    """Spend what there is `now`, then go on to the best land for the next turn."""
    plan.visits += 1
    _spend(plan, 0, now, mana_now, used)
    own, worth, spare = stakes.turns[plan.first_turn + turn], 0.0, mana_now
    for i in range(plan.n_spells if plan.chosen else 0):
        spell = plan.spells[i]
        if plan.chosen >> i & 1:
            worth += spell.progress / stakes.per_mana
            spare -= spell.mana
            used |= spell.card
            if not spell.source.fleeting:
                supply = add_supply(supply, spell.source.fills)
                mana += spell.source.mana
    worth += (own.spare_mana + (_SPARE if turn else 0.0)) * max(spare, 0)
    if turn + 1 == plan.turns:
        return worth
    # Colours of which there is enough for all the spells that are left can decide nothing more.
    needs = 0
    for i in range(plan.n_spells):
        if not plan.spells[i].card & used:
            needs += plan.spells[i].needs
            needs = (needs | (needs & GUARDS) - ((needs & GUARDS) >> 3)) & ~GUARDS
    wanted = (~((supply | GUARDS) - needs) & GUARDS) >> 3
    best = -1.0
    for i in range(plan.n_lands):
        land = plan.lands[i]
        if land.card & used or _is_like_an_earlier(plan, i, turn + 1, wanted, used):
            continue
        source = land.by_turn[turn + 1]
        at_once = add_supply(supply, source.fills_at_once)
        later = add_supply(supply, source.fills)
        ready = mana + (0 if source.tapped else source.mana)
        rest = _turn_worth(
            stakes, plan, turn + 1, at_once, ready, later, mana + source.mana, used | land.card
        )
        idle = stakes.turns[plan.first_turn + turn + 1].spare_mana * source.tapped * source.mana / 2
        best = max(best, rest + idle)
    if best < 0:
        best = _turn_worth(stakes, plan, turn + 1, supply, mana, supply, mana, used)
    return worth + own.later * best


@compiled
def _list_spells(
    packed: Packed, planner: Planner, game: GameState, future: GameState, plan: CurvePlan
) -> None:
    """The spells in hand: those that make mana first while there is time to use it, then the dearest."""
    spell, model = local(_PlannedSpell), planner.model
    plan.n_spells = plan.spell_cards = 0
    plan.is_all_mana = planner.stakes.per_mana == 1 and not packed.has_discounts
    for i in range(min(game.n_hand, _MOST_CARDS)):
        card = packed.kinds[game.hand[i]]
        for mode in range(card.first_mode, card.end_mode):
            rules = packed.modes[mode]
            if rules.paying == layout.NOTHING or rules.zone != layout.HAND or plan.n_spells == _MOST_SPELLS:
                continue
            price = packed.prices[rules.price]
            # The plan knows only mana, so a spell that takes more is listed only once it can be cast.
            if (price.limits_mana or price.when != layout.ALWAYS) and not can_pay(packed, game, rules.price):
                continue
            spell.mode = mode
            spell.card = 1 << i
            spell.needs = model.needs[rules.price]
            spell.progress, spell.mana = rules.progress, price.least_mana if rules.progress else 0
            spell.cost = least_mana(packed, game, rules.price)
            if price.end_helper and spell.cost < sum_of_lanes(spell.needs):
                spell.needs = 0  # Creatures pay for its colours.
            spell.source.fills = spell.source.made = spell.source.mana = spell.source.fleeting = 0
            if rules.entering != layout.NOTHING:
                spell.source = source_of_card(packed, model, future, game.hand[i], False, spell.source)
            if spell.mana < price.least_mana or not (rules.progress or spell.source.mana):
                continue
            place = plan.n_spells
            while place and _rank(plan.spells[place - 1]) < _rank(spell):
                plan.spells[place] = plan.spells[place - 1]
                place -= 1
            plan.spells[place] = spell
            plan.n_spells += 1
            plan.spell_cards |= spell.card


@compiled
def _rank(spell: _PlannedSpell) -> int:
    return (spell.source.mana << 16) + (spell.mana << 8) + sum_of_lanes(spell.needs)


@compiled
def _source_under_threat(
    packed: Packed, planner: Planner, future: GameState, place: int, source: Source
) -> None:
    """What a permanent makes once an opponent's card has come. A plan takes that for all of its later turns."""
    turn, future.turn = future.turn, packed.against_turn
    refresh_grants(packed, future)
    source_of_permanent(packed, planner.model, future, place, source)
    future.turn = turn
    refresh_grants(packed, future)


@compiled
def plan_worth(packed: Packed, planner: Planner, game: GameState, turns: int, plan: CurvePlan) -> float:
    """The mana to expect from here, with this turn's land drop behind us. For one turn, it leaves its spells chosen."""
    future, source, model = local(GameState), local(Source), planner.model
    stakes = planner.stakes
    plan.first_turn, plan.turns, plan.n_lands = game.turn, min(turns, stakes.plan_turns), 0
    plan.visits = 0
    for i in range(min(game.n_hand, _MOST_CARDS)):
        if turns > 1 and packed.kinds[game.hand[i]].is_land and plan.n_lands < _MOST_LANDS:
            plan.lands[plan.n_lands].kind, plan.lands[plan.n_lands].card = game.hand[i], 1 << i
            plan.n_lands += 1
    imagine_land_drops(packed, game, 0, future)
    _list_spells(packed, planner, game, future, plan)
    now = mana_now = supply = mana = 0
    is_threatened = game.turn < packed.against_turn < game.turn + plan.turns
    for i in range(game.n_pool):
        now, mana_now = add_supply(now, model.fills[game.pool[i] & 255]), mana_now + 1
    for place in range(future.n_board):
        source_of_permanent(packed, model, future, place, source)
        if can_tap(packed, game.board[place]):
            now, mana_now = add_supply(now, source.fills), mana_now + source.mana
        if not game.board[place] & (layout.GONE | layout.LEAVING):
            if is_threatened:
                _source_under_threat(packed, planner, future, place, source)
            supply, mana = add_supply(supply, source.fills), mana + source.mana
    promise = 0.0
    if planner.engines.any_at_all and turns > 1:
        held_cards, future.n_hand = future.n_hand, 0  # The plan spends its spells once each, by itself.
        mana_of_abilities(packed, model, planner.engines, future, future.n_board, 0, source)
        future.n_hand = held_cards
        supply, mana = add_supply(supply, source.fills), mana + source.mana
        for place in range(game.n_board):
            if (
                planner.engines.traits[game.board[place] & layout.MODE] & IS_PROMISING
                and not game.board[place] & layout.GONE
            ):
                promise += _PROMISE * (turns - 1)
    held, are_fixed = supply, not packed.n_grants | packed.has_boosts
    for i in range(plan.n_lands):
        are_fixed &= model.fixedness[plan.lands[i].kind] != 0
    for turn in range(1, plan.turns):
        if plan.n_lands == 0:
            break
        if are_fixed:
            for i in range(plan.n_lands):
                plan.lands[i].by_turn[turn] = model.as_land[plan.lands[i].kind]
            continue
        imagine_land_drops(packed, game, turn - 1, future)
        future.turn += 1
        if is_threatened:
            refresh_grants(packed, future)
        for i in range(plan.n_lands):
            plan.lands[i].by_turn[turn] = source_of_card(
                packed, model, future, plan.lands[i].kind, True, source
            )
    for i in range(plan.n_lands):
        held = add_supply(held, plan.lands[i].by_turn[1].fills)
    worth = _turn_worth(stakes, plan, 0, now, mana_now, supply, mana, 0)
    packed.steps += plan.visits // _VISITS_A_STEP
    lacks = 0.0
    if turns > 1:
        lacks = lacking(model.short, held) + 0.25 * lacking(model.short, supply)
        for i in range(plan.n_spells if planner.adds_up else 0):
            lacks += _IN_HAND * lacking(plan.spells[i].needs, held) / max(plan.spells[i].cost, 1) ** 2
    worth += promise - _LACKING * lacks
    if game.turn < packed.against_turn and land_to_destroy(packed, game) != layout.NOBODY:
        worth -= _LOST_LAND
    own = stakes.turns[game.turn]
    return worth + own.progress * game.progress - own.life * game.life_paid
