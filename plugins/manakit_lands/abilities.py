"""Behaviours that build one ability at a time, for lands that belong to no cycle."""

import re
from typing import Literal

from manakit import Face, Grant, LandBehavior, Mana, Model, Rules
from manakit_lands.options import Cards, Colors, ConditionOption, Flag, Lines, Number
from manakit_lands.oracle_text import opposite


class ManaAbility(LandBehavior):
    """One mana ability, with any price, condition and restriction."""

    name = "mana"

    class Options(Model):
        colors: Colors
        pay: str = ""
        life: Number = 0
        damage: Number = 0
        remove: Number = 0
        sacrifice: Flag = False
        runs_out: Flag = False
        exert: Flag = False
        stays_tapped: Flag = False
        for_each: Cards | None = None
        other: Flag = False
        could_be_made_by: Cards | None = None
        only_for: Cards | None = None
        when: ConditionOption | None = None

    def rules(self, face: Face) -> Rules:
        options = self.options
        sacrifice: Literal["always", "when_empty", "never"] = "never"
        if options.sacrifice:
            sacrifice = "always"
        elif options.runs_out:
            sacrifice = "when_empty"
        ability = Mana(
            add=options.colors,
            cost=options.pay,
            life=options.life + options.damage,
            counters=options.remove,
            sacrifice=sacrifice,
            skips_untap=options.exert or options.stays_tapped,
            for_each=options.for_each,
            other=options.other,
            could_be_made_by=options.could_be_made_by,
            only_for=options.only_for,
            when=options.when,
        )
        return Rules(mana=(ability,))


class Upgrade(LandBehavior):
    """Makes `colors`, or something else `instead` when a condition holds."""

    name = "upgrade"

    class Options(Model):
        colors: Colors
        instead: Colors
        when: ConditionOption

    def rules(self, face: Face) -> Rules:
        options = self.options
        usual = Mana(add=options.colors)
        better = Mana(add=options.instead, when=options.when)
        # More of the same mana is never worse, so the usual ability need not be switched off.
        if not all(any(old in new for new in options.instead) for old in options.colors):
            usual = Mana(add=options.colors, when=opposite(options.when))
        return Rules(mana=(usual, better))


class GrantToLands(LandBehavior):
    """Gives other lands a type or a mana ability, or lets them enter untapped."""

    name = "grant"

    class Options(Model):
        to: Cards = ("land",)
        other: Flag = False
        land_type: str | None = None
        colors: Colors = ()
        life: Number = 0
        untapped: Flag = False
        when: ConditionOption | None = None

    def rules(self, face: Face) -> Rules:
        options = self.options
        grant = Grant(
            to=options.to,
            other=options.other,
            types=(options.land_type,) if options.land_type else (),
            mana=(Mana(add=options.colors, life=options.life),) if options.colors else (),
            enter_untapped=options.untapped,
            when=options.when,
        )
        return Rules(grants=(grant,))


class AnyAbility(LandBehavior):
    """Whatever the Oracle text in `says` does: activated and triggered abilities, or a spell's effects.

    A goldfish's graveyard is smaller than a real one. So text that needs nonland cards there is refused, unless
    `errs_low` accepts that.
    """

    name = "ability"

    class Options(Model):
        says: Lines
        errs_low: Flag = False

    def rules(self, face: Face) -> Rules:
        # Most decks have no card that needs the reader.
        from manakit_lands.sentences.ability import read_ability

        rules = Rules()
        for text in self.options.says:
            if not self.options.errs_low and re.search(
                r"(?<!\bland )cards? (?:in|from) your graveyard", text
            ):
                raise ValueError("says: it needs nonland cards in the graveyard, so set errs_low = true")
            rules = rules.plus(read_ability(text.removesuffix("."), face))
        return rules


BEHAVIORS = (AnyAbility, ManaAbility, Upgrade, GrantToLands)
