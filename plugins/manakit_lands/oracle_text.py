"""Turns phrases of Oracle text into the rule vocabulary. What is not understood raises `ValueError`."""

import re
from itertools import combinations

from manakit import BASIC_LAND_TYPES, Condition
from manakit_lands.kinds import CardTypes, LandsBehind

COLORS = "WUBRG"
ANY_CARD = ("land", "non-land")
COLOR_WORDS = dict(zip(("white", "blue", "black", "red", "green"), COLORS, strict=True))
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_OR = r",? or |, "

# Lower-case words that are tags. Any other, such as "kicked", asks something that tags cannot tell.
_QUALITIES = {
    *("artifact", "battle", "creature", "enchantment", "instant", "land", "planeswalker", "sorcery"),
    *("basic", "legendary", "snow", "permanent", "colorless", "monocolored", "multicolored", "devoid"),
    *("defender", "flying", "commander", "token", *COLOR_WORDS),
}
NONBASIC_LAND_TYPES = (
    *("Cave", "Desert", "Gate", "Lair", "Locus", "Mine", "Planet", "Power-Plant", "Sphere", "Tower", "Town"),
    "Urza's",
)
# A changeling has every subtype but these.
_NOT_CREATURE_TYPES = {
    *BASIC_LAND_TYPES,
    *NONBASIC_LAND_TYPES,
    *("Adventure", "Arcane", "Aura", "Class", "Clue", "Curse", "Equipment", "Food", "Lesson"),
    *("Omen", "Room", "Saga", "Shrine", "Spacecraft", "Trap", "Treasure", "Vehicle"),
}
_PLURAL = re.compile(r"(.+[^us'])s")
# Types whose singular ends in s.
_NOT_PLURAL = {"Astartes", "Aurochs", "Bolas", "Custodes", "Cyclops", "Plains", "Thalakos"}
# Plurals that are not just the singular with an s, or with -ves for -f.
_IRREGULAR = {
    "Allies": "Ally", "Armies": "Army", "Foxes": "Fox", "Fungi": "Fungus", "Harpies": "Harpy", "Heroes": "Hero",
    "Homunculi": "Homunculus", "Leeches": "Leech", "Mercenaries": "Mercenary", "Mice": "Mouse",
    "Octopuses": "Octopus", "Oxen": "Ox", "Pegasi": "Pegasus", "Phoenixes": "Phoenix", "Sphinxes": "Sphinx",
    "Spies": "Spy", "sorceries": "sorcery",
}  # fmt: skip
_MANA_PHRASES = {
    "one mana of any color": ("any",),
    "one mana of the chosen color": ("chosen",),
    "one mana of any color in your commander's color identity": ("identity",),
    "two mana of different colors": tuple(a + b for a, b in combinations(COLORS, 2)),
}


def number(text: str) -> int:
    if text in ("a", "an"):
        return 1
    return _NUMBERS.index(text) if text in _NUMBERS else int(text)


def mana_choices(text: str) -> tuple[str, ...]:
    """`{W}{W} or {U}` is `("WW", "U")`."""
    if found := re.fullmatch(r"(\w+) mana in any combination of (\{.+\})", text):
        return (f"{{{'/'.join(re.findall('[WUBRGC]', found[2]))}}}" * number(found[1]),)
    return tuple(choice for part in re.split(_OR, text) for choice in _mana(part))


def _mana(text: str) -> tuple[str, ...]:
    if text in _MANA_PHRASES:
        return _MANA_PHRASES[text]
    if re.fullmatch(r"(\{[WUBRGC]\})+", text):
        return (re.sub("[{}]", "", text),)
    if found := re.fullmatch(r"(\w+) \{([WUBRGC])\}", text):
        return (found[2] * number(found[1]),)
    if found := re.fullmatch(r"(\w+) mana of any one color", text):
        return tuple(color * number(found[1]) for color in COLORS)
    if found := re.fullmatch(r"(\w+) mana of the chosen color", text):
        return ("{chosen}" * number(found[1]),)
    if found := re.fullmatch(r"(\w+) mana in any combination of colors", text):
        return ("{any}" * number(found[1]),)
    raise ValueError(f"{text!r} is not mana")


def cards(text: str) -> tuple[str, ...]:
    """`a basic Plains or Island card` is `("basic Plains", "basic Island")`."""
    text = re.sub(r"\bland cards? with a basic land type", ", ".join(BASIC_LAND_TYPES), text)
    # Each "card" ends an item, so "basic land card or Gate card" asks for no basic Gate.
    text = re.sub(r"\b(cards?) (?:and/)?or (?!an? )", r"\1 or a ", text).replace("and/or", "or")
    text = re.sub(r"(?<=creature)(?:s| spells?)? with (?=defender|flying)", " ", text)
    text = text.replace("your commander", "commander")
    text = re.sub(r"\binstant and sorcery", "instant or sorcery", text)
    text = re.sub(r"\b(non\w+), (?=non)", r"\1 ", text)
    text = re.sub(r"\bhistoric(?: permanent)?", "artifact or legendary or Saga", text)
    text = re.sub(r"\boutlaw", "Assassin or Mercenary or Pirate or Rogue or Warlock", text)
    text = re.sub(r"\bspell with devoid", "devoid", text)
    text = re.sub(r"\b(?:spell|card)s? of the chosen type", "chosen", text)
    parts = [part.split() for part in re.split(_OR, text)]
    phrases = [[_word(w) for w in part if w not in ("a", "an") and not _is_filler(w)] for part in parts]
    if not all(phrases):
        raise ValueError(f"{text!r} names no kind of card")
    if len(phrases) > 1 and not any(part[0] in ("a", "an") for part in parts[1:]):
        # One article covers the list, so its first adjectives, or its last noun, go with every item.
        first, last = phrases[0], phrases[-1]
        if all(len(words) == 1 for words in phrases[1:]):
            phrases[1:] = [[w for w in first[:-1] if w in _QUALITIES] + words for words in phrases[1:]]
        elif all(len(words) == 1 for words in phrases[:-1]) and last[0] != "basic":
            phrases[:-1] = [words + [w for w in last[1:] if w in _QUALITIES] for words in phrases[:-1]]
    return tuple(dict.fromkeys(" ".join(words) for words in phrases + _changelings(phrases)))


