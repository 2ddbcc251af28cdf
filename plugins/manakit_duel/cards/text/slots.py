"""What each slot of a pattern makes of its text: some keys for the pattern's table."""

import re
from dataclasses import dataclass, replace
from typing import Any, get_args

from manakit_duel.cards.selector import ANY_CARD, COLOR_WORDS, KEYWORD_WORDS, STATE_WORDS, sought
from manakit_duel.cards.stats import Keyword
from manakit_duel.cards.text.nouns import Unread, read_noun
from manakit_duel.cards.text.patterns import Tables, compiled

Keys = dict[str, Any]
_NUMBERS = ("a", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_PLAYERS = {
    "you": {"affects": "you"},
    "each opponent": {"affects": "opponent"},
    "each player": {"affects": "player"},
    "target player": {"target": "player"},
    "target opponent": {"target": "opponent"},
    "target player or planeswalker": {"target": "player"},
    "target opponent or planeswalker": {"target": "opponent"},
}


@dataclass(frozen=True)
class Context:
    """What the words of one ability refer to. Each of the last three is a selector, or None for nothing sure."""

    subtypes: tuple[str, ...]
    is_creature: bool = False
    # Whether `~` is a permanent that is still in play when the ability resolves.
    is_in_play: bool = False
    # Whether "it deals" can only mean that `~` does.
    it_deals: bool = False
    has_target: bool = False
    it: str | None = None
    that_spell: str | None = None
    that_player: str | None = None

    def after(self, effect: Keys) -> "Context":
        """The context for the effects that follow this one."""
        target, affects = effect.get("target"), effect.get("affects")
        if effect.get("do") in ("destroy", "exile", "return", "sacrifice", "counter", "create"):
            # What was moved is a new object, which no later effect can find.
            is_in_play = self.is_in_play and affects != "this" and effect["do"] != "sacrifice"
            return replace(self, it=None, it_deals=False, is_in_play=is_in_play, has_target=bool(target))
        if target:
            is_player = target in ("player", "opponent")
            it = None if sought(target).players else "that"
            that_player = "that" if is_player else None
            return replace(
                self, it=it, that_player=that_player, that_spell=None, it_deals=False, has_target=True
            )
        if affects in ("opponent", "player"):
            return replace(self, that_player=affects)
        if affects in ("this", "attached"):
            return replace(self, it=affects, it_deals=affects == "this")
        return self if affects in (None, "you", "that") else replace(self, it=None)


def read_by(tables: Tables, text: str, context: Context) -> Keys:
    """The table of the first pattern that fits all of the text, with its slots' keys."""
    for pattern, table in tables.items():
        if found := compiled(pattern).fullmatch(text):
            try:
                keys = dict(table)
                for slot, words in found.groupdict().items():
                    if words is not None:
                        _add(keys, _read_slot(slot, words, context))
                return keys
            except Unread:
                continue
    raise Unread(text)


def _add(keys: Keys, more: Keys) -> None:
    if "times" in more:  # "For each" multiplies the number that came before it.
        number = "amount" if "amount" in keys else "count"
        more = {number: {"base": keys[number], **more}}
    keys.update(more)


def number(word: str) -> int:
    word = word.lower()
    return int(word) if word.isdecimal() else max(_NUMBERS.index("a" if word == "an" else word), 1)


def _read_slot(slot: str, text: str, context: Context) -> Keys:
    match slot:
        case "amount" | "count" | "depth" | "at_least":
            return {slot: number(text)}
        case "nth":
            return {slot: ("first", "second", "third", "fourth").index(text) + 1}
        case "change":
            power, toughness = text.split("/")
            return {"power": int(power), "toughness": int(toughness)}
        case "mana":
            return {slot: text}
        case "unless":
            return {slot: {"cost": text}}
        case "energy":
            return {"amount": text.count("{E}")}
        case "keywords":
            return {slot: read_keywords(text)}
        case "counters":
            return {slot: _counters(text)}
        case "token":
            return {slot: _token(text)}
        case "player":
            return _player(text, context)
        case "anything" | "creature" | "permanent" | "spell" | "card":
            return _aim(slot, text, context)
        case "about":
            return {slot: _about(text, context)}
        case "cast":
            return {"about": tuple(f"{phrase} yours" for phrase in _spells(_one(text), context))}
        case "what" | "find" | "control" | "in_graveyard":
            return _counted(slot, text, context)
        case "each":
            return {"times": _each(text, context)}
    raise Unread(f"<{slot}>")


def read_keywords(text: str) -> list[str]:
    words = re.split(r",? and |, ", text.lower())
    if not set(words) <= set(get_args(Keyword)):
        raise Unread(text)
    return words


def _counters(text: str) -> list[str]:
    kinds: list[str] = []
    for part in text.split(" and "):
        if not (found := compiled(r"<count> (.+) counters?").fullmatch(part)):
            raise Unread(part)
        kinds += ([found[2]] if found[2] in ("+1/+1", "-1/-1") else read_keywords(found[2])) * number(
            found[1]
        )
    return kinds


def _token(text: str) -> str | Keys:
    if found := re.fullmatch(r"([A-Z][a-z]+) tokens?", text):
        return found[1]
    color = "|".join([*COLOR_WORDS, "colorless"])
    found = re.fullmatch(
        rf"(\d+)/(\d+) ((?:{color})(?: and (?:{color}))?) ((?:[A-Z][a-z]+ )+)"
        r"((?:artifact |enchantment )?creature) tokens?(?: with (.+))?",
        text,
    )
    if not found:
        raise Unread(text)
    token: Keys = {"types": f"{found[5].title()} — {found[4].strip()}", "power": int(found[1])}
    token["toughness"] = int(found[2])
    token["colors"] = "".join(COLOR_WORDS.get(word, "") for word in found[3].split())
    return token | {"keywords": read_keywords(found[6])} if found[6] else token


def _player(text: str, context: Context) -> Keys:
    if text in ("that player", "they") and context.that_player:
        return {"affects": context.that_player}
    if text not in _PLAYERS:
        raise Unread(text)
    return _PLAYERS[text]


def _aim(kind: str, text: str, context: Context) -> Keys:
    """A `target` or an `affects`, if the text names only things of this kind."""
    if kind == "anything" and text == "any target":
        return {"target": "any"}
    if kind == "anything" and (text in _PLAYERS or text == "that player"):
        return _player(text, context)
    if kind == "card":
        return _graveyard_card(text, context)
    if known := _named_before(kind, text, context):
        return {"affects": known}
    if found := re.fullmatch(r"(another )?target (.+)", text):
        # After a target, "another" means other than that one.
        if found[1] and (context.has_target or context.it == "that" or not context.is_in_play):
            raise Unread(text)
        key, phrases = "target", read_noun((found[1] or "") + found[2], context.subtypes)
    elif text.startswith("each "):
        key, phrases = (
            "affects",
            read_noun(text.removeprefix("each ").replace(" and each ", " or "), context.subtypes),
        )
    elif re.search(r"[a-z]s\b", text):
        key, phrases = "affects", read_noun(text.removeprefix("all "), context.subtypes, is_plural=True)
    else:
        raise Unread(text)
    if context.has_target and any("other" in phrase.split() for phrase in phrases):
        raise Unread(text)
    if not _are_all(kind, phrases):
        raise Unread(text)
    return {key: phrases[0] if len(phrases) == 1 else phrases}


def _named_before(kind: str, text: str, context: Context) -> str | None:
    if kind == "spell":
        return context.that_spell if text in ("it", "that spell") else None
    if text == "~" and context.is_in_play and (context.is_creature or kind == "permanent"):
        return "this"
    if text in ("enchanted creature", "equipped creature") and context.is_in_play:
        return "attached"
    if text == "it" and context.it == "this" and not (context.is_creature or kind == "permanent"):
        return None
    if text == "it" or (text == "that creature" and context.it != "this"):
        return context.it
    return None


def _are_all(kind: str, phrases: tuple[str, ...]) -> bool:
    places = sought(phrases)
    if kind == "spell":
        return places.spells == phrases
    if places.spells or places.graveyard_cards or (places.players and kind != "anything"):
        return False
    # A subtype alone is taken to be a creature's, unless it is one of these.
    others = {"permanent", "artifact", "enchantment", "land", "Equipment", "Aura", "Vehicle", "token"}
    words = [set(phrase.split()) for phrase in places.permanents]
    return kind == "permanent" or all("creature" in each or not each & others for each in words)


def _graveyard_card(text: str, context: Context) -> Keys:
    if text == "~ from your graveyard":
        return {"affects": "this card"}
    if not (found := re.fullmatch(r"target (.*card) from (your|a|an opponent's) graveyard", text)):
        raise Unread(text)
    whose = {"your": " yours", "a": "", "an opponent's": " theirs"}[found[2]]
    phrases = tuple(phrase + whose for phrase in read_noun(found[1], context.subtypes))
    if sought(phrases).graveyard_cards != phrases:
        raise Unread(text)
    return {"target": phrases[0] if len(phrases) == 1 else phrases}


def _one(text: str) -> str:
    """Without its article. "Another" stays, as it says more."""
    if not (found := re.fullmatch(r"(?:an? |(?=another ))(.+)", text)):
        raise Unread(text)
    return found[1]


def _spells(text: str, context: Context) -> tuple[str, ...]:
    phrases = read_noun(text, context.subtypes)
    if sought(phrases).spells != phrases or sought(phrases).reads_keywords or "other" in text:
        raise Unread(text)
    return phrases


def _about(text: str, context: Context) -> str | tuple[str, ...]:
    if text in ("~", "enchanted creature", "equipped creature"):
        return "this" if text == "~" else "attached"
    own, others = (("this",), text.removeprefix("~ or ")) if text.startswith("~ or ") else ((), text)
    phrases = read_noun(_one(others), context.subtypes)
    # A permanent that has left no longer has the keywords that it had gained, nor its place in combat.
    if not _are_all("permanent", phrases) or not _is_printed(phrases):
        raise Unread(text)
    return own + phrases


def _is_printed(phrases: tuple[str, ...]) -> bool:
    words = {word.removeprefix("non-") for phrase in phrases for word in phrase.split()}
    return not words & (KEYWORD_WORDS | STATE_WORDS - {"token"})


def _counted(slot: str, text: str, context: Context) -> Keys:
    """A match of the rule language, which knows only what is printed."""
    is_plural = bool(re.search(r"(?<!Plain)s\b", text))
    phrases = read_noun(re.sub(r"^an? ", "", text), context.subtypes, is_plural)
    words = [[word for word in phrase.split() if word != "card"] for phrase in phrases]
    is_other = "other" in words[0]
    beyond = {"yours", "theirs", "spell", "player", "opponent"} | (set() if slot == "control" else {"other"})
    if not _is_printed(phrases) or any(beyond.intersection(each) for each in words):
        raise Unread(text)
    match = tuple(" ".join(word for word in each if word != "other") for each in words)
    return {slot: match if all(match) else ANY_CARD} | ({"other": True} if is_other else {})


def _each(text: str, context: Context) -> Keys:
    for ending, zone in ((" you control", "control"), (" in your graveyard", "in_graveyard")):
        if text.endswith(ending):
            return _counted(zone, text.removesuffix(ending).replace(" and ", " or "), context)
    raise Unread(text)


def read_cost(text: str, context: Context) -> Keys:
    """The keys of a `DuelCost`, and `zone` if the card is discarded for it."""
    cost: Keys = {}
    for part in text.split(", "):
        part = part[:1].lower() + part[1:]
        keys = _part_of_a_cost(part, context)
        if "give_up" in keys:
            keys["give_up"] = cost.get("give_up", []) + keys["give_up"]
        elif keys.keys() & cost.keys():
            raise Unread(text)
        cost |= keys
    return cost


def _part_of_a_cost(text: str, context: Context) -> Keys:
    if text == "{T}":
        return {"tap": True}
    if re.fullmatch(r"pay (\{E\})+", text):
        return {"energy": text.count("{E}")}
    if found := re.fullmatch(r"(?:pay )?((?:\{[\dWUBRGCSP/]+\})+)", text):
        return {"cost": found[1]}
    if found := re.fullmatch(r"pay (\d+) life", text):
        return {"life": int(found[1])}
    if text == "discard ~":
        return {"zone": "hand"}
    if text == "sacrifice ~":
        return {"give_up": [{"do": "sacrifice"}]}
    if found := compiled(r"(sacrifice|discard) (?:<count> |(?=another ))(.+)").fullmatch(text):
        keys = _counted("control", found[3], context)
        part = {"do": found[1], "what": keys.pop("control"), "count": number(found["count"] or "a")}
        return {"give_up": [part | keys]}
    raise Unread(text)
