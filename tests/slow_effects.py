"""Resolving each kind of effect, in every way that the player may."""

from itertools import combinations, combinations_with_replacement, permutations

from manakit import Rules
from slow_board import SlowFace
from slow_events import SlowEvents
from slow_kinds import EFFECTS
from slow_mana import outputs, price, spend, with_choice
from slow_state import Permanent, added, changed, minus, present, removed, shuffled


def up_to(count, options):
    return {some for size in range(count + 1) for some in combinations(options, size)}


class SlowEffects(SlowEvents):
    def resolve(self, game, source, effect, x=1):
        """Every game that the effect leads to. `x` multiplies it."""
        match effect.do:
            case "search":
                return self._search(game, source, effect, effect.count * x)
            case "put":
                return self._put(game, source, effect, effect.count * x)
            case "dig":
                return self._dig(game, source, effect, effect.count * x)
            case "sacrifice" | "return" | "tap" | "discard" | "exile":
                return self._demand(game, source, effect, effect.count * x)
            case "pay":
                paid = [game._replace(pool=pool) for pool in spend(game.pool, price(effect.cost))]
                return [*paid, self._sacrificed(game, source)]
            case "add":
                runs = self.runs_added(game, source, effect, x)
                return [added(game, "pool", *self.units(game, source, run, effect.only_for)) for run in runs]
            case "counter":
                return [changed(game, source, counters=game.board[source].counters + effect.count * x)]
            case "draw":
                return [game._replace(to_draw=effect.count * x)]
            case "scry" | "surveil" | "mill":
                return self._look(game, effect.do, effect.count * x)
            case "create":
                return self._create(game, effect, effect.count * x)
        return self._by_hook(game, source, effect, effect.count * x)

    def runs_added(self, game, source, effect, x):
        once = outputs(effect.mana, game.board[source].chosen, self.table.identity)
        times = self.count(effect.times, game, source) * x
        return [sum(runs, ()) for runs in combinations_with_replacement(once, times)]

    def _sacrificed(self, game, source):
        return self.leave(game, [place for place in present(game) if place == source], "graveyard")

    def _demand(self, game, source, effect, count):
        if effect.or_else == "nothing":
            yield game
        elif effect.or_else:
            yield self._sacrificed(game, source)
        yield from self.give_up(game, source, effect, count, as_many_as_there_are=not effect.or_else)

    def finds(self, game, phrases, most):
        """A search of a hidden zone may find fewer cards than it could (rule 701.19b)."""
        # The model differs here from the real rules, under which finding nothing also shuffles.
        yield game, ()
        game = shuffled(game)
        for found in up_to(most, self.cards_in(game.library, phrases)) - {()}:
            yield removed(game, "library", *found), found

    def _search(self, game, source, effect, count):
        if effect.crack:
            yield game
            # As in the model, nothing is cracked for nothing as it enters, but for one that costs mana to try.
            if self.cards_in(shuffled(game).library, effect.find):
                yield from self.crack(game, source, effect, must_find=not effect.cost)
        else:
            for after, found in self.finds(game, with_choice(effect.find, game.board[source].chosen), count):
                yield from self._fetched(after, found, effect)

    def crack(self, game, source, effect, must_find=False):
        for pool in spend(game.pool, price(effect.cost)) if self.can_tap(game, source) else ():
            paid = self._sacrificed(game._replace(pool=pool), source)
            for after, found in self.finds(paid, effect.find, effect.count):
                if found or not must_find:
                    yield from self._fetched(after, found, effect)

    def _fetched(self, game, cards, effect):
        for after in self._move(game, cards, effect):
            for place in present(after):
                if place >= len(game.board) and effect.untap_if and self.holds(effect.untap_if, after, place):
                    after = changed(after, place, tapped=False)
            yield after

    def _move(self, game, cards, effect, counters=0):
        """Put cards that have left their zone where the effect says."""
        if effect.to == "hand":
            return [added(game, "hand", *cards)]
        if effect.to == "top":
            return [game._replace(top=(*cards, *game.top))]
        return self.enter(
            game, [self.from_card(card, tapped=effect.tapped, counters=counters) for card in cards]
        )

    def _put(self, game, source, effect, count):
        own = game.board[source]
        if effect.what:
            options = self.cards_in(getattr(game, effect.zone), with_choice(effect.what, own.chosen))
            for cards in up_to(count, options):
                yield from self._move(removed(game, effect.zone, *cards), cards, effect, effect.counters)
            return
        if own.is_set_aside:
            yield from self._move(
                changed(game, source, is_set_aside=False), [own.card], effect, effect.counters
            )
            return
        yield game
        if own.absent and own.card in game.graveyard:
            yield from self._move(removed(game, "graveyard", own.card), [own.card], effect, effect.counters)

    def _dig(self, game, source, effect, count):
        seen = game.top[: effect.depth]
        game = game._replace(top=game.top[effect.depth :])
        for taken in up_to(count, self.cards_in(seen, with_choice(effect.find, game.board[source].chosen))):
            yield from self._move(added(game, effect.rest, *minus(seen, *taken)), taken, effect)

    def _look(self, game, action, count):
        seen, below = game.top[:count], game.top[count:]
        most_kept = 0 if action == "mill" else len(seen)
        for kept in {order for size in range(most_kept + 1) for order in permutations(seen, size)}:
            zone = "bottom" if action == "scry" else "graveyard"
            yield added(game._replace(top=kept + below), zone, *minus(seen, *kept))

    def _create(self, game, effect, count):
        name = f"{effect.token} {self.number(effect)}"
        if name not in self.faces:
            tags = frozenset(map(str.lower, ("permanent", "token", effect.token, *effect.types)))
            self.faces[name] = SlowFace(tags, Rules(mana=effect.mana, abilities=effect.abilities))
        return self.enter(game, [Permanent(name, tapped=effect.tapped)] * count)

    def _by_hook(self, game, source, effect, count):
        choices = [(source,) * count]
        if effect.what:
            choices = up_to(count, self.matching(game, source, effect.what, effect.other))
        for targets in choices:
            after = game
            for target in targets:
                after = EFFECTS[effect.do](self, after, source, target)
            # Rule 704.5m: an Aura on nothing goes to the graveyard.
            yield self._sacrificed(after, source) if effect.do == "attach" and not targets else after
