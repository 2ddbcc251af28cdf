"""The errors and advice that speak of flags, which the core and the engine know nothing of."""

from manakit_core.base.errors import ManakitError, Remedies

REMEDIES = Remedies(
    no_mana_cost="give it one with --card-cost",
    unknown_spell="Give its cost with --cost.",
    unknown_cards="Mend the spelling, define the card in TOML (--definitions FILE), or play unknown cards as "
    "blank spells with --allow-unknown.",
    sideboarding="--sideboard",
    every_spell="see `manakit spells`",
)


class TooLarge(ManakitError):
    """An exhaustive answer would take too much time or memory."""

    def __init__(self, what: str, seconds: float | None = None) -> None:
        wait = f", or wait longer than {seconds:g} seconds with --time" if seconds else ""
        super().__init__(
            f"this question is too large for {what}. Sample it with the default strategy, or ask a smaller "
            f"one (an earlier turn, --mulligan none, --lands-only){wait}."
        )
        self._asked = what, seconds

    def __reduce__(self) -> tuple[type, tuple[str, float | None]]:
        return type(self), self._asked
