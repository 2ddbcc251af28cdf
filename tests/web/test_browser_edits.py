"""Edits to a list are small, and can be undone."""

import json

import pytest

from browsing import PHONE, drop, enter, expect, finished, paste, status, visit

KEPT = """NAME: Esper
// My favourite
4x Portable Hole (AFR) 33
4x No More Lies
4x Absorb
24x Get Lost
4x Hallowed Fountain (RNA) 251
12x Plains
8x Swamp (UNF) 237
what a deck

Maybeboard
1x Swamp
"""


def undo(page):
    page.locator("#undo").get_by_text("Undo", exact=True).click()


def test_apply_changes_only_its_lines_and_undo_restores_list_and_figures(page):
    paste(page, KEPT)
    before = finished(page).locator(".headline").inner_text()
    page.get_by_label("One fewer Swamp").click()
    page.fill("#new-land", "island")
    page.keyboard.press("Enter")
    expect(page.locator("#swap-changes")).to_have_text("−1 Swamp, +1 Island")
    page.click("#swap-apply")
    expect(page.locator("#deck")).to_have_value(
        KEPT.replace("8x Swamp (UNF) 237", "7x Swamp (UNF) 237\n1x Island")
    )
    expect(finished(page).locator(".headline")).not_to_have_text(before)
    undo(page)
    expect(page.locator("#deck")).to_have_value(KEPT)
    expect(finished(page).locator(".headline")).to_have_text(before)
    expect(page.locator("#swap-changes")).to_have_text("−1 Swamp, +1 Island")


@pytest.mark.parametrize("way", ["example", "file", "clear"])
def test_a_list_that_is_replaced_comes_back(page, deck, way):
    paste(page, deck)
    before = finished(page).locator(".lead").inner_text()
    if way == "file":
        drop(page, "other.txt", b"30 Island\n30 Absorb")
    else:
        page.click("[data-example] >> nth=0" if way == "example" else "[data-clear=deck]")
    expect(page.locator("#deck")).not_to_have_value(deck)
    undo(page)
    expect(page.locator("#deck")).to_have_value(deck)
    assert finished(page).locator(".lead").inner_text() == before


def test_undo_goes_once_it_would_lose_typing(page, deck):
    paste(page, deck)
    page.click("[data-example] >> nth=0")
    expect(page.locator("#undo")).to_be_visible()
    page.locator("#deck").press_sequentially("1 Opt")
    expect(page.locator("#undo")).to_be_hidden()


def test_a_paste_replaces_an_example_but_adds_to_my_own_list(page, deck):
    page.click("[data-example] >> nth=0")
    paste(page, deck, over_all=False)
    expect(page.locator("#deck")).to_have_value(deck)
    paste(page, "1 Opt\n1 Island", over_all=False)
    expect(page.locator("#deck")).to_have_value(f"{deck}1 Opt\n1 Island")


@pytest.mark.parametrize("wrong", ["Steam Vent", "Steam  Vnts"])
def test_a_double_click_mends_a_name_once_and_can_be_undone(page, deck, wrong):
    paste(page, f"{deck}2 {wrong} (GRN) 257")
    page.locator("[data-mend]", has_text="Steam Vents").dblclick()
    expect(finished(page).locator(".eyebrow")).to_contain_text("62 cards")
    expect(page.locator("#deck")).to_have_value(f"{deck}2 Steam Vents (GRN) 257")
    undo(page)
    expect(page.locator("#deck")).to_have_value(f"{deck}2 {wrong} (GRN) 257")


