"""Playing to spend the most mana. Each play is made for real; the turns after it are planned in sketch.

The plan tries every order of the lands in hand, and each turn casts the spells that use the most mana.
"""

from typing import Annotated

from manakit.kernels import (
    GameState,
    Packed,
    Plays,
    Record,
    Seat,
    apply_play,
    can_tap,
    compiled,
    copy_game,
    layout,
    legal_plays,
    local,
    record_at,
)
from manakit_strategies.odds import LOW_BITS, Source
from manakit_strategies.planner import Planner
from manakit_strategies.search import put_off_cards
from manakit_strategies.shortlist import NEEDED_NOW, Shortlist, best_finds, is_idle
from manakit_strategies.sketch import Sketcher, imagine, sketch_card, sketch_permanent

_MOST_LANDS, _MOST_SPELLS, _MOST_TURNS = 8, 16, 5
_GUARDS = LOW_BITS * 8
# In mana: what a later turn's mana is worth now, spare mana that a drawn spell may use, each colour that
# the deck still lacks, a point of life, and an extra card.
_LATER, _SPARE, _LACKING, _LIFE, _CARD = 0.97, 0.12, 0.06, 0.01, 0.2


class _Spell(Record):
    mode: int
    # The card's bit, shared by its faces, so that it is used once.
    card: int
    needs: int
    mana: int
    source: Source


class _Land(Record):
    kind: int
    card: int
    by_turn: Annotated[list[Source], _MOST_TURNS]


class _Plan(Record):
    turns: int
    n_lands: int
    n_spells: int
    # The spells that `_spend` last chose, by their place in `spells`.
    chosen: int
    lands: Annotated[list[_Land], _MOST_LANDS]
    spells: Annotated[list[_Spell], _MOST_SPELLS]


@compiled
def _supply(supply: int, fills: int, times: int) -> int:
    """Add to each lane, up to the seven that it holds."""
    for _ in range(times):
        supply += fills & ~(supply & supply >> 1 & supply >> 2)
    return supply


@compiled
def _spend(plan: _Plan, first: int, supply: int, mana: int, used: int) -> int:
    """The most mana that the spells from `first` on can use. Earlier spells win ties."""
    best = chosen = 0
    for i in range(first, plan.n_spells):
        spell = plan.spells[i]
        if spell.card & used or spell.mana > mana or (supply | _GUARDS) - spell.needs & _GUARDS != _GUARDS:
            continue
        spent = spell.mana + _spend(plan, i + 1, supply - spell.needs, mana - spell.mana, used | spell.card)
        if spent > best or not chosen:
            best, chosen = spent, plan.chosen | 1 << i
        if best == mana:
            break
    plan.chosen = chosen
    return best


@compiled
def _turn_worth(plan: _Plan, turn: int, now: int, mana_now: int, supply: int, mana: int, used: int) -> float:
    """Spend what there is `now`, then go on to the best land for the next turn."""
    spent = _spend(plan, 0, now, mana_now, used)
    worth = spent + (_SPARE * (mana_now - spent) if turn else 0.0)
    if turn + 1 == plan.turns:
        return worth
    for i in range(plan.n_spells):
        spell = plan.spells[i]
        if plan.chosen >> i & 1:
            used |= spell.card
            if not spell.source.fleeting:
                supply, mana = (
                    _supply(supply, spell.source.fills, spell.source.times),
                    mana + spell.source.mana,
                )
    best, tried = -1.0, -1
    for i in range(plan.n_lands):
        land = plan.lands[i]
        if land.card & used or land.kind == tried:
            continue
        source, tried = land.by_turn[turn + 1], land.kind
        at_once = _supply(supply, source.fills_at_once, source.times)
        later = _supply(supply, source.fills, source.times)
        ready = mana + (0 if source.tapped else source.mana)
        best = max(
            best, _turn_worth(plan, turn + 1, at_once, ready, later, mana + source.mana, used | land.card)
        )
    if best < 0:
        best = _turn_worth(plan, turn + 1, supply, mana, supply, mana, used)
    return worth + _LATER * best


