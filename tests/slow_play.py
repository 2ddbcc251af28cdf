"""Best play the slow, obvious way: expectimax over every hand, draw and move of a tiny deck."""

from collections import Counter
from functools import cache
from itertools import combinations
from math import inf

import numpy as np

from manakit import Cost
from slow_board import NO_RULES, SlowFace
from slow_casting import SlowCasting
from slow_mana import fits
from slow_state import Game, draw_known_card, is_quiet, minus, next_cards, plus, removed


class TooManyGames(Exception):
    pass


class BruteForce:
    """Each objective is a method that gives its expected value, with no mulligans."""

    def __init__(self, deck, hand_size, turn, most_games=None, **assumed):
        self.rules = SlowCasting([copies.card for copies in deck.main], **assumed)
        self.cards = plus([copies.card.name for copies in deck.main for _ in range(copies.count)])
        self.hand_size, self.turn, self.most_games = hand_size, turn, most_games

    def cast(self, cost):
        return self.cast_each([(cost, self.turn)])[0]

    def cast_each(self, goals):
        """For each pair of a spell and a turn, the chance with best play for it alone.

        A spell is a cost, or a card that is taken as being at hand.
        """

        def score(game):
            return payable(game if has_discounts else Game(pool=game.pool, turn=game.turn))

        @cache
        def payable(game):
            pays = {name: any(rules.payments(game, name)) for name in set(names)}
            return np.array(
                [game.turn <= turn and pays[name] for name, (_, turn) in zip(names, goals, strict=True)]
            )

        rules = self.rules
        names = [self._bare_cost(f"to pay {s}", s) if isinstance(s, str) else s.name for s, _ in goals]
        for spell, _ in goals:
            if not isinstance(spell, str):
                rules.add_card(spell)
        has_discounts = any(face.rules.discounts for face in rules.faces.values())
        return self._best(score, self._may_matter) * np.ones(len(goals))

    def cast_card(self, card, drawn):
        """The chance of casting a card in any of its ways, where any spell at all may be cast to help."""

        def score(game):
            if drawn and card.name not in game.hand:
                return False
            game = removed(game, "hand", card.name) if drawn else game
            return any(any(self.rules.payments(game, name)) for name in self.rules.faces_of[card.name])

        self.rules.add_card(card)
        return self._best(score, lambda name, game: True)

    def in_play(self, name, copies):
        return self._best(
            lambda game: sum(each.name == name for each in game.board) >= copies, self._may_matter
        )

    def land_drops(self):
        return self._best(lambda game: game.turns_with_a_land >= self.turn, self._may_matter)

    def curve_out(self):
        return self._best(lambda game: game.mana_spent, lambda name, game: True, most=inf)

    def castable_hand(self):
        def share(game):
            if game.turn < self.turn:
                return 0
            cards = ([name for name in faces_of[card] if faces[name].cost] for card in game.hand)
            held = list(filter(None, cards))
            castable = sum(any(can_pay(game, name) for name in spells) for spells in held)
            total = game.spells_cast + len(held)
            return (game.spells_cast + castable) / total if total else 1

        faces, faces_of, can_pay = self.rules.faces, self.rules.faces_of, cache(self.rules.can_pay)
        return self._best(share, lambda name, game: self._has_rules(name))

    def sequence(self, steps):
        """`steps` has pairs of a cost and its turn. Each becomes a spell in hand."""
        turns = {self._bare_cost(f"step {number}", cost): turn for number, (cost, turn) in enumerate(steps)}
        return self._best(
            lambda game: not turns.keys() & game.hand,
            lambda name, game: turns[name] == game.turn if name in turns else self._may_matter(name, game),
            given=turns,
        )

    def _bare_cost(self, name, cost):
        self.rules.faces_of[name] = [name]
        self.rules.faces[name] = SlowFace(frozenset(), NO_RULES, Cost.parse(cost))
        return name

    def _has_rules(self, name):
        rules = self.rules.faces[name].rules
        in_play = [
            *rules.mana,
            *rules.effects,
            *rules.grants,
            *(each for each in rules.discounts if each.spells),
        ]
        return bool(
            in_play or rules.land_drops or any(each.zone == "battlefield" for each in rules.abilities)
        )

    def _may_matter(self, name, game):
        """All is cast but a plain instant or sorcery, which the model casts only to trigger something."""
        tags = self.rules.faces[name].tags
        if "permanent" in tags or self._has_rules(name):
            return True
        watching = (
            rule for each in self.rules.traits(game) for rule in each.rules.effects + each.rules.abilities
        )
        return any(rule.on == "cast" and fits(rule.about, tags) for rule in watching)

    def _best(self, score, may_cast, most=1, given=()):
        rules = self.rules

        @cache
        def value(game):
            if self.most_games and value.cache_info().misses > self.most_games:
                raise TooManyGames
            if rules.wants_card(game):
                return sum(chance * value(seen) for chance, seen in next_cards(game))
            if game.to_draw:
                return value(draw_known_card(game))
            best = 0
            for option in options(game):
                best = np.maximum(best, option)
                if best.min() > most - 1e-12:
                    break
            return best

        def options(game):
            if is_quiet(game) and game.phase == "turn":
                yield score(game)
            if is_quiet(game) and (game.turn, game.phase) != (self.turn, "turn"):
                yield value_of_passing(game._replace(pool=()))
            yield from map(value, rules.moves(game, may_cast))

        @cache
        def value_of_passing(game):
            return value(rules.next_phase(game))

        def start(hand):
            return Game(hand=plus(hand, *given), library=minus(self.cards, *hand), turn=0, phase="opening")

        hands = Counter(combinations(self.cards, self.hand_size))
        return sum(ways * value(start(hand)) for hand, ways in hands.items()) / hands.total()
