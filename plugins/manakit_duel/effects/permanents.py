"""Effects that make permanents, or change them."""

from typing import Annotated, Any, ClassVar

from pydantic import BeforeValidator, Discriminator, Field, Tag

from manakit import Model
from manakit_duel import worth
from manakit_duel.cards.card import Creature, DuelPermanent
from manakit_duel.cards.conditions import Amount, listed, table_or_value
from manakit_duel.cards.script import StatChange, TokenScript
from manakit_duel.cards.stats import CounterKind, Stats, of_counter
from manakit_duel.effects.aimed import PERMANENTS, Aim, AimedEffect
from manakit_duel.effects.effect import Effect
from manakit_duel.game import Game
from manakit_duel.moves import PlacedLand, Thing
from manakit_duel.rules import zones
from manakit_duel.rules.combat import able_to_block
from manakit_duel.rules.continuous import current_stats
from manakit_duel.rules.selection import amount_of, as_it_is_now
from manakit_duel.state.duel_state import Phase


class BoostForTheTurn(AimedEffect):
    name = "boost"
    reaches = PERMANENTS
    by_default = "this"

    class Options(Aim, StatChange):
        pass

    def __str__(self) -> str:
        return f"{self.whom} gets {self.options.stats.as_a_change()} this turn"

    def act(self, game: Game, thing: Thing) -> None:
        if isinstance(thing, Creature):
            game.players[thing.seat].boosts += ((thing, self.options.stats),)

    def gain(self, game: Game, thing: Thing) -> float:
        if not isinstance(thing, Creature):
            return 0
        stats = current_stats(game)
        before = stats[thing]
        after = before.plus(self.options.stats)
        if after.toughness <= game.players[thing.seat].damage.get(thing, 0):
            return -worth.of_permanent(thing, stats)
        if game.phase is Phase.DECLARE_BLOCKERS:
            return _in_combat(game, thing, after) - _in_combat(game, thing, before)
        if game.phase is Phase.PRECOMBAT_MAIN and thing.seat == game.active.seat:
            # More power can wait until blocks are known, if it comes at instant speed.
            can_wait = game.current.card.has_instant_speed or game.current.source is not None
            after = after._replace(power=before.power) if can_wait else after
            return _in_the_attack(game, thing, after) - _in_the_attack(game, thing, before)
        return 0


def _in_combat(game: Game, creature: Creature, own: Stats) -> float:
    """What a creature with these stats would get out of the combat that it is in."""
    stats = current_stats(game)
    if game.attackers.get(creature) == ():
        return min(worth.of_losing_life(game.defender, max(own.power, 0)), worth.WINNING) * 0.5
    foes = game.attackers.get(creature) or [each for each, by in game.attackers.items() if creature in by]
    foes = [foe for foe in foes if as_it_is_now(game, foe)]
    gain = sum(worth.of_permanent(foe, stats) for foe in foes[:1] if worth.kills(own, stats[foe]))
    return gain - worth.of_permanent(creature, stats) * any(worth.kills(stats[foe], own) for foe in foes)


def _in_the_attack(game: Game, creature: Creature, own: Stats) -> float:
    """About the damage that a creature with these stats would deal this turn."""
    player, stats = game.active, current_stats(game)
    if (
        creature in player.tapped
        or not own.can_attack
        or (creature in player.sick and "haste" not in own.keywords)
    ):
        return 0
    is_blockable = any(stats[each].can_block(own) for each in able_to_block(game.defender, stats))
    return own.power * (0.3 if is_blockable else 0.7)


class PutCounters(AimedEffect):
    name = "counters"
    reaches = PERMANENTS
    by_default = "this"

    class Options(Aim):
        counters: Annotated[tuple[CounterKind, ...], BeforeValidator(listed), Field(min_length=1)]

    def __str__(self) -> str:
        return f"put counters on {self.whom}: {', '.join(self.options.counters)}"

    def act(self, game: Game, thing: Thing) -> None:
        if isinstance(thing, DuelPermanent):
            counters = game.players[thing.seat].counters
            kinds = [*counters.get(thing, ()), *self.options.counters]
            while "+1/+1" in kinds and "-1/-1" in kinds:  # 704.5q
                kinds.remove("+1/+1")
                kinds.remove("-1/-1")
            counters[thing] = tuple(sorted(kinds))

    def gain(self, game: Game, thing: Thing) -> float:
        return _lasting_gain(game, thing, [of_counter(kind) for kind in self.options.counters])


