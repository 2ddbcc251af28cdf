"""Best play the slow, obvious way: expectimax over every hand, draw and move of a tiny deck."""

from collections import Counter
from functools import cache
from itertools import combinations

from manakit import Cost, Rules
from slow_mana import Face, Game, minus, plus, spend
from slow_rules import SlowRules, draw_known_card, is_quiet, next_cards


class BruteForce:
    """Each objective is a method that gives its expected value, with no mulligans."""

    def __init__(self, deck, hand_size, turn, on_the_draw=False):
        self.rules = SlowRules([copies.card for copies in deck.main])
        self.cards = plus([copies.card.name for copies in deck.main for _ in range(copies.count)])
        self.hand_size, self.turn, self.on_the_draw = hand_size, turn, on_the_draw

    def cast(self, cost, tags=frozenset()):
        cost = Cost.parse(cost)
        return self._best(lambda game: bool(spend(game.pool, cost, tags)), self._helps)

    def land_drops(self):
        return self._best(lambda game: game.land_drops >= self.turn, self._helps)

    def curve_out(self):
        return self._best(lambda game: game.mana_spent, lambda name, game: True, most=None)

    def castable_hand(self):
        def share(game):
            if game.turn < self.turn:
                return 0
            cards = ([self.rules.faces[name] for name in self.rules.faces_of[card]] for card in game.hand)
            held = [spells for faces in cards if (spells := [face for face in faces if face.cost])]
            castable = sum(any(can_pay(game, face.cost, face.tags) for face in spells) for spells in held)
            total = game.spells_cast + len(held)
            return (game.spells_cast + castable) / total if total else 1

        can_pay = cache(self.rules.can_pay)
        return self._best(share, self._helps)

    def sequence(self, steps):
        """`steps` has pairs of a cost and its turn. Each becomes a spell in hand."""
        turns = {}
        for number, (cost, turn) in enumerate(steps):
            name = f"step {number}"
            turns[name], self.rules.faces_of[name] = turn, [name]
            self.rules.faces[name] = Face(frozenset(), Rules(), Cost.parse(cost))
        return self._best(
            lambda game: not turns.keys() & game.hand,
            lambda name, game: turns.get(name) == game.turn or self._helps(name, game),
            given=turns,
        )

    def _helps(self, name, game):
        rules = self.rules.faces[name].rules
        return bool(rules.mana or rules.effects)

    def _best(self, score, may_cast, most=1, given=()):
        rules = self.rules

        @cache
        def value(game):
            if game.to_draw:
                return sum(chance * value(draw_known_card(seen)) for chance, seen in next_cards(game))
            if rules.must_see_top(game):
                return sum(chance * value(seen) for chance, seen in next_cards(game))
            best = 0
            if is_quiet(game):
                best = score(game)
                if best != most and game.turn < self.turn:
                    best = value(rules.next_turn(game))
            for after in rules.moves(game, may_cast):
                if most is not None and best > most - 1e-12:
                    break
                best = max(best, value(after))
            return best

        hands = Counter(combinations(self.cards, self.hand_size + self.on_the_draw))
        games = {
            Game(hand=plus(hand, *given), library=minus(self.cards, *hand)): n for hand, n in hands.items()
        }
        return sum(ways * value(game) for game, ways in games.items()) / hands.total()
