"""The behaviour that makes another way to cast a spell from the words of its cost."""

import re
from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import BeforeValidator

from manakit import Condition, Cost, Face, GiveUp, LandBehavior, Look, Model, PaidWith, Rules, WayToCast
from manakit_lands.options import Flag, Number
from manakit_lands.oracle_text import cards, condition, is_lands

_MANA = r"(?:\{[\dWUBRGCSXP/]+\})+"
_ONE_OR_MORE = BeforeValidator(lambda value: [value] if isinstance(value, str | dict) else value)
_VERBS = "(?i:pay|sacrifice|discard|exile|return|tap|reveal|behold|collect|remove|blight|forage)"


@dataclass
class _WholeCost:
    """All that a way takes. `unread` holds the rest, as clauses of a caveat."""

    mana: str = ""
    life: int = 0
    give_up: list[GiveUp] = field(default_factory=list)
    needs: list[Condition] = field(default_factory=list)
    paid_with: tuple[PaidWith, ...] = ()
    unread: list[str] = field(default_factory=list)


class OtherWay(LandBehavior):
    """Another way to cast the card: for `pay`, or else for its printed cost, with `extra` more or `less`.

    `pay` and `extra` are Oracle text, such as "{1}{U}, Pay 3 life". Each choice that `extra` offers is a way.
    Whatever cannot be read, there or in `when`, becomes the way's caveat.
    """

    name = "way"

    class Options(Model):
        name: str = ""
        pay: str | None = None
        extra: str = ""
        less: Number = 0
        cheapest_mode: Flag = False
        when: Condition | str | None = None
        needs: str = ""
        zone: Literal["hand", "graveyard"] = "hand"
        required: Flag = False
        is_spell: Flag = True
        earliest: Number = 1
        delay: Number = 0
        loses: Annotated[tuple[str, ...], _ONE_OR_MORE] = ()
        effects: Annotated[tuple[GiveUp | Look, ...], _ONE_OR_MORE] = ()

    def rules(self, face: Face) -> Rules:
        options = self.options
        extra = _cheapest_mode(face) if options.cheapest_mode else options.extra
        choices = re.split(rf" and/or (?=\{{)|,? or (?={_VERBS} )", extra)
        rules = Rules()
        for choice in choices:
            name = options.name.lower() or choice.partition(" ")[0].lower().replace("pay", "extra")
            if options.name and len(choices) > 1:
                name = f"{name} {choice}"
            rules = rules.plus(self._way(name, choice, face))
        return rules

    def _way(self, name: str, extra: str, face: Face) -> Rules:
        options = self.options
        # A definition is checked before the card data has given its card a cost or a text.
        if options.pay is None and not face.mana_cost and face.oracle_text:
            raise ValueError("the card has no mana cost, so give pay")
        price = _WholeCost(face.mana_cost if options.pay is None else "")
        # A row that every casting hangs on should measure mana, and not the luck of having a spare creature.
        only_spare_cards = (options.required and " or " not in options.extra) or options.zone == "graveyard"
        for words in filter(None, (options.pay, extra)):
            words = re.sub(r"^(discard .+) and another card", r"\1 and discard a card", words)
            for part in re.split(rf"(?:, | and )(?=\{{|{_VERBS} )", words):
                _add(price, part[0].lower() + part[1:], only_spare_cards)
        if isinstance(options.when, Condition):
            price.needs.append(options.when)
        elif options.when:
            try:
                price.needs.append(condition(options.when))
            except ValueError:
                price.unread.insert(0, f"only if {options.when}")
        caveat = "; ".join([f"needs {options.needs}"] * bool(options.needs) + price.unread)
        if caveat and options.required:
            raise ValueError(f"a required way must be one that a goldfish can take, but this one {caveat}")
        cost = Cost.parse(price.mana or "0")
        if options.less:
            # What comes off a cost with X pays for an X of that much.
            cost = Cost(max(cost.generic - options.less, 0), tuple(s for s in cost.symbols if s != "X"))
        way = WayToCast(
            name=name,
            cost=str(cost),
            life=price.life,
            give_up=tuple(price.give_up),
            when=Condition(all_of=tuple(price.needs))
            if len(price.needs) > 1
            else next(iter(price.needs), None),
            caveat=caveat.replace("~", face.name) or None,
            **{key: getattr(options, key) for key in _AS_GIVEN},
        )
        return Rules(ways=(way,), paid_with=price.paid_with)


_AS_GIVEN = ("zone", "required", "is_spell", "earliest", "delay", "loses", "effects")


def _add(price: _WholeCost, words: str, only_spare_cards: bool) -> None:
    """Add one part of a cost."""
    if found := re.fullmatch(rf"(?:pay )?({_MANA}|(?i:[\dWUBRGCX]+))", words):
        price.mana += f" {found[1]}"
    elif found := re.fullmatch(r"pay (\d+) life", words):
        price.life += int(found[1])
    elif found := re.fullmatch(rf"waterbend ({_MANA})", words):
        # Cards may pay only for the waterbending, which is the same only if it is all of the generic mana.
        if Cost.parse(price.mana or "0").generic:
            price.unread.append("artifacts and creatures may help to pay")
        else:
            price.paid_with = (PaidWith(what=("artifact", "creature")),)
        price.mana += found[1]
    elif not re.fullmatch(r"reveal your hand|have [\w ]+ gain \d+ life", words):
        try:
            _add_cards(price, words, only_spare_cards)
        except ValueError:
            price.unread.append(f"needs you to {words}")


def _add_cards(price: _WholeCost, words: str, only_spare_cards: bool) -> None:
    # Most decks have no card that needs the reader.
    from manakit_lands.sentences.costs import giving_up

    if found := re.fullmatch(r"reveal (an? .+) from your hand|behold an? \w+", words):
        if only_spare_cards:
            raise ValueError("it may not be at hand")
        price.needs.append(Condition(in_hand=cards(found[1])) if found[1] else condition(words))
        return
    # A row takes one of "any number" of cards, and X as whatever that card makes it.
    taken = giving_up.read(words.replace("any number of", "one").replace(" with mana value X", ""))
    if not taken.what:
        raise ValueError("a spell cannot give up itself")
    if only_spare_cards and not _is_spare(taken):
        raise ValueError("it may not be at hand")
    price.give_up.append(taken)


def _is_spare(taken: GiveUp) -> bool:
    """Whether a deck that plays the card can count on having these: lands, any card, or one creature to tap."""
    what = taken.what or ()
    if taken.taken_from == "graveyard" or taken.count > 2:
        return False
    takes_lands = is_lands(what) or not {"land", "permanent"}.isdisjoint(what)
    return takes_lands or (taken.do == "tap" and taken.count == 1)


def _cheapest_mode(face: Face) -> str:
    """Among equals, the one that asks least of colours."""
    costs = re.findall(rf"(?:\+|•[^—•]+—) ({_MANA}) —", face.oracle_text or "")
    if not costs:
        raise ValueError("its text has no modes with costs")
    return str(min(map(Cost.parse, costs), key=lambda cost: (cost.mana_value, len(cost.symbols))))


BEHAVIORS = (OtherWay,)
