"""The records that the engine works on: a deck's packed rules, a game in progress, and the plays in it."""

from typing import Annotated

from manakit_core.base import limits
from manakit_core.cards.rule_values import MOST_EFFECTS, MOST_MANA
from manakit_engine.jit.records import Record, Short

# Compiled code allocates nothing, so every table has a fixed size. docs/architecture.md explains the words.
MAX_KINDS = 512
MAX_MODES = 1024
MAX_GRANTS = 12
MAX_ACTIVATIONS = 1024
MAX_BOARD = 62
MAX_HAND = 176
MAX_POOL = 48
MAX_PENDING = 64
MAX_BOTTOM = 64
MAX_PLAYS = 192
MAX_GRAVEYARD = 128
MAX_REVEALED = 32
# The kinds of rule from plugins that measure cards, and the phrases that each may see.
MAX_MEASURES = 12
MAX_PHRASES = 12
# The last turn that a goal can have. A duel goes on longer.
LAST_TURN = limits.TURN
# For a goal that counts worth, a spell's `progress` has this many to the mana.
PARTS_OF_A_MANA = 100
# That of a spell which is worth nothing itself. It is not 0, which marks what is no spell.
ONLY_FOR_MANA = 1

# One mana is a mask of what it can pay: W, U, B, R, G, C, {S}, and generic. The same bits, moved up by
# FOR_ABILITIES, say what it can pay in an ability's cost, so mana that only casts spells has none there.
SYMBOLS = "WUBRGCS"
ANY_COLOR = 0b0001_1111
ANY_TYPE = 0b0011_1111
SNOW = 0b0100_0000
GENERIC = 0b1000_0000
FOR_ABILITIES = 8

# A permanent is one integer: its mode, then flags and small counts.
MODE = MAX_MODES - 1
TAPPED = 1 << 10
FRESH = 1 << 11  # entered this turn
LEAVING = 1 << 12  # sacrificed or returned, but tapped for mana in response: it still counts until then
GONE = 1 << 13  # no longer counts; untapped, it stands for mana that was floated
ON_CREDIT = 1 << 14  # entered untapped for life, which is charged only if it is tapped this turn
RESTING = 1 << 15  # skips the next untap step
COUNTERS_AT = 16  # where its count of counters starts
COUNTERS = 255  # the mask of that count, and the most that it holds
# From here up, a bit for each ability that worked before the land drop and so may be used after it, as its
# mana could have been floated.
PRIMED_AT = 24
PRIMED = 255 << PRIMED_AT
# The mode of its own card, if it is a copy of another. Mode 0 is no card's, so 0 means that it is none.
ORIGINAL_AT = 32
# A number that a permanent shares with what is attached to it, or 0.
LINK_AT = 42
LINK = 15 << LINK_AT
# This turn's uses of abilities that could repeat: those that found no more mana than before, those that found
# more, and the most that one found. See `activation.py`.
STALLS_AT = 46
GAINS_AT = 49
LEVEL_AT = 51
# For what has left, or only floats, the level is instead one more than the mana that it could make then.
LEVEL = 63 << LEVEL_AT
FLOATING = 1 << 57  # not a permanent, but the mana that one made before it was untapped
ATTACHED = 1 << 58
# From here up, a bit for each ability that works once a turn and has been used.
USED_AT = 59
# The bits that outlast the turn.
LASTING = MODE | COUNTERS << COUNTERS_AT | MODE << ORIGINAL_AT | LINK | ATTACHED

# A bit of `GameState.granted`: something in play adds to what others tap for, or is attached to one.
BOOSTED = 1 << 62

# Conditions 0 and 1 are the constants; the rest are tests of one of these counts.
NEVER, ALWAYS = range(2)
ON_BOARD, OTHERS_ON_BOARD, IN_HAND, TURN, OWN_COUNTERS, ENTERED_THIS_TURN, LAND_PLAYED = range(7)
IN_GRAVEYARD, IS_TAPPED, OPPONENT_LANDS, CONSTANT, COUNTED_BY_PLUGIN, UNTAPPED_ON_BOARD = range(7, 13)

