"""Reads what an ability does. To teach it a sentence, add a function under `@effect`."""

import re
from typing import Literal

from manakit import (
    AddCounters,
    AddMana,
    Condition,
    Create,
    Dig,
    EffectKind,
    GiveUp,
    Look,
    Pay,
    PutCard,
    Search,
)
from manakit_lands.kinds import Copy, ExtraLandDrop, GiveHaste, Untap
from manakit_lands.oracle_text import COLOR_WORDS, cards, condition, is_lands, number
from manakit_lands.sentences.costs import giving_up
from manakit_lands.sentences.mana import adding
from manakit_lands.sentences.riders import RIDERS
from manakit_lands.sentences.tokens import creating
from manakit_lands.sentences.wordings import NUMBER, SYMBOLS, Wordings

Effects = list[Search | PutCard | Dig | GiveUp | Pay | AddMana | AddCounters | Look | Create | EffectKind]
effect = Wordings[Effects]("an effect")

_JOINT = re.compile(r"\. (?:Then )?|, then |,? and |, ")
_THEM = "(?:it|them|that card|those cards)"
_WHERE = "(?:(?:onto|to) the battlefield(?P<tapped> tapped)?|(?:into|to) your (?P<to>hand))"
_SEARCH = rf"search your library for (?:up to )?(?P<count>{NUMBER}) (?P<what>[^.]+?)"
_PUT = rf"(?:(?:,|\.| and) [Rr]eveal {_THEM})?(?:,|,? and|\.) [Pp]ut {_THEM} {_WHERE}, then shuffle"
_TARGETS = rf"(?:up to )?(?:(?P<count>{NUMBER}) )?(?P<other>another |other )?(?:target )?(?P<what>.+?)"

Place = Literal["battlefield", "hand"]


def read_effects(text: str) -> Effects:
    """Every clause, in order. A wording may span several, so the longest start that can be read is taken."""
    for joint in (None, *reversed(list(_JOINT.finditer(text)))):
        try:
            first = effect.read(text[: joint.start()] if joint else text)
        except ValueError:
            continue
        return first + read_effects(text[joint.end() :]) if joint else first
    raise ValueError(f"{text[:60]!r} is not an effect that manakit can read")


def lands(text: str) -> tuple[str, ...]:
    """As `cards`, for effects that can move only lands."""
    match = cards(text)
    if not is_lands(match):
        raise ValueError(f"{text!r} may be a card that is no land")
    return match


# Mana and tokens.


@effect("(?:you )?(?P<text>add .+)")
def _add(text: str) -> Effects:
    return [adding.read(text)]


@effect("for each color among (?P<what>.+) you control, add one mana of that color")
def _add_each_color(what: str) -> Effects:
    return [
        AddMana(mana=color, when=Condition(control=cards(f"{word} {what}")))
        for word, color in COLOR_WORDS.items()
    ]


@effect("(?:you )?(?P<text>create .+)")
def _create(text: str) -> Effects:
    return [creating.read(text)]


@effect("investigate")
def _investigate() -> Effects:
    return [creating.read("create a Clue token")]


# Lands.


@effect(_SEARCH + _PUT)
def _search(count: str, what: str, tapped: str = "", to: Place = "battlefield") -> Effects:
    # "A Forest card and a Plains card" are two searches.
    return [
        Search(find=lands(each), count=number(count), to=to, tapped=bool(tapped))
        for each in re.split(",? and an? |, an? (?=.+ and an? )", what)
    ]


@effect(
    rf"search your library for up to two (?P<what>[^.]+?)(?:, reveal {_THEM})?,? (?:and )?put one onto the "
    "battlefield tapped and the (?:other|rest) into your hand, then shuffle"
)
def _search_for_play_and_hand(what: str) -> Effects:
    return [Search(find=lands(what), tapped=True), Search(find=lands(what), to="hand")]


@effect(
    r"each player searches their library for a basic land card, puts it onto the battlefield, then shuffles"
)
def _all_search() -> Effects:
    return [Search(find=("basic land",))]


@effect(
    rf"put (?:up to )?(?P<count>{NUMBER}) (?P<what>[^.]+) from your (?P<zone>hand|graveyard) {_WHERE}",
    rf"return {_TARGETS} from your (?P<zone>graveyard) {_WHERE}",
)
def _put_lands(
    what: str,
    zone: Literal["hand", "graveyard"],
    count: str = "a",
    other: str = "",
    tapped: str = "",
    to: Place = "battlefield",
) -> Effects:
    if other:
        raise ValueError("a card in the graveyard cannot be told from its copies")
    return [PutCard(what=lands(what), zone=zone, to=to, count=number(count), tapped=bool(tapped))]


@effect(rf"(?:put|return) ~ from your (?P<zone>hand|graveyard) {_WHERE}")
def _put_itself(zone: Literal["hand", "graveyard"], tapped: str = "", to: Place = "battlefield") -> Effects:
    return [PutCard(zone=zone, to=to, tapped=bool(tapped))]