def test_xml_and_json_are_shown_as_plain_lists(page):
    cards = "".join(
        f'<Cards CatID="1" Quantity="{count}" Sideboard="{side}" Name="{name}"/>'
        for count, side, name in ((24, "false", "Island"), (36, "false", "Absorb"), (2, "true", "Opt"))
    )
    drop(page, "blue.dek", f'<?xml version="1.0"?><Deck>{cards}</Deck>'.encode())
    expect(page.locator("#deck")).to_have_value("Deck\n24 Island\n36 Absorb\n\nSideboard\n2 Opt\n")
    main = {
        name: {"quantity": 30, "card": {"name": name, "notes": "x" * 200_000}}
        for name in ("Plains", "Get Lost")
    }
    paste(page, json.dumps({"name": "White", "mainboard": main}))
    expect(page.locator("#deck")).to_have_value("NAME: White\n\nDeck\n30 Plains\n30 Get Lost\n")
    expect(finished(page).locator(".eyebrow")).to_contain_text("White")


def test_another_land_is_completed_must_be_a_land_and_joins_its_own_row(page, deck):
    paste(page, f"{deck}2 Hengegate Pathway")
    finished(page)
    expect(
        page.locator("#known-lands option[value='Steam Vents'], #known-lands option:text-is('Steam Vents')")
    ).to_have_count(1)
    for typed, words in (
        ("Absorb", "Absorb is not a land"),
        ("Iland", "did you mean Island"),
        ("Mistgate Pathway", ""),
    ):
        page.fill("#new-land", typed)
        page.keyboard.press("Enter")
        expect(page.locator("#new-land-error")).to_contain_text(words)
    expect(page.locator("[data-land*=Pathway] .stepper b")).to_have_text(["3"])
    expect(page.locator("[data-land=Absorb], [data-land=Iland]")).to_have_count(0)


def test_what_matters_is_not_folded_away(page, deck):
    rough = "1 Aether Hub\n1 Sunken Citadel\n1 Razortrap Gorge\n"
    paste(page, deck.replace("12 Plains", "10 Plains") + rough)
    notes = finished(page).locator(".notes")
    expect(notes.get_by_text("61 cards")).to_be_visible()
    expect(notes.get_by_text("Get Lost")).to_be_visible()
    expect(notes.get_by_text("Aether Hub")).to_be_hidden()

    page.click("#tab-compare")
    page.click("#copy-mine")
    page.fill("#other", page.input_value("#other").replace("4 Absorb", "4 Opt"))
    page.click("#compare form .primary")
    results = finished(page, "compare")
    expect(results.locator(".notes").get_by_text("No verdict")).to_be_visible()
    expect(results.locator(".differing li")).to_have_text(["−4Absorb", "+4Opt"])


@pytest.mark.parametrize(
    ("box", "typed", "words"),
    [
        ("#land-count", "5000", "“Number of lands” must be at most 2000"),
        ("#land-count", "many", "“Number of lands”: Write a number or a range"),
        ("#against", "Blood Mon on 3", "Blood Moon"),
    ],
)
def test_an_error_names_the_box_and_the_mend(page, site, deck, box, typed, words):
    visit(page, site, deck=deck, tab="build")
    enter(page, box, typed)
    page.click("#build form .primary")
    expect(page.locator("#build > .error")).to_contain_text(words)


def test_on_a_phone_results_and_errors_come_into_view_and_the_tray_covers_nothing(page, site, deck):
    page.set_viewport_size(PHONE)
    paste(page, deck)
    expect(finished(page).locator(".headline")).to_be_in_viewport()
    for name in ("Swamp", "Hallowed Fountain"):
        button = page.get_by_label(f"One fewer {name}")
        button.evaluate("button => button.scrollIntoView({block: 'end'})")
        button.click()
        expect(page.locator("#swap .results:not(.stale) .gap")).to_be_visible()
        page.wait_for_function(
            "() => document.activeElement.getBoundingClientRect().bottom <= swap.getBoundingClientRect().top"
        )
    page.click("#tab-build")
    enter(page, "#keep", "Mutavalt")
    page.click("#build form .primary")
    expect(page.locator("#build > .error")).to_contain_text("Mutavalt")
    expect(page.locator("#build > .error")).to_be_in_viewport()
    enter(page, "#keep", "")
    enter(page, "#swaps", "1")
    page.click("#build form .primary")
    expect(finished(page, "build").locator(".headline")).to_be_in_viewport()
    expect(status(page, "build")).to_be_in_viewport()
