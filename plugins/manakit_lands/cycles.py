"""The behaviours of the great land cycles. Most need only their colours."""

from manakit import BASIC_LAND_TYPES, Condition, Face, LandBehavior, Mana, Model, Rules, Search
from manakit_lands.options import (
    Cards,
    Colors,
    ConditionOption,
    Flag,
    Number,
    land_types,
    taps_for,
    two_colors,
)

COLORLESS = Mana(add=("C",))


class Basic(LandBehavior):
    """Taps for the colour of its land type, or for `colors` if it has none."""

    name = "basic"

    class Options(Model):
        colors: Colors = ()

    def rules(self, face: Face) -> Rules:
        return Rules(mana=_required_mana(self.options.colors, face))


class Dual(LandBehavior):
    """Enters untapped and taps for any of its colours, at a price in `life`. `colorless` is free."""

    name = "dual"

    class Options(Model):
        colors: Colors = ()
        life: Number = 0
        colorless: Flag = False

    def rules(self, face: Face) -> Rules:
        free = (COLORLESS,) if self.options.colorless else ()
        return Rules(mana=free + _required_mana(self.options.colors, face, self.options.life))


class Tapped(LandBehavior):
    """Enters tapped: always, `unless` a condition holds, or unless life is paid."""

    name = "tapped"

    class Options(Model):
        colors: Colors = ()
        unless: ConditionOption | None = None
        unless_life: Number = 0

    def rules(self, face: Face) -> Rules:
        options = self.options
        mana = taps_for(options.colors, face)
        return Rules(enters_tapped=True, unless=options.unless, unless_life=options.unless_life, mana=mana)


class CheckLand(LandBehavior):
    """Enters tapped unless you control, or `reveal`, what it `needs`: by default its colours' land types."""

    name = "check"

    class Options(Model):
        colors: Colors = ()
        needs: Cards = ()
        reveal: Flag = False

    def rules(self, face: Face) -> Rules:
        needs = self.options.needs or land_types(self.options.colors)
        unless = Condition(in_hand=needs) if self.options.reveal else Condition(control=needs)
        return Rules(enters_tapped=True, unless=unless, mana=taps_for(self.options.colors, face))


class Fetch(LandBehavior):
    """Is cracked for the lands in `find`, or for lands with the types of its `colors`."""

    name = "fetch"

    class Options(Model):
        colors: Colors = ()
        basic: Flag = False
        find: Cards = ()
        count: Number = 1
        tapped: Flag = False
        untap_if: ConditionOption | None = None
        pay: str = ""
        life: Number = 0
        crack: Flag = True

    def rules(self, face: Face) -> Rules:
        options = self.options
        prefix = "basic " if options.basic else ""
        search = Search(
            find=options.find or tuple(prefix + name for name in land_types(options.colors)),
            count=options.count,
            tapped=options.tapped,
            untap_if=options.untap_if,
            crack=options.crack,
            cost=options.pay,
            life=options.life,
        )
        return Rules(effects=(search,))


class Filter(LandBehavior):
    """Turns any mana into both its colours or, if `hybrid`, one of its colours into any two of them."""

    name = "filter"

    class Options(Model):
        colors: Colors
        hybrid: Flag = False

    def rules(self, face: Face) -> Rules:
        a, b = two_colors(self.options.colors)
        if self.options.hybrid:
            return Rules(mana=(COLORLESS, Mana(add=(a + a, a + b, b + b), cost=f"{{{a}/{b}}}")))
        return Rules(mana=(Mana(add=(a + b,), cost="{1}"),))


class Verge(LandBehavior):
    """Always makes its first colour, and its second beside a land with the type of either."""

    name = "verge"

    class Options(Model):
        colors: Colors

    def rules(self, face: Face) -> Rules:
        first, second = two_colors(self.options.colors)
        gate = Condition(control=land_types(self.options.colors))
        return Rules(mana=(Mana(add=(first,)), Mana(add=(second,), when=gate)))


class Modal(LandBehavior):
    """One land face of a two-faced card. It may enter `tapped`, or tapped unless life is paid."""

    name = "modal"

    class Options(Model):
        colors: Colors
        tapped: Flag = False
        unless_life: Number = 0

    def rules(self, face: Face) -> Rules:
        life = self.options.unless_life
        mana = _required_mana(self.options.colors, face)
        return Rules(enters_tapped=self.options.tapped or life > 0, unless_life=life, mana=mana)


def _required_mana(colors: tuple[str, ...], face: Face, life: int = 0) -> tuple[Mana, ...]:
    if not colors and not BASIC_LAND_TYPES.keys() & set(face.types):
        raise ValueError("give colors, or a type with a basic land type in it")
    return taps_for(colors, face, life)


BEHAVIORS = (Basic, Dual, Tapped, CheckLand, Fetch, Filter, Verge, Modal)
