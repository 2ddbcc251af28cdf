"""Permanents entering, leaving and being tapped for mana, and what all that triggers."""

from collections import defaultdict
from functools import cache
from itertools import combinations, product

from slow_board import BASIC_TYPES, SlowBoard
from slow_mana import Unit, fits, outputs, price, spend, with_choice
from slow_state import (
    NOWHERE,
    Pending,
    Permanent,
    added,
    changed,
    plus,
    present,
    removed,
    tidy,
    with_permanent,
)


def is_replacement(effect):
    """Whether it changes how its permanent enters, and so is no trigger."""
    return vars(effect).get("or_else") == "never_enters" or vars(effect).get("as_it_enters", False)


def comes_with_mana(effect):
    """Whether it is a triggered mana ability, which does not use the stack (rule 605.4a)."""
    return effect.on == "tapped_for_mana" and effect.do == "add"


class SlowEvents(SlowBoard):
    def __init__(self, cards, **assumed):
        super().__init__(cards, **assumed)
        self.numbered = {}
        self._taps = cache(self._list_taps)

    def number(self, rule):
        """A game holds a rule by a number, which is quicker to compare."""
        self.numbered[id(rule)] = rule
        return id(rule)

    def activated_abilities(self, game, place):
        permanent, rules = game.board[place], self.traits(game)[place].rules
        has_lost_its_rules = rules is not self.faces[permanent.name].rules
        if has_lost_its_rules or not (rules.abilities or permanent.kept):
            return []
        own = [each for each in rules.abilities if each.zone == "battlefield"]
        return own + [self.numbered[each] for each in permanent.kept if each not in map(id, own)]

    def triggers(self, game, moment, subject=None, spell=None):
        """What triggers as something happens to the permanent `subject` or to a spell, or as a phase begins."""
        found = defaultdict(list)
        offers = []
        for watcher in present(game):
            for effect in self.traits(game)[watcher].rules.effects:
                if effect.on == moment and not is_replacement(effect) and not comes_with_mana(effect):
                    for that in self._subjects(game, watcher, effect.about, subject, spell):
                        source = that if effect.acts_on == "that" else watcher
                        found[watcher, that, source].append(self.number(effect))
            for ability in self.activated_abilities(game, watcher):
                if ability.on == moment:
                    for _ in self._subjects(game, watcher, ability.about, subject, spell):
                        offers.append(Pending(watcher, (self.number(ability),)))
        return [Pending(source, tuple(steps)) for (_, _, source), steps in found.items()] + offers

    def _subjects(self, game, watcher, about, subject, spell=None):
        if spell is not None:
            return [NOWHERE] if fits(with_choice(about, game.board[watcher].chosen), spell.tags) else []
        concerned = self.matching(game, watcher, about) if about else [watcher]
        return [place for place in concerned if subject in (None, place)]

    def enter(self, game, permanents):
        """Every game in which these enter together: none of them sees another as it enters."""
        games = [(game, ())]
        for permanent in permanents:
            games = [
                (after, (*ready, *way))
                for each, ready in games
                for after, way in self._ways_in(each, permanent)
            ]
        for before, ready in games:
            after = before._replace(board=before.board + ready)
            triggers = []
            for place in range(len(before.board), len(after.board)):
                triggers += self.triggers(after, "enter", place)
                if after.board[place].tapped:
                    triggers += self.triggers(after, "enter_tapped", place)
            yield added(after, "triggered", *triggers)

    def _ways_in(self, game, permanent, may_copy=True):
        """Each game just before it enters, with the permanent that enters then, if one does."""
        game, place = with_permanent(game, permanent._replace(absent=True, new=True))
        rules, enters_untapped = self.traits(game)[place].rules, self.traits(game)[place].enters_untapped
        games = [game]
        for effect in filter(is_replacement, rules.effects):
            if effect.do != "copy":
                yield added(game, "graveyard", permanent.card), ()
                games = [after for each in games for after in self.give_up(each, place, effect)]
            elif may_copy:
                for model in self.matching(game, place, effect.what):
                    name, kept = game.board[model].name, game.board[model].kept
                    yield from self._ways_in(
                        game, permanent._replace(name=name, kept=kept, tapped=True), False
                    )
        for before, chosen in product(games, self._choices(rules)):
            has_excuse = rules.unless is not None and self.holds(rules.unless, before, place)
            if enters_untapped:
                ways = [False]
            elif permanent.tapped:
                ways = [True]
            elif has_excuse or not rules.enters_tapped:
                ways = [False]
            else:
                ways = [False, True] if rules.unless_life else [True]
            ready = before.board[place]
            for tapped in ways:
                counters = ready.counters + rules.counters
                yield before, (ready._replace(absent=False, chosen=chosen, tapped=tapped, counters=counters),)

    def _choices(self, rules):
        everything = {
            None: [""],
            "color": "WUBRG",
            "basic_land_type": BASIC_TYPES,
            "creature_type": sorted(self.creature_types) or [""],
        }
        return rules.choose_from or everything[rules.choose]

    def leave(self, game, places, zone):
        """The permanents go together to the graveyard, to the hand or, with no zone, into exile."""
        if zone == "graveyard":
            game = added(game, "triggered", *(t for p in places for t in self.triggers(game, "dies", p)))
        for place in places:
            game = changed(game, place, absent=True)
            if zone and game.board[place].card:
                game = added(game, zone, game.board[place].card)
        return game

    def give_up(self, game, source, effect, count=None, as_many_as_there_are=False):
        """Every way of giving up the cards."""
        zone = "hand" if effect.do == "discard" else effect.zone
        if not effect.what:
            options = [place for place in present(game) if place == source]
        elif zone == "battlefield":
            options = self.matching(game, source, effect.what, effect.other)
        else:
            options = self.cards_in(getattr(game, zone), with_choice(effect.what, game.board[source].chosen))
        if zone == "battlefield" and (effect.untapped or effect.do == "tap"):
            options = [place for place in options if not game.board[place].tapped]
        count = count or effect.count
        for given in set(combinations(options, min(count, len(options)) if as_many_as_there_are else count)):
            after = self._give(game, effect.do, zone, given)
            if effect.earns_counters and len(given) == count:
                after = changed(after, source, counters=after.board[source].counters + effect.earns_counters)
            yield after

    def _give(self, game, action, zone, given):
        if action == "tap":
            for place in given:
                game = changed(game, place, tapped=True)
            return game
        if zone == "battlefield":
            return self.leave(
                game, given, {"sacrifice": "graveyard", "return": "hand", "exile": None}[action]
            )
        game = removed(game, zone, *given)
        return added(game, "graveyard", *given) if action == "discard" else game

    def settled(self, game):
        """Every game that state-based actions lead to: Auras fall off, and the legend rule applies."""
        legends = defaultdict(list)
        for place in present(game):
            permanent = game.board[place]
            if permanent.host != NOWHERE and not self._may_stay_attached(game, place):
                return self.settled(self.leave(game, [place], "graveyard"))
            if "legendary" in self.faces[permanent.name].tags:
                legends[permanent.name].append(place)
        for twins in legends.values():
            if len(twins) > 1:
                ways = (self.leave(game, lost, "graveyard") for lost in combinations(twins, len(twins) - 1))
                return [after for way in ways for after in self.settled(way)]
        return [tidy(game)]

    def _may_stay_attached(self, game, aura):
        effects = self.faces[game.board[aura].name].rules.effects
        wanted = next((effect.what for effect in effects if effect.do == "attach"), ("permanent",))
        return game.board[aura].host in self.matching(game, aura, wanted)

    def mana_activations(self, game):
        """Every game that one `Mana` ability leads to."""
        for cost, after in self._taps(game._replace(pool=())):
            for pool in spend(game.pool, price(cost)) if cost else [game.pool]:
                yield after._replace(pool=plus(pool, *after.pool))

    def _list_taps(self, game):
        """Each ability's cost in mana, with a game whose pool holds only what it makes."""
        taps = [
            (ability.cost, after)
            for source in present(game)
            if self.can_tap(game, source)
            for ability in self.traits(game)[source].mana
            if ability.counters <= game.board[source].counters and self.holds(ability.when, game, source)
            for after in self._tap_for_mana(game, source, ability)
        ]
        return list(dict.fromkeys(taps))

    def _tap_for_mana(self, game, source, ability):
        left = game.board[source].counters - ability.counters
        is_spent = ability.sacrifice == "always" or (ability.sacrifice == "when_empty" and not left)
        for run in self.makes(game, source, ability):
            for after in self.tapped_for(game, source, run):
                after = added(after, "pool", *self.units(game, source, run, ability.only_for))
                after = changed(after, source, tapped=True, counters=left, skips_untap=ability.skips_untap)
                yield from self.settled(self.leave(after, [source], "graveyard") if is_spent else after)

    def tapped_for(self, game, source, run):
        """With the triggers of tapping `source` for `run`, and a pool of only the mana that they add."""
        if not run:
            return [game._replace(pool=())]
        extras = []
        for watcher in present(game):
            for effect in filter(comes_with_mana, self.traits(game)[watcher].rules.effects):
                owner = source if effect.acts_on == "that" else watcher
                if self._subjects(game, watcher, effect.about, source) and self.holds(
                    effect.when, game, owner
                ):
                    if effect.mana == "produced":
                        runs = [(kind,) for kind in set(run)]
                    else:
                        runs = outputs(effect.mana, game.board[owner].chosen, self.table.identity)
                    extras.append([self.units(game, owner, each) for each in runs])
        triggered = plus(game.triggered, *self.triggers(game, "tapped_for_mana", source))
        return [game._replace(pool=sum(way, ()), triggered=triggered) for way in product(*extras)]

    def units(self, game, source, run, only_for=None):
        is_snow = "snow" in self.traits(game)[source].tags
        return tuple(Unit(kind, is_snow, with_choice(only_for, game.board[source].chosen)) for kind in run)

    def from_card(self, card, **state):
        return Permanent(self.faces_of[card][0], card, **state)
