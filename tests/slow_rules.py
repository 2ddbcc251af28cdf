"""A turn the slow, obvious way: every legal move, with none pruned and none merged."""

from collections import Counter
from itertools import combinations

from manakit import Rules
from slow_mana import LAND_TYPES, Board, Face, Permanent, Unit, fits, minus, outputs, plus, price, spend, swap


def is_quiet(game):
    """Whether nothing waits to resolve, so that a land or a spell may be played, or the turn ended."""
    return not game.to_draw and not any(each.to_do for each in game.board)


def next_cards(game):
    """The chance of each card being on top, with the game in which it is known to be."""
    if game.top:
        return [(1, game)]
    assert game.library, "the deck is too small: the model does not keep the order of bottomed cards"
    return [
        (copies / len(game.library), game._replace(top=(card,), library=minus(game.library, card)))
        for card, copies in Counter(game.library).items()
    ]


def draw_known_card(game):
    return game._replace(hand=plus(game.hand, *game.top[:1]), top=game.top[1:], to_draw=game.to_draw - 1)


def shuffled(game):
    return game._replace(library=plus(game.library, *game.top, *game.bottom), top=(), bottom=())


class SlowRules(Board):
    def moves(self, game, may_cast=lambda name, game: False):
        """Every game that one decision leads to, short of ending the turn."""
        yield from self.activations(game)
        # The player orders the effects of different cards.
        for source in set(game.board):
            if source.to_do:
                yield from self._resolve_next(game, source)
        if not is_quiet(game):
            return
        for card in set(game.hand):
            without = game._replace(hand=minus(game.hand, card))
            for name in self.faces_of[card]:
                if "land" in self.faces[name].tags:
                    yield from () if game.land_played else self._play_land(without, name)
                elif may_cast(name, game):
                    yield from self._cast(without, name)
                for cycling in self.faces[name].rules.cycling:
                    for pool in spend(game.pool, price(cycling.cost)):
                        for after, found in self._finds(without._replace(pool=pool), cycling.find, 1):
                            yield after._replace(hand=plus(after.hand, *found))

    def must_see_top(self, game):
        """Whether the next thing to happen needs a card that the player has not seen."""
        waiting = (self.faces[each.name].rules.effects[each.to_do[0]] for each in game.board if each.to_do)
        looks = any(effect.do in ("scry", "surveil") for effect in waiting)
        return looks and not game.top and bool(game.library or game.bottom)

    def next_turn(self, game):
        """Up to the draw. Effects of the main phase wait behind it."""
        board = [
            each._replace(tapped=False, new=False, to_do=self._triggers(each.name, "turn"))
            for each in game.board
        ]
        assert not any(self._triggers(each.name, "end_step") for each in board), "not covered"
        return game._replace(board=plus(board), pool=(), turn=game.turn + 1, land_played=False, to_draw=1)

    def _triggers(self, name, on):
        return tuple(index for index, effect in enumerate(self.faces[name].rules.effects) if effect.on == on)

    def _play_land(self, game, name):
        board = plus([each._replace(to_do=self._triggers(each.name, "land_drop")) for each in game.board])
        return self._enter(game._replace(board=board, land_played=True, land_drops=game.land_drops + 1), name)

    def _cast(self, game, name):
        face = self.faces[name]
        for pool in spend(game.pool, face.cost, face.tags):
            spent = game.mana_spent + face.cost.mana_value
            after = game._replace(pool=pool, spells_cast=game.spells_cast + 1, mana_spent=spent)
            # As in the docs, only permanents with rules are followed.
            yield from self._enter(after, name) if face.rules.mana or face.rules.effects else [after]

    def _enter(self, game, name, tapped=False):
        rules = self.faces[name].rules
        assert rules.choose != "creature_type", "not covered"
        everything = {"color": "WUBRG", "basic_land_type": LAND_TYPES}.get(rules.choose, [""])
        for chosen in rules.choose_from or everything:
            new = Permanent(name, chosen, False, True, rules.counters, self._triggers(name, "enter"))
            excused = rules.unless is not None and self.holds(rules.unless, game, None)
            if any(grant.enter_untapped for grant in self.grants(game, new)):
                ways = {False}
            elif tapped or (rules.enters_tapped and not excused and not rules.unless_life):
                ways = {True}
            else:
                ways = {False, rules.enters_tapped and not excused}
            for way in ways:
                yield from self._legend_rule(game, new._replace(tapped=way))

    def _legend_rule(self, game, new):
        twins = [each for each in game.board if each.name == new.name]
        if twins and "legendary" in self.faces[new.name].tags:
            return [game, swap(game, twins[0], new)]
        return [game._replace(board=plus(game.board, new))]

    def _resolve_next(self, game, source):
        effect = self.faces[source.name].rules.effects[source.to_do[0]]
        rest = source._replace(to_do=source.to_do[1:])
        game = swap(game, source, rest)
        for after in self._resolve(game, rest, effect) if self.holds(effect.when, game, rest) else [game]:
            stay = (each for each in after.board if each.to_do or "permanent" in self.faces[each.name].tags)
            yield after._replace(board=tuple(stay))

    def _resolve(self, game, source, effect):
        match effect.do:
            case "search":
                return self._search(game, source, effect)
            case "sacrifice" | "return" | "tap" | "discard":
                return self._give_up(game, source, effect)
            case "pay":
                paid = [game._replace(pool=pool) for pool in spend(game.pool, price(effect.cost))]
                return [*paid, swap(game, source)]
            case "add":
                runs = outputs(effect.mana, source.chosen, self.identity)
                return [game._replace(pool=plus(game.pool, *map(Unit, run))) for run in runs]
            case "counter":
                return [swap(game, source, source._replace(counters=source.counters + effect.count))]
            case "draw":
                return [game._replace(to_draw=effect.count)]
            case "scry" | "surveil":
                assert effect.count == 1, "not covered"
                bottom = game.bottom + game.top if effect.do == "scry" else game.bottom
                return [game, game._replace(top=(), bottom=bottom)]
            case "create":
                tags = frozenset({"permanent", *map(str.lower, effect.types)})
                self.faces[effect.token] = Face(tags, Rules(mana=effect.mana))
                tokens = [Permanent(effect.token, tapped=effect.tapped, new=True)] * effect.count
                return [game._replace(board=plus(game.board, *tokens))]

    def _finds(self, game, phrases, most):
        """A search of a hidden zone may find fewer cards than it could (rule 701.19b)."""
        # The model differs here from the real rules, under which finding nothing also shuffles.
        yield game, ()
        game = shuffled(game)
        targets = [card for card in game.library if fits(phrases, self.card_tags(card))]
        for found in {found for count in range(most) for found in combinations(targets, count + 1)}:
            yield game._replace(library=minus(game.library, *found)), found

    def _search(self, game, source, effect):
        starts = [game]
        if effect.crack:
            yield game
            if not any(found for _, found in self._finds(game, effect.find, 1)):
                return
            pools = spend(game.pool, price(effect.cost)) if self.can_tap(game, source) else ()
            starts = [swap(game, source)._replace(pool=pool) for pool in pools]
        for start in starts:
            for after, found in self._finds(start, effect.find, effect.count):
                # Giving up a permanent for nothing never helps, and the engine offers it only with a cost.
                if effect.crack and not found and not effect.cost:
                    continue
                if effect.to == "hand":
                    yield after._replace(hand=plus(after.hand, *found))
                else:
                    yield from self._put_in(after, found, effect)

    def _put_in(self, game, cards, effect):
        if not cards:
            yield game
            return
        name = self.faces_of[cards[0]][0]
        with_it = game._replace(board=plus(game.board, Permanent(name)))
        untaps = effect.untap_if is not None and self.holds(effect.untap_if, with_it, None)
        for after in self._enter(game, name, effect.tapped and not untaps):
            yield from self._put_in(after, cards[1:], effect)

    def _give_up(self, game, source, effect):
        if effect.do == "discard":
            options = [card for card in game.hand if fits(effect.what, self.card_tags(card))]
        elif effect.what:
            # A permanent that may never enter is not on the battlefield yet.
            options = self.matching(game, effect.what, source if effect.or_else == "never_enters" else None)
            options = [each for each in options if not (effect.untapped and each.tapped)]
        else:
            options = [source]
        if effect.or_else == "nothing":
            yield game
        elif effect.or_else and "permanent" in self.faces[source.name].tags:
            # An instant or sorcery cannot refuse: for it, this is a cost of casting.
            yield swap(game, source)
        count = effect.count if effect.or_else else min(effect.count, len(options))
        for given in set(combinations(options, count)):
            after = game
            if effect.do == "discard":
                after = game._replace(hand=minus(game.hand, *given))
            for each in given if effect.do != "discard" else ():
                after = swap(after, each, *[each._replace(tapped=True)] * (effect.do == "tap"))
                if effect.do == "return":
                    after = after._replace(hand=plus(after.hand, self.card_of[each.name]))
            if effect.earns_counters:
                after = swap(after, source, source._replace(counters=source.counters + effect.earns_counters))
            yield after
