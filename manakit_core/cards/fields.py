"""Types for the fields of settings, each with its check."""

from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from manakit_core.base import limits
from manakit_core.base.errors import ManakitError
from manakit_core.cards.costs import Cost
from manakit_core.cards.formats import format_named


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
FormatName = Annotated[str, _checked_by(format_named)]