@effect(rf"play (?:up to )?(?P<count>{NUMBER}) additional lands? this turn")
def _extra_land_drops(count: str) -> Effects:
    return [ExtraLandDrop(count=number(count))]


# Permanents.


@effect("untap ~")
def _untap_itself() -> Effects:
    return [Untap()]


@effect(r"untap (?P<first>up to \w+ target \w+) and (?P<second>up to \w+ target \w+)")
def _untap_both(first: str, second: str) -> Effects:
    return effect.read(f"untap {first}") + effect.read(f"untap {second}")


@effect(rf"(?:tap or )?untap {_TARGETS}(?: you control)?")
def _untap(what: str, count: str = "a", other: str = "") -> Effects:
    return [Untap(what=cards(what), count=number(count), other=bool(other))]


@effect(
    r"target (?P<what>.+?)(?: you control)? (?:gets \+\d/\+\d and )?gains (?:\w+ and )?haste until end of turn"
)
def _haste(what: str) -> Effects:
    return [GiveHaste(what=cards(what))]


@effect("~ becomes a copy of target (?P<what>.+?)(?: you control)?, except it has this ability")
def _copy(what: str) -> Effects:
    return [Copy(what=cards(what))]


@effect(rf"put (?P<count>{NUMBER}) (?:charge|storage) counters? on ~")
def _counters(count: str) -> Effects:
    return [AddCounters(count=number(count))]


@effect(f"sacrifice ~ unless you pay (?P<mana>{SYMBOLS})")
def _pay(mana: str) -> Effects:
    return [Pay(cost=mana)]


@effect("sacrifice ~ unless you (?P<text>.+)")
def _give_up_or_sacrifice(text: str) -> Effects:
    return [giving_up.read(text).model_copy(update={"or_else": "sacrifice"})]


@effect("(?P<text>(?:sacrifice|return|discard|exile) .+)")
def _give_up(text: str) -> Effects:
    return [giving_up.read(text)]


# The library.


@effect(rf"(?:you )?(?P<do>draw|mill) (?P<count>{NUMBER}) cards?", r"(?P<do>scry|surveil) (?P<count>\d)")
def _look(do: Literal["draw", "scry", "surveil", "mill"], count: str) -> Effects:
    return [Look(do=do, count=number(count))]


_TAKEN = rf"(?:up to )?(?P<count>{NUMBER}|all|any number of) (?P<what>[^.]+?)"
_REST = r"(?P<rest>on the bottom(?: of your library)?(?: in (?:any|a random) order)?|into your (?:graveyard|hand))"
_TOP = rf"(?:look at|reveal) the top (?P<depth>{NUMBER}) cards of your library"


@effect(
    rf"{_TOP}\. (?:You may (?:put|reveal)|Put) {_TAKEN} (?:from among them|revealed this way)"
    rf"(?: and put (?:{_THEM}|the revealed cards?))? {_WHERE}(?:\. (?:Then p|P)ut| and|, then put) the rest {_REST}",
    rf"mill (?P<depth>{NUMBER}) cards(?:\. You|, then you|\. Then you) may put {_TAKEN} "
    rf"(?:from among (?:them|the milled cards|the cards milled this way)|milled this way) {_WHERE}",
)
def _dig(
    depth: str, count: str, what: str, rest: str = "graveyard", tapped: str = "", to: Place = "battlefield"
) -> Effects:
    fields = {
        "depth": number(depth),
        "find": lands(what) if to == "battlefield" else cards(what),
        "count": number(depth if count in ("all", "any number of") else count),
        "rest": "bottom" if "bottom" in rest else rest.split()[-1],
    }
    return [Dig.model_validate(fields | {"to": to, "tapped": bool(tapped)})]


@effect(
    r"(?:look at|reveal) the top card of your library\. If it's an? (?P<what>[\w ]+ card), put it "
    rf"{_WHERE}\. Otherwise, (?:put (?:it|that card) into your hand|draw a card)"
)
def _top_card_or_draw(what: str, tapped: str = "", to: Place = "battlefield") -> Effects:
    return [Dig(depth=1, find=lands(what), to=to, tapped=bool(tapped), rest="hand")]


# Words around another effect.


@effect("you may (?P<text>.+)")
def _optional(text: str) -> Effects:
    """A gain is always taken, and a loss never."""
    return [each for each in effect.read(text) if not isinstance(each, GiveUp)]


@effect("if (?P<when>[^,]+), (?P<text>.+)")
def _conditional(when: str, text: str) -> Effects:
    effects = read_effects(text) if ". " not in text else effect.read(text)
    if any(each.when for each in effects):
        raise ValueError("it has a condition already")
    return [each.model_copy(update={"when": condition(when)}) for each in effects]


@effect(
    r"(?:you |each opponent |target opponent )?(?:gains?|loses?) \d+ life",
    r"destroy target (?:nonbasic )?land an opponent controls",
    r"that (?:player|land's controller) may search their library for [^.]+",
    *RIDERS,
)
def _outside_the_model() -> Effects:
    """Life totals and opponents' cards are not followed."""
    return []
