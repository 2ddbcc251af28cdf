"""What a land offers a deck, and what about it a goldfish cannot judge."""

import re
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence

from manakit import BASIC_LAND_TYPES, Cost, Deck, GiveUp, Mana, PlayedCard, PlayedFace, Rules, Search

COLORS = "WUBRGC"

# Sentences that are about mana, or too slight to play a land for.
_PLAIN = re.compile(
    r"\b[Aa]dd\b|enters( the battlefield)? tapped|^As .* enters|[Ss]earch your library for [^.]*(land|Plains|Island"
    r"|Swamp|Mountain|Forest)|[Cc]ycling|you gain 1 life|\b(scry|surveil) 1|damage to you"
    r"|return an? .*land you control|^When .* enters.*, sacrifice it|is the chosen type|^Then you may pay|^\(.*\)$|^$"
)
_PERK = re.compile("can't be countered|haste|When you spend|When that mana|If that mana")
_DRAWBACK = re.compile(r"opponent (gains|creates)|cost an additional")
# The same drawbacks, for when there is no text to read.
_KNOWN_DRAWBACKS = {"Forbidden Orchard", "Grove of the Burnwillows", "Thran Portal"}
_LIKES_BOUNCING = re.compile("tapped, untap it|play (an|two) additional land|[Ll]andfall")
_COMES_FREE = re.compile(
    r"^When(ever)? [^.{]*, (you may )?return this card from your graveyard to the battlefield( tapped)?\.$"
    r"|you may begin the game with it on the battlefield|^Cycling—Pay",
    re.MULTILINE,
)
_MOST_NAMED = 8
_ORDINARY = {"Land", "Basic", "Legendary", *BASIC_LAND_TYPES}


def is_basic(card: PlayedCard) -> bool:
    return "basic" in card.faces[0].tags


def text_of(card: PlayedCard) -> str:
    return "\n".join(face.face.oracle_text or "" for face in card.faces)


def comes_free(card: PlayedCard) -> bool:
    """Whether decks play a spell without the colours to cast it, as with a Leyline."""
    return bool(_COMES_FREE.search(text_of(card).replace(card.name, "this card")))


def wants_snow(card: PlayedCard) -> bool:
    return bool(re.search(r"\bsnow (\w+ you control|source|mana)|\{S\}", text_of(card)))


def land_faces(card: PlayedCard) -> list[tuple[PlayedFace, Rules]]:
    return [(face, face.rules or Rules()) for face in card.faces if face.face.is_land]


def abilities(face: PlayedFace, rules: Rules) -> Iterator[Mana]:
    """Those of its land types too."""
    yield from (Mana(add=(color,)) for name, color in BASIC_LAND_TYPES.items() if name.lower() in face.tags)
    yield from [Mana(add=("chosen",))] * (rules.choose == "basic_land_type")
    yield from rules.mana


def colors_of(ability: Mana, rules: Rules, identity: str) -> set[str]:
    chosen = "".join(BASIC_LAND_TYPES.get(each, each) for each in rules.choose_from) or COLORS[:5]
    words = {"chosen": chosen, "identity": identity, "generic": ""}
    return {color for choice in ability.choices for unit in choice for color in words.get(unit, unit)}


def searches(card: PlayedCard) -> list[Search]:
    return [each for _, rules in land_faces(card) for each in rules.effects if isinstance(each, Search)]


def reach(card: PlayedCard, identity: str) -> set[str]:
    """The colours that a land might make or find."""
    found: set[str] = set()
    for face, rules in land_faces(card):
        found.update(*(colors_of(ability, rules, identity) for ability in abilities(face, rules)))
    for phrase in (phrase.lower() for search in searches(card) for phrase in search.find):
        found.update(
            [color for name, color in BASIC_LAND_TYPES.items() if name.lower() in phrase] or COLORS[:5]
        )
    return found


