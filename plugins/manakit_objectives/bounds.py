"""Bounds that several objectives, and their kernels, share."""

from typing import Annotated

from pydantic import Field

from manakit import limits

Turn = Annotated[int, Field(ge=1, le=limits.TURN)]
# A score is the mana spent divided by this. A score of 1 ends the game, so this is more than any game spends.
MOST_MANA = 1024
