"""Tags for what lands ask of cards and a type line does not say."""

from manakit import Cost, Face, ManakitError, Tag


def costs_seven_or_more(face: Face) -> bool:
    try:
        return bool(face.mana_cost) and Cost.parse(face.mana_cost, x=0).mana_value >= 7
    except ManakitError:
        # Joke cards have symbols such as half a mana.
        return False


TAGS = [Tag("seven-plus", costs_seven_or_more)]
