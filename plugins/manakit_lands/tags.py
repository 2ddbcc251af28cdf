"""Tags for what lands ask of cards and a type line does not say."""

from functools import partial

from manakit import Cost, Face, ManakitError, Tag


def costs_at_least(least: int, face: Face) -> bool:
    try:
        return bool(face.mana_cost) and Cost.parse(face.mana_cost, x=0).mana_value >= least
    except ManakitError:
        # Joke cards have symbols such as half a mana.
        return False


TAGS = [Tag("five-plus", partial(costs_at_least, 5)), Tag("seven-plus", partial(costs_at_least, 7))]
