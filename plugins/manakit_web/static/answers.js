// The tabs' answers. When the state changes, the one in view runs again, or dims and says why.

import { byId } from "./dom.js";
import { requestFor } from "./requests.js";
import { Runner } from "./runner.js";
import { onServerBack } from "./server.js";
import * as state from "./state.js";
import { currentTab, revealResults } from "./tabs.js";

const ROUTES = { analysis: "analyze", question: "simulate", hand: "hand", count: "land-count", compare: "compare", build: "build" };
// A build is slow, so it waits to be asked for, and is not thrown away.
const SLOW = "build";
// What changes with a control that has no label of its own.
const NAMES = { deck: "The list", other: "The second list", hand: "The hand", spells: "A spell’s own setting", draw: "Who goes first" };

export const runners = Object.fromEntries(
  Object.entries(ROUTES).map(([tab, route]) => [tab, new Runner(byId(tab), route, { outlastsChanges: tab === SLOW })]),
);
// The tab whose result is to be brought into view when it comes.
let awaited = null;

const formsOf = (tab) => [byId("inputs"), ...byId(tab).querySelectorAll(":scope > form")];
const firstInvalid = (tab) => formsOf(tab).flatMap((form) => [...form.elements]).find((each) => each.willValidate && !each.validity.valid);
const labelOf = (control) => control.labels?.[0]?.textContent.trim();

function whatChanged({ names, control, isRestored }) {
  const label = control && labelOf(control);
  const what = isRestored ? "Something" : (NAMES[names[0]] ?? (label ? `“${label}”` : "A setting"));
  return `${what} has changed since this result.`;
}

/** The request, or a sentence on what it lacks. */
function wantedBy(tab) {
  const invalid = firstInvalid(tab);
  return invalid ? `“${labelOf(invalid)}”: ${invalid.title || invalid.validationMessage}` : requestFor(tab);
}

/** The user has asked for this tab's answer. */
export function run(tab) {
  if (state.get("tab") !== tab) state.set({ tab }, { isStep: true });
  const wanted = wantedBy(tab);
  awaited = tab;
  if (typeof wanted === "string") runners[tab].fail(wanted);
  else if (runners[tab].isUnasked || runners[tab].results.ariaBusy !== "true") runners[tab].run();
  firstInvalid(tab)?.reportValidity();
  if (typeof wanted !== "string") revealResults();
}

function follow(change) {
  for (const [tab, runner] of Object.entries(runners)) {
    const wanted = wantedBy(tab);
    runner.want(wanted, typeof wanted === "string" ? wanted : whatChanged(change));
    if (!state.get("deck").trim() && tab !== SLOW) runner.clear();
    const isReady = typeof wanted !== "string" && !change.isTyping && !change.isQuiet;
    if (isReady && tab === currentTab() && tab !== SLOW && runner.isUnasked) runner.run();
  }
}

for (const [tab, runner] of Object.entries(runners)) {
  runner.again.addEventListener("click", () => run(tab));
  runner.root.querySelector(":scope > form")?.addEventListener("submit", (event) => {
    event.preventDefault();
    run(tab);
  });
  runner.root.addEventListener("painted", () => {
    if (awaited !== tab || !runner.isFresh) return;
    awaited = null;
    revealResults();
  });
}
byId("inputs").addEventListener("submit", (event) => {
  event.preventDefault();
  // Enter in a setting presses Analyse, but means the tab in view.
  run(byId("settings").contains(document.activeElement) ? currentTab() : "analysis");
});
// A setting that is out of range must be in view for the browser to point at it.
document.addEventListener("invalid", ({ target }) => target.closest("details")?.setAttribute("open", ""), true);
state.onChange(follow);
onServerBack(() => {
  for (const [tab, runner] of Object.entries(runners)) {
    if (runner.forgetLoss() && tab === currentTab() && typeof wantedBy(tab) !== "string") runner.run();
  }
});
