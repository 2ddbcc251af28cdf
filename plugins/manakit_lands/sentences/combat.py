"""Reads a trigger on attacking or on combat damage. To teach it one, add a function under `@attack`.

A goldfish has no blockers, so an attack is an ability that taps a creature as a later main phase begins, when
nothing in play is summoning sick. What it gives could really be used after combat.
"""

import re

from manakit import ActivatedAbility, AddCounters, AddMana, Condition, Face, GiveUp, Rules
from manakit_lands.kinds import Attach, Untap
from manakit_lands.oracle_text import cards
from manakit_lands.sentences.costs import Costs, read_costs
from manakit_lands.sentences.effects import read_effects
from manakit_lands.sentences.wordings import SYMBOLS, Wordings
from manakit_lands.tags import is_attacker

attack = Wordings[Costs]("an attack")

_VICTIM = r"(?:a player(?: or \w+)?|an opponent|one or more players|your opponents)"
_ATTACKS = "attacks?(?: or becomes the target of a spell| or blocks)?|becomes tapped"
_FIGHTS = rf"(?:{_ATTACKS}|deals? (?:combat )?damage to {_VICTIM})"
# Words on the one player who is hit.
_TO_THE_VICTIM = (
    r"that player discards a card and you |tap all lands that player controls and "
    r"| and exile the top card of that player's library| for each opponent dealt damage"
)


def read_attack(text: str, face: Face) -> Rules:
    if granted := re.fullmatch(r'(E\w+ creature) [^"]+"Whenever ~ ([^"]+)\."', text):
        text = f"Whenever {granted[1].lower()} {granted[2]}"
    if not (found := re.fullmatch(r"(Whenever [^,]+), (.+)", text)):
        raise ValueError(f"{text[:60]!r} is not a trigger")
    # A legend may go by the first word of its name.
    event = found[1].replace(f"Whenever {face.name.partition(' ')[0]} ", "Whenever ~ ")
    costs = attack.read(event)
    if "tap" in costs and not is_attacker(face):
        raise ValueError("it may be unable to attack, or to deal damage")
    text = re.sub(_TO_THE_VICTIM, "", found[2]).removesuffix(". This ability triggers only once each turn")
    if paid := re.fullmatch(r"you may ([^.]+)\. (?:If|When) you do, (.+)", text):
        price = read_costs(paid[1])
        if price.keys() & costs.keys():
            raise ValueError("the attack has a cost of that kind already")
        costs |= price
        text = paid[2]
    effects = read_effects(text)
    if any(isinstance(each, AddMana) for each in effects) and not re.search(
        "[Uu]ntil end of turn, you don't lose this mana", text
    ):
        raise ValueError("its mana is gone when combat ends")
    if any(isinstance(each, Untap) and each.what != ("land",) for each in effects):
        raise ValueError("it would untap what has yet to be tapped")
    ability = ActivatedAbility(on="turn", effects=tuple(effects), **costs)
    if "equipped" in event:
        return Rules(abilities=(ability, _equip(face)))
    if "enchanted" in event:
        return Rules(abilities=(ability,), effects=(Attach(what=("attacker",)),))
    return Rules(abilities=(ability,))


def _equip(face: Face) -> ActivatedAbility:
    """The cost is paid once, and a counter remembers that."""
    if not (found := re.search(rf"(?m)^Equip ({SYMBOLS})", face.oracle_text or "")):
        raise ValueError("its equip cost is not mana")
    when = Condition(all_of=(Condition(fact="counters", at_most=0), Condition(control=("attacker",))))
    return ActivatedAbility(cost=found[1], when=when, effects=(AddCounters(),))


@attack(f"whenever ~ {_FIGHTS}")
def _itself() -> Costs:
    return {"tap": True}


@attack(
    "whenever you attack(?: a player| with one or more creatures)?",
    f"whenever enchanted creature {_FIGHTS}",
    f"whenever (?:an?|one or more) (?P<what>.+) you control {_FIGHTS}",
)
def _any_creature(what: str = "creature") -> Costs:
    match = tuple(f"{phrase} attacker".replace("creature ", "") for phrase in cards(what))
    return {"give_up": (GiveUp(do="tap", what=match, untapped=True),)}


@attack(f"whenever equipped creature {_FIGHTS}")
def _equipped_creature() -> Costs:
    return _any_creature() | {"when": Condition(fact="counters")}
