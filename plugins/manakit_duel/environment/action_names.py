"""Actions that always mean the same: every one that two decks could need, and each move as a few of them.

A move's first action says what is done and with which card. The rest are details, such as which copy.
"""

from collections.abc import Iterator, Sequence

from manakit_duel import moves
from manakit_duel.cards.card import DuelCard, DuelDeck, DuelPermanent
from manakit_duel.cards.ways import MADNESS, PLOT, PLOTTED
from manakit_duel.moves import LandMove, Move, Thing

# The highest copy, amount or option that has an action.
MOST = 64
_SIDES = ("your", "their")
_PLACES = ("on top", "on the bottom", "into the graveyard", "into hand")
# The first words of the moves that lands offer, and what the player may choose for a land as it enters.
_LAND_VERBS = (
    "Play",
    "Crack",
    "Cycle",
    "Activate",
    "Find",
    "Choose",
    "Put",
    "Sacrifice",
    "Return",
    "Tap",
    "Exile",
)
_CHOICES = ("W", "U", "B", "R", "G", "Plains", "Island", "Swamp", "Mountain", "Forest")
_MOST_CHOICES = 4


class ActionNames:
    def __init__(self, decks: Sequence[DuelDeck]) -> None:
        cards = sorted({card.name: card for deck in decks for card in deck.with_tokens}.values(), key=str)
        # The longest first, so that "Snow-Covered Island" is not taken for "Island".
        self._faces = sorted(
            {face.face.name for card in cards for face in card.printed.faces}, key=lambda n: (-len(n), n)
        )
        names = ["Pass", "Keep", "Mulligan", "Attack", "No block", "Decline", "Target you", "Target opponent"]
        names += ["Tapped", "Untapped", *(f"Choose {each}" for each in _CHOICES)]
        names += [f"{word} {number}" for word in ("Copy", "Option") for number in range(1, MOST + 1)]
        names += [f"Amount {number}" for number in range(MOST + 1)]
        for card in cards:
            names += _of_card(card)
        self.names = tuple(dict.fromkeys(names))

    def spell_out(self, move: Move, seat: int) -> tuple[str, ...]:
        """A move that is not foreseen, such as one of a plugin's, has no actions of its own."""
        match move:
            case moves.Pass() | moves.Keep() | moves.Mulligan():
                return (str(move),)
            case moves.Attack():
                return ("Attack",)
            case moves.Put() | moves.Discard() | moves.Exile() | moves.Cast() | moves.Plot():
                return (str(move),)
            case moves.UseAbility(card, ability, source):
                return f"Activate {card}, ability {card.abilities.index(ability) + 1}", *_copy(source)
            case moves.Choose(card, place):
                return (f"Choose for {card}: {place + 1}",)
            case moves.PutOnStack(card, source):
                triggers = [
                    f"Trigger {n}" for n, each in enumerate(card.triggers, 1) if each.effects is move.effects
                ]
                return f"Stack {card}", *_copy(source), *triggers
            case moves.Target(thing):
                return _of_thing("Target", thing, seat)
            case moves.SacrificeOne(thing):
                return _of_thing("Sacrifice", thing, seat)
            case moves.KeepLegend(permanent):
                return f"Keep {permanent.card}", *_copy(permanent)
            case moves.Block(_, attacker):
                return (f"Block {attacker.card}", *_copy(attacker)) if attacker else ("No block",)
            case moves.OrderNext(_, blocker):
                return f"Order {blocker.card}", *_copy(blocker)
            case moves.AssignDamage(amount=amount):
                return (f"Amount {amount}",)
            case LandMove(step):
                return self._of_land_move(step.text)
        return ()

    def _of_land_move(self, text: str) -> tuple[str, ...]:
        verb, _, rest = text.partition(" ")
        rest, _, _ = rest.partition(": ")
        face = next((face for face in self._faces if rest.startswith(face)), None)
        if verb == "Decline" or face is None:
            return (verb,) if verb == "Decline" else ()
        rest = rest.removeprefix(face)
        found = [f"Find {each}" for each in self._faces if rest.partition(" for ")[2].startswith(each)][:1]
        chosen = [f"Choose {each}" for each in _CHOICES if f"({each})" in rest]
        first = f"{verb} {face} from exile" if rest.endswith(" from exile") else f"{verb} {face}"
        return first, *found, *chosen, "Tapped" if "tapped" in rest else "Untapped"


def _copy(permanent: DuelPermanent | None) -> tuple[str, ...]:
    return (f"Copy {permanent.number}",) if permanent else ()


def _of_thing(verb: str, thing: Thing, seat: int) -> tuple[str, ...]:
    side = _SIDES[thing.seat != seat]
    if isinstance(thing, moves.Seat):
        return (f"{verb} {'you' if thing.seat == seat else 'opponent'}",)
    if isinstance(thing, moves.PlacedLand):
        return f"{verb} {side} {thing.land.card}", "Tapped" if thing.land.tapped else "Untapped"
    if isinstance(thing, moves.OnStack):
        return f"{verb} {side} {thing.card} on the stack", f"Copy {thing.name.partition(' #')[2] or 1}"
    if isinstance(thing, moves.BuriedCard):
        return (f"{verb} {side} {thing}",)
    return f"{verb} {side} {thing.card}", *_copy(thing)


def _of_card(card: DuelCard) -> Iterator[str]:
    if not card.is_token:
        yield from (f"Put {card} {where}" for where in _PLACES)
        yield from (f"Discard {card}", f"Exile {card}")
        yield from (f"Target {side} {card} in the graveyard" for side in _SIDES)
    for way in card.rules.ways.values():
        if way.name == PLOT:
            yield str(moves.Plot(card))
        else:
            yield str(moves.Cast(card, 0, way.name, way.zone))
        if way.zone == "hand" and way.name not in (PLOT, PLOTTED, MADNESS):
            yield str(moves.Cast(card, 0, way.name, "exile"))
    if card.spell:
        yield from (f"Target {side} {card} on the stack" for side in _SIDES)
    if card.is_permanent:
        yield from (f"Target {side} {card}" for side in _SIDES)
        yield f"Sacrifice your {card}"
    if card.is_creature:
        yield from (f"Block {card}", f"Order {card}")
    if "legendary" in card.tags:
        yield f"Keep {card}"
    if card.triggers or MADNESS in card.rules.ways:
        yield f"Stack {card}"
        yield from (f"Trigger {number}" for number in range(1, len(card.triggers) + 1))
    yield from (f"Activate {card}, ability {number}" for number in range(1, len(card.abilities) + 1))
    if card.modes or any(effect.name in ("may", "counter") for effect in card.all_effects):
        yield from (f"Choose for {card}: {place + 1}" for place in range(max(len(card.modes), _MOST_CHOICES)))
    for face in (each.face for each in card.printed.faces):
        # A land's effect can name any card, such as one to cycle or a creature to sacrifice.
        verbs = _LAND_VERBS if face.is_land else ("Cycle", "Sacrifice", "Return", "Tap", "Choose")
        if face.is_land or card.rules.for_the_engine or card.is_permanent:
            yield from (f"{verb} {face.name}" for verb in verbs)
        if face.is_land:
            yield f"Play {face.name} from exile"
