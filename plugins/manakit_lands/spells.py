"""Behaviours for spells that make mana, find lands or draw cards."""

import re
from typing import Literal

from manakit import (
    BASIC_LAND_TYPES,
    ActivatedAbility,
    AddCounters,
    AddMana,
    Condition,
    Cost,
    Create,
    Cycling,
    Face,
    GiveUp,
    LandBehavior,
    Look,
    Mana,
    Model,
    PutCard,
    Rules,
    Search,
)
from manakit_lands.kinds import Attach, ExtraLandDrop
from manakit_lands.options import Cards, Colors, Flag, Number
from manakit_lands.oracle_text import ANY_CARD, COLORS

SpellEffect = Search | GiveUp | AddMana | Look | Create

_TOKENS = {
    "Spawn": '0/1 colorless Eldrazi Spawn creature token with "Sacrifice ~: Add {C}."',
    "Scion": '1/1 colorless Eldrazi Scion creature token with "Sacrifice ~: Add {C}."',
}


class SpellAbility(LandBehavior):
    """Whatever the Oracle text in `says` does, if it can help with mana. Its lines are read as one ability.

    The expression `replace` is first replaced `by` other words, which is how an approximation is written. So is
    `skips`, which passes over sentences that cannot be read if they hold no catch. With `attacks` it is a
    trigger on attacking or on combat damage, which is taken to happen on every later turn.
    """

    name = "spell_ability"

    class Options(Model):
        says: str
        replace: str = ""
        by: str = ""
        skips: Flag = False
        errs_low: Flag = False
        attacks: Flag = False

    def rules(self, face: Face) -> Rules:
        # Most decks have no card that needs the reader.
        from manakit_lands.sentences.spell import read_spell

        options = self.options
        try:
            text = re.sub(options.replace, options.by, options.says) if options.replace else options.says
        except (re.error, IndexError) as error:
            raise ValueError(f"replace: not a valid pattern: {error}") from None
        # A goldfish's graveyard is smaller than a real one.
        if not options.errs_low and re.search(
            r"(?<!\bland )cards? (?:in your graveyard|from your graveyard[:,])", text
        ):
            raise ValueError("says: it needs nonland cards in the graveyard, so set errs_low = true")
        return read_spell(text.replace("\n", ". ").removesuffix("."), face, options.skips, options.attacks)


class TimedOptions(Model):
    """When effects happen: on casting, unless `landfall` or `each_turn` says otherwise."""

    landfall: Flag = False
    each_turn: Flag = False

    def rules(self, *steps: SpellEffect) -> Rules:
        timing: dict[str, object] = {}
        if self.landfall:
            timing = {"about": ("land",)}
        elif self.each_turn:
            timing = {"on": "turn"}
        return Rules(effects=tuple(step.model_copy(update=timing) for step in steps))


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
            return Rules(effects=(search,))
        if options.next_turn:
            # A counter marks that the search has been made.
            once = {"on": "turn", "when": Condition(fact="counters", at_most=0)}
            return Rules(effects=(search.model_copy(update=once), AddCounters().model_copy(update=once)))
        steps: list[SpellEffect] = [search]
        if options.costs_land:
            steps.insert(0, GiveUp(do="sacrifice", what=("land",), or_else="never_enters"))
        if options.split:
            steps.append(Search(find=options.find, to="hand"))
        if options.sacrifice and (options.landfall or options.each_turn):
            steps.append(GiveUp(do="sacrifice"))
        elif options.sacrifice:
            return Rules(
                abilities=(ActivatedAbility(give_up=(GiveUp(do="sacrifice"),), effects=tuple(steps)),)
            )
        rules: Rules = options.rules(*steps)
        return rules


class Ritual(LandBehavior):
    """Adds mana once, without tapping."""

    name = "ritual"

    class Options(TimedOptions):
        colors: Colors

    def rules(self, face: Face) -> Rules:
        rules: Rules = self.options.rules(AddMana(mana=_one_amount(self.options.colors)))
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
        from manakit_lands.sentences.tokens import creating

        options = self.options
        token = _TOKENS.get(options.token, f"{options.token} token")
        create = creating.read(f"create {options.count} {'tapped ' if options.tapped else ''}{token}")
        rules: Rules = options.rules(*_looks(draw=options.draw), create)
        return rules


