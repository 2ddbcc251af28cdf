"""The steps that a real game takes by hand, through `Stepper`."""

import pytest

from manakit import Cost, Goal, ManakitError, Spell, Toolkit
from manakit.kernels import Position, Question, Stepper, layout, pack
from manakit_engine.running.step_calls import NO_SUCH_STEP, StepCall, take_step

LANDS = (
    "Forest", "Island", "Stomping Ground", "Wooded Foothills", "Karplusan Forest", "Mossfire Valley", "Gruul Turf",
    "Temple of Abandon", "Mirage", "Yavimaya, Cradle of Growth", "Gemstone Mine",
)  # fmt: skip
MIRAGE = """
[cards.Mirage]
type = "Land"
mana = { add = "C" }
effects = { do = "sacrifice", on = "end_step" }
"""


class Lands:
    """A stepper for a deck of `LANDS`, with names in place of the engine's numbers."""

    def __init__(self, kit):
        cards = tuple(kit.read_deck(f"1 {name}").main[0].card for name in LANDS)
        self.table = pack(Question(cards, Goal(1), draws=0, by_name=True, counts_life=True))
        self.stepper = Stepper(self.table)
        self.kinds = dict(zip(LANDS, self.table.slots, strict=True))
        self.modes = {mode.name: index for index, mode in enumerate(self.table.modes)}

    def enter(self, position, name, tapped=False):
        return self.stepper.put_onto_battlefield(position, self.modes[name], tapped)

    def having(self, *names):
        position = Position()
        for name in names:
            position = self.enter(position, name)[0].position
        return position

    def shown(self, position):
        """The lands in play, with a star for a tapped one."""
        names = []
        for code in position.board:
            if not code & (layout.GONE | layout.LEAVING):
                name = self.table.modes[code & layout.MODE].name
                names.append(f"{name}*" if code & layout.TAPPED else name)
        return sorted(names)

    def place(self, position, name):
        return [code & layout.MODE for code in position.board].index(self.modes[name])

    def price(self, cost):
        return self.table.price_of(Spell("", Cost.parse(cost)))

    def can_pay(self, position, cost):
        return bool(self.stepper.payable(position, [self.price(cost)]))

    def taps(self, position, name):
        return [result for _, result in self.stepper.taps(position, self.place(position, name))]


@pytest.fixture(scope="module")
def lands(tmp_path_factory):
    definitions = tmp_path_factory.mktemp("manual_steps") / "cards.toml"
    definitions.write_text(MIRAGE)
    return Lands(Toolkit(offline=True, definitions=definitions))


def pool(result):
    symbols = list(enumerate("WUBRGC"))
    return "".join(
        sorted(symbol for mana in result.position.pool for bit, symbol in symbols if mana >> bit & 1)
    )


def test_the_order_of_entering_is_forgotten(lands):
    assert lands.having("Forest", "Island") == lands.having("Island", "Forest") != lands.having("Island")


def test_a_shock_land_is_paid_for_or_tapped_as_it_enters(lands):
    hand = Position(hand=(lands.kinds["Stomping Ground"],))
    paid, declined = lands.stepper.play_from_hand(hand, lands.modes["Stomping Ground"])
    assert (paid.life, lands.shown(paid.position), paid.hand) == (2, ["Stomping Ground"], [])
    assert (declined.life, lands.shown(declined.position)) == (0, ["Stomping Ground*"])
    assert [result.life for result in lands.taps(paid.position, "Stomping Ground")] == [0, 0]


def test_a_land_that_is_put_in_tapped_asks_for_no_life(lands):
    (result,) = lands.enter(Position(), "Stomping Ground", tapped=True)
    assert (result.life, lands.shown(result.position)) == (0, ["Stomping Ground*"])


def test_each_payment_of_a_price_is_listed_and_made(lands):
    position = lands.having("Forest", "Karplusan Forest", "Island")
    results = [
        lands.stepper.pay(position, way) for way in lands.stepper.payments(position, lands.price("GU"))
    ]
    assert sorted((result.life, lands.shown(result.position)) for result in results) == [
        (0, ["Forest*", "Island*", "Karplusan Forest"]),
        (1, ["Forest", "Island*", "Karplusan Forest*"]),
    ]
    assert lands.stepper.payments(position, lands.price("W")) == []


