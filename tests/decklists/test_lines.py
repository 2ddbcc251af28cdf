"""Single lines, in every way that sites and players write them."""

import pytest

from manakit import CardRef, ManakitError


@pytest.mark.parametrize(
    "line",
    [
        *(
            "4 Opt",
            "4x Opt",
            "4X Opt",
            "4 x Opt",
            "4× Opt",
            "4xOpt",
            "x4 Opt",
            "Opt x4",
            "Opt (x4)",
            "Opt 4x",
        ),
        *("4\tOpt", "Opt\t4", "4\u00a0Opt", "  4   Opt  ", "\u200b4 Opt", "４ Opt", "04 Opt", "4.0 Opt"),
        *("- 4 Opt", "* 4x Opt", "• 4 Opt", "- [x] 4 Opt", "1. 4 Opt", "4 - Opt", "4 [[Opt]]"),
        *("4,Opt", '4;"Opt"', "Opt,4", "4 Opt,,", '"4 Opt"', "4 Opt $0.25", "4 Opt *F*", "4 Opt (F)"),
        *("4 Opt #Draw #!Card Advantage", "4 Opt # cheap", "4 Opt // cheap", "4 Opt [Draw] ^Have,#37d67a^"),
        *("4 Opt <cost=1;>", "4 [] Opt", "\x1b[32m4 Opt\x1b[0m", "4 Opt ()"),
        *("4 Opt (C21) 263 F", "4 Opt ($1.50)", "4 Opt 1,50 €", "4 Opt 0.02 tix", "4 Opt - $1.50 each"),
        *("(4) Opt", "[4] Opt", "4Opt", "| 4 | Opt |", "**4 Opt**", "4 *Opt*", "Opt x4 (ELD) 59"),
        *("4 Opt {U}", "4 Opt - cantrip", "4 Opt (great card)", "4 Opt Foil"),
    ],
)
def test_ways_to_write_four_copies(read, cards, line):
    decklist = read(f"20 Island\n{line}\n")
    assert cards(decklist) == [(20, "Island", "main"), (4, "Opt", "main")]
    assert decklist.unread == ()


@pytest.mark.parametrize(
    ("line", "name", "set_code", "number"),
    [
        ("1 Abrade (LCI) 131 *F*", "Abrade", "lci", "131"),
        ("1 Breeding Pool (PRNA) 246p", "Breeding Pool", "prna", "246p"),
        ("1 Forest (M20)", "Forest", "m20", None),
        ("1 Opt (PLST) XLN-65", "Opt", "plst", "XLN-65"),
        ("1 Opt (ELD) 59★ // Cheap", "Opt", "eld", "59★"),
        ("1x Opt (ELD:59) *F*", "Opt", "eld", "59"),
        ("1 Opt <showcase> [ELD] (F)", "Opt", "eld", None),
        ("1 [ELD:59] Opt", "Opt", "eld", "59"),
        ("1 [ELD#59] Opt", "Opt", "eld", "59"),
        ("1 [UNH] Forest (2)", "Forest", "unh", None),
        ("1 Opt+|ELD|[59]", "Opt", "eld", "59"),
        ("1 Forest|XLN|1", "Forest", "xln", None),
        ("1 Relámpago (M10) 146", "Relámpago", "m10", "146"),
        ("1 稲妻 (M10) 146", "稲妻", "m10", "146"),
        ("1 Hazmat Suit (Used) (UST) 57", "Hazmat Suit (Used)", "ust", "57"),
    ],
)
def test_printings_are_kept(read, line, name, set_code, number):
    assert read(line).entries[0].card == CardRef(name=name, set_code=set_code, number=number)


@pytest.mark.parametrize(
    "name",
    [
        *("Dead/Gone", "Dead // Gone", "dead // gone", "Commit /// Memory", "Bonecrusher Giant"),
        *("Lorien Revealed", "Legion’s Landing", "AEther Spellbomb", "Xenagos, the Reveler", "X", "_____"),
        *("Hazmat Suit (Used)", "B.F.M. (Big Furry Monster)", "Pain 101", "+2 Mace", "Prototype X-8"),
        *("1996 World Champion", "Borrowing 100,000 Arrows", "Vault 11: Voter's Dilemma", "Robot #7"),
        *('"Ach! Hans, Run!"', 'Kongming, "Sleeping Dragon"', "Conspiracy", "Acquire", "Commander's Sphere"),
    ],
)
@pytest.mark.parametrize("form", ["1 Opt\n1 {}", "Opt\n{}"])
def test_odd_names_stay_whole(read, cards, name, form):
    assert cards(read(form.format(name)))[1:] == [(1, name, "main")]


@pytest.mark.parametrize(
    ("line", "section"),
    [
        ("SB: 1 Opt", "sideboard"),
        ("sb:1 Opt", "sideboard"),
        ("1 Opt *CMDR*", "commander"),
        ("1 Opt # !Commander", "commander"),
        ("Commander: Opt", "commander"),
        ("Companion: 1 Opt", "companion"),
        ("1x Opt (eld) 59 [Commander{top},Draw]", "commander"),
        ("1x Opt (eld) 59 [Sideboard{noDeck}]", "sideboard"),
        ("1x Opt (eld) 59 [For Upgrade{noDeck}{noPrice}]", "maybeboard"),
        ("1x Opt (eld) 59 [Tokens]", "main"),
        ("1 Opt #!Commander Support", "main"),
    ],
)
def test_a_line_can_name_its_own_section(read, cards, line, section):
    assert cards(read(f"{line}\n9 Island")) == [(1, "Opt", section), (9, "Island", "main")]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("-1 Opt", "negative"),
        ("2.5 Opt", "whole number"),
        ("1,000 Opt", "whole number"),
        ("4", "no card name"),
        ("4 ???", "no card name"),
        ("3. Opt", "list number"),
        pytest.param("4 " + "Opt " * 500, "too long", id="long"),
    ],
)
def test_a_bad_line_is_reported_with_its_number(read, cards, line, reason):
    decklist = read(f"9 Island\n{line}")
    assert cards(decklist) == [(9, "Island", "main")]
    (unread,) = decklist.unread
    assert unread.line == 2
    assert reason in unread.reason


def test_a_count_of_zero_is_left_out_with_a_note(read, cards):
    decklist = read("9 Island\n0 Opt")
    assert cards(decklist) == [(9, "Island", "main")]
    assert '"Opt" (line 2)' in decklist.notes[0]


@pytest.mark.parametrize("count", ["2001", "9" * 400], ids=["just over", "absurd"])
def test_a_huge_count_is_refused(read, count):
    with pytest.raises(ManakitError, match=r"deck\.txt: line 1: the count of Island is over the limit"):
        read(f"{count} Island\n4 Opt")
