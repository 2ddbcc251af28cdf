"""Behaviours for spells that make mana, find lands or draw cards."""

from typing import Literal

from manakit import (
    BASIC_LAND_TYPES,
    AddCounters,
    AddMana,
    Condition,
    Cost,
    Create,
    Cycling,
    Face,
    GiveUp,
    Grant,
    LandBehavior,
    Look,
    Mana,
    Model,
    Rules,
    Search,
)
from manakit_lands.options import Cards, Colors, Flag, Number
from manakit_lands.oracle_text import COLORS

SpellEffect = Search | GiveUp | AddMana | Look | Create

# A Spawn or Scion is sacrificed without tapping, so it is not typed as a creature, which would have to wait.
_TOKENS = {
    "Treasure": (("Artifact", "Treasure"), Mana(add=("any",), sacrifice="always")),
    "Gold": (("Artifact", "Gold"), Mana(add=("any",), sacrifice="always")),
    "Powerstone": (("Artifact", "Powerstone"), Mana(add=("C",), only_for=("artifact",))),
    "Spawn": (("Eldrazi", "Spawn"), Mana(add=("C",), sacrifice="always")),
    "Scion": (("Eldrazi", "Scion"), Mana(add=("C",), sacrifice="always")),
}


class TimedOptions(Model):
    """When effects happen: on casting, unless `landfall` or `each_turn` says otherwise."""

    landfall: Flag = False
    each_turn: Flag = False

    def rules(self, *steps: SpellEffect) -> Rules:
        if self.landfall:
            on = "land_drop"
        elif self.each_turn:
            on = "turn"
        else:
            on = "enter"
        return Rules(effects=tuple(step.model_copy(update={"on": on}) for step in steps))


class Ramp(LandBehavior):
    """Searches for lands. With `split`, one goes onto the battlefield and another to hand."""

    name = "ramp"

    class Options(TimedOptions):
        find: Cards = ("basic land",)
        count: Number = 1
        tapped: Flag = False
        to_hand: Flag = False
        split: Flag = False
        costs_land: Flag = False
        sacrifice: Flag = False
        pay: str = ""
        crack: Flag = False
        next_turn: Flag = False

    def rules(self, face: Face) -> Rules:
        options = self.options
        search = Search(
            find=options.find,
            count=1 if options.split else options.count,
            to="hand" if options.to_hand else "battlefield",
            tapped=options.tapped,
            crack=bool(options.crack or options.pay),
            cost=options.pay,
        )
        if search.crack:
            # The turn's land may be what pays for it, so it is offered again after the land drop.
            later = (search.model_copy(update={"on": on}) for on in ("turn", "land_drop"))
            return Rules(effects=(search, *later))
        if options.next_turn:
            # A counter marks that the search has been made.
            once = {"on": "turn", "when": Condition(fact="counters", at_most=0)}
            return Rules(effects=(search.model_copy(update=once), AddCounters().model_copy(update=once)))
        steps: list[SpellEffect] = [search]
        if options.costs_land:
            steps.insert(0, GiveUp(do="sacrifice", what=("land",), or_else="never_enters"))
        if options.split:
            steps.append(Search(find=options.find, to="hand"))
        if options.sacrifice:
            steps.append(GiveUp(do="sacrifice"))
        rules: Rules = options.rules(*steps)
        return rules


class Ritual(LandBehavior):
    """Adds mana once, without tapping."""

    name = "ritual"

    class Options(TimedOptions):
        colors: Colors

    def rules(self, face: Face) -> Rules:
        choices = self.options.colors
        if len(choices) > 1 and any(len(choice) > 1 for choice in choices):
            raise ValueError("colors: give one amount of mana, or a choice of single mana")
        mana = choices[0] if len(choices) == 1 else f"{{{'/'.join(choices)}}}"
        rules: Rules = self.options.rules(AddMana(mana=mana))
        return rules


class Tokens(LandBehavior):
    """Creates tokens that make mana, and may `draw` first."""

    name = "tokens"

    class Options(TimedOptions):
        token: Literal["Treasure", "Gold", "Powerstone", "Spawn", "Scion"] = "Treasure"
        count: Number = 1
        tapped: Flag = False
        draw: Number = 0

    def rules(self, face: Face) -> Rules:
        options = self.options
        types, mana = _TOKENS[options.token]
        create = Create(
            token=options.token, types=types, mana=(mana,), count=options.count, tapped=options.tapped
        )
        rules: Rules = options.rules(*_looks(draw=options.draw), create)
        return rules


