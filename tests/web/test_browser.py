"""The page, in headless Chromium."""

import os
import re
import shutil

import pytest

playwright = pytest.importorskip("playwright.sync_api", reason="the browser tests need Playwright")
expect = playwright.expect

NAMES = (os.environ.get("MANAKIT_TEST_BROWSER", "chromium"), "chromium-browser", "google-chrome")
CHROMIUM = next(filter(None, map(shutil.which, NAMES)), None)
WAIT_MS = 60_000
MARKUP = "<img src=x onerror=alert(1)> Bear"

pytestmark = pytest.mark.skipif(
    not CHROMIUM, reason="no browser: put chromium on PATH, or name one in MANAKIT_TEST_BROWSER"
)


@pytest.fixture(scope="module")
def tab():
    expect.set_options(timeout=WAIT_MS)
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu", "--disable-quic"])
        context = browser.new_context(permissions=["clipboard-read", "clipboard-write"])
        context.set_default_timeout(WAIT_MS)
        # Each test starts with no list left from the last.
        context.add_init_script(
            "if (performance.navigation.type !== 1) try { sessionStorage.clear() } catch {}"
        )
        yield context.new_page()
        browser.close()


@pytest.fixture
def page(tab, site):
    """The page, set to play few games. A script's error, a dialog or a request to elsewhere fails the test."""
    faults = []
    listeners = {
        "pageerror": lambda error: faults.append(error),
        "dialog": lambda dialog: (faults.append(dialog.message), dialog.dismiss()),
        "request": lambda request: (
            re.match(r"http://127\.0\.0\.1:|file:|blob:", request.url) or faults.append(request.url)
        ),
    }
    for event, listener in listeners.items():
        tab.on(event, listener)
    tab.set_viewport_size({"width": 1280, "height": 800})
    tab.emulate_media(color_scheme="light")
    visit(tab, site)
    yield tab
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert faults == []


def visit(page, site):
    page.goto(site.url)
    set_games(page, 300)
    page.evaluate("document.getElementById('seed').value = 3")


def set_games(page, games):
    page.evaluate("games => document.getElementById('games').value = games", games)


def paste(page, text):
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    page.focus("#deck")
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.press("ControlOrMeta+v")


def finished(page, panel="analysis"):
    expect(page.locator(f"#{panel} > .run .status")).to_have_text("Done.")
    return page.locator(f"#{panel} > .results")


def spell_names(page):
    return [cell.get_attribute("data-value") for cell in page.locator("#spells tbody th").all()]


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
    data = list(deck.replace("\n", "\r\n").encode("utf-16"))
    files = page.evaluate_handle(
        """data => {
            const files = new DataTransfer();
            files.items.add(new File([new Uint8Array(data)], "Esper.txt"));
            return files;
        }""",
        data,
    )
    page.dispatch_event("body", "drop", {"dataTransfer": files})
    expect(finished(page).locator(".eyebrow")).to_contain_text("Esper.txt · 60 cards")


def test_a_swap_shows_the_paired_difference_and_can_be_applied(page, site, deck):
    paste(page, f"NAME: Esper\n{deck}")
    finished(page)
    for name in ("Iland", "Island"):
        page.fill("#new-land", name)
        page.keyboard.press("Enter")
    expect(page.locator("#swap .error")).to_contain_text("did you mean Island")
    for button in ("One fewer Iland", "One more Island", "One fewer Swamp", "One fewer Swamp"):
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
    set_games(page, 2_000_000)
    page.click("#build form .primary")
    expect(page.locator("#build progress")).to_be_visible()
    page.click("#build .cancel")
    expect(page.locator("#build .status").first).to_have_text("Cancelled.")

    set_games(page, 200)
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


def test_a_lost_server_is_said_and_the_list_outlasts_a_reload(page, deck):
    page.fill("#deck", deck)
    page.route("**/page/*", lambda route: route.abort())
    page.click("#analyse")
    expect(page.locator("#analysis > .error")).to_contain_text("The server does not answer")
    page.reload()
    expect(page.locator("#deck")).to_have_value(deck)
    page.goto("about:blank")
    page.unroute("**/page/*")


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

    with page.expect_download() as download:
        page.locator("#analysis").get_by_text("Save report").click()
    download.value.save_as(tmp_path / "report.html")
    page.goto((tmp_path / "report.html").as_uri())
    assert page.title() == "<b>Mine</b> · manakit" and page.locator("img").count() == 0
    page.click("#sort-name")
    assert spell_names(page)[:2] == [MARKUP, "Absorb"]


def test_by_keyboard_alone(page):
    def tab_to(selector, key="Tab"):
        for _ in range(60):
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
