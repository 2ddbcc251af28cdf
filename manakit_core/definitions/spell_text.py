"""The rules to play a spell by, from its text, and an account of what they leave out."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import reduce

from manakit_core.cards.effects import ActivatedAbility, AddCounters, GiveUp, PutCard
from manakit_core.cards.mana_ability import Mana
from manakit_core.cards.mana_help import gives_mana
from manakit_core.cards.played import Use
from manakit_core.cards.printed import Card, Face
from manakit_core.cards.quantities import Quantity
from manakit_core.cards.rules import Rules
from manakit_core.cards.sight import parts_of, sight_of
from manakit_core.definitions.casting import read_casting
from manakit_core.definitions.face_rules import FROM_TEXT, FaceRules, name_of_highest_priority
from manakit_core.definitions.oracle import abilities
from manakit_core.definitions.patterns import Reading, TextReader
from manakit_core.definitions.rule_tables import is_cracking
from manakit_core.definitions.uncounted import uncounted_permanents


def spell_rules_from_text(reader: TextReader, card: Card, face: Face, tags: Collection[str]) -> FaceRules:
    """Unread text is passed over, but for what families warn of. That is quoted as left out."""
    whole = _without_idle_rules(reader.read(face, tags))
    casting = read_casting(reader, face, tags, whole.read)
    is_worth_casting = _is_worth_casting(whole.rules)
    drawbacks = reader.warnings("drawback", casting.unread_of(whole.unread), tags) if is_worth_casting else {}
    has_cost = face.mana_cost or any(way.is_playable for way in casting.rules.ways)
    reading = whole
    if drawbacks or not has_cost or not is_worth_casting:
        reading = _keeping(whole, _works_from_hand)
    rules = _cracked_one_way(reading.rules)

    left_out = casting.unsettled_of(reading.unread)
    for read in reading.read:
        left_out += reader.passed_over(read, face, tags)
    missed_mana = reader.warnings("mana", left_out, tags)
    mentions = reader.warnings("mention", left_out, tags) | missed_mana

    reasons = reading.caveats
    if rules.acts_in_play:
        reasons += casting.approximations_in(reading.unread)
    if rules != reading.rules:
        reasons.append("Only the first of its ways to search is used.")
    reasons += [family.table.approximate for family in mentions.values() if family.table.approximate]
    quoted = [text for text in left_out if text in mentions and not mentions[text].table.approximate]
    if _uses_counters(rules):
        quoted += [text for text in left_out if "counter" in text]
    loses_mana = reading is not whole and gives_mana(whole.rules.when_played)
    if loses_mana and drawbacks:
        reasons.append(
            f"It is never cast for mana, as this is not modelled: {_quotes(list(drawbacks)[:1], face)}"
        )
    elif quoted:
        reasons.append(f"Left out: {_quotes(quoted, face)}")
    elif loses_mana:
        reasons.append("It has no mana cost, so it is never cast.")
    if _uses_its_own_tokens(face, tags, rules):
        reasons.append("It could use tokens of its own that are left out.")
    reasons += _unreached_faces(reader, card, tags)

    reason = " ".join(dict.fromkeys(reasons)) or None
    unmodelled_mana = (loses_mana or bool(missed_mana)) and not gives_mana(rules)
    uses = uses_of(reader, face, tags, left_out)
    if not reading.read and not casting.rules.changes_casting:
        return FaceRules(None, None, reason, None, unmodelled_mana, casting.caveat, uses)
    family = name_of_highest_priority(reading.families or casting.reading.families)
    return FaceRules(
        casting.added_to(rules), family, reason, FROM_TEXT, unmodelled_mana, casting.caveat, uses
    )


def with_casting_from_text(
    reader: TextReader, defined: FaceRules, face: Face, tags: Collection[str]
) -> FaceRules:
    """A spell that is defined by name is still cast as its text says, unless its definition speaks of that."""
    assert defined.rules is not None
    found = replace(defined, uses=uses_of(reader, face, tags, left_out=()))
    if defined.rules.changes_casting:
        return found
    casting = read_casting(reader, face, tags)
    return replace(found, rules=casting.added_to(defined.rules), caveat=casting.caveat)


def uses_of(reader: TextReader, face: Face, tags: Collection[str], left_out: Sequence[str]) -> frozenset[Use]:
    # What the rules put in the graveyard is counted, so only the rest is of interest.
    only_if_left_out: set[Use] = {"fills_graveyard"}
    uses = reader.uses(abilities(face), tags)
    if uses & only_if_left_out:
        uses -= only_if_left_out - reader.uses(left_out, tags)
    return frozenset(uses)


def _is_worth_casting(rules: Rules) -> bool:
    own = rules.when_played
    moves_cards = any(each.do in ("draw", "mill", "create") and each.on == "enter" for each in own.effects)
    draws_later = any(effect.do == "draw" for ability in own.abilities for effect in ability.effects)
    return moves_cards or draws_later or gives_mana(own) or bool(own.discounts)


def _keeping(reading: Reading, is_kept: Callable[[Rules], bool]) -> Reading:
    """The same reading, with all the other text taken as unread."""
    kept = [read for read in reading.read if is_kept(read.rules)]
    dropped = [line for read in reading.read if read not in kept for line in read.text.split("\n")]
    return Reading(reduce(Rules.plus, (read.rules for read in kept), Rules()), kept, reading.unread + dropped)


def _without_idle_rules(reading: Reading) -> Reading:
    """An ability does nothing if the counters or the choice that it needs come from unread text."""
    has_counters = reading.rules.counters or any(
        isinstance(part, AddCounters) or (isinstance(part, GiveUp) and part.earns_counters)
        for part in parts_of(reading.rules)
    )
    if not has_counters:
        reading = _keeping(reading, lambda rules: not _uses_counters(rules))
    if not reading.rules.choose:
        reading = _keeping(reading, lambda rules: "chosen" not in repr(rules))
    return reading


def _uses_counters(rules: Rules) -> bool:
    return any(
        (isinstance(part, Mana | ActivatedAbility) and part.counters)
        or (isinstance(part, Quantity) and part.fact == "counters")
        for part in parts_of(rules)
    )


def _works_from_hand(rules: Rules) -> bool:
    """No drawback of casting a card applies to what it does while it is still in hand."""
    effects = [effect for ability in rules.abilities for effect in ability.effects]
    puts_itself_into_play = any(isinstance(effect, PutCard) and not effect.what for effect in effects)
    return rules != Rules() and rules.when_played == Rules() and not puts_itself_into_play


def _cracked_one_way(rules: Rules) -> Rules:
    """A permanent can be sacrificed only once, so one search must not follow another."""
    others = [effect for effect in rules.effects if is_cracking(effect)][1:]
    return rules.model_copy(update={"effects": tuple(e for e in rules.effects if e not in others)})


def _uses_its_own_tokens(face: Face, tags: Collection[str], rules: Rules) -> bool:
    if not gives_mana(rules):
        return False
    tokens = (each for each in uncounted_permanents(face, tags, rules) if "token" in each)
    return any(sight_of(rules).sees_in_play(Face(name=""), token) for token in tokens)


def _unreached_faces(reader: TextReader, card: Card, tags: Collection[str]) -> list[str]:
    """A reason for each face that bears on mana and is reached only in play, as by transforming."""
    return [
        f"It never becomes {face.name}."
        for face in card.faces[len(card.playable_faces) :]
        if face.is_land or any(reader.warnings(of, abilities(face), tags) for of in ("mention", "mana"))
    ]


def _quotes(texts: list[str], face: Face) -> str:
    # A sentence of a mode needs no quoting of its own.
    whole = [text for text in dict.fromkeys(texts) if not any(text in other != text for other in texts)]
    named = (text.removeprefix("• ").removesuffix(".").replace("~", face.name) for text in whole)
    return "; ".join(f"“{text}”" for text in named) + "."
