"""What the kinds of rule that come by hook mean. Only their fields are read: none of their code is run."""

from slow_mana import fits
from slow_state import changed, present


def untap(rules, game, source, target):
    return changed(game, target, tapped=False)


def give_haste(rules, game, source, target):
    return changed(game, target, has_haste=True)


def copy(rules, game, source, target):
    """Rule 707.2: counters, being tapped, grants and what was chosen on entering are not copied."""
    model = game.board[target]
    own = map(rules.number, rules.activated_abilities(game, source))
    return changed(game, source, name=model.name, chosen="", kept=tuple(sorted({*own, *model.kept})))


def attach(rules, game, source, target):
    return changed(game, source, host=target)


def remove_counters(rules, game, source, target):
    return changed(game, target, counters=0)


def extra_land_drop(rules, game, source, target):
    return game._replace(extra_land_drops=game.extra_land_drops + 1)


def devotion(rules, game, kind):
    costs = filter(None, (rules.faces[game.board[place].name].cost for place in present(game)))
    return sum(kind.color in symbol.split("/") for cost in costs for symbol in cost.symbols)


def distinct(rules, game, kind):
    everything = [rules.traits(game)[place].tags for place in present(game)]
    return sum(any(fits((phrase,), tags) for tags in everything) for phrase in kind.among)


def card_types(rules, game, kind):
    return sum(bool(rules.cards_in(game.graveyard, (word,))) for word in kind.among)


def lands_behind(rules, game, kind):
    own = sum("land" in rules.traits(game)[place].tags for place in present(game))
    return max(rules.opponent_lands(game) - own, 0)


EFFECTS = {
    each.__name__: each for each in (untap, give_haste, copy, attach, remove_counters, extra_land_drop)
}
QUANTITIES = {each.__name__: each for each in (devotion, distinct, card_types, lands_behind)}
