"""Mana the slow, obvious way: a literal pool, and every order of activating abilities.

The slow_* modules check the engine, so they share nothing with it but the cards' declared rules.
"""

from functools import cache
from itertools import product
from typing import NamedTuple

from manakit import Cost, Mana, Rules

LAND_TYPES = {"plains": "W", "island": "U", "swamp": "B", "mountain": "R", "forest": "G"}
INTRINSIC = {word: Mana(add=(color,)) for word, color in LAND_TYPES.items()}
GENERIC = "*"


class Face(NamedTuple):
    tags: frozenset[str]
    rules: Rules
    cost: Cost | None = None


class Permanent(NamedTuple):
    """Also stands for an instant or sorcery, for as long as it has effects `to_do`."""

    name: str
    chosen: str = ""
    tapped: bool = False
    new: bool = False
    counters: int = 0
    to_do: tuple[int, ...] = ()


class Unit(NamedTuple):
    """One mana in the pool."""

    kind: str
    snow: bool = False
    only_for: tuple[str, ...] = ()


class Game(NamedTuple):
    """Zones are kept sorted, so that equal games compare equal. `top` and `bottom` are in order."""

    board: tuple[Permanent, ...] = ()
    hand: tuple[str, ...] = ()
    library: tuple[str, ...] = ()
    top: tuple[str, ...] = ()
    bottom: tuple[str, ...] = ()
    pool: tuple[Unit, ...] = ()
    turn: int = 1
    land_played: bool = False
    to_draw: int = 0
    land_drops: int = 0
    spells_cast: int = 0
    mana_spent: int = 0


def plus(zone, *items):
    return tuple(sorted((*zone, *items)))


def minus(zone, *items):
    rest = list(zone)
    for item in items:
        rest.remove(item)
    return tuple(rest)


def swap(game, old, *new):
    return game._replace(board=plus(minus(game.board, old), *new))


@cache
def fits(phrases, tags):
    def has(word):
        return word[4:] not in tags if word.startswith("non-") else word in tags

    return any(all(map(has, phrase.lower().split())) for phrase in phrases)


def reachable(starts, step):
    seen = set(starts)
    waiting = list(seen)
    while waiting:
        found = set(step(waiting.pop())) - seen
        seen |= found
        waiting += found
    return seen


@cache
def spend(pool, cost, tags=frozenset()):
    """Every pool that paying can leave. An ability has no `tags`, so restricted mana never pays for it."""

    def take(pools, kinds):
        return {
            minus(each, unit)
            for each in pools
            for unit in each
            if kinds is None or unit.kind in kinds or ("S" in kinds and unit.snow)
            if not unit.only_for or (tags and fits(unit.only_for, tags))
        }

    pools = {pool}
    for symbol in cost.symbols:
        if symbol.endswith("/P"):
            pools = pools | take(pools, symbol)
        elif symbol.startswith("2/"):
            pools = take(pools, symbol) | take(take(pools, None), None)
        elif symbol != "X":
            pools = take(pools, symbol)
    for _ in range(cost.generic + cost.x * cost.symbols.count("X")):
        pools = take(pools, None)
    return pools


@cache
def price(text):
    return Cost.parse(text or "0")


@cache
def outputs(text, chosen, identity):
    """Each run of single mana that an `add` can come to."""
    words = {"any": "WUBRG", "chosen": chosen, "identity": identity, "generic": GENERIC}
    for word, kinds in words.items():
        text = text.replace(f"{{{word}}}", word).replace(word, f"{{{kinds}}}")
    choices = []
    while text:
        one, text = text[1:].split("}", 1) if text[0] == "{" else (text[0], text[1:])
        choices.append(one.replace("/", ""))
    return list(product(*choices))


