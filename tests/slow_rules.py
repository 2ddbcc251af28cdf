"""A turn the slow, obvious way: every legal move, with none pruned and none merged.

They are the real rules, within docs/model.md: only mana abilities are used while something waits to resolve.
"""

from itertools import permutations

from manakit import ActivatedAbility
from slow_effects import SlowEffects
from slow_mana import fits, price, reduced, spend, with_choice
from slow_state import (
    Pending,
    Permanent,
    added,
    changed,
    is_quiet,
    plus,
    present,
    reachable,
    removed,
    tidy,
    with_permanent,
)

# The model ends a loop after this many uses of one permanent's abilities, unless it gains mana.
MOST_USES = 5
MOST_X = 10


def is_mana_ability(ability):
    return ability.on is None and all(effect.do == "add" for effect in ability.effects)


def is_additional_cost(effect):
    """For an instant or sorcery, which does nothing if it is refused."""
    return vars(effect).get("or_else") == "never_enters"


class SlowRules(SlowEffects):
    def moves(self, game, may_cast=lambda name, game: False):
        """Every game that one decision leads to, short of ending the phase."""
        if game.triggered and not (game.stack and game.stack[0].started):
            for order in set(permutations(game.triggered)):
                yield game._replace(stack=order + game.stack, triggered=())
            return
        if game.stack or game.phase == "turn":
            yield from self.activations(game)
        for after in self._resolve_next(game) if game.stack else self._plays(game, may_cast):
            yield from self.settled(after)

    def activations(self, game):
        """Every game that one mana ability leads to."""
        yield from self.mana_activations(game)
        for start, source, ability in self._abilities(game):
            if is_mana_ability(ability):
                for after in self._activate(start, source, ability):
                    yield from self.settled(after)

    def wants_card(self, game):
        """Whether the next thing to happen needs a card that the player has not seen."""
        wanted = min(game.to_draw, 1)
        if (
            not wanted
            and game.stack
            and game.stack[0].steps
            and (game.stack[0].started or not game.triggered)
        ):
            item = game.stack[0]
            effect = self.numbered[item.steps[0]]
            action = vars(effect).get("do")
            if action in ("scry", "surveil", "mill", "dig") and self.holds(effect.when, game, item.source):
                wanted = effect.depth if action == "dig" else effect.count * item.x
        return len(game.top) < wanted and bool(game.library or game.bottom)

    def next_phase(self, game):
        """On to the next main phase, or to a step before it in which something triggers."""
        game = game._replace(pool=())
        match game.phase:
            case "turn":
                game = game._replace(phase="end_step")
            case "end_step" | "opening":
                game = self._untap_step(game)._replace(phase="upkeep")
            case "upkeep":
                game = game._replace(phase="turn", to_draw=int(game.turn > 1 or self.table.on_the_draw))
        game = tidy(added(game, "triggered", *self.triggers(game, game.phase)))
        return self.next_phase(game) if is_quiet(game) and game.phase != "turn" else game

    def _untap_step(self, game):
        board = []
        for each, traits in zip(game.board, self.traits(game), strict=True):
            tapped = each.tapped and (each.skips_untap or traits.rules.never_untaps)
            board.append(each._replace(tapped=tapped, skips_untap=False, has_haste=False, new=False, used=()))
        return game._replace(board=tuple(board), turn=game.turn + 1, lands_played=0, extra_land_drops=0)

    def _plays(self, game, may_cast):
        moment = {"turn": None, "opening": "opening"}.get(game.phase, "never")
        for start, source, ability in self._abilities(game):
            if ability.on == moment and not is_mana_ability(ability):
                yield from self._activate(start, source, ability)
        if game.phase != "turn":
            return
        yield from self._later_cracks(game)
        more_lands = game.extra_land_drops + sum(self.traits(game)[p].rules.land_drops for p in present(game))
        for card in set(game.hand):
            for name in self.faces_of[card]:
                face = self.faces[name]
                if "land" in face.tags and game.lands_played <= more_lands:
                    yield from self._play_land(removed(game, "hand", card), Permanent(name, card))
                if face.cost and may_cast(name, game):
                    yield from self._cast(removed(game, "hand", card), Permanent(name, card, absent=True))
                for cycling in face.rules.cycling:
                    for pool in spend(game.pool, price(cycling.cost)):
                        paid = added(removed(game, "hand", card)._replace(pool=pool), "graveyard", card)
                        yield from (
                            added(each, "hand", *found) for each, found in self.finds(paid, cycling.find, 1)
                        )

    def _later_cracks(self, game):
        """As in the model, a true fetch land is cracked as it enters or not at all."""
        for place in present(game):
            tags, rules, _, _ = self.traits(game)[place]
            for effect in rules.effects:
                if effect.do != "search" or not effect.crack:
                    continue
                can_wait = "land" not in tags or rules.mana or effect.cost or rules.enters_tapped
                if can_wait and self.holds(effect.when, game, place):
                    yield from self.crack(game, place, effect)

    def _play_land(self, game, land):
        triggers = self.triggers(game, "land_drop")
        game = game._replace(
            lands_played=game.lands_played + 1,
            turns_with_a_land=game.turns_with_a_land + (game.lands_played == 0),
        )
        return self.enter(added(game, "triggered", *triggers), [land])

    def payments(self, game, name):
        """Every game in which the spell has been paid for. Rule 601.2f: its cost is fixed before mana is made."""
        face = self.faces[name]
        discount = self._discount(game, name)
        for each in reachable([game], self.activations) if discount else [game]:
            cost = reduced(face.cost, discount) if discount else face.cost
            yield from (each._replace(pool=pool) for pool in spend(each.pool, cost, face.tags))

    def can_pay(self, game, name):
        return any(any(self.payments(each, name)) for each in reachable([game], self.activations))

    def _discount(self, game, name):
        face = self.faces[name]
        offers = [
            (place, each)
            for place in present(game)
            for each in self.traits(game)[place].rules.discounts
            if each.spells and fits(with_choice(each.spells, game.board[place].chosen), face.tags)
        ]
        if face.rules.discounts:
            game, spell = with_permanent(game, Permanent(name, absent=True))
            offers += [(spell, each) for each in face.rules.discounts if not each.spells]
        valid = ((source, each) for source, each in offers if self.holds(each.when, game, source))
        return sum(each.amount * self.count(each.times, game, source) for source, each in valid)

    def _cast(self, game, spell):
        face = self.faces[spell.name]
        own = [effect for effect in face.rules.effects if effect.on == "enter" and not effect.about]
        effects = [] if "permanent" in face.tags else own
        steps = tuple(self.number(effect) for effect in effects if not is_additional_cost(effect))
        for paid in self.payments(game, spell.name):
            paid, source = with_permanent(paid, spell)
            if any(each.do == "attach" and not self.matching(paid, source, each.what) for each in own):
                continue
            for after in self._give_up_all(paid, source, filter(is_additional_cost, effects)):
                yield after._replace(
                    stack=(Pending(source, steps, is_spell=True),),
                    triggered=plus(after.triggered, *self.triggers(after, "cast", spell=face)),
                    spells_cast=game.spells_cast + 1,
                    mana_spent=game.mana_spent + face.cost.mana_value,
                )

    def _give_up_all(self, game, source, costs):
        games = [game]
        for cost in costs:
            games = [after for each in games for after in self.give_up(each, source, cost)]
        return games

    def _abilities(self, game):
        """Each activated ability with its source, and the game in which that has a place."""
        if not any(face.rules.abilities for face in self.faces.values()):
            return
        for place in present(game):
            for ability in self.activated_abilities(game, place):
                yield game, place, ability
        for zone in ("hand", "graveyard"):
            for card in set(getattr(game, zone)):
                for name in self.faces_of[card]:
                    for ability in self.faces[name].rules.abilities:
                        if ability.zone == zone:
                            yield *with_permanent(game, Permanent(name, card, absent=True)), ability

    def _activate(self, game, source, ability):
        own, number = game.board[source], self.number(ability)
        if ability.tap and not self.can_tap(game, source):
            return
        if len(own.used) == MOST_USES or (ability.once_a_turn and number in own.used):
            return
        if not self.holds(ability.when, game, source):
            return
        has_x = ability.counters == "X" or "X" in ability.cost
        for x in range(1, MOST_X + 1) if has_x else [1]:
            left = own.counters - (x if ability.counters == "X" else ability.counters)
            for pool in spend(game.pool, price(ability.cost, x)) if left >= 0 else ():
                paid = changed(
                    game, source, tapped=own.tapped or ability.tap, counters=left, used=plus(own.used, number)
                )
                paid = self._take_the_card(paid._replace(pool=pool), source, ability)
                for after in self._give_up_all(paid, source, ability.give_up):
                    if is_mana_ability(ability):
                        yield from self._add_at_once(after, source, ability, x)
                    else:
                        item = Pending(source, tuple(map(self.number, ability.effects)), x)
                        yield after._replace(stack=(item, *after.stack))

    def _take_the_card(self, game, source, ability):
        if ability.zone == "battlefield":
            return game
        card = game.board[source].card
        game = removed(game, ability.zone, card)
        if any(effect.do == "put" and not effect.what for effect in ability.effects):
            return changed(game, source, is_set_aside=True)
        return added(game, "graveyard", card) if ability.zone == "hand" and not ability.exiles else game

    def _add_at_once(self, game, source, ability, x):
        ways = [()]
        for effect in ability.effects:
            if self.holds(effect.when, game, source):
                runs = self.runs_added(game, source, effect, x)
                ways = [way + self.units(game, source, run, effect.only_for) for way in ways for run in runs]
        for made in ways:
            run = [unit.kind for unit in made] if ability.tap else []
            yield from (added(each, "pool", *game.pool, *made) for each in self.tapped_for(game, source, run))

    def _resolve_next(self, game):
        item, *below = game.stack
        rest = item._replace(steps=item.steps[1:], started=True)
        game = game._replace(stack=(rest, *below) if rest.steps else tuple(below))
        games = [game]
        if item.steps:
            step = self.numbered[item.steps[0]]
            if isinstance(step, ActivatedAbility):
                games += self._activate(game, item.source, step)
            elif self.holds(step.when, game, item.source):
                games = self.resolve(game, item.source, step, item.x)
        if rest.steps or not item.is_spell:
            return games
        spell = game.board[item.source]
        if "permanent" in self.faces[spell.name].tags:
            return self.enter(game, [Permanent(spell.name, spell.card)])
        return [added(each, "graveyard", spell.card) for each in games]
