"""What a spell's text says of casting it. It is read apart, so it holds whatever becomes of the other rules."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from manakit_core.cards.effects import GiveUp
from manakit_core.cards.printed import Face
from manakit_core.cards.rules import Rules
from manakit_core.definitions.oracle import abilities, keywords_apart
from manakit_core.definitions.patterns import Reading, ReadText, TextReader


@dataclass(frozen=True)
class CastingText:
    reading: Reading
    # What bears on the cost and was not read.
    caveat: str | None

    @property
    def rules(self) -> Rules:
        return self.reading.rules

    def unread_of(self, lines: Iterable[str]) -> list[str]:
        """These abilities, less what gave casting rules."""
        return _without(lines, self.reading.read)

    def unsettled_of(self, lines: Iterable[str]) -> list[str]:
        """As `unread_of`, but a way with a caveat is still left out of every game."""
        settled = (read for read in self.reading.read if not any(way.caveat for way in read.rules.ways))
        return _without(lines, settled)

    def approximations_in(self, lines: Collection[str]) -> list[str]:
        """What these abilities would change about the card's other rules, and do not."""
        reasons = (read.pattern.rule_table.approximate for read in self.reading.read if read.text in lines)
        return list(filter(None, reasons))

    def added_to(self, rules: Rules) -> Rules:
        """An additional cost that the rules take as the spell resolves is not taken again."""
        prices = (
            each for each in rules.effects if isinstance(each, GiveUp) and each.or_else == "never_enters"
        )
        if self.rules.ways and any(prices):
            ways = tuple(way for way in self.rules.ways if not (way.required and way.give_up))
            return rules.plus(self.rules.model_copy(update={"ways": ways}))
        return rules.plus(self.rules) if self.reading.read else rules


def read_casting(
    reader: TextReader, face: Face, tags: Collection[str], others: Sequence[ReadText] = ()
) -> CastingText:
    """`others` is what the card's other rules were read from. Any of it that gave casting rules is not read again."""
    taken = {line for read in others if read.rules.changes_casting for line in read.text.split("\n")}
    lines = [part for line in abilities(face) if line not in taken for part in keywords_apart(line)]
    reading = reader.read_casting(lines, face, tags)
    caveats = [read.pattern.rule_table.caveat or "" for read in (*others, *reading.read)]
    caveats += reader.cost_caveats(reading.unread, tags)
    return CastingText(
        reading, "; ".join(dict.fromkeys(filter(None, caveats))).replace("~", face.name) or None
    )


def _without(lines: Iterable[str], read: Iterable[ReadText]) -> list[str]:
    texts = {line for each in read for line in each.text.split("\n")}
    left = []
    for line in lines:
        parts = keywords_apart(line)
        left += [line] if texts.isdisjoint(parts) else [part for part in parts if part not in texts]
    return left