# When an effect triggers.
ON_ENTER, ON_LAND_DROP, ON_TURN, ON_END_STEP = range(4)
ON_ENTER_TAPPED, ON_TAPPED_FOR_MANA, ON_DIES, ON_CAST, ON_UPKEEP = range(4, 9)
# As a permanent enters: before anything that its entering triggers.
ON_ENTERING = 9
# In place of the tag that a trigger is about: the permanent that this one is attached to.
ENCHANTED = -1
# Where cards are, or are played from. THE_OPENING is the hand, before the game.
BATTLEFIELD, HAND, GRAVEYARD, BOTTOM, THE_OPENING = range(5)
# Whether using a mana ability sacrifices its permanent.
KEEPS, SACRIFICES, SACRIFICES_WHEN_EMPTY = range(3)
# What follows if the player declines an effect.
MANDATORY, OR_SACRIFICE, OR_NEVER_ENTER, OR_NOTHING = range(4)
# For a cost: it cannot be declined, and if it cannot be paid the rest of its ability is dropped.
OR_ABORT = 4

# What an effect or a play does. Those up to PASS, and from ACTIVATE to TARGET, can be plays.
ACTIONS = (
    *("land", "cast", "search", "crack", "sacrifice", "return", "tap", "discard", "pay", "scry", "surveil"),
    *("decline", "pass", "add", "counter", "draw", "enter"),
    *("activate", "put", "exile", "target"),
    *("offer", "mill", "dig", "float", "arrive", "bury", "opening", "end_upkeep"),
)
LAND, CAST, SEARCH, CRACK, SACRIFICE, RETURN, TAP, DISCARD, PAY, SCRY, SURVEIL = range(11)
DECLINE, PASS, ADD, COUNTER, DRAW, ENTER = range(11, 17)
ACTIVATE, PUT, EXILE, TARGET = range(17, 21)
OFFER, MILL, DIG, FLOAT, ARRIVE, BURY, OPENING, END_UPKEEP = range(21, 29)
# The subject of an ADD that repeats a type of mana which a permanent has just made.
PRODUCED = 0

BLANK = 0  # the kind of every card that no rule or objective can tell from the others
NO_CARD = NOTHING = -1
# In place of a permanent's place, for a rule that is no permanent's.
NOBODY = -1


class Test(Record):
    """A quantity. As a step of a condition: go to `then` if it is within bounds, else to `otherwise`.

    `tag` is the cards to count, a number to multiply by, or a place in `Packed.plugin_rules`.
    """

    count: int
    tag: int
    least: int
    most: int
    then: int
    otherwise: int


class Ability(Record):
    """One way to tap for mana. A simple one makes a single mana and costs none."""

    simple: int
    when: int
    # The tag of the spells that alone it may pay for, or 0; and whether it may then pay for abilities too.
    only_for: int
    for_abilities: int
    # The test whose quantity multiplies its mana, or 0; and whether that leaves its own permanent out.
    for_each: int
    others: int
    # The tag of the permanents whose mana it copies, or 0.
    like: int
    life: int
    counters: int
    sacrifice: int
    # Whether the permanent then skips an untap step.
    rests: int
    # Its bit among a permanent's primed abilities, if a land drop can turn its condition off.
    primed: int
    # The mana that it makes, and the mana that it costs.
    n_made: int
    made: Annotated[list[int], MOST_MANA]
    n_owed: int
    owed: Annotated[list[int], MOST_MANA]


class PackedEffect(Record):
    """An effect of the rule language, or a step of casting a spell."""

    action: int
    on: int
    when: int
    # The cards that it acts on, or 0 for its own permanent.
    tag: int
    count: int
    # A price, a mode, a mana or a number of counters, depending on the action.
    subject: int
    or_else: int
    untapped: int
    to_hand: int
    to_top: int
    tapped: int
    untap_if: int
    crack: int
    life: int
    # The tag of the permanents or spells that trigger it, or 0; and whether it acts on that permanent.
    about: int
    acts_on_that: int
    # Whether it leaves its own permanent out of the cards that it can act on, and where those cards are.
    other: int
    zone: int
    # The test whose quantity multiplies its mana, or 0.
    times: int
    # For a cost: how many steps of its ability follow it.
    rest: int


