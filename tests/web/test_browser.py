"""The page's first uses, in headless Chromium."""

import re

import pytest

from browsing import drop, enter, expect, finished, paste, saved_report, spell_names, status, visit

MARKUP = "<img src=x onerror=alert(1)> Bear"


def test_a_pasted_list_is_read_and_analysed(page, site, deck):
    paste(page, deck)
    results = finished(page)
    expect(page.locator("#reading")).to_contain_text("60 cards, 24 lands")
    expect(results.locator(".headline")).to_contain_text("Your lands cost you")
    expect(results.locator(".worst li")).to_have_count(3)
    expect(results.get_by_role("img", name="white, blue, blue").first).to_be_visible()
    for draw, label in ((False, "On the play"), (True, "On the draw")):
        page.get_by_label(label).check()
        absorb = site.post("api/analyze", deck=deck, games=300, seed=3, draw=draw).json()["cards"][-1]
        expect(results.locator(".eyebrow")).to_contain_text(label.lower())
        expect(results.locator("tr", has_text="Absorb")).to_contain_text(f"{absorb['probability']:.1%}")

    page.click("#sort-chance")
    assert spell_names(page)[0] == "Absorb"
    page.click("#sort-chance")
    assert spell_names(page)[-1] == "Absorb"


def test_a_dropped_file_as_windows_saves_it(page, deck):
    drop(page, "Esper.txt", deck.replace("\n", "\r\n").encode("utf-16"))
    expect(finished(page).locator(".eyebrow")).to_contain_text("Esper.txt · 60 cards")
    drop(page, "Old.txt", f"NAME: Señor Esper\n{deck}".encode("cp1252"))
    expect(page.locator("#deck")).to_have_value(f"NAME: Señor Esper\n{deck}")


def test_a_dropped_file_with_no_text_leaves_the_list_alone(page, deck):
    paste(page, deck)
    finished(page)
    for name, data, complaint in (
        ("a&b #1.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "“a&b #1.png”: not a text file"),
        ("empty.txt", b"", "empty.txt holds no text"),
    ):
        drop(page, name, data)
        expect(page.locator("#reading")).to_contain_text(complaint)
        expect(page.locator("#deck")).to_have_value(deck)


def test_a_swap_shows_the_paired_difference_and_can_be_applied(page, site, deck):
    paste(page, f"NAME: Esper\n{deck}")
    finished(page)
    page.fill("#new-land", "Island")
    page.keyboard.press("Enter")
    for button in ("One more Island", "One fewer Swamp", "One fewer Swamp"):
        page.get_by_label(button).click()
    answer = site.post(
        "api/compare", decks=[{"deck": deck}], swaps=["-2 Swamp, +2 Island"], games=300, seed=3
    )
    expect(page.locator("#swap .results:not(.stale) .gap")).to_contain_text(
        f"Better {100 * answer.json()['decks'][1]['difference']:+.2f}"
    )
    page.click("#swap-apply")
    expect(page.locator("#deck")).to_have_value(re.compile("6 Swamp.*2 Island", re.DOTALL))
    expect(finished(page).locator(".eyebrow")).to_contain_text("Esper")


def test_one_cost_and_two_lists(page, deck):
    page.fill("#deck", deck)
    page.click("#tab-question")
    page.fill("#cost", "G")
    page.keyboard.press("Enter")
    expect(finished(page, "question").locator(".headline strong")).to_have_text("0%")
    page.click("#tab-compare")
    page.fill("#other", deck.replace("Swamp", "Island"))
    page.click("#compare form .primary")
    expect(finished(page, "compare").locator(".headline")).to_have_text(re.compile("List 2 is .* better"))


def test_a_build_can_be_cancelled_and_its_result_copied(page, site, deck):
    page.fill("#deck", deck)
    page.click("#tab-build")
    enter(page, "#games", "2000000")
    page.click("#build form .primary")
    expect(page.locator("#build progress")).to_be_visible()
    page.click("#build .cancel")
    expect(status(page, "build")).to_have_text("Cancelled.")

    enter(page, "#games", "200")
    page.fill("#swaps", "2")
    page.click("#build form .primary")
    expect(finished(page, "build").locator(".swaps li").first).to_contain_text("Swamp →")
    page.get_by_text("Copy for Arena").click()
    expect(page.get_by_text("Copied.")).to_be_visible()
    copied = site.post("api/deck", deck=page.evaluate("navigator.clipboard.readText()")).json()
    counts = {card["name"]: card["count"] for card in copied["main"]}
    assert (sum(counts.values()), counts["Swamp"]) == (60, 6)


def test_an_error_keeps_the_list_and_a_suggestion_mends_it(page, deck):
    paste(page, deck)
    finished(page)
    typed = deck.replace("Absorb", "Absorbb") + "what a deck\n"
    paste(page, typed)
    expect(page.locator("#analysis > .error")).to_contain_text("No card was found for Absorbb")
    expect(page.locator("#analysis .headline")).to_have_count(0)
    expect(page.locator("#deck")).to_have_value(typed)
    expect(page.locator(".problems li")).to_contain_text(["Line 3 Absorbb", "Line 8 what a deck"])
    page.locator("[data-mend]", has_text="Absorb").click()
    expect(finished(page).locator("#spells")).to_contain_text("Absorb")


def test_markup_in_names_stays_text_in_the_page_and_its_report(page, serve, deck, tmp_path):
    (tmp_path / "mine.toml").write_text(
        f'version = 1\n[cards]\n"{MARKUP}" = {{ cost = "UU", type = "Instant" }}'
    )
    visit(page, serve(definitions=[tmp_path / "mine.toml"]))
    paste(page, f"NAME: <b>Mine</b>\n{deck}4 {MARKUP}\n1 Not {MARKUP}")
    expect(page.locator("#analysis > .error")).to_contain_text(f"Not {MARKUP}")
    expect(page.locator(".problems")).to_contain_text(f"Not {MARKUP}")
    page.get_by_label("Play unknown cards as blank spells").check()
    finished(page)
    assert MARKUP in spell_names(page) and page.locator("img").count() == 0

    page.goto(saved_report(page, "analysis", tmp_path).as_uri())
    assert page.title() == "<b>Mine</b> · manakit" and page.locator("img").count() == 0
    page.click("#sort-name")
    assert spell_names(page)[:2] == [MARKUP, "Absorb"]


def test_by_keyboard_alone(page):
    def tab_to(selector, key="Tab"):
        for _ in range(90):
            page.keyboard.press(key)
            if page.evaluate("selector => document.activeElement.matches(selector)", selector):
                return
        pytest.fail(f"{key} never reaches {selector}")

    tab_to("[data-example]")
    page.keyboard.press("Enter")
    finished(page)
    tab_to("#sort-chance")
    page.keyboard.press("Space")
    expect(page.locator("th[aria-sort=ascending]")).to_have_text("On curve")
    tab_to("[data-step='-1']")
    page.keyboard.press("Enter")
    expect(page.locator("#swap .gap")).to_be_visible()
    tab_to("#swap-apply")
    tab_to("#tab-analysis", "Shift+Tab")
    page.keyboard.press("End")
    expect(page.get_by_role("heading", name="Build a manabase")).to_be_visible()


def test_at_phone_width_and_in_the_dark(page, deck):
    page.set_viewport_size({"width": 340, "height": 700})
    paste(page, deck)
    finished(page)
    for panel in page.get_by_role("tab").all():
        panel.click()
        assert page.evaluate("document.documentElement.scrollWidth") <= 340
    expect(page.locator("body")).to_have_css("background-color", "rgb(244, 242, 237)")
    page.emulate_media(color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(18, 20, 22)")
