"""What the kinds of rule that plugins add have in common, and how TOML finds them by name."""

from collections.abc import Callable
from typing import Any, ClassVar, TypeVar

from pydantic import GetPydanticSchema, ValidationInfo
from pydantic_core import core_schema

from manakit_core.base.errors import blaming
from manakit_core.base.model import Model
from manakit_core.cards.printed import Face
from manakit_core.cards.rule_values import CardZone

# A measure is kept in 16 bits.
MOST_MEASURE = 30_000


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

    def __hash__(self) -> int:
        with blaming(f"rule {self.name}"):
            try:
                return hash((type(self), *vars(self).values()))
            except TypeError as error:
                raise TypeError(
                    f"{error}; make its fields tuples, or other values that cannot change"
                ) from None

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


def description_of(kind: RuleKind) -> str:
    """This and the next two call a plugin's code, and blame it for a fault or a wrong answer."""
    with blaming(f"rule {kind.name}"):
        words: object = kind.describe()
        if not isinstance(words, str):
            raise TypeError(f"describe gave {words!r}, not text")
        return words


def phrases_of(kind: RuleKind) -> tuple[str, ...]:
    with blaming(f"rule {kind.name}"):
        phrases: object = kind.sees()
        if not isinstance(phrases, tuple | list) or not all(isinstance(each, str) for each in phrases):
            raise TypeError(f"sees gave {phrases!r}, not a tuple of phrases")
        return tuple(phrases)


def measure_of(kind: RuleKind, face: Face) -> int:
    with blaming(f"rule {kind.name}"):
        measure = int(kind.measure(face))
        if not 0 <= measure <= MOST_MEASURE:
            raise ValueError(f"it measured {face.name} as {measure}, not 0 to {MOST_MEASURE:,}")
        return measure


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
    dump = core_schema.wrap_serializer_function_ser_schema(_dumped, schema=core_schema.any_schema())
    return GetPydanticSchema(
        lambda *_: core_schema.with_info_plain_validator_function(read, serialization=dump)
    )


def _dumped(model: Model, dump: Callable[[Model], Any]) -> Any:
    # It may have been checked by another process, and older pydantic cannot dump a class that it has not built.
    type(model).model_rebuild()
    return dump(model)
