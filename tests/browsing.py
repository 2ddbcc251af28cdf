"""Driving the page in headless Chromium. The fixtures are in web/conftest.py."""

import os
import shutil
from urllib.parse import urlencode

import pytest

playwright = pytest.importorskip("playwright.sync_api", reason="the browser tests need Playwright")
expect = playwright.expect

NAMES = (os.environ.get("MANAKIT_TEST_BROWSER", "chromium"), "chromium-browser", "google-chrome")
CHROMIUM = next(filter(None, map(shutil.which, NAMES)), None)
WAIT_MS = int(os.environ.get("MANAKIT_TEST_WAIT_MS", "60000"))
PHONE = {"width": 360, "height": 700}


def visit(page, site, **state):
    """Open the page by a link that has it play few games."""
    page.goto("about:blank")
    page.goto(f"{site.url}#{urlencode({'v': 1, 'games': 300, 'seed': 3} | state)}")


def enter(page, box, text):
    page.fill(box, text)
    page.keyboard.press("Tab")


def paste(page, text, over_all=True):
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    page.focus("#deck")
    page.keyboard.press("ControlOrMeta+a" if over_all else "ControlOrMeta+End")
    page.keyboard.press("ControlOrMeta+v")


def drop(page, name, data, on="body"):
    files = page.evaluate_handle(
        """([name, data]) => {
            const files = new DataTransfer();
            files.items.add(new File([new Uint8Array(data)], name));
            return files;
        }""",
        [name, list(data)],
    )
    page.dispatch_event(on, "drop", {"dataTransfer": files})


def status(page, panel="analysis"):
    return page.locator(f"#{panel} > .run .status")


def finished(page, panel="analysis"):
    expect(status(page, panel)).to_have_text("Done.")
    return page.locator(f"#{panel} > .results")


def spell_names(page):
    return [cell.get_attribute("data-value") for cell in page.locator("#spells tbody th").all()]


def saved_report(page, panel, folder):
    with page.expect_download() as download:
        page.locator(f"#{panel} > .run").get_by_text("Save report").click()
    download.value.save_as(folder / "report.html")
    return folder / "report.html"