class ExtraLand(LandBehavior):
    """Trades a land in hand for a stand-in on the battlefield, as no effect can put the card itself there."""

    name = "extra_land"

    class Options(Model):
        draw: Number = 0

    def rules(self, face: Face) -> Rules:
        # Only a land with a basic land type is sure to be at least as good as its stand-in.
        price = GiveUp(do="discard", what=tuple(BASIC_LAND_TYPES), or_else="never_enters")
        land = Create(token="land", types=("Land",), mana=(Mana(add=("generic",)),), tapped=True)
        if not {"Instant", "Sorcery"} & set(face.types):
            # A permanent stays even with no land to put down, so a counter marks that there was one.
            price = price.model_copy(update={"or_else": "nothing", "earns_counters": 1})
            land = land.model_copy(update={"when": Condition(fact="counters")})
        return Rules(effects=(*_looks(draw=self.options.draw), price, land))


class Cantrip(LandBehavior):
    """Looks and draws, on a spell of mana value `up_to` or less. `best_of` cards is a scry of one fewer."""

    name = "cantrip"

    class Options(Model):
        scry: Number = 0
        surveil: Number = 0
        best_of: Number = 1
        draw: Number = 0
        then_scry: Number = 0
        up_to: Number = 2

    def rules(self, face: Face) -> Rules:
        options = self.options
        if face.mana_cost and Cost.parse(face.mana_cost).mana_value > options.up_to:
            raise ValueError(f"up_to: the spell costs more than {options.up_to}")
        first = _looks(
            scry=min(options.scry + options.best_of - 1, 4), surveil=options.surveil, draw=options.draw
        )
        return Rules(effects=(*first, *_looks(scry=options.then_scry)))


class AdditionalCost(LandBehavior):
    """An additional cost: without it the spell does nothing."""

    name = "price"

    class Options(Model):
        do: Literal["sacrifice", "discard"]
        what: Cards = ("land", "non-land")
        count: Number = 1

    def rules(self, face: Face) -> Rules:
        return Rules(effects=(GiveUp(**self.options.model_dump(), or_else="never_enters"),))


class Landcycling(LandBehavior):
    """Is discarded, for `pay`, to put a land into hand."""

    name = "landcycling"

    class Options(Model):
        pay: str
        find: str = "basic land"

    def rules(self, face: Face) -> Rules:
        find = self.options.find
        return Rules(
            cycling=(
                Cycling(cost=self.options.pay, find=(find if find in BASIC_LAND_TYPES else find.lower(),)),
            )
        )


class Aura(LandBehavior):
    """The extra mana of an enchanted land, as a permanent of its own that enters tapped."""

    name = "aura"

    class Options(Model):
        colors: Colors
        needs: Cards = ("land",)

    def rules(self, face: Face) -> Rules:
        colors = self.options.colors
        needs = Condition(control=self.options.needs)
        choose: Literal["color"] | None = "color" if "chosen" in colors else None
        return Rules(choose=choose, enters_tapped=True, mana=(Mana(add=colors, when=needs),))


class Boost(LandBehavior):
    """Lets lands of a basic `land_type` tap for its colour and `colors` more."""

    name = "boost"

    class Options(Model):
        land_type: Literal["Plains", "Island", "Swamp", "Mountain", "Forest"]
        colors: Colors

    def rules(self, face: Face) -> Rules:
        land_type = self.options.land_type
        more = Mana(add=tuple(BASIC_LAND_TYPES[land_type] + extra for extra in self.options.colors))
        return Rules(grants=(Grant(to=(land_type,), mana=(more,)),))


class AsPrinted(LandBehavior):
    """Taps for its printed power in one of `colors` or, with none, for each colour in its own cost."""

    name = "as_printed"

    class Options(Model):
        colors: Colors = ()
        pay: str = ""

    def rules(self, face: Face) -> Rules:
        if not self.options.colors:
            return Rules(mana=(Mana(add=("".join(c for c in COLORS if c in face.mana_cost),)),))
        power = int(face.power or 0)
        return Rules(
            mana=(Mana(add=tuple(color * power for color in self.options.colors), cost=self.options.pay),)
        )


def _looks(scry: int = 0, surveil: int = 0, draw: int = 0) -> list[Look]:
    counts = {"scry": scry, "surveil": surveil, "draw": draw}
    return [Look.model_validate({"do": do, "count": count}) for do, count in counts.items() if count]


BEHAVIORS = (Ramp, Ritual, Tokens, ExtraLand, Cantrip, AdditionalCost, Landcycling, Aura, Boost, AsPrinted)
