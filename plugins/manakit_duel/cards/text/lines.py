"""Reading a card's text, line by line, as a script. A line that is not understood refuses the card."""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace

from manakit import Face, ManakitError, PlayedFace
from manakit_duel.cards.selector import sought
from manakit_duel.cards.text.nouns import Unread
from manakit_duel.cards.text.patterns import DuelPatterns, compiled
from manakit_duel.cards.text.sentences import EffectReader
from manakit_duel.cards.text.slots import Context, Keys, read_by, read_cost, read_keywords
from manakit_duel.cards.ways import GoldfishRules

_ITSELF = r"[Tt]his (?:creature|artifact|enchantment|land|Equipment|Aura|spell|permanent|card)\b"
_ONLY_AS_A_SORCERY = " Activate only as a sorcery."
# A refusal shows this many characters of the line.
_SHOWN = 60
_NOT_ABOUT_MANA = ("boost", "counters", "damage", "exile_graveyard", "gain_life", "lose_life")


@dataclass
class TextReading:
    # The keys of a `Script`.
    table: Keys = field(default_factory=dict)
    # Each line that was left to the goldfish, with the names of the rules that it may have become.
    claims: dict[str, tuple[str, ...]] = field(default_factory=dict)


def read_text(played: PlayedFace, patterns: DuelPatterns) -> TextReading:
    """Raise `ManakitError` with the first line that no pattern reads."""
    face = played.face
    is_creature = "Creature" in face.types
    if face.oracle_text is None or (is_creature and (face.power is None or face.toughness is None)):
        raise ManakitError("its text is not known, and no TOML says what it does")
    reader = _LineReader(played, patterns)
    if is_creature:
        if not (str(face.power).isdecimal() and str(face.toughness).isdecimal()):
            raise ManakitError(f"it is {face.power}/{face.toughness}")
        reader.add({"power": int(str(face.power)), "toughness": int(str(face.toughness))})
    for line in _lines(face):
        try:
            reader.read(_plain(line, face, patterns))
        except Unread:
            raise _refusal(line) from None
    return reader.reading


def read_land(played: PlayedFace, patterns: DuelPatterns) -> tuple[Keys, bool]:
    """The script for what a land does beyond the goldfish's rules, and whether those two make up all its text."""
    reader, is_whole = _LineReader(played, patterns), not played.approximate
    has_hand_abilities = played.rules and any(each.zone == "hand" for each in played.rules.abilities)
    for line in (_plain(each, played.face, patterns) for each in _lines(played.face)):
        if any(compiled(pattern).fullmatch(line) for pattern in patterns.land_lines):
            continue
        alone = _LineReader(played, patterns)
        with suppress(Unread):
            alone.read(line)
        table = alone.reading.table
        is_cycling = table.keys() == {"abilities"} and all("zone" in each for each in table["abilities"])
        is_entering = table.keys() == {"triggers"} and all(map(_is_beyond_a_goldfish, table["triggers"]))
        if is_entering or (is_cycling and not has_hand_abilities):
            reader.add(table)
        else:
            is_whole = False
    return reader.reading.table, is_whole


def _is_beyond_a_goldfish(trigger: Keys) -> bool:
    """Whether it is on a land's own entering, and does nothing that the goldfish's rules might do as well."""
    effects = trigger["effects"]
    is_new = all(each["do"] in _NOT_ABOUT_MANA and each.get("affects") != "this" for each in effects)
    return is_new and (trigger["on"], trigger.get("about")) == ("enter", "this")


def _lines(face: Face) -> list[str]:
    """Without reminder text."""
    lines = re.sub(r" ?\([^()]*\)", "", face.oracle_text or "").splitlines()
    return [line.strip() for line in lines if line.strip()]


