"""Each answer on the page is the API's, and can be saved as a report."""

import re
from base64 import b64decode
from pathlib import Path

import pytest

from browsing import drop, enter, expect, finished, saved_report, spell_names, visit

CASTING = Path(__file__).parents[1] / "commands/casting.toml"
RAMP = "22 Forest\n8 Llanowar Elves\n26 Spined Wurm\n4 Grizzly Bears\n\nSideboard\n4 Absorb\n4 Island"
FEW = {"games": 300, "seed": 3}
PIXEL = b64decode("R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw==")


def row(page, name):
    return page.locator("#spells tr", has=page.locator(f"th[data-value='{name}']"))


def test_how_many_lands_is_a_chart(page, site, deck, tmp_path):
    visit(page, site, deck=deck)
    page.click("#tab-count")
    answer = site.post("api/land-count", deck=deck, **FEW).json()
    results = finished(page, "count")
    expect(results.locator(".headline strong")).to_have_text(str(answer["best"]))
    expect(results.locator(".chart circle")).to_have_count(len(answer["counts"]))
    expect(results).to_contain_text("Half of the games are on the draw")
    assert "These spells do best with" in saved_report(page, "count", tmp_path).read_text()


def test_a_hand_can_be_picked_dealt_and_mulliganed(page, site, deck, tmp_path):
    visit(page, site, deck=deck, tab="hand")
    page.click("#picker summary")
    for _ in range(7):
        page.get_by_label("Add Plains").click()
    answer = site.post("api/hand", deck=deck, hand=["7 Plains"], **FEW).json()
    results = finished(page, "hand")
    expect(results.locator(".headline")).to_have_text("Mulligan")
    expect(results).to_contain_text(f"{answer['mulligan_away']['value']:.2f}")
    assert "Plains; Plains" in saved_report(page, "hand", tmp_path).read_text()
    expect(results.locator(".conditions")).to_contain_text("mulligan best")
    page.select_option("#mulligan", "london")
    expect(results.locator(".conditions")).to_contain_text("mulligan london")

    page.click("#held-0")
    expect(page.locator("#hand form #stale-note")).to_contain_text("Pick 1 more card")
    page.click("#deal")
    expect(page.locator("#held button")).to_have_count(7)
    page.click("#deal-again")
    expect(finished(page, "hand")).to_contain_text("Which cards to bottom")


def test_ways_caveats_and_a_failing_game_of_one_way(page, serve, tmp_path):
    site = serve(definitions=[CASTING])
    visit(page, site, deck="10 Island\n14 Swamp\n4 Drifter\n4 Riddle\n4 Torch\n4 Demon\n20 Raise")
    finished(page)
    expect(page.locator("#spells").get_by_text("Needs an unblocked attacker")).to_be_visible()
    row(page, "Drifter (evoke)").get_by_role("button").click()
    page.click("#show-game")
    game = finished(page, "failing-game")
    expect(game).to_contain_text("(by evoke)")
    expect(game.locator(".headline")).to_contain_text("Failure")
    expect(game.locator(".turns li")).to_have_count(4)
    first = game.locator(".eyebrow").inner_text()
    page.click("#show-game")
    expect(finished(page, "failing-game").locator(".eyebrow")).not_to_have_text(first)
    assert "Turn 3" in saved_report(page, "failing-game", tmp_path).read_text()


def test_early_turns_and_a_rows_own_settings(page, site):
    visit(page, site, deck=RAMP)
    finished(page)
    early = site.post("api/analyze", deck=RAMP, **FEW).json()["cards"][-1]["earlier"][0]
    expect(row(page, "Spined Wurm").locator(".early")).to_contain_text(f"T4 {early['probability']:.0%}")

    row(page, "Grizzly Bears").get_by_role("button").click()
    page.fill("#row-cost", "2GG")
    page.fill("#row-turn", "5")
    page.keyboard.press("Enter")
    expect(row(page, "Grizzly Bears").locator(".turn")).to_have_text("5")
    expect(row(page, "Grizzly Bears").get_by_role("img", name="2, green, green")).to_be_visible()
    finished(page)
    row(page, "Spined Wurm").get_by_role("button").click()
    page.get_by_label("I never cast it").check()
    page.get_by_text("Use these").click()
    page.reload()
    expect(row(page, "Spined Wurm").locator(".tag")).to_have_text("not cast")
    page.get_by_label("Forget the changes to Grizzly Bears").click()
    expect(row(page, "Grizzly Bears").locator(".turn")).to_have_text("2")