class Activation(Record):
    """An activated ability. Its steps are effects: the costs that involve a choice, then what it does."""

    when: int
    tap: int
    life: int
    counters: int
    # The price of its mana, or NOTHING.
    price: int
    first_step: int
    end_step: int
    # Its bit in a permanent if it works once a turn; and whether it could be used without end.
    once: int
    repeats: int
    # Whether it takes counters or other cards, so that its own gains show no loop.
    consumes: int
    # Whether it is a search of the permanent's own effects, offered again.
    is_crack: int


class PackedDiscount(Record):
    when: int
    # The tag of the spells that it applies to.
    spells: int
    amount: int
    times: int


class PluginRule(Record):
    """A kind of rule from a plugin: the function that runs it, and what it sees."""

    function: int
    memory: int
    makes_copies: int
    zone: int
    # The tag of each phrase that it sees, and all of them together.
    n_phrases: int
    phrases: Annotated[list[int], MAX_PHRASES]
    tags: int
    # Its place among a card's `measures`, or NOTHING if every card measures 1.
    measure: int


class PackedGrant(Record):
    when: int
    untapped: int
    first_ability: int
    end_ability: int


class Mode(Record):
    """One way to play a card: a face, with the choices made as it enters."""

    kind: int
    is_land: int
    is_front: int
    # Whether it is put onto the battlefield, and does not only resolve.
    stays: int
    tags: int
    # The mana of a mode whose abilities are all simple and always on; otherwise 0.
    plain: int
    # The mana that its own abilities could make, and the part of that which does not depend on a count.
    could_make: int
    could_always_make: int
    # The most mana that one of its abilities could add, less what the ability costs.
    most: int
    # What it could make turn after turn, if the goal counts spare mana.
    spare: int
    snow: int
    # Whether it is a creature that cannot tap on the turn that it enters.
    sick: int
    # A number shared by the legendary permanents of one name, or 0.
    legend: int
    untapped_if: int
    life_to_untap: int
    counters: int
    first_ability: int
    end_ability: int
    first_effect: int
    end_effect: int
    # For a spell: its price, the effects that pay it and put it into play (each may be NOTHING), and the
    # only turn on which it can be cast, or 0.
    price: int
    paying: int
    entering: int
    on_turn: int
    progress: int
    # Masks of grants: those it gives, those it gets, and those it gets only from another copy.
    gives: int
    gets: int
    gets_from_copy: int
    granted_tags: Annotated[list[int], MAX_GRANTS]
    first_activation: int
    end_activation: int
    first_discount: int
    end_discount: int
    land_drops: int
    never_untaps: int
    # Whether it adds to what permanents tap for, and its grants to the one that it is attached to.
    boosts: int
    gives_enchanted: int
    # Whether it has effects that resolve as it enters.
    has_entering: int
    # The mode that a copy of it has, if that differs: a copy has had nothing chosen for it.
    as_copy: int
    # Whether it is played only to be seen by other cards' rules.
    stands_by: int
    # Where it is played from, on what condition, and the effect that then buries its card, or NOTHING.
    zone: int
    playable_if: int
    burying: int
    measures: Annotated[list[Short], MAX_MEASURES]
    # The effects that give up cards to cast it.
    first_cost: int
    end_cost: int
    # For a card that waits, as a suspended one does: the turns that it waits, and the mode that then enters.
    delay: int
    becomes: int


class ModeSummary(Record):
    """A mode's `RuleSummary` in numbers, for compiled code that judges a card without playing it."""

    # The types of mana that it could give by itself in any way, and whether it has a way at all.
    colors: int
    makes_mana: int
    # Those that it can tap for, and so still gives once it is in play.
    taps_for: int
    # The mana that it adds once as it enters, whether or not it is tapped: what that pays, and how much it is.
    once: int
    once_amount: int
    # How many other permanents it has you sacrifice or return, and whether it has you pay mana or tap one.
    permanents_lost: int
    costs_mana: int
    # Whether it can be sacrificed by its own rules when another land is played, or as a later turn begins.
    leaves_on_land_drop: int
    leaves_in_time: int
    # Whether it has any effect but searching, scrying and surveilling.
    does_more: int
    not_understood: int
    # Its searches, as places in `Packed.effects`.
    n_searches: int
    searches: Annotated[list[int], MOST_EFFECTS]


