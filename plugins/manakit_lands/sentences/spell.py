"""Reads an ability of a spell. What cannot help with mana is refused, as each rule slows planning."""

import re
from contextlib import suppress
from itertools import combinations

from manakit import (
    BASIC_LAND_TYPES,
    ActivatedAbility,
    AddCounters,
    AddMana,
    Condition,
    Create,
    Dig,
    Face,
    PutCard,
    Rules,
    Search,
)
from manakit_lands.kinds import Attach, ExtraLandDrop, Untap
from manakit_lands.oracle_text import NONBASIC_LAND_TYPES, cards
from manakit_lands.sentences.ability import read_ability
from manakit_lands.sentences.combat import read_attack
from manakit_lands.sentences.effects import read_effects
from manakit_lands.sentences.static import static

_MODES = re.compile(
    r"(?P<start>.*?)[Cc]hoose (?:one|two|one or both|one or more|up to one)"
    r"(?P<once> that hasn't been chosen this turn)? — • (?P<modes>.+)"
)
_CHAPTERS = re.compile(r"(?P<numerals>[IV]+(?:, [IV]+)*) — (?:[A-Z][\w' ]+ — )?(?P<text>.+)")
_ABILITY = re.compile(
    r'(?P<start>(?:When|Whenever|At) [^,]+, (?:if [^,]+, )?|[^:".]+: |[IV, ]+ — |)'
    r"(?P<sentences>.*?)(?P<limits>\. Activate only [^.]+|)"
)
# A sentence with any of this may cost the player something, limit the rest, or need what a goldfish lacks.
_CATCH = re.compile(
    r"(?i)\b(?:only|no more than|pieces|phases out|can't (?!be countered|block)"
    r"|skip|sacrifice|discard|pay|counter (?:target|up to)|control of|shuffle"
    r"|lose the game|spend|spent to cast ~|roll|flip a coin|vote|untap step|repeat this process until|as you cast"
    r"|(?:destroy|exile|return|tap) (?:all|each|it|that|them|those|an?|~)|damage to each (?:\S+ )?creature"
    r"|(?<!up to one )target [\w ]+ you control|target [\w ,]+ card|creatures get -)"
)
_NUMERALS = ("I", "II", "III", "IV", "V", "VI")
_MAY_HELP = "(?i:add |create |search |untap |land|permanent)"
_LAND_WORDS = {"land", "permanent", *BASIC_LAND_TYPES, *NONBASIC_LAND_TYPES}
# An ability that untaps one of these can lead to mana.
_MANA_SOURCES = {"artifact", "creature", "Elf", "Myr", *_LAND_WORDS}


def read_spell(text: str, face: Face, skips: bool = False, attacks: bool = False) -> Rules:
    """Of several modes, the first that helps is read. With `skips`, sentences that hold no catch may go unread."""
    # A spell that helps with mana is always cast, from hand, and no rule for one spends energy.
    text = re.sub(r" if you cast it(?: from your hand)?,|(?:\.|,? and) [Yy]ou get (?:\{E\})+", "", text)
    plain_tokens = None
    for mode in _modes(text):
        for part in _parts(mode) if skips else [mode]:
            with suppress(ValueError):
                rules = read_attack(part, face) if attacks else _with_attachment(_read(part, face), face)
                if _helps(rules, face):
                    return rules
                if not skips and _only_makes_tokens(rules):
                    plain_tokens = plain_tokens or rules
    if plain_tokens:
        return plain_tokens
    raise ValueError(f"{text[:60]!r} is not an ability that helps with mana, or cannot be read")


def _parts(text: str) -> list[str]:
    """The ability with only some sentences in a row, longest first. Its cost or its trigger always stays."""
    found = _ABILITY.fullmatch(text)
    assert found, "every group may be empty"
    sentences = re.split(r'(?:\.|(?<=\.")) (?:Then )?(?=(?:[^"]*"[^"]*")*[^"]*$)', found["sentences"])
    runs = [
        sentences[first:end]
        for first, end in combinations(range(len(sentences) + 1), 2)
        if not any(map(_CATCH.search, sentences[:first] + sentences[end:]))
    ]
    return [found["start"] + ". ".join(run) + found["limits"] for run in sorted(runs, key=len, reverse=True)]


def _modes(text: str) -> list[str]:
    if not (found := _MODES.fullmatch(text)):
        return [text]
    modes = (re.sub(r"^[\w' ]+ — ", "", mode).removesuffix(".") for mode in found["modes"].split(" • "))
    limit = ". This ability triggers only once each turn" if found["once"] else ""
    return [found["start"] + mode + limit for mode in modes]