def _lasting_gain(game: Game, thing: Thing, changes: list[Stats]) -> float:
    if not isinstance(thing, Creature):
        return 0
    stats = current_stats(game)
    after = before = stats[thing]
    for change in changes:
        after = after.plus(change)
    if after.toughness <= 0:
        return -worth.of_permanent(thing, stats)
    # Of creatures that would gain alike, the better one is likelier to put it to use.
    gain = worth.of_stats(after) - worth.of_stats(before)
    return gain * (1 + 0.02 * worth.of_stats(before))


class AttachThis(AimedEffect):
    """For an Aura or an Equipment."""

    name = "attach"
    reaches = PERMANENTS
    Options = Aim

    def __str__(self) -> str:
        return f"attach to {self.whom}"

    def act(self, game: Game, thing: Thing) -> None:
        source = game.current.source
        if source and isinstance(thing, Creature) and as_it_is_now(game, source):
            game.players[source.seat].attached[source] = thing

    def gain(self, game: Game, thing: Thing) -> float:
        item = game.current
        if item.source in game.controller.attached:
            return 0  # Moving it about is seldom worth the price.
        changes = [static.stats for static in item.card.script.statics if static.affects == "attached"]
        return _lasting_gain(game, thing, changes) or 0.1


class TapThing(AimedEffect):
    name = "tap"
    reaches = PERMANENTS
    by_default = "this"
    Options = Aim
    taps: ClassVar[bool] = True

    def __str__(self) -> str:
        return f"{self.name} {self.whom}"

    def act(self, game: Game, thing: Thing) -> None:
        player = game.players[thing.seat]
        if isinstance(thing, PlacedLand):
            player.mana = player.mana.turned(thing.land, self.taps)
        elif isinstance(thing, DuelPermanent) and self.taps:
            player.tapped.add(thing)
        elif isinstance(thing, DuelPermanent):
            player.tapped.discard(thing)

    def gain(self, game: Game, thing: Thing) -> float:
        is_tapped = thing in game.players[thing.seat].tapped
        if not isinstance(thing, Creature) or is_tapped == self.taps:
            return 0
        if not self.taps:
            return 0.2
        # Tapping matters to a blocker before an attack, and to one's own creature at any time.
        is_timely = game.phase is Phase.PRECOMBAT_MAIN and game.active.creatures
        return -0.2 * worth.of_thing(game, thing) if is_timely or thing.seat == game.controller.seat else 0


class UntapThing(TapThing):
    name = "untap"
    taps = False


class CreateTokens(Effect):
    name = "create"

    class Options(Model):
        token: Annotated[
            Annotated[str, Tag("value")] | Annotated[TokenScript, Tag("table")], Discriminator(table_or_value)
        ]
        count: Amount = 1
        tapped: bool = False

    def __init__(self, options: Any = None) -> None:
        super().__init__(options)
        self.token = self.options.token

    def __str__(self) -> str:
        keywords = () if isinstance(self.token, str) else self.options.token.keywords
        notes = ", ".join([*keywords, *(["tapped"] if self.options.tapped else [])])
        return f"create {self.options.count} {self.token_card}" + (f" ({notes})" if notes else "")

    def resolve(self, game: Game, target: Thing | None) -> None:
        for _ in range(amount_of(game, self.options.count)):
            zones.enter(game, game.controller, self.token_card, tapped=self.options.tapped)

    def worth(self, game: Game, target: Thing | None) -> float:
        token = self.token_card.permanent(game.controller.seat, 1)
        return amount_of(game, self.options.count) * worth.of_permanent(token, current_stats(game))
