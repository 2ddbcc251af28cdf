"""Settings. `manakit.toml`, the command line and the Python API share these names; docs/settings.md lists them."""

from os.path import expanduser
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from manakit_core.base import limits
from manakit_core.base.errors import ManakitError, explain
from manakit_core.base.files import read_toml
from manakit_core.base.model import Model
from manakit_core.cards.fields import FormatName, Number, X
from manakit_core.cards.spells import SpellSettings

CONFIG_NAME = "manakit.toml"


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


class Opponents(Model):
    """What is assumed of each opponent, for the rules that ask."""

    lands_per_turn: Annotated[Number, Field(ge=0, le=limits.DRAWS_PER_TURN)] = 1
    # The lands that each must have for their lands to make every colour between them. By default that is two
    # where there are several opponents, and otherwise never.
    colors_from: Annotated[Number, Field(ge=1, le=limits.TURN)] | Literal["never"] | None = None

    def lands_for_colors(self, opponents: int) -> int | None:
        if self.colors_from is None:
            return 2 if opponents > 1 else None
        return None if self.colors_from == "never" else self.colors_from

    def assumption(self, opponents: int) -> str:
        drops = f"{self.lands_per_turn} land{'' if self.lands_per_turn == 1 else 's'}"
        lands = self.lands_for_colors(opponents)
        colors = "and their lands to make none of your colours"
        if lands:
            colors = f"and their lands to make every colour between them once each has {lands}"
        return f"each opponent is taken to play {drops} a turn, {colors}"


class CoreSettings(Model):
    """Every setting, with its default. What a component's options mean is for the component to say."""

    cards: Path | None = None
    offline: bool = False
    allow_unknown: bool = False
    definitions: Annotated[
        tuple[Path, ...], BeforeValidator(lambda v: [v] if isinstance(v, str | Path) else v)
    ] = ()

    format: FormatName | None = None
    sideboard: str | None = None
    with_sideboard: bool = False
    x: X = 1
    spells: dict[str, SpellSettings] = Field(default_factory=dict)

    draw: bool = False
    hand_size: Annotated[Number, Field(ge=1, le=limits.HAND_SIZE)] = 7
    draws_per_turn: Annotated[Number, Field(ge=0, le=limits.DRAWS_PER_TURN)] = 1
    lands_only: bool = False
    opponents: Opponents = Field(default_factory=Opponents)
    against: str | None = None
    against_share: Annotated[float, Field(ge=0, le=1)] = 1
    mulligan: Choice = Field(default_factory=lambda: Choice(name="london"))
    strategy: Choice = Field(default_factory=lambda: Choice(name="lookahead"))
    objective: Choice = Field(default_factory=lambda: Choice(name="cast"))
    headline: Choice = Field(default_factory=lambda: Choice(name="curve-out"))
    advice: Choice = Field(default_factory=lambda: Choice(name="whole-game"))

    games: Annotated[Number, Field(ge=1, le=limits.GAMES)] | None = None
    margin: Annotated[float, Field(ge=limits.LEAST_MARGIN, le=50)] | None = None
    exact: bool = False
    time: Annotated[float, Field(gt=0, le=10**6)] | None = None
    seed: Annotated[Number, Field(ge=0, lt=2**63)] | None = None
    workers: Annotated[Number, Field(ge=1, le=limits.WORKERS)] | None = None

    @classmethod
    def load(cls, path: Path | str | None = None) -> Self:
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

    def changed(self, **changes: Any) -> Self:
        """These settings with some replaced. None leaves a setting as it is."""
        return self._with({key: value for key, value in changes.items() if value is not None})

    def _with(self, changes: dict[str, Any]) -> Self:
        values = self.model_dump()
        for key, value in changes.items():
            old = values.get(key)
            if isinstance(getattr(self, key, None), Choice) and isinstance(value, str | dict):
                new = {"name": value} if isinstance(value, str) else value
                # Options belong to a component, so they go when another is named.
                value = values[key] | new if new.get("name") in (None, values[key]["name"]) else new
            elif key == "opponents" and isinstance(value, dict):
                value = values[key] | value
            elif key == "spells" and isinstance(value, dict) and old:
                merged = {
                    name: old[name] | new for name, new in value.items() if name in old and type(new) is dict
                }
                value = old | value | merged
            values[key] = value
        # A setting that nobody gave stays unset, so that it can be told from a choice of its default.
        given = self.model_fields_set | changes.keys()
        try:
            return self.model_validate({key: value for key, value in values.items() if key in given})
        except ValidationError as error:
            raise ManakitError(explain(error)) from None
