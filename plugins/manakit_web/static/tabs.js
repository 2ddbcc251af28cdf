// The row of tabs, and bringing what is under it into view.

import { byId } from "./dom.js";
import * as state from "./state.js";

const tabs = [...document.querySelectorAll("[role=tab]")];
const panelOf = (tab) => tab.getAttribute("aria-controls");

export const currentTab = () => tabs.map(panelOf).find((id) => id === state.get("tab")) ?? panelOf(tabs[0]);

/** On a phone the results are below the inputs, and below their tab's own question. */
export function revealResults() {
  const panel = byId(currentTab());
  const { top } = panel.querySelector(":scope > .run").getBoundingClientRect();
  if (top >= 0 && top < 0.6 * innerHeight) return;
  const row = tabs[0].parentElement;
  const fitsWithTabs = top - row.getBoundingClientRect().top < 0.5 * innerHeight;
  (fitsWithTabs ? row : panel.querySelector(":scope > .run")).scrollIntoView();
}

state.onChange(() => {
  for (const tab of tabs) {
    const isChosen = panelOf(tab) === currentTab();
    tab.ariaSelected = isChosen;
    tab.tabIndex = isChosen ? 0 : -1;
    byId(panelOf(tab)).hidden = !isChosen;
  }
});

for (const [nth, tab] of tabs.entries()) {
  tab.addEventListener("click", () => state.set({ tab: panelOf(tab) }, { isStep: true }));
  tab.addEventListener("keydown", (event) => {
    const to = { ArrowLeft: nth - 1, ArrowRight: (nth + 1) % tabs.length, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    tabs.at(to).focus();
    tabs.at(to).click();
  });
}

// The address holds the state, so this link must not change it.
document.querySelector(".skip").addEventListener("click", (event) => {
  event.preventDefault();
  byId(`tab-${currentTab()}`).focus();
});
