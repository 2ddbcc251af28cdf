"""What a request may hold. Settings are listed one by one, so that none which names a file gets in.

The names of these models are published in /api/openapi.json.
"""

from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import ConfigDict, Field, StrictInt

import manakit
from manakit import ManakitError, Model, Plugins, Settings
from manakit_builder import BuildOptions
from manakit_web import limits

_Choice = str | dict[str, Any] | None
_Short = Annotated[str, Field(max_length=2_000)]
# Each setting that names a component, and the kind of component that it names.
_CHOICES = {
    "mulligan": "mulligans",
    "strategy": "strategies",
    "objective": "objectives",
    "headline": "objectives",
    "advice": "objectives",
}


class Ask(Model):
    # FastAPI needs its models complete when the routes are made.
    model_config = ConfigDict(defer_build=False)


class Listed(Ask):
    deck: str = Field(description="The text of a decklist, in any format that manakit reads. Never a path.")
    name: Annotated[str, Field(min_length=1, max_length=200)] = "the list"


class ReadSettings(Ask):
    allow_unknown: bool | None = None
    format: _Short | None = None
    sideboard: _Short | None = None
    x: StrictInt | None = None
    spells: dict[str, dict[str, Any]] | None = None

    def reading(self) -> dict[str, Any]:
        return self.model_dump(include=set(ReadSettings.model_fields), exclude_none=True)


class PlaySettings(ReadSettings):
    draw: bool | None = None
    hand_size: StrictInt | None = None
    draws_per_turn: StrictInt | None = None
    lands_only: bool | None = None
    with_sideboard: bool | None = None
    against: _Short | None = None
    against_share: float | None = None
    mulligan: _Choice = None
    strategy: _Choice = None
    objective: _Choice = None
    headline: _Choice = None
    advice: _Choice = None
    games: Annotated[StrictInt, Field(ge=1, le=limits.GAMES)] | None = None
    margin: float | None = None
    exact: bool | None = None
    time: Annotated[float, Field(gt=0, le=limits.JOB_SECONDS)] | None = None
    seed: StrictInt | None = None

    def playing(self, settings: Settings, plugins: Plugins) -> dict[str, Any]:
        """The changes to the server's `settings`, once it is sure that no plugin would take one as a path."""
        changes = self.model_dump(include=set(PlaySettings.model_fields), exclude_none=True)
        changed = settings.changed(**changes)
        for key, kind in _CHOICES.items():
            component = plugins.find(kind, getattr(changed, key).name)
            sets_options = isinstance(changes.get(key), dict) and changes[key].keys() - {"name"}
            if sets_options and takes_a_path(component):
                raise ManakitError(
                    f"{key}: {component.name} takes a file, so only the server can set its options"
                )
        return changes


class DeckAsk(Listed, ReadSettings):
    pass


class AnalyzeAsk(Listed, PlaySettings):
    on_curve_only: bool = False


class GoalSettings(PlaySettings):
    cost: _Short | None = None
    card: _Short | None = None
    turn: StrictInt | None = None
    steps: _Short | None = None
    drawn: bool | None = None

    def goal(self) -> dict[str, Any]:
        return self.model_dump(include={"cost", "card", "turn", "steps", "drawn"})


class SimulateAsk(Listed, GoalSettings):
    pass


class HandAsk(Listed, GoalSettings):
    hand: Annotated[tuple[_Short, ...], Field(min_length=1, max_length=manakit.limits.HAND_SIZE)]
    mulligans: StrictInt | None = None


class TraceAsk(Listed, GoalSettings):
    game: Annotated[StrictInt, Field(ge=1, le=manakit.limits.GAMES)] = 1
    failing: bool = False


class LandCountAsk(Listed, PlaySettings):
    pass


class CompareAsk(PlaySettings):
    decks: Annotated[list[Listed], Field(min_length=1, max_length=limits.DECKS)]
    swaps: Annotated[tuple[_Short, ...], Field(max_length=limits.DECKS)] = ()
    life_price: float | None = None


class BuildAsk(BuildOptions, Listed, PlaySettings):
    def options(self) -> BuildOptions:
        return BuildOptions(**self.model_dump(include=set(BuildOptions.model_fields)))


def takes_a_path(component: Any) -> bool:
    return any(kind.endswith("path") for kind in _formats(options_schema(component)))


def options_schema(component: Any) -> dict[str, Any]:
    try:
        return dict(component.Options.model_json_schema())
    except Exception:
        # Options that cannot be described might be anything.
        return {"format": "path"}


def _formats(schema: Any) -> Iterator[str]:
    """Every `format` in a JSON schema, at any depth."""
    if isinstance(schema, dict):
        if isinstance(schema.get("format"), str):
            yield schema["format"]
        for part in schema.values():
            yield from _formats(part)
    elif isinstance(schema, list):
        for part in schema:
            yield from _formats(part)