class Kind(Record):
    """Cards that nothing in this question can tell apart."""

    copies: int
    is_land: int
    tags: int
    first_mode: int
    end_mode: int
    hand_key: int
    library_key: int
    first_slot: int
    measures: Annotated[list[Short], MAX_MEASURES]


class Drawn(Record):
    """What drawing the card in a slot adds to a game's key, and to its lands."""

    key: int
    is_land: int


class Way(Record):
    """One set of mana that pays a price, as pips and as the demands of Hall's condition."""

    first_pip: int
    end_pip: int
    first_demand: int
    end_demand: int
    # Its generic pips, which come first.
    n_generic: int


class Demand(Record):
    """At least `need` mana must fit `accepts`."""

    accepts: int
    need: int


class Helper(Record):
    """Permanents with this tag can each be tapped in place of a mana that `pays` this."""

    tag: int
    pays: int


class Price(Record):
    """A mana cost as the engine pays it: its ways, and the tags that restricted mana asks about."""

    tags: int
    least_mana: int
    first_way: int
    end_way: int
    # The spell's own discounts.
    first_discount: int
    end_discount: int
    # The condition for all that it takes but mana, and the price of the spell's next way to be cast, or NOTHING.
    when: int
    otherwise: int
    # Whether any of the rest is set.
    changes_sources: int
    first_helper: int
    end_helper: int
    # The tag of the cards in the graveyard that each pay a generic mana.
    exiles: int
    # Whether only some permanents' mana may pay it, and their tag.
    limits_mana: int
    mana_from: int


class Packed(Record):
    """A deck's rules for one question. Prices from 0 up to `n_spells` are the goal's spells."""

    # Plays made so far, in games and in searches: a measure of work that is the same on every machine.
    steps: int
    turn: int
    last_turn: int
    first_draws: int
    draws: int
    n_kinds: int
    # The last kinds are spells that start in hand: any commanders that may help, then the goal's given spells.
    n_outside: int
    n_given: int
    n_spells: int
    pays_one_cost: int
    n_grants: int
    # A mask, by trigger, of the effects in the deck, and whether any ability can be primed.
    triggers: int
    primes: int
    # The triggers that some effect has with `about`.
    watched: int
    counts_life: int
    # Which of the slower rules the deck has, so that other decks skip them.
    has_activations: int
    has_discounts: int
    has_land_drops: int
    has_boosts: int
    has_varying_mana: int
    limits_mana: int
    follows_leaving: int
    plays_from_graveyard: int
    # The cards that some rule looks for in the graveyard. No others are kept there.
    graveyard_tags: int
    # A mask of the grants that replace a permanent's own rules, and one of those that give haste.
    replacing: int
    hasting: int
    # Effects that no card lists. With an `opening`, turn 1's draws wait for it and are not in `first_draws`.
    arriving: int
    ending_upkeep: int
    opening: int
    draws_after_opening: int
    # The ability that stands for being tapped to help pay, which is no mana ability; or NOTHING.
    helping: int
    # The lands that an opponent plays each turn, and 1 if they have had a turn fewer than the player.
    opponent_drops: int
    opponents_behind: int
    # What an opponent's card does from the start of a turn: the grants that it gives, and the tag of the lands of
    # which it destroys one.
    against_turn: int
    against_gives: int
    against_destroys: int
    # By turn: what a spell's `progress` is multiplied by, and what each spare mana adds as the turn is passed.
    turn_weights: Annotated[list[int], LAST_TURN + 1]
    spare_worth: Annotated[list[int], LAST_TURN + 1]
    # More mana than this is of no use, so a loop stops there.
    enough_mana: int
    # The tag of the permanents that the goal wants in play, and how many.
    wanted_tag: int
    n_wanted: int
    # A land with no types and no abilities, for strategies to imagine future land drops with.
    some_land: int
    # The most mana that a granted ability makes.
    most_granted: int
    # The kind of the card in each slot, and the next slot of that kind.
    n_slots: int
    slots: Annotated[list[Short], limits.DECK_CARDS]
    next_slot: Annotated[list[Short], limits.DECK_CARDS]
    drawn: Annotated[list[Drawn], limits.DECK_CARDS]
    kinds: Annotated[list[Kind], MAX_KINDS]
    modes: Annotated[list[Mode], MAX_MODES]
    # By mode, 1 once a permanent has been found to make mana in a loop.
    looping: Annotated[list[Short], MAX_MODES]
    summaries: Annotated[list[ModeSummary], MAX_MODES]
    abilities: Annotated[list[Ability], 2048]
    effects: Annotated[list[PackedEffect], 2048]
    grants: Annotated[list[PackedGrant], MAX_GRANTS]
    activations: Annotated[list[Activation], MAX_ACTIVATIONS]
    discounts: Annotated[list[PackedDiscount], 256]
    helpers: Annotated[list[Helper], 256]
    plugin_rules: Annotated[list[PluginRule], 128]
    tests: Annotated[list[Test], 1024]
    prices: Annotated[list[Price], 512]
    ways: Annotated[list[Way], 1024]
    pips: Annotated[list[int], 16384]
    demands: Annotated[list[Demand], 16384]


