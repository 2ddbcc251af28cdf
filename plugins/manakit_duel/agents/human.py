"""A person at the terminal. It writes to standard error, which leaves standard output to the result."""

import re
import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from random import Random

from manakit.shell import plain
from manakit_duel.agents.agent import Agent, Concession
from manakit_duel.cards.card import Creature, DuelCard, DuelPermanent
from manakit_duel.moves import PASS, Attacks, Move, Target, Thing
from manakit_duel.rules.priority import RESPOND
from manakit_duel.view import Side, View


class Human(Agent):
    name = "human"
    interactive = True

    def hear(self, line: str) -> None:
        print(plain(line).plain, file=sys.stderr, flush=True)

    def choose(self, view: View, moves: Sequence[Move], random: Random) -> Move:
        self.hear("\n".join(["", *_table(view), "", view.question]))
        if isinstance(moves, Attacks):
            numbers = self._ask(
                moves.able, "Numbers with spaces between, a for all, or Enter for none", len(moves.able), 0
            )
            return moves.of([moves.able[number] for number in numbers])
        # Priority comes many times a turn to a player who holds an instant, so passing it takes one key.
        if view.question == RESPOND:
            numbers = self._ask(moves, "A number, or Enter to pass", most=1, least=0)
            return moves[numbers[0]] if numbers else PASS
        return moves[self._ask(moves, "A number", most=1, least=1)[0]]

    def _ask(self, choices: Sequence[object], prompt: str, most: int, least: int) -> list[int]:
        numbers = {str(index + 1): index for index in range(len(choices))}
        for number, index in numbers.items():
            self.hear(f"{number:>3}. {choices[index]}")
        while True:
            print(f"{prompt} (q concedes): ", end="", file=sys.stderr, flush=True)
            line = sys.stdin.readline()
            words = re.findall(r"[^\s,.]+", line.lower())
            if not line or words == ["q"]:
                raise Concession("conceded" if line else "conceded: the input ended")
            if most == len(choices) and not least and words in (["a"], ["all"]):
                return list(numbers.values())
            if all(word in numbers for word in words) and least <= len(set(words)) <= most:
                return [numbers[word] for word in words]
            self.hear(f"Choose from 1 to {len(choices)}.")


def _table(view: View) -> Iterable[str]:
    yield f"Turn {view.turn}, {view.phase}" if view.turn else "Opening hands"
    for side in (view.opponent, view.me):
        yield f"{side.name}: {side.life} life, {side.hand_size} in hand, {side.library_size} in library"
        zones = {
            "Lands": _counted(map(str, side.lands)),
            "Mana": " ".join(f"{{{'/'.join(mana) or 1}}}" for mana in side.mana_pool),
            "Creatures": "; ".join(_creature(creature, side) for creature in side.creatures),
            "Others": "; ".join(_with_notes(str(each), _notes(each, side)) for each in side.noncreatures),
            "Is": "; ".join(map(str, side.emblems)),
            "Energy": str(side.energy or ""),
            "Graveyard": _counted(map(str, side.graveyard)),
            "Exile": _counted(map(str, side.exile)),
            "On top": "; ".join(map(str, side.top)),
        }
        yield from (f"  {zone}: {cards}" for zone, cards in zones.items() if cards)
        # These come with what they do, so each has a line.
        for zone, held in (("May play from exile", side.may_play), ("Hand", side.hand)):
            if held:
                yield f"  {zone}:"
                yield from (
                    f"    {_counted([_card(card)] * held.count(card))}" for card in dict.fromkeys(held)
                )
    for attacker, blockers in view.attackers.items():
        yield f"Attacking: {attacker}" + (f", blocked by {', '.join(map(str, blockers))}" if blockers else "")
    for item in reversed(view.stack):
        owner = view.me if item.seat == view.seat else view.opponent
        targets = [_thing(each, view) for each in item.targets if each is not None]
        yield f"On the stack: {owner.name}'s {item}" + (
            f", targeting {' and '.join(targets)}" if targets else ""
        )
    if view.spell:
        yield f"Spell: {_card(view.spell)}"
    if view.time_left is not None:
        yield f"Your clock: {view.time_left:.0f} s"


def _thing(thing: Thing, view: View) -> str:
    side = view.me if thing.seat == view.seat else view.opponent
    return str(Target(thing, side.name)).removeprefix("Target ")


def _counted(names: Iterable[str]) -> str:
    return "; ".join(f"{count} {name}" if count > 1 else name for name, count in Counter(names).items())


def _card(card: DuelCard) -> str:
    script = card.script
    parts = [card.name, str(card.spell.cost) if card.spell else ""]
    if card.is_creature:
        parts.append(f"{script.power}/{script.toughness}")
    return _with_notes(" ".join(filter(None, parts)), card.describe())


def _creature(creature: Creature, side: Side) -> str:
    stats = side.stats[creature]
    notes = [*sorted(stats.keywords), *_notes(creature, side)]
    if creature in side.sick:
        notes.append("new")
    if creature in side.damage:
        notes.append(f"{side.damage[creature]} damage")
    return _with_notes(f"{creature} {stats.power}/{stats.toughness}", notes)


def _notes(permanent: DuelPermanent, side: Side) -> list[str]:
    notes = [f"{kind} counter" for kind in side.counters.get(permanent, ())]
    if permanent in side.attached:
        notes.append(f"on {side.attached[permanent]}")
    if permanent in side.tapped:
        notes.append("tapped")
    return notes


def _with_notes(text: str, notes: list[str]) -> str:
    return f"{text} ({' | '.join(notes)})" if notes else text
