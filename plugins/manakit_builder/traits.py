"""What a land offers a deck, and what about it a goldfish cannot judge."""

import re
from collections import Counter
from collections.abc import Hashable, Sequence

from manakit import (
    BASIC_LAND_TYPES,
    Deck,
    GiveUp,
    Mana,
    ManaOutput,
    Model,
    PlayedCard,
    PlayedFace,
    Quantity,
    Rules,
    RuleSummary,
    Search,
    parts_of,
)

COLORS = "WUBRGC"

# Sentences that are about mana, or too slight to play a land for.
_PLAIN = re.compile(
    r"\b[Aa]dd\b|enters( the battlefield)? tapped|^As .* enters|[Ss]earch your library for [^.]*(land|Plains|Island"
    r"|Swamp|Mountain|Forest)|[Cc]ycling|you gain 1 life|\b(scry|surveil) 1|damage to you"
    r"|return an? .*land you control|^When .* enters.*, sacrifice it|is the chosen type|^Then you may pay|^$"
)
_PERK = re.compile("can't be countered|haste|When you spend|When that mana|If that mana")
_REMINDER = re.compile(r" ?\([^()]*\)")
_DRAWBACK = re.compile(
    r"opponent (gains|creates)|cost an additional|Each player searches|controller may search|You get a poison"
)
# Words of a match that is about more than lands. A creature type comes with "changeling".
_NONLAND_WORDS = re.compile(
    r"\b(?<!non-)(artifact|creature|changeling|enchantment|permanent|planeswalker)\b", re.I
)
# The same drawbacks, for when there is no text to read.
_KNOWN_DRAWBACKS = {"Forbidden Orchard", "Grove of the Burnwillows", "Thran Portal"}
_LIKES_BOUNCING = re.compile("tapped, untap it|play (an|two) additional land|[Ll]andfall")
# A card that the definitions name comes with no text, so the words that the builder looks for in it are here.
_KNOWN_TEXT = {
    "Amulet of Vigor": "tapped, untap it",
    "Arbor Elf": "target Forest",
    "Azusa, Lost but Seeking": "play two additional lands",
    "Brainstorm": "put two cards from your hand on top of your library",
    "Dryad of the Ilysian Grove": "play an additional land",
    "Exploration": "play an additional land",
    "Explore": "play an additional land",
    "Lotus Cobra": "Landfall",
    "Quirion Ranger": "a Forest you control",
}
_MOST_NAMED = 8
_ORDINARY = {"Land", "Basic", "Legendary", *BASIC_LAND_TYPES}


def is_basic(card: PlayedCard) -> bool:
    return "basic" in card.faces[0].tags


def text_of(card: PlayedCard) -> str:
    return _KNOWN_TEXT.get(card.name) or "\n".join(face.face.oracle_text or "" for face in card.faces)


def wants_snow(card: PlayedCard) -> bool:
    return bool(re.search(r"\bsnow (\w+ you control|source|mana)|\{S\}", text_of(card)))


def land_faces(card: PlayedCard) -> list[tuple[PlayedFace, Rules]]:
    return [(face, face.rules or Rules()) for face in card.faces if face.face.is_land]


def summaries(card: PlayedCard, identity: str = "") -> list[RuleSummary]:
    """Of each of its land faces."""
    return [face.summary(identity) for face in card.faces if face.face.is_land]


def outputs(card: PlayedCard, identity: str = "") -> list[ManaOutput]:
    return [output for summary in summaries(card, identity) for output in summary.outputs]


def searches(card: PlayedCard) -> list[Search]:
    """Those that make it a fetch land. A search that waits for something else, as Urza's Saga's does, is none."""
    understood = (summary for summary in summaries(card) if not summary.not_understood)
    return [each for summary in understood for each in summary.searches if each.crack or each.on == "enter"]


def reach(card: PlayedCard, identity: str) -> set[str]:
    """The colours that a land might make or find. A search that names no land type might find any."""
    found = {color for output in outputs(card, identity) for color in output.colors}
    for search in searches(card):
        for phrase in search.find:
            found |= _colors_of_land_types(phrase) or set("WUBRG")
    return found


def _colors_of_land_types(phrase: str) -> set[str]:
    return {color for name, color in BASIC_LAND_TYPES.items() if name.lower() in phrase.lower()}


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
        for output in outputs(card, deck.identity)
        # A grant with a condition, such as having six lands, starts after the turns that are played.
        if output.net > 0 and not (output.is_granted and output.when)
        for color in colors.intersection(output.colors)
        if not output.ability.only_for or share_paid(output.ability, color, deck) >= 0.5
    }


def shown_colors(card: PlayedCard) -> set[str]:
    """The colours that a player sees on a land, in its symbols and in the land types that it finds."""
    phrases = " ".join(phrase for search in searches(card) for phrase in search.find)
    found = _colors_of_land_types(phrases)
    # One that finds any of the five types shows none of them.
    return {*card.card.identity, *(found if len(found) < len(BASIC_LAND_TYPES) else ())}