class ExtraLand(LandBehavior):
    """More land drops: on each turn for a permanent, and otherwise on this one. It may `draw` first.

    With `put`, the lands are put from hand onto the battlefield instead, once.
    """

    name = "extra_land"

    class Options(Model):
        draw: Number = 0
        count: Number = 1
        put: Flag = False
        tapped: Flag = False

    def rules(self, face: Face) -> Rules:
        options = self.options
        draws = _looks(draw=options.draw)
        if options.put:
            return Rules(
                effects=(*draws, PutCard(what=("land",), count=options.count, tapped=options.tapped))
            )
        if {"Instant", "Sorcery"} & set(face.types):
            return Rules(effects=(ExtraLandDrop(count=options.count), *draws))
        return Rules(effects=tuple(draws), land_drops=options.count)


class Cantrip(LandBehavior):
    """Mills, looks, draws and discards, on a spell of mana value `up_to` or less.

    `best_of` cards is a scry of one fewer.
    """

    name = "cantrip"

    class Options(Model):
        mill: Number = 0
        scry: Number = 0
        surveil: Number = 0
        best_of: Number = 1
        draw: Number = 0
        then_scry: Number = 0
        discard: Number = 0
        up_to: Number = 2

    def rules(self, face: Face) -> Rules:
        options = self.options
        if face.mana_cost and Cost.parse(face.mana_cost).mana_value > options.up_to:
            raise ValueError(f"up_to: the spell costs more than {options.up_to}")
        first = _looks(
            scry=min(options.scry + options.best_of - 1, 4), surveil=options.surveil, draw=options.draw
        )
        discards = [GiveUp(do="discard", what=ANY_CARD, count=options.discard)] if options.discard else []
        return Rules(effects=(*_looks(mill=options.mill), *first, *_looks(scry=options.then_scry), *discards))


class AdditionalCost(LandBehavior):
    """An additional cost: without it the spell does nothing."""

    name = "price"

    class Options(Model):
        do: Literal["sacrifice", "discard"]
        what: Cards = ANY_CARD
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
    """Stays on a land that it `needs`, which then makes `colors` more when it is tapped for mana."""

    name = "aura"

    class Options(Model):
        colors: Colors
        needs: Cards = ("land",)

    def rules(self, face: Face) -> Rules:
        colors = self.options.colors
        more = AddMana(on="tapped_for_mana", about=("enchanted",), mana=_one_amount(colors))
        choose: Literal["color"] | None = "color" if "chosen" in colors else None
        return Rules(choose=choose, effects=(Attach(what=self.options.needs), more))


class Boost(LandBehavior):
    """Lands of a basic `land_type` make `colors` more when they are tapped for mana."""

    name = "boost"

    class Options(Model):
        land_type: Literal["Plains", "Island", "Swamp", "Mountain", "Forest"]
        colors: Colors

    def rules(self, face: Face) -> Rules:
        mana = _one_amount(self.options.colors)
        return Rules(effects=(AddMana(on="tapped_for_mana", about=(self.options.land_type,), mana=mana),))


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


def _one_amount(choices: tuple[str, ...]) -> str:
    if len(choices) > 1 and any(len(choice) > 1 for choice in choices):
        raise ValueError("colors: give one amount of mana, or a choice of single mana")
    return choices[0] if len(choices) == 1 else f"{{{'/'.join(choices)}}}"


def _looks(mill: int = 0, scry: int = 0, surveil: int = 0, draw: int = 0) -> list[Look]:
    counts = {"mill": mill, "scry": scry, "surveil": surveil, "draw": draw}
    return [Look.model_validate({"do": do, "count": count}) for do, count in counts.items() if count]


BEHAVIORS = (
    SpellAbility,
    Ramp,
    Ritual,
    Tokens,
    ExtraLand,
    Cantrip,
    AdditionalCost,
    Landcycling,
    Aura,
    Boost,
    AsPrinted,
)