def _read(text: str, face: Face) -> Rules:
    if found := _CHAPTERS.fullmatch(text):
        return _chapters(
            [_NUMERALS.index(each) + 1 for each in found["numerals"].split(", ")], found["text"], face
        )
    with suppress(ValueError):
        return static.read(text)
    used_up = re.fullmatch(r"((?:[^:]+, )?)(Sacrifice ~: Add .+)", text)
    if used_up and "{T}" not in (face.oracle_text or ""):
        # It is gone once used, so to tap as well costs it nothing if it need not wait a turn.
        rules = read_ability(f"{used_up[1]}{{T}}, {used_up[2]}", face)
        return rules.plus(Rules(tags=("haste",))) if "Creature" in face.types else rules
    return read_ability(text, face)


def _chapters(chapters: list[int], text: str, face: Face) -> Rules:
    """A Saga's counters are its later turns. Only one line may add them: the first that may help after I."""
    effects = read_effects(text)
    later = [chapter for chapter in chapters if chapter > 1]
    if not later:
        return Rules(effects=tuple(effects))
    earlier = "|".join(_NUMERALS[1 : later[0] - 1])
    if earlier and re.search(rf"\b(?:{earlier})\b.* — .*{_MAY_HELP}", face.oracle_text or ""):
        raise ValueError("an earlier chapter may be counting the turns")
    if later != list(range(later[0], later[-1] + 1)) or any(each.when for each in effects):
        raise ValueError("only chapters in a row, with no condition, are read")
    when = Condition(fact="counters", at_least=later[0] - 2, at_most=later[-1] - 2)
    timed = [each.model_copy(update={"on": "turn", "when": when}) for each in effects]
    timed.append(AddCounters(on="turn", when=Condition(fact="counters", at_most=later[-1] - 2)))
    return Rules(effects=(*effects, *timed) if 1 in chapters else tuple(timed))


def _with_attachment(rules: Rules, face: Face) -> Rules:
    """An Aura or an Equipment is attached only for the sake of a rule on what it is attached to."""
    subjects = [*(grant.to for grant in rules.grants), *(effect.about for effect in rules.effects)]
    if ("enchanted",) not in subjects:
        return rules
    text = face.oracle_text or ""
    if found := re.search(r"(?m)^Enchant ([\w ]+?)(?: you control)?(?: \(.*)?$", text):
        attach = Attach(what=cards(found[1]))
        # A rule that counts creatures is what has plain ones cast.
        if found[1] == "creature":
            attach = attach.model_copy(update={"when": Condition(control=("creature",))})
        return Rules(effects=(attach,)).plus(rules)
    if found := re.search(r"(?m)^Equip (\{\d\})", text):
        equip = ActivatedAbility(
            cost=found[1],
            once_a_turn=True,
            when=Condition(control=("creature",)),
            effects=(Attach(what=("creature",)),),
        )
        return rules.plus(Rules(abilities=(equip,)))
    raise ValueError("nothing says what it is attached to")


def _helps(rules: Rules, face: Face) -> bool:
    if sum(ability.once_a_turn for ability in rules.abilities) > 1:
        raise ValueError("the choices of one ability cannot share its limit of once a turn")
    if rules.mana or rules.grants or rules.discounts or rules.land_drops:
        return True
    if any(
        _leads_to_mana(effect, ability.on, face) for ability in rules.abilities for effect in ability.effects
    ):
        return True
    return any(_leads_to_mana(effect, effect.on, face) for effect in rules.effects)


def _only_makes_tokens(rules: Rules) -> bool:
    """Tokens that come with the card are there to be counted, and cost no planning."""
    return bool(rules.effects) and all(
        isinstance(effect, Create) and effect.on == "enter" and not effect.about for effect in rules.effects
    )


def _leads_to_mana(effect: object, on: str | None, face: Face) -> bool:
    text = face.oracle_text or ""
    if on == "dies" and not re.search(rf"Sacrifice (?:this \w+|~|{re.escape(face.name)})[:,]", text):
        # Nothing dies in a goldfish unless it is sacrificed.
        return False
    outside_main_phase = on in ("upkeep", "end_step")
    if isinstance(effect, Untap):
        if not effect.what:
            return effect.acts_on == "that" or (on != "end_step" and "{T}: Add" in text)
        # A trick that untaps a creature once costs as much mana as it could give.
        is_once = on == "enter" and not effect.about
        sources = _MANA_SOURCES - {"creature"} if is_once else _MANA_SOURCES
        return not outside_main_phase and _names_one_of(sources, effect.what)
    if isinstance(effect, AddMana):
        return not outside_main_phase
    if isinstance(effect, Dig):
        return _names_one_of(_LAND_WORDS, effect.find)
    if isinstance(effect, PutCard):
        return effect.what is not None
    if isinstance(effect, Create):
        return bool(effect.mana or effect.abilities)
    if isinstance(effect, AddCounters):
        return bool(re.search(r"counters? from [^:.]+: (?:Add|Search)|[Aa]dd [^.]+ counters? on", text))
    return isinstance(effect, Search | ExtraLandDrop)


def _names_one_of(words: set[str], match: tuple[str, ...]) -> bool:
    return any(not words.isdisjoint(phrase.split()) for phrase in match)
