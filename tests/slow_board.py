"""Reading a game the slow, obvious way: what each permanent is, and what quantities come to."""

from functools import cache
from typing import NamedTuple

from manakit import Cost, Mana, Rules
from slow_kinds import QUANTITIES
from slow_mana import fits, outputs, with_choice
from slow_state import present

BASIC_TYPES = {"plains": "W", "island": "U", "swamp": "B", "mountain": "R", "forest": "G"}
LAND_TYPES = {*BASIC_TYPES, "cave", "desert", "gate", "lair", "locus", "sphere", "town"}
LAND_TYPES |= {"urza's", "mine", "power-plant", "tower"}
INTRINSIC = {word: Mana(add=(color,)) for word, color in BASIC_TYPES.items()}
NO_RULES = Rules()


class SlowFace(NamedTuple):
    tags: frozenset[str]
    rules: Rules
    cost: Cost | None = None


class Traits(NamedTuple):
    """What a permanent is, once all grants apply."""

    tags: frozenset[str]
    rules: Rules
    mana: tuple[Mana, ...] = ()
    enters_untapped: bool = False


class Table(NamedTuple):
    """What is assumed around the deck."""

    on_the_draw: bool = False
    identity: str = "WUBRG"
    opponents: int = 1
    opponent_lands_per_turn: int = 1
    opponent_colors_from: int | None = None


