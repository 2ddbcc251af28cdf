"""How many sources of each colour a cost needs, in the manner of Frank Karsten's tables."""

from collections import Counter
from dataclasses import replace
from typing import Any

from manakit import Card, Cost, Deck, Face, ManakitError, PlayedCard, PlayedFace, Toolkit, limits
from manakit_builder.results import Sources, SourcesNeeded

# The lands in Karsten's decks, by their size. Other sizes get the share of the 60-card deck.
_LANDS = {40: 17, 60: 25, 80: 35, 99: 41}
_COMMANDER_CARDS = 99
_FORMAT_BY_SIZE = {40: "limited", _COMMANDER_CARDS: "commander"}
_BLANK_FACE = Face(name="a spell")
_BLANK_SPELL = PlayedCard(
    Card(name=_BLANK_FACE.name, faces=(_BLANK_FACE,)), (PlayedFace(_BLANK_FACE, frozenset()),)
)


def sources(
    kit: Toolkit,
    cost: str,
    turn: int | None = None,
    *,
    cards: int | None = None,
    lands: int | None = None,
    target: float | None = None,
    **changes: Any,
) -> Sources:
    """The fewest untapped sources that pay `cost` by `turn` in `target` of the games that have enough lands.

    `cards` is the size of the library; 99 means Commander unless a `format` is given. `target` is
    (89 + turn)% by default. Other keywords are settings, as for `Toolkit`.
    """
    settings = kit.settings.changed(**changes)
    price = Cost.parse(cost, settings.x)
    turn = max(price.mana_value, 1) if turn is None else turn
    game_format = settings.format or _FORMAT_BY_SIZE.get(cards or 0, "constructed")
    basics = kit.read_deck("1 Plains\n1 Island", format=game_format, sideboard="", offline=True)
    if cards is None:
        cards = basics.format.deck_size
        if basics.format.has_commander:
            cards -= 1
    if lands is None:
        lands = _LANDS.get(cards, round(cards * _LANDS[60] / 60))
    if target is None:
        target = min(89 + turn, 99) / 100
    mana = len(price.ways()[0])
    if not 1 <= cards <= limits.DECK_CARDS or not 1 <= turn <= limits.TURN:
        raise ManakitError(
            f"a deck has 1 to {limits.DECK_CARDS:,} cards, and the turn is from 1 to {limits.TURN}"
        )
    if not turn <= lands <= cards:
        raise ManakitError(
            f"a deck of {cards} cards needs {turn} to {cards} lands for turn {turn}, not {lands}"
        )
    if mana > turn:
        raise ManakitError(f"lands that make one mana each cannot pay {price} by turn {turn}")
    if not 0 < target <= 1:
        raise ManakitError(f"the target is a chance above 0 and up to 1, such as 0.9, not {target}")

    symbols = Counter(symbol for symbol in price.ways()[0] if symbol)
    needs = []
    for symbol, pips in sorted(symbols.items(), key=lambda each: "WUBRGCS".index(each[0][0])):
        question: dict[str, Any] = changes | {
            "cost": f"{mana - pips}{'W' * pips}",
            "turn": turn,
            "objective": "cast",
            "exact": True,
        }
        chances = [0.0] * pips
        while len(chances) <= lands and chances[-1] < target:
            deck = plain_deck(basics, len(chances), lands, cards)
            chances.append(kit.simulate(deck, **question).probability_given_lands or 0)
        enough = len(chances) - 1 if chances[-1] >= target - 1e-12 else None
        needs.append(SourcesNeeded(symbol="/".join(symbol), sources=enough, chances=tuple(chances)))
    notes = {
        "each colour is judged alone, so the chance of having them all at once is lower": len(symbols) > 1,
        "Phyrexian mana is taken as paid with life": price.phyrexian,
        "a symbol such as {2/W} is taken as paid with its colour": len(price.ways()) > 1,
    }
    sampled: dict[str, Any] = changes | {"cost": "0", "objective": "cast", "exact": False}
    rule = kit.trial(plain_deck(basics, lands, lands, cards), **sampled).mulligan
    return Sources(
        cost=str(price),
        turn=turn,
        cards=cards,
        lands=lands,
        format=basics.format.name,
        on_the_play=not settings.draw,
        mulligan=settings.mulligan.name,
        target=target,
        needs=tuple(needs),
        warnings=(*(note for note, applies in notes.items() if applies), *rule.result_notes()),
    )


def plain_deck(basics: Deck, sources: int, lands: int, cards: int) -> Deck:
    """Plains for the sources, Islands for the other lands, and blank spells."""
    plains, island = basics.main
    main = (
        replace(plains, count=sources),
        replace(island, count=lands - sources),
        replace(island, card=_BLANK_SPELL, count=cards - lands),
    )
    return replace(basics, main=tuple(copies for copies in main if copies.count))
