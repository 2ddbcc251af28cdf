"""Reads the static abilities of spells. To teach it one, add a function under `@static`."""

from manakit import AddCounters, Condition, Discount, Grant, Mana, Quantity, Rules
from manakit_lands.kinds import RemoveCounters
from manakit_lands.oracle_text import cards, condition, number
from manakit_lands.sentences.activated import read_activated
from manakit_lands.sentences.mana import quantity
from manakit_lands.sentences.wordings import NUMBER, Wordings

static = Wordings[Rules]("a static ability")

_LESS = (
    r"costs? \{(?P<amount>\d+|X)\} less to cast"
    r"(?:(?: for (?=each )|, where X is )(?P<times>.+)| (?:if|as long as) (?P<when>.+))?"
)
_ABILITY = r'(?:have|has) (?:[a-z ]+ and )?"(?P<price>[^:"]+): (?P<text>[^"]+)\."'
_SOME = r"(?:(?:all|each) )?(?P<other>[Oo]ther )?(?P<what>[\w ,-]+?)"


@static(
    rf"(?:you|each player) may play (?P<count>{NUMBER}) additional lands? on each of (?:your|their) turns"
)
def _land_drops(count: str) -> Rules:
    return Rules(land_drops=number(count))


@static(
    "affinity for (?P<what>.+)",
    r"(?P<spells>(?:[\w ,-]+ )?spells) you cast have affinity for (?P<what>[\w ]+)",
)
def _affinity(what: str, spells: str = "") -> Rules:
    return Rules(discounts=(Discount(spells=_spells(spells), times=Quantity(control=cards(what))),))


@static(r"as long as ~ is in the command zone or on the battlefield, (?:other )?(?P<text>.+ less to cast)")
def _eminence(text: str) -> Rules:
    return Rules(
        discounts=tuple(d.model_copy(update={"eminence": True}) for d in static.read(text).discounts)
    )


@static(r"this spell costs (?P<first>\{.+?)(?:\. It also costs| and) (?P<second>\{\d\} less to cast .+)")
def _two_discounts(first: str, second: str) -> Rules:
    return static.read(f"this spell costs {first}").plus(static.read(f"this spell costs {second}"))


@static(r"each spell you cast that's (?P<kinds>[\w ,]+) costs (?P<less>.+)")
def _discount_by_kind(kinds: str, less: str) -> Rules:
    return static.read(f"{kinds} spells you cast cost {less}")


@static(
    r"the first (?P<spells>[\w ,-]+) you cast (?:each turn|during each of your turns) "
    r"costs \{(?P<amount>\d)\} less to cast(?: and can be cast as though it had flash)?"
)
def _first_each_turn(spells: str, amount: str) -> Rules:
    """A counter marks that the turn's first has been cast. It enters with one, as that may be so already."""
    match = ("non-land",) if spells == "spell" else cards(spells)
    is_first = Condition(fact="counters", at_most=0)
    return Rules(
        counters=1,
        discounts=(Discount(spells=match, amount=int(amount), when=is_first),),
        effects=(AddCounters(on="cast", about=match, when=is_first), RemoveCounters(on="turn")),
    )


@static(
    rf"this spell {_LESS}",
    rf"(?P<spells>(?:[\w ,-]+ )?spells(?: with flying)?)(?: you cast)?(?P<chosen> of the chosen type)?"
    rf"(?: you cast)? {_LESS}",
)
def _discount(amount: str, spells: str = "", chosen: str = "", times: str = "", when: str = "") -> Rules:
    discount = Discount(
        spells=_spells(spells + chosen),
        amount=1 if amount == "X" and times else int(amount),
        times=quantity.read(times) if times else None,
        when=condition(when) if when else None,
    )
    return Rules(discounts=(discount,))


@static(rf"(?:enchanted \w+|equipped creature)(?: gets \S+ and)? {_ABILITY}")
def _grant_to_enchanted(price: str, text: str) -> Rules:
    return Rules(grants=(Grant(to=("enchanted",), mana=_mana_abilities(price, text)),))


@static(rf"{_SOME}(?: you control)?(?: gets? \S+ and)? {_ABILITY}")
def _grant(what: str, price: str, text: str, other: str = "") -> Rules:
    to = _subject(what.replace(" and ", " or "))
    return Rules(grants=(Grant(to=to, other=bool(other), mana=_mana_abilities(price, text)),))


@static(rf"{_SOME} you control enter untapped")
def _enter_untapped(what: str, other: str = "") -> Rules:
    return Rules(grants=(Grant(to=_subject(what), other=bool(other), enter_untapped=True),))


def _spells(text: str) -> tuple[str, ...] | None:
    if text == "spells":
        return ("non-land",)
    return _subject(text.replace(" and ", " or ")) if text else None


def _subject(text: str) -> tuple[str, ...]:
    """The first word of an ability has lost its capital, which a type such as Dragon needs."""
    try:
        return cards(text)
    except ValueError:
        if text.startswith(("non", "commander", "historic", "face-down", "kicked", "attacking", "modified")):
            raise
        return cards(text[0].upper() + text[1:])


def _mana_abilities(price: str, text: str) -> tuple[Mana, ...]:
    rules = read_activated(price, text)
    if not rules.mana or rules != Rules(mana=rules.mana):
        raise ValueError("only a mana ability that taps can be granted")
    return rules.mana