def check_claims(face: Face, reading: TextReading, rules: GoldfishRules) -> None:
    """Refuse a card unless the duel plays all the goldfish's rules for it, and those cover the lines left to them."""
    for line, names in reading.claims.items():
        if not rules.played.intersection(names):
            raise _refusal(line.replace("~", face.name))
    if rules.left_out:
        raise ManakitError(f"duels do not play its {rules.left_out[0]}")
    ways = [way for way in rules.ways.values() if way.name]
    if ways and ("" not in rules.ways or rules.ways[""].rest) and any(way.zone != "hand" for way in ways):
        raise ManakitError("duels do not add its additional cost to its other ways")


def _refusal(line: str) -> ManakitError:
    shown = line if len(line) <= _SHOWN else f"{line[:_SHOWN]}…"
    return ManakitError(f'duels do not play its text "{shown}"')


def _plain(line: str, face: Face, patterns: DuelPatterns) -> str:
    """With `~` for the card itself, and no ability word."""
    line = line.replace("’", "'").replace("−", "-").replace("enters the battlefield", "enters")
    line = line.replace(" enters under your control", " you control enters")
    word, dash, rest = line.partition(" — ")
    line = rest if dash and word in patterns.ability_words else line
    names = [face.name, face.name.partition(",")[0]] if "Legendary" in face.types else [face.name]
    # A card whose name is also a subtype is itself only where no subtype could be meant.
    line = re.sub(
        rf"(?<!\w)(?<!an )(?<!a )(?:{'|'.join(map(re.escape, names))})(?!\w| creature| token)", "~", line
    )
    return re.sub(_ITSELF, "~", line)


