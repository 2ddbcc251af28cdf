"""The base of every pydantic model in manakit."""

from pydantic import BaseModel, ConfigDict


class Model(BaseModel):
    """Immutable, and refuses keys that it does not know."""

    model_config = ConfigDict(frozen=True, extra="forbid", populate_by_name=True, defer_build=True)
