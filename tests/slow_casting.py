"""Casting the slow, obvious way: each way is a face of its own, and every set of helpers is tried."""

from itertools import product

from manakit import Cost
from slow_board import SlowFace
from slow_mana import GENERIC, Unit, fits, generic_part, reduced, spend
from slow_rules import SlowRules
from slow_state import Permanent, changed, minus, present, reachable, removed, tidy, with_permanent

COLORS = {"white": "W", "blue": "U", "black": "B", "red": "R", "green": "G"}


class SlowCasting(SlowRules):
    def __init__(self, cards, **assumed):
        self.ways = {}
        super().__init__(cards, **assumed)

    def add_card(self, card):
        super().add_card(card)
        for name in list(self.faces_of[card.name]):
            tags, rules, _ = self.faces[name]
            for way in rules.ways:
                other = f"{name} ({way.name})"
                with_more = rules.model_copy(update={"effects": rules.effects + way.effects})
                self.faces[other] = SlowFace(tags - set(way.loses), with_more, Cost.parse(way.cost))
                self.faces_of[card.name].append(other)
                self.ways[other] = way
                if way.required:
                    self.faces[name] = SlowFace(tags, rules)

    def units(self, game, source, run, only_for=None):
        units = super().units(game, source, run, only_for)
        tags = self.traits(game)[source].tags
        limits = {face.rules.mana_from for face in self.faces.values()} - {None}
        return tuple(
            unit._replace(fits=tuple(sorted(limit for limit in limits if fits(limit, tags))))
            for unit in units
        )

    def payments(self, game, name):
        face, way = self.faces[name], self.ways.get(name)
        if not face.cost:
            return
        if not (way or face.rules.paid_with or face.rules.mana_from is not None):
            yield from super().payments(game, name)
            return
        with_spell, spell = with_permanent(game, Permanent(name, absent=True))
        if way and not self.holds(way.when, with_spell, spell):
            return
        cost = reduced(face.cost, self._discount(game, name))
        # Rule 601.2g: mana is made before any cost is paid.
        for made in reachable([game], self.activations):
            for paid in self._pay(made, cost, face):
                with_spell, spell = with_permanent(paid, Permanent(name, absent=True))
                yield from map(tidy, self._give_up_all(with_spell, spell, way.give_up if way else ()))

    def _pay(self, game, cost, face):
        limit = face.rules.mana_from
        usable = tuple(unit for unit in game.pool if limit is None or limit in unit.fits)
        for helped, kinds in self._helpers(game, face.rules.paid_with):
            # Each helper must pay for something, and one with no colour only for generic mana.
            if kinds.count(GENERIC) > generic_part(cost):
                continue
            helping = tuple(Unit(kind, only_for=("non-helper",)) for kind in kinds)
            for left in spend(tuple(sorted(usable + helping)), cost, face.tags):
                if not set(left) & set(helping):
                    yield helped._replace(pool=tuple(sorted(minus(game.pool, *usable) + left)))

    def _helpers(self, game, rules):
        """Each game with some cards tapped or exiled to help, and what each of those pays."""
        options = []
        for place in (place for place in present(game) if not game.board[place].tapped):
            tags = self.traits(game)[place].tags
            fitting = [rule for rule in rules if rule.zone == "battlefield" and fits(rule.what, tags)]
            colors = [COLORS[word] for rule in fitting if rule.pays_colors for word in COLORS.keys() & tags]
            options += [[None, *((place, kind) for kind in (GENERIC, *colors))]] if fitting else []
        phrases = tuple(phrase for rule in rules if rule.zone == "graveyard" for phrase in rule.what)
        options += [[None, (card, GENERIC)] for card in self.cards_in(game.graveyard, phrases)]
        for chosen in product(*options):
            after = game
            for card, _ in filter(None, chosen):
                after = (
                    removed(after, "graveyard", card)
                    if isinstance(card, str)
                    else changed(after, card, tapped=True)
                )
            yield after, [kind for _, kind in filter(None, chosen)]