class _LineReader:
    def __init__(self, played: PlayedFace, patterns: DuelPatterns) -> None:
        types = played.face.types
        self._played = played
        self._patterns = patterns
        self._is_spell = "Instant" in types or "Sorcery" in types
        self._context = Context(types, "Creature" in types, is_in_play=not self._is_spell, it_deals=True)
        # The paragraphs of an instant or a sorcery are all one list of effects.
        self._spell = EffectReader(patterns, self._context)
        self.reading = TextReading()

    def add(self, keys: Keys) -> None:
        table = self.reading.table
        for key, value in keys.items():
            table[key] = table.get(key, []) + value if isinstance(value, list) else value

    def read(self, line: str) -> None:
        line = line[:1].lower() + line[1:]
        for pattern, longer in self._patterns.rewrites.items():
            if found := compiled(pattern).fullmatch(line):
                for each in found.expand(longer).splitlines():
                    self._read_whole(each)
                return
        try:
            self._read_whole(line)
        except Unread:
            # Keywords share a line, which has no full stop.
            if line.endswith(".") or not re.search("[,;] ", line):
                raise
            for keyword in re.split("[,;] ", line):
                self.read(keyword)

    def _read_whole(self, line: str) -> None:
        for read in (self._for_the_goldfish, self._simple, self._triggered, self._activated, self._static):
            with suppress(Unread):
                return self.add(read(line))
        if not self._is_spell:
            raise Unread(line)
        table = self.reading.table
        if line == "choose one —" and not table.keys() & {"effects", "modes"}:
            table["modes"] = []
        elif line.startswith("• ") and "modes" in table:
            table["modes"].append(EffectReader(self._patterns, self._context).read(line.removeprefix("• ")))
        elif "modes" in table:
            raise Unread(line)
        else:
            table["effects"] = self._spell.read(line)

    def _for_the_goldfish(self, line: str) -> Keys:
        rules = self._played.rules
        found = re.fullmatch(r"as an additional cost to cast ~, ([^.]+)\.", line)
        if found and not (rules and any(way.required for way in rules.ways)):
            # A goldfish has no way of casting for a cost that it seldom could pay, such as a creature.
            cost = read_cost(found[1], self._context)
            if cost.keys() - {"give_up", "life"}:
                raise Unread(line)
            return {"additional_cost": cost}
        for pattern, names in self._patterns.goldfish.items():
            if compiled(pattern).fullmatch(line):
                is_rough = self._played.approximate if "mana" in names else self._played.caveat
                if is_rough:
                    break
                self.reading.claims[line] = names
                return {}
        raise Unread(line)

    def _simple(self, line: str) -> Keys:
        with suppress(Unread):
            keywords = read_keywords(line)
            if self._is_spell:
                raise Unread(line)  # No keyword of a permanent is played on a spell.
            return {"keywords": keywords}
        return read_by(self._patterns.lines, line, self._context)

    def _triggered(self, line: str) -> Keys:
        for comma in re.finditer(", ", "" if self._is_spell else line):
            with suppress(Unread):
                trigger = read_by(self._patterns.triggers, line[: comma.start()], self._context)
                context = self._after(trigger)
                text = line[comma.end() :]
                if trigger == {"on": "attack", "about": "this"}:
                    text = text.replace("defending player controls", "an opponent controls")
                    text = text.replace("defending player", "each opponent")
                if found := re.fullmatch(r"if ([^,]+), (.+)", text):
                    trigger["when"], text = read_by(self._patterns.conditions, found[1], context), found[2]
                trigger["effects"] = EffectReader(self._patterns, context).read(text)
                if _returns_itself(trigger["effects"]) and trigger.get("about") != "this":
                    trigger["zone"] = "graveyard"
                return {"triggers": [trigger]}
        raise Unread(line)

    def _after(self, trigger: Keys) -> Context:
        """What the words of a trigger's effects refer to."""
        moments = set(trigger["on"]) if isinstance(trigger["on"], list) else {trigger["on"]}
        is_own, has_left = trigger.get("about") == "this", bool(moments & {"dies", "leave"})
        context = replace(self._context, is_in_play=not (is_own and has_left), it_deals=is_own)
        if moments & {"cast", "targeted"}:
            return replace(context, that_spell="that", it_deals=False)
        if moments & {"combat_damage", "upkeep", "end_step", "draw"}:
            return replace(context, that_player="that", it="this" if is_own else None)
        is_a_permanent = moments <= {"enter", "attack", "block"}
        return replace(context, it=("this" if is_own else "that") if is_a_permanent else None)

    def _activated(self, line: str) -> Keys:
        if not (found := re.fullmatch(r'([^:".]+): (.+)', line)):
            raise Unread(line)
        ability = read_cost(found[1], self._context)
        if self._is_spell and "zone" not in ability:
            raise Unread(line)
        if found[2].endswith(_ONLY_AS_A_SORCERY):
            ability["sorcery_speed"] = True
        is_gone = "zone" in ability or {"do": "sacrifice"} in ability.get("give_up", ())
        reader = EffectReader(self._patterns, replace(self._context, is_in_play=not is_gone))
        ability["effects"] = reader.read(found[2].removesuffix(_ONLY_AS_A_SORCERY))
        # An ability that adds mana does not use the stack, so it is the goldfish's or nobody's.
        if _returns_itself(ability["effects"]) or any(each["do"] == "add" for each in ability["effects"]):
            raise Unread(line)
        return {"abilities": [ability]}

    def _static(self, line: str) -> Keys:
        if self._is_spell or not line.endswith("."):
            raise Unread(line)
        text, keys = line[:-1], {}
        found = re.fullmatch(r"as long as (?P<when>[^,]+), (?P<rest>.+)", text)
        if found := found or re.fullmatch(r"(?P<rest>.+) as long as (?P<when>.+)", text):
            text, keys = (
                found["rest"],
                {"when": read_by(self._patterns.conditions, found["when"], self._context)},
            )
        static = read_by(self._patterns.statics, text, self._context)
        if "target" in static or sought(static.get("affects", "this")).reads_keywords:
            raise Unread(line)
        return {"statics": [static | keys]}


def _returns_itself(effects: list[Keys]) -> bool:
    return any(effect.get("affects") == "this card" for effect in effects)