@compiled
def _list_spells(packed: Packed, sketcher: Sketcher, game: GameState, final: GameState, plan: _Plan) -> None:
    """The spells in hand: those that make mana first while there is time to use it, then the dearest."""
    plan.n_spells, spell = 0, local(_Spell)
    for i in range(min(game.n_hand, 62)):
        card = packed.kinds[game.hand[i]]
        for mode in range(card.first_mode, card.end_mode):
            rules = packed.modes[mode]
            if rules.paying == layout.NOTHING or plan.n_spells == _MOST_SPELLS:
                continue
            spell.mode, spell.card, spell.needs, spell.mana = (
                mode,
                1 << i,
                sketcher.needs[rules.price],
                rules.progress,
            )
            spell.source.fills = spell.source.times = spell.source.mana = spell.source.fleeting = 0
            if rules.entering != layout.NOTHING:
                spell.source = sketch_card(packed, sketcher, final, game.hand[i], False, spell.source)
            if spell.mana < packed.prices[rules.price].least_mana or not (spell.mana or spell.source.mana):
                continue
            place = plan.n_spells
            while place and _rank(plan.spells[place - 1]) < _rank(spell):
                plan.spells[place] = plan.spells[place - 1]
                place -= 1
            plan.spells[place] = spell
            plan.n_spells += 1


@compiled
def _rank(spell: _Spell) -> int:
    return (spell.source.mana << 16) + (spell.mana << 8) + _lacking(spell.needs, 0)


@compiled
def _plan_worth(packed: Packed, sketcher: Sketcher, game: GameState, turns: int, plan: _Plan) -> float:
    """The mana to expect from here, with this turn's land drop behind us. Leaves this turn's spells chosen."""
    final, source = local(GameState), local(Source)
    plan.turns, plan.n_lands = min(turns, _MOST_TURNS), 0
    for i in range(min(game.n_hand, 62) if turns > 1 else 0):
        if packed.kinds[game.hand[i]].is_land and plan.n_lands < _MOST_LANDS:
            plan.lands[plan.n_lands].kind, plan.lands[plan.n_lands].card = game.hand[i], 1 << i
            plan.n_lands += 1
    imagine(packed, game, 0, final)
    _list_spells(packed, sketcher, game, final, plan)
    now = mana_now = supply = mana = 0
    for i in range(game.n_pool):
        now, mana_now = _supply(now, sketcher.fills[game.pool[i] & 255], 1), mana_now + 1
    for place in range(final.n_board):
        sketch_permanent(packed, sketcher, final, place, source)
        if can_tap(packed, game.board[place]):
            now, mana_now = _supply(now, source.fills, source.times), mana_now + source.mana
        if not game.board[place] & (layout.GONE | layout.LEAVING):
            supply, mana = _supply(supply, source.fills, source.times), mana + source.mana
    held = supply
    for turn in range(1, plan.turns if plan.n_lands else 0):
        imagine(packed, game, turn - 1, final)
        final.turn += 1
        for i in range(plan.n_lands):
            plan.lands[i].by_turn[turn] = sketch_card(
                packed, sketcher, final, plan.lands[i].kind, True, source
            )
    for i in range(plan.n_lands):
        held = _supply(held, plan.lands[i].by_turn[1].fills, plan.lands[i].by_turn[1].times)
    worth = _turn_worth(plan, 0, now, mana_now, supply, mana, 0)
    _spend(plan, 0, now, mana_now, 0)
    lacking = _lacking(sketcher.short, held) + 0.25 * _lacking(sketcher.short, supply)
    return game.progress + worth - _LIFE * game.life_paid - _LACKING * lacking * (turns > 1)


@compiled
def _lacking(short: int, supply: int) -> int:
    lacking = 0
    while short:
        lacking += max((short & 15) - (supply & 15), 0)
        short, supply = short >> 4, supply >> 4
    return lacking


