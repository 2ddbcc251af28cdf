"""Whether a card can give more mana than a land a turn does. It errs towards saying yes."""

from manakit_core.base.errors import ManakitError
from manakit_core.base.model import Model
from manakit_core.cards.costs import Cost
from manakit_core.cards.effects import ActivatedAbility, AddMana, Dig, EffectKind, PutCard, Search
from manakit_core.cards.mana_ability import Mana
from manakit_core.cards.played import PlayedCard, PlayedFace
from manakit_core.cards.rules import Discount, Rules
from manakit_core.cards.sight import parts_of


def ramps_from(card: PlayedCard, lands_only: bool = False) -> int | None:
    """The first turn on which it could, or None if it never does."""
    turns = [
        1 if face.face.is_land else _first_turn(face, face.rules)
        for face in card.faces
        if face.rules
        and (_land_ramps(face) if face.face.is_land else not lands_only and _spell_ramps(face.rules))
    ]
    return min(turns, default=None)


def is_lasting_ramp(card: PlayedCard) -> bool:
    """Whether its mana comes turn after turn, as a ritual's or a Treasure's does not."""
    if ramps_from(card) is None:
        return False
    parts = [part for face in card.faces if face.rules for part in parts_of(face.rules)]
    stays = any("permanent" in face.tags and face.rules and face.rules.acts_in_play for face in card.faces)
    is_spent = any(isinstance(part, Mana) and part.sacrifice != "never" for part in parts)
    return (stays and not is_spent) or any(isinstance(part, Search | Dig | PutCard) for part in parts)


def _land_ramps(face: PlayedFace) -> bool:
    rules, summary = face.rules or Rules(), face.summary()
    # A land that takes another's place, as a bounce land does, only catches up.
    if any(output.net > 1 for output in summary.taps) and not any(
        each.do == "return" for each in summary.demands
    ):
        return True
    grows = any(each.times or each.for_each for each in rules.all_mana)
    return grows or any(each.spells for each in rules.discounts) or _adds_mana_once(face)


def _adds_mana_once(face: PlayedFace) -> bool:
    return any(output.origin == "once" and output.net > 1 for output in face.summary().outputs)


def _spell_ramps(rules: Rules) -> bool:
    return bool(rules.land_drops) or any(map(_adds_mana, parts_of(rules)))


def _adds_mana(part: Model) -> bool:
    match part:
        case Mana():
            return max(map(len, part.choices)) > Cost.parse(part.cost or "0").mana_value or bool(part.times)
        case Search() | Dig():
            return part.to == "battlefield"
        case PutCard():
            return part.to == "battlefield" and part.what is not None
        case Discount():
            return part.spells is not None
    return isinstance(part, AddMana | EffectKind)


def _first_turn(face: PlayedFace, rules: Rules) -> int:
    works_uncast = any(
        isinstance(part, ActivatedAbility) and part.zone != "battlefield" for part in parts_of(rules)
    )
    if works_uncast or rules.changes_casting:
        return 1
    try:
        return max(len(Cost.parse(face.face.mana_cost or "0", 0).ways()[0]), 1)
    except ManakitError:
        return 1