class Pending(Record):
    """An effect that waits to resolve: whose it is, how many of its cards are done, and if it is paid for.

    An effect that is not cracked for keeps a mark there: the cards it has dug up, or the next place to target.
    """

    effect: Short
    source: Short
    done: Short
    cracked: Short


class GameState(Record):
    """All that a player knows. The library is counts by kind: its order is not here to be seen."""

    turn: int
    # The lands played this turn, and how many more than usual an effect has allowed.
    land_played: int
    extra_drops: int
    # Set while an effect of the end step waits for a choice. The next turn begins once none waits.
    ending_turn: int
    # Cards that must come off the library before play goes on: draws, then a look at the top.
    draws: int
    peeking: int
    top: int
    life_paid: int
    # What the goal counts as play goes on, and a figure that its objective may leave when it judges.
    progress: int
    count: int
    lands_drawn: int
    granted: int
    granted_twice: int
    library_size: int
    # The cards' share of the game's key, kept up to date as cards move.
    cards_key: int
    # Set when the engine cannot go on, as when a table is full. The game is then refused.
    overflowed: int
    n_board: int
    n_hand: int
    n_pool: int
    n_pending: int
    n_bottom: int
    n_graveyard: int
    n_revealed: int
    board: Annotated[list[int], MAX_BOARD]
    hand: Annotated[list[Short], MAX_HAND]
    pool: Annotated[list[Short], MAX_POOL]
    pending: Annotated[list[Pending], MAX_PENDING]
    bottom: Annotated[list[Short], MAX_BOTTOM]
    graveyard: Annotated[list[Short], MAX_GRAVEYARD]
    # The cards that a dig has turned up and may take.
    revealed: Annotated[list[Short], MAX_REVEALED]
    library: Annotated[list[Short], MAX_KINDS]


class PackedPlay(Record):
    """`subject` is a mode, a place on the board or a kind in hand, depending on the action."""

    action: int
    subject: int
    # For ACTIVATE: the ability, as a place in `Packed.activations`.
    activation: int
    # For a payment: its life, the ability that each permanent uses (or -1), and the mana left over.
    life: int
    n_pool: int
    uses: Annotated[list[Short], MAX_BOARD]
    pool: Annotated[list[Short], MAX_POOL]


class Plays(Record):
    count: int
    items: Annotated[list[PackedPlay], MAX_PLAYS]


# The names under which these records were released. Each has another meaning elsewhere in manakit.
Game = GameState
Play = PackedPlay
Effect = PackedEffect
Grant = PackedGrant
