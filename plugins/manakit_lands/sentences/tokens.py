"""Reads "Create ...": the tokens that the rules of the game define, and creatures that their text does."""

import re

from manakit import ActivatedAbility, Create, GiveUp, Mana, Search
from manakit_lands.oracle_text import COLOR_WORDS, number
from manakit_lands.sentences.costs import read_costs
from manakit_lands.sentences.mana import adding, as_mana_ability
from manakit_lands.sentences.wordings import NUMBER, Wordings

creating = Wordings[Create]("a token")

_ARTIFACT_MANA = {
    "Treasure": Mana(add=("any",), sacrifice="always"),
    "Gold": Mana(add=("any",), sacrifice="always"),
    "Powerstone": Mana(add=("C",), only_for=("artifact", "ability")),
    "Vibranium": Mana(add=("C",), only_for=("artifact", "ability")),
}
_PLAIN_ARTIFACTS = "Blood|Clue|Food|Junk|Map|Mutagen"
_CREATE = rf"create (?P<count>{NUMBER}) (?P<tapped>tapped )?"
_COLOR = f"(?:colorless|{'|'.join(COLOR_WORDS)})"


@creating(rf"{_CREATE}(?P<name>{'|'.join(_ARTIFACT_MANA)}|{_PLAIN_ARTIFACTS}) tokens?")
def _artifact(count: str, name: str, tapped: str = "") -> Create:
    mana = (_ARTIFACT_MANA[name],) if name in _ARTIFACT_MANA else ()
    return Create(token=name, types=("Artifact", name), mana=mana, count=number(count), tapped=bool(tapped))


@creating(rf"{_CREATE}Lander tokens?")
def _lander(count: str, tapped: str = "") -> Create:
    search = Search(find=("basic land",), tapped=True)
    ability = ActivatedAbility(cost="{2}", tap=True, give_up=(GiveUp(do="sacrifice"),), effects=(search,))
    return Create(
        token="Lander", types=("Artifact",), abilities=(ability,), count=number(count), tapped=bool(tapped)
    )


@creating(
    rf"{_CREATE}\d+/\d+ (?P<colors>{_COLOR}(?: and {_COLOR})?) (?P<tribes>(?:[A-Z][\w-]+ )+)"
    r"(?P<kinds>(?:artifact |enchantment )*creature) tokens?(?: with (?P<keywords>[a-z ,]+?))?"
    r'(?:(?: with| and|\. It has|\. They have) "(?P<ability>[^"]+)\.")?'
)
def _creature(
    count: str, colors: str, tribes: str, kinds: str, tapped: str = "", keywords: str = "", ability: str = ""
) -> Create:
    types = [*kinds.title().split(), *tribes.split(), *colors.split(" and ")]
    if colors != "colorless":
        types.append("multicolored" if " and " in colors else "monocolored")
    types += re.findall("changeling|defender|haste", keywords)
    mana = []
    if ability:
        price, _, effect = ability.replace("this token", "~").partition(": ")
        costs = read_costs(price)
        if "tap" not in costs and "give_up" in costs:
            # It is gone once used, so to tap as well costs it nothing if it need not wait a turn.
            costs["tap"] = True
            types.append("haste")
        if not (made := as_mana_ability(costs, adding.read(effect))):
            raise ValueError("a token's ability must be one that makes mana")
        mana.append(made)
    return Create(
        token=tribes.split()[-1],
        types=tuple(types),
        mana=tuple(mana),
        count=number(count),
        tapped=bool(tapped),
    )
