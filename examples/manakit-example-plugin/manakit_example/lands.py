from typing import TYPE_CHECKING

from manakit import ActivatedAbility, EffectKind, Face, LandBehavior, Model, Rules

if TYPE_CHECKING:  # These load the engine, which only a game needs.
    from manakit import RuleGame, SeenCard


class Proliferate(EffectKind):
    """Choose any number of permanents. Each that has a counter gets another."""

    name = "proliferate"

    # The player picks the targets one at a time, and may stop at any point.
    what: tuple[str, ...] = ("permanent",)
    count: int = 10

    def describe(self) -> str:
        return "proliferate"

    def resolve(self, game: "RuleGame", target: "SeenCard") -> None:
        if target.counters:
            game.add_counters(target)


class Bastion(LandBehavior):
    """Pay and tap it to proliferate."""

    name = "bastion"

    class Options(Model):
        price: str = "4"

    def rules(self, face: Face) -> Rules:
        ability = ActivatedAbility(cost=self.options.price, tap=True, effects=(Proliferate(),))
        return Rules(abilities=(ability,))