def is_not_understood(card: PlayedCard) -> bool:
    """Whether the builder cannot weigh it: the summary leaves a rule out, or it depends on more than lands."""
    if any(summary.not_understood for summary in summaries(card)):
        return True
    return any(_looks_beyond_lands(rule) for _, rules in land_faces(card) for rule in parts_of(rules))


def names_nonlands(match: tuple[str, ...] | None) -> bool:
    return any(map(_NONLAND_WORDS.search, match or ()))


def _looks_beyond_lands(rule: Model) -> bool:
    """Whether it reads the deck's spells in play or in the graveyard, or colours that opponents are taken to have."""
    if isinstance(rule, Quantity):
        return bool(
            rule.count or rule.in_graveyard or rule.fact == "opponent_colors" or names_nonlands(rule.control)
        )
    if isinstance(rule, Mana):
        return names_nonlands(rule.for_each)
    return isinstance(rule, GiveUp) and rule.taken_from == "battlefield" and names_nonlands(rule.what)


def is_flattered(card: PlayedCard) -> bool:
    """Whether its cost comes after the turns that are played, or helps an opponent who is not there."""
    if card.name in _KNOWN_DRAWBACKS or _DRAWBACK.search(text_of(card)):
        return True
    if any(map(_runs_out, outputs(card))):
        return True
    return any(each.do == "sacrifice" or each.on != "enter" for each in _given_up(card))


def _runs_out(output: ManaOutput) -> bool:
    ability = output.ability
    return (
        output.origin != "tap" or ability.sacrifice != "never" or ability.counters > 0 or ability.skips_untap
    )


def _given_up(card: PlayedCard) -> list[GiveUp]:
    """What the land has you give up. A land that sacrifices itself to search is only being replaced."""
    if searches(card):
        return []
    return [each for summary in summaries(card) for each in summary.demands if isinstance(each, GiveUp)]


def is_utility(card: PlayedCard, deck: Deck) -> bool:
    """Whether a deck's land is there for more than the colours that a goldfish can see."""
    faces = land_faces(card)
    if is_basic(card):
        return False
    if card.approximate or is_not_understood(card) or _is_there_to_be_fetched(card, deck):
        return True
    if len(faces) < len(card.faces) or is_flattered(card) or reach(card, deck.identity) <= {"C"}:
        return True
    if any(each.has_grants for each in summaries(card)) or any(
        each.ability.only_for for each in outputs(card)
    ):
        return True
    kinds = {word for face, _ in faces for word in face.face.types} - _ORDINARY
    if "Snow" in kinds:
        kinds.add("snow")  # Rules text writes it in lower case.
    others = " ".join(text_of(copies.card) for copies in deck.main if copies.card.name != card.name)
    if kinds & {"Artifact", "Creature", "Enchantment"} or any(
        re.search(rf"\b{re.escape(word)}", others) for word in kinds
    ):
        return True
    if _given_up(card) and _LIKES_BOUNCING.search(others):
        return True
    if any(face.face.oracle_text is None for face, _ in faces):
        return len(reach(card, deck.identity) - {"C"}) == 1
    text = text_of(card)
    return bool(_PERK.search(text)) or not all(map(_PLAIN.search, _REMINDER.sub("", text).splitlines()))


def _is_there_to_be_fetched(card: PlayedCard, deck: Deck) -> bool:
    """A surveil land or a triome that is fetched in an opponent's end step, which a goldfish does not have."""
    face, rules = land_faces(card)[0]
    is_tapped = rules.enters_tapped and not (rules.unless or rules.unless_life)
    return is_tapped and any(
        face.matches(search.find) for each in deck.lands for search in searches(each.card)
    )


def kind_of(card: PlayedCard, colors: set[str], identity: str) -> Hashable:
    """Equal for lands that play alike in a deck of these colours."""
    return tuple(
        (
            frozenset(word for word in face.face.types if word in _ORDINARY),
            rules.model_copy(update={"mana": (), "tags": ()}),
            frozenset(
                (
                    frozenset(colors.intersection(each.colors)),
                    each.amount,
                    each.ability.model_copy(update={"add": ()}),
                )
                for each in face.summary(identity).taps
            ),
        )
        for face, rules in land_faces(card)
    )


def is_named(card: PlayedCard) -> bool:
    """Whether a definition names the land, as those of the well-known lands and of the player's own do."""
    return card.source != "Oracle text"


def some_of(names: Sequence[str]) -> str:
    named = "; ".join(names[:_MOST_NAMED])
    return named if len(names) <= _MOST_NAMED else f"{named}; and {len(names) - _MOST_NAMED} more"
