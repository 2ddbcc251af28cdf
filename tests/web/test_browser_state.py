"""One state, kept everywhere; and results that never pass for those of other inputs."""

import re
from urllib.parse import urlsplit

from browsing import enter, expect, finished, paste, status, visit


def test_a_new_tab_a_reload_and_a_link_have_all_the_state(page, browser, site, deck):
    paste(page, deck)
    page.get_by_label("On the draw").check()
    page.click("#tab-question")
    enter(page, "#cost", "1WW")
    answer = finished(page, "question").locator(".headline").inner_text()
    page.click("#copy-link")
    expect(page.locator("#link-status")).to_contain_text("Copied")
    link = page.evaluate("navigator.clipboard.readText()")

    page.reload()
    new_tab = page.context.new_page()
    new_tab.goto(site.url)
    with browser.new_context() as elsewhere:
        linked = elsewhere.new_page()
        linked.goto(link)
        for each in (page, new_tab, linked):
            expect(finished(each, "question").locator(".headline")).to_have_text(answer)
            expect(each.locator("#deck")).to_have_value(deck)
            expect(each.get_by_label("On the draw")).to_be_checked()
            expect(each.locator("#cost")).to_have_value("1WW")


def test_after_back_the_result_is_for_the_controls(page, deck):
    paste(page, deck)
    finished(page)
    page.click("#tab-build")
    page.get_by_label("On the draw").check()
    page.go_back()
    expect(page.get_by_label("On the play")).to_be_checked()
    expect(finished(page).locator(".eyebrow")).to_contain_text("on the play")
    page.get_by_label("On the draw").check()
    page.goto("about:blank")
    page.go_back()
    expect(page.get_by_label("On the draw")).to_be_checked()
    expect(finished(page).locator(".eyebrow")).to_contain_text("on the draw")


def test_a_damaged_link_opens_what_it_can(page, site, deck):
    visit(
        page,
        site,
        deck=deck,
        spells="{nope",
        hand="7",
        changes='{"Plains": "x"}',
        strategy="gone",
        tab="none",
    )
    expect(finished(page).locator(".conditions")).to_contain_text("strategy lookahead")


def test_recent_decks_are_a_click_away(page, deck):
    for title in ("Esper", "Mono"):
        paste(page, f"NAME: {title}\n{deck}")
        expect(finished(page).locator(".eyebrow")).to_contain_text(title)
        expect(page.locator("#reading")).not_to_have_attribute("inert", "")
    page.reload()
    page.locator("#recent").get_by_text("Esper").click()
    expect(finished(page).locator(".eyebrow")).to_contain_text("Esper")
    expect(page.locator("#recent button")).to_have_text(["Mono"])


def test_an_old_link_does_not_replace_a_lists_later_edits(page, deck):
    def wait_for(tab, title):
        expect(finished(tab).locator(".eyebrow")).to_contain_text(title)
        expect(tab.locator("#reading")).not_to_have_attribute("inert", "")

    paste(page, f"NAME: Before\n{deck}")
    wait_for(page, "Before")
    expect(page.locator("#undo")).to_be_hidden()
    link = page.url
    page.fill("#deck", f"NAME: After\n{deck}")
    page.click("#analyse")
    wait_for(page, "After")
    other = page.context.new_page()
    other.goto(link)
    wait_for(other, "Before")
    expect(other.locator("#recent button")).to_have_text(["After"])


def test_one_cost_follows_its_boxes_and_recovers_from_an_error(page, site, deck):
    visit(page, site, deck=deck, tab="question", cost="W")
    results = finished(page, "question")
    page.fill("#cost", "WW")
    expect(results).to_have_class(re.compile("stale"))
    expect(page.locator("#cost-question #stale-note")).to_contain_text("“Pay” has changed")
    enter(page, "#turn", "5")
    expect(finished(page, "question")).to_contain_text("by turn 5")
    expect(page.locator("#stale-note")).to_be_hidden()

    enter(page, "#cost", "1WQ")
    expect(page.locator("#question > .error")).to_contain_text("not a mana symbol")
    page.select_option("#strategy", "score")
    expect(page.locator("#question > .error")).to_contain_text("not a mana symbol")
    enter(page, "#cost", "1W")
    expect(finished(page, "question")).to_contain_text("strategy score")


def test_one_cost_goes_by_the_objective(page, site, deck):
    visit(page, site, deck=deck, tab="question", cost="W")
    page.select_option("#objective", "land-drops")
    expect(finished(page, "question").locator(".answer")).to_contain_text("land")
    expect(page.locator("#cost")).to_be_hidden()
    page.click("#ask-about-cost")
    expect(finished(page, "question").locator(".answer")).to_contain_text("Chance to pay")


def test_a_build_for_other_options_cannot_be_copied(page, site, deck):
    visit(page, site, deck=deck, tab="build", swaps=1, games=100)
    page.click("#build form .primary")
    results = finished(page, "build")
    for box, label in (("#budget", "Budget"), ("#exclude", "Never play")):
        enter(page, box, "5")
        expect(page.locator("#build form #stale-note")).to_contain_text(label)
        expect(results).to_have_attribute("inert", "")
        expect(page.locator("#build [data-save]")).to_be_hidden()
        enter(page, box, "")
        expect(finished(page, "build")).not_to_have_attribute("inert", "")


def test_a_setting_does_not_end_a_running_build(page, site, deck):
    visit(page, site, deck=deck, tab="build", games=2_000_000)
    page.click("#build form .primary")
    expect(page.locator("#build .hurry")).to_be_visible()
    page.get_by_label("On the draw").check()
    expect(page.locator("#settings #stale-note")).to_contain_text("This run goes on as it was started")
    expect(page.locator("#build progress")).to_be_visible()
    page.click("#build .cancel")
    expect(status(page, "build")).to_have_text("Cancelled.")


def test_a_lost_server_is_said_until_it_is_back(page, start_server, deck):
    with start_server() as first:
        visit(page, first, deck=deck, games=2_000_000)
        expect(status(page)).to_contain_text("Playing")
        first.server.handle_exit(15, None)
        first.server._captured_signals.clear()
        expect(page.locator("#analysis > .error")).to_contain_text("The server does not answer")
    enter(page, "#games", "100")
    page.fill("#deck", f"{deck}1 Island")
    expect(page.locator("#reading")).to_contain_text("The server does not answer")
    page.click("#analyse")
    with start_server(port=urlsplit(first.url).port):
        expect(finished(page).locator(".eyebrow")).to_contain_text("61 cards")
        expect(page.locator("#reading")).to_contain_text("61 cards")
        expect(page.get_by_text("does not answer")).to_have_count(0)


def test_playing_unknown_cards_is_never_on_unseen(page, deck):
    box = page.get_by_label("Play unknown cards as blank spells")
    paste(page, f"{deck}1 Nonesuch")
    box.check()
    paste(page, deck)
    expect(page.locator("#reading")).to_contain_text("60 cards")
    expect(box).to_be_visible()
    box.click()
    expect(box).to_be_hidden()