def share_paid(ability: Mana, color: str, deck: Deck) -> float:
    """Of the deck's spells of a colour, with the best creature type where the land chooses one."""
    spells = [face for each in deck.main for face in each.card.faces if color in face.face.mana_cost]
    types = Counter(word for face in spells for word in face.face.type_line.partition("—")[2].split())
    chosen = types.most_common(1)[0][0] if types else "chosen"
    phrases = tuple(phrase.replace("chosen", chosen) for phrase in ability.only_for or ())
    return sum(face.matches(phrases) for face in spells) / max(len(spells), 1)


def fixes(card: PlayedCard, deck: Deck, colors: set[str]) -> set[str]:
    """Those of `colors` that a land finds, or makes for most of the deck's spells without costing a mana."""
    if searches(card):
        return reach(card, deck.identity) & colors
    return {
        color
        for face, rules in land_faces(card)
        for each in abilities(face, rules)
        if not each.cost or len(each.choices[0]) > Cost.parse(each.cost).mana_value
        for color in colors_of(each, rules, deck.identity) & colors
        if not each.only_for or share_paid(each, color, deck) >= 0.5
    }


def shown_colors(card: PlayedCard) -> set[str]:
    """The colours that a player sees on a land, in its symbols and in the land types that it finds."""
    phrases = " ".join(phrase.lower() for search in searches(card) for phrase in search.find)
    return {
        *card.card.identity,
        *(color for name, color in BASIC_LAND_TYPES.items() if name.lower() in phrases),
    }


def is_flattered(card: PlayedCard) -> bool:
    """Whether its cost comes after the turns that are played, or helps an opponent who is not there."""
    if card.name in _KNOWN_DRAWBACKS or _DRAWBACK.search(text_of(card)):
        return True
    for _, rules in land_faces(card):
        if any(each.sacrifice != "never" or each.counters or each.skips_untap for each in rules.mana):
            return True
        lost = [each for each in rules.effects if isinstance(each, GiveUp) and not searches(card)]
        if any(each.do == "sacrifice" or each.on != "enter" for each in lost):
            return True
    return False


def is_utility(card: PlayedCard, deck: Deck) -> bool:
    """Whether a deck's land is there for more than the colours that a goldfish can see."""
    faces = land_faces(card)
    if is_basic(card):
        return False
    if card.approximate:
        return True
    if len(faces) < len(card.faces) or is_flattered(card) or reach(card, deck.identity) <= {"C"}:
        return True
    if any(rules.grants or any(each.only_for for each in rules.mana) for _, rules in faces):
        return True
    kinds = {word for face, _ in faces for word in face.face.types} - _ORDINARY
    kinds |= {"snow"} if "Snow" in kinds else set()
    others = " ".join(text_of(copies.card) for copies in deck.main if copies.card.name != card.name)
    if kinds & {"Artifact", "Creature", "Enchantment"} or any(
        re.search(rf"\b{re.escape(word)}", others) for word in kinds
    ):
        return True
    returns = any(isinstance(each, GiveUp) for _, rules in faces for each in rules.effects) and not searches(
        card
    )
    if returns and _LIKES_BOUNCING.search(others):
        return True
    if any(face.face.oracle_text is None for face, _ in faces):
        return len(reach(card, deck.identity) - {"C"}) == 1
    text = text_of(card)
    return bool(_PERK.search(text)) or not all(map(_PLAIN.search, text.splitlines()))


def kind_of(card: PlayedCard, colors: set[str], identity: str) -> Hashable:
    """Equal for lands that play alike in a deck of these colours."""
    return tuple(
        (
            frozenset(word for word in face.face.types if word in _ORDINARY),
            rules.model_copy(update={"mana": (), "tags": ()}),
            frozenset(
                (
                    frozenset(colors_of(each, rules, identity) & colors),
                    len(each.choices[0]),
                    each.model_copy(update={"add": ()}),
                )
                for each in abilities(face, rules)
            ),
        )
        for face, rules in land_faces(card)
    )


def is_named(card: PlayedCard) -> bool:
    """Whether a definition names the land, as those of the well-known lands and of the player's own do."""
    return card.source != "Oracle text"


def some_of(names: Sequence[str]) -> str:
    more = len(names) - _MOST_NAMED
    return "; ".join(names[:_MOST_NAMED]) + f"; and {more} more" * (more > 0)
