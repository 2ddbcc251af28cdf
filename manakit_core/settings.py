"""Settings. `manakit.toml`, the flags and the Python API share these names; docs/settings.md lists them."""

from os.path import expanduser
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from manakit_core import limits
from manakit_core.costs import Cost
from manakit_core.errors import ManakitError, explain
from manakit_core.files import read_toml
from manakit_core.formats import format_named
from manakit_core.model import Model

CONFIG_NAME = "manakit.toml"


def _checked_by(parse: Any) -> AfterValidator:
    def check(text: str) -> str:
        try:
            parse(text)
        except ManakitError as error:
            raise ValueError(str(error)) from None
        return text

    return AfterValidator(check)


def _not_true_or_false(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("should be a number")
    return value


Number = Annotated[int, BeforeValidator(_not_true_or_false)]
Turn = Annotated[Number, Field(ge=1, le=limits.TURN)]
X = Annotated[Number, Field(ge=0, le=limits.MANA_VALUE)]
CostText = Annotated[str, _checked_by(Cost.parse)]


class Choice(Model):
    """A plugin's component by name. Its other keys are its options, which the component checks."""

    model_config = ConfigDict(extra="allow")
    name: str

    @model_validator(mode="before")
    @classmethod
    def _from_a_name(cls, value: Any) -> Any:
        return {"name": value} if isinstance(value, str) else value

    @property
    def options(self) -> dict[str, Any]:
        return dict(self.model_extra or {})


class SpellSettings(Model):
    """How one spell is really cast, where its printed cost misleads."""

    cost: CostText | None = None
    turn: Turn | None = None
    x: X | None = None


class Settings(Model):
    cards: Path | None = None
    offline: bool = False
    allow_unknown: bool = False
    definitions: Annotated[
        tuple[Path, ...], BeforeValidator(lambda v: [v] if isinstance(v, str | Path) else v)
    ] = ()

    format: Annotated[str, _checked_by(format_named)] | None = None
    sideboard: str | None = None
    x: X = 1
    spells: dict[str, SpellSettings] = Field(default_factory=dict)

    draw: bool = False
    hand_size: Annotated[Number, Field(ge=1, le=limits.HAND_SIZE)] = 7
    draws_per_turn: Annotated[Number, Field(ge=0, le=limits.DRAWS_PER_TURN)] = 1
    lands_only: bool = False
    mulligan: Choice = Field(default_factory=lambda: Choice(name="london"))
    strategy: Choice = Field(default_factory=lambda: Choice(name="lookahead"))
    objective: Choice = Field(default_factory=lambda: Choice(name="cast"))
    headline: Choice = Field(default_factory=lambda: Choice(name="curve-out"))

    games: Annotated[Number, Field(ge=1, le=limits.GAMES)] | None = None
    exact: bool = False
    time: Annotated[float, Field(gt=0, le=10**6)] | None = None
    seed: Annotated[Number, Field(ge=0, lt=2**63)] | None = None
    workers: Annotated[Number, Field(ge=1, le=limits.WORKERS)] | None = None

    @classmethod
    def load(cls, path: Path | str | None = None) -> "Settings":
        """Read a config file; by default `manakit.toml` in the current folder, if there is one."""
        if path is None and not Path(CONFIG_NAME).exists():
            return cls()
        file = Path(path or CONFIG_NAME)
        table = read_toml(file)
        try:
            settings = cls()._with(table)
        except ManakitError as error:
            raise ManakitError(f"{file}: {error}") from None
        # Paths in a file mean the same wherever manakit is run from.
        return settings.changed(
            cards=settings.cards and file.parent / expanduser(settings.cards),
            definitions=[file.parent / expanduser(each) for each in settings.definitions],
        )

    def changed(self, **changes: Any) -> "Settings":
        """These settings with some replaced. None leaves a setting as it is."""
        return self._with({key: value for key, value in changes.items() if value is not None})

    def asking(self, **options: Any) -> "Settings":
        """These settings with options for the objective. A cost replaces a card, and a card a cost."""
        options = {key: value for key, value in options.items() if value is not None}
        replaced = {"cost", "card"} if options.keys() & {"cost", "card"} else set()
        kept = {key: value for key, value in self.objective.model_dump().items() if key not in replaced}
        return self.model_copy(update={"objective": Choice(**kept | options)})

    def _with(self, changes: dict[str, Any]) -> "Settings":
        values = self.model_dump()
        for key, value in changes.items():
            old = values.get(key)
            if isinstance(getattr(self, key, None), Choice) and isinstance(value, str | dict):
                new = {"name": value} if isinstance(value, str) else value
                # Options belong to a component, so they go when another is named.
                value = values[key] | new if new.get("name") in (None, values[key]["name"]) else new
            elif key == "spells" and isinstance(value, dict) and old:
                merged = {
                    name: old[name] | new for name, new in value.items() if name in old and type(new) is dict
                }
                value = old | value | merged
            values[key] = value
        try:
            return Settings.model_validate(values)
        except ValidationError as error:
            raise ManakitError(explain(error)) from None
