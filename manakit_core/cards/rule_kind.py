"""What the kinds of rule that plugins add have in common, and how TOML finds them by name."""

from collections.abc import Callable
from typing import Any, ClassVar, TypeVar

from pydantic import GetPydanticSchema, ValidationInfo
from pydantic_core import core_schema

from manakit_core.base.model import Model
from manakit_core.cards.printed import Face
from manakit_core.cards.rule_values import CardZone


class RuleKind(Model):
    """Subclass `QuantityKind` or `EffectKind`, and set `name`. The fields are its keys in TOML.

    In a game it is shown only the cards that it `sees`, and of each only what it asks for here. That is what
    lets the engine go on merging cards that no rule can tell apart.
    """

    name: ClassVar[str]
    # Where the cards that it sees are.
    zone: ClassVar[CardZone] = "battlefield"
    # True if it asks about opponents, so that results state what is assumed of them.
    reads_opponents: ClassVar[bool] = False

    def describe(self) -> str:
        """A phrase for `lands` and `check`: a quantity as a noun, an effect as a command."""
        raise NotImplementedError

    def sees(self) -> tuple[str, ...]:
        """Phrases for the cards that it looks at, such as `("creature", "basic land")`."""
        return ()

    def measure(self, face: Face) -> int:
        """The number, up to 30,000, that it reads off a card that it sees. A card that measures 0 is hidden."""
        return 1

    def kernel(self) -> Any:
        """A `manakit.kernels.Kernel` that does the same as the plain Python, for speed."""
        return None


K = TypeVar("K", bound=RuleKind)


def kind_named(name: object, base: type[K], noun: str, info: ValidationInfo) -> type[K]:
    """The plugin's class for a name in TOML. The context of the validation is what lists them all."""
    offered: list[type[RuleKind]] = info.context() if info.context else []
    kinds = {kind.name: kind for kind in offered if issubclass(kind, base)}
    if not isinstance(name, str) or name not in kinds:
        raise ValueError(f"no {noun} is called {name!r}; plugins offer {', '.join(kinds) or 'none'}")
    return kinds[name]


def read_by(read: Callable[[Any, ValidationInfo], Any]) -> GetPydanticSchema:
    """Marks a field whose class depends on its value. `read` checks the value, and makes the model."""
    return GetPydanticSchema(lambda *_: core_schema.with_info_plain_validator_function(read))