def is_lands(match: tuple[str, ...]) -> bool:
    """Whether every card that fits is a land."""
    words = {"land", *BASIC_LAND_TYPES, *NONBASIC_LAND_TYPES}
    return not any(words.isdisjoint(phrase.split()) for phrase in match)


def _is_filler(word: str) -> bool:
    return word.removesuffix("s") in ("card", "spell")


def _word(word: str) -> str:
    if word in _IRREGULAR:
        word = _IRREGULAR[word]
    elif word not in _NOT_PLURAL and (plural := _PLURAL.fullmatch(word)):
        word = re.sub("(?<=[lr])ve$", "f", plural[1])
    if word.lower() in _QUALITIES:
        # A capital that only opens a sentence does not make a creature type.
        return word.lower()
    if re.fullmatch(r"(non-)?[A-Z][\w'-]*", word) or word == "chosen":
        return word
    if word.startswith("non") and word[3:] in _QUALITIES:
        return f"non-{word[3:]}"
    raise ValueError(f"{word!r} is not a type or a colour")


def _changelings(phrases: list[list[str]]) -> list[list[str]]:
    def is_tribe(word: str) -> bool:
        return word == "chosen" or (word[0].isupper() and word not in _NOT_CREATURE_TYPES)

    return [
        [*(word for word in words if not is_tribe(word)), "changeling"]
        for words in phrases
        if any(map(is_tribe, words))
    ]


def condition(text: str) -> Condition:
    """Read what follows "if" or "unless"."""
    if len(parts := text.split(" or if ")) > 1:
        return Condition(any_of=tuple(map(condition, parts)))
    if text == "~ entered this turn":
        return Condition(fact="entered_this_turn")
    if text == "~ did not enter this turn":
        return Condition(fact="entered_this_turn", at_most=0)
    if text == "an opponent controls more lands than you":
        return Condition(count=LandsBehind())
    if text == "you control a creature with power 1 or greater":
        return Condition(control=("attacker",))
    if text == "you played a land this turn":
        return Condition(fact="land_played")
    if found := re.fullmatch(r"you have (\w+) or more opponents", text):
        return Condition(fact="opponents", at_least=number(found[1]))
    if text in ("you're not the starting player", "you weren't the starting player"):
        return Condition(fact="on_the_play", at_most=0)
    if found := re.fullmatch(r"behold (.+)|you revealed (.+) card this way or you control \2", text):
        match = cards(found[1] or found[2])
        return Condition(any_of=(Condition(in_hand=match), Condition(control=match)))
    if found := re.fullmatch(r"your opponents control (\w+) or more lands", text):
        return Condition(fact="all_opponent_lands", at_least=number(found[1]))
    if found := re.fullmatch(r"there are (\w+) or more card types among cards in your graveyard", text):
        return Condition(count=CardTypes(), at_least=number(found[1]))
    if found := re.fullmatch(r"(?:there are|you have) (\w+) or more (.+) in your graveyard", text):
        match = ANY_CARD if found[2] == "cards" else cards(found[2])
        return Condition(in_graveyard=match, at_least=number(found[1]))
    if found := re.fullmatch(r"there is (an? .+ card) in your graveyard", text):
        return Condition(in_graveyard=cards(found[1]))
    if found := re.fullmatch(r"(?:there are|you have) no (.+ cards) in (?:your )?hand", text):
        return Condition(in_hand=cards(found[1]), at_most=0)
    if found := re.fullmatch(r"you control (\w+) or (more|fewer) (other )?(.+)", text):
        least = number(found[1]) if found[2] == "more" else None
        most = number(found[1]) if found[2] == "fewer" else None
        return Condition(control=cards(found[4]), other=bool(found[3]), at_least=least, at_most=most)
    if found := re.fullmatch(r"you control no (.+)", text):
        return Condition(control=cards(found[1]), at_most=0)
    if found := re.fullmatch(r"you control (an? .+)", text):
        needs = tuple(Condition(control=cards(part)) for part in found[1].split(" and "))
        return needs[0] if len(needs) == 1 else Condition(all_of=needs)
    raise ValueError(f"{text!r} is not a condition that manakit can read")


def opposite(original: Condition) -> Condition:
    least, most = original.bounds
    if original.all_of or original.any_of or original.none_of or most is not None or not least:
        return Condition(none_of=(original,))
    return original.model_copy(update={"at_least": None, "at_most": least - 1})