def test_a_rows_own_x(page, serve):
    visit(page, serve(definitions=[CASTING]), deck="24 Mountain\n36 Torch")
    finished(page)
    page.click("#row-1")
    page.fill("#row-x", "3")
    page.keyboard.press("Enter")
    expect(page.locator("#spells .tag")).to_have_text(["X = 3"])


def test_the_sideboards_rows_and_swaps(page, site):
    visit(page, site, deck=RAMP)
    page.get_by_label("Rows for the sideboard").check()
    expect(row(page, "Absorb").locator(".tag")).to_have_text("sideboard")
    page.get_by_label("Rows for the sideboard").uncheck()
    enter(page, "#sideboard", "-4 Grizzly Bears, +4 Absorb")
    expect(row(page, "Grizzly Bears")).to_have_count(0)
    finished(page)
    assert "Absorb" in spell_names(page)


@pytest.mark.parametrize("asked", [{"drawn": True}, {"against": "Blood Moon on 2"}])
def test_drawn_and_against(page, site, deck, asked):
    visit(page, site, deck=deck, tab="question", cost="No More Lies")
    before = finished(page, "question").locator(".headline strong").inner_text()
    if "drawn" in asked:
        page.get_by_label("I must draw it too").check()
    else:
        enter(page, "#against", asked["against"])
    answer = site.post("api/simulate", deck=deck, card="No More Lies", **FEW | asked).json()
    shown = finished(page, "question").locator(".headline strong")
    expect(shown).to_have_text(re.compile(f"{100 * answer['probability']:.1f}%|^0%"))
    assert shown.inner_text() != before


def test_a_build_from_a_collection_is_applied_line_by_line(page, site, deck):
    visit(page, site, deck=f"// Mine\n{deck}", tab="build", swaps=2, games=200)
    page.click("#owned summary")
    drop(page, "owned.csv", b"Count,Name\r\n1,Adarkar Wastes\r\n", on="#collection")
    expect(page.locator("#collection")).to_have_value(re.compile("Adarkar"))
    page.click("#build form .primary")
    lands = finished(page, "build").locator(".built [data-card]").all_inner_texts()
    assert "Adarkar Wastes" in lands and set(lands) <= {
        "Adarkar Wastes",
        "Hallowed Fountain",
        "Plains",
        "Island",
        "Swamp",
    }
    page.locator("#build [data-use]").click()
    expect(page.locator("#deck")).to_have_value(
        re.compile(r"^// Mine\n4 Portable Hole.*1 Adarkar Wastes", re.DOTALL)
    )


def test_pictures_come_on_hover_when_online_and_are_not_missed(page, site, serve, deck, closed_port):
    asked = []

    def scryfall(route):
        asked.append(route.request.url)
        route.fulfill(
            body=PIXEL, content_type="image/gif"
        ) if "Absorb" in route.request.url else route.abort()

    page.route(f"http://127.0.0.1:{closed_port}/**", scryfall)
    visit(page, serve(offline=False), deck=deck)
    finished(page)
    row(page, "Absorb").locator("[data-card]").hover()
    expect(page.get_by_role("img", name="Absorb")).to_be_visible()
    assert asked[0].endswith("/cards/named?exact=Absorb&format=image&version=normal")
    with page.expect_request(re.compile("Get.Lost")):
        row(page, "Get Lost").locator("[data-card]").hover()
    expect(page.locator("img")).to_have_count(0)
    assert 'data-pictures=""' in site.get("").text
