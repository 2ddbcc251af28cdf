"""Power, toughness and keywords: as printed, as they are now, or as a change to them."""

from typing import Literal, NamedTuple

Keyword = Literal[
    "can't block", "flying", "reach", "haste", "vigilance", "defender", "first strike", "trample",
    "deathtouch", "lifelink", "menace", "double strike", "flash", "hexproof", "shroud", "indestructible",
    "can't attack", "can't be blocked", "can't be blocked except by haste", "can't be countered",
]  # fmt: skip
# A keyword counter gives its keyword.
CounterKind = Literal["+1/+1", "-1/-1"] | Keyword


class Stats(NamedTuple):
    power: int = 0
    toughness: int = 0
    keywords: frozenset[str] = frozenset()

    def __str__(self) -> str:
        return " ".join([f"{self.power}/{self.toughness}", *sorted(self.keywords)])

    def plus(self, change: "Stats") -> "Stats":
        return Stats(
            self.power + change.power, self.toughness + change.toughness, self.keywords | change.keywords
        )

    def as_a_change(self) -> str:
        """Such as "+1/+0, haste"."""
        numbers = [f"{self.power:+}/{self.toughness:+}"] if self.power or self.toughness else []
        return ", ".join(numbers + sorted(self.keywords))

    @property
    def can_attack(self) -> bool:
        return "defender" not in self.keywords and "can't attack" not in self.keywords

    def can_block(self, attacker: "Stats") -> bool:
        own, evasion = self.keywords, attacker.keywords
        if "can't block" in own or "can't be blocked" in evasion:
            return False
        if "flying" in evasion and "flying" not in own and "reach" not in own:
            return False
        return "can't be blocked except by haste" not in evasion or "haste" in own


def of_counter(kind: str) -> Stats:
    """What one counter adds."""
    return {"+1/+1": Stats(1, 1), "-1/-1": Stats(-1, -1)}.get(kind) or Stats(keywords=frozenset([kind]))