def test_a_restored_position_has_its_grants_until_their_land_is_destroyed(lands):
    position = lands.having("Island", "Yavimaya, Cradle of Growth")
    assert lands.can_pay(position, "GG")
    after = lands.stepper.destroy(position, lands.place(position, "Yavimaya, Cradle of Growth")).position
    assert after == lands.having("Island") and not lands.can_pay(after, "G")


def test_a_land_is_tapped_for_each_mana_that_it_makes(lands):
    results = lands.taps(lands.having("Karplusan Forest", "Island"), "Karplusan Forest")
    assert [(pool(result), result.life) for result in results] == [("R", 1), ("G", 1), ("C", 0)]
    assert lands.shown(results[0].position) == ["Island", "Karplusan Forest*"]


def test_a_filter_takes_its_cost_from_the_pool_and_taps_no_other_land(lands):
    position = lands.having("Mossfire Valley", "Island")
    assert lands.taps(position, "Mossfire Valley") == []
    (floating,) = lands.taps(position, "Island")
    assert {pool(result) for result in lands.taps(floating.position, "Mossfire Valley")} == {"GR"}


def test_the_end_of_a_phase_takes_the_pool_and_the_mana_of_lands_that_have_left(lands):
    (floating,) = lands.taps(lands.having("Island"), "Island")
    assert lands.can_pay(floating.position, "U")
    assert not lands.can_pay(lands.stepper.empty_pool(floating.position), "U")

    waiting = lands.having("Forest", "Gruul Turf")
    (choice,) = [
        each for each in lands.stepper.choices(waiting) if each.subject == lands.place(waiting, "Forest")
    ]
    (returned,) = lands.stepper.choose(waiting, choice)
    assert returned.hand == [lands.kinds["Forest"]] and lands.can_pay(returned.position, "G")
    assert not lands.can_pay(lands.stepper.empty_pool(returned.position), "G")


def test_a_fetch_land_waits_until_its_crack_is_asked_for(lands):
    position = lands.having("Wooded Foothills")
    assert not position.pending and lands.stepper.can_crack(position)
    (offer,) = lands.stepper.crack_offers(position, 0)
    library = [lands.kinds["Island"], lands.kinds["Stomping Ground"]]
    search, decline = lands.stepper.choices(offer, library)
    paid, tapped = lands.stepper.choose(offer, search, library)
    assert (paid.life, tapped.life, paid.found) == (3, 1, [lands.kinds["Stomping Ground"]])
    assert lands.shown(paid.position) == ["Stomping Ground"]
    assert lands.stepper.choose(offer, decline, library)[0].position == position


def test_only_an_untapped_fetch_land_can_be_cracked(lands):
    for position in (
        lands.having("Forest"),
        lands.enter(Position(), "Wooded Foothills", tapped=True)[0].position,
    ):
        assert not lands.stepper.can_crack(position) and list(lands.stepper.crack_offers(position, 0)) == []


def test_a_scry_is_left_to_the_caller(lands):
    (result,) = lands.enter(Position(), "Temple of Abandon")
    assert (result.looks, result.position.pending) == ([(layout.SCRY, 1)], ())


def test_the_end_step_and_the_next_turn_are_separate(lands):
    position = lands.having("Mirage", "Temple of Abandon")
    (ended,) = lands.stepper.end_step(position)
    assert lands.shown(ended.position) == ["Temple of Abandon*"]
    (untapped,) = lands.stepper.next_turn(position)
    assert lands.shown(untapped.position) == ["Mirage", "Temple of Abandon"]
    assert lands.stepper.end_step(lands.having("Forest")) == []


def test_no_step_changes_the_rules(lands):
    def rules():
        return lands.table.packed.triggers, lands.table.packed.effects.tobytes()

    before = rules()
    position = lands.having("Gemstone Mine", "Mirage")
    lands.stepper.next_turn(lands.taps(position, "Gemstone Mine")[0].position)
    assert rules() == before


def test_too_many_lands_are_refused(lands):
    with pytest.raises(ManakitError, match="more lands in play"):
        lands.having(*["Forest"] * (layout.MAX_BOARD + 1))


def test_an_unknown_step_is_not_taken_for_a_known_one(lands):
    assert take_step(lands.table.packed, StepCall.new(step=99)) == NO_SUCH_STEP
