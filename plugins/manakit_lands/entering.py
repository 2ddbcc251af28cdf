"""Behaviours for what a land asks or does as it enters."""

import re
from typing import Literal

from manakit import Face, GiveUp, LandBehavior, Look, Mana, Model, Pay, Rules
from manakit_lands import oracle_text
from manakit_lands.options import Cards, Colors, ConditionOption, Flag, Number, taps_for


class Sacrifice(LandBehavior):
    """Costs other permanents as it enters."""

    name = "sacrifice"
    action: Literal["sacrifice", "return", "tap"] = "sacrifice"

    class Options(Model):
        what: Cards = ("land",)
        count: Number = 1
        untapped: Flag = False
        or_else: Literal["sacrifice", "never_enters"] | None = None
        colors: Colors = ()

    def rules(self, face: Face) -> Rules:
        price = GiveUp(do=self.action, **self.options.model_dump(exclude={"colors", "together"}))
        return Rules(effects=(price,), mana=taps_for(self.choices(), face))

    def choices(self) -> tuple[str, ...]:
        return tuple(self.options.colors)


class Bounce(Sacrifice):
    """Returns a land to hand as it enters. With `together` it makes all its colours at once."""

    name = "bounce"
    action = "return"

    class Options(Sacrifice.Options):
        together: Flag = False

    def choices(self) -> tuple[str, ...]:
        colors = super().choices()
        return ("".join(colors),) if colors and self.options.together else colors


class Toll(LandBehavior):
    """Is sacrificed unless you `pay` as it enters."""

    name = "toll"

    class Options(Model):
        pay: str

    def rules(self, face: Face) -> Rules:
        return Rules(effects=(Pay(cost=self.options.pay),))


class Fleeting(LandBehavior):
    """Is sacrificed at the end of any turn `when` a condition holds."""

    name = "fleeting"

    class Options(Model):
        when: ConditionOption | None = None

    def rules(self, face: Face) -> Rules:
        return Rules(effects=(GiveUp(do="sacrifice", on="end_step", when=self.options.when),))


class TappedIf(LandBehavior):
    """Enters tapped `when` a condition holds."""

    name = "tapped_if"

    class Options(Model):
        when: ConditionOption

    def rules(self, face: Face) -> Rules:
        return Rules(enters_tapped=True, unless=oracle_text.opposite(self.options.when))


class ScryOrSurveil(LandBehavior):
    """Scries or surveils as it enters."""

    name = "look"

    class Options(Model):
        do: Literal["scry", "surveil"]
        count: Number = 1

    def rules(self, face: Face) -> Rules:
        return Rules(effects=(Look(do=self.options.do, count=self.options.count),))


class ChooseColor(LandBehavior):
    """Has a colour chosen as it enters. With `colors` it taps for that one of its own or the chosen one."""

    name = "choose_color"

    class Options(Model):
        colors: Colors = ()
        other_than: Literal["white", "blue", "black", "red", "green"] | None = None
        tapped: Flag = False

    def rules(self, face: Face) -> Rules:
        options = self.options
        barred = {*options.colors, oracle_text.COLOR_WORDS.get(options.other_than)} - {None}
        allowed = tuple(color for color in oracle_text.COLORS if color not in barred) if barred else ()
        mana = (Mana(add=(*options.colors, "chosen")),) if options.colors else ()
        return Rules(choose="color", choose_from=allowed, enters_tapped=options.tapped, mana=mana)


class ChooseTribe(LandBehavior):
    """Has a creature type chosen as it enters, from `among` if that is given."""

    name = "choose_tribe"

    class Options(Model):
        among: str = ""

    def rules(self, face: Face) -> Rules:
        return Rules(choose="creature_type", choose_from=tuple(re.findall(r"[A-Z]\w+", self.options.among)))


class Counters(LandBehavior):
    """Enters with counters for its mana abilities to spend."""

    name = "counters"

    class Options(Model):
        count: Number
        tapped: Flag = False

    def rules(self, face: Face) -> Rules:
        return Rules(counters=self.options.count, enters_tapped=self.options.tapped)


BEHAVIORS = (Sacrifice, Bounce, Toll, Fleeting, TappedIf, ScryOrSurveil, ChooseColor, ChooseTribe, Counters)