class Board:
    """Reads the battlefield for one deck. Cards go by name, and so do their faces."""

    def __init__(self, cards, identity="WUBRG", opponents=1):
        self.identity, self.opponents = identity, opponents
        self.faces, self.faces_of, self.card_of = {}, {}, {}
        for card in cards:
            self.faces_of[card.name] = [each.face.name for each in card.faces]
            for each in card.faces:
                cost = None if each.face.is_land else Cost.parse(each.face.mana_cost)
                self.faces[each.face.name] = Face(each.tags, each.rules or Rules(), cost)
                self.card_of[each.face.name] = card.name

    def card_tags(self, card):
        """Off the battlefield, a card has only its front face."""
        return self.faces[self.faces_of[card][0]].tags

    def own_tags(self, permanent):
        face = self.faces[permanent.name]
        return face.tags | {permanent.chosen.lower()} if face.rules.choose == "basic_land_type" else face.tags

    def grants(self, game, permanent):
        return [
            grant
            for giver in game.board
            for grant in self.faces[giver.name].rules.grants
            if fits(grant.to, self.own_tags(permanent)) and not (grant.other and giver is permanent)
            if self.holds(grant.when, game, giver, granted=False)
        ]

    def tags(self, game, permanent):
        gained = {word.lower() for grant in self.grants(game, permanent) for word in grant.types}
        return self.own_tags(permanent) | gained

    def matching(self, game, phrases, but=None, granted=True):
        """`but` leaves out one copy of a permanent."""
        board = minus(game.board, but) if but in game.board else game.board
        tags = ((each, self.tags(game, each) if granted else self.own_tags(each)) for each in board)
        return [each for each, words in tags if "permanent" in words and fits(phrases, words)]

    def holds(self, condition, game, source, granted=True):
        if condition is None:
            return True
        for parts, combine in (
            (condition.all_of, all),
            (condition.any_of, any),
            (condition.none_of, lambda answers: not any(answers)),
        ):
            if parts:
                return combine(self.holds(part, game, source, granted) for part in parts)
        if condition.control:
            count = len(self.matching(game, condition.control, source if condition.other else None, granted))
        elif condition.in_hand:
            count = sum(fits(condition.in_hand, self.card_tags(card)) for card in game.hand)
        else:
            count = {
                "turn": game.turn,
                "opponents": self.opponents,
                "counters": source.counters,
                "entered_this_turn": source.new,
                "land_played": game.land_played,
            }[condition.fact]
        if condition.at_most is None:
            return count >= (1 if condition.at_least is None else condition.at_least)
        return (condition.at_least or 0) <= count <= condition.at_most

    def abilities(self, game, permanent):
        tags = self.tags(game, permanent)
        return [
            *self.faces[permanent.name].rules.mana,
            *(ability for word, ability in INTRINSIC.items() if word in tags),
            *(ability for grant in self.grants(game, permanent) for ability in grant.mana),
        ]

    def makes(self, game, source, ability, asking=()):
        """Each run of mana that the ability would make if it resolved now."""
        runs = [run for text in ability.add for run in outputs(text, source.chosen, self.identity)]
        if ability.for_each:
            count = len(self.matching(game, ability.for_each, source if ability.other else None))
            return [run * count for run in runs]
        if ability.could_be_made_by:
            # Rule 106.7: it asks what an ability would make, not whether it could be activated.
            kinds = {
                kind
                for other in self.matching(game, ability.could_be_made_by)
                for theirs in self.abilities(game, other)
                if theirs not in (*asking, ability)
                for run in self.makes(game, other, theirs, (*asking, ability))
                for kind in run
            }
            return [run for run in runs if run[0] in kinds]
        return runs

    def can_tap(self, game, permanent):
        face = self.faces[permanent.name]
        sick = permanent.new and "creature" in face.tags and "haste" not in face.tags
        effects = (face.rules.effects[index] for index in permanent.to_do)
        on_its_way = any(getattr(effect, "or_else", None) == "never_enters" for effect in effects)
        return not (permanent.tapped or sick or on_its_way)

    def activations(self, game):
        """Every game that one mana ability leads to."""
        for source in set(game.board):
            if self.can_tap(game, source):
                for ability in self.abilities(game, source):
                    if ability.counters <= source.counters and self.holds(ability.when, game, source):
                        yield from self._activate(game, source, ability)

    def _activate(self, game, source, ability):
        assert not ability.skips_untap, "the slow rules do not cover this"
        used = source._replace(tapped=True, counters=source.counters - ability.counters)
        gone = ability.sacrifice == "always" or (ability.sacrifice == "when_empty" and not used.counters)
        after = swap(game, source) if gone else swap(game, source, used)
        snow = "snow" in self.own_tags(source)
        only_for = tuple(phrase.replace("chosen", source.chosen or "-") for phrase in ability.only_for or ())
        for pool in spend(game.pool, price(ability.cost)):
            for run in self.makes(game, source, ability):
                yield after._replace(pool=plus(pool, *(Unit(kind, snow, only_for) for kind in run)))

    def can_pay(self, game, cost, tags=frozenset()):
        return any(spend(each.pool, cost, tags) for each in reachable([game], self.activations))