class SlowBoard:
    """Reads the games of one deck. Cards go by name, and so do their faces."""

    def __init__(self, cards, **assumed):
        self.table = Table(**assumed)
        self.faces, self.faces_of, self.creature_types = {}, {}, set()
        for card in cards:
            self.add_card(card)
        self._printed = cache(self._read_printed)
        self._last_read = None, None

    def add_card(self, card):
        self.faces_of[card.name] = [each.face.name for each in card.faces]
        for each in card.faces:
            cost = Cost.parse(each.face.mana_cost) if each.face.mana_cost else None
            self.faces[each.face.name] = SlowFace(each.tags, each.rules or NO_RULES, cost)
            if "creature" in each.tags:
                self.creature_types |= set(each.face.type_line.partition("—")[2].lower().split())

    def card_tags(self, card):
        """Off the battlefield, a card has only its front face."""
        return self.faces[self.faces_of[card][0]].tags

    def cards_in(self, zone, phrases):
        return [card for card in zone if fits(phrases, self.card_tags(card))]

    def traits(self, game):
        """For each place on the board."""
        if self._last_read[0] is not game:
            self._last_read = game, self._apply_grants(game)
        return self._last_read[1]

    def _read_printed(self, name, chosen):
        tags, rules, _ = self.faces[name]
        if rules.choose == "basic_land_type" and chosen:
            tags |= {chosen.lower()}
        return Traits(tags, rules, (*rules.mana, *_intrinsic(tags)))

    def _apply_grants(self, game):
        """In the layers of rule 613: what replaces, then what adds types, then what adds abilities."""
        traits = [self._printed(each.name, each.chosen) for each in game.board]
        if not any(each.rules.grants for each in traits):
            return traits
        for place, grant in self._grants(game, traits):
            if grant.replaces:
                traits[place] = Traits(traits[place].tags - LAND_TYPES | _words(grant.types), NO_RULES)
        for place, grant in self._grants(game, traits):
            traits[place] = traits[place]._replace(tags=traits[place].tags | _words(grant.types))
        traits = [each._replace(mana=(*each.rules.mana, *_intrinsic(each.tags))) for each in traits]
        for place, grant in self._grants(game, traits):
            old = traits[place]
            untapped = old.enters_untapped or grant.enter_untapped
            traits[place] = old._replace(mana=old.mana + grant.mana, enters_untapped=untapped)
        return traits

    def _grants(self, game, traits):
        """Each grant with each place that it reaches, going by the traits so far."""
        self._last_read = game, traits
        return [
            (place, grant)
            for giver in present(game)
            for grant in traits[giver].rules.grants
            if self.holds(grant.when, game, giver)
            for place in range(len(game.board))
            if self.means(game, giver, grant.to, place) and not (grant.other and place == giver)
        ]

    def means(self, game, source, phrases, place):
        """Whether the phrases, in a rule of `source`, mean the permanent in this place."""
        if phrases == ("enchanted",):
            return game.board[source].host == place
        return fits(with_choice(phrases, game.board[source].chosen), self.traits(game)[place].tags)

    def matching(self, game, source, phrases, other=False):
        places = (place for place in present(game) if not (other and place == source))
        return [place for place in places if self.means(game, source, phrases, place)]

    def holds(self, condition, game, source):
        if condition is None:
            return True
        if condition.all_of:
            return all(self.holds(part, game, source) for part in condition.all_of)
        if condition.any_of:
            return any(self.holds(part, game, source) for part in condition.any_of)
        if condition.none_of:
            return not any(self.holds(part, game, source) for part in condition.none_of)
        count = self.count(condition, game, source)
        if condition.at_most is None:
            return count >= (1 if condition.at_least is None else condition.at_least)
        return (condition.at_least or 0) <= count <= condition.at_most

    def count(self, quantity, game, source):
        """No quantity at all stands for once."""
        if quantity is None:
            return 1
        own = game.board[source]
        if quantity.control:
            return len(self.matching(game, source, quantity.control, quantity.other))
        if quantity.in_hand:
            return len(self.cards_in(game.hand, with_choice(quantity.in_hand, own.chosen)))
        if quantity.in_graveyard:
            return len(self.cards_in(game.graveyard, with_choice(quantity.in_graveyard, own.chosen)))
        if quantity.count:
            return QUANTITIES[quantity.count.name](self, game, quantity.count)
        theirs, colors_from = self.opponent_lands(game), self.table.opponent_colors_from
        return {
            "turn": game.turn,
            "on_the_play": not self.table.on_the_draw,
            "land_played": game.lands_played > 0,
            "counters": own.counters,
            "entered_this_turn": own.new,
            "tapped": own.tapped,
            "opponents": self.table.opponents,
            "opponent_lands": theirs,
            "all_opponent_lands": theirs * self.table.opponents,
            "opponent_colors": colors_from is not None and theirs >= colors_from,
        }[quantity.fact]

    def opponent_lands(self, game):
        turns_taken = game.turn if self.table.on_the_draw else max(game.turn - 1, 0)
        return turns_taken * self.table.opponent_lands_per_turn

    def makes(self, game, source, ability, asking=()):
        """Each run of mana that the ability would make if it resolved now."""
        chosen = game.board[source].chosen
        runs = [run for text in ability.add for run in outputs(text, chosen, self.table.identity)]
        if ability.could_be_made_by:
            # Rule 106.7: it asks what an ability would make, not whether it could be activated.
            kinds = {
                kind
                for other in self.matching(game, source, ability.could_be_made_by, ability.other)
                for theirs in self.traits(game)[other].mana
                if theirs not in (*asking, ability)
                for run in self.makes(game, other, theirs, (*asking, ability))
                for kind in run
            }
            runs = [run for run in runs if run[0] in kinds]
        if ability.for_each:
            times = len(self.matching(game, source, ability.for_each, ability.other))
        else:
            times = self.count(ability.times, game, source)
        return {run * times for run in runs}

    def can_tap(self, game, place):
        permanent, tags = game.board[place], self.traits(game)[place].tags
        is_sick = permanent.new and "creature" in tags and not ("haste" in tags or permanent.has_haste)
        return not (permanent.tapped or permanent.absent or is_sick)


def _words(types):
    return {word.lower() for word in types}


def _intrinsic(tags):
    return [ability for word, ability in INTRINSIC.items() if word in tags and "land" in tags]