@compiled
def _shortlist(
    packed: Packed, sketcher: Sketcher, game: GameState, plays: Plays, finds: int, to_try: Shortlist
) -> None:
    """Of the lands in a large deck, the best few to find, and the best few of those that enter untapped."""
    if plays.items[0].action != layout.SEARCH or not sketcher.rough:
        to_try.count = plays.count
        for index in range(plays.count):
            to_try.items[index] = index
        return
    untapped = local(Shortlist)
    best_finds(packed, sketcher, game, plays, finds, 0, to_try)
    best_finds(packed, sketcher, game, plays, finds, NEEDED_NOW, untapped)
    for nth in range(untapped.count):
        listed = False
        for other in range(to_try.count):
            listed |= to_try.items[other] == untapped.items[nth]
        to_try.items[to_try.count] = untapped.items[nth]
        to_try.count += not listed


@compiled
def _worth(packed: Packed, sketcher: Sketcher, game: GameState, turns: int) -> float:
    """The best plan once the waiting effects are settled. The game is used up."""
    cards = put_off_cards(packed, game)
    if not game.n_pending:
        return _plan_worth(packed, sketcher, game, turns, local(_Plan)) + _CARD * cards
    plays, to_try, after, best = local(Plays), local(Shortlist), local(GameState), -1e9
    legal_plays(packed, game, plays)
    _shortlist(packed, sketcher, game, plays, 1, to_try)
    for nth in range(to_try.count):
        if nth and plays.items[to_try.items[nth]].action == layout.PAY:
            continue  # Looking ahead, the first way to pay will do: filters give hundreds.
        copy_game(packed, game, after)
        apply_play(packed, after, plays.items[to_try.items[nth]])
        best = max(best, _worth(packed, sketcher, after, turns))
    return best + _CARD * cards


@compiled
def _has_land(packed: Packed, game: GameState) -> bool:
    lands = 0
    for i in range(game.n_hand):
        lands += packed.kinds[game.hand[i]].is_land
    return lands > 0


@compiled
def _next_spell(packed: Packed, sketcher: Sketcher, game: GameState, plays: Plays) -> int:
    """The first spell of this turn's plan that can really be cast; failing that any spell, or else pass."""
    plan = local(_Plan)
    _plan_worth(packed, sketcher, game, 1, plan)
    fallback = plays.count - 1
    for i in range(plan.n_spells - 1, -1, -1):
        for index in range(plays.count):
            if plays.items[index].action == layout.CAST and plays.items[index].subject == plan.spells[i].mode:
                planned = plan.chosen >> i & 1 or not plan.spells[i].mana
                fallback = index if planned or fallback == plays.count - 1 else fallback
    if fallback == plays.count - 1 and plays.count > 1 and not _has_land(packed, game):
        return plays.count - 2 if plays.items[plays.count - 2].action == layout.CAST else fallback
    return fallback


@compiled
def choose_by_curve(packed: Packed, game: GameState, plays: Plays, seat: Seat) -> int:
    planner, after = record_at(Planner, seat.chooser_memory), local(GameState)
    sketcher = planner.sketcher
    action, turns = plays.items[0].action, packed.turn - game.turn + 1
    if action == layout.CAST:
        return _next_spell(packed, sketcher, game, plays)
    if action == layout.SCRY or action == layout.SURVEIL:
        # Keep a land when the hand has none, and a spell when it has one.
        return 1 if packed.kinds[game.top].is_land != _has_land(packed, game) else 0
    # A spell's payment matters to later turns only if it wears a source out.
    mandatory = action == layout.PAY and plays.items[plays.count - 1].action == layout.PAY
    turns = 1 if mandatory and not planner.wears_out else turns
    chosen, best, to_try = 0, -1e9, local(Shortlist)
    _shortlist(packed, sketcher, game, plays, 3, to_try)
    for nth in range(to_try.count):
        index = to_try.items[nth]
        play = plays.items[index]
        if play.action == layout.CAST or is_idle(packed, plays, index):
            continue
        copy_game(packed, game, after)
        if play.action != layout.PASS:
            apply_play(packed, after, play)
        after.life_paid -= game.life_paid
        worth = _worth(packed, sketcher, after, turns)
        if worth > best + 1e-9:
            chosen, best = index, worth
    if plays.items[chosen].action == layout.PASS:
        return _next_spell(packed, sketcher, game, plays)
    return chosen
