"""The records that the engine works on: a deck's packed rules, a game in progress, and the plays in it."""

from typing import Annotated

from manakit_core.base import limits
from manakit_core.cards.rule_values import MOST_EFFECTS, MOST_MANA
from manakit_engine.jit.records import Record, Short

# Compiled code allocates nothing, so every table has a fixed size. docs/architecture.md explains the words.
MAX_KINDS = 512
MAX_MODES = 1024
MAX_GRANTS = 12
MAX_BOARD = 62
MAX_HAND = 176
MAX_POOL = 48
MAX_PENDING = 64
MAX_BOTTOM = 64
MAX_PLAYS = 192

# One mana is a mask of what it can pay: W, U, B, R, G, C, {S}, and generic. The same bits, moved up by
# FOR_ABILITIES, say what it can pay in an ability's cost, so mana that only casts spells has none there.
SYMBOLS = "WUBRGCS"
ANY_COLOR = 0b0001_1111
ANY_TYPE = 0b0011_1111
SNOW = 0b0100_0000
GENERIC = 0b1000_0000
FOR_ABILITIES = 8

# A permanent is one integer: its mode, then flags, counters and primed abilities.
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

# Conditions 0 and 1 are the constants; the rest are tests of one of these counts.
NEVER, ALWAYS = range(2)
ON_BOARD, OTHERS_ON_BOARD, IN_HAND, TURN, OWN_COUNTERS, ENTERED_THIS_TURN, LAND_PLAYED = range(7)

# When an effect triggers.
ON_ENTER, ON_LAND_DROP, ON_TURN, ON_END_STEP = range(4)
# Whether using a mana ability sacrifices its permanent.
KEEPS, SACRIFICES, SACRIFICES_WHEN_EMPTY = range(3)
# What follows if the player declines an effect.
MANDATORY, OR_SACRIFICE, OR_NEVER_ENTER, OR_NOTHING = range(4)

# What an effect or a play does. Those up to PASS can be plays.
ACTIONS = (
    *("land", "cast", "search", "crack", "sacrifice", "return", "tap", "discard", "pay", "scry", "surveil"),
    *("decline", "pass", "add", "counter", "draw", "enter"),
)
LAND, CAST, SEARCH, CRACK, SACRIFICE, RETURN, TAP, DISCARD, PAY, SCRY, SURVEIL = range(11)
DECLINE, PASS, ADD, COUNTER, DRAW, ENTER = range(11, 17)

BLANK = 0  # the kind of every card that no rule or objective can tell from the others
NO_CARD = NOTHING = -1


class Test(Record):
    """One step of a condition: go to `then` if the count is within bounds, else to `otherwise`."""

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
    only_for: int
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
    tapped: int
    untap_if: int
    crack: int
    life: int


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


class Demand(Record):
    """At least `need` mana must fit `accepts`."""

    accepts: int
    need: int


class Price(Record):
    """A mana cost as the engine pays it: its ways, and the tags that restricted mana asks about."""

    tags: int
    least_mana: int
    first_way: int
    end_way: int


class Packed(Record):
    """A deck's rules for one question. Prices from 0 up to `n_spells` are the goal's spells."""

    # Plays made so far, in games and in searches: a measure of work that is the same on every machine.
    steps: int
    turn: int
    last_turn: int
    first_draws: int
    draws: int
    n_kinds: int
    # The last kinds are spells that start in hand.
    n_given: int
    n_spells: int
    pays_one_cost: int
    n_grants: int
    # A mask, by trigger, of the effects in the deck, and whether any ability can be primed.
    triggers: int
    primes: int
    counts_life: int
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
    summaries: Annotated[list[ModeSummary], MAX_MODES]
    abilities: Annotated[list[Ability], 2048]
    effects: Annotated[list[PackedEffect], 2048]
    grants: Annotated[list[PackedGrant], MAX_GRANTS]
    tests: Annotated[list[Test], 1024]
    prices: Annotated[list[Price], 512]
    ways: Annotated[list[Way], 1024]
    pips: Annotated[list[int], 16384]
    demands: Annotated[list[Demand], 16384]


class Pending(Record):
    """An effect that waits to resolve: whose it is, how many of its cards are done, and if it is paid for."""

    effect: Short
    source: Short
    done: Short
    cracked: Short


class GameState(Record):
    """All that a player knows. The library is counts by kind: its order is not here to be seen."""

    turn: int
    land_played: int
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
    # The hand's and library's share of the game's key, kept up to date as cards move.
    cards_key: int
    # Set when the engine cannot go on, as when a table is full. The game is then refused.
    overflowed: int
    n_board: int
    n_hand: int
    n_pool: int
    n_pending: int
    n_bottom: int
    board: Annotated[list[int], MAX_BOARD]
    hand: Annotated[list[Short], MAX_HAND]
    pool: Annotated[list[Short], MAX_POOL]
    pending: Annotated[list[Pending], MAX_PENDING]
    bottom: Annotated[list[Short], MAX_BOTTOM]
    library: Annotated[list[Short], MAX_KINDS]


class PackedPlay(Record):
    """`subject` is a mode, a place on the board or a kind in hand, depending on the action."""

    action: int
    subject: int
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
